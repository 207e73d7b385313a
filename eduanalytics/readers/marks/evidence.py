"""What arithmetic says about a column of numbers: a sum, a rescaled total, a count of rows, an id or a time.

`values` is students x columns, with NaN for no number.
"""

from collections.abc import Sequence

import numpy as np

ROUNDING = 0.0051
"""How far a mark printed to two places may be from the one that was added up."""

_SAMPLED_ROWS = 500
_LEAST_ID = 10_000
_SHORTEST_COUNT = 4


def sampled(rows: np.ndarray, most: int = _SAMPLED_ROWS) -> np.ndarray:
    """At most so many of the rows, evenly spread."""
    return rows[:: len(rows) // most + 1]


def differing_totals(earned: np.ndarray, stated: np.ndarray) -> np.ndarray | None:
    """Whose marks do not add up to the file's total; None if there is nothing to compare."""
    comparable = ~np.isnan(stated) & ~np.isnan(earned).all(axis=1)
    if not comparable.any():
        return None
    return comparable & (np.abs(np.nansum(earned, axis=1) - stated) > ROUNDING * (earned.shape[1] + 1))


def summed_run(
    values: np.ndarray, column: int, others: Sequence[int], share: float = 0.85, fewest: int = 3
) -> list[int]:
    """The two or more neighbours, among `others`, whose sum a column is for this share of the students."""
    rows = ~np.isnan(values[:, column])
    target = values[rows, column]
    if len(target) < fewest or (len(target) > 1 and not np.ptp(target)) or target.max() <= 1:
        return []
    for run in ([at for at in reversed(others) if at < column], [at for at in others if at > column]):
        marks = np.nan_to_num(values[np.ix_(rows, np.array(run, int))])
        agree = (np.abs(marks.cumsum(axis=1) - target[:, None]) < 0.051).mean(axis=0) >= share
        # With a single question that anyone scored on, the sum is a coincidence.
        if (found := agree & (marks.any(axis=0).cumsum() > 1)).any():
            return sorted(run[: found.argmax() + 1])
    return []


def rescales(marks: np.ndarray, target: np.ndarray) -> bool:
    """Whether the target is the marks' total as a percentage, an average or a mark on another scale."""
    rows = ~np.isnan(marks).any(axis=1) & ~np.isnan(target)
    total, target = marks[rows].sum(axis=1), target[rows]
    if len(set(total)) < 3 or len(set(target)) < 3 or not total.sum():
        return False
    return bool(np.abs(total * target.sum() / total.sum() - target).max() <= 0.007 * np.abs(target).max())


def is_proportional(marks: np.ndarray, target: np.ndarray) -> bool:
    """Whether the target is one question's marks on another scale, as a percentage is."""
    rows = ~np.isnan(marks) & ~np.isnan(target)
    marks, target = marks[rows], target[rows]
    if not marks.sum() or not target.sum() or np.array_equal(marks, target):
        return False
    return bool(np.abs(marks * target.sum() / marks.sum() - target).max() <= 0.01 * np.abs(target).max())


def follows_total(marks: np.ndarray, target: np.ndarray) -> bool:
    """Whether the target only rises, or only falls, with the marks' total, as a grade or a rank does."""
    rows = ~np.isnan(target)
    total, target = np.nansum(marks[rows], axis=1), target[rows]
    steps = [np.diff(target[np.lexsort((sign * target, total))]) * sign for sign in (1, -1)]
    return len(set(target)) > 1 and any((step >= 0).all() for step in steps)


def is_weighted_sum(marks: np.ndarray, target: np.ndarray) -> bool:
    """Whether positive weights turn the marks into the target, for more students than chance allows."""
    rows = ~np.isnan(target) & ~np.isnan(marks).all(axis=1)
    marks, target = np.nan_to_num(marks[rows]), target[rows]
    marks = marks[:, marks.any(axis=0)]
    if not marks.size or len(np.unique(marks, axis=0)) < marks.shape[1] + 2:
        return False
    weights = np.linalg.lstsq(marks, target, rcond=None)[0]
    tolerance = 0.007 * np.abs(target).max()
    counts = weights * np.abs(marks).max(axis=0) > tolerance
    return bool(counts.all() and np.abs(marks @ weights - target).max() <= tolerance)


def counts_rows(column: np.ndarray) -> bool:
    """Whether it goes up by 1 from each row to the next."""
    return len(column) >= _SHORTEST_COUNT and bool((np.diff(column) == 1).all())


def is_id_or_time(column: np.ndarray) -> bool:
    """Whether it holds only whole numbers too large for marks, as ids and a computer's times are."""
    known = column[~np.isnan(column) & (column != 0)]
    return bool(len(known) and (known >= _LEAST_ID).all() and (known % 1 == 0).all())


def is_out_of_scale(values: np.ndarray, column: int) -> bool:
    """Whether even its least number is in the hundreds, and many times the usual top mark."""
    least = np.fmin.reduce(values[:, column])
    return bool(least > 100 and least > 20 * np.nanmedian(np.fmax.reduce(values, axis=0)))


def is_constant(column: np.ndarray) -> bool:
    """Whether three or more students have a number, and all the same one."""
    known = column[~np.isnan(column)]
    return len(known) > 2 and not np.ptp(known)
