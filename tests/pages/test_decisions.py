import re
import time

import numpy as np
import pandas as pd
import pytest

from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.course.records.roster import load_roster
from eduanalytics.dashboard.pages.students.choice import VIEWS
from eduanalytics.skills import Marks, Thresholds
from eduanalytics.workspace import samples
from tests.pages.handles import move_handles, shown_handles
from tests.pages.tables import shown_tables
from tests.skills.simulated_classes import paired_design, simulate

SCREENS = {
    "overview": (),
    "students": VIEWS,
    "exam": ("Questions", "What it cannot tell", "Scenarios"),
    "handouts": (),
}


def course_of(*exam_marks, design):
    course = Course.new("Geology")
    for number, marks in enumerate(exam_marks, 1):
        exams.set_skill_table(course, exams.add_exam(course, f"Quiz {number}", marks), design)
    return course


def small_course(*tables):
    design = pd.DataFrame({"A": [1, 0, 1], "B": [0, 1, 1]}, ["Q1", "Q2", "Q3"], dtype=bool)
    return course_of(
        *(Marks.from_frame(pd.DataFrame(t.values(), t, design.index), 1) for t in tables), design=design
    )


def text(page):
    assert not page.exception, page.exception[0].stack_trace
    assert not page.error, page.error[0].value
    return " ".join(e.value for e in (*page.markdown, *page.caption, *page.info, *page.subheader)).replace(
        "\\", ""
    )


def view(page, name):
    return page.button_group[0].set_value(name).run()


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def every_screen(page):
    for name, views in SCREENS.items():
        yield page.switch_page(f"pages/{name}.py").run()
        for other in views[1:]:
            yield view(page, other)


def test_the_overview_says_what_matters_and_follows_the_section(open_page):
    page = open_page("overview")
    for finding in (
        "are invented",
        "when a question needs both",
        "Q17 looks broken",
        "Evening (39 students) passed",
    ):
        assert finding in text(page)
    labelled(page.selectbox, "Section").set_value("Morning").run()
    assert "Final, Morning:** 41 students" in text(page)
    assert "Evening" not in text(page)


def test_who_needs_help_follows_the_thresholds(open_page):
    page = open_page("students")
    assert "One more question would lift" in text(page)
    labelled(page.radio, "List").set_value("Furthest behind").run()
    before = len(shown_tables(page)[0])
    move_handles(page, weak=50)
    assert len(shown_tables(page)[0]) > before > 0


def test_a_question_is_left_out_and_brought_back(open_page):
    page = open_page("exam")
    labelled(page.button, "Leave out Q17").click().run()
    assert {"Q16", "Q17"} & {text.split(":")[0] for text in shown_tables(page)[0]["Question"]} == {"Q16"}
    assert "No question looks broken" in text(page.switch_page("pages/overview.py").run())
    labelled(page.switch_page("pages/exam.py").run().button, "Bring back Q17").click().run()
    assert "Looks broken" in text(labelled(page.selectbox, "Question").set_value("Q17").run())


def test_previews_count_every_section_as_keep_and_leave_out_do(open_page):
    page = open_page("exam")
    move_handles(page, weak=50)
    previews = re.compile(r"In all, [\d,]+ ratings change, for \d+|Ratings that change: \d+, for \d+")
    whole = previews.findall(text(page))
    labelled(page.selectbox, "Section").set_value("Morning").run()
    assert previews.findall(text(labelled(page.selectbox, "Question").set_value("Q17").run())) == whole
    assert len(whole) == 2


def test_a_card_with_nothing_to_say_gives_up_its_place(open_page):
    page = open_page("overview", small_course({name: [1, 1, 1] for name in "abcdef"}))
    assert not {"What to reteach", "Who needs help", "Skills that are harder together"} & {
        heading.value for heading in page.subheader
    }
    assert "Nothing needs reteaching" in text(page)


def test_the_outcomes_target_is_saved_and_next_term_is_offered(open_page):
    page = open_page("handouts", small_course({"Ann": [1, 1, 0], "Bo": [1, 1, 1]}))
    labelled(page.number_input, "Target, % of students").set_value(80).run()
    page.switch_page("pages/overview.py").run()
    assert (
        labelled(page.switch_page("pages/handouts.py").run().number_input, "Target, % of students").value
        == 80
    )
    labelled(page.switch_page("pages/courses.py").run().button, "Start next term").click().run()
    assert "none of its students" in text(page)


