"""The one place that adds anything."""

import numpy as np
import pytest

from eduanalytics.course import Course
from eduanalytics.course.records import answers, exams, readings, skills
from eduanalytics.readers.purposes import Purpose
from tests.pages.test_tagging import OUTCOMES, PAPER, QUIZ
from tests.pages.test_upload import TAGS, click, course, exam, kind, labelled, run, said, tags
from tests.readers.sheets import export

WRITTEN = "Name,Q4: Why?\nAnn Ash,The slab is cold.\nBo Birch,It is pulled down."
READING = "# Faults\n\nA fault is a break in rock. Faults slip in sudden jerks."


@pytest.fixture
def page(open_page):
    return open_page("upload")


def drop(page, **files):
    """A keyword such as quiz_csv names the file quiz.csv."""
    named = [
        (".".join(name.rsplit("_", 1)), text if isinstance(text, bytes) else text.encode(), "text/plain")
        for name, text in files.items()
    ]
    run(page.file_uploader[0].set_value(named))


def quiz(seed, regraded=False):
    """Right-or-wrong marks of one class. The regrade gives everyone the first question."""
    marks = (np.random.default_rng(seed).random((20, 10)) < 0.8).astype(int)
    marks[:, 0] |= regraded
    rows = [["ID", *(f"Q{n}" for n in range(1, 11))], *([f"s{n}", *row] for n, row in enumerate(marks, 100))]
    return "\n".join(",".join(map(str, row)) for row in rows)


def names(page):
    return list(exams.exam_names(course(page)).values())


def test_a_copy_of_a_marks_file_is_not_counted_twice_unless_she_says_so(page):
    drop(page, first_csv=quiz(1), second_csv=quiz(2), third_csv=quiz(1))
    assert names(page) == ["First", "Second"]
    assert "Added as the exam Second" in said(page) and "Already in First: nothing changed" in said(page)
    drop(page, again_csv=quiz(2))
    click(page, ":blue[Move]")
    click(page, "Add the exam Again")
    assert names(page) == ["First", "Second", "Again"]


def test_a_regrade_is_known_by_its_marks_under_any_name(page):
    drop(page, grades_csv=quiz(1))
    drop(page, grades_2_csv=quiz(2))
    assert names(page) == ["Grades", "Grades 2"]
    drop(page, grades_3_csv=quiz(2, regraded=True))
    click(page, "Replace the marks of Grades 2")
    assert names(page) == ["Grades", "Grades 2"] and exam(page).marks.earned["Q1"].all()
    assert "Saved in the marks of Grades 2" in said(page)


def test_a_waiting_table_keeps_its_exam_when_an_earlier_file_is_corrected(page):
    drop(page, first_csv=quiz(1), second_csv=quiz(2), grid_csv=TAGS)
    run(kind(page, "first.csv").set_value(Purpose.ANSWERS))
    click(page, "Tag the questions of Second")
    assert names(page) == ["Second"] and exam(page).is_tagged


def test_several_kinds_at_once_all_reach_one_new_course(page):
    goals = "Define a fault\nName a wave"
    drop(
        page, a_csv=WRITTEN, b_md=READING, c_txt=PAPER, d_csv=QUIZ, e_csv=TAGS, f_png=b"\x89PNG", g_txt=goals
    )
    assert "f.png: This is a picture." in said(page) and "Added to the tags of D" in said(page)
    run(kind(page, "g.txt").set_value(Purpose.GOALS))
    for things in ("answers", "readings", "goals"):
        click(page, f"Add these {things}")
    assert (len(exam(page).texts), list(tags(page))) == (4, ["Q1", "Q2"])
    assert len(answers.list_questions(course(page))) == len(course(page).items(readings.READINGS)) == 1
    assert readings.goals_of(course(page)) == ("Define a fault", "Name a wave")
    assert len(page.session_state["visit"].shelf.listings()) == 1


def test_one_choice_takes_back_what_a_file_added_and_keeps_the_rest(page):
    drop(page, quiz_csv=QUIZ, outcomes_txt=OUTCOMES, paper_txt=PAPER)
    assert len(skills.list_skills(course(page))) == 2
    run(kind(page, "outcomes.txt").set_value(Purpose.GOALS))
    assert not skills.list_skills(course(page)) and len(exam(page).texts) == 4
    click(page, "Add these goals")
    assert len(readings.goals_of(course(page))) == 2


def test_a_later_edit_is_never_undone_by_a_correction_and_undo_clears_the_line(page):
    drop(page, quiz_csv=QUIZ)
    labelled(page.text_input, "New skills").set_value("Fossils")
    run(next(button for button in page.button if button.label == "Add").click())
    assert kind(page, "quiz.csv").disabled
    click(page, "Undo")
    assert not kind(page, "quiz.csv").disabled
    click(page, "Undo")
    assert "Added to" not in said(page) and not exams.exam_names(course(page))


