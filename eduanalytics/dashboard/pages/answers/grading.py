"""The Grade view: one segment at a time, then the others that said the same."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from eduanalytics.answers import NO_COMMENT, Comment, Excerpt, Segment
from eduanalytics.answers.grading.comments import digest_of
from eduanalytics.answers.segmenting.pieces import clause_pieces
from eduanalytics.course import Course
from eduanalytics.course.records import feedback
from eduanalytics.dashboard.pages.answers.cards import Card, answer_card, compared, names, show_cards
from eduanalytics.dashboard.pages.answers.desk import Desk
from eduanalytics.dashboard.pages.answers.suggestions import by_wording, show_suggestions
from eduanalytics.dashboard.runtime import frame, session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.reports.feedback import signed_points
from eduanalytics.text.folding import fold
from eduanalytics.text.phrasing import counted

COMMENTS_SHOWN = 7
_WORDINGS_SHOWN = 3


def show_progress(desk: Desk) -> None:
    """How far grading has come. It stays in sight in every view."""
    with st.spinner("Finding like segments…"):
        graded, total = desk.worklist.progress
    finished = f"{len(desk.grading.finished):,} of {counted(len(desk.question.answers), 'answer')}"
    label = f"Graded: {finished}  \n:gray[{graded:,} of {counted(total, 'segment')}]"
    st.progress(graded / max(total, 1), label, width=190)


def show_grading(desk: Desk) -> None:
    work, state = desk.worklist, st.session_state
    _return_to_bookmark(desk)
    chosen, skipped = state.get(desk.key("chosen")), state.setdefault(desk.key("skipped"), [])
    waiting = [batch for batch in work.suggestions if batch[0].source not in skipped]
    if chosen and chosen.student in desk.question.answers:
        # Another tab, or an upload, may have cut the answer differently.
        _show_segment(
            desk, min(work.excerpts(chosen.student), key=lambda each: abs(each.start - chosen.start))
        )
    elif waiting:
        show_suggestions(desk, waiting[0])
    elif following := work.next_excerpt(state.get(desk.key("reading")), skipped):
        _show_segment(desk, following)
    elif work.suggestions:
        show_suggestions(desk, work.suggestions[0], can_skip=False)
    else:
        st.success(
            "Every answer is graded. Look at Review, then download the feedback.", icon=":material/check:"
        )
    if (step := session.course().undoable) and not session.course().read_only:
        key = desk.key(f"undo-{step.id}")
        st.button(
            "Undo", key, on_click=frame.reverse, args=(Course.undo, step), type="tertiary", shortcut="U"
        )


def _return_to_bookmark(desk: Desk) -> None:
    """After a restart, a half-typed comment must still stand beside the segment that it was meant for."""
    visit = session.visit()
    if place := visit.bookmark:
        every = (excerpt for student in desk.question.answers for excerpt in desk.worklist.excerpts(student))
        st.session_state[desk.key("chosen")] = next((each for each in every if _place(each) == place), None)
        visit.bookmark = ""


def _place(excerpt: Excerpt) -> str:
    return digest_of(repr(excerpt))


def _show_segment(desk: Desk, excerpt: Excerpt) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        card = answer_card(desk, excerpt.student, excerpt)
        show_cards(desk, [card], key="answers-graded", style="answers", on_choose=desk.choose)
        _show_other_steps(desk, excerpt)
        _show_alike(desk, excerpt)
        if desk.question.model_answer:
            with st.expander("Model answer", key=desk.key("model-answer")):
                st.text(desk.shown.model_answer)
    with right:
        _write_comment(desk, excerpt)
        _reuse_comment(desk, excerpt)


def _write_comment(desk: Desk, excerpt: Excerpt) -> None:
    text_key, points_key = desk.key("new-comment", private=True), desk.key("new-points")

    def give() -> None:
        text, points = st.session_state[text_key].strip(), st.session_state[points_key]
        if text or points is not None:
            _give(desk, [excerpt], Comment(text, points or 0.0))
        else:
            session.show_error(InputError("There is nothing to give.", "Type a comment or some points."))

    with st.form(desk.key("comment-form"), clear_on_submit=True, border=False):
        st.text_input("Comment on the highlighted segment", key=text_key, autocomplete="off")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.number_input("Points", value=None, step=0.5, format="%g", placeholder="0", key=points_key)
            st.form_submit_button("Give", type="primary", on_click=give, width=110)


def _reuse_comment(desk: Desk, excerpt: Excerpt) -> None:
    ranked = desk.worklist.likeliest_comments(excerpt)
    if not ranked:
        st.caption("Write each comment once. It is then suggested wherever a student said the same.")
        return
    with st.container(gap="xxsmall"):
        st.caption("Or reuse one, the likeliest first")
        if len(ranked) > COMMENTS_SHOWN:
            query = st.text_input(
                "Find a comment",
                placeholder=f"Find among {len(ranked):,} comments",
                icon=":material/search:",
                label_visibility="collapsed",
                key=_key(desk, "find", excerpt),
                live=True,
            )
            ranked = [one for one in ranked if fold(query) in fold(desk.comment(one).text)]
        for number, comment_id in enumerate(ranked[:COMMENTS_SHOWN], 1):
            st.button(
                _label(desk, comment_id, excerpt.student),
                key=_key(desk, f"reuse-{comment_id}", excerpt),
                shortcut=str(number),
                on_click=_give,
                args=(desk, [excerpt], comment_id),
                width="stretch",
                wrap=True,
            )


def _label(desk: Desk, comment_id: str, student: str) -> str:
    """A comment and its points, with a reminder if giving it again would count it twice."""
    comment = desk.comment(comment_id)
    label = f"**{escape(signed_points(comment.points))}** {escape(comment.text)}"
    is_given = any(given.comment == comment_id for given in desk.grading.current.get(student, ()))
    return f"{label} :orange[(already in this answer)]" if is_given else label


def _show_other_steps(desk: Desk, excerpt: Excerpt) -> None:
    work = desk.worklist

    def step(label: str, action: Callable[..., None], *arguments: object, **options: Any) -> None:
        st.button(label, key=_key(desk, label, excerpt), on_click=action, args=(desk, *arguments), **options)

    rest = [other for other in work.excerpts(excerpt.student) if other not in work.given]
    with st.container(horizontal=True, gap="xsmall", key=f"bookmark-{_place(excerpt)}"):
        step("No points", _give, [excerpt], NO_COMMENT, shortcut="0")
        if len(rest) > 1:
            hint = "No points for any of this answer's ungraded segments"
            step("Finish this answer", _give, rest, NO_COMMENT, shortcut="F", help=hint)
        step("Skip", _skip, excerpt, shortcut="S")
        if excerpt in work.given:
            step("Remove feedback", _withdraw, excerpt)
        elif len(sentences := clause_pieces(excerpt.text, work.segmented.language)) > 1:
            hint = "Grade each of its sentences apart. To split at any word, go to Read."
            step("Split", _split, excerpt, sentences, shortcut="X", help=hint)


def _show_alike(desk: Desk, excerpt: Excerpt) -> None:
    if not (alike := desk.worklist.alike(excerpt)):
        return
    st.caption(
        f"{counted(len({other.student for other in alike}), 'other student')} said the same. You confirm those next."
    )
    cards = [
        Card(names(desk, same), [compared(desk, same[0], excerpt)])
        for same in by_wording(desk, alike)[:_WORDINGS_SHOWN]
    ]
    show_cards(desk, cards, key="answers-alike", style="differences")


def _give(desk: Desk, excerpts: list[Excerpt], comment: Comment | str) -> None:
    st.session_state[desk.key("reading")] = excerpts[0].student
    desk.give(excerpts, comment)


def _skip(desk: Desk, excerpt: Excerpt) -> None:
    skipped = st.session_state[desk.key("skipped")]
    # Coming round to a skipped segment means that only those are left, so the round starts again.
    skipped[:] = [excerpt] if excerpt in skipped else [*skipped, excerpt]
    desk.choose(None)


def _split(desk: Desk, excerpt: Excerpt, sentences: list[Segment]) -> None:
    starts = [other.start for other in desk.worklist.excerpts(excerpt.student)]
    if desk.change(
        "Split a segment of",
        feedback.set_cuts,
        excerpt.student,
        starts + [excerpt.start + start for start, _ in sentences],
    ):
        length = sentences[0].end
        desk.choose(excerpt._replace(end=excerpt.start + length, text=excerpt.text[:length]))


def _withdraw(desk: Desk, excerpt: Excerpt) -> None:
    own = desk.grading.current[excerpt.student]
    desk.change(
        "Remove feedback on", feedback.withdraw, [given for given in own if given.start == excerpt.start]
    )


def _key(desk: Desk, name: str, excerpt: Excerpt) -> str:
    """A control is new for each segment, so that a second click cannot grade the next one unseen."""
    return desk.key(name, excerpt)
