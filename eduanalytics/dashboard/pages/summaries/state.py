"""The open course's prepared readings, and the summary that the controls ask for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records.readings import CHOICES, PLACES, READINGS, chosen, goals_of
from eduanalytics.dashboard.pages.summaries.masking import masked_readings
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.summaries import Collection, Document, Paragraph, Summary, prepare, select, with_goals
from eduanalytics.workspace.results import results_of


@dataclass(frozen=True)
class Request:
    """Everything that decides a summary, and so its cache key."""

    collection: Collection
    words: int
    method: str = "coverage"
    weights: tuple[tuple[str, float], ...] = ()
    pinned: tuple[int, ...] = ()
    excluded: tuple[int, ...] = ()

    @property
    def pinned_words(self) -> int:
        return int(self.collection.lengths[list(self.pinned)].sum())

    def summary(self) -> Summary:
        """The summary, made longer if that is what it takes to hold the pins."""
        return cached(_select, self)


def course_collection() -> Collection | None:
    """The readings with their goals, as they may be shown, or None if the course has no readings."""
    course, mask = session.course(), session.mask()
    if not (readings := course.items(READINGS)):
        return None
    with st.spinner("Preparing the readings…"):
        shown = cached(masked_readings, readings, mask, keep=1) if mask else readings
        prepared = cached(_prepare, shown, course.get(PLACES), keep=1)
        return cached(with_goals, prepared, tuple(map(mask.text, goals_of(course))), keep=1)


def prepared_readings(course: Course) -> Collection | None:
    readings = course.items(READINGS)
    return results_of(course).get(_prepare, readings, course.get(PLACES), keep=1) if readings else None


def shown_choices() -> dict[str, bool]:
    """Whether each sentence that the instructor decided on is pinned, by its text as it is shown."""
    mask = session.mask()
    return {mask.text(text): pinned for text, pinned in session.course().items(CHOICES).items()}


def can_choose(paragraph: Paragraph) -> bool:
    """A choice is saved by its sentence's text, which must be the real one."""
    readings = session.course().items(READINGS).values()
    return not session.mask() or any(
        paragraph.text == own.text for each in readings for own in each.paragraphs
    )


def with_choices(request: Request) -> Request:
    """The request with the course's pinned and excluded sentences."""
    choices, find = shown_choices(), request.collection.find
    return replace(
        request,
        pinned=tuple(find(chosen(choices, pinned=True))),
        excluded=tuple(find(chosen(choices, pinned=False))),
    )


def _prepare(readings: Mapping[str, Document], places: tuple[str, ...] | None) -> Collection:
    return prepare(readings.values(), places=places or ())


def _select(request: Request) -> Summary:
    return select(
        request.collection,
        max(request.words, request.pinned_words),
        request.method,
        weights=dict(request.weights),
        pinned=request.pinned,
        excluded=request.excluded,
    )
