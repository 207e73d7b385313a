"""How alike two problems are, for tagging: by their words, and by the themes of the whole bank."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from eduanalytics.text.vectors import spread, tally, unit_rows
from eduanalytics.topics.weighting import weighted
from eduanalytics.topics.words.recoding import recode
from eduanalytics.topics.words.stream import BREAK, Stream, scan_all

THEMES = 100
THEME_WEIGHT = 0.35
_THEME_TEXTS = 20_000
_PREFIX_LETTERS = 5


@dataclass(frozen=True, eq=False)
class Features:
    """Two views of each text, as rows of unit length: TF-IDF, and its latent semantic analysis."""

    words: sparse.csr_array
    themes: np.ndarray

    def take(self, rows: np.ndarray) -> "Features":
        return Features(self.words[rows], self.themes[rows])

    def likeness(self, others: "Features") -> np.ndarray:
        """A kernel, these texts x the others. Cubing leaves only close themes alike."""
        themes = self.themes @ others.themes.T
        themes *= THEME_WEIGHT * themes * themes
        return themes + (1 - THEME_WEIGHT) * (self.words @ others.words.T).toarray()


def describe(texts: Sequence[str]) -> Features:
    """Read each text three ways, as some skills show in a number, some in a word and some in a formula's shape."""
    from sklearn.utils.extmath import randomized_svd

    written = scan_all(texts)
    recoded = written.recoded()
    # Cutting words short joins their forms in any language.
    prefixes = recoded.renamed([word[:_PREFIX_LETTERS] if word.isalpha() else word for word in recoded.words])
    shapes = written.renamed(["", *(recode(found) or found for found in written.words[1:])])
    views = [(written, 1, 1.0), (written, 2, 0.5), (prefixes, 1, 2.0), (shapes, 2, 1.0), (shapes, 3, 0.5)]
    parts = []
    for stream, length, weight in views:
        counts = _runs(stream, length, len(texts))
        is_shared = spread(counts) > 1
        parts.append(weighted(counts)[:, is_shared] * weight**0.5)
    # One empty column, so that texts with nothing in common still make a matrix.
    words = unit_rows(sparse.hstack([*parts, sparse.csr_array((len(texts), 1), dtype=np.float32)], "csr"))

    sample = words[:: len(texts) // _THEME_TEXTS + 1]
    used = np.union1d(sample.indices, [0])
    axes = randomized_svd(sample[:, used], THEMES, n_iter=2, random_state=0)[2]
    return Features(words, unit_rows(words[:, used] @ axes.T))


def _runs(stream: Stream, length: int, texts: int) -> sparse.csr_array:
    """How often each text uses each run of `length` words."""
    keys, is_whole = stream.numbers.astype(np.int64), stream.numbers != BREAK
    for step in range(1, length):
        keys = keys[:-1] * len(stream.words) + stream.numbers[step:]
        is_whole = is_whole[:-1] & (stream.numbers[step:] != BREAK)
    columns, distinct = pd.factorize(keys[is_whole])
    return tally(stream.texts[: len(keys)][is_whole], columns, (texts, len(distinct)), np.float32)
