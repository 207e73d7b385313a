"""What did each student earn, and which skills does each question need?"""

import streamlit as st

from eduanalytics.course.records.exams import exam_names
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload import intake
from eduanalytics.dashboard.pages.upload.exam_bar import show_exam_bar
from eduanalytics.dashboard.pages.upload.files import (
    ask_for_files,
    show_draft,
    show_reading,
    take_dropped_files,
)
from eduanalytics.dashboard.pages.upload.papers import show_papers
from eduanalytics.dashboard.pages.upload.preview import show_preview
from eduanalytics.dashboard.pages.upload.receipt import show_receipt
from eduanalytics.dashboard.pages.upload.skills_file import show_skills_file
from eduanalytics.dashboard.pages.upload.tagging import show_tagging
from eduanalytics.dashboard.pages.upload.templates import show_templates
from eduanalytics.dashboard.runtime import destination, session
from eduanalytics.dashboard.widgets.classroom import choose_exam
from eduanalytics.workspace.uploads import saved_upload

TAG, PREVIEW, CORRECT = "Tag the questions", "Preview the marks", "Correct the reading"

with widgets.heading("Add files", "What do you have for this course?"):
    show_templates()
take_dropped_files()
exam = choose_exam() if exam_names(session.course()) else None
is_sample = destination.is_sample()

ask_for_files(None if is_sample else exam)
with st.container():
    if draft := intake.draft():
        show_draft(draft)
with st.container():
    show_papers()
    show_skills_file()
if exam is None or draft:
    st.stop()

show_exam_bar(exam, is_sample)
with st.container():
    if upload := saved_upload(session.course(), exam.id):
        show_receipt(exam, upload)
view = widgets.views([TAG, PREVIEW, CORRECT] if upload else [TAG, PREVIEW], key="upload-view")
if view == PREVIEW:
    show_preview(exam)
elif view == CORRECT and upload:
    show_reading(upload)
else:
    show_tagging(exam)
