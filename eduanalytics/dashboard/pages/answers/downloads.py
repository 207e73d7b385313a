"""The Answers page's files."""

from collections.abc import Callable

import streamlit as st

from eduanalytics.course.records import feedback, roster
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.desk import Desk
from eduanalytics.dashboard.runtime import session
from eduanalytics.reports.feedback import feedback_archive, feedback_page
from eduanalytics.reports.tables import csv_file, workbook_file


def show_downloads(desk: Desk) -> None:
    menu = st.popover("Download", icon=":material/download:", key="answers-downloads", on_change="rerun")
    if menu.open:
        with menu:
            _for_the_class(desk)
            _for_students()


def _for_the_class(desk: Desk) -> None:
    label = desk.shown.label

    def table(name: str) -> Callable[[], bytes]:
        return lambda: csv_file(desk.table(name))

    def workbook() -> bytes:
        return workbook_file({name: desk.table(name) for name in ("Points", "Segments", "Comments")})

    st.caption("This question, for the class")
    widgets.download("Points and feedback (CSV)", table("Points"), f"{label} points", "csv", width="stretch")
    widgets.download("Segments (CSV)", table("Segments"), f"{label} segments", "csv", width="stretch")
    widgets.download("All of it (Excel)", workbook, f"{label} grading", "xlsx", width="stretch")


def _for_students() -> None:
    st.caption("Every question, for students")
    if session.workspace().masked:
        st.info(
            "A student's feedback is their own text under their own name. Switch projector mode off to download it."
        )
        return
    course = session.course()
    title, marked = course.name, feedback.feedback_by_student(course)
    if not marked:
        st.markdown("There is no feedback yet.")
        return
    students = roster.load_roster(course).students.set_index("label").loc[list(marked)].sort_values("name")
    widgets.download(
        "A file for each student (zip)",
        lambda: feedback_archive(title, students, marked),
        "feedback",
        "zip",
        width="stretch",
    )
    widgets.download(
        "All students, to print (web page)",
        lambda: feedback_page(title, students, marked),
        "feedback",
        "html",
        width="stretch",
    )
    names = (students["name"] + " " + students["id"]).str.strip().to_dict()
    student = st.selectbox(
        "One student", names, index=None, format_func=names.__getitem__, placeholder="Choose a student"
    )
    if student is not None:
        widgets.download(
            "Their feedback (web page)",
            lambda: feedback_page(title, students.loc[[student]], marked),
            f"{names[student]} feedback",
            "html",
            width="stretch",
        )
