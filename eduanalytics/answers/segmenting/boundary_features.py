"""What is known about each gap between two sentences: cues on both sides, and how far the words shift."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from eduanalytics.answers.segmenting.cues import describe_sentences
from eduanalytics.answers.segmenting.pieces import Segment
from eduanalytics.text.terms import TermIndex
from eduanalytics.text.vectors import lsa, present, tf_idf, unit_rows
from eduanalytics.text.words import words

Features = Iterator[tuple[str, np.ndarray]]

_WINDOWS = (1, 2, 3, 6)
_LATENT_SIZES = (3, 4, 6, 8, 24)
_LATENT_SAMPLE = 5_000
_LAYOUT_CUES = ("bullet", "number", "heading", "colon", "stop", "length")


class _Gaps:
    """A class's sentences in one run, with arithmetic that never reaches from one answer into the next."""

    def __init__(self, sizes: np.ndarray) -> None:
        # By sentence: its answer, the number of sentences in that answer, and its place among them.
        self.answer = np.repeat(np.arange(len(sizes)), sizes)
        self.size = sizes[self.answer]
        self.place = np.arange(len(self.answer)) - (np.cumsum(sizes) - sizes)[self.answer]
        # By gap: the sentences after it, before it and at the start of its answer.
        self.after = np.flatnonzero(self.place)
        self.before = self.after - 1
        self.first = self.after - self.place[self.after]
        self.sides = {
            window: (
                self.neighbours(range(-window, 0))[self.after],
                self.neighbours(range(window))[self.after],
            )
            for window in _WINDOWS
        }

    def neighbours(self, steps: Sequence[int]) -> sparse.csr_array:
        """Sentences x sentences: 1 where the column is one of these steps from the row."""
        count = len(self.answer)
        rows, offsets = np.tile(np.arange(count), len(steps)), np.repeat(steps, count)
        kept = (self.place[rows] + offsets >= 0) & (self.place[rows] + offsets < self.size[rows])
        cells = rows[kept], (rows + offsets)[kept]
        return sparse.csr_array((np.ones(kept.sum(), np.float32), cells), (count, count))

    def less_answer_mean(self, values: np.ndarray) -> np.ndarray:
        return values - np.bincount(self.first, values)[self.first] / (self.size[self.after] - 1)

    def shifted(self, values: np.ndarray, step: int, beyond: np.ndarray | float) -> np.ndarray:
        """The value `step` gaps on, or `beyond` where the answer has no such gap."""
        exists = np.roll(self.after, -step) == self.after + step
        return np.where(exists, np.roll(values, -step), beyond)


def describe_gaps(texts: Sequence[str], pieces: Sequence[Sequence[Segment]], language: str) -> pd.DataFrame:
    """One row for each gap between neighbouring pieces, in order, and one column for each feature.

    At least one answer must have a gap.
    """
    sentences = [text[start:end] for text, own in zip(texts, pieces, strict=True) for start, end in own]
    gaps = _Gaps(np.array([len(own) for own in pieces]))
    index = TermIndex(sentences, language)
    # Without the IDF's floor of 1: the words of the question itself, which everyone uses, mark no point.
    terms = tf_idf(present(index.content), index.idf - 1).astype(np.float32)
    latent = _latent(terms, gaps)
    families = (
        _places(gaps),
        _forms(gaps, describe_sentences(sentences, list(map(words, sentences)), gaps.answer)),
        _usual_order(gaps, terms),
        _echoes(gaps, terms, latent),
        _distances(gaps, "words", terms),
        *(_distances(gaps, f"latent {size}", latent[:, :size]) for size in _LATENT_SIZES),
    )
    return pd.DataFrame({name: values.astype(np.float32) for family in families for name, values in family})


def _places(gaps: _Gaps) -> Features:
    place, size = gaps.place[gaps.after], gaps.size[gaps.after]
    yield "first gap", place == 1
    yield "last gap", place == size - 1
    yield "sentences", np.log(size)
    yield "from start", np.log(place)
    yield "from end", np.log(size - place)


def _forms(gaps: _Gaps, cues: pd.DataFrame) -> Features:
    for name in cues:
        cue = cues[name].to_numpy()
        yield f"{name} before", cue[gaps.before]
        yield f"{name} after", cue[gaps.after]
        if name in _LAYOUT_CUES:
            yield f"{name} in answer", (np.bincount(gaps.answer, cue)[gaps.answer] / gaps.size)[gaps.after]
            yield f"{name} at start", cue[gaps.first]
            yield f"{name} after next", gaps.shifted(cue[gaps.after], 1, 0)
    form = cues[["bullet", "number", "heading", "lower case"]].to_numpy() @ (1, 2, 4, 8)
    for name, other in (("first", gaps.first), ("before", gaps.before)):
        yield f"same form as {name}", (form[gaps.after] == form[other]) & (form[other] > 0)


def _usual_order(gaps: _Gaps, terms: sparse.csr_array) -> Features:
    """How much later in their answers classmates use the words after a gap than those before it."""
    place = (gaps.place + 0.5) / gaps.size - 0.5
    held = present(terms)
    shrunk = terms @ sparse.diags_array(1 / (held.sum(axis=0) + 2))
    others = shrunk @ (held.T @ place) - place * shrunk.sum(axis=1)
    usual = others / np.maximum(terms.sum(axis=1), 1e-6)
    for window in (2, 3):
        left, right = (side @ usual / side.sum(axis=1) for side in gaps.sides[window])
        yield f"order {window}", right - left
        yield f"order {window} size", abs(right - left)
        yield f"order {window} less mean", gaps.less_answer_mean(right - left)


def _echoes(gaps: _Gaps, terms: sparse.csr_array, latent: np.ndarray) -> Features:
    """A new point often restates the answer's opening: "The first way is ...", "The other way is ..."."""
    for space, vectors in (("words", terms), ("latent", unit_rows(latent))):
        for side, sentence in (("before", gaps.before), ("after", gaps.after)):
            similarity = (vectors[sentence] * vectors[gaps.first]).sum(axis=1)
            yield f"{space} echo {side}", similarity * (gaps.before > gaps.first)


def _distances(gaps: _Gaps, space: str, vectors: np.ndarray | sparse.csr_array) -> Features:
    """The cosine distance across each gap, also against the answer's mean and the neighbouring gaps."""
    for window, (left, right) in gaps.sides.items():
        distance = 1 - (unit_rows(left @ vectors) * unit_rows(right @ vectors)).sum(axis=1)
        yield f"{space} over {window}", distance
        yield f"{space} over {window} less mean", gaps.less_answer_mean(distance)
        for side, step in (("left", -1), ("right", 1)):
            yield f"{space} over {window} depth {side}", distance - gaps.shifted(distance, step, distance)


def _latent(terms: sparse.csr_array, gaps: _Gaps) -> np.ndarray:
    """Latent semantic analysis of each sentence plus half of its neighbours, which links synonyms."""
    contexts = unit_rows(terms + 0.5 * (gaps.neighbours((-1, 1)) @ terms))
    return lsa(terms, contexts[:: contexts.shape[0] // _LATENT_SAMPLE + 1], max(_LATENT_SIZES), 4)
