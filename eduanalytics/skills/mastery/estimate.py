"""Each student's level in each skill, from one exam or a term of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from eduanalytics.conventions import brief_repr, checked
from eduanalytics.errors import InputError
from eduanalytics.skills.marks import Marks
from eduanalytics.skills.mastery.distinctness import are_distinct
from eduanalytics.skills.mastery.levels import Scale
from eduanalytics.skills.mastery.model import Model
from eduanalytics.skills.tally import credit
from eduanalytics.skills.term import Sitting, exam_numbers, pool_exams
from eduanalytics.skills.thresholds import Thresholds

_BY_POINTS = Thresholds(by_points=True)


@dataclass(frozen=True, eq=False)
class Mastery:
    """Estimates as of the last exam, from 0 to 1.

    Attributes:
        level: Students x skills: the share of points to expect on the skill's questions. It is no
            probability of mastery.
        low, high: The ends of each level's likely range, a 90% interval.
        expected: For each exam, students x questions: the expected share, where there is no mark too.
    """

    level: pd.DataFrame
    low: pd.DataFrame
    high: pd.DataFrame
    expected: tuple[pd.DataFrame, ...]
    _evidence: tuple[np.ndarray, np.ndarray, np.ndarray] = field(repr=False)

    __repr__ = brief_repr

    @cached_property
    def distinct(self) -> bool:
        """Whether the skills can be told apart from the overall score."""
        return are_distinct(*self._evidence)


@checked
def estimate_mastery(exams: Sequence[tuple[Marks, pd.DataFrame]]) -> Mastery:
    """Estimate from each exam's marks and questions x skills table, the earliest exam first.

    Students are joined by label. Missing marks and bonus questions count for nothing.

    Raises:
        InputError: If there is no exam, or no question with a skill.

    >>> marks = Marks.from_frame(pd.DataFrame([[1, 1], [0, 0], [None, None]], ["Ann", "Bo", "Cy"]), 1)
    >>> mastery = estimate_mastery([(marks, pd.DataFrame({"Maps": [True, True]}))])
    >>> mastery.level["Maps"].sort_values().index.tolist()
    ['Bo', 'Cy', 'Ann']
    """
    marks, skills = pool_exams([Sitting(f"Exam {n}", *exam) for n, exam in enumerate(exams, 1)])
    tags = skills.to_numpy(bool) & (marks.possible.to_numpy() > 0)[:, None]
    tags, names = tags[:, tags.any(axis=0)], skills.columns[tags.any(axis=0)]
    if names.empty:
        raise InputError("No question has a skill, so there is nothing to estimate.", "Tag the questions.")
    shares, exam = credit(marks, _BY_POINTS), exam_numbers(marks)
    model = Model(shares, tags, exam)
    scale = Scale(model, np.eye(len(names)), sparse.csr_array(tags.T), exam)
    levels, expected = [], []
    for students, covariance in model.posteriors(shares):
        levels.append(scale.levels(students, covariance))
        expected.append(model.expected(students.ability, students.variance))
    everyone, every_question = marks.earned.index, np.concatenate(expected)
    level, low, high = (pd.DataFrame(table, everyone, names) for table in np.concatenate(levels, axis=1))
    by_exam = tuple(
        pd.DataFrame(every_question[:, exam == number], everyone, own.earned.columns, copy=False)
        for number, (own, _) in enumerate(exams)
    )
    return Mastery(level, low, high, by_exam, (shares, tags, exam))


@checked
def tells_skills_apart(marks: Marks, skills: pd.DataFrame) -> bool:
    """`Mastery.distinct` alone, which is quicker. `skills` is questions x skills, labelled as the marks are."""
    tags = skills.reindex(marks.earned.columns, fill_value=False).to_numpy(bool)
    return are_distinct(credit(marks, _BY_POINTS), tags, exam_numbers(marks))
