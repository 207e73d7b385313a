"""Many texts split at white space by Arrow, so that only the distinct runs become Python objects."""

from collections.abc import Iterable
from string import punctuation

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from eduanalytics.text.tokens import BREAK, Tokens
from eduanalytics.text.words import roots, words


class Runs:
    """What `str.split` makes of each text.

    >>> runs = Runs(["P-waves arrive.", "", "Waves?"])
    >>> runs.sizes.tolist(), runs.roots("en").words, runs.roots("en").numbers.tolist()
    ([2, 0, 1], ['p', 'wave', 'arriv'], [0, 1, 2, -1, -1, 1, -1])
    """

    def __init__(self, texts: Iterable[str]) -> None:
        # Each text gets one more run, which becomes its BREAK.
        ended = [f"{text if text.isprintable() else _plain(text)} .".lstrip() for text in texts]
        runs = pc.ascii_split_whitespace(pc.ascii_lower(pa.array(ended, pa.large_string())))
        numbered = pc.ascii_trim(runs.values, punctuation).dictionary_encode()
        self._distinct: list[str] = numbered.dictionary.to_pylist()
        self._numbers, bounds = numbered.indices.to_numpy().astype(np.intp), runs.offsets.to_numpy()
        self._numbers[bounds[1:] - 1] = BREAK
        self.sizes = np.diff(bounds).astype(np.intp) - 1

    def roots(self, language: str) -> Tokens:
        """The roots of each text's `words`. Most runs are one word as they stand."""
        found: list[str] = []
        sizes = np.ones(len(self._distinct) + 1, np.intp)  # the last for BREAK
        for number, run in enumerate(self._distinct):
            if run.isalnum() and run.isascii():
                found.append(run)
            else:
                found += (own := words(run))
                sizes[number] = len(own)
        ends, times = np.cumsum(sizes)[self._numbers], sizes[self._numbers]
        # A run's words are the `times` before its `ends`, in `found`.
        positions = np.repeat(ends - np.cumsum(times), times) + np.arange(times.sum())
        rows = np.repeat(np.arange(len(self.sizes), dtype=np.int32), self.sizes + 1).repeat(times)
        return Tokens(found, positions, rows, len(self.sizes)).named(roots(found, language))


def _plain(text: str) -> str:
    """With ASCII spaces only, and without the lone surrogates that Arrow refuses."""
    return " ".join(text.split()).encode(errors="replace").decode()
