import io
from dataclasses import replace
from datetime import date

import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.course import Course
from eduanalytics.course.records import exams, roster, scenarios
from eduanalytics.readers import read_marks
from eduanalytics.skills import Thresholds
from eduanalytics.workspace import Workspace, samples
from eduanalytics.workspace.borrowing import plan_borrowing
from eduanalytics.workspace.demo import demo_copy

ALL = "All evidence"


def add(course, name, rows, tags=("Maps", "Maps"), texts=None):
    marks = replace(read_marks(io.BytesIO(rows.encode())), texts=texts or {})
    exam_id = exams.add_exam(course, name, marks, exam_id=name.split()[0].lower())
    for question, skill in zip(marks.earned.columns, tags, strict=False):
        exams.tag_question(course, exam_id, question, skill)


@pytest.fixture
def workspace():
    course = Course.new("Geology")
    add(course, "May", "Name,ID,Section,Q1,Q2\nAnn Ash,701,X,0,0\nBo Birch,702,Y,1,1")
    add(course, "June", 'Name,Q1,Q2\n"Ash, Ann",1,0\nCy Cedar,1,1')
    add(course, "July", "Name,ID,Section,Q1,Q2\nAnn Ash,701,Y,1,1\nBo Birch,702,Y,0,1")
    return Workspace(course)


def maps(workspace, exam=ALL, **options):
    return workspace.profile(exam, **options).percent["Maps"].round().to_dict()


def test_students_are_joined_through_the_roster(workspace):
    assert maps(workspace) == {"701": 50, "702": 75, "Cy Cedar": 100}
    assert maps(workspace, ["July", "May"]) == maps(workspace, "may,july") == {"701": 50, "702": 75}
    assert maps(workspace, section="Y") == {"701": 50, "702": 75}
    ann = roster.load_roster(workspace.course).rows["june"]["student"].iloc[0]
    workspace.change("Part", roster.part, ann, "june")
    assert len(maps(workspace)) == 4


def test_dates_set_the_order_and_weights_the_count(workspace):
    latest = Thresholds(rule="latest")
    assert maps(workspace, thresholds=latest)["701"] == 100
    for exam_id, month in (("july", 4), ("may", 5)):
        workspace.change("Date", exams.set_date, exam_id, date(2026, month, 1))
    assert list(workspace.exam_names().values()) == ["July", "May", "June"]
    assert maps(workspace, thresholds=latest)["701"] == 50

    workspace.change("Weigh", exams.set_weight, "july", 2)
    assert maps(workspace)["701"] == pytest.approx(100 * 5 / 8, abs=0.5)
    assert workspace.marks(ALL).overall["701"] == 100 * 5 / 8
    assert workspace.profile(ALL).basis == "This rests on July (×2), May and June. Every question counts."
    workspace.change("Weigh", exams.set_weight, "june", 0)
    assert maps(workspace) == {"701": 67, "702": 67}
    workspace.course.undo()
    assert "Cy Cedar" in maps(workspace)
    with pytest.raises(InputError, match="from 0 to"):
        exams.set_weight(workspace.course, "may", float("nan"))


def test_each_exam_keeps_its_own_decisions_and_the_term_its_thresholds(workspace):
    course = workspace.course
    exams.set_left_out(course, "june", "Q2", True)
    exams.keep_thresholds(course, "may", Thresholds(good=90, question_pass_marks={"Q1": 0}))
    assert maps(workspace)["701"] == 80
    assert workspace.exam(ALL).origin("June · Q2") == (workspace.exam("June"), "Q2")

    exams.keep_thresholds(course, "may,july", replace(workspace.exam(ALL).thresholds, rule="best"))
    assert (workspace.exam(ALL).thresholds.rule, workspace.exam("May").thresholds.rule) == ("best", "every")
    assert exams.kept_thresholds(course, exams.ALL_EVIDENCE).question_pass_marks == {}


def test_an_estimate_does_not_depend_on_the_section_chosen(workspace):
    estimate = Thresholds(rule="estimate")
    whole, part = (workspace.profile(ALL, section=section, thresholds=estimate) for section in (None, "Y"))
    assert part.percent.equals(whole.percent.loc[["701", "702"]])


def test_a_masked_term_and_its_demo_name_nobody(workspace):
    exams.rename_exam(workspace.course, "july", "Resit Bo Birch")
    scenarios.save_scenario(workspace.course, exams.ALL_EVIDENCE, "Kind to Ann", Thresholds(good=60))
    real = sorted(maps(workspace).values())
    for shown in (Workspace(workspace.course, masked=True), Workspace(demo_copy(workspace.course))):
        profile = shown.profile(ALL)
        text = f"{profile.marks.earned.to_csv()} {profile.marks.students.to_csv()} {profile.basis}"
        text += f"{list(shown.scenario_names(ALL))} {shown.handout('report', ALL).make().decode()}"
        assert not any(word in text for word in ("Ann", "Birch", "Cedar"))
        assert sorted(maps(shown).values()) == real


@pytest.mark.parametrize("kind", ["report", "sheets to print"])
def test_handouts_say_which_exams_and_rule_they_rest_on(workspace, kind):
    page = workspace.handout(kind, ALL, thresholds=Thresholds(rule="best")).make().decode()
    assert "May, June and July" in page and "the best result" in page


def test_tags_are_copied_by_wording_and_never_replace_one(workspace):
    course, rows = workspace.course, "Name,Q1,Q2,Q3\nAnn Ash,1,0,1"
    maps_text, units, rocks = "Read the contour map", "Convert miles to metres", "Name this igneous rock"
    add(course, "First", rows, ("Maps", "Units", "Rocks"), {"Q1": maps_text, "Q2": units, "Q3": rocks})
    add(course, "Retake", rows, ("Graphs",), {"Q1": units, "Q2": "Why do plates move?", "Q3": maps_text})
    plan = plan_borrowing(workspace, "Retake", "First")
    workspace.change(plan.sentence, plan.save)
    assert workspace.exam("Retake").tag_names == {"Q1": ["Graphs"], "Q3": ["Maps"]}


def test_without_wording_tags_are_copied_only_between_exams_labelled_alike(workspace):
    add(workspace.course, "Same", "Name,Q1,Q2\nAnn Ash,1,0", ())
    add(workspace.course, "Longer", "Name,Q1,Q2,Q3\nAnn Ash,1,0,1", ())
    assert plan_borrowing(workspace, "Same", "May").table["Skills"].tolist() == ["Maps", "Maps"]
    assert plan_borrowing(workspace, "Longer", "May").table.empty


def test_the_sample_has_a_term_in_which_seismic_waves_improves():
    workspace = Workspace(samples.earth_science())
    *_, last = workspace.exam_names().values()
    assert last == "Final" and len(workspace.marks(ALL).students) == 122
    assert list(workspace.history(ALL).trends.of_class) == ["Seismic waves"]
    assert pd.Series(workspace.profile(ALL).tally.marked[:, 0]).median() > 15
