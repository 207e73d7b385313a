"""A dropped or pasted paper, or list of outcomes. It goes straight in where it all fits and replaces nothing."""

import secrets
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload import intake
from eduanalytics.dashboard.runtime import destination, refusals, session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.plan import choose_target, is_withheld, show_plan
from eduanalytics.errors import InputError
from eduanalytics.readers.files import File
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace.plans import Plan

# The text libraries take a second to load, so they wait for the first such file.
if TYPE_CHECKING:
    from eduanalytics.readers.roles import Role

# Not scoped to the course, since the marks that a paper waits for may start a new one.
_STATE = "papers-and-outcomes"
_ROLES: "dict[Role, str]" = {"paper": "These are the exam's questions", "outcomes": "These are my outcomes"}
_TITLES = {
    "paper": "The paper, not saved yet",
    "outcomes": "Outcomes, not saved yet",
    "either": "Not saved yet",
}


@dataclass(frozen=True)
class Waiting:
    """A file and what it is. A paper with no `exam_id` is for the next exam to be added after `latest`."""

    file: File
    role: "Role"
    exam_id: str | None
    latest: str | None
    id: str = field(default_factory=lambda: secrets.token_hex(4))


def receive(file: File, role: "Role", exam_id: str | None) -> None:
    if all(other.file != file for other in _waiting().values()):
        new = Waiting(file, role, exam_id, st.session_state.get(intake.JUST_ADDED))
        _waiting()[new.id] = new


def offer_pasting(exam_id: str | None) -> None:
    key, text_key = session.key("pasting"), session.key("pasted-paper")

    def take(role: "Role") -> None:
        if text := st.session_state[text_key].strip():
            receive(File("Pasted text", text.encode(errors="replace")), role, exam_id)
            st.session_state[key] = False

    with (
        st.popover("Paste", icon=":material/content_paste:", key=key, on_change="rerun"),
        st.form("pasted-paper", clear_on_submit=True, border=False, width=520),
    ):
        st.text_area("The exam's questions, or your outcomes with one on each line", height=220, key=text_key)
        row = st.container(horizontal=True)
        for role, label in _ROLES.items():
            refusals.beside(row.form_submit_button, label, on_click=take, args=(role,))


def show_papers() -> None:
    """While marks are not saved yet, these wait with them."""
    added = st.session_state.get(intake.JUST_ADDED)
    for one in list(_waiting().values()):
        if one.exam_id is None and added not in (None, one.latest):
            _update(one, exam_id=added, latest=added)
        if intake.draft():
            st.caption(escape(f"{_name(one)} is waiting for these marks."))
        else:
            _show(_waiting()[one.id])


def _show(one: Waiting) -> None:
    exam_id = one.exam_id if one.exam_id in destination.workspace().exam_names() else None
    plan, refusal = None, None
    try:
        with st.spinner("Reading the file…"):
            plan = _plan(one, exam_id)
    except InputError as error:
        error.file, refusal = _name(one), error
    if plan and not (plan.doubts or plan.losses or plan.is_part or widgets.replies(one.id)):
        _save(one, plan)
        if one.id not in _waiting():
            st.rerun()
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader(_TITLES[one.role], anchor=False, width="content")
            st.caption(escape(_name(one)), width="stretch")
            for role, label in _ROLES.items():
                if role != one.role:
                    kind: Any = "primary" if one.role == "either" else "tertiary"
                    refusals.beside(
                        st.button,
                        label,
                        key=f"{role}-{one.id}",
                        on_click=partial(_update, one, role=role),
                        type=kind,
                    )
            st.button("Discard", f"discard-{one.id}", on_click=_discard, args=(one,), icon=":material/close:")
        if is_withheld():
            return
        if refusal:
            session.show_error(refusal)
        if one.role == "paper":
            latest = st.session_state.get(intake.JUST_ADDED)
            aim = "This is the paper of", "The next marks that I upload", exam_id
            choose_target(*aim, lambda to: _update(one, exam_id=to, latest=latest), name=f"target-{one.id}")
            if exam_id is None:
                st.caption("Upload its marks: it is waiting for them.")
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
    from eduanalytics.workspace.papers import plan_outcomes, plan_paper

    if one.role == "either":
        return None
    workspace, replies = destination.workspace(), tuple(widgets.replies(one.id).items())
    read = workspace.cached(_read, one.file, one.role, replies)
    if one.role == "outcomes":
        return plan_outcomes(workspace.course, read)
    return plan_paper(workspace.course, exam_id, read) if exam_id else None


def _read(file: File, role: "Role", replies: tuple[tuple[str, str], ...]) -> Any:
    from eduanalytics.readers import read_outcomes, read_problems

    return (read_outcomes if role == "outcomes" else read_problems)(file, replies=dict(replies))


def _save(one: Waiting, plan: Plan) -> None:
    if destination.change(plan.sentence, plan.save):
        _discard(one)
        count = 0 if plan.table is None else len(plan.table)
        if one.role == "paper":
            done = f"The paper gave {counted(count, 'question')} their wording. Check it in the table."
        else:
            done = f"{counted(count, 'outcome')} became skills."
        st.toast(done if count else "That is all saved already.", icon=":material/check:", duration="long")


def _name(one: Waiting) -> str:
    return "The file" if session.workspace().masked else one.file.name


def _waiting() -> dict[str, Waiting]:
    return st.session_state.setdefault(_STATE, {})


def _update(one: Waiting, **changes: Any) -> None:
    _waiting()[one.id] = replace(one, **changes)


def _discard(one: Waiting) -> None:
    _waiting().pop(one.id, None)
