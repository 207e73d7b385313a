from unittest.mock import Mock

import pytest

from eduanalytics.course.records import skills
from eduanalytics.errors import InputError
from eduanalytics.readers.purposes import Purpose
from tests.pages.test_upload import MARKS, click, course, drop, exam, kind, labelled, run, said

QUIZ = "Name,Q1,Q2,Q3,Q4\nOut of,1,1,1,1\nAnn Ash,1,0,1,1\nBo Birch,0,1,1,0"
PAPER = """1. Which contour on the map is highest?
2. How does Bo Birch read the scale of the map?
3. Which rock forms from cooling lava?
4. What is a rock made of?"""
OUTCOMES = "Maps: Read the contours and scale of a map\nRocks: Explain how a rock forms from lava"
RIGHT = {"Q1": ["Maps"], "Q2": ["Maps"], "Q3": ["Rocks"], "Q4": ["Rocks"]}


@pytest.fixture
def page(open_page):
    return open_page("upload")


def paste(page, text, purpose):
    labelled(page.text_area, "Type or paste").set_value(text)
    click(page, "Read the pasted text")
    if kind(page, "Pasted text").value is None:
        run(kind(page, "Pasted text").set_value(purpose))


def test_new_skills_leave_their_box_only_once_they_are_added(page, monkeypatch):
    def left_after_adding():
        next(button for button in page.button if button.label == "Add").click().run()
        return labelled(page.text_input, "New skills").value

    drop(page, MARKS, QUIZ)
    labelled(page.text_input, "New skills").set_value("Maps")
    with monkeypatch.context() as patch:
        patch.setattr(skills, "add_skills", Mock(side_effect=InputError("The disk is full.")))
        assert left_after_adding() == "Maps"
    assert left_after_adding() == ""


def test_pasted_lines_wait_for_their_marks_and_one_undo_takes_back_the_tags(page):
    paste(page, PAPER, Purpose.PAPER)
    assert "waiting for them" in said(page)
    paste(page, OUTCOMES, Purpose.OUTCOMES)
    drop(page, MARKS, QUIZ)
    assert exam(page).texts["Q4"] == "What is a rock made of?"
    assert not exam(page).is_tagged
    click(page, "Accept the 4 sure ones")
    assert exam(page).tag_names == RIGHT
    click(page, "Undo")
    assert not exam(page).is_tagged


def test_a_paper_dropped_with_marks_is_theirs_and_not_the_open_exams(page):
    drop(page, MARKS, QUIZ, "first.csv")
    files = [("a.txt", PAPER.encode(), "text/plain"), ("second.csv", QUIZ.encode(), "text/csv")]
    run(page.file_uploader[0].set_value(files))
    assert (exam(page).name, len(exam(page).texts)) == ("Second", 4)
    assert course(page).undoable.sentence == "Give 4 questions of Second the paper's wording"


def test_a_list_that_could_be_either_is_asked_about(page):
    drop(page, MARKS, QUIZ)
    drop(page, None, "Explain why the plates move\nDescribe how hot magma forms", "list.txt")
    assert not (exam(page).texts or skills.list_skills(course(page)))
    run(kind(page, "list.txt").set_value(Purpose.OUTCOMES))
    assert [skill.name for skill in skills.list_skills(course(page)).values()] == [
        "Plates move",
        "Hot magma forms",
    ]


def test_wording_is_replaced_only_at_her_word(page):
    drop(page, MARKS, QUIZ)
    drop(page, None, PAPER, "a.txt")
    drop(page, None, PAPER.replace("highest", "lowest"), "b.txt")
    assert "Replaces the wording of Q1." in said(page)
    assert "highest" in exam(page).texts["Q1"]
    click(page, "Give 1 question")
    assert "lowest" in exam(page).texts["Q1"]


def test_with_no_outcomes_she_names_groups(page):
    drop(page, MARKS, QUIZ)
    drop(page, None, PAPER, "a.txt")
    labelled(page.text_input, "Q1").set_value("Field work")
    click(page, "Use these as skills")
    assert exam(page).tag_names["Q1"] == ["Field work"]


def test_a_doubtful_question_takes_any_skill_and_names_nobody_on_a_projector(page, no_model):
    drop(page, MARKS, QUIZ)
    drop(page, None, PAPER.replace("read the scale of the map", "know"), "a.txt")
    drop(page, None, OUTCOMES + "\nAsh beds: Date a layer by its crystals", "outcomes.txt")
    run(page.sidebar.toggle[0].set_value(True))
    another = labelled(page.selectbox, "Another skill for Q2")
    assert "words alone" in said(page)
    shown = said(page) + str([*another.options, *(button.label for button in page.button)])
    assert "Birch" not in shown
    assert "Ash" not in shown
    run(another.set_value("Ash beds"))
    assert exam(page).tag_names == {"Q2": ["Ash beds"]}


def test_a_question_with_no_suggestion_is_not_counted_among_the_suggested(page, no_model):
    drop(page, MARKS, QUIZ)
    paste(page, PAPER.replace("What is a rock made of?", "Who wrote Hamlet?"), Purpose.PAPER)
    paste(page, OUTCOMES, Purpose.OUTCOMES)
    assert "suggested for 3 questions" in said(page)
    assert "None is in doubt. No skill fits the other 1." in said(page)


def test_questions_whose_options_are_not_checked_are_named(page):
    drop(page, MARKS, "Name,Q1,Q2,Q3\nKEY,A,B,C\nAnn Ash,A,C,\nBo Birch,B,B,\nCy Cox,A,B,")
    page.query_params["view"] = "Options"
    run(page.switch_page("pages/exam.py"))
    assert "differs by version): Q3." in said(page).replace("\\", "")
