"""The Comments view: each comment once, to edit or delete wherever it was given."""

import streamlit as st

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
    comment = desk.comment(comment_id)

    def edit(**fields: object) -> None:
        desk.change("Edit a comment on", feedback.edit_comment, comment_id, **fields)

    widgets.field(
        st.text_input,
        "Comment",
        comment.text,
        lambda text: edit(text=text.strip()),
        name=f"comment-{comment_id}",
        disabled=comment != desk.grading.comment(comment_id),
        label_visibility="collapsed",
    )
    widgets.field(
        st.number_input,
        "Points",
        float(comment.points),
        lambda points: edit(points=points or 0.0),
        name=f"points-{comment_id}",
        step=0.5,
        format="%g",
        label_visibility="collapsed",
        width=130,
    )
    st.caption(counted(len(desk.worklist.uses.get(comment_id, ())), "segment"), width=95)
    widgets.action(
        "Delete",
        f"Delete a comment on {desk.shown.label}",
        feedback.delete_comment,
        desk.id,
        comment_id,
        type="tertiary",
        icon=":material/delete:",
        help="Its segments become ungraded. You can undo this.",
        key=desk.key(f"delete-{comment_id}"),
    )
