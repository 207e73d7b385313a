"""Another key is one change, which handouts state and a regrade keeps."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from eduanalytics.course import Course, StaleChange
from eduanalytics.course.records import exams
from eduanalytics.course.records.regrading import replace_marks
from eduanalytics.workspace import Workspace
from eduanalytics.workspace.demo import demo_copy
from tests.skills.simulated_classes import key_sheet, marks_of_choices, simulate_choices
from tests.workspace.test_uploads import propose, save, start

CHOSEN, RIGHT = simulate_choices(np.random.default_rng(3), students=40, questions=8, ease=0)
OTHER = CHOSEN["Q3"].value_counts().drop(RIGHT["Q3"]).index[0]
WRONG = RIGHT.where(RIGHT.index != "Q3", OTHER)


def accept(workspace, right, question="Q3"):
    plan = workspace.plan_key("exam", question, right)
    workspace.change(plan.sentence, plan.save)
    return plan


def is_marked_by(workspace, chosen, key):
    return np.array_equal(workspace.marks("exam").earned, chosen == key)


@pytest.fixture
def workspace():
    workspace = start(key_sheet(CHOSEN, WRONG))
    accept(workspace, [RIGHT["Q3"]])
    return workspace


def test_the_preview_is_what_happens_and_undo_takes_it_back():
    workspace = start(key_sheet(CHOSEN, WRONG))
    before, plan = workspace.profile("exam"), accept(workspace, [RIGHT["Q3"]])
    gain, lose = ((CHOSEN["Q3"] == option).sum() for option in (RIGHT["Q3"], OTHER))
    assert plan.changes[0] == f"The mark goes up for {gain} students, and down for {lose} students."
    assert f"{(before.codes != workspace.profile('exam').codes).sum()} ratings change" in plan.changes[2]
    assert plan.table["overall_after"].equals(workspace.marks("exam").overall[plan.table.index])
    assert is_marked_by(Workspace(Course.from_bytes(workspace.course.to_bytes())), CHOSEN, RIGHT)
    workspace.course.undo()
    assert is_marked_by(workspace, CHOSEN, WRONG)


def test_a_stale_tab_does_not_overwrite_it(workspace):
    other = Workspace(workspace.course)
    with other.looking():
        plan = other.plan_key("exam", "Q3", list("ABCD"))
    accept(workspace, [OTHER])
    with pytest.raises(StaleChange):
        other.change(plan.sentence, plan.save)


def test_handouts_state_it(workspace):
    sentence = f"Q3 was marked again: {RIGHT['Q3']} is accepted in place of {OTHER}."
    report, sheets, workbook = (
        workspace.handout(kind, "exam").make() for kind in ("report", "sheets to print", "workbook")
    )
    assert sentence in report.decode()
    assert sheets.decode().count(sentence) == len(CHOSEN)
    assert sentence in pd.read_excel(io.BytesIO(workbook), "Settings", engine="calamine")["Value"].tolist()


def test_all_evidence_counts_and_states_it(workspace):
    exams.add_exam(workspace.course, "Resit", marks_of_choices(CHOSEN, WRONG))
    assert workspace.marks("All evidence").earned["Quiz · Q3"].sum() == (CHOSEN["Q3"] == RIGHT["Q3"]).sum()
    assert "Quiz · Q3 was marked again" in workspace.handout("report", "All evidence").make().decode()


def test_it_follows_a_reworded_option(workspace):
    marks = marks_of_choices(CHOSEN, WRONG)
    for wording in ("Rock {}", "The rock {}"):
        names = tuple(map(wording.format, marks.options["Q3"]))
        replace_marks(workspace.course, "exam", marks.with_options(marks.options | {"Q3": names}))
        assert is_marked_by(workspace, CHOSEN, RIGHT)


def test_a_demo_copy_drops_choices_that_bear_on_no_mark():
    marks, course = marks_of_choices(CHOSEN, WRONG), Course.new("Rocks")
    exams.add_exam(course, "Quiz", replace(marks, earned=marks.earned.assign(Q1=1.0)))
    assert list(Workspace(demo_copy(course)).marks("Quiz").chosen) == list(CHOSEN)[1:]


def rescanned(table):
    return (
        table.mask((table.index == "S000001")[:, None] & (table.columns == "Q3"), "E")
        if table.ndim == 2
        else table
    )


REGRADES = {
    "a corrected scan": rescanned,
    "columns in another order": lambda table: table[table.keys()[::-1]],
    "questions numbered afresh": lambda table: table[table.keys()[::-1]].set_axis(
        table.keys(), axis=table.ndim - 1
    ),
    "options lettered afresh": lambda table: table.map(dict(zip("ABCD", "CDBA", strict=True)).get),
}


@pytest.mark.parametrize("regrade", REGRADES.values(), ids=REGRADES)
def test_it_outlasts_a_regrade(workspace, regrade):
    upload = propose(workspace, key_sheet(regrade(CHOSEN), regrade(WRONG)))
    assert upload.exam_id == "exam"
    assert not save(workspace, upload).losses
    assert is_marked_by(workspace, regrade(CHOSEN), regrade(RIGHT))


def test_a_file_with_the_key_put_right_needs_no_statement(workspace):
    save(workspace, propose(workspace, key_sheet(CHOSEN, RIGHT)))
    assert is_marked_by(workspace, CHOSEN, RIGHT)
    assert not workspace.marks("exam").rekeyed


def test_a_late_student_is_marked_under_it_even_with_a_new_answer(workspace):
    accept(workspace, list(workspace.marks("exam").options["Q3"]))
    late = pd.concat([CHOSEN.iloc[:3], CHOSEN.iloc[:1].assign(Q3="E").set_axis(["S000099"])])
    save(workspace, propose(workspace, key_sheet(late, WRONG)))
    assert workspace.marks("exam").earned["Q3"].tolist() == [1] * 41


def test_a_file_without_choices_says_that_it_is_lost(workspace):
    sheet = (CHOSEN == WRONG).astype(int).to_csv(index_label="Student")
    plan = save(workspace, propose(workspace, sheet, keeps_rest=False))
    assert plan.losses == ("Cannot carry over the options that you accepted on Q3.",)
    assert is_marked_by(workspace, CHOSEN, WRONG)


def test_an_option_that_names_a_student_is_hidden_and_can_still_be_accepted():
    marks, course = marks_of_choices(CHOSEN, WRONG), Course.new("Rocks")
    names = tuple(
        "Ask Zorblat" if one == RIGHT["Q3"] else f"In hospital {one}" for one in marks.options["Q3"]
    )
    marks = replace(
        marks.with_options(marks.options | {"Q3": names}), students=marks.students.assign(name="Zorblat")
    )
    exams.add_exam(course, "Quiz", marks, exam_id="exam")
    masked = Workspace(course, masked=True)
    plan = accept(masked, [masked.marks("exam").options["Q3"][names.index("Ask Zorblat")]])
    assert is_marked_by(Workspace(course), CHOSEN, RIGHT)
    assert "Zorblat" not in f"{plan.table.to_csv()} {plan.changes} {masked.handout('report', 'exam').make()}"

    demo = demo_copy(course)
    assert not any(word in demo.to_bytes() for word in (b"Zorblat", b"hospital"))
    for view in (masked, Workspace(demo)):
        assert view.marks("exam").earned["Q3"].sum() == (CHOSEN["Q3"] == RIGHT["Q3"]).sum()
