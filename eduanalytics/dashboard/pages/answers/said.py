"""The view of what the class said, and of what it left out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from eduanalytics.answers import Comment, Excerpt, Point, common_points, model_points
from eduanalytics.answers.grading.comments import digest_of
from eduanalytics.course.records import feedback
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.cards import Card, Part, answer_card, show_cards
from eduanalytics.dashboard.pages.answers.desk import Desk
from eduanalytics.dashboard.pages.answers.rubric import show_giving_to_all
from eduanalytics.dashboard.pages.answers.settings import edit_question
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.meaning import show_basis
from eduanalytics.text.phrasing import counted, percentage
from eduanalytics.text.sentence_model import has_model

PER_PAGE, WHO_PER_PAGE = 8, 4


def show_what_was_said(desk: Desk) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        _show_commonest(desk)
    with right:
        _show_missed(desk)
    show_basis(desk.segmented("sentences").meaning().basis)
    if point := st.session_state.pop(desk.key("point"), None):
        _show_who(desk, point)


def _show_commonest(desk: Desk) -> None:
    st.subheader("The commonest points", anchor=False)
    sentences, bar = desk.segmented("sentences"), st.empty()

    def show_progress(done: float, stage: str) -> None:
        bar.progress(done, f"{stage}…")

    points = cached(common_points, sentences, show_progress, depends_on=(sentences, has_model()))
    bar.empty()
    if not points:
        st.info("Nobody has written anything yet.")
        return
    st.caption("Right or wrong, each in one student's words.")
    page = st.container()
    shown = points[widgets.pager(len(points), PER_PAGE, key=f"answers-points-{desk.id}")]
    with page:
        _show_points(
            desk, shown, [counted(len(point.excerpts), "student") for point in shown], "answers-common"
        )


def _show_missed(desk: Desk) -> None:
    st.subheader("The model answer's points", anchor=False)
    question = desk.question
    if not question.model_answer:
        st.caption("With a model answer, you see which of its points most students missed.")
        if st.button("Add a model answer", icon=":material/add:"):
            edit_question(desk)
        return
    inputs = desk.segmented("sentences"), question.model_answer, question.text
    with st.spinner("Comparing with the model answer…"):
        points = cached(model_points, *inputs, depends_on=(*inputs, has_model()))
    points = sorted(points, key=lambda point: len(point.excerpts))
    st.caption("Most missed first. An estimate: look at who said it before you rely on it.")
    missed = [question.answered - len(point.excerpts) for point in points]
    _show_points(desk, points, [f"{count:,} missed it" for count in missed], "answers-model", missed)


def _show_points(
    desk: Desk, points: Sequence[Point], titles: list[str], key: str, counts: list[int] | None = None
) -> None:
    cards, in_rubric = [], {item.text for item in desk.grading.comments.values()}
    worth = min(desk.question.possible or 1.0, 1.0)
    for position, (point, title) in enumerate(zip(points, titles, strict=True)):
        share = (counts[position] if counts else len(point.excerpts)) / max(desk.question.answered, 1)
        actions: dict[str, Callable[[], object]] = {}
        if point.excerpts:
            actions["Who said it"] = partial(st.session_state.__setitem__, desk.key("point"), point)
        if point.text not in in_rubric:
            actions["Add to rubric"] = partial(
                desk.change, "Add an item to", feedback.add_item, Comment(point.text, worth)
            )
        part = Part(Excerpt("", 0, len(point.text), point.text))
        cards.append(Card(title, [part], percentage(100 * share), actions, share))
    show_cards(desk, cards, key=key, style="points")


@st.dialog("Who said it", width="medium")
def _show_who(desk: Desk, point: Point) -> None:
    st.text(desk.text(point.text))
    excerpts, page = sorted(point.excerpts, key=lambda excerpt: desk.name(excerpt.student)), st.container()
    shown = excerpts[widgets.pager(len(excerpts), WHO_PER_PAGE, key="answers-who-page")]
    # Grouping by meaning takes in some who did not say it.
    text = desk.text(point.text)
    name = f"point-{digest_of(text)}"
    left_out: set[str] = st.session_state.setdefault(desk.key(f"{name}-left-out"), set())
    with page:
        show_cards(desk, [_who_card(desk, one, left_out) for one in shown], key="answers-who", style="plain")
    with st.expander("Grade everyone who said it", expanded=True):
        if not (chosen := [one for one in excerpts if one.student not in left_out]):
            st.caption("All of them are left out.")
        elif show_giving_to_all(desk, chosen, name=name, text=text):
            st.rerun()


def _who_card(desk: Desk, excerpt: Excerpt, left_out: set[str]) -> Card:
    student = excerpt.student
    # An item for the whole answer grades it, so the rest of it must be in sight.
    card = answer_card(desk, student) if desk.is_whole else Card(desk.name(student), [Part(excerpt)])
    if student in left_out:
        return replace(card, note="Left out", actions={"Put back": partial(left_out.discard, student)})
    return replace(card, actions={"Leave out": partial(left_out.add, student)})
