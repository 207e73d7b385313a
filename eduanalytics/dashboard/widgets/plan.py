"""Where an upload goes, and what it would do there."""

from collections.abc import Callable, Mapping

import streamlit as st

from eduanalytics.dashboard.runtime import destination, session
from eduanalytics.dashboard.widgets import field
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.student_table import table_height
from eduanalytics.workspace.plans import Plan

_NO_EXAM = ""


def is_withheld() -> bool:
    """In projector mode, say that the file has to wait."""
    if is_masked := session.workspace().masked:
        st.info("Switch projector mode off first: a new file can name students who are not hidden yet.")
    return is_masked


def choose_target(
    label: str, otherwise: str, exam_id: str | None, aim: Callable[[str | None], None], *, name: str
) -> None:
    """A choice of the course's exams, or of what `otherwise` says, for which `aim` is given None."""
    names: Mapping[str, str] = {_NO_EXAM: otherwise} | destination.workspace().exam_names()
    if len(names) > 1:
        options = {"options": names, "format_func": names.get, "width": 380}
        field(st.selectbox, label, exam_id or _NO_EXAM, lambda to: aim(to or None), name=name, **options)


def show_plan(plan: Plan) -> None:
    if plan.losses:
        st.warning("  \n".join(map(escape, plan.losses)), icon=":material/warning:")
    if plan.changes:
        st.markdown("\n".join(f"- {escape(sentence)}" for sentence in plan.changes))
    if plan.table is not None and len(plan.table):
        height = table_height(len(plan.table), 6)
        st.dataframe(
            plan.table, width="content", height=height, hide_index=True, placeholder="–", alt="Changes"
        )
    elif plan.table is not None and not (plan.changes or plan.losses):
        st.markdown("This file says what is already saved.")
