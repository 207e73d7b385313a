"""Marks alone fill every page about the class."""

import io
import zipfile

import pandas as pd
import pytest

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.dashboard.pages.students.choice import VIEWS
from eduanalytics.readers import read_marks
from eduanalytics.skills import Marks, students_needing_help
from eduanalytics.workspace import Workspace
from tests.pages.tables import shown_tables


@pytest.fixture
def course():
    course = Course.new("Untagged")
    exams.add_exam(course, "Final", read_marks(SAMPLES_FOLDER / "earth_science" / "final.csv"))
    return course


def text_of(page):
    assert not page.exception, page.exception[0].stack_trace
    return " ".join(each.value for each in (*page.markdown, *page.subheader)).replace("\\", "")


def test_each_page_shows_something_and_says_what_tags_would_add(open_page, course):
    page = open_page("overview", course)
    for name, phrases in {
        "overview": ("The median is", "well behind the class", "Q17 looks broken", "Reliability is high"),
        "skills": ("The hardest questions",),
        "exam": ("Reliability is high", "Without Q17"),
        "handouts": ("Class report",),
        "students": ("well behind the class",),
    }.items():
        text = text_of(page.switch_page(f"pages/{name}.py").run())
        assert all(phrase in text for phrase in phrases), name
        assert text.count("Tag the questions with skills to") == 1, name
    for view in VIEWS[:4]:
        text_of(page.button_group[0].set_value(view).run())
        assert page.dataframe or shown_tables(page), view


def test_those_behind_are_a_standard_deviation_under_the_average():
    course = Course.new("Five")
    earned = pd.DataFrame({"Q1": [2, 6, 7, 7, 10, None]}, list("abcdef"))
    exams.add_exam(course, "Quiz", Marks.from_frame(earned))
    found = students_needing_help(Workspace(course).profile("Quiz"))
    assert found.students.index.tolist() == ["a"]
    assert found.describe().startswith("1 student is well behind the class, with under 38% of the points.")


def test_handouts_hold_scores_and_no_empty_ratings(course):
    made = {
        kind: Workspace(course).handout(kind, "Final").make()
        for kind in ("report", "workbook", "sheets to print", "section lists")
    }
    report, sheets = made["report"].decode(), made["sheets to print"].decode()
    assert all(part in report for part in ("The median is", "well behind", "Check the answer key"))
    assert "What to reteach</h2>" not in report
    assert "Your marks" in sheets
    assert "Strengths" not in sheets
    assert pd.ExcelFile(io.BytesIO(made["workbook"]), "calamine").sheet_names[:3] == [
        "Scores",
        "Questions",
        "Marks",
    ]
    assert b"Weak in" not in zipfile.ZipFile(io.BytesIO(made["section lists"])).read("Evening to print.html")
