"""The boxes that files are dropped into, and what is said about a marks file that was not saved."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from eduanalytics.course.exams import Exam
from eduanalytics.dashboard import session
from eduanalytics.dashboard.escaping import escape
from eduanalytics.dashboard.upload import intake, skills_file
from eduanalytics.dashboard.upload.corrections import show_corrections
from eduanalytics.dashboard.upload.intake import Draft, Upload
from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.files import File
from eduanalytics.readers.skills import find_skills

_TABLES = ("csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods", "zip")


def ask_for_files(exam: Exam | None) -> None:
    """One box for a new exam's marks, and one for the skills of `exam` or of the next to be uploaded."""
    left, right = st.columns(2, gap="medium")
    with left:
        _drop_box(
            "Marks for a new exam", "marks", _TABLES, lambda file: intake.submit(Upload(file, Choices()))
        )
    with right:
        subject = f"Skills for {escape(session.mask().text(exam.name))}" if exam else "Skills"
        _drop_box(
            f"{subject} (or tag the questions on screen)",
            "skills",
            (*_TABLES, "cxt"),
            lambda file: skills_file.receive(file, exam.id if exam and not _is_adding() else None),
        )
    if exam is None:
        systems = "Canvas, Moodle, Gradescope, Blackboard, D2L, Google or Microsoft Forms or ZipGrade"
        left.caption(f"Your own sheet, or an export from {systems}, just as it is.")
        right.caption("Which skills each question needs, as a grid of ticks or a list.")


def ask_for_regraded(exam: Exam) -> None:
    key = session.key("regrade")

    def receive(file: File) -> None:
        st.session_state[key] = False
        intake.submit(intake.regraded(exam.id, file))

    with st.popover("Replace marks", icon=":material/published_with_changes:", key=key, on_change="rerun"):
        _drop_box("Regraded marks. Your tags and thresholds stay.", "regraded", _TABLES, receive)


def show_draft(draft: Draft) -> None:
    """Why a file was not saved, and the ways on from there."""
    upload = draft.upload
    if draft.is_doubt:
        st.warning(escape(session.mask().text(str(draft.objection))), icon=":material/help:")
    else:
        session.show_error(draft.objection)
    with st.container(horizontal=True, vertical_alignment="center"):
        if _holds_skills(upload.file):
            label = "Swap the two files" if skills_file.waiting() else "Use it as the skills file"
            st.button(label, type="primary", icon=":material/swap_horiz:", on_click=_swap, args=(upload,))
        if draft.is_doubt:
            st.button("Use it as the marks", on_click=lambda: intake.submit(upload, is_certain=True))
        st.button("Discard", icon=":material/close:", on_click=intake.discard_draft)
        st.caption("Nothing in the course has changed.")
    if not draft.is_doubt and intake.sheets_of(upload.file):
        st.subheader("Or say how to read it", anchor=False)
        show_corrections(upload)


def _drop_box(label: str, name: str, types: tuple[str, ...], receive: Callable[[File], None]) -> None:
    """A box that hands its file on and is empty again, since the course keeps the file."""
    count_key = f"{name}-files"
    key = f"{name}-file-{st.session_state.setdefault(count_key, 0)}"

    def hand_on() -> None:
        if dropped := st.session_state[key]:
            st.session_state[count_key] += 1
            receive(File(dropped.name, dropped.getvalue()))

    st.file_uploader(label, types, key=key, on_change=hand_on)


def _is_adding() -> bool:
    draft = intake.draft()
    return draft is not None and draft.upload.exam_id is None


def _holds_skills(file: File) -> bool:
    with suppress(InputError):
        return not find_skills(intake.book_of(file)).skills.empty
    return False


def _swap(upload: Upload) -> None:
    other = skills_file.waiting()
    intake.discard_draft()
    skills_file.receive(upload.file, None if other else upload.exam_id or _open_exam())
    if other:
        intake.submit(Upload(other.file, Choices(), upload.exam_id))


def _open_exam() -> str | None:
    return None if intake.is_sample() else st.session_state.get(session.key("exam"))
