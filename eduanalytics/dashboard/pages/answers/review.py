"""The Review view: like answers with different points, and feedback whose answer has changed."""

from dataclasses import replace
from functools import partial

import streamlit as st

from eduanalytics.answers import Excerpt, Feedback
from eduanalytics.course.records import feedback
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.cards import Card, Part, answer_card, compared, names, show_cards
from eduanalytics.dashboard.pages.answers.desk import REVIEW, Desk
from eduanalytics.text.phrasing import counted

PER_PAGE = 5


def show_flags(desk: Desk) -> None:
    """One line, in the other views, where something needs a second look."""
    flags = []
    if changed := {given.student for given in desk.grading.outdated}:
        flags.append(f"{counted(len(changed), 'answer')} changed after grading")
    if uneven := len(desk.worklist.uneven_segments) + len(desk.worklist.uneven_answers):
        flags.append(f"{counted(uneven, 'group')} of like answers with different points")
    if flags:
        label = f":orange[To review: {', and '.join(flags)}]"
        st.button(label, type="tertiary", icon=":material/flag:", on_click=desk.go_to, args=(REVIEW,))


def show_review(desk: Desk) -> None:
    work = desk.worklist
    if desk.grading.outdated:
        _show_outdated(desk)
    if work.uneven_segments:
        st.subheader("Like segments with different points", anchor=False)
        page = st.container()
        shown = work.uneven_segments[widgets.pager(len(work.uneven_segments), PER_PAGE, key="answers-uneven")]
        for position, members in enumerate(shown):
            with page:
                st.caption(f"{counted(len(members), 'student')} said this")
                show_cards(
                    desk, _uneven_cards(desk, members), key=f"answers-uneven-{position}", style="differences"
                )
    if work.uneven_answers:
        st.subheader("Like answers with different totals", anchor=False)
        page = st.container()
        groups = work.uneven_answers[widgets.pager(len(work.uneven_answers), PER_PAGE, key="answers-totals")]
        for position, students in enumerate(groups):
            one_for_each_total = {desk.grading.points_so_far(student): student for student in students}
            cards = [answer_card(desk, student) for student in one_for_each_total.values()]
            with page:
                st.caption(f"{counted(len(students), 'like answer')}, with one shown for each total")
                show_cards(
                    desk, cards, key=f"answers-totals-{position}", style="answers", on_choose=desk.choose
                )
    if not (desk.grading.outdated or work.uneven_segments or work.uneven_answers):
        st.success(
            "Nothing to review. Like answers have like points, and no answer has changed since it was graded.",
            icon=":material/check:",
        )


def _uneven_cards(desk: Desk, members: list[Excerpt]) -> list[Card]:
    by_comment: dict[str, list[Excerpt]] = {}
    for excerpt in members:
        by_comment.setdefault(desk.worklist.given[excerpt], []).append(excerpt)
    usual = max(by_comment.values(), key=len)[0]
    return [
        Card(
            names(desk, same),
            [compared(desk, same[0], usual, desk.comment(comment_id))],
            actions={
                "Use for all": partial(desk.give, members, comment_id),
                "Open": partial(desk.choose, same[0]),
            },
        )
        for comment_id, same in by_comment.items()
    ]


def _show_outdated(desk: Desk) -> None:
    st.subheader("Answers that changed after grading", anchor=False)
    st.caption("Their earlier feedback is kept here, and counts for nothing. Click the new text to grade it.")
    by_student: dict[str, list[Feedback]] = {}
    for given in sorted(desk.grading.outdated, key=lambda given: given.start):
        by_student.setdefault(given.student, []).append(given)
    page = st.container()
    students = list(by_student)[widgets.pager(len(by_student), PER_PAGE, key="answers-outdated")]
    for position, student in enumerate(students):
        parts = [
            Part(
                Excerpt(student, given.start, given.end, given.quote),
                comment=desk.comment(given.comment),
                lead="\n" * bool(at),
            )
            for at, given in enumerate(by_student[student])
        ]
        discard = {
            "Discard": partial(desk.change, "Discard old feedback on", feedback.withdraw, by_student[student])
        }
        now = answer_card(desk, student)
        before, after = page.columns(2)
        with before:
            card = Card(now.title, parts, "as graded", discard)
            show_cards(desk, [card], key=f"answers-before-{position}", style="differences")
        with after:
            card = replace(now, note=f"as it is now {now.note}")
            show_cards(desk, [card], key=f"answers-after-{position}", style="answers", on_choose=desk.choose)
