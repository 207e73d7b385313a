import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from eduanalytics import limits
from eduanalytics.course.records import exams, uploads
from eduanalytics.dashboard.pages.upload import tag_grid, tagging, templates
from eduanalytics.readers import read_marks, read_skills
from eduanalytics.readers.purposes import Purpose
from eduanalytics.reports.tables import csv_file, workbook_file
from eduanalytics.skills import Thresholds
from tests.pages.sheet_clicks import give_role, send_edit
from tests.readers.sheets import as_csv, export, rows_of

CHANGES = Path(__file__).parents[1] / "readers" / "changes"
MARKS, SKILLS, REGRADED = Purpose.MARKS, Purpose.SKILLS, "regraded"
QUIZ = "Name,Q1,Q2,Q3\nOut of,1,1,1\nAnn Ash,1,0,1\nBo Birch,0,1,1"
TAGS = "Question,Maps,Units\n1,1,0\n2,1,1"
MORE_TAGS = TAGS + "\n9,0,1"


@pytest.fixture
def page(open_page):
    return open_page("upload")


def run(element):
    page = element.run()
    assert not page.exception, page.exception[0].stack_trace
    return page


def drop(page, purpose, content, name="quiz.csv"):
    """Drop a file and, if the page cannot tell what it is, say that it has this purpose."""
    content = content.encode() if isinstance(content, str) else content
    box = labelled(page.file_uploader, "Regraded" if purpose == REGRADED else "Drop any")
    run(box.set_value((name, content, "text/csv")))
    if isinstance(purpose, Purpose) and kind(page, name).value is None:
        run(kind(page, name).set_value(purpose))


def kind(page, name):
    """The list that says what a dropped file is. Of two with one name, the one that asks."""
    boxes = [box for box in page.selectbox if box.key.startswith("purpose-")]
    boxes.sort(key=lambda box: box.value is not None)
    return next((box for box in boxes if name in box.label.replace("\\", "").replace("\u2060", "")), boxes[0])


def labelled(elements, label):
    return next(element for element in elements if element.label.startswith(label))


def click(page, label):
    run(labelled(page.button, label).click())


def view(page, name):
    run(page.segmented_control[0].set_value(name))


def edit(page, name, row, column, value):
    """AppTest cannot edit a cell, so this sends what the browser would."""
    states = page._tree.get_widget_states()
    edits = {"edited_rows": {row: {column: value}}, "added_rows": [], "deleted_rows": []}
    editor = next(editor for editor in page.data_editor if editor.key.startswith(name))
    states.widgets.add(id=editor.proto.id, string_value=json.dumps(edits))
    assert not page._run(states).exception


def said(page):
    kinds = (page.error, page.warning, page.success, page.info, page.caption, page.header, page.markdown)
    return (
        " ".join(element.value for kind in kinds for element in kind).replace("\\", "").replace("\u2060", "")
    )


def course(page):
    return page.session_state["visit"].course


def exam(page):
    return exams.load_exam(course(page), list(exams.exam_names(course(page)))[-1])


def tags(page):
    table = exam(page).skill_table()
    return {question: list(table.columns[row]) for question, row in table.iterrows() if row.any()}


@pytest.mark.parametrize("edited", [False, True])
def test_a_first_upload_starts_a_course_of_ones_own(page, edited):
    if edited:
        labelled(page.text_input, "New skills").set_value("Fossils")
        click(page, "Add")
    drop(page, MARKS, export("gradescope").read_bytes(), "Midterm_1_scores.csv")
    assert "Gradescope export: 7 students, 5 questions, 1 absent, totals match." in said(page)
    assert (course(page).name, list(exams.exam_names(course(page)).values())) == ("My course", ["Midterm 1"])
    drop(page, MARKS, QUIZ)
    assert list(exams.exam_names(course(page)).values()) == ["Midterm 1", "Quiz"]


@pytest.mark.parametrize("order", [(MARKS, SKILLS), (SKILLS, MARKS)])
def test_two_files_in_either_order_with_unmatched_questions_named(page, order):
    for box in order:
        drop(page, box, QUIZ if box is MARKS else MORE_TAGS)
    if order[0] == MARKS:
        assert "Quiz has no question 9." in said(page) and tags(page) == {}
        click(page, "Tag the questions of Quiz")
    assert tags(page) == {"Q1": ["Maps"], "Q2": ["Maps", "Units"]}
    assert "no skill, so in no rating: Q3." in said(page)
    assert "not in the marks: 9." in said(page)


