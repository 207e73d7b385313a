"""Following questions and options through a regrade by who chose what, where labels alone would mislead.

`students` has the new label of each old student who stays.
"""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd

from eduanalytics.skills import Marks
from eduanalytics.skills.keys import has_options

# The share of students, beyond chance, that must agree. The rest are corrected scans.
_AGREEMENT = 0.8
_FEWEST_STUDENTS, _MOST_STUDENTS, _FEWEST_MOVED = 10, 200, 3


def moved_questions(
    old: Marks, new: Marks, students: Mapping[str, str], pairs: Mapping[str, str]
) -> dict[str, str]:
    """The new label of each question with no wording or id whose choices stand elsewhere than `pairs` says."""
    rows = list(students)[:_MOST_STUDENTS]
    if old.chosen is None or new.chosen is None or len(rows) < _FEWEST_STUDENTS:
        return {}
    before = old.select(rows).chosen_options()
    after = new.select([students[row] for row in rows]).chosen_options()
    cells = np.hstack([before.to_numpy(object), after.to_numpy(object)])
    codes = pd.factorize(cells.ravel())[0].reshape(cells.shape).astype(np.int32)
    later, found = codes[:, before.shape[1] :], {}
    for at, label in enumerate(before.columns):
        chance = (np.unique_counts(codes[:, at]).counts ** 2).sum() / len(rows) ** 2
        alike = after.columns[(later == codes[:, [at]]).mean(axis=0) - chance > _AGREEMENT * (1 - chance)]
        if pairs.get(label) in alike:
            found[label] = pairs[label]
        elif len(alike) == 1 and not (old.texts.get(label) or old.question_ids.get(label)):
            found[label] = alike[0]
    uses = Counter(found.values())
    return {was: label for was, label in found.items() if uses[label] == 1 and label != pairs.get(was)}


def renamed_options(
    old: Marks, new: Marks, students: Mapping[str, str], before: str, after: str
) -> dict[str, str]:
    """The new name of each option of one question, if they were lettered afresh or reworded. Else nothing."""
    if not (has_options(old, before) and has_options(new, after)):
        return {}
    choices = [
        marks.select(list(rows), [label]).chosen_options()[label].to_numpy(object)
        for marks, rows, label in ((old, students, before), (new, students.values(), after))
    ]
    both = pd.crosstab(*choices)
    if both.empty:
        return {}
    names, agreeing = both.idxmax(axis=1), both.max(axis=1)
    moved = names[names != names.index]
    # One student's corrected scan is no new lettering, but an option's old words are simply gone.
    is_reworded = all(len(option) > 1 and option not in new.options[after] for option in moved.index)
    is_whole = names.is_unique and agreeing.sum() >= _AGREEMENT * both.to_numpy().sum()
    return (
        moved.to_dict() if is_whole and (is_reworded or agreeing[moved.index].sum() >= _FEWEST_MOVED) else {}
    )
