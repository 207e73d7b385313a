"""Combinations on which a class does worse than on each of their parts.

Questions differ in difficulty for reasons that no tag records, and a larger class does not average that
away. So the unit of evidence here is the question, not the student.
"""

from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

import numpy as np
import pandas as pd
from scipy.special import stdtr

from eduanalytics.conventions import checked
from eduanalytics.skills.decisions.structure import focus_names, simpler_parts
from eduanalytics.skills.ratings import Profile
from eduanalytics.skills.tally import acceptable
from eduanalytics.text.phrasing import counted, listed, percentage

FEWEST_STUDENTS = 5
FALSE_ALARM_RATE = 0.05
# In percentage points: how far below its lowest part a combination must be, and must stay without its
# hardest question.
SMALLEST_GAP, SMALLEST_REMAINING_GAP = 15, 10


@dataclass(frozen=True)
class HardQuestion:
    """A skill set's hardest question, and the class's share without it (None if there is no other)."""

    question: str
    percent: float
    percent_without: float | None


@dataclass(frozen=True)
class Gap:
    """A combination that goes worse than its parts.

    Attributes:
        percent: The class's mean share on the combination's questions.
        parts: Each simpler skill set, with the class's share on its other questions.
        hard_question: The one question that would explain the difference, if there is one.
        focus: Its name, like each part's, without the skills that always come with the others.
    """

    skill_set: str
    percent: float
    questions: tuple[str, ...]
    parts: tuple[tuple[str, float], ...]
    hard_question: HardQuestion | None = None
    focus: str = ""

    @property
    def lowest_part(self) -> float:
        return min(percent for _, percent in self.parts)

    @property
    def size(self) -> float:
        return self.lowest_part - self.percent

    def describe(self) -> str:
        """The finding in a sentence.

        >>> Gap("Graphs + Units", 41, ("Q1", "Q2", "Q3"), (("Graphs", 78), ("Units", 74))).describe()
        '78% on Graphs, 74% on Units, 41% when a question needs both: 3 questions (Q1, Q2 and Q3).'
        """
        if (hard := self.hard_question) is None:
            parts = ", ".join(f"{percentage(percent)} on {label}" for label, percent in self.parts)
            return (
                f"{parts}, {percentage(self.percent)} when a question needs "
                f"{'both' if len(self.parts) == 2 else 'them all'}: "
                f"{counted(len(self.questions), 'question')} ({listed(self.questions, 6)})."
            )
        low = f"{self.focus} looks low at {percentage(self.percent)}"
        if hard.percent_without is None:
            return f"{low}, but that is one question, {hard.question}, which may simply be hard."
        return (
            f"{low}, but one hard question could explain it: {hard.question} ({percentage(hard.percent)}). "
            f"Without it the class has {percentage(hard.percent_without)}."
        )


@dataclass(frozen=True)
class Gaps:
    """`clear` gaps pass the test, and `one_question` gaps need no other explanation. The largest are first.

    `tested` counts the combinations with enough questions to test; `shortfall` says why, if there are none.
    """

    clear: tuple[Gap, ...] = ()
    one_question: tuple[Gap, ...] = ()
    tested: int = 0
    shortfall: str = ""


def question_results(profile: Profile) -> pd.DataFrame:
    """By question: the `students` with a mark, and the class's share in `percent`, counted as ratings are."""
    marks = profile.marks
    students = marks.earned.count()
    if profile.thresholds.by_points:
        score = marks.earned.sum() / marks.possible.where(marks.possible > 0)
    else:
        score = pd.Series(acceptable(marks, profile.thresholds).sum(axis=0), students.index)
    return pd.DataFrame({"students": students, "percent": 100 * score / students.where(students > 0)})


def hardest_question(questions: np.ndarray, percent: np.ndarray) -> HardQuestion:
    """The lowest of some questions' shares, and the mean of the others."""
    hardest = percent.argmin()
    others = float(np.delete(percent, hardest).mean()) if len(percent) > 1 else None
    return HardQuestion(questions[hardest], float(percent[hardest]), others)


