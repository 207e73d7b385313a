import pandas as pd
import pytest

from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.course.records.entered import enter_points, entered_from, withdraw_points
from eduanalytics.course.records.regrading import replace_marks
from eduanalytics.skills import Marks


def marks(**columns):
    return Marks.from_frame(pd.DataFrame(columns, ["ann", "bo", "cy"]), 4)


@pytest.fixture
def exam():
    course = Course.new("c")
    return course, exams.add_exam(course, "Quiz", marks(Q1=[1, 1, None]))


def earned(exam):
    return exams.load_exam(*exam).marks.earned.fillna(-1).to_dict("list")


def test_points_are_entered_in_steps_and_undone_at_once(exam):
    enter_points(*exam, "Q1", "w", pd.Series({"ann": 4.0}), 4)
    enter_points(*exam, "Q1", "w", pd.Series({"cy": 2.0}), 4)
    assert (earned(exam), entered_from(*exam, "w")) == ({"Q1": [4, 1, 2]}, "Q1")
    withdraw_points(*exam, "Q1")
    assert (earned(exam), entered_from(*exam, "w")) == ({"Q1": [1, 1, -1]}, None)


def test_a_new_question_has_no_mark_for_the_ungraded(exam):
    enter_points(*exam, "Essay", "w", pd.Series({"bo": 0.0}), 10)
    assert earned(exam)["Essay"] == [-1, 0, -1]
    withdraw_points(*exam, "Essay")
    assert list(earned(exam)) == ["Q1"]


def test_entered_points_outlast_a_regraded_file_unless_it_changes_that_mark(exam):
    enter_points(*exam, "Q1", "w", pd.Series({"ann": 4.0, "bo": 4.0, "cy": 4.0}), 4)
    enter_points(*exam, "Essay", "x", pd.Series({"bo": 3.0}), 10)
    replace_marks(*exam, marks(**{"Question 1": [1, 2, None]}))
    assert earned(exam) == {"Question 1": [4, 2, 4], "Essay": [-1, 3, -1]}
    withdraw_points(*exam, "Question 1")
    assert earned(exam)["Question 1"] == [1, 2, -1]
