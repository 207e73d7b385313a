"""The Rubric view: each item once, to edit or delete wherever it was given, and how answers are graded by it."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from eduanalytics.answers import Comment, Excerpt
from eduanalytics.answers.grading.comments import read_points
from eduanalytics.answers.grading.points import model_sentences
from eduanalytics.course import Course
from eduanalytics.course.records import answers, feedback
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.desk import SAID, Desk
from eduanalytics.dashboard.runtime import session
from eduanalytics.errors import InputError
from eduanalytics.reports.feedback import signed_points
from eduanalytics.text.phrasing import counted

PER_PAGE = 15


def show_rubric(desk: Desk) -> None:
    item_ids = list(desk.grading.comments)
    st.caption(
        "An item adds points or takes them off, once in an answer. A change reaches everyone who has it."
    )
    page = st.container(gap="xsmall")
    for item_id in item_ids[widgets.pager(len(item_ids), PER_PAGE, key=f"answers-items-{desk.id}")]:
        with page.container(horizontal=True, vertical_alignment="center"):
            _show_item(desk, item_id)
    _show_new_item(desk)
    with st.container(horizontal=True):
        _offer_model_answer(desk)
        st.button(
            "Take items from what the class said", icon=":material/forum:", on_click=desk.go_to, args=(SAID,)
        )
    with st.container(horizontal=True, gap="large"):
        _choose(
            desk, "An item is for", "whole", desk.is_whole, {True: "The whole answer", False: "A segment"}
        )
        if desk.question.possible:
            _choose(
                desk,
                "An answer starts with",
                "from_full",
                desk.shown.from_full,
                {False: "No points", True: "Full marks"},
                disabled=not desk.grading.can_switch_start,
                help="To switch, every graded answer needs an item, and its items must count from the other end.",
            )


def show_giving_to_all(desk: Desk, excerpts: Sequence[Excerpt], *, name: str, text: str = "") -> bool:
    """A form that gives one item to students, but for those judged. True once it has. `text` words a new item."""
    waiting = [excerpt for excerpt in excerpts if excerpt.student not in desk.grading.judged]
    if not waiting:
        st.caption("All of them are graded.")
        return False
    items = {key: desk.comment(key) for key in desk.grading.comments}
    first = next((at for at, item in enumerate(items.values()) if item.text == text), len(items))
    labels = {key: f"{signed_points(item.points)} {item.text}" for key, item in items.items()}
    item_id = st.selectbox(
        "Item",
        [*labels, ""],
        first,
        format_func=lambda key: labels.get(key, "A new item"),
        key=desk.key(f"{name}-item"),
    )
    with st.form(desk.key(f"{name}-form", [excerpt.student for excerpt in waiting]), border=False):
        with st.container(horizontal=True):
            typed = ("", "") if item_id else _item_boxes(desk, name, text)
        if graded := len(excerpts) - len(waiting):
            st.caption(f"Left as you graded them: {counted(graded, 'answer')}.")
        if not st.form_submit_button(f"Give it to {counted(len(waiting), 'answer')}", type="primary"):
            return False

    def give(course: Course, question_id: str) -> None:
        item = item_id or feedback.add_item(course, question_id, _typed_item(*typed))
        feedback.give_to_all(course, question_id, waiting, item, whole=desk.is_whole)

    # The answer that was on offer in Grade may be among them.
    desk.sitting.offer = None
    return desk.change(f"Give an item to {counted(len(waiting), 'answer')} of", give)


def _item_boxes(desk: Desk, name: str, text: str = "") -> tuple[str, str]:
    return (
        st.text_input("Feedback", text, key=desk.key(f"{name}-text", private=True), autocomplete="off"),
        st.text_input(
            "Points", key=desk.key(f"{name}-points"), placeholder="1 or -0.5", autocomplete="off", width=130
        ),
    )


def _typed_item(text: str, points: str) -> Comment:
    if not (text.strip() or points.strip()):
        raise InputError("The item is empty.", "Type some feedback or some points.")
    return Comment(text.strip(), read_points(points))


def _show_new_item(desk: Desk) -> None:
    # Its boxes start afresh once the item is there, and keep what was refused.
    name = f"new-{len(desk.grading.comments)}"
    with st.form(desk.key(name), border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        typed = _item_boxes(desk, name)
        is_sent = st.form_submit_button("Add item", icon=":material/add:", width=190)
    if is_sent and desk.change(
        "Add an item to", lambda course, key: feedback.add_item(course, key, _typed_item(*typed))
    ):
        st.rerun()


def _offer_model_answer(desk: Desk) -> None:
    """Its sentences share the question's points equally, to the hundredth."""
    sentences = model_sentences(desk.question.model_answer, desk.worklist.segmented.language)
    known = {item.text for item in desk.grading.comments.values()}
    if not (new := [text for text in sentences if text not in known]):
        return
    each = (desk.question.possible or len(sentences)) / len(sentences)
    shares = {
        text: round(round(each * (at + 1), 2) - round(each * at, 2), 2) for at, text in enumerate(sentences)
    }

    def add(course: Course) -> None:
        for text in new:
            share = shares[text]
            item = Comment(f"Missing: {text}", -share) if desk.shown.from_full else Comment(text, share)
            feedback.add_item(course, desk.id, item)
        answers.edit_question(course, desk.id, whole=desk.is_whole and len(sentences) == 1)

    label = f"Add {counted(len(new), 'item')} from the model answer"
    widgets.action(
        label, f"Add the model answer's items to {desk.shown.label}", add, icon=":material/checklist:"
    )


def _choose(
    desk: Desk, label: str, field: str, saved: bool, options: dict[bool, str], **settings: Any
) -> None:
    widgets.field(
        st.radio,
        label,
        saved,
        lambda value: desk.change("Change the scoring of", answers.edit_question, **{field: value}),
        name=f"{field}-{desk.id}",
        options=options,
        format_func=options.__getitem__,
        horizontal=True,
        **settings,
    )


def _show_item(desk: Desk, item_id: str) -> None:
    item = desk.comment(item_id)

    def edit(**fields: object) -> None:
        desk.change("Edit an item of", feedback.edit_comment, item_id, **fields)

    def edit_points(typed: str) -> None:
        try:
            edit(points=read_points(typed))
        except InputError as error:
            session.show_error(error, toast=True)

    widgets.field(
        st.text_input,
        "Item",
        item.text,
        lambda text: edit(text=text.strip()),
        name=f"item-{item_id}",
        disabled=item != desk.grading.comment(item_id),
        label_visibility="collapsed",
    )
    widgets.field(
        st.text_input,
        "Item's points",
        f"{item.points:g}",
        edit_points,
        name=f"points-{item_id}",
        label_visibility="collapsed",
        width=130,
    )
    st.caption(counted(desk.worklist.uses[item_id], "student"), width=95)
    widgets.action(
        "Delete",
        f"Delete an item of {desk.shown.label}",
        feedback.delete_comment,
        desk.id,
        item_id,
        type="tertiary",
        icon=":material/delete:",
        help="Answers that have no other item become ungraded. You can undo this.",
        key=desk.key(f"delete-{item_id}"),
    )
