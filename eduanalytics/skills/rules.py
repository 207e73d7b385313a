"""How several exams' results on a skill set become one share."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from eduanalytics.skills.thresholds import LATEST_SHARE

# Shares that are equal on paper differ by less, and those that differ on paper by more.
_ROUNDING = 1e-9


class Count(NamedTuple):
    """Arrays of one shape: questions passed or points earned, out of how many, on how many marked questions."""

    score: np.ndarray
    out_of: np.ndarray
    marked: np.ndarray

    @property
    def percent(self) -> np.ndarray:
        return 100.0 * self.score / self.out_of

    def plus(self, other: "Count") -> "Count":
        return Count(*map(np.add, self, other))

    def unless(self, replaced: np.ndarray, other: "Count") -> "Count":
        return Count(*(np.where(replaced, new, old) for old, new in zip(self, other, strict=True)))


class Combined(NamedTuple):
    """The share, the plain count behind it, and how many equal questions would tell as much."""

    percent: np.ndarray
    behind: Count
    worth: np.ndarray


def combine(rule: str, exams: Iterable[tuple[Count, float]]) -> Combined:
    """Apply a counting rule to each exam's count and weight, the earliest first.

    An exam in which a student has no mark on the set is passed over, so an absence is never a zero.
    """
    if rule in ("latest", "best"):
        kept = _one_exam((count for count, _ in exams), is_best=rule == "best")
        return Combined(kept.percent, kept, kept.marked)
    return _recent(exams) if rule == "recent" else _every(exams)


def _nothing() -> Count:
    return Count(*np.zeros((3, 1, 1)))


def _one_exam(counts: Iterable[Count], is_best: bool) -> Count:
    """Of two exams that are equally the best, the one with more questions is the better evidence."""
    kept = _nothing()
    for count in counts:
        replaces = count.marked > 0
        if is_best:
            lead = np.nan_to_num(count.percent - kept.percent, nan=1)
            replaces &= np.where(np.abs(lead) < _ROUNDING, count.marked >= kept.marked, lead > 0)
        kept = kept.unless(replaces, count)
    return kept


def _every(exams: Iterable[tuple[Count, float]]) -> Combined:
    plain, weighted, squares = _nothing(), _nothing(), np.zeros(1)
    for count, weight in exams:
        plain, weighted = plain.plus(count), weighted.plus(Count(*(weight * part for part in count)))
        squares = squares + weight**2 * count.marked
    return Combined(weighted.percent, plain, weighted.marked**2 / squares)


def _recent(exams: Iterable[tuple[Count, float]]) -> Combined:
    """The latest exam's share, blended with the weighted mean of the earlier exams' shares."""
    plain, latest = _nothing(), _nothing()
    # Sums of weight x share, of weight, and of weight² / questions: over all exams, and all but the latest.
    every = earlier = np.zeros((3, 1, 1))
    for count, weight in exams:
        sat = count.marked > 0
        earlier, latest = np.where(sat, every, earlier), latest.unless(sat, count)
        every = every + np.where(sat, [weight * count.percent, weight * sat, weight**2 / count.marked], 0)
        plain = plain.plus(count)
    blended = LATEST_SHARE * latest.percent + (1 - LATEST_SHARE) * earlier[0] / earlier[1]
    worth = 1 / (LATEST_SHARE**2 / latest.marked + (1 - LATEST_SHARE) ** 2 * earlier[2] / earlier[1] ** 2)
    has_earlier = earlier[1] > 0
    return Combined(
        np.where(has_earlier, blended, latest.percent), plain, np.where(has_earlier, worth, latest.marked)
    )
