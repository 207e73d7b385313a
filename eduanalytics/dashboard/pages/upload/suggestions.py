"""Suggested skills for an exam's questions: the sure ones at a click, the doubtful ones in turn, or groups to name."""

from typing import TYPE_CHECKING

import streamlit as st

from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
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
    # Once begun they stay, so that ticking a question's first skill does not hide its second.
    begun = session.key(f"suggesting-{exam.id}")
    if not exam.untagged and not st.session_state.get(begun):
        return {}
    st.session_state[begun] = True
    if not any(exam.texts.values()):
        if exam.untagged:
            st.caption(
                "Drop in the exam paper and your outcomes above, and each question's skills are suggested."
            )
        return {}
    from eduanalytics.dashboard.widgets.meaning import show_basis
    from eduanalytics.workspace.tagging import suggest

    def report(done: float, stage: str) -> None:
        bar.progress(done, f"{stage}…")

    bar = st.empty()
    found = suggest(session.workspace(), exam, report)
    bar.empty()
    waiting = {
        question: found.by_question[question] for question in exam.untagged if question in found.by_question
    }
    if waiting:
        _offer(exam, waiting)
    if found.groups:
        _name_groups(exam, found.groups)
    if exam.untagged:
        show_basis(found.basis)
    return {question: one.skills for question, one in found.by_question.items()}


def _offer(exam: Exam, waiting: "dict[str, Suggestion]") -> None:
    sure = {question: one for question, one in waiting.items() if one.is_sure}
    doubtful = sorted(
        waiting.keys() - sure.keys(), key=lambda question: (waiting[question].confidence, question)
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"**Skills are suggested for {counted(len(waiting), 'question')}**, and ringed below. "
            + (f"{len(doubtful):,} could do with your eye." if doubtful else "None is in doubt."),
            width="stretch",
        )
        if sure:
            tags = {question: one.skills for question, one in sure.items()}
            _accept(f"Accept the {counted(len(sure), 'sure one')}", exam, tags, type="primary")
        if doubtful:
            _accept(
                "Accept all suggestions", exam, {question: one.skills for question, one in waiting.items()}
            )
    offered = [name for one in waiting.values() for name in (*one.skills, *one.rivals)]
    titles, rows = session.workspace().skill_titles(offered), st.container()
    for question in doubtful[widgets.pager(len(doubtful), _DOUBTFUL_AT_ONCE, key=f"doubtful-{exam.id}")]:
        one = waiting[question]
        with rows.container(border=True, gap="xsmall"):
            st.markdown(_worded(exam, question, _SHOWN_CHARACTERS))
            with st.container(horizontal=True, gap="xsmall"):
                for skills in (one.skills, *((rival,) for rival in one.rivals)):
                    label = escape(" + ".join(titles[name] for name in skills))
                    icon = ":material/star:" if skills == one.skills else None
                    _accept(label, exam, {question: skills}, icon=icon)


def _accept(label: str, exam: Exam, tags: Suggested, **options: object) -> None:
    from eduanalytics.workspace.tagging import accept

    key = session.key("accept", exam.id, label, tags)
    widgets.action(label, f"Tag {listed(tags, 3)} of {exam.name}", accept, exam.id, tags, key=key, **options)


def _name_groups(exam: Exam, groups: "tuple[Group, ...]") -> None:
    from eduanalytics.workspace.tagging import accept

    keys = [session.key("group", exam.id, group, private=True) for group in groups]

    def save() -> None:
        names = (st.session_state[key].strip() for key in keys)
        tags = {
            q: (name,) for name, group in zip(names, groups, strict=True) if name for q in group.questions
        }
        session.change(f"Tag the groups of questions of {exam.name}", accept, exam.id, tags)

    with st.form(session.key("groups", exam.id)):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                "**These questions seem to go together.** Name each group's skill, or drop in your outcomes above. "
                "A group with no name stays untagged.",
                width="stretch",
            )
            st.form_submit_button("Use these as skills", type="primary", on_click=save)
        for group, key in zip(groups, keys, strict=True):
            name, members = st.columns([1, 3])
            name.text_input(escape(listed(group.questions, 8)), group.name, key=key)
            members.caption("  \n".join(_worded(exam, question, 110) for question in group.questions[:3]))


def _worded(exam: Exam, question: str, most: int) -> str:
    return f"**{escape(question)}** {escape(shortened(' '.join(exam.texts[question].split()), most))}"
