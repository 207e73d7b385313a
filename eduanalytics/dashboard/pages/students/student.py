"""One student: what to work on next, their strengths, their lattice, and their results beside the class's."""

from typing import Any

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.students.choice import choose_student
from eduanalytics.dashboard.pages.students.history import show_student_history
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.cell import show_cell
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.student_table import percent_column, table_height, with_whole_percentages
from eduanalytics.skills import Marks, Profile, StudentSummary, analyse_questions, summarise_student
from eduanalytics.skills.decisions.figures import student_lattice_figure
from eduanalytics.skills.decisions.questions import class_average
from eduanalytics.skills.decisions.students import Result
from eduanalytics.skills.figures import RATING_SYMBOLS
from eduanalytics.skills.layout import draw_whole
from eduanalytics.skills.ratings import RATING_NAMES
from eduanalytics.text.phrasing import percentage, rounded


def show_student(classroom: Classroom) -> None:
    profile = classroom.profile
    row = st.container(horizontal=True, vertical_alignment="center")
    with row:
        student = choose_student(classroom)
    if student is None:
        return
    summary = cached(summarise_student, profile, student)
    with row:
        st.markdown(_standing(summary, profile), width="stretch")
        _offer_sheet(classroom, summary)

    if summary.overall is not None and not profile.is_rated:
        _show_marks(profile.marks, student)
    elif summary.overall is not None:
        left, right = st.columns([3, 4], gap="medium")
        with left.container(gap="xsmall"):
            _show_advice(summary)
            _show_beside_class(summary, profile.tally.is_plain)
        with right:
            _show_lattice(profile, student)
    show_student_history(classroom, student)


def _offer_sheet(classroom: Classroom, summary: StudentSummary) -> None:
    workspace, exam = session.workspace(), classroom.exam
    if workspace.masked:
        st.caption("Their sheet needs projector mode off.", width="content")
        return
    section, tried = classroom.section, classroom.profile.thresholds
    sheet = workspace.handout(
        "sheets to print", exam, section=section, thresholds=tried, students=[summary.student]
    )
    widgets.download("Their sheet", sheet.make, f"{summary.name} {exam.name}", sheet.extension)


def _standing(summary: StudentSummary, profile: Profile) -> str:
    if summary.overall is None:
        return "Not enough data: this student has no marks on this exam."
    section = f" · {escape(summary.section)}" if summary.section else ""
    own, average = percentage(summary.overall), percentage(class_average(profile.marks))
    return f"**{own}** overall :gray[· class {average}{section}]"


def _show_marks(marks: Marks, student: str) -> None:
    table = pd.DataFrame(
        {
            "Mark": marks.earned.loc[student],
            "Out of": marks.possible,
            "Class": rounded(100 * cached(analyse_questions, marks).table["facility"]),
        }
    )
    st.dataframe(
        table.assign(Wording=pd.Series(marks.texts)).dropna(axis=1, how="all").rename_axis("Question"),
        column_config={"Class": percent_column("Class")},
        height=table_height(len(table)),
        placeholder="–",
        alt="The student's mark on each question, beside the class's share",
    )


def _show_advice(summary: StudentSummary) -> None:
    st.subheader(
        "Work on next",
        anchor=False,
        help="Weak skills whose simplest questions went wrong, the most basic first.",
    )
    for step in summary.next_steps:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.container().markdown(_as_list((step,)))
            widgets.study_link(step.skill_set)
    if not summary.next_steps:
        st.markdown(escape(summary.describe_no_next_step()))
    st.subheader("Strengths", anchor=False)
    st.markdown(_as_list(summary.strengths) or "Nothing is rated good.")


def _as_list(results: tuple[Result, ...]) -> str:
    return "\n".join(
        f"- **{escape(result.focus)}**: {result.share}{'' if result.firm else ' :gray[(tentative)]'}"
        for result in results
    )


def _show_lattice(profile: Profile, student: str) -> None:
    clicked_key, whole = session.key("student-cell"), cached(draw_whole, profile.lattice)

    def note_click(point: dict[str, Any]) -> None:
        st.session_state[clicked_key] = profile.lattice.concepts[point["customdata"]].label

    figure = cached(student_lattice_figure, profile, student, whole)
    widgets.chart(
        figure,
        alt="The lattice, coloured by this student's ratings",
        key="student-lattice",
        on_click=note_click,
    )
    note = whole.note if whole else "The lattice is large, so this is one skill set and its neighbours."
    st.caption(f"{note} Click a skill set for the marks behind it.")
    if (clicked := st.session_state.pop(clicked_key, None)) in profile.labels:
        show_cell(profile, student, clicked)


def _show_beside_class(summary: StudentSummary, is_plain: bool) -> None:
    symbols = dict(zip(RATING_NAMES, RATING_SYMBOLS, strict=True))
    rows = [
        (skill, r.percent, r.class_percent, f"{symbols[r.rating]} {r.rating}")
        for skill, r in summary.skills.items()
    ]
    st.subheader("Beside the class", anchor=False)
    if not is_plain:
        working = [
            (skill, f"{rating}: {result.share}", percentage(of_class))
            for (skill, _, of_class, rating), result in zip(rows, summary.skills.values(), strict=True)
        ]
        widgets.text_table(pd.DataFrame(working, columns=["Skill", "Student", "Class"]))
        return
    st.dataframe(
        with_whole_percentages(
            pd.DataFrame(rows, columns=["Skill", "own", "class", "Rating"]), "own", "class"
        ),
        hide_index=True,
        column_config={"own": percent_column("Student"), "class": percent_column("Class")},
        height=table_height(len(rows)),
        placeholder="–",
        alt="The student's share of each skill, beside the class average",
    )
