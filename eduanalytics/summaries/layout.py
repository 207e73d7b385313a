"""Documents cut into sentences, and where each sentence stands."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from eduanalytics.summaries.documents import Document, Paragraph, Sentence
from eduanalytics.summaries.standalone import without_pointer
from eduanalytics.text.sentences import sentence_spans


@dataclass(frozen=True, eq=False)
class Layout:
    """For each sentence, the running number of its document, section and paragraph.

    A section is a run of paragraphs under the same headings. `paragraphs` is indexed by `paragraph`.
    """

    document: np.ndarray
    section: np.ndarray
    paragraph: np.ndarray
    paragraphs: tuple[Paragraph, ...]


def split_documents(documents: Sequence[Document], language: str) -> tuple[tuple[Sentence, ...], Layout]:
    """Every sentence, in reading order."""
    sentences: list[Sentence] = []
    paragraphs: list[Paragraph] = []
    places = []
    section = -1
    for number, document in enumerate(documents):
        headings = None
        for position, paragraph in enumerate(document.paragraphs):
            section += paragraph.headings != headings
            headings = paragraph.headings
            heading = headings[-1] if headings and headings[-1] != document.title else ""
            for start, end in sentence_spans(paragraph.text, language):
                text, page = without_pointer(paragraph.text[start:end]), paragraph.page_at(start)
                bold = tuple(term for term in paragraph.bold if start <= paragraph.text.find(term) < end)
                sentences.append(
                    Sentence(text, document.title, heading, page, bold, number, position, start, end)
                )
                places.append((number, section, len(paragraphs)))
            paragraphs.append(paragraph)
    in_document, in_section, in_paragraph = np.array(places, dtype=np.int64).reshape(-1, 3).T
    return tuple(sentences), Layout(in_document, in_section, in_paragraph, tuple(paragraphs))


def rank_within(groups: np.ndarray, items: np.ndarray | None = None) -> np.ndarray:
    """How far each sentence, or its item, is from the first of its group. Groups are in ascending order.

    >>> rank_within(np.array([0, 0, 1, 1, 1])).tolist()
    [0, 1, 0, 1, 2]
    """
    items = np.arange(len(groups)) if items is None else items
    return items - items[np.searchsorted(groups, groups)]
