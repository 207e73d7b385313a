"""Lists of students: sorting, opening a row, and who stays open."""

import numpy as np
import pandas as pd
import pytest

from eduanalytics.course.records.roster import load_roster
from eduanalytics.skills import Marks
from tests.pages.tables import click_in_table, shown_tables
from tests.pages.test_decisions import course_of, labelled, view

STUDENTS = 600


@pytest.fixture
def course():
    """Everyone needs help, and the later in the alphabet the more."""
    earned = pd.DataFrame({"Q1": np.linspace(30, 0, STUDENTS)}, [f"Pupil {n}" for n in range(STUDENTS)])
    return course_of(Marks.from_frame(earned, 100), design=pd.DataFrame({"Maps": [True]}, ["Q1"]))


def test_a_heading_sorts_the_whole_list_and_a_row_opens_its_student(open_page, course):
    page = open_page("students", course)
    if page.radio:
        labelled(page.radio, "List").set_value("Furthest behind").run()
    [first] = shown_tables(page)
    assert len(first) == 200 and "Pupil 0" not in first.index
    for numbers in (range(200), range(599, 399, -1)):
        [table] = shown_tables(click_in_table(page, "sort", "name"))
        assert table["Student"].tolist() == [f"Pupil {n}" for n in numbers]
    assert shown_tables(click_in_table(page, "sort", "name"))[0].equals(first)
    [table] = shown_tables(click_in_table(page, "sort", "overall"))
    assert table["Overall"].iloc[[0, -1]].tolist() == ["0%", "10%"]
    [table] = shown_tables(click_in_table(page, "sort", "overall"))
    click_in_table(page, "row", table.index[3])
    assert labelled(page.selectbox, "Student").value == "Pupil 3"


def test_projector_mode_keeps_the_open_student(open_page, course):
    [rows] = load_roster(course).rows.values()
    page = view(open_page("students", course), "One student")

    def switched(on):
        return labelled(page.toggle(key="projector").set_value(on).run().selectbox, "Student")

    assert switched(True).value == rows.at["Pupil 0", "student"]
    assert switched(False).value == "Pupil 0"
    labelled(page.text_input, "Find a student").set_value("Pupil 599").run()
    box = switched(True)
    assert box.value == rows.at["Pupil 599", "student"]
    other = next(
        each for each in box.options if each not in rows.loc[["Pupil 0", "Pupil 599"], "student"].array
    )
    box.set_value(other).run()
    assert rows.at[switched(False).value, "student"] == other
