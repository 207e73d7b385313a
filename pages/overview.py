"""What matters most in these results?"""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.overview.findings import (
    findings_of,
    show_exam,
    show_gaps,
    show_help,
    show_marks_alone,
    show_skills,
    show_weakest,
)
from eduanalytics.dashboard.pages.overview.welcome import show_welcome
from eduanalytics.dashboard.widgets.classroom import choose_classroom, point_to_tagging
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.text.phrasing import counted, percentage

title_row = widgets.heading("Overview", "What matters most in these results?")
show_welcome()
classroom = choose_classroom()
findings = findings_of(classroom.profile)
if findings.average is not None:
    size = counted(findings.students, "student")
    title_row.markdown(
        f"**{escape(classroom.title)}:** {size}, averaging {percentage(findings.average)}", width="content"
    )
point_to_tagging(classroom, "see what to reteach, and who is weak in what")

left, right = st.columns(2)
with left:
    if classroom.profile.is_rated:
        show_weakest(findings)
        show_gaps(findings)
    else:
        show_marks_alone(classroom.profile.marks)
with right:
    show_help(findings)
    show_exam(findings, classroom.profile.marks)
show_skills(classroom.profile)
