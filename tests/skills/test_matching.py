import pytest

from eduanalytics.skills.matching import match_questions


@pytest.mark.parametrize(
    "label", ["Q1", "1", "q01", "Q. 1", "Question 1", "Item01", "F 1", "Q. 1 /2.00", "Q1: Maps", "1.0"]
)
def test_spellings_of_one_question(label):
    assert match_questions(["Q10", "Q1", "Q2"], [label]).pairs == {label: "Q1"}


@pytest.mark.parametrize(
    ("marks", "skills"),
    [("1.1", "1.10"), ("1.1", "11"), ("Q1a", "Q1"), ("Quiz 1", "Lab 1"), ("Maps", "Units")],
)
def test_different_questions_are_named_and_never_matched_by_position(marks, skills):
    found = match_questions([marks], [skills])
    assert (found.pairs, found.only_in_marks, found.only_in_skills) == ({}, (marks,), (skills,))


def test_an_ambiguous_label_matches_only_exactly():
    assert match_questions(["Q1", "P1"], ["1"]).pairs == {}
    assert match_questions(["Q1", "P1"], ["P1", "q1"]).pairs == {"P1": "P1", "q1": "Q1"}


def test_a_question_can_be_named_by_its_wording():
    assert match_questions(["Q1", "Q2"], ["why  tides?"], {"Q2": "Why tides?"}).pairs == {"why  tides?": "Q2"}
