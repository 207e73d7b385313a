"""Readings, as every reader hands them over, and their sentences."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from eduanalytics import limits
from eduanalytics.conventions import brief_repr
from eduanalytics.doubts import Doubt
from eduanalytics.errors import InputError

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A paragraph or list item, under its headings from the outermost in."""

    text: str
    headings: tuple[str, ...] = ()
    bold: tuple[Span, ...] = ()
    aside: bool = False
    page: int | None = None
    page_turns: tuple[int, ...] = ()  # offsets in the text at which the next page begins

    @property
    def bold_terms(self) -> list[str]:
        return [self.text[start:end] for start, end in self.bold]

    def page_at(self, offset: int) -> int | None:
        """The page, in a PDF, that holds this character."""
        return None if self.page is None else self.page + bisect_right(self.page_turns, offset)


@dataclass(frozen=True)
class Document:
    """One reading. `name` is its file's, and `notes` say what could not be read."""

    name: str
    title: str
    paragraphs: tuple[Paragraph, ...]
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    __repr__ = brief_repr

    @property
    def words(self) -> int:
        return sum(len(paragraph.text.split()) for paragraph in self.paragraphs)


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and where it stands: `documents[document].paragraphs[paragraph].text[start:end]`.

    `text` is that passage without a closing pointer such as "(Figure 3)". `heading` is empty where only
    the reading's title stands over it.
    """

    text: str
    title: str
    heading: str
    page: int | None
    bold: tuple[Span, ...]
    document: int
    paragraph: int
    start: int
    end: int

    @property
    def bold_terms(self) -> list[str]:
        return [self.text[start:end] for start, end in self.bold]

    @property
    def source(self) -> str:
        """The reading, heading and page, as a citation."""
        return ", ".join(filter(None, (self.title, self.heading, f"p. {self.page}" if self.page else "")))


def distinct(documents: Iterable[Document]) -> tuple[Document, ...]:
    """The documents without those that are empty or repeat an earlier one's text."""
    first: dict[tuple[str, ...], Document] = {}
    for document in documents:
        first.setdefault(tuple(paragraph.text for paragraph in document.paragraphs), document)
    return tuple(document for document in first.values() if any(p.text.strip() for p in document.paragraphs))


def check_texts(texts: Sequence[str], file: str = "") -> None:
    """Raise InputError if these paragraphs are past the limit."""
    if sum(map(len, texts)) > limits.READING_WORDS:  # which spares an ordinary reading the counting
        check_words(sum(text.count(" ") + 1 for text in texts), file)


def check_words(words: int, file: str = "") -> None:
    """Raise InputError if readings of this many words are past the limit."""
    if words > limits.READING_WORDS:
        raise InputError(
            f"The readings would pass the limit of {limits.READING_WORDS:,} words.",
            "Keep only the chapters you need.",
            file=file,
        )
