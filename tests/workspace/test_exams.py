import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.course import Course
from eduanalytics.course.records import bank, exams, skills
from eduanalytics.skills import Marks, Thresholds
from eduanalytics.topics import Bank
from eduanalytics.workspace import Workspace, samples

MARKS = Marks.from_frame(pd.DataFrame({"Q1": [1, 0], "Q2": [1, 1]}, ["Ann Ash", "Bo Birch"]))


@pytest.fixture
def workspace():
    course = Course.new("Geology")
    exams.add_exam(course, "Quiz", MARKS, exam_id="quiz")
    exams.set_skill_table(course, "quiz", pd.DataFrame({"Maps": [1, 1], "Units": [0, 1]}, ["Q1", "Q2"]))
    return Workspace(course)


def skill_id(workspace, name):
    return skills.known_skills(workspace.course, [name])[name]


def test_an_exam_is_rated_by_name_under_its_own_thresholds_or_others(workspace):
    kept, tried = workspace.profile("Quiz"), workspace.profile("Quiz", thresholds=Thresholds(good=50))
    assert kept.ratings["Maps"].tolist() == ["good", "average"]
    assert tried.ratings["Maps"].tolist() == ["good", "good"]
    assert tried.tally is kept.tally and workspace.profile("quiz") is kept
    with pytest.raises(InputError, match=r"no exam called Final\. The course has Quiz"):
        workspace.profile("Final")


def test_sections_share_out_the_class():
    workspace = Workspace(samples.earth_science())
    whole = workspace.profile("Final")
    parts = [workspace.profile("Final", section=section).ratings for section in whole.marks.sections]
    assert len(parts) > 1 and pd.concat(parts).sort_index().equals(whole.ratings.sort_index())


def test_a_masked_exam_names_nobody(workspace):
    exams.rename_exam(workspace.course, "quiz", "Resit Bo Birch")
    exams.set_question_text(workspace.course, "quiz", "Q1", "Is Ann right?")
    workspace.masked = True
    exam, marks = workspace.exam("quiz"), workspace.profile("quiz").marks
    shown = f"{exam.name} {exam.texts} {marks.texts} {exam.marks.students.to_csv()} {marks.earned.to_csv()}"
    assert "right?" in shown and "Ann" not in shown and "Birch" not in shown


def test_two_exams_saved_under_one_name_are_both_offered(workspace):
    exams.add_exam(workspace.course, "Test", MARKS, exam_id="test")
    with pytest.raises(InputError, match="already an exam called Quiz"):
        exams.rename_exam(workspace.course, "test", "Quiz")
    workspace.course.put(exams.EXAM_NAMES, "Quiz", key="test")
    assert workspace.exam_names() == {"quiz": "Quiz", "test": "Quiz (2)"}
    assert workspace.exam("Quiz (2)").id == "test"


def test_a_deleted_skill_leaves_questions_and_problems_until_it_is_undone(workspace):
    course = workspace.course
    bank.set_bank(course, Bank(("1", "2"), ("Read it.", "Convert it."), (("Maps",), ("Maps", "Units"))))
    assert workspace.skill_uses(skill_id(workspace, "Maps")) == [
        "Q1 and Q2 in Quiz",
        "2 problems in the bank",
    ]
    workspace.change("Delete Maps", skills.delete_skill, skill_id(workspace, "Maps"))
    assert (workspace.exam("quiz").untagged, bank.load_bank(course).skills) == (["Q1"], ((), ("Units",)))
    course.undo()
    assert workspace.exam("quiz").tag_names == {"Q1": ["Maps"], "Q2": ["Maps", "Units"]}


def test_a_merge_is_undone(workspace):
    workspace.change("Merge", skills.merge_skills, skill_id(workspace, "Maps"), skill_id(workspace, "Units"))
    assert list(workspace.profile("quiz").labels) == ["Units"]
    workspace.course.undo()
    assert list(workspace.profile("quiz").labels) == ["Maps", "Maps + Units"]


def test_a_former_name_is_followed_until_it_is_given_to_a_new_skill(workspace):
    maps = skill_id(workspace, "Maps")
    for name in ("Charts", "Atlases"):
        skills.rename_skill(workspace.course, maps, name)
    assert skills.skill_ids(workspace.course, ["maps", "Charts"]) == {"maps": maps, "Charts": maps}
    skills.add_skills(workspace.course, ["Maps"])
    assert skill_id(workspace, "Maps") != maps
