"""Files for gradebooks and departments, what reports disclose, and next term's course."""

import csv
import io
import zipfile
from dataclasses import replace

import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.answers import Comment, Decision, Excerpt, Tick
from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course import Course
from eduanalytics.course.records import answers, exams, feedback, outcomes, skills, waiting
from eduanalytics.course.records.roster import load_roster
from eduanalytics.readers import read_answers, read_marks
from eduanalytics.readers.files import File
from eduanalytics.skills import Marks, Thresholds, find_what_matters
from eduanalytics.skills.thresholds import RULES
from eduanalytics.workspace import Workspace, samples, uploads
from eduanalytics.workspace.demo import demo_copy
from eduanalytics.workspace.next_term import next_term

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (40210),Quiz 2 (40211)
    Points Possible,,,,,10,10
"Roe, Ana",9001,007100,aroe,Lab A,10,2
"Kim, Bo",9002,,bkim,Lab B,9,8
"""
TYPED = "Name,Student ID,Q1,Q2\nAna Roe,007100,1,0\nCy Lund,007333,1,\n"
MOODLE = "Name,Email,Q1,Q2\nAna Roe,ana@example.org,1,0\nBo Kim,,1,1\nCy Lund,cy@example.org,0,\n"


def add(course, name, content, tags=("Maps", "Units")):
    marks = read_marks(io.BytesIO(content.encode()))
    exam_id = exams.add_exam(course, name, marks)
    for question, skill in zip(marks.earned.columns, tags, strict=False):
        exams.tag_question(course, exam_id, question, skill)
    return exam_id


def workspace_of(**files):
    course = Course.new("Geology")
    for name, content in files.items():
        add(course, name, content)
    return Workspace(course)


def rows(handout):
    return list(csv.reader(io.StringIO(handout.make().decode("utf-8-sig"))))


def text_in(content):
    if not content.startswith(b"PK"):
        return content.decode()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return " ".join(archive.read(name).decode() for name in archive.namelist())


def test_canvas_gets_its_identifiers_from_any_upload_and_no_other_number_as_its_id():
    workspace = workspace_of(Gradebook=CANVAS, Quiz=TYPED)
    assert rows(workspace.handout("for Canvas", "Quiz")) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz: Maps (%)", "Quiz: Units (%)"],
        ["Points Possible", "", "", "", "", "100.0", "100.0"],
        ["Ana Roe", "9001", "007100", "aroe", "", "100.0", "0.0"],
        ["Cy Lund", "", "007333", "", "", "100.0", ""],
    ]
    whole_term = rows(workspace.handout("for Canvas", "All evidence"))
    assert ["Kim, Bo", "9002", "", "bkim", "Lab B", "100.0", "100.0"] in whole_term


def test_canvas_is_given_no_namesake_without_an_id_and_no_heading_that_it_would_drop():
    course = Course.new("Geology")
    add(course, "Final Grade", "Name,Section,Q1,Q2\nWei Chen,A,1,0\nWei Chen,B,0,1\nBo Kim,A,1,1\n")
    handout = Workspace(course).handout("for Canvas", "Final Grade")
    header, _, *students = rows(handout)
    assert (header[5], [row[0] for row in students]) == ("Final grade: Maps (%)", ["Bo Kim"])
    assert "go by the name" in handout.note
    assert "Wei Chen and Wei Chen" in handout.note


def test_moodle_gets_no_row_without_its_field_and_a_dash_for_no_mark():
    handout = workspace_of(Quiz=MOODLE).handout("for Moodle", "Quiz")
    assert rows(handout) == [
        ["Full name", "Email address", "Quiz: Maps (%)", "Quiz: Units (%)"],
        ["Ana Roe", "ana@example.org", "100.0", "0.0"],
        ["Cy Lund", "cy@example.org", "0.0", "-"],
    ]
    assert handout.note.endswith("no email address of their own: Bo Kim.")
    with pytest.raises(InputError, match="no file has them"):
        workspace_of(Quiz="Name,Q1,Q2\nAna Roe,1,0\nBo Kim,0,1\n").handout("for Moodle", "Quiz")


def test_identifiers_stay_out_of_projector_mode_and_demo_copies():
    course = workspace_of(Gradebook=CANVAS).course
    masked = Workspace(course, masked=True)
    with pytest.raises(InputError, match="projector"):
        masked.handout("for Canvas", "Gradebook")
    assert b"aroe" in course.to_bytes()
    for content in (masked.handout("skill results", "Gradebook").make(), demo_copy(course).to_bytes()):
        assert not [secret for secret in (b"aroe", b"9001", b"007100", b"Roe,") if secret in content]


def test_outcomes_stand_beside_another_course_under_one_standard_and_name_nobody():
    now, before = workspace_of(Quiz=MOODLE), workspace_of(Test=TYPED)
    exams.keep_thresholds(before.course, next(iter(before.exam_names())), Thresholds(pass_mark=0))
    units = skills.known_skills(now.course, ["Units"])["Units"]
    skills.rename_skill(now.course, units, "Measures")
    skills.describe_skill(now.course, units, "Convert <units>.")
    skills.add_skills(now.course, ["Rocks"])
    outcomes.set_target(now.course, 60)
    page, book = (
        now.handout(kind, "Quiz", beside=(before, "Test")).make()
        for kind in ("outcomes", "outcomes workbook")
    )
    sheet = pd.read_excel(io.BytesIO(book), index_col=0, engine="openpyxl")
    assert sheet.loc["Measures", ["Statement", "Students", "Meet it", "Target %"]].tolist() == [
        "Convert <units>.",
        2,
        1,
        60,
    ]
    assert sheet["Result"].tolist()[:2] == ["Met, within the margin", "Not met, within the margin"]
    assert sheet["Geology: Test: Share %"].tolist()[:2] == [100, 0]
    assert sheet.at["Rocks", "Evidence"] == "Not assessed"
    assert b"Convert &lt;units&gt;." in page
    assert not [name for name in ("Roe", "Lund", "example.org") if name in text_in(page) + text_in(book)]


@pytest.mark.parametrize("kind", ["report", "sheets", "sheets to print", "section lists", "outcomes"])
def test_every_page_says_what_is_left_out_and_unrated(kind):
    course = Course.new("Geology")
    exam_id = add(
        course, "Quiz", "Name,Q1,Q2,Q3,Q4\nAna,1,0,1,1\nBo,0,1,1,0\n", ("Maps", "Maps", "Maps", "Units")
    )
    exams.set_left_out(course, exam_id, "Q2", True)
    exams.set_min_questions(course, exam_id, 2)
    text = text_in(Workspace(course).handout(kind, "Quiz").make())
    assert "Left out of every score and rating: Q2." in text
    assert "fewer than 2 questions are not rated, so nobody counts as weak or good in Units." in text


def test_a_section_list_rounds_once_and_halves_go_up():
    course = Course.new("Geology")
    exams.add_exam(course, "Quiz", Marks.from_frame(pd.DataFrame({"Q1": [11, 40]}, ["Ann", "Bo"]), 88))
    text = text_in(Workspace(course).handout("section lists", "Quiz").make())
    assert ">13%<" in text
    assert ">45%<" in text


@pytest.fixture(scope="module")
def sample():
    return samples.earth_science()


@pytest.mark.parametrize("rule", RULES)
def test_advice_and_files_work_on_all_the_evidence_under_every_rule(sample, rule):
    workspace, tried = Workspace(sample), Thresholds(rule=rule)
    profile = workspace.profile("All evidence", thresholds=tried)
    findings = find_what_matters(profile)
    assert findings.weakest
    near = findings.within_reach
    assert len(near)
    assert ((near["percent"] <= 30) == (near["reach"] == "average")).all()
    results = pd.read_csv(
        io.BytesIO(workspace.handout("skill results", "All evidence", thresholds=tried).make())
    )
    assert results["Maps %"].tolist() == pytest.approx(
        profile.percent["Maps"].tolist(), abs=0.051, nan_ok=True
    )
    assert "This rests on" in text_in(workspace.handout("outcomes", "All evidence", thresholds=tried).make())


def test_next_term_has_everything_but_the_students(sample):
    new, students = next_term(sample, "Spring"), load_roster(sample).students
    workspace, content = Workspace(new), new.to_bytes()
    assert (new.name, workspace.exam_names(), len(load_roster(new).students)) == ("Spring", {}, 0)
    assert skills.list_skills(new) == skills.list_skills(sample)
    assert len(workspace.topics().bank) == len(Workspace(sample).topics().bank)
    assert workspace.readings()
    assert not [
        secret for secret in (*students["name"], *students["id"]) if secret and secret.encode() in content
    ]
    assert next_term(new, "Autumn").items(waiting.WAITING) == new.items(waiting.WAITING)


@pytest.mark.parametrize(("name", "is_taken"), [("final_2027", True), ("Resit", False)])
def test_the_same_exam_finds_its_tags_and_labels_alone_are_only_offered(sample, name, is_taken):
    new = next_term(sample, "Spring")
    unworded = replace(read_marks(SAMPLES_FOLDER / "earth_science" / "final.csv"), texts={})
    exam_id = exams.add_exam(new, name, unworded)
    waiting.take_if_same(new, exam_id)
    assert exams.load_exam(new, exam_id).is_tagged == is_taken
    if not is_taken:
        likeliest = next(iter(waiting.candidates(new, exams.load_exam(new, exam_id))))
        waiting.take(new, exam_id, likeliest)
    assert exams.load_exam(new, exam_id).tag_names == Workspace(sample).exam("Final").tag_names


def test_an_upload_takes_the_waiting_tags_in_the_same_step():
    new = Workspace(next_term(workspace_of(Quiz=TYPED).course, "Spring"))
    upload = uploads.Upload(File("quiz 2028.csv", b"Name,Q1,Q2\nDi Fox,1,0\nEd Hay,0,1\n"))
    new.change("Add", uploads.plan_marks(new, upload).save)
    assert new.exam(upload.id).tag_names == {"Q1": ["Maps"], "Q2": ["Units"]}


def test_tags_follow_the_wording_and_not_the_label():
    def worded(*texts):
        marks = Marks.from_frame(pd.DataFrame(1, ["Ann"], ["Q1", "Q2", "Q3"]))
        return Marks(
            marks.earned, marks.possible, marks.students, texts=dict(zip(marks.earned, texts, strict=True))
        )

    old = Course.new("Geology")
    exam_id = exams.add_exam(old, "Quiz", worded("Read the map", "Convert to metres", "Name this rock"))
    for question, skill in {"Q1": "Maps", "Q2": "Units", "Q3": "Rocks"}.items():
        exams.tag_question(old, exam_id, question, skill)
    new = next_term(old, "Spring")
    exam_id = exams.add_exam(new, "Week 2", worded("Convert to metres", "Read the map", "Why is there wind?"))
    waiting.take_if_same(new, exam_id)
    assert exams.load_exam(new, exam_id).tag_names == {"Q1": ["Units"], "Q2": ["Maps"]}


def test_the_same_question_finds_its_rubric_without_remarks_to_one_student():
    def upload(course, wording):
        content = f"Name,{wording}\nAna Roe,The axis is tilted.\nBo Kim,The sun is nearer.\n"
        return answers.add_answers(course, read_answers(io.BytesIO(content.encode())))[0]

    old = Course.new("Geology")
    question = upload(old, "Why does the earth have seasons?")
    for (student, text), comment in zip(
        answers.load_question(old, question).answers.items(),
        (Comment("Tilt", 2), Comment("See me, Kim")),
        strict=True,
    ):
        feedback.give(old, question, [Excerpt(student, 0, len(text), text)], comment)
    new = next_term(old, "Spring")
    assert not new.items(answers.COMMENTS, owner=upload(new, "What makes the tides rise and fall?"))
    same = upload(new, "Why does the Earth have seasons?")
    assert list(new.items(answers.COMMENTS, owner=same).values()) == [Comment("Tilt", 2)]


@pytest.mark.parametrize(("uses", "kept"), [(0, []), (1, []), (2, [Comment("As [name] says", 1)])])
def test_an_item_with_a_name_goes_on_without_it_if_several_whole_answers_have_it(uses, kept):
    old, content = Course.new("Geology"), b"Name,Q1: Why?\nAna Roe,It is tilted.\nBo Kim,It is nearer.\n"
    [question] = answers.add_answers(old, read_answers(io.BytesIO(content)))
    item = feedback.add_item(old, question, Comment("As Kim says", 1))
    graded = list(answers.load_question(old, question).answers.items())[:uses]
    feedback.grade(old, question, [Decision(student, text, (Tick(item),)) for student, text in graded])
    new = next_term(old, "Spring")
    assert b"Kim" not in new.to_bytes()
    [same] = answers.add_answers(new, read_answers(io.BytesIO(content)))
    assert list(new.items(answers.COMMENTS, owner=same).values()) == kept
