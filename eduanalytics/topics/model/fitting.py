"""From texts to a topic model."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import sparse

from eduanalytics import limits
from eduanalytics.conventions import checked, index_of
from eduanalytics.errors import InputError
from eduanalytics.text.phrasing import counted
from eduanalytics.text.progress import Progress, part_of, unwatched
from eduanalytics.topics.model import ctm
from eduanalytics.topics.model.comparison import Comparison, compare_on_counts
from eduanalytics.topics.model.topics import TopicModel, Topics, for_each_text
from eduanalytics.topics.words.corpus import Corpus, as_texts, read_corpus

FEWEST_PROBLEMS = 5


@checked
def fit_topics(
    texts: Iterable[str | None], k: int | None = None, seed: int = 0, progress: Progress = unwatched
) -> TopicModel:
    """Fit a correlated topic model with `k` topics, or with the number that `compare_topic_counts` recommends.

    The same texts, `k` and `seed` give the same model. `progress` is told the share done and the stage.
    Raises InputError if the bank is too small or too large, or `k` is out of range.

    >>> texts = ["Area of a circle", "Radius of a circle", "Area from the radius",
    ...          "Toss a fair coin", "Toss a coin twice", "A fair toss, twice"]
    >>> model = fit_topics(texts, k=2)
    >>> topics = model.proportions.idxmax(axis=1)
    >>> (topics == topics[0]).tolist()
    [True, True, True, False, False, False]
    >>> bool(model.transform(["The circle's radius"]).idxmax(axis=1)[0] == topics[0])
    True
    """
    corpus = read_for_fitting(as_texts(texts), k)
    topics, proportions, _ = fit_corpus(corpus, corpus.counts, k, seed, progress)
    table = pd.DataFrame(for_each_text(proportions, corpus), index_of(texts), topics.numbers, copy=False)
    return TopicModel(topics.vocabulary, topics.parameters, table)


@checked
def compare_topic_counts(
    texts: Iterable[str | None],
    candidates: Iterable[int] | None = None,
    seed: int = 0,
    progress: Progress = unwatched,
) -> Comparison:
    """Score several numbers of topics by held-out perplexity and by coherence, and recommend one.

    Without `candidates`, it tries up to eight numbers that suit the bank's size. Raises as `fit_topics` does.
    """
    sizes = sorted(set(candidates or ()))
    corpus = read_for_fitting(as_texts(texts), *sizes)
    return compare_on_counts(corpus.counts, sizes, seed, progress)


def read_for_fitting(texts: list[str], *wanted: int | None) -> Corpus:
    """The corpus of a bank. Raises InputError unless it can be given each `wanted` number of topics."""
    sizes = [k for k in wanted if k is not None]
    for k in sizes:
        if not 2 <= k <= limits.TOPICS:
            raise InputError(f"The number of topics must be from 2 to {limits.TOPICS}, not {k:,}.")
    corpus = read_corpus(texts)
    distinct = corpus.counts.shape[0]
    size = f"The bank has {counted(distinct, 'different problem')}"
    if distinct < len(texts):
        size += " (leaving out empty ones and those that differ only in their numbers)"
    if distinct < FEWEST_PROBLEMS:
        raise InputError(
            f"{size}, and finding topics takes at least {FEWEST_PROBLEMS}.", "Add more problems."
        )
    if max(sizes, default=0) > distinct:
        raise InputError(f"{size}, too few for {max(sizes)} topics.", "Ask for fewer topics.")
    return corpus


def fit_corpus(
    corpus: Corpus, training: sparse.csr_array, k: int | None, seed: int, progress: Progress
) -> tuple[Topics, np.ndarray, Comparison | None]:
    """Topics, the largest first; the distinct problems' proportions; and, without `k`, how it was chosen.

    The topics are learnt from `training`: the corpus's words, perhaps in other rows.
    """
    comparison = None
    if k is None:
        comparison = compare_on_counts(corpus.counts, [], seed, part_of(progress, 0, 0.7))
        k, progress = comparison.recommended, part_of(progress, 0.7, 1)
    fitted = ctm.fit(training, k, seed, lambda done: progress(0.7 * done, "Finding topics"))
    proportions = ctm.infer(
        corpus.counts, fitted, lambda done: progress(0.7 + 0.3 * done, "Sorting problems")
    )
    sizes = np.bincount(for_each_text(proportions.argmax(axis=1), corpus, missing=k), minlength=k)[:k]
    order = np.argsort(-sizes, kind="stable")
    ordered = ctm.Parameters(
        fitted.beta.take(order, axis=1), fitted.mu[order], fitted.correlations[np.ix_(order, order)]
    )
    return Topics(corpus.vocabulary, ordered), proportions.take(order, axis=1), comparison
