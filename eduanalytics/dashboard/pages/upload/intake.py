"""From a marks file to a saved exam, or to a draft that waits for the instructor's word."""

from dataclasses import replace

import streamlit as st

from eduanalytics.dashboard.runtime import destination
from eduanalytics.dashboard.widgets import tray
from eduanalytics.dashboard.widgets.classroom import select_exam
from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices
from eduanalytics.workspace import uploads
from eduanalytics.workspace.plans import Plan
from eduanalytics.workspace.uploads import Upload

JUST_ADDED = "exam-just-added"
"""The session's key for the id of the exam that an upload last added."""


def draft() -> Upload | None:
    return tray.current().held.get("marks")


def set_draft(upload: Upload | None) -> None:
    tray.current().held["marks"] = upload


def submit(upload: Upload, sentence: str = "") -> None:
    """Save an upload whose reading is sure. Any other becomes the draft."""
    try:
        with st.spinner("Reading the marks…"):
            plan = uploads.plan_marks(destination.workspace(), upload)
    except InputError:
        plan = None
    if plan is None or plan.doubts:
        set_draft(upload)
    else:
        save(upload, replace(plan, sentence=sentence or plan.sentence))


def correct(upload: Upload, choices: Choices) -> None:
    """Read the same file again with other choices."""
    if draft():
        set_draft(replace(upload, choices=choices))
    else:
        submit(replace(upload, choices=choices), f"Correct the reading of {upload.file.name}")


def save(upload: Upload, plan: Plan) -> None:
    """A draft that is refused stays, and is planned afresh."""
    exam_id = upload.exam_id or upload.id
    if tray.add([upload.file], plan.sentence, plan.save, exam_id):
        set_draft(None)
        select_exam(exam_id)
        if upload.exam_id is None:
            st.session_state[JUST_ADDED] = tray.current().latest_exam = upload.id
