"""The Read view: a page of answers, with segments that can be split and merged by hand."""

from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from eduanalytics.answers import Excerpt, Segment
from eduanalytics.answers.segmenting.keywords import keyword_spans
from eduanalytics.course.records import feedback
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.cards import Card, answer_card, show_cards
from eduanalytics.dashboard.pages.answers.desk import Desk
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.text.folding import fold
from eduanalytics.workspace.mask import Mask

PER_PAGE = 10


def show_answers(desk: Desk) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        query = widgets.search_box("Find", "Find a name or a word", key=desk.key("search", private=True))
        editing = st.toggle("Split or merge", key=desk.key("editing"))
        st.caption(
            "Click a word to start a segment there. Graded segments stay as they are."
            if editing
            else "Each shade is a segment, and keywords are bold. Click a segment to grade it.",
            width="stretch",
        )
    students = list(desk.students.index)
    if wanted := fold(query.strip()):
        searchable = cached(_searchable, desk.question.answers, desk.students, desk.mask)
        students = [student for student in students if wanted in searchable[student]]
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
            on_choose=desk.choose,
            on_cut=partial(_toggle_cut, desk) if editing else None,
        )


def _card(desk: Desk, student: str, editing: bool) -> Card:
    def keywords_in(text: str) -> list[Segment]:
        return keyword_spans(text, desk.keywords, desk.worklist.segmented.language)

    card = answer_card(desk, student, marks=keywords_in)
    if editing and student in desk.worklist.cuts:
        return replace(card, actions={"Reset": partial(desk.save, feedback.set_cuts, student, None)})
    return card


def _toggle_cut(desk: Desk, excerpt: Excerpt, offset: int) -> None:
    starts = {other.start for other in desk.worklist.excerpts(excerpt.student)}
    desk.save(feedback.set_cuts, excerpt.student, starts ^ {offset})


def _searchable(texts: dict[str, str], students: pd.DataFrame, mask: Mask) -> dict[str, str]:
    """Only what is on screen can be found, or a search would tell whose pseudonym is whose."""
    return {
        student: fold(f"{name} {student_id} {mask.text(texts[student])}")
        for student, name, student_id in students[["name", "id"]].itertuples()
    }
