"""What did students write, and what should each of them hear back?"""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.answers.comments import show_comments
from eduanalytics.dashboard.answers.desk import REVIEW, VIEWS, choose_desk
from eduanalytics.dashboard.answers.downloads import show_downloads
from eduanalytics.dashboard.answers.grading import show_grading, show_progress
from eduanalytics.dashboard.answers.reading import show_answers
from eduanalytics.dashboard.answers.review import show_flags, show_review
from eduanalytics.dashboard.answers.said import show_what_was_said
from eduanalytics.dashboard.answers.settings import choose_segmenting, show_question
from eduanalytics.dashboard.answers.to_marks import show_to_marks
from eduanalytics.dashboard.answers.upload import add_answers_dialog, show_upload

actions = widgets.heading("Answers", "What did students write, and what should each hear back?")
desk = choose_desk()
if desk is None:
    st.markdown(
        "Add your class's written answers to see what they have in common, and to write each comment once."
    )
    show_upload()
    st.stop()

choose_segmenting(desk)
with actions:
    if st.button("Add answers", icon=":material/upload:"):
        add_answers_dialog()
    show_downloads(desk)

show_question(desk)
with st.container(horizontal=True, vertical_alignment="center"):
    view = widgets.views(VIEWS, key="answers-view")
    show_progress(desk)

if view != REVIEW:
    show_flags(desk)
views = (show_answers, show_what_was_said, show_grading, show_comments, show_review, show_to_marks)
views[VIEWS.index(view)](desk)
