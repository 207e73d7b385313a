"""Sentences as sparse counts of their stems and of neighbouring pairs of stems."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from eduanalytics.text.stop_words import STOP_WORDS
from eduanalytics.text.vectors import spread, tally, tf_idf
from eduanalytics.text.words import lemma, stem, words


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
        return np.bincount(self._occurrences(texts)[1], minlength=len(self.is_pair)).astype(float)

    def count_stems(self, texts: Sequence[str]) -> csr_array:
        """Texts x V counts."""
        rows, columns = self._occurrences(texts)
        single = ~self.is_pair[columns]
        return tally(rows[single], columns[single], shape=(len(texts), len(self.columns)))

    def vectorise(self, texts: Sequence[str]) -> csr_array:
        """Texts x V TF-IDF rows of length 1."""
        return tf_idf(self.count_stems(texts), self.idf)

    def _occurrences(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The row and column of each term in the texts, leaving out those that no sentence has."""
        size = len(self.columns)
        found = [[self.columns.get(term(word, self.language), -1) for word in words(text)] for text in texts]
        rows, stems = _flattened(found)
        pair_rows, codes = _pairs(rows, stems, size)
        places = np.searchsorted(self.pairs, codes)
        known, met = stems >= 0, np.searchsorted(self.pairs, codes, side="right") > places
        return np.append(rows[known], pair_rows[met]), np.append(stems[known], size + places[met])


def term(word: str, language: str) -> str:
    """What a lower-case word counts as: its stem, or itself if it is a stop word."""
    if word in STOP_WORDS[language]:
        return word
    # Snowball alone leaves German verb forms apart: "entsteht", "entstehen", "entstand".
    return stem(lemma(word, language) if language == "de" else word, language)


def index_terms(texts: Sequence[str], language: str) -> Terms:
    """Count the terms of each text."""
    columns, rows, stems = _stems(texts, language)
    size = len(columns)
    is_content = np.array([name not in STOP_WORDS[language] for name in columns], dtype=bool)

    pair_rows, codes = _pairs(rows, stems, size)
    pairs, pair_columns = np.unique(codes, return_inverse=True)
    counts = tally(
        np.concatenate([rows, pair_rows]),
        np.concatenate([stems, size + pair_columns]),
        shape=(len(texts), size + len(pairs)),
    )
    kept = is_content[stems]
    content = tally(rows[kept], stems[kept], shape=(len(texts), size))
    idf = is_content * np.log1p(len(texts) / np.maximum(spread(content), 1))
    return Terms(language, columns, is_content, pairs, counts, content, idf, tf_idf(content, idf))


def summed_by(groups: np.ndarray, matrix: csr_array) -> csr_array:
    """One row for each group number, the sum of its members' rows. Groups are in ascending order."""
    starts = np.searchsorted(groups, np.arange(groups[-1] + 2))
    members = np.ones(len(groups)), np.arange(len(groups), dtype=np.int32), starts.astype(np.int32)
    return csr_array(members, shape=(len(starts) - 1, len(groups))) @ matrix


def _stems(texts: Sequence[str], language: str) -> tuple[dict[str, int], np.ndarray, np.ndarray]:
    """The stems' columns, and the row and column of every word.

    What stands between two spaces repeats so often that each distinct piece is analysed only once.
    """
    pieces: defaultdict[str, int] = defaultdict(count().__next__)
    rows, written = _flattened(list(map(pieces.__getitem__, text.split())) for text in texts)
    columns: dict[str, int] = {}
    piece_of, stems = _flattened(
        [columns.setdefault(term(word, language), len(columns)) for word in words(piece)] for piece in pieces
    )
    sizes = np.bincount(piece_of, minlength=len(pieces))
    repeats = sizes[written]
    offsets = np.repeat(np.cumsum(sizes)[written] - np.cumsum(repeats), repeats)
    return columns, np.repeat(rows, repeats), stems[offsets + np.arange(len(offsets))]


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
