"""Filling a word budget with sentences: down a ranking, or greedily by what each one adds."""

from collections.abc import Callable, Iterable, Sequence
from math import fsum

import numpy as np
from scipy.sparse import csr_array

from eduanalytics.summaries.selection.context import LONGEST_LEAD_IN
from eduanalytics.text.vectors import present

# (columns, how often the extract has each) -> what one more of each is worth. It must never rise.
Worth = Callable[[np.ndarray, np.ndarray], np.ndarray]

# position -> the positions that must be quoted for it, itself included, or none if it cannot be quoted.
Quotation = Callable[[int], Sequence[int]]

REPEAT_FROM = 0.7
_SMALLEST_RESERVE = 20
# The last few words stay unused rather than go to a sentence far poorer than the first that did not fit.
_FILLER_FROM = 0.7
# After each pick only this many sentences are weighed again, until the best of them falls well behind the rest.
_SHORTLIST, _NEAR_ENOUGH = 300, 0.9


class Extract:
    """The sentences taken so far, in the order they were taken, and the words left."""

    def __init__(self, lengths: np.ndarray, vectors: csr_array, budget: int) -> None:
        self.positions: list[int] = []
        self.left = budget
        self.lengths, self._vectors = lengths, vectors
        self._holders: dict[int, list[dict[int, float]]] = {}

    def fits(self, position: int) -> bool:
        return self.lengths[position] <= self.left

    def add(self, position: int) -> None:
        self.positions.append(position)
        self.left -= int(self.lengths[position])
        vector = self._vector(position)
        for column in vector:
            self._holders.setdefault(column, []).append(vector)

    def repeats(self, position: int) -> bool:
        """MEAD's re-ranker: whether the sentence's cosine with one already taken is 0.7 or more."""
        vector = self._vector(position)
        # So close a sentence shares one of these, the rarest roots, or else too little length is left.
        shared = vector.keys() & self._holders.keys()
        unseen = sum([vector[column] ** 2 for column in shared])
        for column in sorted(shared, key=lambda column: len(self._holders[column])):
            if unseen < REPEAT_FROM**2 - 1e-9:
                break
            unseen -= vector[column] ** 2
            for other in self._holders[column]:
                if sum([vector[both] * other[both] for both in shared & other.keys()]) >= REPEAT_FROM:
                    return True
        return False

    def _vector(self, position: int) -> dict[int, float]:
        row = _span(self._vectors, position)
        return dict(zip(self._vectors.indices[row].tolist(), self._vectors.data[row].tolist(), strict=True))


class Reserves:
    """Words held back for each reading, until it has used them or too few are left for a sentence."""

    def __init__(self, readings: np.ndarray, words: np.ndarray) -> None:
        self._readings = readings
        self._words = np.where(words >= _SMALLEST_RESERVE, words, 0).astype(int)
        self.total = int(self._words.sum())

    def held_from(self, positions: np.ndarray) -> np.ndarray:
        """The words that each sentence may not use."""
        return self.total - self._words[self._readings[positions]]

    def use(self, position: int, words: int) -> None:
        reading = self._readings.item(position)
        reserved = self._words.item(reading)
        self._words[reading] = rest = reserved - words if reserved - words >= _SMALLEST_RESERVE else 0
        self.total -= reserved - rest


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
    quotation: Quotation = lambda position: (position,),
    leans: Callable[[int], bool] = lambda position: False,
) -> None:
    """Take the candidate whose terms are worth most for its cost, again and again, with those that it needs.

    `counts` and `costs` have a row for every sentence, and `have` counts the terms already taken.
    `leans` tells quickly that a sentence needs a lead-in, which may put it out of reach without a `quotation`.
    """
    search = _Search(extract, candidates, counts, have, worth, costs, quotation, leans)
    search.fill(reserves)
    if reserves and reserves.total:  # some reading could not use its share
        search.fill(None)


