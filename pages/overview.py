"""What matters most in these results?"""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.overview.findings import (
    findings_of,
    has_help,
    show_exam,
    show_gaps,
    show_help,
    show_marks_alone,
    show_nothing_found,
    show_skills,
    show_weakest,
)
from eduanalytics.dashboard.pages.overview.welcome import show_welcome
from eduanalytics.dashboard.widgets.classroom import choose_classroom, point_to_tagging
from eduanalytics.dashboard.widgets.distinctness import show_distinctness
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
if unrated := classroom.profile.describe_unrated_exams():
    st.markdown(f":gray[:material/sell: {escape(unrated)}]")
caution = st.empty()

profile = classroom.profile
left, right = st.columns(2)
with left:
    if findings.weakest:
        show_weakest(findings)
    if findings.gaps.clear:
        show_gaps(findings, profile.thresholds)
    if not profile.is_rated:
        show_marks_alone(profile.marks)
left_is_short = profile.is_rated and len(findings.weakest) < 2 and not findings.gaps.clear
if has_help(findings):
    with right:
        show_help(findings)
with left if left_is_short and (has_help(findings) or not findings.weakest) else right:
    show_exam(findings, profile.marks)
show_skills(profile)
show_nothing_found(findings, profile.is_rated)
with caution:
    show_distinctness(classroom)
