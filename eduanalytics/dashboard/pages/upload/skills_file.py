"""An uploaded skills table. It goes straight in only where it replaces no tag, and otherwise waits."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload import intake
from eduanalytics.dashboard.runtime import destination, refusals, session
from eduanalytics.dashboard.widgets import tray
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.plan import choose_target, is_withheld, show_plan
from eduanalytics.errors import InputError
from eduanalytics.readers.files import File
from eduanalytics.readers.skills.tables import SkillsReading, find_skills
from eduanalytics.readers.tables.book import Book
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace.plans import Plan, plan_skills

_STATE = "skills-file"
_SHOWN_ROWS = 200


@dataclass(frozen=True)
class SkillsFile:
    """A skills file, how to read it, and the exam that it is for: None for the next one that is added.

    It `is_awaited` once that one has come. It `asks` first where the exam is only a guess.
    """

    file: File
    exam_id: str | None
    asks: bool
    sheet: str | None = None
    transposed: bool | None = None
    is_awaited: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(4))


def receive(file: File, exam_id: str | None, asks: bool) -> None:
    """A table with questions that a tagged exam lacks is taken to be for marks that are still to come."""
    st.session_state.pop(intake.JUST_ADDED, None)
    current = tray.current().held[_STATE] = SkillsFile(file, exam_id, asks)
    if exam_id and session.workspace().exam(exam_id).is_tagged:
        with suppress(InputError):
            if plan_skills(session.course(), exam_id, _read(current)).is_part:
                _update(exam_id=None)


def withdraw(file: File) -> None:
    if (current := waiting()) and current.file == file:
        del tray.current().held[_STATE]


def waiting() -> SkillsFile | None:
    return tray.current().held.get(_STATE)


def show_skills_file() -> None:
    if waiting() and (added := st.session_state.pop(intake.JUST_ADDED, None)):
        _update(exam_id=added, is_awaited=True)
    if (current := waiting()) is None:
        return
    workspace, reading, plan, refusal = destination.workspace(), None, None, None
    exam_id = current.exam_id if current.exam_id in workspace.exam_names() else None
    try:
        reading = _read(current)
        if exam_id:
            plan = plan_skills(workspace.course, exam_id, reading)
            fits = (current.is_awaited or not plan.is_part) and not workspace.exam(exam_id).is_tagged
            if fits and not (current.asks or plan.doubts or widgets.replies(current.id)):
                _save(current, plan, reading)
                if not waiting():
                    st.rerun()
    except InputError as error:
        error.file, refusal = current.file.name, error
    with st.container(border=True):
        _show_controls(current, reading)
        if refusal:
            session.show_error(refusal)
        if reading is None or is_withheld():
            return
        st.markdown(escape(f"{current.file.name}: {_summary(reading)}"))
        widgets.ask_doubts(reading.doubts, name=current.id)
        if reading.doubts or widgets.replies(current.id):
            st.dataframe(reading.skills.head(_SHOWN_ROWS), height=220, alt="The skills table as it is read")
        aim = "These tags go to", "The next marks that I add", exam_id, lambda to: _update(exam_id=to)
        choose_target(*aim, name=f"target-{current.id}")
        if plan and not plan.doubts:
            show_plan(plan)
            refusals.beside(
                st.button,
                escape(plan.sentence),
                type="primary",
                on_click=_save,
                args=(current, plan, reading),
            )
        st.caption("If its marks are still to come, add them: it is waiting for them.")


def _book(current: SkillsFile) -> Book:
    replies = widgets.replies(current.id)
    inputs = (current.file, repr(replies), "Skills")
    return destination.workspace().cached(Book, current.file, replies, "Skills", depends_on=inputs, keep=2)


def _read(current: SkillsFile) -> SkillsReading:
    return find_skills(_book(current), current.sheet, current.transposed, replies=widgets.replies(current.id))


def _update(**changes: Any) -> None:
    tray.current().held[_STATE] = replace(tray.current().held[_STATE], **changes)


def _save(current: SkillsFile, plan: Plan, reading: SkillsReading) -> None:
    if tray.add([current.file], plan.sentence, plan.save, current.exam_id):
        withdraw(current.file)
        st.toast(escape(f"Tagged {_summary(reading)}"), icon=":material/checklist:", duration="long")


def _summary(reading: SkillsReading) -> str:
    questions, skills = reading.skills.shape
    notes = () if session.workspace().masked else reading.notes
    return " ".join((f"{counted(questions, 'question')}, {counted(skills, 'skill')}.", *notes))


def _show_controls(current: SkillsFile, reading: SkillsReading | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Skills, not saved yet", anchor=False, width="stretch")
        with suppress(InputError):  # What is no table has no sheets, and no other way round.
            if len(sheets := _book(current).names) > 1 and not session.workspace().masked:
                widgets.field(
                    st.selectbox,
                    "Sheet of skills",
                    reading.sheet if reading else current.sheet,
                    lambda sheet: _update(sheet=sheet, transposed=None),
                    name=f"sheet-{current.id}",
                    options=sheets,
                    label_visibility="collapsed",
                    width=240,
                )
            is_across = reading.transposed if reading else bool(current.transposed)
            refusals.beside(
                st.button,
                "Read it the other way round",
                icon=":material/pivot_table_chart:",
                type="tertiary",
                on_click=partial(_update, transposed=not is_across),
            )
