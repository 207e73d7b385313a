"""Choosing one student. The choice stays in the session and never enters the page's address."""

import numpy as np
import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.skills import ordering
from eduanalytics.workspace.roster import students_in

VIEWS = ("Who needs help", "One student", "Groups", "Sections", "Over time", "Who is who")
VIEWS_KEY = "students-view"

_MOST_OPTIONS = 500


def open_student(student: str) -> None:
    """Go to one student's view. Call it from a callback."""
    st.session_state[session.key(VIEWS_KEY)] = "One student"
    st.session_state.pop(session.key("open-student"), None)
    _select(student)


def _select(student: str) -> None:
    st.session_state[session.key("student", private=True)] = student
    st.session_state[session.key("student-search", private=True)] = ""


def choose_student(classroom: Classroom) -> str | None:
    """A student's row label, or None if a search finds nobody. A large class is searched on the server."""
    marks, key = classroom.profile.marks, session.key("student", private=True)
    people, labelling = students_in(session.workspace(), classroom.exam), (key, classroom.exam.id)
    # A row's label differs from exam to exam and under the mask, so the roster says who was open.
    person, labelled = st.session_state.get(session.key("open-student"), (None, labelling))
    if labelled != labelling:
        for label in people.index[people == person]:
            _select(label)
    entries = cached(ordering.searchable, marks)
    rows, query = cached(ordering.order_by_name, entries, False), ""
    if len(rows) > _MOST_OPTIONS:
        query = widgets.search_box(
            "Find a student",
            f"Search all {len(rows):,} by name or id",
            key=session.key("student-search", private=True),
        )
    if query:
        rows = rows[cached(ordering.find_students, entries, query)[rows]]
    if not len(rows):
        st.markdown("No student here has that name or id.")
        return None

    rows, chosen = rows[:_MOST_OPTIONS], st.session_state.get(key)
    if not query and chosen in marks.students.index:
        rows = pd.unique(np.append(rows, marks.students.index.get_loc(chosen)))
    names = {
        label: label if label.startswith(name) else f"{name} ({label})"
        for label, name in marks.students["name"].iloc[rows].items()
    }
    if chosen not in names:
        st.session_state[key] = next(iter(names))
    student = st.selectbox(
        "Student",
        names,
        format_func=names.__getitem__,
        key=key,
        label_visibility="collapsed",
        width=300,
        persist_state="session",
    )
    st.session_state[session.key("open-student")] = people[student], labelling
    return student
