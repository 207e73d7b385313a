"""Which exams make up the evidence, when each was sat, and how much it weighs."""

from collections.abc import Callable
from datetime import date
from functools import partial

import streamlit as st

from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape

WEIGHT_HELP = (
    "In All evidence, each question of an exam counts as many times as its weight. At 0 it is left out."
)

_EARLIEST, _LATEST = date(1990, 1, 1), date(2100, 1, 1)


def choose_exams(chosen_id: str, select: Callable[[str], None]) -> None:
    """Tick the exams that count. `select` gets the id that stands for them."""
    workspace = session.workspace()
    panel = st.popover(
        "Exams, dates and weights",
        type="tertiary",
        icon=":material/checklist:",
        key="term",
        on_change="rerun",
    )
    if not panel.open:
        return
    every = [workspace.exam(exam_id) for exam_id in workspace.exam_names()]
    counted = [exam.id for exam in every if exam.weight > 0]
    ticked = [each for each in counted if chosen_id == exams.ALL_EVIDENCE or each in exams.ids_in(chosen_id)]

    def tick(exam_id: str, wanted: bool) -> None:
        ids = [each for each in counted if (wanted if each == exam_id else each in ticked)]
        select(exams.ALL_EVIDENCE if ids == counted else exams.id_of_choice(ids))

    with panel.container(gap="xsmall", width=475):
        st.caption(f"Exams run in order of date, or as they were added. {WEIGHT_HELP}")
        for exam in every:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                widgets.field(
                    st.checkbox,
                    escape(exam.name),
                    exam.id in ticked,
                    partial(tick, exam.id),
                    name=f"counts-{exam.id}-{chosen_id}",
                    disabled=exam.weight == 0 or ticked == [exam.id],
                    width="stretch",
                )
                edit_date_and_weight(exam, label_visibility="collapsed")


def edit_date_and_weight(exam: Exam, label_visibility: str = "visible") -> None:
    widgets.field(
        st.date_input,
        "Date",
        exam.date,
        lambda day: session.change(f"Set the date of {exam.name}", exams.set_date, exam.id, day),
        name=f"date-{exam.id}",
        min_value=_EARLIEST,
        max_value=_LATEST,
        format="YYYY-MM-DD",
        label_visibility=label_visibility,
        width=165,
    )
    widgets.field(
        st.number_input,
        "Weight",
        exam.weight,
        lambda weight: session.change(f"Set the weight of {exam.name}", exams.set_weight, exam.id, weight),
        name=f"weight-{exam.id}",
        min_value=0.0,
        max_value=float(exams.HEAVIEST),
        step=1.0,
        format="%g",
        icon=":material/weight:",
        label_visibility=label_visibility,
        width=130,
    )
