import pytest

from eduanalytics import InputError
from eduanalytics.course import SaveError
from eduanalytics.course.records import answers, exams
from eduanalytics.course.records.roster import load_roster
from eduanalytics.skills import assess, build_lattice
from eduanalytics.workspace import samples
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