def test_a_skills_table_among_several_exams_is_asked_about(page):
    drop(page, first_csv=QUIZ, second_csv=QUIZ, grid_csv=TAGS)
    assert not any(one.is_tagged for one in exams.load_exams(course(page)))
    run(labelled(page.selectbox, "These tags go to").set_value(next(iter(exams.exam_names(course(page))))))
    click(page, "Tag the questions of First")
    assert [one.is_tagged for one in exams.load_exams(course(page))] == [True, False]


def test_skills_do_not_go_to_the_open_exam_when_their_own_marks_are_discarded(page):
    drop(page, first_csv=QUIZ)
    drop(page, second_csv="Name,Q1,Q1\nAnn,1,2", grid_csv=TAGS)
    assert "after second.csv" in said(page)
    click(page, "Discard")
    assert not exam(page).is_tagged and "waiting for them" in said(page)


def test_a_regrade_is_shown_first_and_a_displaced_file_is_named(page):
    drop(page, quiz_csv=QUIZ)
    drop(page, quiz_regraded_csv=QUIZ.replace("Birch,0", "Birch,1"))
    assert "Changes 1 mark, for Bo Birch." in said(page)
    drop(page, other_csv=QUIZ)
    assert "Set aside" in said(page) and list(exams.exam_names(course(page)).values()) == ["Quiz", "Other"]


def test_files_that_come_with_a_saved_course_go_into_it(page):
    drop(page, a_course=Course.new("Geology").to_bytes(), quiz_csv=QUIZ)
    assert course(page).read_only
    click(page, "Open this course")
    assert (course(page).name, exam(page).name) == ("Geology", "Quiz")


def test_a_class_of_loose_files_is_asked_about_once_and_named_nowhere_on_a_projector(page):
    drop(page, **{f"Ann Z{letter}rblat_txt": "The slab is cold." for letter in "aeiouy"})
    run(kind(page, "6 files").set_value(Purpose.ANSWERS))
    click(page, "List them")
    run(page.sidebar.toggle[0].set_value(True))
    assert "rblat" not in said(page) + str([box.label for box in page.selectbox])
    run(page.sidebar.toggle[0].set_value(False))
    click(page, "Add these answers")
    assert len(answers.list_questions(course(page))) == 1


def test_marks_dropped_on_another_page_are_asked_about(open_page):
    page = open_page("summaries", Course.new("Geology"))
    drop(page, quiz_csv=QUIZ)
    assert "Marks or reading?" in said(page) and not exams.exam_names(course(page))
    run(page.switch_page("pages/summaries.py"))
    assert "1 file not added yet" in str([link.proto.label for link in page.sidebar.get("page_link")])


def test_marks_that_became_a_new_exam_can_be_moved_to_an_old_one(page):
    drop(page, first_csv=QUIZ)
    first = exam(page).id
    drop(page, second_csv=QUIZ.replace("Birch,0", "Birch,1"))
    click(page, ":blue[Move]")
    run(labelled(page.selectbox, "These marks go to").set_value(first))
    click(page, "Replace the marks of First")
    assert (list(exams.exam_names(course(page))), exam(page).marks.earned.at["Bo Birch", "Q1"]) == (
        [first],
        1,
    )


def test_a_lone_paper_is_asked_about_where_it_could_be_another_exams(page, open_page):
    drop(page, first_csv=QUIZ, second_csv=QUIZ)
    page = open_page("upload")
    drop(page, paper_txt=PAPER)
    assert not any(one.texts for one in exams.load_exams(course(page)))
    click(page, "Give 4 questions of Second")
    assert len(exam(page).texts) == 4


def test_an_export_of_marks_offers_its_written_answers(page):
    drop(page, quiz_csv=export("canvas_classic").read_bytes())
    click(page, ":blue[Add its written answers too]")
    click(page, "Add these answers")
    assert len(exams.exam_names(course(page))) == 1 and answers.list_questions(course(page))


def test_many_written_questions_are_folded_so_that_the_button_is_in_reach(page):
    rows = (f"Ann Ash,Q{number},The slab is cold." for number in range(1, 10))
    drop(page, essays_csv="\n".join(["Student,Question,Answer", *rows, "Ann Ash,Q10,Basalt"]))
    assert "Left out: Q10." in said(page)
    assert not labelled(page.expander, "The 9 questions").proto.expanded
    click(page, "Add these answers")
    assert len(answers.list_questions(course(page))) == 9
