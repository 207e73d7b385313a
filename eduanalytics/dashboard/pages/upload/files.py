"""The boxes that files are dropped into, and what is said about a marks file that was not saved."""

from contextlib import suppress

import streamlit as st

from eduanalytics.course.records.exams import Exam, exam_names
from eduanalytics.dashboard.pages.upload import intake, skills_file
from eduanalytics.dashboard.pages.upload.corrections import show_corrections
from eduanalytics.dashboard.pages.upload.intake import Draft, Upload
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.files import File
from eduanalytics.readers.skills.tables import find_skills

_MARKS, _REGRADED, _SKILLS = "marks-box", "regraded-box", "skills-box"
_TABLES = ("csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods", "zip")


def take_dropped_files() -> None:
    """Hand on what is in the boxes, and empty them. Call it before the exam is chosen.

    This is not a callback: dropping the skills stops a run that is still reading the marks, and the next
    run must find them again.
    """
    course_id = session.visit().course_id
    for box in (_MARKS, _REGRADED, _SKILLS):
        if dropped := st.session_state.get(_box_key(box)):
            file, exam_id = File(dropped.name, dropped.getvalue()), _open_exam()
            if box == _SKILLS:
                draft = intake.draft()
                skills_file.receive(file, draft.upload.exam_id if draft else exam_id)
            elif box == _REGRADED and exam_id:
                st.session_state[session.key("regrade")] = False
                intake.submit(intake.regraded(exam_id, file))
            else:
                intake.submit(Upload(file, Choices(), drop=dropped.file_id))
            st.session_state[f"{box}-taken"] = dropped.file_id
    if session.visit().course_id != course_id:
        st.rerun()


def ask_for_files(exam: Exam | None) -> None:
    """One box for a new exam's marks, and one for the skills of `exam` or of the next to be uploaded."""
    subject = f"Skills for {escape(session.mask().text(exam.name))}" if exam else "Skills"
    left, right = st.columns(2, gap="medium")
    left.file_uploader("Marks for a new exam", _TABLES, key=_box_key(_MARKS))
    right.file_uploader(
        f"{subject} (or tag the questions on screen)", (*_TABLES, "cxt"), key=_box_key(_SKILLS)
    )
    if exam is None:
        systems = "Canvas, Moodle, Gradescope, Blackboard, D2L, Google or Microsoft Forms or ZipGrade"
        left.caption(f"Your own sheet, or an export from {systems}, just as it is.")
        right.caption("Which skills each question needs, as a grid of ticks or a list.")


def ask_for_regraded() -> None:
    icon = ":material/published_with_changes:"
    with st.popover("Replace marks", icon=icon, key=session.key("regrade"), on_change="rerun"):
        st.file_uploader("Regraded marks. Your tags and thresholds stay.", _TABLES, key=_box_key(_REGRADED))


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
        with st.expander("Or say how to read it", expanded=not draft.is_wrong_report):
            show_corrections(upload)


def _box_key(box: str) -> str:
    """A new key after each file, which empties the box. The course keeps the file."""
    return f"{box}-after-{st.session_state.get(f'{box}-taken')}"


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
    exam_id = st.session_state.get(session.key("exam"))
    return exam_id if exam_id in exam_names(session.course()) and not intake.is_sample() else None
