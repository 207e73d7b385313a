"""Students' text on screen: cards of shaded segments, with words marked and comments beside them.

The browser is sent pieces of text that are already masked, and never counts an offset itself.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from eduanalytics.answers import Comment, Excerpt, Segment
from eduanalytics.answers.grading.comments import digest_of
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.desk import Desk
from eduanalytics.reports.feedback import signed_points
from eduanalytics.text.phrasing import counted

Actions = Mapping[str, Callable[[], object]]

_WORD_START = re.compile(r"(?<=\s)\S")


@dataclass(frozen=True)
class Part:
    """A segment. `marks` are within its own text, and `lead` is the white space before it."""

    excerpt: Excerpt
    marks: Sequence[Segment] = ()
    comments: Sequence[Comment] = ()
    lead: str = ""


@dataclass(frozen=True)
class Card:
    """`actions` are buttons, by label. `share`, from 0 to 1, is drawn as a bar. `comments` are on the whole."""

    title: str
    parts: Sequence[Part]
    note: str = ""
    actions: Actions = field(default_factory=dict)
    share: float | None = None
    comments: Sequence[Comment] = ()


def show_cards(
    desk: Desk,
    cards: Sequence[Card],
    *,
    key: str,
    style: str,
    on_choose: Callable[[Excerpt], object] | None = None,
    on_cut: Callable[[Excerpt, int], object] | None = None,
) -> None:
    """Draw cards in the style "answers" (keywords marked), "plain", "pairs" or "points".

    `on_choose` is given a clicked segment. With `on_cut`, each word is a button that gives its offset.
    """
    # A late click must not land on whichever card has since taken the same place.
    by_id = {
        digest_of(repr([at, card.title, *(part.excerpt for part in card.parts)])): card
        for at, card in enumerate(cards)
    }

    def handle() -> None:
        event = st.session_state[key]["event"]
        if not event or (card := by_id.get(event["card"])) is None:
            return
        if event.get("action") in card.actions:
            card.actions[event["action"]]()
        elif "offset" in event and on_cut:
            on_cut(card.parts[event["part"]].excerpt, event["offset"])
        elif "part" in event and on_choose:
            on_choose(card.parts[event["part"]].excerpt)

    data = {
        "style": style,
        "mode": "cut" if on_cut else "choose" if on_choose else "",
        "cards": [_card_data(desk, card_id, card, bool(on_cut)) for card_id, card in by_id.items()],
    }
    widgets.component(__file__)(key=key, data=data, on_event_change=handle)


def answer_card(desk: Desk, student: str, marks: Callable[[str], Sequence[Segment]] = lambda _: ()) -> Card:
    """A student's whole answer, with its items and points."""
    work, text = desk.worklist, desk.question.answers[student]
    parts, done = [], None
    for excerpt in work.excerpts(student):
        lead = "" if done is None else text[done : excerpt.start]
        parts.append(Part(excerpt, marks(excerpt.text), [*map(desk.comment, work.items_on(excerpt))], lead))
        done = excerpt.end
    whole = [desk.comment(tick.item) for tick in desk.grading.ticks_of(student) if not tick.segment]
    return Card(desk.name(student), parts, desk.note(student), comments=whole)


def marked_runs(desk: Desk, text: str, other: str) -> list[tuple[str, bool]]:
    """A text as it may be shown, in runs, with the words marked that the other lacks."""
    part = Part(Excerpt("", 0, len(text), text), desk.differences(text, other))
    return [(shown, is_marked) for shown, is_marked, _ in _runs(desk, part, False)]


def names(desk: Desk, students: Sequence[str]) -> str:
    """Who these are, in a few words."""
    first = desk.name(students[0])
    return first if len(students) == 1 else f"{first} and {counted(len(students) - 1, 'other')}"


def _card_data(desk: Desk, card_id: str, card: Card, by_word: bool) -> dict[str, Any]:
    parts = [
        {
            "lead": part.lead,
            "runs": _runs(desk, part, by_word and not part.comments),
            "chips": _chips(part.comments),
        }
        for part in card.parts
    ]
    described = {"id": card_id, "title": card.title, "note": card.note, "share": card.share}
    return described | {"actions": list(card.actions), "parts": parts, "chips": _chips(card.comments)}


def _chips(comments: Sequence[Comment]) -> list[tuple[str, str]]:
    return [(signed_points(comment.points), comment.text) for comment in comments]


def _runs(desk: Desk, part: Part, by_word: bool) -> list[tuple[str, bool, int | None]]:
    """The text as (shown text, is marked, offset in the answer if a segment could start there)."""
    text = part.excerpt.text
    words = {0, *(match.start() for match in _WORD_START.finditer(text))} if by_word else set()
    marked = {mark.start for mark in part.marks}
    return [
        (
            shown,
            start in marked and text.startswith(shown, start),
            part.excerpt.start + start if start in words else None,
        )
        for start, shown in desk.runs(text, [*words, *(edge for mark in part.marks for edge in mark)])
    ]
