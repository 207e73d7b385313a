"""Everything that one run finds out about a bank, small enough to save with a course."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from eduanalytics.conventions import brief_repr, checked
from eduanalytics.text.progress import Progress, part_of, unwatched
from eduanalytics.topics.catalogue.kinds import Kind, type_topics
from eduanalytics.topics.model.comparison import Comparison
from eduanalytics.topics.model.fitting import fit_corpus, read_for_fitting
from eduanalytics.topics.model.topics import Topics, for_each_text
from eduanalytics.topics.words.boilerplate import (
    SKILL,
    Boilerplate,
    counts_apart,
    sieve,
    words_of_boilerplate,
)
from eduanalytics.topics.words.corpus import as_texts

LEADING_TOPICS = 6


@dataclass(frozen=True, eq=False)
class Survey:
    """A bank's topics with their kinds, and each problem's mixture.

    Attributes:
        leading: Problems x LEADING_TOPICS: topic numbers, largest share first; 0 where a problem has no topic.
        shares: The proportions of those topics.
        boilerplate_words: The words that occur mostly in boilerplate.
        comparison: The numbers of topics that were tried, if the number was not given.
    """

    topics: Topics
    leading: np.ndarray
    shares: np.ndarray
    kinds: tuple[Kind, ...]
    boilerplate: tuple[Boilerplate, ...]
    boilerplate_words: tuple[str, ...]
    without_boilerplate: bool
    comparison: Comparison | None

    __repr__ = brief_repr


@checked
def survey_bank(
    texts: Iterable[str | None],
    k: int | None = None,
    without_boilerplate: bool = False,
    seed: int = 0,
    progress: Progress = unwatched,
) -> Survey:
    """Find a bank's boilerplate, fit topics with or without it, and type them. Raises as `fit_topics` does."""
    progress(0, "Reading the problems")
    texts = as_texts(texts)
    corpus = read_for_fitting(texts, k)
    progress(0.1, "Looking for repeated sentences")
    sieved = sieve(texts, corpus)
    words = words_of_boilerplate(sieved.sentences, corpus)
    if without_boilerplate:
        corpus = read_for_fitting(sieved.kept, k)
    training = corpus.counts if without_boilerplate else counts_apart(sieved, corpus)
    topics, proportions, comparison = fit_corpus(corpus, training, k, seed, part_of(progress, 0.25, 0.95))
    if without_boilerplate:
        kinds = (Kind(SKILL, "Repeated reminders and system messages were left out."),) * len(topics.numbers)
    else:
        kinds = type_topics(topics, corpus, proportions, sieved)
    leading, shares = leading_topics(proportions)
    leading, shares = for_each_text(leading, corpus, missing=0), for_each_text(shares, corpus, missing=0)
    return Survey(topics, leading, shares, kinds, sieved.sentences, words, without_boilerplate, comparison)


def survey_again(survey: Survey, texts: Sequence[str], old_rows: np.ndarray) -> Survey:
    """The same topics for a changed bank. `old_rows` has each problem's row in the survey, or -1 if it is new."""
    leading, shares = survey.leading[old_rows], survey.shares[old_rows]
    if len(new := np.flatnonzero(old_rows < 0)):
        proportions = (
            survey.topics.transform([texts[row] for row in new.tolist()]).fillna(0).to_numpy(np.float32)
        )
        numbers, shares[new] = leading_topics(proportions)
        leading[new] = numbers * proportions.any(axis=1, keepdims=True)
    return replace(survey, leading=leading, shares=shares)


def leading_topics(proportions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of each row's largest topics, and their shares.

    >>> leading_topics(np.array([[0.25, 0.75]]))[0].tolist()
    [[2, 1]]
    """
    blocks = np.array_split(proportions, len(proportions) // 10_000 + 1)
    order = np.vstack([np.argsort(-block, axis=1)[:, :LEADING_TOPICS].astype(np.int16) for block in blocks])
    return order + 1, np.take_along_axis(proportions, order, axis=1)
