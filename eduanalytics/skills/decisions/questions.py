"""Classical test statistics: how each question worked, and how reliable the total is."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import stdtr

from eduanalytics.conventions import checked
from eduanalytics.skills.marks import Marks
from eduanalytics.skills.ratings import Profile, rate
from eduanalytics.skills.tally import count_marks, shares
from eduanalytics.text.phrasing import counted, listed

FEWEST_STUDENTS = 3
# Below this many students, a correlation near zero is as likely to be noise.
STEADY_STUDENTS = 30
LOW_DISCRIMINATION, LOW_FACILITY = 0.1, 0.2

# A variance below this is rounding.
_FLAT = 1e-12


@dataclass(frozen=True, eq=False)
class QuestionStatistics:
    """An exam's statistics. A figure that cannot be had is None, or missing from the table, with the reason.

    Attributes:
        table: By question: marked and blank (students), facility (0 to 1), discrimination (the item-rest
            correlation), alpha_without, broken (it looks so) and note (a sentence, or "").
        alpha: Cronbach's, over the `complete` students, who have a mark on every question.
        standard_error: Of one student's total, in points out of `possible`.
        shortfall: Why there is no alpha.
        notes: How blanks and small numbers bear on these figures.
    """

    table: pd.DataFrame
    alpha: float | None
    standard_error: float | None
    possible: float
    complete: int
    shortfall: str
    notes: tuple[str, ...]

    @property
    def broken(self) -> dict[str, str]:
        """The questions that look broken, each with the reason."""
        return self.table["note"][self.table["broken"]].to_dict()

    def describe(self) -> str:
        """What the reliability means for one student's total."""
        if self.alpha is None or self.standard_error is None:
            return self.shortfall
        verdict = "high" if self.alpha >= 0.8 else "fair" if self.alpha >= 0.7 else "low"
        return (
            f"Reliability is {verdict} (Cronbach's alpha {self.alpha:.2f}). The standard error is "
            f"{self.standard_error:.1f} of {self.possible:g} points: about two students in three "
            "score within that of their true level."
        )


@dataclass(frozen=True)
class Omission:
    """What leaving one question out would do. Pairs are (with it, without it), None where there is no figure."""

    average: tuple[float | None, float | None]
    alpha: tuple[float | None, float | None]
    ratings_changed: int
    students_changed: int


@checked
def analyse_questions(marks: Marks) -> QuestionStatistics:
    """Facility and discrimination for each question, with Cronbach's alpha and the standard error.

    A blank is no mark, not zero. A question's figures use the students who have a mark on it, and the
    rest score is their share of the other questions they have a mark on. Alpha uses complete rows.
    Bonus questions are in neither.

    >>> earned = pd.DataFrame({"Q1": [1, 1, 1, 0], "Q2": [1, 1, 0, 0], "Q3": [1, 0, 0, 0]})
    >>> statistics = analyse_questions(Marks.from_frame(earned))
    >>> round(statistics.alpha, 2), statistics.table["facility"].tolist()
    (0.75, [0.75, 0.5, 0.25])
    """
    earned, possible = np.ascontiguousarray(marks.earned.to_numpy(float).T), marks.possible.to_numpy(float)
    marked = ~np.isnan(earned)
    counts = (possible > 0) & marked.any(axis=1)
    totals = earned.sum(axis=0, where=marked & counts[:, None])
    available = np.einsum("ij,i->j", marked, possible)
    sat = int(np.count_nonzero(marked.any(axis=0)))

    rows = [_question(row, top, totals, available) for row, top in zip(earned, possible, strict=True)]
    table = pd.DataFrame(
        rows, marks.earned.columns, ["marked", "facility", "discrimination", "broken", "note"]
    )
    table.insert(1, "blank", sat - table["marked"])
    table.insert(4, "alpha_without", np.nan)

    complete = earned[np.ix_(counts, marked[counts].all(axis=0) & (available > 0))]
    alpha = standard_error = None
    if not (shortfall := _shortfall(complete, sat)):
        alpha, standard_error, table.loc[counts, "alpha_without"] = _reliability(complete)
    notes = _notes(marks, marked, sat, complete.shape[1])
    return QuestionStatistics(
        table, alpha, standard_error, float(possible[counts].sum()), complete.shape[1], shortfall, notes
    )


@checked
def effect_of_leaving_out(
    profile: Profile, question: str, statistics: QuestionStatistics | None = None
) -> Omission:
    """The class average, alpha and the ratings with and without one question.

    Pass the marks' `statistics` if they have been analysed already.
    """
    marks = profile.marks
    kept = marks.earned.columns != question
    without, membership, thresholds = (
        marks.select(questions=kept),
        profile.tally.membership,
        profile.thresholds,
    )
    if profile.tally.likely:
        # Every estimate leans on every question.
        changed = rate(count_marks(without, profile.lattice, thresholds).percent, thresholds) != profile.codes
    else:
        affected = np.flatnonzero(membership @ ~kept)
        percent = shares(without, membership[affected][:, np.flatnonzero(kept)], thresholds)[0]
        changed = rate(percent, thresholds) != profile.codes[:, affected]
    return Omission(
        (class_average(marks), class_average(without)),
        ((statistics or analyse_questions(marks)).alpha, analyse_questions(without).alpha),
        int(changed.sum()),
        int(changed.any(axis=1).sum()),
    )


