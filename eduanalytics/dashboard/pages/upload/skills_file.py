"""An uploaded skills table. It waits, if need be, for marks that it fits."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import streamlit as st

from eduanalytics.course.records import uploads
from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard.pages.upload import intake
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.readers.files import File
from eduanalytics.readers.skills.tables import SkillsReading, find_skills
from eduanalytics.skills.matching import match_questions
from eduanalytics.text.phrasing import counted, listed

# Not scoped to the course, since the marks that it waits for may start a new one.
_STATE = "skills-file"


@dataclass(frozen=True)
class SkillsFile:
    """A skills file and how to read it.

    Attributes:
        exam_id: The exam it is for; None for the next one that is added.
        replaced: The tags that it took the place of, once it is saved.
    """

    file: File
    exam_id: str | None
    sheet: str | None = None
    transposed: bool | None = None
    replaced: Mapping[str, tuple[str, ...]] | None = None


def receive(file: File, exam_id: str | None) -> None:
    st.session_state.pop(intake.JUST_ADDED, None)
    st.session_state[_STATE] = SkillsFile(file, exam_id)


def waiting() -> SkillsFile | None:
    """The skills file, if there is one that is not saved."""
    current = st.session_state.get(_STATE)
    return current if current and current.replaced is None else None


def show_skills_file(exam: Exam | None) -> None:
    """Save the skills file as the exam's tags as soon as it fits, and say what became of it."""
    current: SkillsFile | None = st.session_state.get(_STATE)
    if current is None:
        return
    if exam and current.exam_id is None and exam.id == st.session_state.get(intake.JUST_ADDED):
        current = st.session_state[_STATE] = replace(current, exam_id=exam.id)
    if current.exam_id and (exam is None or exam.id != current.exam_id):
        return
    reading = None
    try:
        reading = find_skills(intake.book_of(current.file), current.sheet, current.transposed)
        if exam and current.exam_id and current.replaced is None and not _awaits_versions(exam):
            _save(current, exam, reading)
    except InputError as error:
        error.file = current.file.name
        session.show_error(error)
    else:
        st.info(escape(session.mask().text(_summary(current, reading))), icon=":material/checklist:")
    _show_controls(current, reading)


def _awaits_versions(exam: Exam) -> bool:
    course = session.course()
    receipt, choices = course.get(uploads.RECEIPT, owner=exam.id), course.get(uploads.CHOICES, owner=exam.id)
    return bool(receipt and choices and receipt.versions and choices.same_versions is None)


def _save(current: SkillsFile, exam: Exam, reading: SkillsReading) -> None:
    students, skills = exam.marks.students, reading.skills.columns
    if 2 * (skills.isin(students["name"]) | skills.isin(students["id"])).sum() > len(skills) > 1:
        raise InputError(
            "Its skills are this exam's students, so it is the marks.", "Give the skills table here."
        )
    if not match_questions(exam.marks.earned.columns, reading.skills.index, exam.marks.texts).pairs:
        raise InputError(
            f"It has no question in common with the marks: {listed(reading.skills.index, 3)} here, "
            f"{listed(exam.marks.earned.columns, 3)} there.",
            "Label the questions alike in both, or tag them on screen.",
        )
    if session.save(uploads.keep_skills, exam.id, reading):
        st.session_state[_STATE] = replace(current, replaced=dict(exam.tags))
        st.rerun()


def _summary(current: SkillsFile, reading: SkillsReading) -> str:
    questions, skills = reading.skills.shape
    size = f"{current.file.name}: {counted(questions, 'question')}, {counted(skills, 'skill')}."
    state = ("It is waiting for the marks to be ready.",) if current.replaced is None else ()
    return " ".join((size, *reading.notes, *state))


def _show_controls(current: SkillsFile, reading: SkillsReading | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if current.replaced is None:
            st.button(
                "Discard the skills file", icon=":material/close:", on_click=_take_back, type="tertiary"
            )
        else:
            st.button("Undo", icon=":material/undo:", on_click=_take_back, type="tertiary")
        is_across = reading.transposed if reading else bool(current.transposed)
        st.button(
            "Read it the other way round",
            icon=":material/pivot_table_chart:",
            type="tertiary",
            on_click=lambda: _take_back(replace(current, transposed=not is_across)),
        )
        sheets = intake.sheets_of(current.file)
        if len(sheets) > 1:
            chosen = reading.sheet if reading else current.sheet
            key = f"skills-sheet-{chosen}"
            st.selectbox(
                "Sheet of skills",
                sheets,
                sheets.index(chosen) if chosen in sheets else None,
                format_func=session.mask().text,
                key=key,
                on_change=lambda: _take_back(replace(current, sheet=st.session_state[key], transposed=None)),
                label_visibility="collapsed",
                width=240,
            )


def _take_back(again: SkillsFile | None = None) -> None:
    """Bring back the tags that the file replaced. Then forget it, or read it `again` in another way."""
    current: SkillsFile = st.session_state[_STATE]
    if (
        current.exam_id
        and current.replaced is not None
        and not session.save(uploads.restore_tags, current.exam_id, dict(current.replaced))
    ):
        return
    st.session_state[_STATE] = again and replace(again, replaced=None)


def forget_saved() -> None:
    """Stop offering to undo a saved file, once the tags have been edited by hand."""
    st.session_state[_STATE] = waiting()
