"""What did students write, and what should each of them hear back?"""

import streamlit as st

from eduanalytics.dashboard import adding, widgets
from eduanalytics.dashboard.answers.comments import show_comments
from eduanalytics.dashboard.answers.desk import REVIEW, VIEWS, choose_desk
from eduanalytics.dashboard.answers.downloads import show_downloads
from eduanalytics.dashboard.answers.grading import show_grading, show_progress
from eduanalytics.dashboard.answers.reading import show_answers
from eduanalytics.dashboard.answers.review import show_flags, show_review
from eduanalytics.dashboard.answers.said import show_what_was_said
from eduanalytics.dashboard.answers.settings import choose_settings, show_question
from eduanalytics.dashboard.answers.to_marks import show_to_marks
from eduanalytics.dashboard.answers.upload import show_upload

actions = widgets.heading("Answers", "What should each student hear back?")
desk = choose_desk()
if desk is None:
    adding.stop_with_form(
        "Add written answers to see what the class said, write each comment once, and turn points into marks.",
        show_upload,
    )

choose_settings(desk)
with actions:
    adding.offer("Add answers", show_upload)
    show_downloads(desk)

view = widgets.views(VIEWS, key="answers-view")
with st.container(horizontal=True, vertical_alignment="center", wrap=False):
    show_question(desk)
    show_progress(desk)

if view != REVIEW:
    show_flags(desk)
views = (show_answers, show_what_was_said, show_grading, show_comments, show_review, show_to_marks)
views[VIEWS.index(view)](desk)