def class_average(marks: Marks) -> float | None:
    """The mean overall score of the students who have one."""
    return float(marks.overall.mean()) if marks.overall.count() else None


def _question(
    earned: np.ndarray, possible: float, totals: np.ndarray, available: np.ndarray
) -> tuple[int, float, float, bool, str]:
    """One question's students, facility, discrimination, whether it looks broken, and its note."""
    marked = ~np.isnan(earned)
    students = int(np.count_nonzero(marked))
    if not students:
        return 0, math.nan, math.nan, False, "Not enough data: nobody has a mark."
    if not possible:
        return students, math.nan, math.nan, False, "A bonus question, with no maximum to measure against."
    own = earned[marked]
    facility = float(own.mean() / possible)
    has_rest = marked & (available - possible > _FLAT)
    rest = (totals - earned)[has_rest] / (available[has_rest] - possible)

    is_broken, reason = False, ""
    if len(rest) < FEWEST_STUDENTS:
        reason = f"it takes {FEWEST_STUDENTS} students with marks on this question and another"
    elif own.var() < _FLAT:
        is_broken = facility <= 0 and students >= 10
        reason = "everyone got it right" if facility >= 1 else "everyone has the same mark"
    elif min(rest.var(), earned[has_rest].var()) < _FLAT:
        reason = "the students do not differ on the other questions"
    if reason:
        note = "Nobody scored on it. Check the answer key." if is_broken else f"Not enough data: {reason}."
        return students, facility, math.nan, is_broken, note
    discrimination = float(np.corrcoef(earned[has_rest], rest)[0, 1])
    return students, facility, discrimination, *_verdict(facility, discrimination, len(rest))


def _verdict(facility: float, discrimination: float, students: int) -> tuple[bool, str]:
    t = discrimination * math.sqrt((students - 2) / max(1 - discrimination**2, _FLAT))
    if students >= 10 and discrimination <= -LOW_DISCRIMINATION and stdtr(students - 2, t) < 0.025:
        return True, "Stronger students did worse on it. Check the answer key."
    if facility > 1:
        return True, "The average mark is above its maximum. Check the maximum."
    if students >= STEADY_STUDENTS and discrimination < LOW_DISCRIMINATION:
        if facility < LOW_FACILITY:
            return True, "Few scored, and strong students did no better. Check the wording and the key."
        return False, "It barely tells stronger students from weaker."
    return False, "Very hard." if facility < LOW_FACILITY else ""


def _shortfall(complete: np.ndarray, sat: int) -> str:
    questions, students = complete.shape
    if sat < FEWEST_STUDENTS:
        reason = (
            f"it takes marks from {FEWEST_STUDENTS} students, and there {'is' if sat == 1 else 'are'} {sat}"
        )
    elif questions < 2:
        reason = "it takes two questions"
    elif students < FEWEST_STUDENTS:
        reason = (
            f"it takes {FEWEST_STUDENTS} students with a mark on every question, and this exam has {students}"
        )
    elif complete.sum(axis=0).var() < _FLAT:
        reason = "everyone has the same total"
    else:
        return ""
    return f"Not enough data for reliability: {reason}."


def _reliability(complete: np.ndarray) -> tuple[float, float, np.ndarray]:
    """Alpha, the standard error, and alpha without each question, from questions x students."""
    questions, totals = len(complete), complete.sum(axis=0)
    variances, total_variance = complete.var(axis=1, ddof=1), totals.var(ddof=1)
    alpha = float(questions / (questions - 1) * (1 - variances.sum() / total_variance))
    without = np.full(questions, np.nan)
    if questions > 2:
        covariances = complete @ (totals - totals.mean()) / (len(totals) - 1)
        remaining = total_variance - 2 * covariances + variances
        remaining[remaining < _FLAT] = np.nan
        without = (questions - 1) / (questions - 2) * (1 - (variances.sum() - variances) / remaining)
    # A negative alpha means no reliability at all, and the error is then the whole spread.
    return alpha, math.sqrt(total_variance * (1 - np.clip(alpha, 0, 1))), without


def _notes(marks: Marks, marked: np.ndarray, sat: int, complete: int) -> tuple[str, ...]:
    absent, unmarked = marked.shape[1] - sat, marks.earned.columns[~marked.any(axis=1)]
    found = (
        (absent, f"Left out, with no marks at all: {counted(absent, 'student')}."),
        (sat and len(unmarked), f"Left out, as nobody has a mark: {listed(unmarked)}."),
        (
            complete < sat,
            "A blank is no mark, not zero: each question's figures use the students who have a mark on it, "
            f"and reliability uses the {complete:,} of {sat:,} who have a mark on every question.",
        ),
        (
            FEWEST_STUDENTS <= complete < STEADY_STUDENTS,
            f"With fewer than {STEADY_STUDENTS} students, reliability and discrimination are rough.",
        ),
    )
    return tuple(sentence for applies, sentence in found if applies)
