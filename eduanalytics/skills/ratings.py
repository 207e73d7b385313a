"""Good, average or weak for each student on each skill set.

Reference: Hans and Chakraverty, "A Novel Evaluation Scheme using Formal Concept Analysis".
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import betainc

from eduanalytics.conventions import brief_repr, checked
from eduanalytics.skills.lattice import Lattice
from eduanalytics.skills.marks import Marks
from eduanalytics.skills.tally import Tally, count_marks
from eduanalytics.skills.term import exam_numbers, exam_weights
from eduanalytics.skills.thresholds import RULES, WEIGHTED_RULES, Thresholds
from eduanalytics.text.phrasing import listed

# The codes of the paper's Table 3, and their names by position.
NO_MARK, GOOD, AVERAGE, WEAK = range(4)
RATING_NAMES = ("no mark", "good", "average", "weak")
FIRM_PROBABILITY = 0.9

_RATING_TYPE = pd.CategoricalDtype(RATING_NAMES[1:])


@dataclass(frozen=True, eq=False)
class Profile:
    """A class's ratings. Tables are students x skill sets, and each is worked out when first asked for."""

    marks: Marks
    lattice: Lattice
    thresholds: Thresholds
    tally: Tally

    __repr__ = brief_repr

    @property
    def labels(self) -> pd.Index:
        """The rated skill sets."""
        return self.tally.labels

    @property
    def is_rated(self) -> bool:
        """False until a question is tagged. The tables then have no columns."""
        return not self.labels.empty

    @property
    def notes(self) -> tuple[str, ...]:
        """The questions that the marks or the skills table lack."""
        return self.tally.notes

    @property
    def basis(self) -> str:
        """Which exams the ratings rest on, if there are several. `thresholds.describe()` gives any other rule."""
        weights = exam_weights(self.marks)
        if not weights:
            return ""
        rule = self.thresholds.rule
        is_weighted = len(set(weights.values())) > 1
        names = [f"{name} (×{w:g})" if is_weighted and w != 1 else name for name, w in weights.items()]
        sentences = [f"This rests on {listed(names, 30)}."]
        if unrated := self.describe_unrated_exams():
            sentences.append(unrated)
        if rule == "every":
            sentences.append("Every other question counts." if unrated else RULES[rule][1])
        elif is_weighted and rule not in WEIGHTED_RULES:
            sentences.append("The weights apply to the overall score alone.")
        return " ".join(sentences)

    def describe_unrated_exams(self) -> str:
        """Which of several exams have no question in any rating. Empty if none is so, or nothing is rated."""
        rated = set(exam_numbers(self.marks)[np.unique(self.tally.membership.indices)].tolist())
        unrated = [name for number, name in enumerate(exam_weights(self.marks)) if number not in rated]
        if not (rated and unrated):
            return ""
        has, counts = ("has", "it counts") if len(unrated) == 1 else ("have", "they count")
        return f"{listed(unrated)} {has} no question in a rated skill, so {counts} only towards the overall result."

    @cached_property
    def codes(self) -> np.ndarray:
        """The ratings as NO_MARK, GOOD, AVERAGE or WEAK, in a read-only array."""
        codes = rate(self.tally.percent, self.thresholds)
        codes.flags.writeable = False
        return codes

    @cached_property
    def ratings(self) -> pd.DataFrame:
        """The words "good", "average" and "weak", missing where the student has no mark."""
        columns = (pd.Categorical.from_codes(c, dtype=_RATING_TYPE, validate=False) for c in self.codes.T - 1)
        return pd.DataFrame(dict(zip(self.labels, columns, strict=True)), self.marks.earned.index, copy=False)

    @cached_property
    def firm(self) -> pd.DataFrame:
        """True where a rating is firm, and False where it is tentative or missing."""
        return self._labelled(self.firm_at(...))

    @cached_property
    def percent(self) -> pd.DataFrame:
        """The share that each rating rests on."""
        return self._labelled(self.tally.percent)

    @cached_property
    def counts(self) -> pd.DataFrame:
        """Skill sets x (good, average, weak, no mark): the number of students."""
        order = (GOOD, AVERAGE, WEAK, NO_MARK)
        counts = [[np.count_nonzero(column == code) for code in order] for column in self.codes.T]
        return pd.DataFrame(counts, self.labels, [RATING_NAMES[code] for code in order], dtype=int)

    def firm_at(self, cells: Any) -> np.ndarray:
        """`firm` for the cells that a NumPy index picks, without working out the rest."""
        tally = self.tally
        if tally.likely:
            low, high = tally.likely
            return is_clear(tally.percent[cells], low[cells], high[cells], self.thresholds)
        return is_firm(tally.percent[cells], tally.worth[cells], self.thresholds)

    def questions(self, skill_set: str) -> list[str]:
        """The questions behind a skill set's ratings, as the marks label them."""
        return self.marks.earned.columns[
            self.tally.question_positions(self.labels.get_loc(skill_set))
        ].tolist()

    def weakest(self) -> str:
        """The skill set with the lowest class average, of those with three questions or more if there are any."""
        few = np.diff(self.tally.membership.indptr) < 3
        return self.labels[np.lexsort((self.tally.class_percent.to_numpy(), few))[0]]

    def with_thresholds(self, thresholds: Thresholds) -> Self:
        """The same class under other thresholds. Marks are counted again only if the counting changes."""
        if thresholds.counts_like(self.thresholds):
            return replace(self, thresholds=thresholds)
        return replace(self, thresholds=thresholds, tally=count_marks(self.marks, self.lattice, thresholds))

    def _labelled(self, values: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame(values, self.marks.earned.index, self.labels, copy=False)


@checked
def assess(marks: Marks, lattice: Lattice, thresholds: Thresholds | None = None) -> Profile:
    """Rate every student on every concept that has a skill and a question.

    Questions are matched by label. A rating rests on the concept's questions that the student has a
    mark for, and never on a bonus question.

    Raises:
        InputError: If the marks and the lattice have no question in common, or past the limit of ratings.

    >>> from eduanalytics.skills import build_lattice
    >>> marks = Marks.from_frame(pd.DataFrame({"Q1": [1, 0, None], "Q2": [1, 1, None]}, ["Ann", "Bo", "Cy"]))
    >>> lattice = build_lattice(pd.DataFrame({"Graphs": [True, True]}, ["Q1", "Q2"]))
    >>> assess(marks, lattice).ratings["Graphs"].tolist()
    ['good', 'average', nan]
    """
    thresholds = thresholds or Thresholds()
    return Profile(marks, lattice, thresholds, count_marks(marks, lattice, thresholds))


def rate(percent: np.ndarray, thresholds: Thresholds) -> np.ndarray:
    """The code of each share. NaN fails every comparison, and so stays NO_MARK."""
    good, weak = np.float32(thresholds.good), np.float32(thresholds.weak)
    codes = (percent >= -np.inf).view(np.int8)
    codes += percent < good
    codes += percent <= weak
    return codes


def is_clear(percent: np.ndarray, low: np.ndarray, high: np.ndarray, thresholds: Thresholds) -> np.ndarray:
    """`is_firm` for estimates, whose whole likely range must lie where that asks."""
    code, middle = rate(percent, thresholds), (thresholds.good + thresholds.weak) / 2
    between = (low > thresholds.weak) & (high < thresholds.good)
    return np.select([code == GOOD, code == WEAK], [low > middle, high < middle], between)


def is_firm(percent: np.ndarray, marked: np.ndarray, thresholds: Thresholds) -> np.ndarray:
    """Whether each rating would probably hold on other questions of the same kind.

    The true rate has a Beta posterior from a uniform prior. Good and weak are firm when it is 90% likely
    to lie on their side of the midpoint between the thresholds, and average when it lies between them.
    """
    # A class has few distinct results, so each is judged once.
    results = percent.ravel().view(np.uint32).astype(np.int64) << 16 | marked.ravel()
    cells, distinct = pd.factorize(results)
    share, questions = (distinct >> 16).astype(np.uint32).view(np.float32), distinct & 0xFFFF
    passed = np.clip(share, 0, 100) / 100 * questions

    def chance_below(threshold: float) -> np.ndarray:
        return betainc(passed + 1, questions - passed + 1, threshold / 100)

    below_middle = chance_below((thresholds.good + thresholds.weak) / 2)
    between = chance_below(thresholds.good) - chance_below(thresholds.weak)
    code = rate(share, thresholds)
    chance = np.select(
        [code == GOOD, code == AVERAGE, code == WEAK], [1 - below_middle, between, below_middle]
    )
    return (chance >= FIRM_PROBABILITY)[cells].reshape(percent.shape)
