"""Each student's share of each skill set's questions: the costly half of a rating."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.skills.inclose import members
from eduanalytics.skills.lattice import Concept, Lattice
from eduanalytics.skills.marks import Marks
from eduanalytics.skills.matching import match_questions
from eduanalytics.skills.thresholds import Thresholds
from eduanalytics.text.phrasing import listed

# Far below any mark that is typed, and far above the error in 0.7 x 90.
_ROUNDING = 1e-9
_BLOCK_CELLS = 2_000_000


@dataclass(frozen=True, eq=False)
class Tally:
    """Shares for students x skill sets, as read-only arrays.

    Attributes:
        labels: The skill sets, in the order of `lattice.parameters`.
        membership: Skill sets x the marks' questions: 1 where the question counts in the rating.
        percent: The share passed (or earned), NaN where no question has a mark. One division of exact
            numbers gives it, so a share that equals a threshold compares equal to it.
        marked: How many of the skill set's questions have a mark.
        notes: The questions that the marks or the skills table lack.
    """

    labels: pd.Index
    membership: sparse.csr_array
    percent: np.ndarray
    marked: np.ndarray
    notes: tuple[str, ...]

    def question_positions(self, column: int) -> np.ndarray:
        """Where in the marks one skill set's questions are."""
        start, end = self.membership.indptr[column : column + 2]
        return self.membership.indices[start:end]

    @cached_property
    def class_percent(self) -> pd.Series:
        """The mean share of each skill set, over the students who have a mark in it."""
        rated = self.marked > 0
        students = rated.sum(axis=0)
        total = self.percent.sum(axis=0, where=rated, dtype=float)
        return pd.Series(total / np.where(students, students, np.nan), self.labels)


def acceptable(marks: Marks, thresholds: Thresholds) -> np.ndarray:
    """Students x questions: whether each mark reaches its question's pass mark. No mark does not."""
    shares = np.array([thresholds.pass_mark_of(question) for question in marks.earned.columns]) / 100
    return marks.earned.to_numpy(float) >= (shares - _ROUNDING) * marks.possible.to_numpy(float)


def count_marks(marks: Marks, lattice: Lattice, thresholds: Thresholds) -> Tally:
    """Tally every student on every rated concept, matching questions by label."""
    if len(marks.earned) * len(lattice.parameters) > limits.RATINGS:
        raise InputError(
            f"{len(marks.earned):,} students on {len(lattice.parameters):,} skill sets is more than "
            f"{limits.RATINGS:,} ratings, which is the limit.",
            "Raise the minimum number of questions per skill set, or rate one section at a time.",
        )
    places, notes = _locate_questions(marks, lattice)
    membership = _membership(lattice.parameters, places, marks.earned.shape[1])
    percent, marked = shares(marks, membership, thresholds)
    percent.flags.writeable = marked.flags.writeable = False
    return Tally(
        pd.Index([c.label for c in lattice.parameters], dtype=str), membership, percent, marked, notes
    )


def shares(
    marks: Marks, membership: sparse.csr_array, thresholds: Thresholds
) -> tuple[np.ndarray, np.ndarray]:
    """The `percent` and `marked` of a Tally, for the sets of questions in `membership`."""
    earned = marks.earned.to_numpy(float).T
    has_mark = np.ascontiguousarray(~np.isnan(earned), dtype=np.int16)
    if thresholds.by_points:
        score = np.ascontiguousarray(np.nan_to_num(earned))
        available = has_mark * marks.possible.to_numpy(float)[:, None]
    else:
        score = np.ascontiguousarray(acceptable(marks, thresholds).T, dtype=np.int16)

    marked = membership @ has_mark
    percent = np.empty(marked.shape, np.float32)
    step = max(1, _BLOCK_CELLS // max(1, marked.shape[1]))
    with np.errstate(invalid="ignore", over="ignore"):
        for start in range(0, len(percent), step):
            block = slice(start, start + step)
            out_of = membership[block] @ available if thresholds.by_points else marked[block]
            percent[block] = 100.0 * (membership[block] @ score) / out_of
    return percent.T, marked.T


def _locate_questions(marks: Marks, lattice: Lattice) -> tuple[list[int | None], tuple[str, ...]]:
    """Each of the lattice's questions as a position in the marks, or None if it counts in no rating."""
    labels = marks.earned.columns.tolist()
    matching = match_questions(labels, lattice.context.questions)
    if not matching.pairs:
        raise InputError(
            f"The marks ({listed(labels, 3)}) and the skills table "
            f"({listed(lattice.context.questions, 3)}) have no question in common.",
            "Label the questions alike in both.",
        )
    scored = {label: i for i, (label, top) in enumerate(marks.possible.items()) if top > 0}
    places = [scored.get(matching.pairs.get(question)) for question in lattice.context.questions]
    unmatched = (
        ("Not in the skills table, so in no rating", matching.only_in_marks),
        ("In the skills table but not in the marks", matching.only_in_skills),
    )
    return places, tuple(f"{reason}: {listed(found, 30)}." for reason, found in unmatched if found)


def _membership(concepts: Sequence[Concept], places: list[int | None], questions: int) -> sparse.csr_array:
    rows = [sorted(place for i in members(c.extent) if (place := places[i]) is not None) for c in concepts]
    columns = np.array([place for row in rows for place in row], dtype=np.int32)
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(columns), np.int16), columns, starts), shape=(len(rows), questions))
