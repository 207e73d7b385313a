"""The one index by which texts are matched: their roots, and neighbouring pairs of roots."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count

import numpy as np
from scipy.sparse import csc_array, csr_array

from eduanalytics.text.runs import Runs
from eduanalytics.text.stop_words import STOP_WORDS
from eduanalytics.text.tokens import BREAK, Tokens
from eduanalytics.text.vectors import inverse_document_frequency, present, tf_idf
from eduanalytics.text.words import root, roots, words


class TermIndex:
    """The terms of S texts: V roots, and P pairs of them. All but the roots are worked out when first asked for.

    Attributes:
        lengths: S, words as `str.split` counts them.
        columns: Each root's column.
        is_content: V, false for stop words.
        content: S x V, the counts without stop words.

    >>> TermIndex(["The plates sink.", "A plate moves."], "en").mentions(["plate", "sink"]).tolist()
    [[1.0, 1.0], [1.0, 0.0]]
    """

    def __init__(self, texts: Iterable[str], language: str) -> None:
        self.language = language
        runs = Runs(texts)
        self.lengths = runs.sizes
        self._tokens = tokens = runs.roots(language)
        self.columns = dict(zip(tokens.words, count()))
        self.is_content = ~np.fromiter(map(STOP_WORDS[language].__contains__, self.columns), bool)
        places = np.flatnonzero(np.append(self.is_content, False).take(tokens.numbers))
        self.content = tokens.count(places, tokens.numbers[places], len(self.columns))

    @cached_property
    def idf(self) -> np.ndarray:
        """V, and 0 for stop words."""
        return self.is_content * inverse_document_frequency(self.content)

    @cached_property
    def vectors(self) -> csr_array:
        """S x V, TF-IDF rows of length 1."""
        return tf_idf(self.content, self.idf)

    @cached_property
    def counts(self) -> csr_array:
        """S x (V + P), roots and then pairs."""
        tokens, (_, pair_places, pairs) = self._tokens, self._pairs
        places = np.flatnonzero(tokens.numbers != BREAK)
        columns = np.append(tokens.numbers[places], len(self.columns) + pairs)
        return tokens.count(np.append(places, pair_places), columns, len(self.is_pair))

    @cached_property
    def held(self) -> csr_array:
        """S x (V + P), 1 wherever there is a count."""
        return present(self.counts)

    @cached_property
    def occurrences(self) -> np.ndarray:
        """V + P counts in all the texts together."""
        return np.bincount(self.counts.indices, self.counts.data, self.counts.shape[1])

    @cached_property
    def is_pair(self) -> np.ndarray:
        """V + P."""
        return np.arange(len(self.columns) + len(self._pairs[0])) >= len(self.columns)

    @cached_property
    def halves(self) -> tuple[np.ndarray, np.ndarray]:
        """V + P each: the columns of a pair's first and second root. A root is both its own halves."""
        roots = np.arange(len(self.columns))
        first, second = np.divmod(self._pairs[0], len(self.columns))
        return np.append(roots, first), np.append(roots, second)

    @cached_property
    def has_content(self) -> np.ndarray:
        """V + P, false for stop words and pairs of them."""
        first, second = self.halves
        return self.is_content[first] | self.is_content[second]

    def function_terms(self) -> dict[int, str]:
        """The stop words and pairs of them, by column."""
        names, columns = self._tokens.words, np.flatnonzero(~self.has_content)
        firsts, seconds = (half[columns].tolist() for half in self.halves)
        return {
            column: names[first] if column < len(names) else f"{names[first]} {names[second]}"
            for column, first, second in zip(columns.tolist(), firsts, seconds, strict=True)
        }

    def idf_of(self, roots: Iterable[str]) -> np.ndarray:
        """The IDF of any roots. One that no text has gets the highest."""
        highest = 1 + np.log1p(self._tokens.size)
        return np.array([self.idf[self.columns[name]] if name in self.columns else highest for name in roots])

    def mentions(self, roots: Sequence[str]) -> np.ndarray:
        """S x the given roots: how often each text has each."""
        known = [place for place, name in enumerate(roots) if name in self.columns]
        found = np.zeros((self._tokens.size, len(roots)), np.float32)
        found[:, known] = self._by_column[:, [self.columns[roots[place]] for place in known]].toarray()
        return found

    def marked(self, words: Iterable[str]) -> np.ndarray:
        """V + P: 1 for the roots of these lower-case words."""
        marks = np.zeros(len(self.is_pair))
        marks[
            [self.columns[name] for word in words if (name := root(word, self.language)) in self.columns]
        ] = 1
        return marks

    def uses(self, first: str, second: str | None = None) -> int:
        """How often the texts have a root, or one root right before another."""
        column = self.column(first, second)
        return 0 if column is None else int(self.occurrences[column])

    def column(self, first: str, second: str | None = None) -> int | None:
        """That of a root, or of one root right before another, if the texts have it."""
        column = self.columns.get(first)
        if column is None or not second:
            return column
        if second not in self.columns:
            return None
        codes, code = self._pairs[0].data, column * len(self.columns) + self.columns[second]
        place = bisect_left(codes, code)
        return len(self.columns) + place if place < len(codes) and codes[place] == code else None

    def total(self, texts: Iterable[str]) -> np.ndarray:
        """V + P counts in all of some other texts together."""
        tokens = self._read(texts)
        codes = tokens.ngrams(2)[1]
        first, last = (np.searchsorted(self._pairs[0], codes, side) for side in ("left", "right"))
        columns = np.append(tokens.numbers[tokens.numbers != BREAK], len(self.columns) + first[first < last])
        return np.bincount(columns, minlength=len(self.is_pair)).astype(float)

    def count_roots(self, texts: Iterable[str]) -> csr_array:
        """Other texts x V counts."""
        return self._read(texts).counts()

    def vectorise(self, texts: Iterable[str]) -> csr_array:
        """Other texts x V TF-IDF rows of length 1."""
        return tf_idf(self.count_roots(texts), self.idf)

    @cached_property
    def _pairs(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The P codes in order; and where each pair occurs, with its position among them."""
        places, codes = self._tokens.ngrams(2)
        distinct, columns = np.unique(codes, return_inverse=True)
        return distinct, places, columns

    @cached_property
    def _by_column(self) -> csc_array:
        return self.content.tocsc()

    def _read(self, texts: Iterable[str]) -> Tokens:
        written = Tokens.of(map(words, texts))
        return written.named(roots(written.words, self.language)).within(self.columns)
