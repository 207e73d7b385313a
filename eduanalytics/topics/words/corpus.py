"""A bank as the model reads it: the word counts of its distinct problems."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.topics.words.vocabulary import Vocabulary, learn_vocabulary

NO_ROW = -1


@dataclass(frozen=True, eq=False)
class Corpus:
    """`counts` has a row for each distinct bag of words. `rows` is each text's row, or NO_ROW if it has no words."""

    vocabulary: Vocabulary
    counts: sparse.csr_array
    rows: np.ndarray

    def counts_in(self, versions: list[str]) -> sparse.csr_array:
        """As `counts`, for another version of each text."""
        rows, firsts = np.unique(self.rows, return_index=True)
        return self.vocabulary.counts([versions[first] for first in firsts[rows != NO_ROW]])


def as_texts(texts: Iterable[object]) -> list[str]:
    """A bank's texts as a list, with anything missing as an empty text.

    Raises InputError past the limit on problems.
    """
    listed = [text if isinstance(text, str) else "" for text in texts]
    check_size(len(listed))
    return listed


def check_size(problems: int, file: str = "") -> None:
    """Raises InputError past the limit on problems."""
    if problems > limits.PROBLEMS:
        problem = f"The bank has {problems:,} problems, and the limit is {limits.PROBLEMS:,}."
        raise InputError(problem, limits.remedy("Split it by subject."), file=file)


def read_corpus(texts: list[str], vocabulary: Vocabulary | None = None) -> Corpus:
    """Count the words of texts, in a given vocabulary or in their own.

    >>> read_corpus(["Add 2 and 3.", "", "Add 4 and 5", "Add 1/2"]).rows.tolist()
    [0, -1, 0, 1]
    """
    place_of = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    if vocabulary is None:
        vocabulary, counts = learn_vocabulary(list(place_of))
    else:
        counts = vocabulary.counts(list(place_of))
    entries = np.column_stack([counts.indices, counts.data.astype(np.int32)])
    content, width = entries.tobytes(), 2 * entries.itemsize
    row_of = {b"": NO_ROW}
    bags = (content[width * start : width * end] for start, end in pairwise(counts.indptr.tolist()))
    rows = np.array([row_of.setdefault(bag, len(row_of) - 1) for bag in bags], np.int64)
    numbers, firsts = np.unique(rows, return_index=True)
    return Corpus(vocabulary, counts[firsts[numbers != NO_ROW]], rows[[place_of[text] for text in texts]])
