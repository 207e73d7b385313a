"""The Review view: answers that changed after grading, graders who differ, and grades unlike the others."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from eduanalytics.answers import Excerpt
from eduanalytics.answers.grading.review import disagreements
from eduanalytics.course.records import feedback
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.cards import Actions, Card, Part, answer_card, show_cards
from eduanalytics.dashboard.pages.answers.desk import REVIEW, Desk
from eduanalytics.dashboard.runtime import session
from eduanalytics.text.phrasing import counted

PER_PAGE = 5


def show_flags(desk: Desk) -> None:
    """One line, in the other views, where something waits for a second look."""
    flags = []
    if changed := desk.grading.changed:
        flags.append(f"{counted(len(changed), 'answer')} changed after grading")
    if desk.second_grades:
        flags.append(counted(len(desk.second_grades), "differing second grade"))
    if flags:
        label = f":orange[To review: {', and '.join(flags)}]"
        st.button(label, type="tertiary", icon=":material/flag:", on_click=desk.go_to, args=(REVIEW,))


def show_review(desk: Desk) -> None:
    work = desk.learnt_worklist()
    with st.spinner("Comparing the grades…"):
        others = dict(session.cached(disagreements, work, keep=2))
    sections: list[tuple[str, Sequence[str], Callable[[str], tuple[Card, Card]]]] = [
        ("Answers that changed after grading", desk.grading.changed, partial(_changed, desk)),
        ("Graded differently by two graders", list(desk.second_grades), partial(_second, desk)),
        (
            "Grades most unlike the others",
            list(others),
            lambda student: _unlike(desk, student, others[student]),
        ),
    ]
    for number, (title, students, cards_of) in enumerate(sections):
        if students:
            st.subheader(title, anchor=False)
            page = st.container()
            shown = students[widgets.pager(len(students), PER_PAGE, key=f"answers-review-{number}")]
            cards = [card for student in shown for card in cards_of(student)]
            with page:
                show_cards(desk, cards, key=f"answers-review-cards-{number}", style="pairs")
    if any(students for _, students, _ in sections):
        return
    if not desk.grading.finished:
        st.info("Nothing to review until answers have been graded.", icon=":material/info:")
    else:
        st.success(
            "Nothing to review. Like answers have like points, and no answer has changed since it was graded.",
            icon=":material/check:",
        )


def _keep(desk: Desk, student: str) -> Callable[[], object]:
    return partial(desk.change, "Keep a grade of", feedback.keep, student)


def _unlike(desk: Desk, student: str, other: str) -> tuple[Card, Card]:
    actions: Actions = {
        "Keep as it is": _keep(desk, student),
        "Regrade": partial(desk.open, student, overrules=True),
    }
    alike, its_actions = answer_card(desk, other), {"Regrade": partial(desk.open, other, overrules=True)}
    return (
        replace(answer_card(desk, student), actions=actions),
        replace(alike, title=f"Like it: {alike.title}", actions=its_actions),
    )


def _second(desk: Desk, student: str) -> tuple[Card, Card]:
    second, first = desk.second_grades[student], answer_card(desk, student)
    items = [tick.item for tick in second.ticks]
    note = f"Points: {desk.grading.total(items):g}" + f" · by {desk.text(second.grader)}" * bool(
        second.grader
    )
    use = partial(desk.change, "Use the second grade of", feedback.grade, [second], regrade=True)
    return (
        replace(first, actions={"Keep as it is": _keep(desk, student)}),
        Card("Second grade", [_whole(desk, student, second.text, items)], note, {"Use this one": use}),
    )


def _changed(desk: Desk, student: str) -> tuple[Card, Card]:
    grading, now = desk.grading, answer_card(desk, student)
    parts = [
        replace(_whole(desk, student, given.quote, [given.comment]), lead="\n" * bool(at))
        for at, given in enumerate(given for given in grading.outdated if given.student == student)
    ]
    if (grade := grading.grades.get(student)) and student not in grading.graded:
        parts = [
            _whole(desk, student, grade.text, [*grade.items]),
            *(replace(part, lead="\n") for part in parts),
        ]
    actions: Actions = {
        "Keep as it is": _keep(desk, student),
        "Discard": partial(desk.change, "Discard an old grade of", feedback.discard_outdated, student),
    }
    regrade = {"Regrade": partial(desk.open, student, overrules=True)}
    return (
        Card(now.title, parts, "as graded", actions),
        replace(now, note=f"as it is now {now.note}", actions=regrade),
    )


def _whole(desk: Desk, student: str, text: str, items: list[str]) -> Part:
    return Part(Excerpt(student, 0, len(text), text), comments=[desk.comment(item) for item in items])
