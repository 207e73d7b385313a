"""What other thresholds would change."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from scipy import sparse

from eduanalytics.conventions import checked
from eduanalytics.errors import InputError
from eduanalytics.skills.ratings import AVERAGE, GOOD, RATING_NAMES, WEAK, Profile, rate
from eduanalytics.skills.tally import Tally, shares
from eduanalytics.text.phrasing import counted

Setting = Literal["good", "weak", "pass_mark"]

_SHARES_IN_A_SPREAD = 200_000


@dataclass(frozen=True)
class Move:
    """Students who go from one rating to another on one skill set."""

    skill_set: str
    before: str
    after: str
    students: int

    def describe(self) -> str:
        verb = "moves" if self.students == 1 else "move"
        return f"{counted(self.students, 'student')} {verb} from {self.before} to {self.after} in {self.skill_set}"


@dataclass(frozen=True, eq=False)
class Changes:
    """The ratings that differ between two profiles of one class. `moves` has the largest first."""

    before: Profile
    after: Profile
    moves: tuple[Move, ...]
    students: int

    @property
    def ratings(self) -> int:
        return sum(move.students for move in self.moves)

    def describe(self) -> str:
        if not self.moves:
            return "No rating changes."
        largest = self.moves[0].describe()
        if len(self.moves) == 1:
            return f"{largest}."
        return f"{largest}. In all, {self.ratings:,} ratings change, for {counted(self.students, 'student')}."

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each changed rating: name, id, section, skill set, before, after.

        The skill sets come in the order of `moves`, so the list opens on the one that `describe` names.
        """
        order = self.after.labels.get_indexer(list(dict.fromkeys(move.skill_set for move in self.moves)))
        places, rows = np.nonzero((self.before.codes != self.after.codes).T[order])
        columns = order[places]
        named = {
            "skill set": pd.Categorical.from_codes(columns, self.after.labels),
            "before": pd.Categorical.from_codes(self.before.codes[rows, columns], RATING_NAMES),
            "after": pd.Categorical.from_codes(self.after.codes[rows, columns], RATING_NAMES),
        }
        return self.after.marks.students[["name", "id", "section"]].iloc[rows].assign(**named)


@checked
def compare_profiles(before: Profile, after: Profile) -> Changes:
    """The changes from one set of thresholds to another, for the same marks and lattice."""
    if not (
        before.labels.equals(after.labels) and before.marks.earned.index.equals(after.marks.earned.index)
    ):
        raise ValueError("Only profiles of the same students and skill sets can be compared.")
    kinds = len(RATING_NAMES)
    moves: list[Move] = []
    moved = np.zeros(len(after.codes), bool)
    for label, old, new in zip(after.labels.tolist(), before.codes.T, after.codes.T, strict=True):
        changed = old != new
        if not changed.any():
            continue
        moved |= changed
        # A skill set has one or two kinds of move, and a pass for each is far quicker than a histogram.
        pairs, found = (old * kinds + new) * changed, []
        while pair := int(pairs.max()):
            others = pairs != pair
            was, becomes = (RATING_NAMES[code] for code in divmod(pair, kinds))
            found.append(Move(label, was, becomes, len(pairs) - int(np.count_nonzero(others))))
            pairs *= others
        moves += reversed(found)
    moves.sort(key=lambda move: -move.students)
    return Changes(before, after, tuple(moves), int(np.count_nonzero(moved)))


def spread_of_shares(tally: Tally) -> list[tuple[float, int]]:
    """How often each share occurs, as (share, results). Of a very large class, an even sample is counted.

    Shares between two whole percentages are put halfway, so no whole threshold parts those counted together.
    """
    step = -(-tally.percent.size // _SHARES_IN_A_SPREAD) or 1
    sample = tally.percent[::step]
    sample = sample[~np.isnan(sample)].clip(0, 100)
    counts = np.bincount((np.floor(sample) + np.ceil(sample)).astype(np.uint8))
    return [(halves / 2, results) for halves, results in enumerate(counts.tolist()) if results]


@checked
def threshold_curve(profile: Profile, skill_set: str, setting: Setting) -> pd.DataFrame:
    """How many students are good, average and weak on a skill set, at each whole value of one threshold."""
    now = profile.thresholds
    values = {
        "good": [value for value in range(101) if value > now.weak],
        "weak": [value for value in range(101) if value < now.good],
        "pass_mark": list(range(101)),
    }[setting]
    if setting == "pass_mark" and profile.tally.likely:
        raise InputError(
            "An estimate has no curve for the pass mark.", "Choose a rule that counts questions."
        )
    marks = profile.marks.select(questions=profile.questions(skill_set))
    percent = profile.tally.percent[:, profile.labels.get_loc(skill_set)]
    # Students with the same marks and share have one rating, so each distinct row is rated once.
    rows = pd.util.hash_pandas_object(marks.earned.assign(**{"": percent}), index=False)
    _, first, alike = np.unique(rows, return_index=True, return_counts=True)
    marks, percent = marks.select(marks.earned.index[first]), percent[first]
    everything = sparse.csr_array(np.ones((1, marks.earned.shape[1]), np.int16))

    counts = []
    for value in values:
        trial = replace(now, **{setting: value})  # type: ignore[arg-type]
        if setting == "pass_mark":
            percent = shares(marks, everything, trial)[0][:, 0]
        counts.append(np.bincount(rate(percent, trial), alike, len(RATING_NAMES)))
    table = pd.DataFrame(counts, pd.Index(values, name=setting), RATING_NAMES, dtype=int)
    return table.iloc[:, [GOOD, AVERAGE, WEAK]]
