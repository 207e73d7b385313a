"""A course saved in any format opens whole. The fixtures are invented, and must never be made again."""

import pkgutil
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

import eduanalytics.course
from eduanalytics.course import Course, Record
from eduanalytics.course.records import answers, bank, entered, exams, feedback, readings, scenarios, uploads
from eduanalytics.skills import Thresholds, assess, build_lattice

FIXTURE = Path(__file__).with_name("fixtures") / "format-1.course"

FORMAT_2 = FIXTURE.with_name("format-2.course")
MIGRATED = ("answers.undo", "answers.students", "roster.students", "uploads.drop")


@pytest.fixture
def course():
    return Course.from_bytes(FIXTURE.read_bytes())


@pytest.mark.parametrize(("fixture", "records"), [(FIXTURE, 36), (FORMAT_2, 46)])
def test_every_saved_row_is_still_declared_and_reads(fixture, records):
    course = Course.from_bytes(fixture.read_bytes())
    modules = (
        import_module(m.name)
        for m in pkgutil.walk_packages(eduanalytics.course.__path__, "eduanalytics.course.")
    )
    declared = {
        value.name: value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, Record)
    }
    with closing(sqlite3.connect(f"{fixture.as_uri()}?mode=ro", uri=True)) as connection:
        rows = connection.execute("SELECT record, owner, key FROM records").fetchall()
    assert len({record for record, _, _ in rows}) == records
    rows = [row for row in rows if row[0] not in MIGRATED]
    assert all(course.get(declared[record], owner=owner, key=key) is not None for record, owner, key in rows)


def test_the_exam(course):
    (exam,) = exams.load_exams(course)
    assert exam.marks.students.loc["007"].tolist() == ["Zoë Fixturé", "007", "A", ""]
    assert exam.thresholds == Thresholds(70, 20, 40, {"Q1": 100})
    assert scenarios.scenarios_of(course, exam.id) == {"Strict": Thresholds(90, 50, by_points=True)}
    assert course.get(uploads.CHOICES, owner=exam.id).attempt == "last"
    assert exam.counted_marks().earned.to_dict("list") == {"Q1": [2, 1], "Q3": [3, 1]}
    assert assess(exam.marks, build_lattice(exam.skill_table()), exam.thresholds).ratings[
        "Graphs"
    ].tolist() == ["good", "weak"]
    entered.withdraw_points(course, exam.id, "Q3")
    assert exams.load_exam(course, exam.id).marks.earned["Q3"].isna().tolist() == [True, False]


def test_the_bank_and_its_topics(course):
    problems, topics = bank.load_bank(course), bank.load_topics(course)
    assert (len(problems), problems[0].skills, problems.other_columns["Week"][0]) == (
        120,
        ("Units", "Maps"),
        "1",
    )
    assert (topics.table.at[1, "name"], 2 in topics.table.index) == ("First", False)
    assert topics.classify("Read the contour lines on the topographic map.").sum() > 0.5


def test_the_readings_and_the_feedback(course):
    (reading,) = course.items(readings.READINGS).values()
    assert (reading.title, readings.goals_of(course)) == ("Faults", ("Define a fault",))
    assert course.items(readings.CHOICES) == {"Faults slip in jerks.": True}
    (question_id,) = answers.list_questions(course)
    assert feedback.load_grading(course, question_id).points()["007"] == 3
    course.undo()
    assert feedback.feedback_by_student(course) == {}
    assert feedback.load_cuts(course, question_id) == {"007": (0, 12)}


def test_format_2_keeps_its_options_grades_and_history():
    course = Course.from_bytes(FORMAT_2.read_bytes())
    exam = next(exam for exam in exams.load_exams(course) if exam.name == "Options")
    assert (exam.marks.earned["Q2"].tolist(), exam.counted_marks().earned["Q2"].tolist()) == (
        [0, 0, 1, 1],
        [1] * 4,
    )
    (question_id,) = answers.list_questions(course)
    assert feedback.load_grading(course, question_id).points()["007"] == 1.5
    assert course.name == "Format 2 (invented)"
    course.undo()
    assert course.name == Course.from_bytes(FIXTURE.read_bytes()).name
