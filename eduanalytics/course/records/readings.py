"""A course's readings, its learning goals, and the sentences pinned to or kept out of its summary."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from eduanalytics.course.storage.store import Course, Record
from eduanalytics.errors import InputError
from eduanalytics.readers.documents import read_document, read_goals
from eduanalytics.summaries.documents import Document, check_words
from eduanalytics.summaries.evaluation.methods import check_reference

READINGS = Record[Document]("readings.document", Document)  # by a digest of the text
GOALS = Record[tuple[str, ...]]("readings.goals", tuple[str, ...])
PLACES = Record[tuple[str, ...]]("readings.places", tuple[str, ...])
REFERENCE = Record[str]("readings.reference", str)
LENGTH = Record[int]("readings.length", int)  # of the summary, in words
# By the sentence's text, which outlasts changes to the other readings: True if pinned, False if excluded.
CHOICES = Record[bool]("readings.choice", bool)

_SAMPLE_REFERENCE = "reference_summary.txt"


def add_reading(course: Course, document: Document) -> None:
    """Add a reading. One with a saved reading's file name is kept beside it, and a repeated title is numbered.

    Raises InputError, and changes nothing, if the course has the same text or would pass the limit.
    """
    with course.transaction():
        saved = course.items(READINGS)
        _check_room(document, saved, sum(reading.words for reading in saved.values()))
        titles = {reading.title for reading in saved.values()}
        course.put(READINGS, _with_own_title(document, titles), key=_key(document))


def plan_upload(course: Course, documents: Iterable[Document]) -> tuple[list[Document], list[InputError]]:
    """The documents that `add_reading` would take, in turn, and its error for each of the others."""
    saved, taken, errors = dict(course.items(READINGS)), [], []
    words = sum(reading.words for reading in saved.values())
    for document in documents:
        try:
            _check_room(document, saved, words)
        except InputError as error:
            errors.append(error)
        else:
            saved[_key(document)] = document
            taken.append(document)
            words += document.words
    return taken, errors


def remove_reading(course: Course, key: str) -> None:
    """Remove a reading. Its pins are kept, and apply again if it comes back."""
    course.remove(READINGS, key=key)


def goals_of(course: Course) -> tuple[str, ...]:
    return course.get(GOALS) or ()


def set_goals(course: Course, goals: Iterable[str]) -> None:
    course.put(GOALS, tuple(dict.fromkeys(goals)))


def add_goals(course: Course, goals: Iterable[str]) -> None:
    with course.transaction():
        set_goals(course, (*goals_of(course), *goals))


def set_places(course: Course, names: Iterable[str]) -> None:
    """The instructor's own gazetteer."""
    course.put(PLACES, tuple(names))


def set_reference(course: Course, text: str) -> None:
    """The summary that the methods are evaluated against. Raises InputError if it is past the limit."""
    if text.strip():
        check_reference(text)
    course.put(REFERENCE, text.strip())


def choose(course: Course, sentence: str, pinned: bool | None) -> None:
    """Pin a sentence (True), exclude it (False) or leave it to the method (None)."""
    if pinned is None:
        course.remove(CHOICES, key=sentence)
    else:
        course.put(CHOICES, pinned, key=sentence)


def set_length(course: Course, words: int) -> None:
    course.put(LENGTH, words)


def load_folder(course: Course, folder: Path) -> None:
    """Add a sample's readings, goals and reference summary."""
    for path in sorted((folder / "readings").iterdir()):
        add_reading(course, read_document(path))
    set_goals(course, read_goals(folder / "goals.txt"))
    set_reference(course, (folder / _SAMPLE_REFERENCE).read_text("utf-8"))


def _key(document: Document) -> str:
    return hashlib.sha256("\n".join(p.text for p in document.paragraphs).encode()).hexdigest()[:16]


def _check_room(document: Document, saved: Mapping[str, Document], saved_words: int) -> None:
    if same := saved.get(_key(document)):
        raise InputError(f"This has the same text as “{same.title}”, so it is left out.", file=document.name)
    check_words(saved_words + document.words, document.name)


def _with_own_title(document: Document, taken: set[str]) -> Document:
    title, number = document.title, 1
    while title in taken:
        number += 1
        title = f"{document.title} ({number})"
    return replace(document, title=title)
