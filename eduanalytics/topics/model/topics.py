"""Fitted topics, with labels, and the classification of new problems."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked, index_of, labelled_like
from eduanalytics.topics.model.ctm import Parameters, infer
from eduanalytics.topics.words.corpus import NO_ROW, Corpus, as_texts, read_corpus
from eduanalytics.topics.words.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Topics:
    """All that is needed to classify a problem. Topics are numbered from 1, the largest first."""

    vocabulary: Vocabulary
    parameters: Parameters

    @property
    def numbers(self) -> pd.Index:
        return pd.RangeIndex(1, len(self.parameters.mu) + 1, name="topic")

    @property
    def word_probabilities(self) -> pd.DataFrame:
        """Topics x words. Each row sums to 1."""
        return pd.DataFrame(self.parameters.beta.T, self.numbers, self.vocabulary.words)

    @property
    def correlations(self) -> pd.DataFrame:
        """Topics x topics: how much two topics rise and fall together from one problem to the next."""
        return pd.DataFrame(self.parameters.correlations, self.numbers, self.numbers)

    @checked
    def tokens(self, texts: Iterable[str | None]) -> list[list[str]] | pd.Series:
        """For each text, the words as the model sees them."""
        return labelled_like(texts, self.vocabulary.tokens(as_texts(texts)))

    @checked
    def transform(self, texts: Iterable[str | None]) -> pd.DataFrame:
        """The proportions (texts x topics) of any texts, without refitting. NaN where no word is known."""
        corpus = read_corpus(as_texts(texts), self.vocabulary)
        proportions = for_each_text(infer(corpus.counts, self.parameters), corpus)
        return pd.DataFrame(proportions, index_of(texts), self.numbers)


@dataclass(frozen=True, eq=False)
class TopicModel(Topics):
    """Topics, and the `proportions` of the texts they were fitted to: a row for each, NaN if it has no words."""

    proportions: pd.DataFrame


def for_each_text(values: np.ndarray, corpus: Corpus, missing: float = np.nan) -> np.ndarray:
    """Give each text the values of its distinct problem."""
    if not len(values):
        return np.full((len(corpus.rows), *values.shape[1:]), missing, values.dtype)
    by_text = values[corpus.rows]
    by_text[corpus.rows == NO_ROW] = missing
    return by_text
