"""Filling a word budget with sentences: down a ranking, or greedily by what each one adds."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np
from scipy.sparse import csr_array

from eduanalytics.text.vectors import present

# (columns, how often the extract has each) -> what one more of each is worth. It must never rise.
Worth = Callable[[np.ndarray, np.ndarray], np.ndarray]

REPEAT_FROM = 0.7
_SMALLEST_RESERVE = 20
# The last few words stay unused rather than go to a sentence far poorer than the first that did not fit.
_FILLER_FROM = 0.7
# Thousands of sentences of equal worth would all be weighed again after every pick, so a long search settles.
_PATIENCE, _NEAR_ENOUGH = 300, 0.9


class Extract:
    """The sentences taken so far, in the order they were taken, and the words left."""

    def __init__(self, lengths: np.ndarray, vectors: csr_array, budget: int) -> None:
        self.positions: list[int] = []
        self.left = budget
        self.lengths, self._vectors = lengths, vectors
        self._holders: defaultdict[int, list[dict[int, float]]] = defaultdict(list)

    def fits(self, position: int) -> bool:
        return self.lengths[position] <= self.left

    def add(self, position: int) -> None:
        self.positions.append(position)
        self.left -= int(self.lengths[position])
        vector = self._vector(position)
        for column in vector:
            self._holders[column].append(vector)

    def repeats(self, position: int) -> bool:
        """MEAD's re-ranker: whether the sentence's cosine with one already taken is 0.7 or more."""
        vector = self._vector(position)
        # So close a sentence shares one of these, the rarest roots, or else too little length is left.
        unseen = 1.0
        for column in sorted(vector, key=lambda column: len(self._holders[column])):
            if unseen < REPEAT_FROM**2:
                break
            unseen -= vector[column] ** 2
            for other in self._holders[column]:
                if (
                    sum(vector[shared] * other[shared] for shared in vector.keys() & other.keys())
                    >= REPEAT_FROM
                ):
                    return True
        return False

    def _vector(self, position: int) -> dict[int, float]:
        row = slice(*self._vectors.indptr[position : position + 2])
        return dict(zip(self._vectors.indices[row].tolist(), self._vectors.data[row].tolist(), strict=True))


class Reserves:
    """Words held back for each reading, until it has used them or too few are left for a sentence."""

    def __init__(self, readings: np.ndarray, words: np.ndarray) -> None:
        self._readings = readings.tolist()
        self._words = np.where(words >= _SMALLEST_RESERVE, words, 0).astype(int).tolist()
        self.total = sum(self._words)

    def held_from(self, position: int) -> int:
        """The words that this sentence may not use."""
        return self.total - self._words[self._readings[position]]

    def use(self, position: int, words: int) -> None:
        reading = self._readings[position]
        rest = self._words[reading] - words
        rest = rest if rest >= _SMALLEST_RESERVE else 0
        self.total -= self._words[reading] - rest
        self._words[reading] = rest


def fill_in_order(extract: Extract, ranking: Iterable[int]) -> None:
    """Take each sentence that fits and repeats no other."""
    for position in ranking:
        if extract.fits(position) and not extract.repeats(position):
            extract.add(position)


def fill_greedily(
    extract: Extract,
    candidates: np.ndarray,
    counts: csr_array,
    have: np.ndarray,
    worth: Worth,
    costs: np.ndarray,
    reserves: Reserves | None = None,
) -> None:
    """Take the candidate whose terms are worth most for its cost, again and again.

    `counts` and `costs` have a row for each candidate, and `have` counts the terms already taken. Worth only
    falls, so a gain that is still the best when brought up to date needs no others (Minoux, 1978).
    """
    values = worth(np.arange(len(have)), have)
    bounds, lengths, prices = counts.indptr.tolist(), extract.lengths[candidates].tolist(), costs.tolist()
    heap = list(zip((-(present(counts) @ values) / costs).tolist(), range(len(candidates)), strict=True))
    heapq.heapify(heap)
    positions = candidates.tolist()
    bar, stale = None, 0
    while heap:
        _, row = heapq.heappop(heap)
        if lengths[row] > extract.left and bar is not None:
            continue
        position = positions[row]
        held = reserves.held_from(position) if reserves else 0
        if held and lengths[row] > extract.left - held:
            continue
        span = slice(bounds[row], bounds[row + 1])
        columns = counts.indices[span]
        gain = sum(values.take(columns).tolist()) / prices[row]
        if heap and gain < -heap[0][0] * (1 if stale < _PATIENCE else _NEAR_ENOUGH):
            heapq.heappush(heap, (-gain, row))
            stale += 1
        elif gain <= (bar or 0):
            return
        elif lengths[row] > extract.left:
            bar = _FILLER_FROM * gain if extract.positions else 0
        elif not extract.repeats(position):
            stale = 0
            extract.add(position)
            if reserves:
                reserves.use(position, lengths[row])
            have[columns] += counts.data[span]
            values[columns] = worth(columns, have[columns])
