"""Changes over a term that are beyond the noise.

Marks cannot tell a class that has learnt from a paper that is easier. So a student's change is measured
beside the class, and the class's only on questions that it was asked twice.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import expit, ndtr, stdtr

from eduanalytics.skills.marks import Marks
from eduanalytics.skills.mastery.model import Model
from eduanalytics.skills.term import exam_numbers, exam_weights
from eduanalytics.text.phrasing import counted, listed, percentage, rounded

FALSE_ALARMS = 0.05
FEWEST_STUDENTS = 8

# Shorter wording, such as "True or false?", may head any question.
_SHORTEST_WORDING = 20
_NEWTON_STEPS, _ABILITY_PRECISION, _WITHIN_ONE_SD = 8, 0.25, 0.6827


@dataclass(frozen=True)
class Shift:
    """A student's lead over the class, in percentage points, in the earlier exams and in those `since` one."""

    earlier: float
    later: float
    since: str

    def describe(self) -> str:
        """What follows the name of a student or a skill.

        >>> Shift(8.2, -20, "Quiz 4").describe()
        'fell from 8 points above the class to 20 below, from Quiz 4 on'
        """
        before, after = (
            f"{rounded(abs(lead)):.0f} {{}}{'below' if lead < 0 else 'above'}"
            for lead in (self.earlier, self.later)
        )
        verb = "rose" if self.later > self.earlier else "fell"
        return f"{verb} from {before.format('points ')} the class to {after.format('')}, from {self.since} on"


@dataclass(frozen=True)
class Repeat:
    """The class's share, the first time and the last, of a skill's questions that were asked again."""

    questions: int
    earlier: float
    later: float
    exams: tuple[str, ...]

    def describe(self) -> str:
        return (
            f"{'rose' if self.later > self.earlier else 'fell'} from {percentage(self.earlier)} to "
            f"{percentage(self.later)} on {counted(self.questions, 'question')} asked again ({listed(self.exams)})"
        )


