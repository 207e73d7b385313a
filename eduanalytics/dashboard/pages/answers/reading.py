"""The Read view: a page of answers, with segments that can be split and merged by hand."""

from dataclasses import replace
from functools import partial

import streamlit as st

from eduanalytics.answers import Excerpt, Segment
from eduanalytics.answers.segmenting.keywords import keyword_spans
from eduanalytics.course.records import feedback
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.cards import Card, answer_card, show_cards
from eduanalytics.dashboard.pages.answers.desk import Desk
from eduanalytics.dashboard.pages.answers.rubric import show_giving_to_all

PER_PAGE = 10


def show_answers(desk: Desk) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        query = widgets.search_box("Find", "Find a name or a word", key=desk.key("search", private=True))
        students = desk.find(query)
        if query and students:
            _offer_grading(desk, students, query)
        editing = st.toggle("Split or merge", key=desk.key("editing"))
        st.caption(
            "Click a word to start a segment there. Graded segments stay as they are."
            if editing
            else "Each shade is a segment, and keywords are bold. Click an answer to grade it.",
            width="stretch",
        )
    if not students:
        st.info("No answer has that name or word.")
        return
    page = st.container()
    cards = [
        _card(desk, student, editing)
        for student in students[widgets.pager(len(students), PER_PAGE, key=f"answers-page-{desk.id}")]
    ]
    with page:
        show_cards(
            desk,
            cards,
            key="answers-read",
            style="answers",
            on_choose=lambda excerpt: desk.open(excerpt.student),
            on_cut=partial(_toggle_cut, desk) if editing else None,
        )


def _offer_grading(desk: Desk, students: list[str], query: str) -> None:
    menu = st.popover(f"Grade these {len(students):,}", key=desk.key("grade-found"), on_change="rerun")
    if menu.open:
        with menu, st.container(width=420):
            if show_giving_to_all(
                desk, [desk.found_in(student, query) for student in students], name="found"
            ):
                st.rerun()


def _card(desk: Desk, student: str, editing: bool) -> Card:
    def keywords_in(text: str) -> list[Segment]:
        return keyword_spans(text, desk.keywords, desk.worklist.segmented.language)

    card = answer_card(desk, student, marks=keywords_in)
    if editing and student in desk.worklist.cuts:
        return replace(
            card,
            actions={"Reset": partial(desk.change, "Reset segments of", feedback.set_cuts, student, None)},
        )
    return card


def _toggle_cut(desk: Desk, excerpt: Excerpt, offset: int) -> None:
    starts = {other.start for other in desk.worklist.excerpts(excerpt.student)}
    desk.change("Split or merge a segment of", feedback.set_cuts, excerpt.student, starts ^ {offset})
