"""A warning where the skills' ratings say little more than the overall score."""

import streamlit as st

from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.skills.mastery.distinctness import NOT_DISTINCT


def show_distinctness(classroom: Classroom) -> None:
    """Call it last, in a place kept for it, so that the rest of the page does not wait for the test."""
    if classroom.profile.is_rated and not session.workspace().tells_skills_apart(classroom.exam):
        st.info(
            NOT_DISTINCT.format("these exams" if classroom.exam.parts else "this exam"),
            icon=":material/info:",
        )
