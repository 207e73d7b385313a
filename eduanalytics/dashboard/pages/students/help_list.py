"""The students who need help."""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.students.choice import open_student
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.student_table import percent_column, show_students
from eduanalytics.reports.section_lists import students_table
from eduanalytics.reports.tables import csv_file
from eduanalytics.skills import students_needing_help
from eduanalytics.text.phrasing import listed


def show_help_list(classroom: Classroom) -> None:
    profile = classroom.profile
    found = cached(students_needing_help, profile)
    with st.container(horizontal=True, vertical_alignment="center"):
        hint = " :gray[Click a row to see that student.]" if len(found.students) else ""
        st.markdown(found.describe() + hint, width="stretch")
        widgets.download(
            "Everyone's next steps" if profile.is_rated else "Everyone's scores",
            lambda: csv_file(students_table(profile)),
            f"{classroom.title} next steps",
            "csv",
        )
    if len(found.students):
        columns = {
            "overall": percent_column("Overall"),
            "weak_skills": st.column_config.ListColumn("Weak in", width="large")
            if profile.is_rated
            else None,
        }
        show_students(
            found.students, columns, key="help-list", alt="The students who need help", on_choose=open_student
        )
    if len(found.absent):
        st.caption(escape(f"No marks: {listed(found.absent['name'], 20)}."))
