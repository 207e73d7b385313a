"""A dropped or pasted paper, or list of outcomes. It goes straight in where it all fits and replaces nothing."""

import secrets
from dataclasses import dataclass, field, replace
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
from eduanalytics.readers.purposes import Purpose
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace.plans import Plan

_TITLES = {Purpose.PAPER: "The paper, not saved yet", Purpose.OUTCOMES: "Outcomes, not saved yet"}


@dataclass(frozen=True)
class Waiting:
    """A paper with no `exam_id` is for the next exam to be added after `latest`. It `asks` if that is a guess."""

    file: File
    purpose: Purpose
    exam_id: str | None
    asks: bool
    latest: str | None
    id: str = field(default_factory=lambda: secrets.token_hex(4))


def receive(file: File, purpose: Purpose, exam_id: str | None, asks: bool) -> None:
    asks = asks and purpose is Purpose.PAPER
    _waiting()[file] = Waiting(file, purpose, exam_id, asks, st.session_state.get(intake.JUST_ADDED))


def withdraw(file: File) -> None:
    _waiting().pop(file, None)


def show_papers() -> None:
    """While marks are not saved yet, these wait with them."""
    added = st.session_state.get(intake.JUST_ADDED)
    for one in list(_waiting().values()):
        if one.exam_id is None and added not in (None, one.latest):
            _update(one, exam_id=added, latest=added)
        if intake.draft():
            st.caption(escape(f"{_name(one)} is waiting for these marks."))
        else:
            _show(_waiting()[one.file])


def _show(one: Waiting) -> None:
    exam_id = one.exam_id if one.exam_id in destination.workspace().exam_names() else None
    plan, refusal = None, None
    try:
        with st.spinner("Reading the file…"):
            plan = _plan(one, exam_id)
    except InputError as error:
        error.file, refusal = _name(one), error
    if plan and not (one.asks or plan.doubts or plan.losses or plan.is_part or widgets.replies(one.id)):
        _save(one, plan)
        if one.file not in _waiting():
            st.rerun()
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader(_TITLES[one.purpose], anchor=False, width="content")
            st.caption(escape(_name(one)), width="stretch")
        if is_withheld():
            return
        if refusal:
            session.show_error(refusal)
        if one.purpose is Purpose.PAPER:
            latest = st.session_state.get(intake.JUST_ADDED)
            aim = "This is the paper of", "The next marks that I add", exam_id
            choose_target(*aim, lambda to: _update(one, exam_id=to, latest=latest), name=f"target-{one.id}")
            if exam_id is None:
                st.caption("Add its marks: it is waiting for them.")
        if plan:
            widgets.ask_doubts(plan.doubts, name=one.id)
        if plan and not plan.doubts:
            show_plan(plan)
            refusals.beside(
                st.button,
                escape(plan.sentence),
                key=f"save-{one.id}",
                on_click=_save,
                args=(one, plan),
                type="primary",
            )


def _plan(one: Waiting, exam_id: str | None) -> Plan | None:
    # The text libraries take a second to load.
    from eduanalytics.workspace.papers import plan_outcomes, plan_paper

    workspace, replies = destination.workspace(), tuple(widgets.replies(one.id).items())
    read = workspace.cached(_read, one.file, one.purpose, replies)
    if one.purpose is Purpose.OUTCOMES:
        return plan_outcomes(workspace.course, read)
    return plan_paper(workspace.course, exam_id, read) if exam_id else None


def _read(file: File, purpose: Purpose, replies: tuple[tuple[str, str], ...]) -> Any:
    from eduanalytics.readers import read_outcomes, read_problems

    return (read_outcomes if purpose is Purpose.OUTCOMES else read_problems)(file, replies=dict(replies))


def _save(one: Waiting, plan: Plan) -> None:
    if tray.add([one.file], plan.sentence, plan.save, one.exam_id):
        withdraw(one.file)
        count = 0 if plan.table is None else len(plan.table)
        if one.purpose is Purpose.PAPER:
            done = f"The paper gave {counted(count, 'question')} their wording. Check it in the table."
        else:
            done = f"{counted(count, 'outcome')} became skills."
        st.toast(done if count else "That is all saved already.", icon=":material/check:", duration="long")


def _name(one: Waiting) -> str:
    return "The file" if session.workspace().masked else one.file.name


def _waiting() -> dict[File, Waiting]:
    return tray.current().held.setdefault("papers", {})


def _update(one: Waiting, **changes: Any) -> None:
    _waiting()[one.file] = replace(one, **changes)
