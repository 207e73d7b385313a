"""Each student's share of each skill set's questions: the costly half of a rating."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.skills.inclose import members
from eduanalytics.skills.lattice import Concept, Lattice, TooManySkillSets
from eduanalytics.skills.marks import Marks
from eduanalytics.skills.mastery.levels import estimate_levels
from eduanalytics.skills.matching import match_questions
from eduanalytics.skills.rules import Count, combine
from eduanalytics.skills.term import exam_numbers, exam_weights
from eduanalytics.skills.thresholds import Thresholds
from eduanalytics.text.phrasing import listed

# Far below any mark that is typed, and far above the error in 0.7 x 90.
_ROUNDING = 1e-9
_BLOCK_CELLS = 2_000_000
_ALL = slice(None)


@dataclass(frozen=True, eq=False)
class Tally:
    """Shares for students x skill sets, as read-only arrays.

    Attributes:
        labels: The skill sets, in the order of `lattice.parameters`.
        membership: Skill sets x the marks' questions: 1 where the question counts in the rating.
        percent: The share that is rated, NaN where no question has a mark. It is rounded once, to single
            precision, so a share that equals a threshold compares equal to it.
        marked: How many questions with a mark it rests on.
        raw: The plain share of those that were passed (or of their points). Without weights or a rule,
            this is the same array as `percent`.
        worth: How many equal questions would tell as much.
        likely: For an estimate, the low and high ends of its likely range.
        notes: The questions that the marks or the skills table lack.
    """

    labels: pd.Index
    membership: sparse.csr_array
    percent: np.ndarray
    marked: np.ndarray
    raw: np.ndarray
    worth: np.ndarray
    notes: tuple[str, ...]
    likely: tuple[np.ndarray, np.ndarray] | None = None

    def question_positions(self, column: int) -> np.ndarray:
        """Where in the marks one skill set's questions are."""
        start, end = self.membership.indptr[column : column + 2]
        return self.membership.indices[start:end]

    def of_students(self, rows: np.ndarray | list[int]) -> Self:
        """The same tally for some of its rows."""
        percent, marked = self.percent[rows], self.marked[rows]
        raw, worth = (percent, marked) if self.is_plain else (self.raw[rows], self.worth[rows])
        likely = self.likely and (self.likely[0][rows], self.likely[1][rows])
        return replace(self, percent=percent, marked=marked, raw=raw, worth=worth, likely=likely)

    @property
    def is_plain(self) -> bool:
        """Whether every share is just so many of `marked`, with no weights or rule."""
        return self.raw is self.percent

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


def credit(marks: Marks, thresholds: Thresholds) -> np.ndarray:
    """Students x questions, from 0 to 1: passed or not, or the share of the points. NaN is no mark, or a bonus."""
    possible = marks.possible.to_numpy(float)
    share = marks.earned.to_numpy(float) / np.where(possible > 0, possible, np.nan)
    if thresholds.by_points:
        return share.clip(0, 1, out=share)
    return np.where(np.isnan(share), np.nan, acceptable(marks, thresholds))


def count_marks(marks: Marks, lattice: Lattice, thresholds: Thresholds) -> Tally:
    """Tally every student on every rated concept, matching questions by label."""
    if len(marks.earned) * len(lattice.parameters) > limits.RATINGS:
        sizes = sorted((concept.size for concept in lattice.parameters), reverse=True)
        too_few = sizes[limits.RATINGS // len(marks.earned)]
        raise TooManySkillSets(
            f"{len(marks.earned):,} students on {len(lattice.parameters):,} skill sets is more than "
            f"{limits.RATINGS:,} ratings, which is the limit.",
            too_few + 1 if too_few < sizes[0] else 0,
            of_ratings=True,
        )
    places, notes = _locate_questions(marks, lattice)
    membership = _membership(lattice.parameters, places, marks.earned.shape[1])
    labels = pd.Index([c.label for c in lattice.parameters], dtype=str)
    tally = Tally(labels, membership, *shares(marks, membership, thresholds), notes)
    if thresholds.rule == "estimate" and tally.percent.size:
        skills = np.zeros((len(labels), len(lattice.context.skills)), bool)
        for row, concept in zip(skills, lattice.parameters, strict=True):
            row[list(members(concept.intent))] = True
        levels = estimate_levels(credit(marks, thresholds), skills, membership, exam_numbers(marks))
        # The model has a level for everyone, but nobody is rated on a skill that they never attempted.
        levels *= np.where(tally.marked > 0, np.float32(100), np.float32(np.nan))
        tally = replace(tally, percent=levels[0], likely=(levels[1], levels[2]))
    for table in (tally.percent, tally.marked, tally.raw, tally.worth, *(tally.likely or ())):
        table.flags.writeable = False
    return tally


def shares(
    marks: Marks, membership: sparse.csr_array, thresholds: Thresholds
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The counted `percent`, `marked`, `raw` and `worth` of a Tally, for the sets of questions in `membership`."""
    earned = marks.earned.to_numpy(float).T
    has_mark = np.ascontiguousarray(~np.isnan(earned), dtype=np.int16)
    if thresholds.by_points:
        score = np.ascontiguousarray(np.nan_to_num(earned))
        available = has_mark * marks.possible.to_numpy(float)[:, None]
    else:
        score = np.ascontiguousarray(acceptable(marks, thresholds).T, dtype=np.int16)

    def count(sets: sparse.csr_array, questions: slice | np.ndarray = _ALL) -> Count:
        marked = sets @ has_mark[questions]
        out_of = sets @ available[questions] if thresholds.by_points else marked
        return Count(sets @ score[questions], out_of, marked)

    weights, shape = list(exam_weights(marks).values()), (membership.shape[0], earned.shape[1])
    rule = "every" if thresholds.rule == "estimate" else thresholds.rule
    is_plain = len(set(weights) if rule == "every" else weights) < 2
    percent, marked = np.empty(shape, np.float32), np.empty(shape, np.int16)
    raw, worth = (percent, marked) if is_plain else (np.empty_like(percent), np.empty_like(marked))
    exam = np.zeros(0) if is_plain else exam_numbers(marks)
    step = max(1, _BLOCK_CELLS // max(1, shape[1] * (1 if is_plain else 8)))
    with np.errstate(invalid="ignore", over="ignore", divide="ignore"):
        for start in range(0, len(percent), step):
            block = slice(start, start + step)
            sets = membership[block]
            if is_plain:
                behind = count(sets)
            else:
                by_exam = ((count(sets[:, exam == n], exam == n), w) for n, w in enumerate(weights))
                percent[block], behind, equal_questions = combine(rule, by_exam)
                worth[block] = np.nan_to_num(equal_questions).round()
            # Whole numbers divide to the same single-precision share as in double, in a fraction of the time.
            raw[block], marked[block] = np.float32(100) * behind.score / behind.out_of, behind.marked
    percent, marked = percent.T, marked.T
    return (percent, marked, percent, marked) if is_plain else (percent, marked, raw.T, worth.T)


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
