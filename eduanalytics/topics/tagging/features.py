"""How alike two problems are, for tagging: by their words, the themes of the whole bank, and their meaning."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from eduanalytics.text.language import detect_language
from eduanalytics.text.meaning import Embedding
from eduanalytics.text.tokens import Tokens
from eduanalytics.text.vectors import document_frequency, lsa, tf_idf, unit_rows
from eduanalytics.text.words import root
from eduanalytics.topics.words.recoding import recode, scan

THEMES = 100
THEME_WEIGHT = 0.35
MEANING_WEIGHT = 0.3
_THEME_TEXTS = 20_000
_ROOT_LETTERS = 5


@dataclass(frozen=True, eq=False)
class Features:
    """Three views of each text: TF-IDF, its latent semantic analysis, and meaning, which may have no columns."""

    words: sparse.csr_array
    themes: np.ndarray
    meaning: np.ndarray

    def take(self, rows: np.ndarray) -> "Features":
        return Features(self.words[rows], self.themes[rows], self.meaning[rows])

    def similarity(self, others: "Features") -> np.ndarray:
        """A kernel, these texts x the others. Cubing leaves only close themes alike."""
        themes = self.themes @ others.themes.T
        themes *= THEME_WEIGHT * themes * themes
        kernel = themes + (1 - THEME_WEIGHT) * (self.words @ others.words.T).toarray()
        if self.meaning.shape[1]:
            kernel *= 1 - MEANING_WEIGHT
            kernel += MEANING_WEIGHT * np.square(self.meaning @ others.meaning.T)
        return kernel


def describe(texts: Sequence[str], embedding: Embedding) -> Features:
    words = unit_rows(sparse.hstack(list(_weighted_views(texts)), "csr"))
    themes = lsa(words, words[:: len(texts) // _THEME_TEXTS + 1], THEMES, 2)
    return Features(words, unit_rows(themes), embedding.vectors)


def _weighted_views(texts: Sequence[str]) -> Iterator[sparse.csr_array]:
    """Read each text three ways, as some skills show in a number, some in a word and some in a formula's shape."""
    written, language = Tokens.of(map(scan, texts)), detect_language(texts)
    roots = written.renamed(lambda found: root(recode(found), language))
    # Cut short, they also join the forms of a language that `root` does not know.
    roots = roots.renamed(lambda word: word[:_ROOT_LETTERS] if word.isalpha() else word)
    shapes = written.renamed(lambda found: recode(found) or found)
    views = [(written, 1, 1.0), (written, 2, 0.5), (roots, 1, 2.0), (shapes, 2, 1.0), (shapes, 3, 0.5)]
    for tokens, length, weight in views:
        places, codes = tokens.ngrams(length)
        columns, distinct = pd.factorize(codes)
        counts = tokens.count(places, columns, len(distinct), np.float32)
        yield tf_idf(counts, sublinear=True)[:, document_frequency(counts) > 1] * weight**0.5
