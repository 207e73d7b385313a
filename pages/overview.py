"""What matters most in these results?"""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.overview.findings import (
    findings_of,
    show_exam,
    show_gaps,
    show_help,
    show_skills,
    show_weakest,
)
from eduanalytics.dashboard.pages.overview.welcome import show_welcome
from eduanalytics.dashboard.widgets.classroom import choose_classroom
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.text.phrasing import counted

title_row = widgets.heading("Overview", "What matters most in these results?")
show_welcome()
classroom = choose_classroom()
findings = findings_of(classroom.profile)
if findings.average is not None:
    size = counted(findings.students, "student")
    title_row.markdown(
        f"**{escape(classroom.title)}:** {size}, averaging {findings.average:.0f}%", width="content"
    )

left, right = st.columns(2)
with left:
    show_weakest(findings)
    show_gaps(findings)
with right:
    show_help(findings)
    show_exam(findings)
show_skills(classroom.profile)
