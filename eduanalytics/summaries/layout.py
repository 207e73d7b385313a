"""Documents cut into sentences, and where each sentence stands."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain
from typing import overload

import numpy as np

from eduanalytics.summaries.documents import Document, Paragraph, Sentence, Span
from eduanalytics.summaries.selection.standalone import without_pointer
from eduanalytics.summaries.speech import is_run_on, utterances
from eduanalytics.text.sentences import sentence_spans


@dataclass(frozen=True, eq=False)
class Layout:
    """For each sentence, its text, its span in its paragraph, and the running number of that and what holds it.

    A section is a run of paragraphs under the same headings. `headings` is indexed by `section`.
    """

    texts: tuple[str, ...]
    starts: np.ndarray
    ends: np.ndarray
    document: np.ndarray
    section: np.ndarray
    paragraph: np.ndarray
    headings: tuple[tuple[str, ...], ...]
    paragraphs: tuple[Paragraph, ...]

    def has_bold(self) -> np.ndarray:
        """Whether a bold term starts in each sentence."""
        # A paragraph and an offset in it as one number.
        terms = [number << 32 | start for number, own in enumerate(self.paragraphs) for start, _ in own.bold]
        starts, ends = (self.paragraph << 32 | offsets for offsets in (self.starts, self.ends))
        return np.searchsorted(terms, starts) < np.searchsorted(terms, ends)


class Sentences(Sequence[Sentence]):
    """The sentences of a layout. A summary quotes few of them, so each is made when it is asked for."""

    def __init__(self, documents: Sequence[Document], layout: Layout) -> None:
        self._titles, self._layout = [document.title for document in documents], layout
        self._first_paragraphs = [0, *accumulate(len(document.paragraphs) for document in documents)]

    def __len__(self) -> int:
        return len(self._layout.texts)

    @overload
    def __getitem__(self, position: int) -> Sentence: ...
    @overload
    def __getitem__(self, position: slice) -> tuple[Sentence, ...]: ...
    def __getitem__(self, position: int | slice) -> Sentence | tuple[Sentence, ...]:
        if isinstance(position, slice):
            return tuple(self[at] for at in range(len(self))[position])
        layout = self._layout
        text, start = layout.texts[position], layout.starts.item(position)
        document, number = layout.document.item(position), layout.paragraph.item(position)
        paragraph, title = layout.paragraphs[number], self._titles[document]
        return Sentence(
            text=text,
            title=title,
            heading=self.heading(position),
            page=paragraph.page_at(start),
            bold=_bold_within(paragraph.bold, start, len(text)),
            document=document,
            paragraph=number - self._first_paragraphs[document],
            start=start,
            end=layout.ends.item(position),
        )

    @cached_property
    def with_bold(self) -> dict[int, Sentence]:
        """Those that set a term in bold, by position."""
        return {position: self[position] for position in np.flatnonzero(self._layout.has_bold()).tolist()}

    def heading(self, position: int) -> str:
        """The nearest heading over a sentence, unless that is its reading's title."""
        heading = "".join(self._layout.headings[self._layout.section[position]][-1:])
        return "" if heading == self._titles[self._layout.document[position]] else heading


def lay_out(documents: Sequence[Document], language: str) -> Layout:
    """Every sentence, in reading order."""
    paragraphs: list[Paragraph] = []
    sections: list[tuple[str, ...]] = []
    places: list[int] = []
    for number, document in enumerate(documents):
        for position, paragraph in enumerate(document.paragraphs):
            if position == 0 or paragraph.headings != sections[-1]:
                sections.append(paragraph.headings)
            places += number, len(sections) - 1, len(paragraphs)
            paragraphs.append(paragraph)
    spans = [_spans(paragraph.text, language) for paragraph in paragraphs]
    texts = [
        without_pointer(paragraph.text[start:end])
        for paragraph, own in zip(paragraphs, spans, strict=True)
        for start, end in own
    ]
    starts, ends = np.fromiter(chain.from_iterable(chain.from_iterable(spans)), np.int64).reshape(-1, 2).T
    in_document, in_section, in_paragraph = (
        np.array(places, np.int64).reshape(-1, 3).T.repeat(list(map(len, spans)), axis=1)
    )
    return Layout(
        tuple(texts), starts, ends, in_document, in_section, in_paragraph, tuple(sections), tuple(paragraphs)
    )


def _spans(text: str, language: str) -> list[Span]:
    spans: list[Span] = []
    for start, end in sentence_spans(text, language):
        if is_run_on(text, start, end):
            spans += utterances(text, start, end)
        else:
            spans.append((start, end))
    return spans


def _bold_within(bold: tuple[Span, ...], start: int, length: int) -> tuple[Span, ...]:
    inside = bold[bisect_left(bold, (start, 0)) : bisect_left(bold, (start + length, 0))]
    return tuple([(left - start, min(right - start, length)) for left, right in inside])


def rank_within(groups: np.ndarray, items: np.ndarray | None = None) -> np.ndarray:
    """How far each sentence, or its item, is from the first of its group. Groups are in ascending order.

    >>> rank_within(np.array([0, 0, 1, 1, 1])).tolist()
    [0, 1, 0, 1, 2]
    """
    items = np.arange(len(groups)) if items is None else items
    return items - items[np.searchsorted(groups, groups)]
