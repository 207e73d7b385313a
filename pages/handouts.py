"""What do you want to print, send or keep?"""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.handouts import (
    offer_gradebooks,
    offer_outcomes,
    offer_report,
    offer_section_lists,
    offer_sheets,
    offer_workbook,
)
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.classroom import choose_classroom, point_to_tagging
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.text.phrasing import counted

widgets.heading("Handouts", "What do you want to print, send or keep?")
classroom = choose_classroom()
profile = classroom.profile
students = counted(len(profile.marks.earned), "student")
names = "under pseudonyms" if session.visit().projector else "by name"
rules = (
    escape(f"{profile.basis} {profile.thresholds.describe()}".strip())
    if profile.is_rated
    else "These hold scores and marks."
)
st.markdown(f"**{escape(classroom.title)}:** {students}, {names}. {rules}")
point_to_tagging(classroom, "add ratings, what to reteach and each student's next steps")

pairs = [(offer_report, offer_workbook), (offer_sheets, offer_section_lists)]
if profile.is_rated:
    pairs.append((offer_gradebooks, offer_outcomes))
for pair in pairs:
    for column, offer in zip(st.columns(2), pair, strict=True):
        with column:
            offer(classroom)
