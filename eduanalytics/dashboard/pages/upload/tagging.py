"""Tagging an exam's questions: the tools for its skills, the grid, and what is still amiss."""

from functools import partial

import pandas as pd
import streamlit as st

from eduanalytics.course.records import skills
from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload.borrowing import offer_borrowing
from eduanalytics.dashboard.pages.upload.follow_up import offer_quiz_tags
from eduanalytics.dashboard.pages.upload.last_term import offer_last_terms_tags
from eduanalytics.dashboard.pages.upload.skill_tools import show_skill_tools
from eduanalytics.dashboard.pages.upload.suggestions import offer_suggestions
from eduanalytics.dashboard.pages.upload.tag_grid import show_tag_grid
from eduanalytics.dashboard.runtime import refusals, session
from eduanalytics.dashboard.widgets.classroom import choose_min_questions
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.readers.skills.shape import items
from eduanalytics.reports.tables import csv_file
from eduanalytics.text.phrasing import listed

_SKILLS_ALWAYS_SHOWN = 20


def show_tagging(exam: Exam, *, with_tools: bool) -> None:
    names = {skill_id: skill.name for skill_id, skill in exam.skills.items() if not skill.merged_into}
    with st.container():
        suggested = offer_suggestions(exam)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        _add_skills()
        if with_tools:
            show_skill_tools(exam.skills)
        else:
            offer_borrowing(exam)
        if exam.is_tagged and not with_tools:
            widgets.download("Download tags", partial(tags_file, exam), f"{exam.name} skills", "csv")
    with st.container():
        offer_last_terms_tags(exam)
        offer_quiz_tags(exam)
    above = st.container()
    show_tag_grid(exam, _columns(exam, list(names.values())), suggested)
    with above:
        _show_problems(exam)
    _show_remarks(exam)


def tags_file(exam: Exam) -> bytes:
    """The tags as a grid that can be uploaded again."""
    table, texts = exam.skill_table(), exam.texts
    lead = pd.DataFrame(
        {"Question": table.index, "Question text": [texts.get(q, "") for q in table.index]}, table.index
    )
    return csv_file(pd.concat([lead, table.astype(int)], axis="columns"))


def _columns(exam: Exam, names: list[str]) -> list[str]:
    """Every skill of the course or, where a bank has brought very many, this exam's and those just added."""
    wanted = {*exam.skill_table().columns, *st.session_state.get(session.key("added-skills"), ())}
    folded = {name.casefold() for name in wanted}
    return [name for name in names if len(names) <= _SKILLS_ALWAYS_SHOWN or name.casefold() in folded]


def _add_skills() -> None:
    key = session.key("new-skills", private=True)

    def add() -> None:
        typed = items(st.session_state[key])
        if typed and session.change(f"Add {listed(typed)} to the skills", skills.add_skills, typed):
            st.session_state.setdefault(session.key("added-skills"), []).extend(typed)
            st.session_state[key] = ""

    with (
        st.form("add-skills", border=False, width=325),
        st.container(horizontal=True, wrap=False, gap="xsmall"),
    ):
        st.text_input(
            "New skills",
            placeholder="New skills, such as Graphs, Units",
            key=key,
            label_visibility="collapsed",
        )
        refusals.beside(st.form_submit_button, "Add", icon=":material/add:", on_click=add)


def _show_problems(exam: Exam) -> None:
    """A lattice past the limit, with the minimum that thins it out."""
    try:
        session.workspace().lattice(exam)
    except InputError as error:
        st.warning(escape(error), icon=":material/warning:")
        choose_min_questions(exam, error)
    else:
        if exam.min_questions > 1:
            choose_min_questions(exam)


def _show_remarks(exam: Exam) -> None:
    table = exam.skill_table()
    remarks = (
        ("In the marks but with no skill, so in no rating", exam.untagged if len(table.columns) else []),
        ("In the skills table but not in the marks", exam.tags_without_marks),
        ("Needed by every question", list(table.columns[table.all()]) if len(table) > 1 else []),
    )
    for lead, labels in remarks:
        if labels:
            st.caption(escape(f"{lead}: {listed(labels, 30)}."))
