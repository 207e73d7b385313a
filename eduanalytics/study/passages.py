"""The passages of the readings that teach a skill."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from eduanalytics.study.subjects import Subject
from eduanalytics.summaries import Collection
from eduanalytics.text.terms import TermIndex

# A description says more than the name that needed one.
_NAME_BESIDE_DESCRIPTION = 0.7
_TITLE_WEIGHT = 0.6
# Below this, a section only happens to use the words.
_IN_PASSING = 0.16
# Of the best passage's relevance: what is drawn on at first, and at the most.
_NEARLY_BEST, _STILL_RELEVANT = 0.85, 0.5
_CHOICE = 2


@dataclass(frozen=True, eq=False)
class PassageIndex:
    """Prepared readings, with the roots of their headings.

    Attributes:
        titles: Every heading over every section. `titled` has each one's section.
        title_weights: The IDF of all of each heading's roots together.
    """

    collection: Collection
    titles: TermIndex
    titled: np.ndarray
    title_weights: np.ndarray

    @classmethod
    def of(cls, collection: Collection) -> Self:
        terms, paths = collection.terms, collection.layout.headings
        titles = TermIndex([title for path in paths for title in path], terms.language)
        titled = np.repeat(np.arange(len(paths)), [len(path) for path in paths])
        weights = (titles.content > 0) @ terms.idf_of(titles.columns)
        return cls(collection, titles, titled, weights)


def relevance(index: PassageIndex, skill: str, description: str = "") -> np.ndarray:
    """From 0 to 1 for each sentence. It is 0 outside the paragraphs that are about the skill."""
    by_name = _relevance(index, skill)
    if not description.strip():
        return by_name
    return np.maximum(_NAME_BESIDE_DESCRIPTION * by_name, _relevance(index, description))


def best_passages(collection: Collection, scores: np.ndarray, words: int) -> np.ndarray:
    """Which sentences a summary of this length draws on: the most relevant, and enough of them to choose from."""
    if not scores.any():
        return scores > 0
    order = np.argsort(-scores, kind="stable")
    usable = np.cumsum((collection.lengths * collection.stands_alone)[order])
    needed = scores[order[min(int(np.searchsorted(usable, _CHOICE * words)), len(order) - 1)]]
    return scores >= np.clip(needed, _STILL_RELEVANT * scores.max(), _NEARLY_BEST * scores.max())


def _relevance(index: PassageIndex, text: str) -> np.ndarray:
    """A paragraph is about a subject when one of its sentences, read with its headings, holds enough of it.

    Such paragraphs rank by how nearly a heading over them is the subject, and how much their section dwells on it.
    """
    terms, layout = index.collection.terms, index.collection.layout
    subject = Subject.of(text, terms)
    in_sentences, in_titles = terms.mentions(subject.roots), index.titles.mentions(subject.roots) > 0
    in_headings, in_sections = np.zeros((2, len(layout.headings), len(subject.roots)))
    np.add.at(in_headings, index.titled, in_titles)
    np.add.at(in_sections, layout.section, in_sentences)
    is_about = np.bincount(layout.paragraph, subject.is_in(in_sentences + in_headings[layout.section])) > 0

    of_title = in_titles @ terms.idf_of(subject.roots) / np.maximum(index.title_weights, 1e-9)
    named = np.zeros(len(layout.headings))
    np.maximum.at(named, index.titled, (in_titles @ subject.shares) * np.sqrt(of_title))
    # Mentions count for less as they add up, and in a longer section, as in BM25.
    lengths = np.bincount(layout.section, index.collection.lengths, len(layout.headings))
    dwelt_on = in_sections / (in_sections + 1 + lengths[:, None] / 150) @ subject.shares

    scores = _TITLE_WEIGHT * named + (1 - _TITLE_WEIGHT) * dwelt_on
    scores[scores < _IN_PASSING * subject.enough] = 0
    return is_about[layout.paragraph] * scores[layout.section]