def test_a_skills_file_can_be_undone(page):
    for box, content in ((MARKS, QUIZ), (SKILLS, TAGS), (SKILLS, "Question,Skills\nQ3,Proof")):
        drop(page, box, content)
    assert "Removes the tags of Q1 and Q2." in said(page) and list(tags(page)) == ["Q1", "Q2"]
    click(page, "Replace the tags of Quiz")
    assert tags(page) == {"Q3": ["Proof"]}
    click(page, "Undo")
    assert list(tags(page)) == ["Q1", "Q2"]


def test_skills_dropped_before_their_marks_wait_for_them(page):
    drop(page, MARKS, QUIZ)
    drop(page, SKILLS, TAGS)
    quiz = exam(page)
    drop(page, SKILLS, (CHANGES / "test3_skills.csv").read_bytes())
    assert labelled(page.selectbox, "These tags go to").value == "" and exam(page) == quiz
    drop(page, MARKS, (CHANGES / "test3.csv").read_bytes(), "test3.csv")
    assert (exam(page).name, tags(page)["Q3"], len(tags(page))) == ("Test3", ["Vectors", "Energy"], 6)
    assert exams.load_exam(course(page), quiz.id).tag_names == quiz.tag_names


def test_part_of_a_class_is_dropped_only_by_choice(page):
    drop(page, MARKS, QUIZ)
    drop(page, REGRADED, "Name,Q1,Q2,Q3\nOut of,1,1,1\nAnn Ash,1,1,1")
    assert labelled(page.button, "Update the marks of Quiz") and "Drops" not in said(page)
    run(labelled(page.radio, "The exam has").set_value(False))
    assert "Drops the student Bo Birch." in said(page) and len(exam(page).marks.students) == 2
    click(page, "Replace the marks of Quiz")
    assert exam(page).marks.earned.T.to_dict("list") == {"Ann Ash": [1, 1, 1]}


def test_the_destination_can_be_changed(page):
    drop(page, MARKS, QUIZ)
    drop(page, REGRADED, (CHANGES / "homework.csv").read_bytes(), "homework.csv")
    assert labelled(page.button, "Add the exam Homework")
    run(labelled(page.selectbox, "These marks go to").set_value(exam(page).id))
    assert "Adds the questions Essay and Lab." in said(page)
    click(page, "Discard")
    assert list(exams.exam_names(course(page)).values()) == ["Quiz"]


def test_a_skills_files_alphabet_is_asked_before_anything_is_tagged(page):
    drop(page, MARKS, QUIZ)
    drop(page, SKILLS, "Question,Skills\nQ1,Ułamki".encode("cp1250"))
    assert tags(page) == {}
    run(
        next(control for control in (*page.radio, *page.selectbox) if "doubt" in control.key).set_value(
            "cp1250"
        )
    )
    click(page, "Tag the questions of Quiz")
    assert tags(page) == {"Q1": ["Ułamki"]}


def test_the_last_tagged_question_can_be_brought_back(page):
    drop(page, MARKS, QUIZ)
    drop(page, SKILLS, TAGS)
    for question in ("Q1", "Q2"):
        exams.set_left_out(course(page), exam(page).id, question, True)
    run(page.switch_page("pages/exam.py"))
    assert labelled(page.button, "Bring back Q1")
    click(page, "Bring back Q2")
    assert list(exam(page).left_out) == ["Q1"] and labelled(page.button, "Leave out")


def test_marks_and_skills_are_told_apart_whatever_their_names(page):
    drop(page, None, MORE_TAGS, "marks.csv")
    assert course(page).read_only
    drop(page, None, QUIZ, "skills.csv")
    assert list(tags(page)) == ["Q1", "Q2"]


