"""An exam's name, with what can be done to the exam as a whole."""

import streamlit as st

from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard.pages.upload.editing import popover_form
from eduanalytics.dashboard.pages.upload.marks_file import ask_for_regraded
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.term import WEIGHT_HELP, edit_date_and_weight


def show_exam_bar(exam: Exam, is_sample: bool) -> None:
    name = escape(exam.name)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header(f"Sample: {name}" if is_sample else name, anchor=False, width="stretch")
        if not is_sample:
            ask_for_regraded(exam)
        _offer_date_and_weight(exam)
        with popover_form("Rename", ":material/edit:", type="tertiary") as submit:
            key = session.key(f"exam-name-{exam.id}", exam.name, private=True)
            st.text_input("The exam's name", exam.name, key=key)
            submit("Rename the exam", lambda: _rename(exam, st.session_state[key]), exam.id)
        with popover_form("Remove", ":material/delete:", type="tertiary") as submit:
            st.markdown(f"Remove **{name}**, with its marks, tags and thresholds?")
            sentence = f"Remove the exam {exam.name}"
            submit("Remove the exam", lambda: session.change(sentence, exams.remove_exam, exam.id), exam.id)
        if exam.is_tagged and st.button("See the ratings", type="primary", icon=":material/arrow_forward:"):
            st.switch_page("pages/skills.py")


def _offer_date_and_weight(exam: Exam) -> None:
    panel = st.popover(
        "Date and weight",
        icon=":material/event:",
        key=session.key("dating"),
        on_change="rerun",
        type="tertiary",
    )
    if panel.open:
        with panel.container(horizontal=True):
            edit_date_and_weight(exam)
        panel.caption(WEIGHT_HELP, width=280)


def _rename(exam: Exam, name: str) -> bool:
    """The name on show may stand in for a hidden one, and so is never saved back."""
    return name == exam.name or session.change(
        f"Rename {exam.name} to {name}", exams.rename_exam, exam.id, name
    )