@dataclass(frozen=True, eq=False)
class Trends:
    """Tests of change on a term's pooled marks.

    `shares` is the `tally.credit` of `marks`, and `skills` is its questions x skills.
    """

    marks: Marks
    shares: np.ndarray
    skills: pd.DataFrame

    @cached_property
    def movers(self) -> dict[str, Shift]:
        """The students whose place in the class has changed, the largest fall first.

        A steady class has any with a chance of `FALSE_ALARMS`.
        """
        chance, leads, since = self._test(np.ones(len(self.skills), bool))
        rows = np.flatnonzero(chance <= FALSE_ALARMS / len(chance))
        rows = rows[np.argsort((leads[1] - leads[0])[rows])]
        return {
            self.marks.earned.index[row]: Shift(leads.item(0, row), leads.item(1, row), since) for row in rows
        }

    def of_student(self, student: str) -> dict[str, Shift]:
        """One student's skills that have changed. A steady student has one with a chance of `FALSE_ALARMS`."""
        row = self.marks.earned.index.get_loc(student)
        tested = {skill: test for skill, test in self._by_skill.items() if test[2]}
        return {
            skill: Shift(leads.item(0, row), leads.item(1, row), since)
            for skill, (chance, leads, since) in tested.items()
            if chance[row] <= FALSE_ALARMS / len(tested)
        }

    @cached_property
    def of_class(self) -> dict[str, Repeat]:
        """The skills in which the class did clearly better or worse on questions that it was asked again."""
        first, last = self._repeated_questions()
        tags = self.skills.to_numpy(bool)
        asked_again = tags[first] & tags[last]
        names, exam, found = list(exam_weights(self.marks)), exam_numbers(self.marks), {}
        for column in np.flatnonzero(asked_again.any(axis=0)):
            old, new = first[asked_again[:, column]], last[asked_again[:, column]]
            before, after = self.shares[:, old], self.shares[:, new]
            both = ~np.isnan(after - before)
            gains = np.nansum(after - before, axis=1)
            if both.any(axis=1).sum() < FEWEST_STUDENTS or not gains.any():
                continue
            # Those who retake did badly, and would do better by chance alone: hold them to everyone's result.
            usual = np.nansum(before, axis=0) / np.maximum(np.isfinite(before).sum(axis=0), 1)
            cautious = np.median([0, gains.sum(), (after - usual)[both].sum()])
            if (
                2 * ndtr(-abs(cautious) / np.linalg.norm(gains))
                <= FALSE_ALARMS / asked_again.any(axis=0).sum()
            ):
                exams = tuple(names[number] for number in np.unique(exam[np.r_[old, new]]))
                found[self.skills.columns[column]] = Repeat(
                    len(old), 100 * before[both].mean(), 100 * after[both].mean(), exams
                )
        return found

    @cached_property
    def _by_skill(self) -> dict[str, tuple[np.ndarray, np.ndarray, str]]:
        return {str(skill): self._test(tagged.to_numpy(bool)) for skill, tagged in self.skills.items()}

    @cached_property
    def _steady(self) -> Model:
        """How hard each question is, were each student's ability the same all term."""
        questions = self.shares.shape[1]
        return Model(self.shares, np.zeros((questions, 0), bool), np.zeros(questions, int))

    def _test(self, questions: np.ndarray) -> tuple[np.ndarray, np.ndarray, str]:
        """Each student's p-value, their earlier and later leads, and the first of the later exams, or "".

        The exams are split where that best halves the questions.
        """
        columns = np.flatnonzero(questions & np.isfinite(self.shares).any(axis=0))
        exam, shares = exam_numbers(self.marks)[columns], self.shares[:, columns]
        chance, leads = np.ones(len(shares)), np.zeros((2, len(shares)))
        if len(set(exam)) < 2:
            return chance, leads, ""
        split = min(np.unique(exam)[1:], key=lambda number: abs((exam >= number).mean() - 0.5))
        halves = np.array([exam < split, exam >= split], float)
        marked = halves @ np.isfinite(shares).T
        if (both := marked.all(axis=0)).sum() < FEWEST_STUDENTS:
            return chance, leads, ""
        leads = 100 * halves @ np.nan_to_num(shares - np.nanmean(shares, axis=0)).T / np.maximum(marked, 1)
        z, grain = _score_test(shares[both], halves[1], self._steady, columns)
        z -= np.median(z)
        chance[both] = np.where(z * (leads[1] - leads[0])[both] > 0, _two_sided(np.abs(z), grain), 1)
        return chance, leads, list(exam_weights(self.marks))[split]

    def _repeated_questions(self) -> tuple[np.ndarray, np.ndarray]:
        """The first and last positions of each wording and maximum that several exams have just once."""
        marks = self.marks
        keys = [
            (" ".join(marks.texts.get(q, "").casefold().split()), top) for q, top in marks.possible.items()
        ]
        in_exam = list(zip(keys, exam_numbers(marks).tolist(), strict=True))
        counts, places = Counter(in_exam), defaultdict(list)
        for position, (key, exam) in enumerate(in_exam):
            if len(key[0]) >= _SHORTEST_WORDING and counts[key, exam] == 1:
                places[key].append(position)
        pairs = np.array([(each[0], each[-1]) for each in places.values() if len(each) > 1], int).reshape(
            -1, 2
        )
        return pairs[:, 0], pairs[:, 1]


def _two_sided(distances: np.ndarray, grain: np.ndarray) -> np.ndarray:
    """Each p-value under the model's noise or under the class's own scatter, whichever is the greater.

    Students have good and bad days, which the model lacks. The scatter is an estimate, hence Student's t.
    """
    scatter = max(np.quantile(distances, _WITHIN_ONE_SD), np.finfo(float).eps)
    return 2 * np.maximum(ndtr(grain - distances), stdtr(len(distances) - 1, grain - distances / scatter))


def _score_test(
    shares: np.ndarray, later: np.ndarray, model: Model, columns: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Rao's z for one ability on all these questions, against another on the later ones.

    With it comes a correction for continuity, as marks come in steps.
    """
    easiness, slope = model.easiness[columns], model.slope[columns]
    weights, shares = np.isfinite(shares) * model.weight[columns] * slope, np.nan_to_num(shares)
    ability = np.zeros(len(shares))
    for _ in range(_NEWTON_STEPS):
        expected = expit(easiness + slope * ability[:, None])
        score, information = weights * (shares - expected), weights * slope * expected * (1 - expected)
        step = (score.sum(axis=1) - _ABILITY_PRECISION * ability) / (
            information.sum(axis=1) + _ABILITY_PRECISION
        )
        ability += step.clip(-1, 1)
    part = information @ later / information.sum(axis=1)
    gain = score @ later - part * score.sum(axis=1)
    error = np.sqrt(information.sum(axis=1) * part * (1 - part))
    return gain / error, slope.mean() / 4 / error
