"""An exam's name, with what can be done to the exam as a whole."""

import streamlit as st

from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard.pages.upload import intake
from eduanalytics.dashboard.pages.upload.editing import popover_form
from eduanalytics.dashboard.pages.upload.files import ask_for_regraded
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape


def show_exam_bar(exam: Exam) -> None:
    name = escape(session.mask().text(exam.name))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header(f"Sample: {name}" if intake.is_sample() else name, anchor=False, width="stretch")
        if not intake.is_sample():
            ask_for_regraded()
        with popover_form("Rename", ":material/edit:") as submit:
            key = session.key(f"exam-name-{exam.id}-{exam.name}", private=True)
            st.text_input("The exam's name", session.mask().text(exam.name), key=key)
            submit("Rename the exam", lambda: session.save(exams.rename_exam, exam.id, st.session_state[key]))
        with popover_form("Remove", ":material/delete:") as submit:
            st.markdown(f"Remove **{name}**, with its marks, tags and thresholds? This cannot be undone.")
            submit("Remove the exam", lambda: session.save(exams.remove_exam, exam.id))
        if len(exam.untagged) < len(exam.marks.possible) and st.button(
            "See the ratings", type="primary", icon=":material/arrow_forward:"
        ):
            st.switch_page("pages/skills.py")
