"""Groups of students who share a weakness."""

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked
from eduanalytics.errors import InputError
from eduanalytics.skills.decisions.structure import focus_names, question_counts
from eduanalytics.skills.decisions.students import next_step_columns
from eduanalytics.skills.ratings import WEAK, Profile

# In a large lattice, two students seldom share one of their first few steps.
_STEPS_CONSIDERED = 20
_WIDELY_SHARED = 0.1


@checked
def form_groups(
    profile: Profile, size: int, skill_set: str | None = None, within_sections: bool = True
) -> pd.DataFrame:
    """A row for each student in a group: group (from 1), skill_set, its focus, name, id, section and percent.

    With a `skill_set`, everyone weak in it is grouped. Without, each student with a weakness is placed
    once, under the first of their next steps that is widely shared, or else the most shared. Groups are
    as even as they can be, hold at most `size`, and put similar shares together.

    Raises:
        InputError: If `size` is below 2.

    >>> from eduanalytics.skills import Marks, assess, build_lattice
    >>> marks = Marks.from_frame(pd.DataFrame({"Q1": [0, 0, 0, 0, 1]}, list("ABCDE")))
    >>> profile = assess(marks, build_lattice(pd.DataFrame({"Maps": [True]}, ["Q1"])))
    >>> form_groups(profile, size=3)["group"].to_dict()
    {'A': 1, 'B': 1, 'C': 2, 'D': 2}
    """
    if size < 2:
        raise InputError("A group needs at least 2 students.", "Choose a larger size.")
    students = profile.marks.students
    pools = (
        pd.factorize(students["section"], sort=True)[0] if within_sections else np.zeros(len(students), int)
    )
    if skill_set is None:
        steps, sizes = next_step_columns(profile, _STEPS_CONSIDERED), question_counts(profile)
        # One missed question is too little to teach a group for, unless no skill set has more.
        columns = _most_shared(np.where(sizes[steps] >= min(2, sizes.max()), steps, -1), pools, size)
    else:
        column = profile.labels.get_loc(skill_set)
        columns = np.where(profile.codes[:, column] == WEAK, column, -1)

    rows = np.flatnonzero(columns >= 0)
    percent = profile.tally.percent[rows, columns[rows]]
    _, kind, sharing = np.unique(
        pools[rows] * len(profile.labels) + columns[rows], return_inverse=True, return_counts=True
    )
    order = np.lexsort((percent, kind, -sharing[kind], pools[rows]))
    rows, kind = rows[order], kind[order]
    place = pd.Series(kind).groupby(kind).cumcount().to_numpy()
    group_of_kind = place * -(-sharing[kind] // size) // sharing[kind]
    starts = (place == 0) | (np.diff(group_of_kind, prepend=0) > 0)
    table = students.iloc[rows].assign(
        group=np.cumsum(starts),
        skill_set=profile.labels[columns[rows]],
        focus=list(map(focus_names(profile), columns[rows].tolist())),
        percent=percent[order],
    )
    return table[["group", "skill_set", "focus", "name", "id", "section", "percent"]]


def _most_shared(steps: np.ndarray, pools: np.ndarray, size: int) -> np.ndarray:
    """Of each student's steps, the first that is widely shared in their pool, or else the most shared, or -1."""
    kinds = pools[:, None] * (steps.max(initial=0) + 2) + steps + 1
    _, kind, counts = np.unique(kinds, return_inverse=True, return_counts=True)
    enough = np.maximum(size, _WIDELY_SHARED * np.bincount(pools))[pools, None]
    shared = np.where(steps >= 0, np.minimum(counts[kind], enough), 0)
    return steps[np.arange(len(steps)), shared.argmax(axis=1)]
