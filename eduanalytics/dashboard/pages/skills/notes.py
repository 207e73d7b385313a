"""What is unusual about an exam's tags."""

import streamlit as st

from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.skills.evidence import oddities
from eduanalytics.text.phrasing import listed


def show_notes(classroom: Classroom) -> None:
    exam, profile = classroom.exam, classroom.profile
    notes = list(session.cached(oddities, profile, depends_on=(profile.tally,)))
    if exam.tags_without_marks:
        notes.append(f"Tagged, but not in the marks: {listed(exam.tags_without_marks)}.")
    if exam.left_out:
        notes.append(f"Left out of every score and rating: {listed(exam.left_out)}.")
    if notes:
        st.caption(escape(" ".join(notes)))
