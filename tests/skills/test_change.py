from dataclasses import replace

import numpy as np
import pytest

from eduanalytics.skills import follow_exams
from eduanalytics.skills.decisions.change import FALSE_ALARMS, _two_sided
from tests.skills.simulated_terms import simulate_term


@pytest.mark.parametrize("conditions", [{}, {"easier": 1.5}, {"bad_days": 0.5}])
def test_a_steady_class_raises_few_false_alarms(conditions):
    histories = [follow_exams(simulate_term(seed, repeats=True, **conditions)) for seed in range(12)]
    assert sum(bool(history.trends.movers) for history in histories) <= 2
    assert sum(bool(history.trends.of_class) for history in histories) <= 2
    assert np.mean([bool(h.trends.of_student(s)) for h in histories for s in h.students.index]) < 0.05


def test_a_small_classs_scatter_is_trusted_no_more_than_its_size_allows():
    classes = np.abs(np.random.default_rng(0).normal(scale=2, size=(2_000, 20)))
    named = [(_two_sided(distances, 0) <= FALSE_ALARMS / 20).any() for distances in classes]
    assert 0.02 < np.mean(named) < 0.08


def test_students_who_slip_are_found_even_as_the_quizzes_get_easier():
    movers = follow_exams(simulate_term(0, slip=3.5, easier=1)).trends.movers
    assert set(movers) == {"0", "1", "2"}
    assert all(shift.describe().startswith("fell") and shift.since == "Quiz 5" for shift in movers.values())


def test_growth_is_claimed_only_on_questions_that_were_asked_again():
    assert not follow_exams(simulate_term(0, growth=1.5)).trends.of_class
    sittings = simulate_term(0, growth=1.5, repeats=True)
    repeat = follow_exams(sittings).trends.of_class["A"]
    first, last = (s.marks.earned.loc[:, s.skills["A"]] for s in (sittings[0], sittings[-1]))
    both = first.index.intersection(last.index)
    assert (repeat.earlier, repeat.later) == pytest.approx(
        [100 * t.loc[both].mean(axis=None) for t in (first, last)]
    )
    assert repeat.exams == ("Quiz 1", "Quiz 8")


def test_a_retake_by_those_who_did_badly_is_not_taken_for_growth():
    first, again = simulate_term(0, students=1500, exams=2, repeats=True)
    failed = first.marks.overall.index[first.marks.overall < 50].intersection(again.marks.earned.index)
    retake = replace(again, marks=again.marks.select(failed))
    assert retake.marks.overall.mean() > first.marks.overall[failed].mean() + 5
    assert not follow_exams([first, retake]).trends.of_class
