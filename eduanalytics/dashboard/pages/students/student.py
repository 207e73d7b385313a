"""One student: what to work on next, their strengths, their lattice, and their results beside the class's."""

import numpy as np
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
from eduanalytics.dashboard.widgets.lattice import RATINGS, Fill, show_drawing
from eduanalytics.dashboard.widgets.student_table import percent_column, table_height
from eduanalytics.dashboard.widgets.table import show_table
from eduanalytics.skills import Marks, Profile, StudentSummary, analyse_questions, summarise_student
from eduanalytics.skills.decisions.questions import class_average
from eduanalytics.skills.decisions.students import Result
from eduanalytics.skills.figures import RATING_SYMBOLS
from eduanalytics.skills.layout import draw_bars, draw_focus, draw_whole, is_flat
from eduanalytics.skills.ratings import NO_MARK, RATING_NAMES, rate
from eduanalytics.text.phrasing import percentage, rounded

_SKILLS_IN_SIGHT = 15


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
            if not cached(is_flat, profile.lattice):
                _show_beside_class(summary, profile.tally.is_plain)
        with right:
            _show_lattice(profile, summary)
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
    section = f" · section: {escape(summary.section)}" if summary.section else ""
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
    table = table.assign(Wording=pd.Series(marks.texts)).dropna(axis=1, how="all")
    columns = {name: percent_column(name) if name == "Class" else name for name in table}
    show_table(
        table.assign(Question=table.index),
        {"Question": "Question", **columns},
        key="student-marks",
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


def _show_lattice(profile: Profile, summary: StudentSummary) -> None:
    lattice, clicked_key = profile.lattice, session.key("student-cell")
    percent = profile.tally.percent[profile.marks.earned.index.get_loc(summary.student)]
    step = next((result.skill_set for result in summary.next_steps), None)
    if cached(is_flat, lattice):
        drawing = draw_bars(lattice, percent)
        results = {result.skill_set: result for result in summary.skills.values()}
        fills = [_bar(results.get(lattice.concepts[node.position].label)) for node in drawing.nodes]
        note = f"{drawing.note} The line is the class average. Click a bar for the marks behind it."
    else:
        drawing = cached(draw_whole, lattice) or draw_focus(lattice, lattice.positions[step] if step else 0)
        columns = profile.labels.get_indexer([lattice.concepts[n.position].label for n in drawing.nodes])
        codes = np.where(columns < 0, NO_MARK, rate(percent[columns], profile.thresholds))
        fills = [
            Fill(_shares(code, 1), RATING_NAMES[code], RATING_SYMBOLS[code])
            if code
            else Fill((), "not rated")
            for code in codes.tolist()
        ]
        note = f"{drawing.note} Click a circle for the marks behind it."
    show_drawing(
        lattice,
        drawing,
        fills,
        key="student-lattice",
        legend=("Their ratings:", RATINGS),
        on_choose=lambda label: st.session_state.update({clicked_key: label}),
        selected=step,
    )
    st.caption(f"{note} The ring is around what to work on next." if step else note)
    if (clicked := st.session_state.pop(clicked_key, None)) in profile.labels:
        show_cell(profile, summary.student, clicked)


def _bar(result: Result | None) -> Fill:
    if result is None or result.percent is None:
        return Fill((), "no mark", "no mark")
    code, average = RATING_NAMES.index(result.rating), result.class_percent or 0
    own, tick = np.clip([result.percent / 100, average / 100], 0, 1).tolist()
    about = f"{result.rating}, {result.share}; class {percentage(average)}"
    return Fill(_shares(code, own), about, f"{RATING_SYMBOLS[code]} {result.share}", tick)


def _shares(code: int, length: float) -> list[float]:
    """All in one rating's colour."""
    return [length * (code == other) for other in range(1, len(RATING_NAMES))]


def _show_beside_class(summary: StudentSummary, is_plain: bool) -> None:
    rows = []
    for skill, result in summary.skills.items():
        own = "" if result.percent is None else percentage(result.percent) if is_plain else result.share
        rating = f"{RATING_SYMBOLS[RATING_NAMES.index(result.rating)]}\u00a0{result.rating}"
        rows.append((skill, f"{rating}: {own}" if own else result.rating, percentage(result.class_percent)))
    st.subheader("Beside the class", anchor=False)
    table = pd.DataFrame(rows, columns=["Skill", "Student", "Class"])
    widgets.text_table(table, height=table_height(len(rows)) if len(rows) > _SKILLS_IN_SIGHT else None)
