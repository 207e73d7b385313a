import io
import re
import zipfile
from pathlib import Path

import pytest

from eduanalytics import InputError
from eduanalytics.answers import Comment, Excerpt
from eduanalytics.course import Course
from eduanalytics.course.records import answers, exams, feedback, roster
from eduanalytics.readers import read_answers, read_marks
from eduanalytics.readers.files import File
from eduanalytics.workspace import Workspace
from eduanalytics.workspace.roster import WhoIsWho

CHANGES = Path(__file__).parents[1] / "readers" / "changes"
MARKS, ANSWERS = ((CHANGES / f"namesakes_{kind}.csv").read_text("utf-8") for kind in ("marks", "answers"))


@pytest.fixture
def workspace():
    return Workspace(Course.new("Geology"))


def add_exam(workspace, name, table, skill="Angles"):
    def add(course):
        exam_id = exams.add_exam(course, name, read_marks(File("marks.csv", table.encode())))
        for question in exams.load_exam(course, exam_id).untagged:
            exams.tag_question(course, exam_id, question, skill)
        return exam_id

    return workspace.change(f"Add {name}", add)


def add_graded_answers(workspace, table):
    upload = read_answers(File("answers.csv", table.encode()))
    [question_id] = workspace.change("Add answers", answers.add_answers, upload)
    texts = answers.load_question(workspace.course, question_id).answers
    whole = [Excerpt(student, 0, len(text), text) for student, text in texts.items()]
    workspace.change("Grade", feedback.give, question_id, whole, Comment("Seen", 1))


def written_on_sheets(workspace):
    """For each Wei Chen's sheet, by its section: the lab that its answer speaks of."""
    archive = zipfile.ZipFile(io.BytesIO(workspace.handout("sheets", "Quiz").make()))
    sheets = [archive.read(name).decode() for name in archive.namelist() if "Wei" in name]
    return {re.search("· Lab (.)", sheet)[1]: re.findall("I am the Lab (.)", sheet) for sheet in sheets}


@pytest.mark.parametrize("marks_first", [True, False])
def test_each_namesakes_sheet_has_their_own_answer(workspace, marks_first):
    uploads = [lambda: add_exam(workspace, "Quiz", MARKS), lambda: add_graded_answers(workspace, ANSWERS)]
    for upload in uploads if marks_first else reversed(uploads):
        upload()
    assert written_on_sheets(workspace) == {"A": ["A"], "B": ["B"]}


def test_an_unsure_answer_is_on_nobodys_sheet_until_she_says_whose_it_is(workspace):
    add_exam(workspace, "Quiz", MARKS)
    add_graded_answers(workspace, re.sub(",(Section|Lab .),", ",", ANSWERS))
    assert written_on_sheets(workspace) == {"A": [], "B": []}

    people = WhoIsWho(workspace)
    [student] = [each for each in people.unsure if "Lab B student" in str(people.appearances(each))]
    [lab_b] = [each for each in people.unsure[student] if people.students.at[each, "section"] == "Lab B"]
    workspace.change("Say who Wei Chen is", roster.join, [(lab_b, student)])
    assert written_on_sheets(workspace) == {"A": ["A"], "B": ["B"]}
    workspace.course.undo()
    assert written_on_sheets(workspace) == {"A": [], "B": []}


@pytest.mark.parametrize("masked", [False, True])
def test_over_time_follows_a_section_that_has_another_name_and_students_without_ids(workspace, masked):
    add_exam(workspace, "May", "Name,ID,Section,Q1,Q2\nAnn Ash,101,X,0,0\nBo Bell,102,Y,1,1\n")
    add_exam(workspace, "June", "Name,ID,Section,Q1,Q2\nBo Bell,102,Lab 2,1,1\nAnn Ash,101,Lab 1,1,0\n")
    add_exam(workspace, "July", 'Name,Q1,Q2\n"Bell, Bo",1,0\n"Ash, Ann",1,1\n')
    workspace.masked = masked
    assert workspace.history("May", section="X").overall.to_numpy().tolist() == [[0, 50, 100]]
    assert workspace.history("June", section="Lab 2").overall.to_numpy().tolist() == [[100, 100, 50]]


def test_a_removed_class_leaves_the_download_and_undo_brings_its_pseudonyms_back(workspace):
    add_exam(workspace, "Quiz", MARKS)
    stray = add_exam(workspace, "Resit Zorblat", "Name,ID,Q1,Q2\nZed Zorblat,90017,1,0\nYan Yorp,90018,1,1\n")
    masked = Workspace(workspace.course, masked=True)
    pseudonyms = masked.marks(stray).students.index.tolist()
    workspace.change("Remove Resit Zorblat", exams.remove_exam, stray)
    assert not re.search(b"Zorblat|Yorp|9001[78]", workspace.course.to_bytes())
    assert masked.sentence_of(workspace.course.undoable) == "Remove… (hidden)"
    workspace.course.undo()
    assert masked.marks(stray).students.index.tolist() == pseudonyms


def test_no_title_shows_a_name_or_puts_a_pseudonym_in_its_place(workspace):
    table = "Name,Section,Q1,Q2\nOmar Haddad,With Haddad,1,0\nLee Long,Evening,1,1\n"
    exam_id = add_exam(workspace, "Resit Omar Haddad", table, "Long division")
    workspace.change("Rename the course", Course.rename, "Tutoring Lee")
    workspace.masked = True
    report = workspace.handout("report", exam_id, section="Section 2")
    assert report.name == "Exam 1, Section 2 report"
    assert workspace.profile(exam_id).labels.tolist() == ["Skill 1"]
    assert not re.search("Omar|Haddad|Lee|Long|Resit|division|Tutoring", report.make().decode())
    with pytest.raises(InputError, match="real names"):
        workspace.handout("sheets", exam_id)


def test_a_pending_handout_stays_masked(workspace):
    add_exam(workspace, "Quiz", MARKS)
    workspace.masked = True
    lists = workspace.handout("section lists", "Quiz")
    workspace.masked = False
    archive = zipfile.ZipFile(io.BytesIO(lists.make()))
    assert not any(b"Chen" in archive.read(name) for name in archive.namelist())


def test_a_namesakes_file_says_which_one_it_is_for(workspace):
    add_exam(workspace, "Quiz", MARKS)
    archive = zipfile.ZipFile(io.BytesIO(workspace.handout("sheets", "Quiz").make()))
    for lab in ("Lab A", "Lab B"):
        [name] = [name for name in archive.namelist() if lab in name]
        assert name.startswith("Wei Chen")
        assert f"· {lab}" in archive.read(name).decode()
