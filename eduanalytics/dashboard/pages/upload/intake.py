"""From a marks file to a saved exam, or to a draft that waits for the instructor's word."""

from dataclasses import dataclass, replace

import streamlit as st

from eduanalytics.dashboard.runtime import destination, session
from eduanalytics.dashboard.widgets.classroom import select_exam
from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.files import File
from eduanalytics.workspace import uploads
from eduanalytics.workspace.plans import Plan
from eduanalytics.workspace.uploads import Upload

JUST_ADDED = "exam-just-added"
"""The session's key for the id of the exam that an upload last added."""


@dataclass
class Dropped:
    """One of several files that were dropped together."""

    file: File
    id: str
    is_skills: bool
    is_handed_on: bool = False


def queue() -> list[Dropped]:
    """The files that wait their turn."""
    return st.session_state.setdefault(session.key("dropped-files"), [])


def draft() -> Upload | None:
    return st.session_state.get(session.key("marks-draft"))


def set_draft(upload: Upload | None) -> None:
    st.session_state[session.key("marks-draft")] = upload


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
    draft_key, queue_key, waiting = session.key("marks-draft"), session.key("dropped-files"), queue()
    if destination.change(plan.sentence, plan.save):
        st.session_state[draft_key], st.session_state[queue_key] = None, []
        # The first upload on a sample starts a new course, to which the other files go too.
        st.session_state[session.key("dropped-files")] = waiting
        turn_to(upload)


def turn_to(saved: Upload) -> None:
    select_exam(saved.exam_id or saved.id)
    if saved.exam_id is None:
        st.session_state[JUST_ADDED] = saved.id