@pytest.mark.parametrize(
    ("box", "content", "message"),
    [
        (MARKS, "", "bad.csv: The file is empty."),
        (MARKS, b"PK\x03\x04 cut short", "bad.csv: The file is damaged"),
        (MARKS, "Name,Q1,Q1\nAnn,1,2", "bad.csv, cell C1: The question label Q1 is already in cell B1."),
        (REGRADED, "Name,Q1\nSomeone Else,1", "Not saved yet"),
        (MARKS, b"%PDF-1.4 marks", "bad.csv: This is a PDF. Marks are read from CSV files and spreadsheets"),
        (
            SKILLS,
            b"%PDF-1.4 skills",
            "bad.csv: This is a PDF. Skills are read from CSV files and spreadsheets",
        ),
        (SKILLS, "", "bad.csv: The file is empty."),
        (SKILLS, "Question,Skills\nEssay,Proof", "no question in common"),
    ],
)
def test_bad_input_changes_nothing(page, box, content, message):
    drop(page, MARKS, QUIZ)
    drop(page, SKILLS, TAGS)
    before = exam(page)
    drop(page, box, content, "bad.csv")
    assert message in said(page)
    assert exam(page) == before


def test_a_layout_never_seen_loads_once_it_is_corrected(page):
    drop(page, MARKS, "Name,Q1,Q1,Age\nAnn,1,2,3\nBo,0,1,1")
    give_role(page, "column", 3, "Left out")
    click(page, "Add the exam Quiz")
    view(page, "Correct the reading")
    give_role(page, "column", 4, "Question")
    assert exam(page).marks.earned.to_dict("list") == {"Q1": [1, 0], "Age": [3, 1]}
    give_role(page, "row", 2, "Maxima")
    assert (list(exam(page).marks.earned.index), exam(page).marks.possible.tolist()) == (["Bo"], [1, 3])


def test_the_attempt_is_a_saved_choice(page):
    drop(page, MARKS, export("moodle_grades").read_bytes())
    run(page.radio[0].set_value("last"))
    assert exam(page).marks.earned.loc["bravo1@example.org"].sum() == 1
    assert course(page).get(uploads.CHOICES, owner=exam(page).id).attempt == "last"


def test_inferred_maxima_are_confirmed_and_survive_a_regrade_with_tags_and_thresholds(page):
    drop(page, MARKS, "Name,Q1,Q2\nAnn,4,1\nBo,2,2")
    drop(page, SKILLS, TAGS)
    labelled(page.number_input, "Q1").set_value(5)
    click(page, "These maxima are right")
    exams.keep_thresholds(course(page), exam(page).id, Thresholds(good=80))
    drop(page, REGRADED, "Name,Q1,Q2\nAnn,3,1\nBo,2,1")
    assert "Changes 2 marks, for Ann and Bo." in said(page)
    click(page, "Replace the marks of Quiz")
    assert (exam(page).marks.earned["Q1"].tolist(), exam(page).marks.possible.tolist()) == ([3, 2], [5, 2])
    assert (exam(page).thresholds.good, list(tags(page))) == (80, ["Q1", "Q2"])
    assert "out of?" not in said(page)


def test_garbled_names_are_mended_by_choosing_their_alphabet(page):
    drop(page, MARKS, "Name,Q1\nŁukasz Woźniak,1".encode("cp1250"))
    assert course(page).read_only and not [button for button in page.button if "Add the" in button.label]
    run(
        next(control for control in (*page.radio, *page.selectbox) if "doubt" in control.key).set_value(
            "cp1250"
        )
    )
    click(page, "Add the exam Quiz")
    assert list(exam(page).marks.students["name"]) == ["Łukasz Woźniak"]


def test_versions_are_asked_about_before_any_tag_is_applied(page):
    drop(page, MARKS, "Name,Version,Q1,Q2\nAnn,A,1,0\nBo,B,0,1")
    drop(page, SKILLS, TAGS)
    assert tags(page) == {}
    run(page.radio[0].set_value(False))
    assert (list(exam(page).marks.earned), list(tags(page))) == (["Q1", "Q2", "B-Q1", "B-Q2"], ["Q1", "Q2"])
    view(page, "Correct the reading")
    edit(page, "questions", 2, "Is question", "Q2")
    edit(page, "questions", 3, "Is question", "Q1")
    assert exam(page).marks.earned.to_dict("list") == {"Q1": [1, 1], "Q2": [0, 0]}
    run(page.radio[0].set_value(True))
    assert exam(page).marks.earned.to_dict("list") == {"Q1": [1, 0], "Q2": [0, 1]}


