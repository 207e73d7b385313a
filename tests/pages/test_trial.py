"""Moves of the threshold handles that reach the server together with something else."""

import json

import pandas as pd
import pytest

from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.skills import Marks, Thresholds
from tests.pages.handles import move_handles, shown_handles


@pytest.fixture
def page(open_page):
    course = Course.new("Geology")
    for name in ("First", "Second"):
        marks = pd.DataFrame({"Q1": [1, 1, 0, 1], "Q2": [1, 0, 0, 1]}, ["Ann", "Bo", "Cy", "Di"])
        exam_id = exams.add_exam(course, name, Marks.from_frame(marks))
        for question in marks:
            exams.tag_question(course, exam_id, question, "Maps")
    return open_page("skills", course)


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def exam(page, name):
    return page.session_state["visit"].workspace.exam(name)


def test_the_handles_stand_over_the_results_that_they_cut(page):
    shown = shown_handles(move_handles(page, good=50))
    assert shown["spread"] == [[0, 1], [50, 1], [100, 2]]
    assert shown["split"] == ["25% of ratings are weak", "75% good"]


@pytest.mark.parametrize(("button", "good"), [("Keep", 40), ("Reset", 75)])
def test_a_click_comes_after_the_move_that_arrives_with_it(page, button, good):
    labelled(move_handles(page, good=60).button, button).click()
    assert shown_handles(move_handles(page, good=40))["values"]["good"] == good
    assert exam(page, "Second").thresholds == Thresholds(good=good)


def test_a_move_stays_with_its_exam(page):
    labelled(page.selectbox, "Exam").set_value(exam(page, "First").id)
    assert shown_handles(move_handles(page, good=40))["values"]["good"] == 75
    labelled(page.selectbox, "Exam").set_value(exam(page, "Second").id).run()
    assert shown_handles(page)["values"]["good"] == 40


@pytest.mark.parametrize(
    ("elsewhere", "shown"), [({"good": 90, "weak": 10}, (75, 10)), ({"good": 90, "weak": 80}, (81, 80))]
)
def test_a_move_outlasts_what_another_tab_has_kept(page, elsewhere, shown):
    move_handles(page, good=60)
    course = page.session_state["visit"].course
    exams.keep_thresholds(course, exam(page, "Second").id, Thresholds(**elsewhere))
    values = shown_handles(move_handles(page, good=75))["values"]
    assert (values["good"], values["weak"]) == shown


def test_who_moves_lists_each_changed_rating(page):
    labelled(move_handles(page, good=50).button, "Who moves").click().run()
    [table] = [one.proto for one in page.get("bidi_component") if one.proto.component_name == "widgets_table"]
    cells = {column["heading"]: column["cells"] for column in json.loads(table.json)["columns"]}
    assert cells == {"Student": ["Bo"], "Skill set": ["Maps"], "Before": ["average"], "After": ["good"]}


def bar(page):
    return next(one.value for one in page.markdown if "Not kept yet" in one.value).replace("\\", "")


def test_the_bar_names_the_rule_that_keep_would_save_with_the_handles(page):
    labelled(page.selectbox, "Exam").set_value("all").run()
    labelled(page.selectbox, "Rule").set_value("best").run()
    assert bar(move_handles(page, good=50)).startswith("**Not kept yet: best exam, good 50%.**")


@pytest.mark.parametrize(
    ("widget", "label", "value", "named"),
    [
        ("toggle", "Count points instead of questions passed", True, "counting points"),
        ("toggle", "Estimate levels instead of counting", True, "estimate"),
        ("number_input", "Its pass mark, in percent", 0, "the pass mark of Q1"),
    ],
)
def test_the_bar_names_what_is_tried_under_more_rules(page, widget, label, value, named):
    page.session_state["more-rules"] = True
    labelled(getattr(page.run(), widget), label).set_value(value)
    assert bar(page.run()).startswith(f"**Not kept yet: {named}.**")


def test_a_name_too_long_for_the_list_of_skill_sets_is_written_out(open_page):
    course, name = Course.new("Geology"), "Reading and interpreting contour maps"
    exam_id = exams.add_exam(course, "Quiz", Marks.from_frame(pd.DataFrame({"Q1": [1, 0]}, ["Ann", "Bo"])))
    exams.tag_question(course, exam_id, "Q1", name)
    assert any(one.value.startswith(f"**{name}**") for one in open_page("skills", course).markdown)
