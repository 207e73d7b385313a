"""What do you have for this course?"""

import streamlit as st

from eduanalytics.course.records.exams import exam_names
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload import intake
from eduanalytics.dashboard.pages.upload.exam_bar import show_exam_bar
from eduanalytics.dashboard.pages.upload.forms import show_next_form
from eduanalytics.dashboard.pages.upload.listing import show_listing
from eduanalytics.dashboard.pages.upload.marks_file import show_draft, show_reading
from eduanalytics.dashboard.pages.upload.papers import show_papers
from eduanalytics.dashboard.pages.upload.preview import show_preview
from eduanalytics.dashboard.pages.upload.receipt import show_receipt
from eduanalytics.dashboard.pages.upload.routing import take_files
from eduanalytics.dashboard.pages.upload.skills_file import show_skills_file
from eduanalytics.dashboard.pages.upload.tagging import show_tagging
from eduanalytics.dashboard.pages.upload.templates import show_templates
from eduanalytics.dashboard.runtime import destination, session
from eduanalytics.dashboard.widgets import adding, tray
from eduanalytics.dashboard.widgets.classroom import choose_exam
from eduanalytics.workspace.uploads import saved_upload

TAG, EDIT, PREVIEW, CORRECT = (
    "Tag the questions",
    "Edit the skills",
    "Preview the marks",
    "Correct the reading",
)

with widgets.heading("Add files", "What do you have for this course?"):
    show_templates()
adding.show_box()
with st.container():
    take_files()
exam = choose_exam() if exam_names(session.course()) else None
is_sample = destination.is_sample()

with st.container():
    if not tray.current().files and (is_sample or exam is None):
        systems = "Canvas, Moodle, Gradescope, Blackboard, D2L, Google or Microsoft Forms or ZipGrade"
        st.caption(
            f"Start with marks: your own sheet, or an export from {systems}, just as it is. "
            "Drop the exam paper and your outcomes with it, and each question's skills are suggested."
        )
    show_listing()
with st.container():
    if draft := intake.draft():
        show_draft(draft)
with st.container():
    show_papers()
    show_skills_file()
with st.container():
    is_asking = bool(draft) or show_next_form()
if exam is None or is_asking:
    st.stop()

show_exam_bar(exam, is_sample)
with st.container():
    if upload := saved_upload(session.course(), exam.id):
        show_receipt(exam, upload)
view = widgets.views([TAG, EDIT, PREVIEW, CORRECT] if upload else [TAG, EDIT, PREVIEW], key="upload-view")
if view == PREVIEW:
    show_preview(exam)
elif view == CORRECT and upload:
    show_reading(upload)
else:
    show_tagging(exam, with_tools=view == EDIT)