def test_skills_are_renamed_merged_and_downloaded(page):
    drop(page, MARKS, QUIZ)
    drop(page, SKILLS, TAGS)
    tag_grid.apply_edits(course(page), exam(page).id, [{"question": "Q3", "text": "=Why, then?"}])
    view(page, "Edit the skills")
    labelled(page.text_input, "New name").set_value("Charts")
    click(page, "Rename the skill")
    assert (
        read_skills(io.BytesIO(tagging.tags_file(exam(page)))).to_dict() == exam(page).skill_table().to_dict()
    )
    assert tags(page)["Q2"] == ["Charts", "Units"]
    click(page, "Merge them")
    assert tags(page) == {"Q1": ["Units"], "Q2": ["Units"]}


def test_an_exam_is_renamed_and_removed(page):
    drop(page, MARKS, QUIZ)
    labelled(page.text_input, "The exam's name").set_value("Week 3")
    click(page, "Rename the exam")
    assert exam(page).name == "Week 3"
    click(page, "Remove the exam")
    assert not exams.exam_names(course(page))
    assert len(page.file_uploader) == 1


def test_an_exploding_lattice_offers_a_minimum(page, monkeypatch):
    monkeypatch.setattr(limits, "CONCEPTS", 100)
    labels = [f"Q{n}" for n in range(1, 11)]
    drop(page, MARKS, pd.DataFrame(1, ["Ann"], labels).to_csv())
    drop(page, SKILLS, pd.DataFrame(1 - np.eye(10, dtype=int), labels, list("ABCDEFGHIJ")).to_csv())
    assert "more than 100 skill sets" in said(page)
    [offer] = [button for button in page.button if "with 8 questions or more" in button.label]
    run(offer.click())
    assert exam(page).min_questions == 8
    run(page.number_input[0].set_value(7))
    run(page.number_input[0].set_value(8))
    assert "more than 100" not in said(page)
    assert exam(page).min_questions == 8


def test_projector_mode_shows_no_name_or_id(page):
    rows = rows_of(export("gradescope"))
    rows[1][13], rows[1][5] = "as Mockridge", "12.0"
    run(page.sidebar.toggle[0].set_value(True))
    drop(page, MARKS, as_csv(rows).content)
    shown = []
    for name in ("Preview the marks", "Correct the reading"):
        view(page, name)
        shown += [said(page), *(table.value.to_csv() for table in page.dataframe)]
    drop(page, MARKS, "Name,Q1,Q1\nNew Comer,1,1")
    shown += [said(page), *(table.value.to_csv() for table in page.dataframe)]
    assert "cell N2" in shown[0] and "Lab A" in shown[1]
    assert not [
        word for word in ("Comer", *(cell for row in rows[1:] for cell in row[:4])) if word in " ".join(shown)
    ]


@pytest.mark.parametrize("save", [csv_file, lambda table: workbook_file({"Sheet": table})])
def test_the_templates_are_read_and_fit_each_other(save):
    marks, skills = (
        read_marks(io.BytesIO(save(templates.MARKS))),
        read_skills(io.BytesIO(save(templates.SKILLS))),
    )
    assert (marks.possible.tolist(), list(marks.earned.index)) == ([1, 5, 10], ["001", "002", "003"])
    assert list(skills.index) == list(marks.earned)


def test_a_tick_under_a_hidden_name_reaches_the_real_skill(page):
    drop(page, MARKS, QUIZ)
    drop(page, SKILLS, "Question,Skills\nQ1,Birch pollen")
    run(page.sidebar.toggle[0].set_value(True))
    [grid] = [one.proto for one in page.main.get("bidi_component") if "suggested" in one.proto.json]
    assert "Birch" not in grid.json + said(page) + str([box.options for box in page.selectbox])
    send_edit(page, grid, {"question": "Q2", "skill": "Skill 1", "ticked": True})
    assert tags(page) == {"Q1": ["Birch pollen"], "Q2": ["Birch pollen"]}
