"""The students who need help: first those for whom a little would do."""

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.students.choice import open_student
from eduanalytics.dashboard.runtime import address
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.student_table import percent_column, show_students
from eduanalytics.reports.section_lists import students_table
from eduanalytics.reports.tables import csv_file
from eduanalytics.skills import Profile, students_needing_help, students_within_reach
from eduanalytics.skills.decisions.reach import describe_reach
from eduanalytics.skills.decisions.students import HelpList, named_next_steps
from eduanalytics.skills.decisions.wording import describe_basis, measure
from eduanalytics.text.phrasing import listed

_NEAR, _BEHIND = "Within reach", "Furthest behind"


def show_help_list(classroom: Classroom) -> None:
    profile = classroom.profile
    found, near = cached(students_needing_help, profile), cached(students_within_reach, profile)
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            is_near = len(near) and _choose_list() == _NEAR
        widgets.download(
            "Everyone's next steps" if profile.is_rated else "Everyone's scores",
            lambda: csv_file(students_table(profile)),
            f"{classroom.title} next steps",
            "csv",
        )
    hint = " :gray[Click a row to see that student.]" if is_near or len(found.students) else ""
    st.markdown(escape(describe_reach(near) if is_near else found.describe()) + hint)
    if is_near:
        _show_within_reach(profile, near)
    elif len(found.students):
        _show_behind(profile, found)
    absent = f"No marks: {listed(found.absent['name'], 20)}." if len(found.absent) else ""
    if notes := f"{absent} {describe_basis(profile, classroom.exam.left_out)}".strip():
        st.caption(escape(notes))


def _choose_list() -> str | None:
    return st.radio(
        "List",
        (_NEAR, _BEHIND),
        horizontal=True,
        label_visibility="collapsed",
        key=address.choice("list", (_NEAR, _BEHIND), _NEAR),
        persist_state="session",
    )


def _show_within_reach(profile: Profile, students: pd.DataFrame) -> None:
    columns = {
        "skill": "Skill",
        "reach": "Would be",
        "percent": percent_column(measure(profile.thresholds)),
        "questions": "Questions marked",
        "overall": percent_column("Overall"),
    }
    alt = "The students who are one question from a higher rating"
    show_students(students, columns, key="within-reach", alt=alt, on_choose=open_student)


def _show_behind(profile: Profile, found: HelpList) -> None:
    columns, students = {"overall": percent_column("Overall")}, found.students
    if profile.is_rated:
        students = students.assign(steps=cached(named_next_steps, profile))
        columns["steps"] = st.column_config.ListColumn("Work on next", width="large")
    show_students(
        students, columns, key="help-list", alt="The students who need help", on_choose=open_student
    )
