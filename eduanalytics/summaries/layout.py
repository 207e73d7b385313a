"""Documents cut into sentences, and where each sentence stands."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from eduanalytics.summaries.documents import Document, Paragraph, Sentence, Span
from eduanalytics.summaries.selection.standalone import without_pointer
from eduanalytics.summaries.speech import is_run_on, utterances
from eduanalytics.text.sentences import sentence_spans


@dataclass(frozen=True, eq=False)
class Layout:
    """For each sentence, the running number of its document, section and paragraph.

    A section is a run of paragraphs under the same headings. `headings` is indexed by `section`.
    """

    document: np.ndarray
    section: np.ndarray
    paragraph: np.ndarray
    headings: tuple[tuple[str, ...], ...]
    paragraphs: tuple[Paragraph, ...]


def split_documents(documents: Sequence[Document], language: str) -> tuple[tuple[Sentence, ...], Layout]:
    """Every sentence, in reading order."""
    sentences: list[Sentence] = []
    paragraphs: list[Paragraph] = []
    sections: list[tuple[str, ...]] = []
    places: list[tuple[int, int, int]] = []
    sizes: list[int] = []
    for number, document in enumerate(documents):
        for position, paragraph in enumerate(document.paragraphs):
            if position == 0 or paragraph.headings != sections[-1]:
                sections.append(paragraph.headings)
            own = _sentences(document, number, position, language)
            sentences += own
            sizes.append(len(own))
            places.append((number, len(sections) - 1, len(paragraphs)))
            paragraphs.append(paragraph)
    in_document, in_section, in_paragraph = np.array(places, np.int64).reshape(-1, 3).T.repeat(sizes, axis=1)
    return tuple(sentences), Layout(in_document, in_section, in_paragraph, tuple(sections), tuple(paragraphs))


def _sentences(document: Document, number: int, position: int, language: str) -> list[Sentence]:
    paragraph, title, sentences = document.paragraphs[position], document.title, []
    heading = "".join(paragraph.headings[-1:])
    heading = "" if heading == title else heading
    for span in sentence_spans(paragraph.text, language):
        for start, end in utterances(paragraph.text, *span) if is_run_on(paragraph.text, *span) else (span,):
            text, page = without_pointer(paragraph.text[start:end]), paragraph.page_at(start)
            bold = _bold_within(paragraph.bold, start, len(text)) if paragraph.bold else ()
            sentences.append(Sentence(text, title, heading, page, bold, number, position, start, end))
    return sentences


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
