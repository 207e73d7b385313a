"""Choosing a summary from prepared readings, and saying why each sentence was chosen."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked
from eduanalytics.errors import InputError
from eduanalytics.summaries.collection import Collection, prepare
from eduanalytics.summaries.documents import Document, Sentence
from eduanalytics.summaries.selection import coverage, mead
from eduanalytics.summaries.selection.picking import Extract, fill_in_order
from eduanalytics.text.phrasing import listed

METHODS = ("coverage", "cogent", "mead")
DEFAULT_SHARE = 0.05


@dataclass(frozen=True)
class Summary:
    """Sentences in reading order, with their positions in the collection."""

    sentences: tuple[Sentence, ...]
    positions: tuple[int, ...]
    method: str
    budget: int

    @property
    def text(self) -> str:
        """One sentence on each line."""
        return "\n".join(sentence.text for sentence in self.sentences)

    @property
    def words(self) -> int:
        return len(self.text.split())


@checked
def summarize(
    documents: Iterable[Document],
    goals: Iterable[str] | str | None = None,
    words: int | None = None,
    method: str = "coverage",
    *,
    weights: Mapping[str, float] | None = None,
    places: Iterable[str] = (),
    language: str | None = None,
) -> Summary:
    """An extractive summary of readings: `prepare` and then `select`, which describe the arguments.

    >>> from eduanalytics.summaries import Document, Paragraph
    >>> text = "Plates move a few centimetres a year. This is slow. Most earthquakes strike where plates meet."
    >>> summarize([Document("a.txt", "Plates", (Paragraph(text),))], ["Say where earthquakes strike"], 8).text
    'Most earthquakes strike where plates meet.'
    """
    collection = prepare(documents, () if goals is None else goals, places=places, language=language)
    return select(collection, words, method, weights=weights)


@checked
def select(
    collection: Collection,
    words: int | None = None,
    method: str = "coverage",
    *,
    weights: Mapping[str, float] | None = None,
    pinned: Iterable[int] = (),
    excluded: Iterable[int] = (),
    emphasis: np.ndarray | None = None,
) -> Summary:
    """Choose sentences from a prepared collection.

    Args:
        words: Never exceeded. Without it, 5% of the readings, or one sentence if that is more.
        method: "coverage", "cogent" or "mead".
        weights: By feature name, what to multiply the method's own weight by. `explain` lists the names.
        pinned: Positions of sentences to take first, as far as they fit.
        excluded: Positions of sentences never to take.
        emphasis: A number from 0 up, or a bool, for each sentence. Selection leans towards the higher,
            and takes nothing with 0, even if that leaves the summary empty.

    Raises:
        InputError: An unknown method or feature, a negative length, or an emphasis of the wrong shape.
    """
    if words is not None and words < 0:
        raise InputError("The length cannot be negative.", "Give a number of words.")
    features, factors = _weighed(collection, method, weights)
    scores = features.to_numpy() @ factors
    emphasis = _checked_emphasis(collection, emphasis)
    original = collection.original
    barred = np.isin(original, original[list(excluded)]) | ~collection.is_intact
    pins = [position for position in dict.fromkeys(pinned) if not barred[position]]
    open_to = (
        passes_cut_offs(collection, method) & (emphasis > 0) & ~barred & ~np.isin(original, original[pins])
    )
    candidates = np.flatnonzero(open_to)
    candidates = candidates[np.sort(np.unique(original[candidates], return_index=True)[1])]

    ranking = candidates[np.argsort(-(scores * emphasis)[candidates], kind="stable")]
    budget = _default_budget(collection, ranking, method) if words is None else int(words)
    extract = Extract(collection.lengths, collection.terms.vectors, budget)
    for position in filter(extract.fits, pins):
        extract.add(int(position))
    if method != "coverage":
        fill_in_order(extract, ranking.tolist())
    elif len(candidates):
        coverage.fill(extract, collection, candidates, scores, emphasis, (weights or {}).get("goals", 1))
    return summary_of(collection, extract.positions, method, budget)


@checked
def explain(
    collection: Collection,
    position: int,
    method: str = "coverage",
    weights: Mapping[str, float] | None = None,
) -> pd.Series:
    """What each feature adds to a sentence's score. Coverage measures from the average sentence."""
    features, factors = _weighed(collection, method, weights)
    return features.iloc[position] * factors


def summary_of(collection: Collection, positions: Iterable[int], method: str, budget: int) -> Summary:
    """The sentences at these positions, as a summary."""
    ordered = tuple(sorted(positions))
    return Summary(tuple(collection.sentences[position] for position in ordered), ordered, method, budget)


def _weighed(
    collection: Collection, method: str, weights: Mapping[str, float] | None
) -> tuple[pd.DataFrame, np.ndarray]:
    """The method's features, and the weight of each."""
    if method not in METHODS:
        raise InputError(f"There is no method called {method!r}.", f"The methods are {listed(METHODS)}.")
    if method == "coverage":
        features, own = collection.features, collection.model.sentence
    else:
        own = dict.fromkeys(mead.COGENT_FEATURES if method == "cogent" else mead.MEAD_FEATURES, 1.0)
        features = collection.cogent_features[list(own)]
    weights = weights or {}
    if unknown := [name for name in weights if name not in own]:
        raise InputError(f"{method} has no feature called {unknown[0]!r}.", f"It has {listed(own, most=30)}.")
    return features, np.array([own[name] * weights.get(name, 1) for name in features])


def _checked_emphasis(collection: Collection, emphasis: np.ndarray | None) -> np.ndarray:
    if emphasis is None:
        return np.ones(len(collection.sentences))
    emphasis = np.asarray(emphasis, dtype=float)
    if emphasis.shape != collection.lengths.shape or not (np.isfinite(emphasis) & (emphasis >= 0)).all():
        raise InputError(
            "The emphasis does not fit the readings.", "Give a number from 0 up for each sentence."
        )
    return emphasis


def passes_cut_offs(collection: Collection, method: str) -> np.ndarray:
    """Whether the method may consider each sentence. Coverage judges one only when about to take it."""
    passes = collection.is_intact
    if method != "coverage":
        passes = passes & (collection.lengths >= mead.FEWEST_WORDS)
    if method == "cogent":
        passes &= mead.is_dense(collection.terms)
    # Readings in which nothing passes still get a summary.
    return passes if passes.any() else collection.is_intact


def _default_budget(collection: Collection, ranking: np.ndarray, method: str) -> int:
    quote = coverage.quotation(collection) if method == "coverage" else lambda position: [position]
    best = next(filter(None, map(quote, ranking.tolist())), [])
    return max(round(DEFAULT_SHARE * collection.words), int(collection.lengths[list(best)].sum()))
