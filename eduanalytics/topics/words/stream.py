"""A whole bank's words as one array of numbers, so that each distinct word is handled once."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from eduanalytics.topics.words.recoding import recode, scan

BREAK = 0
"""The number of the empty word, which stands for a dropped word and ends every text."""


@dataclass(frozen=True, eq=False)
class Stream:
    """`numbers` are positions in `words`, and `texts` says which text each belongs to."""

    words: list[str]
    numbers: np.ndarray
    texts: np.ndarray

    def renamed(self, names: list[str]) -> "Stream":
        """Give each word a new name. Words that get the same name become one."""
        number_of = {name: number for number, name in enumerate(dict.fromkeys(names))}
        renumbered = np.array([number_of[name] for name in names], np.int32)
        return Stream(list(number_of), renumbered[self.numbers], self.texts)

    def recoded(self) -> "Stream":
        return self.renamed(["", *map(recode, self.words[1:])])


def scan_all(texts: Sequence[str]) -> Stream:
    """What `scan` finds in every text.

    >>> stream = scan_all(["Add 2", "add"])
    >>> stream.words, stream.numbers.tolist(), stream.texts.tolist()
    (['', 'add', '2'], [1, 2, 0, 1, 0], [0, 0, 0, 1, 1])
    """
    number_of: defaultdict[str, int] = defaultdict(count(1).__next__)
    numbers, lengths = array("i"), []
    for text in texts:
        found = scan(text)
        numbers.extend(map(number_of.__getitem__, found))
        numbers.append(BREAK)
        lengths.append(len(found) + 1)
    owners = np.repeat(np.arange(len(texts), dtype=np.int32), lengths)
    return Stream(["", *number_of], np.asarray(numbers), owners)
