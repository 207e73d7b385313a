"""Sentences as sparse counts of their stems and of neighbouring pairs of stems."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from eduanalytics.text.stop_words import STOP_WORDS
from eduanalytics.text.words import stem, words


@dataclass(frozen=True, eq=False)
class Terms:
    """The terms of S sentences: V stems, and P pairs of them.

    Attributes:
        columns: Each stem's column. A stop word is its own stem.
        is_content: V, false for stop words.
        pairs: P sorted codes, first column * V + second column.
        counts: S x (V + P), stems and then pairs.
        content: S x V, the counts without stop words.
        idf: V, log(1 + S / sentences with the stem), and 0 for stop words.
        vectors: S x V, TF-IDF rows of length 1.
    """

    language: str
    columns: dict[str, int]
    is_content: np.ndarray
    pairs: np.ndarray
    counts: csr_array
    content: csr_array
    idf: np.ndarray
    vectors: csr_array

    @cached_property
    def is_pair(self) -> np.ndarray:
        """V + P."""
        return np.arange(self.counts.shape[1]) >= len(self.columns)

    @cached_property
    def halves(self) -> tuple[np.ndarray, np.ndarray]:
        """V + P each: the columns of a pair's first and second stem. A stem is both its own halves."""
        stems = np.arange(len(self.columns))
        first, second = np.divmod(self.pairs, len(self.columns))
        return np.append(stems, first), np.append(stems, second)

    @cached_property
    def has_content(self) -> np.ndarray:
        """V + P, false for stop words and pairs of them."""
        first, second = self.halves
        return self.is_content[first] | self.is_content[second]

    def function_terms(self) -> dict[int, str]:
        """The stop words and pairs of them, by column."""
        names, (first, second) = list(self.columns), self.halves
        return {
            column: f"{names[first[column]]} {names[second[column]]}"
            if self.is_pair[column]
            else names[column]
            for column in np.flatnonzero(~self.has_content).tolist()
        }

    def total(self, texts: Sequence[str]) -> np.ndarray:
        """V + P counts in all the texts together."""
        return self.count(texts).sum(axis=0)

    def count(self, texts: Sequence[str]) -> csr_array:
        """Texts x (V + P) counts, without the terms that no sentence has."""
        size = len(self.columns)
        rows, stems = _flattened(
            [self.columns.get(term(word, self.language), -1) for word in words(text)] for text in texts
        )
        pair_rows, codes = _pairs(rows, stems, size)
        places = np.searchsorted(self.pairs, codes)
        known, met = stems >= 0, np.searchsorted(self.pairs, codes, side="right") > places
        return _tally(
            np.concatenate([rows[known], pair_rows[met]]),
            np.concatenate([stems[known], size + places[met]]),
            shape=(len(texts), self.counts.shape[1]),
        )

    def vectorise(self, texts: Sequence[str]) -> csr_array:
        """Texts x V TF-IDF rows of length 1."""
        return unit_rows(self.count(texts)[:, : len(self.columns)] * self.idf)


def term(word: str, language: str) -> str:
    """What a lower-case word counts as: its stem, or itself if it is a stop word."""
    return word if word in STOP_WORDS[language] else stem(word, language)


def index_terms(texts: Sequence[str], language: str) -> Terms:
    """Count the terms of each text."""
    spellings: defaultdict[str, int] = defaultdict(count().__next__)
    rows, spelt = _flattened(list(map(spellings.__getitem__, words(text))) for text in texts)
    columns: dict[str, int] = {}
    column_of = [columns.setdefault(term(word, language), len(columns)) for word in spellings]
    stems, size = np.array(column_of, dtype=np.int64)[spelt], len(columns)
    is_content = np.array([name not in STOP_WORDS[language] for name in columns], dtype=bool)

    pair_rows, codes = _pairs(rows, stems, size)
    pairs, pair_columns = np.unique(codes, return_inverse=True)
    counts = _tally(
        np.concatenate([rows, pair_rows]),
        np.concatenate([stems, size + pair_columns]),
        shape=(len(texts), size + len(pairs)),
    )
    kept = is_content[stems]
    content = _tally(rows[kept], stems[kept], shape=(len(texts), size))
    spread = np.bincount(content.indices, minlength=size)
    idf = is_content * np.log1p(len(texts) / np.maximum(spread, 1))
    return Terms(language, columns, is_content, pairs, counts, content, idf, unit_rows(content * idf))


def present(counts: csr_array) -> csr_array:
    """1 wherever there is a count."""
    return csr_array((np.ones(counts.nnz), counts.indices, counts.indptr), shape=counts.shape)


def unit_rows(matrix: csr_array) -> csr_array:
    """The matrix with each row scaled to length 1. An empty row stays empty."""
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    return csr_array(matrix * (1 / np.maximum(lengths, 1e-12))[:, None])


def summed_by(groups: np.ndarray, matrix: csr_array) -> csr_array:
    """One row for each group number, the sum of its members' rows."""
    members = np.arange(len(groups))
    return _tally(groups, members, shape=(int(groups.max()) + 1, len(groups))) @ matrix


def _flattened(texts: Iterable[list[int]]) -> tuple[np.ndarray, np.ndarray]:
    """The row and the number of every word."""
    lengths, numbers = [], []
    for text in texts:
        lengths.append(len(text))
        numbers += text
    return np.repeat(np.arange(len(lengths)), lengths), np.array(numbers, dtype=np.int64)


def _pairs(rows: np.ndarray, stems: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    neighbours = (rows[1:] == rows[:-1]) & (stems[1:] >= 0) & (stems[:-1] >= 0)
    return rows[1:][neighbours], (stems[:-1] * size + stems[1:])[neighbours]


def _tally(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows)), (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)
