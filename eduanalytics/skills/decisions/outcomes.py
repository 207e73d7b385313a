"""How much of a class meets each outcome, which here is a single skill."""

import numpy as np
import pandas as pd
from scipy.special import ndtri

from eduanalytics.conventions import checked
from eduanalytics.skills.decisions.structure import skill_columns
from eduanalytics.skills.ratings import GOOD, NO_MARK, Profile

CONFIDENCE = 0.95


@checked
def assess_outcomes(profile: Profile) -> pd.DataFrame:
    """By skill with a rating: its `questions`, the `students` with a mark, and how many `meet` it by being good.

    `percent` is their share, with Wilson's 95% interval from `low` to `high`.

    >>> from eduanalytics.skills import Marks, assess, build_lattice
    >>> marks = Marks.from_frame(pd.DataFrame({"Q1": [1] * 8 + [0, 0, None]}))
    >>> table = assess_outcomes(assess(marks, build_lattice(pd.DataFrame({"Maps": [True]}, ["Q1"]))))
    >>> table[["students", "meet", "percent", "low", "high"]].round().loc["Maps"].tolist()
    [10.0, 8.0, 80.0, 49.0, 94.0]
    """
    columns = skill_columns(profile)
    codes = profile.codes[:, list(columns.values())]
    table = pd.DataFrame(
        {
            "questions": [tuple(profile.questions(profile.labels[column])) for column in columns.values()],
            "students": (codes != NO_MARK).sum(axis=0),
            "meet": (codes == GOOD).sum(axis=0),
        },
        pd.Index(columns, dtype=str),
    ).query("students > 0")
    n, meet, z = table["students"], table["meet"], ndtri((1 + CONFIDENCE) / 2)
    middle, margin = meet + z**2 / 2, z * np.sqrt(meet * (n - meet) / n + z**2 / 4)
    low, high = ((100 * end / (n + z**2)).clip(0, 100) for end in (middle - margin, middle + margin))
    return table.assign(percent=100 * meet / n, low=low, high=high)
