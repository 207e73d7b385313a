"""What did students write, and what should each of them hear back?"""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.desk import REVIEW, RUBRIC, VIEWS, choose_desk
from eduanalytics.dashboard.pages.answers.downloads import show_downloads
from eduanalytics.dashboard.pages.answers.grading import show_grading, show_progress
from eduanalytics.dashboard.pages.answers.reading import show_answers
from eduanalytics.dashboard.pages.answers.review import show_flags, show_review
from eduanalytics.dashboard.pages.answers.rubric import show_rubric
from eduanalytics.dashboard.pages.answers.said import show_what_was_said
from eduanalytics.dashboard.pages.answers.settings import offer_editing, show_method, show_question
from eduanalytics.dashboard.pages.answers.to_marks import show_to_marks
from eduanalytics.dashboard.widgets import adding
from eduanalytics.readers.purposes import Purpose

actions = widgets.heading("Answers", "What should each student hear back?")
desk = choose_desk()
if desk is None:
    adding.stop_with_box(
        "Add written answers to see what the class said, grade them by a rubric, and turn points into marks.",
        Purpose.ANSWERS,
    )

offer_editing(desk)
with actions:
    adding.offer("Add answers", Purpose.ANSWERS)
    show_downloads(desk)

view = widgets.views(VIEWS, key="answers-view", aliases={"Comments": RUBRIC})
with st.container(horizontal=True, vertical_alignment="center", wrap=False):
    show_question(desk)
    show_progress(desk)

if view != REVIEW:
    show_flags(desk)
views = (show_answers, show_what_was_said, show_grading, show_rubric, show_review, show_to_marks, show_method)
views[VIEWS.index(view)](desk)