class _Search:
    """Worth only falls, so a sentence's last gain is a bound on its next (Minoux, 1978)."""

    def __init__(
        self,
        extract: Extract,
        candidates: np.ndarray,
        counts: csr_array,
        have: np.ndarray,
        worth: Worth,
        costs: np.ndarray,
        quotation: Quotation,
        leans: Callable[[int], bool],
    ) -> None:
        self.extract, self.counts, self.have, self.worth, self.costs = extract, counts, have, worth, costs
        self.held, self.values, self.quotation = present(counts), worth(np.arange(len(have)), have), quotation
        self.taken = set(extract.positions)
        # A bound on each gain: 0 once a sentence is out, and lowered by the lead-in that it needs.
        self.caps = np.zeros(len(costs))
        self.caps[candidates] = np.inf
        self.is_candidate, self.lengths, self.leans = self.caps > 0, extract.lengths.copy(), leans
        self.leaning: set[int] = set()
        self.bar: float | None = None

    def fill(self, reserves: Reserves | None) -> None:
        self.bar = None
        everyone = np.arange(len(self.costs))
        while (gains := self._gains(everyone, self.held, reserves)).max() > (self.bar or 0):
            rows, held, least = everyone, self.held, 0
            if len(rows) > _SHORTLIST:
                rows = np.sort(np.argsort(-gains, kind="stable")[:_SHORTLIST])
                held, gains, least = held[rows], gains[rows], _NEAR_ENOUGH * gains[rows].min()
            while gains[best := gains.argmax()] > max(least, self.bar or 0):
                position = int(rows[best])
                if self._offer(position, gains[best], reserves):
                    gains = self._gains(rows, held, reserves)
                else:
                    gains[best] = min(gains[best], self.caps[position])

    def _gains(self, rows: np.ndarray, held: csr_array, reserves: Reserves | None) -> np.ndarray:
        """0 for what does not fit, though the best such sentence is offered once, to set the bar."""
        gains = np.minimum(held @ self.values / self.costs[rows], self.caps[rows])
        if self.bar is None and not (reserves and reserves.total):
            return gains
        kept = reserves.held_from(rows) if reserves else 0
        return gains * ((self.lengths[rows] <= self.extract.left - kept) | ((kept == 0) & (self.bar is None)))

    def _offer(self, position: int, gain: float, reserves: Reserves | None) -> bool:
        """Take a sentence or lower its cap. True if the others must be weighed again."""
        if (
            position
            and position not in self.leaning
            and position - 1 not in self.taken
            and self.leans(position)
        ):
            self.leaning.add(position)
            firsts = range(max(position - LONGEST_LEAD_IN, 0), position)
            runs = ([at for at in range(first, position + 1) if at not in self.taken] for first in firsts)
            self.caps[position] = max(map(self._gain, runs))
            return False
        needed = self.quotation(position)
        wanted = [at for at in needed if at not in self.taken]
        if not wanted or not all(map(self.is_candidate.item, wanted)):
            self.caps[position] = 0
            return False
        known = self.caps[position], self.lengths[position]
        if len(wanted) > 1 and (weighed := (self._gain(wanted), self.extract.lengths[wanted].sum())) != known:
            self.caps[position], self.lengths[position] = weighed
            self.leaning.add(position)
            return weighed[0] >= gain or self.lengths[position] > self.extract.left - (
                reserves.total if reserves else 0
            )
        if self.lengths[position] > self.extract.left:
            self.bar = _FILLER_FROM * gain * bool(self.taken)
        elif any(map(self.extract.repeats, wanted)):
            self.caps[position] = 0
            return False
        else:
            if reserves:
                reserves.use(position, self.lengths.item(position))
            for at in wanted:
                self._take(at)
        return True

    def _gain(self, positions: list[int]) -> float:
        columns = set().union(*[self.counts.indices[_span(self.counts, at)].tolist() for at in positions])
        return fsum(map(self.values.item, columns)) / sum(map(self.costs.item, positions))

    def _take(self, position: int) -> None:
        self.extract.add(position)
        self.taken.add(position)
        self.caps[position] = 0
        # Widened once, as numpy would otherwise do at each look-up.
        row = _span(self.counts, position)
        columns = self.counts.indices[row].astype(np.intp)
        self.have[columns] = had = self.have[columns] + self.counts.data[row]
        self.values[columns] = self.worth(columns, had)
        if (after := position + 1) in self.leaning and self.caps[after]:  # its lead-in has become free
            self.caps[after], self.lengths[after] = np.inf, self.extract.lengths[after]


def _span(matrix: csr_array, row: int) -> slice:
    return slice(matrix.indptr.item(row), matrix.indptr.item(row + 1))