@checked
def find_gaps(profile: Profile) -> Gaps:
    """Test every combination against the other questions of each of its nearest simpler skill sets.

    Each comparison is a one-sided t test on the questions' log odds. All of them must pass, at 5% divided
    by the number of combinations tested, and again at 5% without a question far below the others.
    docs/methods/findings.md has the measured error rates.
    """
    results = question_results(profile)
    usable = ((results["students"] >= FEWEST_STUDENTS) & (profile.marks.possible > 0)).to_numpy()
    if not usable.any():
        return Gaps(
            shortfall=f"Not enough data: comparing skills takes marks from {FEWEST_STUDENTS} students."
        )
    exam = _Exam(profile, results, usable)
    combinations = exam.combinations()
    tested = sum(int(exam.counts[column] > 1) for column in combinations)

    clear, one_question = [], []
    for column, parts in combinations.items():
        if exam.gap_size(column, parts) < SMALLEST_GAP:
            continue
        own = exam.positions(column)
        hard, gap = hardest_question(exam.questions[own], exam.percent[own]), exam.gap(column, parts)
        if hard.percent_without is None or gap.lowest_part - hard.percent_without < SMALLEST_REMAINING_GAP:
            one_question.append(replace(gap, hard_question=hard))
        elif exam.chance(column, parts) <= FALSE_ALARM_RATE / tested:
            stands_out = hard.percent_without - hard.percent >= SMALLEST_GAP
            if stands_out and exam.chance(column, parts, without_hardest=True) > FALSE_ALARM_RATE:
                one_question.append(replace(gap, hard_question=hard))
            else:
                clear.append(gap)
    shortfall = (
        "Not enough data: no combination of skills has two questions, with others that need its parts apart."
    )
    return Gaps(
        tuple(sorted(clear, key=lambda gap: -gap.size)),
        tuple(sorted(one_question, key=lambda gap: (-len(gap.questions), -gap.size))),
        tested,
        "" if tested else shortfall,
    )


class _Exam:
    """Sums over each skill set's usable questions. A part's other questions are then a subtraction."""

    def __init__(self, profile: Profile, results: pd.DataFrame, usable: np.ndarray) -> None:
        self.profile, self.labels = profile, profile.labels.tolist()
        self.focus = focus_names(profile)
        self.questions, self.percent = results.index.to_numpy()[usable], results["percent"].to_numpy()[usable]
        students = results["students"].to_numpy()[usable]
        # Half a success and half a failure keep the log odds of 0% and 100% finite.
        share = (np.clip(self.percent / 100, 0, 1) * students + 0.5) / (students + 1)
        self.odds = np.log(share / (1 - share))
        self.sampling_variance = float(np.median(1 / (students * share * (1 - share))))
        self.membership = profile.tally.membership[:, np.flatnonzero(usable)]
        self.counts = np.diff(self.membership.indptr).tolist()
        self.percent_sums = (self.membership @ self.percent).tolist()
        self.odds_sums = self.membership @ self.odds

    def combinations(self) -> dict[int, list[int]]:
        """The skill sets whose every skill is also seen without the whole, each with its parts."""
        intents, found = [concept.intent for concept in self.profile.lattice.parameters], {}
        for column, simpler in enumerate(simpler_parts(self.profile)):
            parts = [part for part in sorted(simpler) if self.counts[part] > self.counts[column] > 0]
            if reduce(or_, (intents[part] for part in parts), 0) == intents[column]:
                found[column] = parts
        return found

    def gap_size(self, column: int, parts: list[int]) -> float:
        lowest_part = min(self._percent_apart(part, column) for part in parts)
        return lowest_part - self.percent_sums[column] / self.counts[column]

    def positions(self, column: int) -> np.ndarray:
        start, end = self.membership.indptr[column : column + 2]
        return np.sort(self.membership.indices[start:end])

    def gap(self, column: int, parts: list[int]) -> Gap:
        apart = tuple((self.focus(part), self._percent_apart(part, column)) for part in parts)
        percent = self.percent_sums[column] / self.counts[column]
        return Gap(
            self.labels[column],
            percent,
            tuple(self.questions[self.positions(column)]),
            apart,
            focus=self.focus(column),
        )

    def chance(self, column: int, parts: list[int], without_hardest: bool = False) -> float:
        """The largest p-value among the comparisons with each part."""
        # Two nearest parts share only the combination's questions, so these groups partition the exam.
        counts = np.array([self.counts[column], *(self.counts[p] - self.counts[column] for p in parts)])
        sums = np.append(self.odds_sums[column], self.odds_sums[parts] - self.odds_sums[column])
        rest, rest_sum, squares = (
            len(self.odds) - counts.sum(),
            self.odds.sum() - sums.sum(),
            self.odds @ self.odds,
        )
        if without_hardest:
            hardest = self.odds[self.positions(column)].min()
            counts[0], sums[0], squares = counts[0] - 1, sums[0] - hardest, squares - hardest**2
        freedom = (counts - 1).sum() + max(rest - 1, 0)
        if not freedom:
            return 1.0
        unexplained = squares - (sums**2 / counts).sum() - rest_sum**2 / max(rest, 1)
        variance = max(unexplained / freedom, self.sampling_variance)
        means = sums / counts
        t = (means[0] - means[1:]) / np.sqrt(variance * (1 / counts[0] + 1 / counts[1:]))
        return float(stdtr(freedom, t.max()))

    def _percent_apart(self, part: int, column: int) -> float:
        others = self.counts[part] - self.counts[column]
        return (self.percent_sums[part] - self.percent_sums[column]) / others
