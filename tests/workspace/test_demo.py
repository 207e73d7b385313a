import re
from dataclasses import replace

import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.course import Course, SaveError
from eduanalytics.course.records import answers, bank, exams, readings, scenarios
from eduanalytics.course.records.roster import load_roster
from eduanalytics.readers.documents import read_pasted
from eduanalytics.skills import Marks, Thresholds, assess, build_lattice
from eduanalytics.topics import Bank
from eduanalytics.workspace import Workspace, samples
from eduanalytics.workspace.demo import demo_copy, open_demo


@pytest.fixture(scope="module")
def course():
    return samples.earth_science()


def test_a_demo_holds_no_name_id_or_answer_anywhere_in_its_bytes(course):
    whole, content, roster = course.to_bytes(), demo_copy(course).to_bytes(), load_roster(course).students
    written = answers.load_question(course, next(iter(answers.list_questions(course)))).answers
    private = [*roster["id"], *roster["name"].str.split().str[-1], max(written.values(), key=len)[:80]]
    assert all(text.encode() in whole for text in private)
    assert [text for text in private if text.encode() in content] == []


def test_a_demo_rates_the_class_alike_and_cannot_be_changed(course):
    demo = open_demo(demo_copy(course).to_bytes(), "demo.course")
    for exam_id in exams.exam_names(course):
        real, shown = (exams.load_exam(each, exam_id) for each in (course, demo))
        counts = [assess(exam.marks, build_lattice(exam.skill_table())).counts for exam in (real, shown)]
        assert counts[0].equals(counts[1])
    with pytest.raises(SaveError):
        demo.rename("Mine")


def test_a_course_with_names_is_not_served_as_a_demo(course):
    with pytest.raises(InputError, match="may hold real names"):
        open_demo(course.to_bytes(), "a.course")
    grown = demo_copy(course)
    exams.add_exam(grown, "Later", exams.load_exam(course, next(iter(exams.exam_names(course)))).marks)
    with pytest.raises(InputError, match="may hold real names"):
        open_demo(grown.to_bytes(), "a.course")


def test_a_demo_holds_no_name_that_she_or_a_student_typed():
    course = Course.new("Tutoring Zorblat")
    marks = replace(
        Marks.from_frame(pd.DataFrame({"Q1": [1, 0], "Q2": [0, 1]}, ["Zed Zorblat", "Ann Ash"])),
        texts={"Q1": "What did Zorblat ask?"},
        chosen=pd.DataFrame({"Q1": [0, 1], "Q2": [0, 1]}, ["Zed Zorblat", "Ann Ash"]),
        options={"Q1": ("A", "B"), "Q2": ("I was in hospital", "Basalt")},
    )
    exam_id = exams.add_exam(course, "Resit Zorblat", marks)
    exams.tag_question(course, exam_id, "Q1", "Zorblat's weak spot")
    exams.set_question_text(course, exam_id, "Q2", "Zorblat again")
    scenarios.save_scenario(course, exam_id, "So that Zorblat passes", Thresholds())
    bank.set_bank(course, Bank(("1",), ("Zorblat drew a map.",), ((),)))
    readings.add_reading(course, read_pasted("# By Zorblat\n\nZorblat saw a fault slip."))
    readings.set_goals(course, ["Help Zorblat"])
    readings.choose(course, "Zorblat saw a fault slip.", True)
    demo = demo_copy(course)
    assert not re.search(b"Zorblat|hospital", demo.to_bytes())
    assert demo.undoable is None
    assert Workspace(demo, masked=True).marks("Exam 1").options == {
        "Q1": ("A", "B"),
        "Q2": ("Option 1", "Option 2"),
    }
