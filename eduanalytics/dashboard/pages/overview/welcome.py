"""What a newcomer needs to know about the open course."""

import streamlit as st

from eduanalytics.course.records.roster import PSEUDONYMISED
from eduanalytics.dashboard.runtime import session


def show_welcome() -> None:
    """On a sample, say whose marks these are and how to bring one's own."""
    course = session.course()
    if not course.read_only:
        return
    if course.get(PSEUDONYMISED):
        about = "**This is a demo course, under pseudonyms.** Try any threshold: the demo stays as it is."
    elif session.visit().course_id == session.PAPER:
        about = "**This is the worked example from Hans and Chakraverty's paper.**"
    else:
        about = "**This is a sample: its students and marks are invented.** Any gradebook export will do for yours."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f":blue[:material/info:] {about}", width="stretch")
        if st.button("Use my own marks", type="primary", icon=":material/upload:"):
            st.switch_page("pages/upload.py")
