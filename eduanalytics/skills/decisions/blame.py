"""Whether a low result is a skill set's own fault, or that of the other skills in its questions.

An easy skill that most questions need is rated on all of them, hard ones included.
"""

import numpy as np
from scipy import sparse

from eduanalytics.skills.decisions.structure import single_skills
from eduanalytics.skills.ratings import WEAK, Profile
from eduanalytics.skills.tally import shares

_HALF = 50


def simplest_questions(profile: Profile, columns: np.ndarray) -> sparse.csr_array:
    """Some rows of the tally's `membership`, less each question that needs all that another does, and more."""
    membership = profile.tally.membership
    needs = membership[np.array(list(single_skills(profile).values()), int)].toarray().astype(np.float32)
    is_within = needs.T @ (1 - needs) == 0
    is_simpler = sparse.csr_array(is_within & ~is_within.T, dtype=np.int16)
    sets = membership[columns]
    return sets - sets * (sets @ is_simpler > 0)


def simplest_share(profile: Profile, columns: np.ndarray, rows: np.ndarray | None = None) -> np.ndarray:
    """Students x `columns`: the share on each set's simplest questions, or on all where those have no mark."""
    marks, students = profile.marks, slice(None) if rows is None else rows
    share, simplest = profile.tally.percent[students][:, columns], simplest_questions(profile, columns)
    sizes = np.diff(profile.tally.membership.indptr)[columns]
    if len(mixed := np.flatnonzero(np.diff(simplest.indptr) < sizes)):
        sets = simplest[mixed]
        used = np.unique(sets.indices)
        marks = marks.select(
            students if rows is None else marks.earned.index[rows], marks.earned.columns[used]
        )
        own = shares(marks, sets[:, used], profile.thresholds)[0]
        share[:, mixed] = np.where(np.isnan(own), share[:, mixed], own)
    return share


def went_wrong(profile: Profile, share: np.ndarray) -> np.ndarray:
    """Whether each share is under half, or weak."""
    return (share < _HALF) | (share <= np.float32(profile.thresholds.weak))


def to_blame(profile: Profile, rows: np.ndarray | None = None) -> np.ndarray:
    """Students x skill sets: where the rating is weak and the simplest questions went wrong too."""
    weak = (profile.codes if rows is None else profile.codes[rows]) == WEAK
    if len(columns := np.flatnonzero(weak.any(axis=0))):
        weak[:, columns] &= went_wrong(profile, simplest_share(profile, columns, rows))
    return weak
