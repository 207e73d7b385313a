"""Suggested skills for an exam's questions: the sure ones at a click, the doubtful ones in turn, or groups to name."""

from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import refusals, session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.text.phrasing import counted, listed, shortened

# The text libraries take a second to load, so a fully tagged exam does without them.
if TYPE_CHECKING:
    from eduanalytics.study.tagging import Group
    from eduanalytics.workspace.tagging import Suggestion

Suggested = dict[str, tuple[str, ...]]

_DOUBTFUL_AT_ONCE = 3
_SHOWN_CHARACTERS = 260


def offer_suggestions(exam: Exam) -> Suggested:
    """Say what there is to confirm, or what would give suggestions. Returns them by question."""
    # A tagged question keeps its last suggestion, so that ticking its first skill does not hide its second.
    suggested: Suggested = st.session_state.setdefault(session.key(f"suggested-{exam.id}", *exam.skills), {})
    texts = exam.texts
    worded = [question for question in exam.untagged if texts.get(question)]
    for question in exam.untagged:
        suggested.pop(question, None)
    if worded:
        suggested |= _suggest(exam, worded)
    elif exam.untagged:
        wanted = "the exam paper" if exam.skills else "the exam paper and your outcomes"
        st.caption(f"Drop in {wanted} above, and skills are suggested. Or add skills and tick them below.")
    return suggested


def _suggest(exam: Exam, worded: list[str]) -> Suggested:
    def report(done: float, stage: str) -> None:
        bar.progress(done, f"{stage}…")

    bar = st.empty()
    with st.spinner("Looking for each question's skills…"):
        from eduanalytics.dashboard.widgets.meaning import show_basis
        from eduanalytics.workspace.tagging import suggest

        found = suggest(session.workspace(), exam, report)
    bar.empty()
    waiting = {question: found.by_question[question] for question in worded if question in found.by_question}
    if waiting:
        _offer_all(exam, waiting, len(worded))
        sureness = {
            question: waiting[question].confidence if question in waiting else 0 for question in worded
        }
        doubtful = [q for q in worded if (not waiting[q].is_sure if q in waiting else not found.groups)]
        _offer_each(exam, sorted(doubtful, key=sureness.__getitem__), waiting)
    if found.groups:
        _name_groups(exam, found.groups)
    elif not waiting:
        st.caption(
            "Drop in your outcomes above, and skills are suggested. Or add skills and tick them below."
        )
    show_basis(found.basis)
    return {question: one.skills for question, one in waiting.items()}


def _offer_all(exam: Exam, waiting: "dict[str, Suggestion]", worded: int) -> None:
    sure = {question: one.skills for question, one in waiting.items() if one.is_sure}
    doubtful, unfitted = len(waiting) - len(sure), worded - len(waiting)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"**Skills are suggested for {counted(len(waiting), 'question')}**, and ringed in the table. "
            + (f"In doubt: {doubtful:,}." if doubtful else "None is in doubt.")
            + (f" No skill fits the other {unfitted:,}." if unfitted else ""),
            width="stretch",
        )
        if sure:
            _accept(f"Accept the {counted(len(sure), 'sure one')}", exam, sure, type="primary")
        if len(sure) < len(waiting):
            _accept(
                "Accept all suggestions", exam, {question: one.skills for question, one in waiting.items()}
            )


def _offer_each(exam: Exam, doubtful: list[str], waiting: "dict[str, Suggestion]") -> None:
    """A few questions at a time, each with a button for its likeliest skills."""
    offered = [name for one in waiting.values() for name in (*one.skills, *one.rivals)]
    titles, rows = session.workspace().skill_titles(offered), st.container()
    for question in doubtful[widgets.pager(len(doubtful), _DOUBTFUL_AT_ONCE, key=f"doubtful-{exam.id}")]:
        with rows.container(border=True, gap="xsmall"):
            st.markdown(_worded(exam, question, _SHOWN_CHARACTERS))
            with st.container(horizontal=True, gap="xsmall"):
                one = waiting.get(question)
                for place, skills in enumerate([one.skills, *zip(one.rivals)] if one else []):
                    label = escape(" + ".join(titles[name] for name in skills))
                    _accept(label, exam, {question: skills}, icon=None if place else ":material/star:")
                widgets.field(
                    st.selectbox,
                    escape(f"Another skill for {question}"),
                    None,
                    partial(_tag, exam, question),
                    name=f"another-{exam.id}-{question}-{len(titles)}",
                    options=titles,
                    format_func=titles.get,
                    placeholder="Another skill" if one else "Choose a skill",
                    label_visibility="collapsed",
                    width=220,
                )


def _tag(exam: Exam, question: str, skill: str | None) -> None:
    if skill:
        session.change(f"Tag {question} of {exam.name}", exams.tag_untagged, exam.id, {question: (skill,)})


def _accept(label: str, exam: Exam, tags: Suggested, **options: object) -> None:
    key = session.key("accept", exam.id, label, tags)
    widgets.action(
        label, f"Tag {listed(tags, 3)} of {exam.name}", exams.tag_untagged, exam.id, tags, key=key, **options
    )


def _name_groups(exam: Exam, groups: "tuple[Group, ...]") -> None:
    keys = [session.key("group", exam.id, group, private=True) for group in groups]

    def save() -> None:
        names = (st.session_state[key].strip() for key in keys)
        tags = {
            q: (name,) for name, group in zip(names, groups, strict=True) if name for q in group.questions
        }
        session.change(f"Tag the groups of questions of {exam.name}", exams.tag_untagged, exam.id, tags)

    with st.form(session.key("groups", exam.id)):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                "**These questions seem to go together.** Name each group's skill, or drop in your outcomes above. "
                "A group with no name stays untagged.",
                width="stretch",
            )
            refusals.beside(st.form_submit_button, "Use these as skills", type="primary", on_click=save)
        for group, key in zip(groups, keys, strict=True):
            name, members = st.columns([1, 3])
            name.text_input(escape(listed(group.questions, 8)), group.name, key=key)
            members.caption("  \n".join(_worded(exam, question, 110) for question in group.questions[:3]))


def _worded(exam: Exam, question: str, most: int) -> str:
    """On one line, with what follows its own first line, such as the options, in gray."""
    first, _, rest = exam.texts[question].partition("\n")
    asked, room = f"**{escape(question)}** {escape(shortened(first, most))}", most - len(first)
    return f"{asked} :gray[{escape(shortened(rest, room))}]" if rest.strip() and room > 10 else asked
