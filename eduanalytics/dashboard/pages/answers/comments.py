"""The Comments view: each comment once, to edit or delete wherever it was given."""

import streamlit as st

from eduanalytics.answers import Comment
from eduanalytics.course.records import feedback
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.desk import Desk
from eduanalytics.text.phrasing import counted

PER_PAGE = 15


def show_comments(desk: Desk) -> None:
    comment_ids = list(desk.grading.comments)
    if not comment_ids:
        st.info("The comments that you write under Grade are listed here.", icon=":material/info:")
        return
    st.caption("A change here reaches every student who has the comment.")
    page = st.container(gap="xsmall")
    for comment_id in comment_ids[
        widgets.pager(len(comment_ids), PER_PAGE, key=f"answers-comments-{desk.id}")
    ]:
        with page.container(horizontal=True, vertical_alignment="center"):
            _show_comment(desk, comment_id)


def _show_comment(desk: Desk, comment_id: str) -> None:
    comment, state = desk.grading.comment(comment_id), st.session_state
    text_key, points_key = desk.key(f"text-{comment_id}", private=True), desk.key(f"points-{comment_id}")
    shown = desk.mask.text(comment.text)
    is_masked = shown != comment.text

    def edit() -> None:
        text = comment.text if is_masked else state[text_key].strip()
        desk.save(feedback.edit_comment, comment_id, Comment(text, state[points_key] or 0.0))

    # Undo, or another tab, may have changed it.
    state[text_key], state[points_key] = shown, comment.points
    st.text_input("Comment", key=text_key, on_change=edit, disabled=is_masked, label_visibility="collapsed")
    st.number_input(
        "Points",
        step=0.5,
        format="%g",
        key=points_key,
        on_change=edit,
        label_visibility="collapsed",
        width=130,
    )
    st.caption(counted(len(desk.worklist.uses.get(comment_id, ())), "segment"), width=95)
    st.button(
        "Delete",
        type="tertiary",
        icon=":material/delete:",
        help="Its segments become ungraded. You can undo this.",
        key=desk.key(f"delete-{comment_id}"),
        on_click=desk.on_change,
        args=(feedback.delete_comment, comment_id),
    )
