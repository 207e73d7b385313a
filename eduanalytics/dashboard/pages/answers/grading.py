"""The Grade view: one answer, or one batch of suggestions, and the rubric on the number keys.

Each event names the screen that it was made on, and is sent again until it has been handled.
"""

from functools import partial
from typing import Any

import streamlit as st

from eduanalytics.answers import Segment, Tick, Worklist
from eduanalytics.answers.grading.comments import digest_of
from eduanalytics.answers.grading.offers import Offer
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.cards import marked_runs, names
from eduanalytics.dashboard.pages.answers.desk import REVIEW, Desk
from eduanalytics.dashboard.pages.answers.sitting import Sitting
from eduanalytics.dashboard.widgets.meaning import show_basis
from eduanalytics.reports.feedback import signed_points
from eduanalytics.text.phrasing import counted

_KEY = "answers-grading"


def show_progress(desk: Desk) -> None:
    """How far grading has come. It stays in sight in every view."""
    graded, total = len(desk.grading.finished), len(desk.question.answers)
    label, (foreseen, tried) = f"Graded: {graded:,} of {counted(total, 'answer')}", desk.grading.foreseen
    if tried:
        label += f"  \n:gray[It foresaw {foreseen:,} of your {tried:,}]"
    st.progress(graded / max(total, 1), label, width=190)


def show_grading(desk: Desk) -> None:
    work, sitting = desk.learnt_worklist(), desk.sitting
    offer = sitting.current(desk, work)
    data = _rubric(desk) | {"handled": sitting.handled, "added": sitting.added, "problem": sitting.problem}
    if offer:
        data |= _batch(desk, offer) if offer.source else _answer(desk, work, offer, sitting.is_regrade)
    data["screen"] = screen = digest_of(repr([desk.id, offer and _shown(work, offer), sitting.is_regrade]))
    data["canUndo"], data["question"] = bool(sitting.done), desk.id
    handle = partial(_handle, desk, work, sitting, screen)
    widgets.component(__file__)(key=_KEY, data=data, on_event_change=handle)
    st.container(key=f"bookmark-{sitting.bookmark(desk)}", height=1, border=False)
    if not offer:
        st.button("Go to Review", type="primary", on_click=desk.go_to, args=(REVIEW,))
    elif work.learner:
        show_basis(work.learner.basis)


def _handle(desk: Desk, work: Worklist, sitting: Sitting, screen: str) -> None:
    event = st.session_state[_KEY]["event"]
    if not event or event["id"] == sitting.handled:
        return
    sitting.handled, sitting.added, sitting.problem = event["id"], None, ""
    grader = " ".join(event["grader"].split())
    if event["screen"] != screen:
        sitting.problem = "That answer changed before your key arrived, so nothing was saved. Look again."
    elif event["do"] == "undo":
        sitting.undo()
    elif event["do"] == "add":
        sitting.add_item(desk, event["text"], event["points"])
    elif event["do"] == "skip":
        sitting.skip()
    elif event["do"] == "accept":
        sitting.accept(desk, work, set(event["out"]), grader)
    elif sitting.offer:
        excerpts = work.excerpts(sitting.offer.students[0])
        ticks = tuple(
            Tick(item, None if at is None else Segment(excerpts[at].start, excerpts[at].end))
            for item, at in event["ticks"]
        )
        sitting.grade(desk, ticks, grader, accepted=event["accepted"], full=event["full"])


def _shown(work: Worklist, offer: Offer) -> object:
    return offer.rows, offer.source, [work.excerpts(row[0]) for row in offer.rows]


def _rubric(desk: Desk) -> dict[str, Any]:
    grading, possible = desk.grading, desk.question.possible
    items = [
        {"id": key, "text": desk.text(item.text), "points": signed_points(item.points), "value": item.points}
        for key, item in grading.comments.items()
    ]
    return {"items": items, "whole": desk.is_whole, "possible": possible, "start": grading.start}


def _answer(desk: Desk, work: Worklist, offer: Offer, is_regrade: bool) -> dict[str, Any]:
    [student], grading = offer.students, desk.grading
    text, excerpts = desk.question.answers[student], work.excerpts(student)
    places = {Segment(excerpt.start, excerpt.end): at for at, excerpt in enumerate(excerpts)}

    def placed(ticks: tuple[Tick, ...]) -> list[tuple[str, int | None]]:
        return [(tick.item, tick.segment and places[tick.segment]) for tick in ticks]

    # A grade that another grader has given meanwhile would sway this one.
    shows_grade = is_regrade or student not in grading.finished
    ends = [excerpts[0].start, *(excerpt.end for excerpt in excerpts)]
    answer = {
        "name": desk.name(student),
        "note": desk.note(student) if shows_grade else "",
        "segments": [
            (text[end : one.start], desk.text(one.text)) for end, one in zip(ends, excerpts, strict=False)
        ],
        "isRegrade": is_regrade,
        "ticks": placed(grading.ticks_of(student)) if shows_grade else [],
        "suggested": None if offer.items is None else placed(work.ticks(student, offer.items)),
        "places": dict(placed(work.ticks(student, grading.comments))),
    }
    return {"answer": answer, "model": desk.shown.model_answer}


def _batch(desk: Desk, offer: Offer) -> dict[str, Any]:
    answers, source = desk.question.answers, offer.source or ""
    rows = [
        {
            "name": names(desk, row),
            "count": len(row),
            "runs": marked_runs(desk, answers[row[0]], answers[source]),
        }
        for row in offer.rows
    ]
    graded = {
        "name": desk.name(source),
        "text": desk.text(answers[source]),
        "items": sorted(offer.items or ()),
    }
    return {"rows": rows, "source": graded}
