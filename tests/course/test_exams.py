from dataclasses import replace

import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.course import Course
from eduanalytics.course.records import exams, skills
from eduanalytics.course.records.regrading import replace_marks
from eduanalytics.skills import Marks, Thresholds


def marks(*labels, texts=None):
    return replace(Marks.from_frame(pd.DataFrame(1, ["Ann", "Bo"], list(labels))), texts=texts or {})


def tags(course):
    table = exams.load_exam(course, only_exam(course)).skill_table()
    return {question: list(table.columns[row]) for question, row in table.iterrows()}


def only_exam(course):
    (exam_id,) = exams.exam_names(course)
    return exam_id


@pytest.fixture
def course():
    course = Course.new("Geology")
    exam_id = exams.add_exam(course, "Quiz", marks("Q1", "Q2", texts={"Q1": "Why?", "Q2": "How?"}))
    exams.set_skill_table(
        course, exam_id, pd.DataFrame({"Graphs": [0, 1, 1], "Units": [1, 0, 0]}, ["2", "1", "9"])
    )
    exams.keep_thresholds(course, exam_id, Thresholds(good=80, question_pass_marks={"Q1": 10}))
    return course


def test_tags_are_matched_by_label(course):
    assert tags(course) == {"Q1": ["Graphs"], "Q2": ["Units"]}
    assert exams.load_exam(course, only_exam(course)).tags_without_marks == ["9"]


def test_a_table_for_another_exam_leaves_the_tags(course):
    with pytest.raises(InputError, match="no question in common"):
        exams.set_skill_table(course, only_exam(course), pd.DataFrame({"Maps": [1]}, ["Essay"]))
    assert tags(course) == {"Q1": ["Graphs"], "Q2": ["Units"]}


def test_regraded_marks_keep_tags_and_thresholds(course):
    replace_marks(course, only_exam(course), marks("Question 9", "Question 1"))
    assert tags(course) == {"Question 9": ["Graphs"], "Question 1": ["Graphs"]}
    assert exams.load_exam(course, only_exam(course)).thresholds == Thresholds(
        80, question_pass_marks={"Question 1": 10}
    )
    replace_marks(course, only_exam(course), marks("Q1", "Q2"))
    assert tags(course) == {"Q1": ["Graphs"], "Q2": ["Units"]}


def test_tags_follow_the_wording_of_shuffled_questions(course):
    replace_marks(course, only_exam(course), marks("Q1", "Q2", texts={"Q1": "How?", "Q2": "Why?"}))
    assert tags(course) == {"Q1": ["Units"], "Q2": ["Graphs"]}


def test_renaming_and_merging_reach_every_tag(course):
    ids = skills.skill_ids(course, ["graphs ", "Units"])
    with pytest.raises(InputError, match="already a skill"):
        skills.rename_skill(course, ids["Units"], "GRAPHS")
    skills.merge_skills(course, ids["Units"], ids["graphs "])
    skills.rename_skill(course, ids["graphs "], "Numeracy")
    assert tags(course) == {"Q1": ["Numeracy"], "Q2": ["Numeracy"]}
    exams.tag_question(course, only_exam(course), "Q2", "Numeracy", tagged=False)
    exams.tag_question(course, only_exam(course), "Q1", "Maps")
    assert tags(course) == {"Q1": ["Numeracy", "Maps"], "Q2": []}


def test_the_last_question_cannot_be_left_out(course):
    exams.set_left_out(course, only_exam(course), "Q1", True)
    with pytest.raises(InputError, match="at least one question"):
        exams.set_left_out(course, only_exam(course), "Q2", True)
    assert list(exams.load_exam(course, only_exam(course)).counted_marks().earned) == ["Q2"]


def test_a_removed_exam_leaves_no_marks_in_the_file(course):
    assert b"Why?" in course.to_bytes()
    exams.remove_exam(course, only_exam(course))
    assert not exams.exam_names(course)
    assert b"Why?" not in course.to_bytes()
