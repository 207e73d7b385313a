"""Finding and ordering the rows of a heatmap."""

import numpy as np
import pandas as pd

from eduanalytics.skills.marks import Marks
from eduanalytics.skills.tally import Tally
from eduanalytics.text.folding import fold


def searchable(marks: Marks) -> pd.Series:
    """Each student's name and id, without case or accents."""
    text = marks.students["name"] + " " + marks.students["id"]
    return pd.Series([fold(entry) for entry in text.tolist()], dtype=str)


def find_students(entries: pd.Series, query: str) -> np.ndarray:
    """Which `searchable` entries hold every word of the query."""
    found = np.ones(len(entries), bool)
    for word in fold(query).split():
        found &= entries.str.contains(word, regex=False).to_numpy(bool)
    return found


def order_by_name(entries: pd.Series, descending: bool) -> np.ndarray:
    return entries.sort_values(ascending=not descending, kind="stable").index.to_numpy()


def order_by_score(marks: Marks, tally: Tally, column: int | None, descending: bool) -> np.ndarray:
    """Row positions by one skill set's share and then, or else, by overall score. No mark comes last."""
    keys = (
        [marks.overall.to_numpy()] if column is None else [marks.overall.to_numpy(), tally.percent[:, column]]
    )
    return np.lexsort([-key if descending else key for key in keys])