def test_two_scenarios_are_saved_and_compared(open_page):
    page = view(open_page("exam", small_course({"Ann": [1, 1, 0], "Bo": [1, 1, 1]})), "Scenarios")
    for name, weak in (("Usual", 30), ("Strict", 50)):
        move_handles(page, weak=weak)
        page.text_input[0].set_value(name)
        labelled(page.button, "Save scenario").click().run()
    labelled(page.selectbox, "Compare").set_value("1. Usual").run()
    assert shown_tables(page)[0].astype({"Students": int}).to_numpy().tolist() == [
        ["A", "average", "weak", 1],
        ["B", "average", "weak", 1],
    ]
    page.button(key="try-Compare").click().run()
    assert shown_handles(page)["values"]["weak"] == 30
    next(b for b in page.button if b.key.startswith("remove-Compare")).click().run()
    assert labelled(page.selectbox, "With").options[2:] == ["1. Strict"]


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ([{"Ann": [1, 0, 1]}], "there is 1"),
        ([{name: [1, 1, 1] for name in "abcdef"}], "everyone got it right"),
        ([{"a": [1, None, 0], "b": [None, 1, 1], "c": [0, 0, None]}], "with a mark on every question"),
        ([{"a": [1, 0, 1]}, {"b": [0, 0, 1]}], "no student has marks in two"),
        ([{"a": [None] * 3}], "nobody has a mark"),
    ],
)
def test_too_little_data_gives_the_reason_on_every_screen(open_page, tables, reason):
    shown = " ".join(map(text, every_screen(open_page("overview", small_course(*tables)))))
    assert reason in shown
    assert not re.search(r"\b(nan|NaN|None|inf)\b", shown)


def test_projector_mode_leaves_no_name_or_id_on_any_screen(open_page):
    roster = load_roster(samples.earth_science()).students
    real = re.compile("|".join([*roster["id"], *(name.split()[-1] for name in roster["name"])]))

    def sent(page):
        tables = [table.to_csv() for table in (*shown_tables(page), *(one.value for one in page.dataframe))]
        return " ".join(
            [text(page), *tables, *(str(box.proto) for box in page.selectbox), str(page.query_params)]
        )

    page = open_page("overview")
    assert sum(bool(real.search(sent(screen))) for screen in every_screen(page)) >= 5
    page.toggle(key="projector").set_value(True).run()
    assert not [found for screen in every_screen(page) for found in real.findall(sent(screen))]
    assert "Turn projector mode off" in text(page)


def test_a_large_class_is_searched_and_its_long_files_are_prepared(open_page):
    design = paired_design()
    page = open_page("students", course_of(simulate(np.random.default_rng(0), design, 1100), design=design))
    assert len(labelled(view(page, "One student").selectbox, "Student").options) == 500
    page.text_input[0].set_value("learner 1099").run()
    assert labelled(page.selectbox, "Student").value == "S001099"
    assert "No student here" in text(page.text_input[0].set_value("nobody").run())

    page.switch_page("pages/handouts.py").run()
    labelled(page.button, "Prepare: Zip of sheets").click().run()
    page.switch_page("pages/overview.py").run()
    page.switch_page("pages/handouts.py").run()
    while page.get("progress"):
        time.sleep(0.2)
        page.run()
    assert "Zip of sheets" in [button.label for button in page.get("download_button")]
    move_handles(page, weak=50)
    assert "Zip of sheets" not in [button.label for button in page.get("download_button")]


def test_keeping_one_threshold_leaves_another_that_was_kept_elsewhere(open_page):
    course = Course.new("Geology")
    exam_id = exams.add_exam(course, "Quiz", Marks.from_frame(pd.DataFrame({"Q1": [1, 0]}, ["Ann", "Bo"])))
    exams.tag_question(course, exam_id, "Q1", "Maps")
    exams.keep_thresholds(course, exam_id, Thresholds())
    page = open_page("skills", course)
    saved = page.session_state["visit"].course
    move_handles(page, good=60)
    exams.keep_thresholds(saved, exam_id, Thresholds(pass_mark=40))
    next(button for button in page.button if button.label == "Keep").click().run()
    assert exams.load_exam(saved, exam_id).thresholds == Thresholds(good=60, pass_mark=40)
