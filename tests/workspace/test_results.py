import gc
import time
import weakref
from dataclasses import dataclass

import pandas as pd

from eduanalytics.course import Course
from eduanalytics.workspace.results import RESULTS_PER_FUNCTION, Results, results_of


class Result:
    def __init__(self, *inputs):
        self.inputs = inputs


def get(results, *arguments):
    return results.get(Result, *arguments)


def test_equal_values_and_identical_tables_share_a_result():
    results, table = Results(), pd.DataFrame({"a": [1]})
    first = get(results, table, ("x", 1))
    assert get(results, table, ("x", 1)) is first
    assert get(results, table, ("x", 2)) is not first
    assert get(results, table.assign(a=2), ("x", 1)) is not first


def test_old_results_are_dropped_and_all_go_with_their_course():
    course = Course.new("c")
    made = [weakref.ref(get(results_of(course), number)) for number in range(RESULTS_PER_FUNCTION + 2)]
    assert sum(result() is not None for result in made) == RESULTS_PER_FUNCTION
    del course
    gc.collect()
    assert not any(result() for result in made)


def test_a_superseded_result_goes_in_minutes_and_an_idle_one_in_an_hour(monkeypatch):
    results, clock = Results(), [0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    old = weakref.ref(get(results, "old"))
    clock[0] = 200
    new = weakref.ref(get(results, "new"))
    for clock[0], alive in ((1000, [False, True]), (4000, [False, False])):
        results.forget_unused()
        assert [result() is not None for result in (old, new)] == alive


def test_what_was_computed_from_a_dropped_result_does_not_keep_it_alive():
    @dataclass(eq=False)
    class Table:
        source: object

    def unchanged(table):
        return table

    results = Results()
    first = results.get(Table, 1, keep=1)
    chart = get(results, get(results, first).inputs)
    for table in (first, Table(0)):
        results.get(unchanged, table, keep=1)
    assert get(results, (first,)) is chart
    first, chart = weakref.ref(first), None
    results.get(Table, 2, keep=1)
    assert first() is None
