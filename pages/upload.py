"""What did each student earn, and which skills does each question need?"""

import streamlit as st

from eduanalytics.course.records.exams import exam_names
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload import intake
from eduanalytics.dashboard.pages.upload.corrections import show_corrections
from eduanalytics.dashboard.pages.upload.exam_bar import show_exam_bar
from eduanalytics.dashboard.pages.upload.files import ask_for_files, show_draft, take_dropped_files
from eduanalytics.dashboard.pages.upload.preview import show_preview
from eduanalytics.dashboard.pages.upload.receipt import show_receipt
from eduanalytics.dashboard.pages.upload.skills_file import show_skills_file
from eduanalytics.dashboard.pages.upload.tagging import show_tagging
from eduanalytics.dashboard.pages.upload.templates import show_templates
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.classroom import choose_exam

TAG, PREVIEW, CORRECT = "Tag the questions", "Preview the marks", "Correct the reading"

with widgets.heading("Upload", "What did each student earn, and which skills does each question need?"):
    show_templates()
take_dropped_files()
exam = choose_exam() if exam_names(session.course()) else None
own_exam = None if intake.is_sample() else exam

ask_for_files(own_exam)
with st.container():
    if draft := intake.draft():
        show_draft(draft)
    show_skills_file(own_exam)
if exam is None or draft:
    st.stop()

show_exam_bar(exam)
with st.container():
    show_receipt(exam)
upload = intake.saved_upload(exam.id)
view = widgets.views([TAG, PREVIEW, CORRECT] if upload else [TAG, PREVIEW], key="upload-view")
if view == PREVIEW:
    show_preview(exam)
elif view == CORRECT and upload:
    show_corrections(upload)
else:
    show_tagging(exam)
