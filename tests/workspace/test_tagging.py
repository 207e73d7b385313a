from dataclasses import replace

import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course import Course
from eduanalytics.course.records import bank, exams, skills
from eduanalytics.readers import read_marks, read_problems, read_skills
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.files import File
from eduanalytics.readers.outcomes import Outcomes
from eduanalytics.readers.problems.banks import bank_of_text
from eduanalytics.skills import Marks
from eduanalytics.topics import survey_bank
from eduanalytics.workspace import Workspace
from eduanalytics.workspace.papers import plan_outcomes, plan_paper
from eduanalytics.workspace.tagging import suggest
from eduanalytics.workspace.uploads import Upload, plan_marks

FOLDER = SAMPLES_FOLDER / "earth_science"
PAPER = bank_of_text(
    "1. Why do plates move?\n2. A dyke cuts a sill.\n(a) Which is older?\n(b) How do you know?"
)


def course_with(*labels):
    course = Course.new("Geology")
    exams.add_exam(course, "Quiz", Marks.from_frame(pd.DataFrame(1, ["Ann"], labels)), exam_id="quiz")
    return course


def worded(course):
    plan = plan_paper(course, "quiz", PAPER)
    plan.save(course)
    return plan, exams.load_exam(course, "quiz").texts


@pytest.mark.parametrize("labels", [("Q2b", "Q1", "Q2a"), ("2.2", "1", "2.1: Age")])
def test_wording_goes_by_number_and_a_part_keeps_its_stem(labels):
    plan, texts = worded(course_with(*labels))
    assert [texts[label] for label in labels] == [
        "A dyke cuts a sill.\n(b) How do you know?",
        "Why do plates move?",
        "A dyke cuts a sill.\n(a) Which is older?",
    ]
    assert not (plan.is_part or plan.losses)


def test_formulas_are_written_out_and_money_is_left():
    course = course_with("Q1", "Q2")
    paper = bank_of_text(
        "1. Is $$90$$ over \\(\\frac{1}{2} \\pi\\)?\n2. Pens cost $2 and $3. Find $\\mine{x}$."
    )
    plan_paper(course, "quiz", paper).save(course)
    assert exams.load_exam(course, "quiz").texts == {
        "Q1": "Is 90 over (1/2) π?",
        "Q2": "Pens cost $2 and $3. Find $\\mine{x}$.",
    }


def course_with_versions(choices):
    export = (
        "FirstName,LastName,StudentID,Key Version,Stu1,PriKey1,Points1,Mark1,Stu2,PriKey2,Points2,Mark2\n"
        "Ann,Ash,11,1,A,A,1,C,B,C,0,X\nBo,Birch,12,2,B,B,1,C,D,D,1,C\n"
    )
    course = Course.new("Geology")
    plan_marks(Workspace(course), Upload(File("quiz.csv", export.encode()), choices, id="quiz")).save(course)
    return course


def test_a_versions_number_is_not_taken_for_a_questions():
    with pytest.raises(InputError, match="versions 1 and 2"):
        worded(course_with_versions(Choices()))
    plan, texts = worded(course_with_versions(Choices(same_versions=True)))
    assert (plan.is_part, list(texts)) == (False, ["Q1", "Q2"])
    shuffled = Choices(same_versions=False, labels={"1-Q1": "Q1", "1-Q2": "Q2"})
    plan, texts = worded(course_with_versions(shuffled))
    assert (plan.is_part, list(texts)) == (True, ["Q1", "Q2"])


def test_a_paper_that_does_not_quite_fit_says_how():
    course = course_with("Q1", "Q3")
    exams.set_question_text(course, "quiz", "Q1", "What is magma?")
    plan = plan_paper(course, "quiz", PAPER)
    assert plan.changes == ("The paper has no question Q3.", "Quiz has no question 2.")
    assert plan.losses == ("Replaces the wording of Q1.",)


def test_with_no_number_in_common_only_an_equal_count_is_offered_in_order():
    plan, texts = worded(course_with("Plates", "Dykes"))
    assert (plan.is_part, texts["Plates"]) == (True, "Why do plates move?")
    with pytest.raises(InputError, match="no number in common"):
        worded(course_with("Plates"))


def test_outcomes_given_again_leave_a_renamed_skill_and_warn_of_a_changed_statement():
    course = Course.new("Geology")
    plan_outcomes(course, Outcomes({"Maps": "Read a map", "Rocks": "Name rocks"})).save(course)
    skills.rename_skill(course, next(iter(skills.list_skills(course))), "Mapping")
    plan = plan_outcomes(course, Outcomes({"Map": "Read a map", "rocks": "Classify rocks"}))
    assert plan.losses == ("Replaces the statement of Rocks.",)
    plan.save(course)
    saved = {skill.name: skill.description for skill in skills.list_skills(course).values()}
    assert saved == {"Mapping": "Read a map", "Rocks": "Classify rocks"}


@pytest.fixture
def midterm():
    course = Course.new("Geology")
    exams.add_exam(course, "Midterm", read_marks(FOLDER / "midterm.csv"), exam_id="midterm")
    return course


def suggested(course):
    found = suggest(Workspace(course), exams.load_exam(course, "midterm")).by_question
    return {question: one.skills for question, one in found.items()}


def test_suggestions_from_a_bank_mostly_match_the_exams_own(midterm, sentence_model):
    bank.set_bank(midterm, read_problems(FOLDER / "problems.csv"))
    truth = read_skills(FOLDER / "midterm_skills.csv")
    right = [truth.at[question, skill] for question, own in suggested(midterm).items() for skill in own]
    assert sum(right) >= 0.85 * len(right)
    assert sum(right) >= 0.7 * truth.to_numpy().sum()


def test_another_exams_tags_teach_a_skill_whose_name_says_nothing(midterm):
    skills.add_skills(midterm, ["K1", "K2"])
    exams.add_exam(midterm, "Quiz", Marks.from_frame(pd.DataFrame({"Q1": [1]})), exam_id="quiz")
    exams.set_question_text(midterm, "quiz", "Q1", exams.load_exam(midterm, "midterm").texts["Q22"])
    exams.tag_question(midterm, "quiz", "Q1", "K2")
    assert suggested(midterm)["Q22"] == ("K2",)


def test_the_topics_of_an_untagged_bank_stand_in_for_skills(midterm):
    problems = read_problems(FOLDER / "problems.csv")
    bank.set_bank(midterm, replace(problems, skills=((),) * len(problems)))
    bank.save_survey(midterm, midterm.get(bank.BANK_ID), survey_bank(problems.texts, 8))
    assert "wave" in suggested(midterm)["Q18"][0].lower()
