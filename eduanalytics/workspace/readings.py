"""A course's readings, prepared for summaries. They are masked first, so that no view or file has a name."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from eduanalytics.course import Course
from eduanalytics.course.records import readings as stored
from eduanalytics.errors import InputError
from eduanalytics.summaries import (
    Collection,
    Document,
    Goal,
    Paragraph,
    Summary,
    check_goals,
    prepare,
    select,
    with_goals,
)
from eduanalytics.summaries.selection.summary import DEFAULT_SHARE
from eduanalytics.workspace import Workspace, vectors
from eduanalytics.workspace.mask import Mask

_HANDOUT_WORDS, _LONG_HANDOUT_WORDS = 400, 2_000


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
        words, weights = max(self.words, self.pinned_words), dict(self.weights)
        return select(
            self.collection, words, self.method, weights=weights, pinned=self.pinned, excluded=self.excluded
        )


@dataclass(frozen=True, eq=False)
class ReadingsView:
    """The readings as they may be shown.

    Attributes:
        documents: By their key in the course.
        choices: True for a pinned sentence and False for an excluded one, by its text.
        words: The summary's saved length, or one that suits the readings.
        is_masked: Whether the readings differ from the saved ones.
    """

    documents: Mapping[str, Document]
    collection: Collection
    choices: Mapping[str, bool]
    words: int
    is_masked: bool

    def request(
        self, words: int = 0, method: str = "coverage", weights: tuple[tuple[str, float], ...] = ()
    ) -> Request:
        """A request with the course's pinned and excluded sentences."""
        pinned, excluded = (
            tuple(self.collection.find(text for text, choice in self.choices.items() if choice == wanted))
            for wanted in (True, False)
        )
        return Request(self.collection, words or self.words, method, weights, pinned, excluded)


def view(workspace: Workspace) -> ReadingsView | None:
    course, cached, mask = workspace.course, workspace.cached, workspace.mask
    if not (saved := course.items(stored.READINGS)):
        return None
    documents, goals = (
        cached(masked_readings, saved, mask, keep=1) if mask else saved,
        stored.goals_of(course),
    )
    collection = cached(with_goals, _prepared(workspace, documents), tuple(map(mask.text, goals)), keep=1)
    return ReadingsView(
        documents,
        collection,
        cached(_choices_in, collection, course.items(stored.CHOICES), mask, keep=1),
        min(course.get(stored.LENGTH) or default_length(collection.words), collection.words),
        is_masked=documents is not saved,
    )


def _choices_in(collection: Collection, saved: Mapping[str, bool], mask: Mask) -> dict[str, bool]:
    """One whose reading has gone costs a search of every sentence, which is too slow for each run."""
    return {
        text: pinned
        for chosen, pinned in saved.items()
        for text in collection.sentences_in(mask.text(chosen))
    }


def checked_goals(workspace: Workspace, collection: Collection) -> tuple[Goal, ...] | None:
    """The goals as `check_goals` judges them. None until the readings have been read for meaning."""
    if not collection.goals:
        return ()
    embedding = vectors.known(workspace, "readings")
    return workspace.cached(check_goals, collection, embedding, keep=2) if embedding else None


def real_collection(workspace: Workspace) -> Collection | None:
    saved = workspace.course.items(stored.READINGS)
    return _prepared(workspace, saved) if saved else None


def choose(course: Course, seen: ReadingsView, position: int, pinned: bool | None) -> None:
    """Pin, exclude or release the real sentence that is shown at a position."""
    collection, texts = seen.collection, [seen.collection.layout.texts[position]]
    if seen.is_masked and (real := real_collection(workspace := Workspace(course, masked=True))):
        collection, texts = (
            real,
            [text for text in real.layout.texts if workspace.mask.text(text) == texts[0]],
        )
    if not texts:
        raise InputError("This sentence names a student.", "Switch projector mode off to pin or exclude it.")
    for chosen, choice in list(course.items(stored.CHOICES).items()):
        if chosen not in texts and not set(texts).isdisjoint(parts := collection.sentences_in(chosen)):
            stored.choose(course, chosen, None)
            for part in parts:
                stored.choose(course, part, choice)
    for text in texts:
        stored.choose(course, text, pinned)


def default_length(total: int) -> int:
    """5% of a few short readings is too little to be a handout, and 5% of a book too much."""
    return min(
        total, _LONG_HANDOUT_WORDS, max(round(DEFAULT_SHARE * total), min(_HANDOUT_WORDS, total // 4), 60)
    )


def _prepared(workspace: Workspace, documents: Mapping[str, Document]) -> Collection:
    places = workspace.course.get(stored.PLACES) or ()
    return workspace.cached(_prepare, documents, places, keep=1 + workspace.masked)


def _prepare(documents: Mapping[str, Document], places: tuple[str, ...]) -> Collection:
    return prepare(documents.values(), places=places)


def masked_readings(readings: Mapping[str, Document], mask: Mask) -> Mapping[str, Document]:
    """The very same object if the readings name nobody, as is usual."""
    titles = mask.titles([reading.title for reading in readings.values()], "Reading")
    hidden = {
        key: replace(
            reading,
            name=mask.title(reading.name, "File"),
            title=title,
            paragraphs=tuple(_masked_paragraph(paragraph, mask) for paragraph in reading.paragraphs),
            notes=tuple(map(mask.text, reading.notes)),
        )
        for (key, reading), title in zip(readings.items(), titles, strict=True)
    }
    return readings if hidden == dict(readings) else hidden


def _masked_paragraph(paragraph: Paragraph, mask: Mask) -> Paragraph:
    spans = mask.spans(paragraph.text)

    def moved(offset: int) -> int:
        return offset + sum(
            len(name) - (min(end, offset) - start) for start, end, name in spans if start < offset
        )

    return replace(
        paragraph,
        text=mask.text(paragraph.text) if spans else paragraph.text,
        headings=tuple(map(mask.text, paragraph.headings)),
        bold=tuple((moved(start), moved(end)) for start, end in paragraph.bold),
        page_turns=tuple(map(moved, paragraph.page_turns)),
    )
