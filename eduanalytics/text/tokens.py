"""The words of many texts as one array of numbers, so that each distinct word is handled once.

Every count matrix is made here. scikit-learn's CountVectorizer takes six times as long over words and pairs.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.sparse import csr_array

BREAK = -1
"""The number that stands for a dropped word, and ends every text."""


@dataclass(frozen=True, eq=False)
class Tokens:
    """`numbers` are positions in `words`, and `rows` says which of the `size` texts each belongs to.

    >>> tokens = Tokens.of([["Add", "2"], ["add"]]).renamed(str.lower)
    >>> tokens.words, tokens.numbers.tolist(), tokens.counts().toarray().tolist()
    (['add', '2'], [0, 1, -1, 0, -1], [[1.0, 1.0], [1.0, 0.0]])
    """

    words: list[str]
    numbers: np.ndarray
    rows: np.ndarray
    size: int

    @classmethod
    def of(cls, texts: Iterable[Sequence[str]]) -> "Tokens":
        number_of: defaultdict[str, int] = defaultdict(count().__next__)
        numbers, lengths = list[int](), []
        for words in texts:
            numbers += map(number_of.__getitem__, words)
            numbers.append(BREAK)
            lengths.append(len(words) + 1)
        rows = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        return cls(list(number_of), np.fromiter(numbers, np.int32, len(numbers)), rows, len(lengths))

    def renamed(self, rename: Callable[[str], str]) -> "Tokens":
        return self.named(map(rename, self.words))

    def named(self, names: Iterable[str]) -> "Tokens":
        """Give each word a new name. Words that get the same name become one, and those that get "" are dropped."""
        number_of: defaultdict[str, int] = defaultdict(count().__next__, {"": BREAK})
        numbers = self.look_up(list(map(number_of.__getitem__, names)), BREAK, np.int32)
        return Tokens(list(number_of)[1:], numbers, self.rows, self.size)

    def look_up(self, values: Sequence[object], at_break: object, dtype: type) -> np.ndarray:
        """For each token, its word's entry in `values`."""
        return np.array([*values, at_break], dtype).take(self.numbers)

    def within(self, column_of: dict[str, int]) -> "Tokens":
        """The same texts, numbered by another vocabulary. Words that it lacks are dropped."""
        numbers = self.look_up([column_of.get(word, BREAK) for word in self.words], BREAK, np.int32)
        return Tokens(list(column_of), numbers, self.rows, self.size)

    def counts(self, dtype: type = float) -> csr_array:
        """Texts x words."""
        kept = self.numbers != BREAK
        return self.count(kept, self.numbers[kept], len(self.words), dtype)

    def ngrams(self, length: int) -> tuple[np.ndarray, np.ndarray]:
        """Where each unbroken run of `length` words starts, and its code: their numbers in base len(words)."""
        codes, is_whole = self.numbers.astype(np.int64), self.numbers != BREAK
        for step in range(1, length):
            codes = codes[:-1] * len(self.words) + self.numbers[step:]
            is_whole = is_whole[:-1] & (self.numbers[step:] != BREAK)
        return np.flatnonzero(is_whole), codes[is_whole]

    def count(self, places: np.ndarray, columns: np.ndarray, width: int, dtype: type = float) -> csr_array:
        """Texts x `width`: how often each text has each column, given those of the tokens at `places`."""
        # A row and a column as one number: numpy sorts those faster than scipy sorts each row.
        cells, times = np.unique(self.rows[places].astype(np.int64) << 32 | columns, return_counts=True)
        bounds = np.searchsorted(cells, np.arange(self.size + 1) << 32).astype(np.int32)
        return csr_array((times.astype(dtype), cells.astype(np.int32), bounds), (self.size, width))
