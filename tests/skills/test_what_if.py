from collections import Counter

import numpy as np
import pytest

from eduanalytics.skills import Thresholds, assess, build_lattice, compare_profiles
from eduanalytics.skills.ratings import RATING_NAMES
from eduanalytics.skills.what_if import spread_of_shares
from tests.skills.simulated_classes import random_design, simulate


def profile_of(seed, thresholds, students=60):
    rng = np.random.default_rng(seed)
    design = random_design(rng, 24, 4, 0.3)
    return assess(simulate(rng, design, students), build_lattice(design), thresholds)


@pytest.mark.parametrize("seed", range(4))
def test_moves_agree_with_a_count_of_every_cell(seed):
    before = profile_of(seed, Thresholds(55, 45))
    after = before.with_thresholds(Thresholds(80 - 15 * seed, 20, pass_mark=90, by_points=seed == 1))
    changed = [(i, j) for (i, j), code in np.ndenumerate(before.codes) if code != after.codes[i, j]]
    expected = Counter(
        (before.labels[j], RATING_NAMES[before.codes[i, j]], RATING_NAMES[after.codes[i, j]])
        for i, j in changed
    )
    changes = compare_profiles(before, after)
    assert {(move.skill_set, move.before, move.after): move.students for move in changes.moves} == expected
    assert changes.students == len({i for i, _ in changed}) > 0


@pytest.mark.parametrize("counting", [{}, {"by_points": True}, {"rule": "estimate"}])
def test_any_whole_threshold_cuts_the_spread_as_it_cuts_the_class(counting):
    profile = profile_of(0, Thresholds(**counting))
    spread = spread_of_shares(profile.tally)
    for cut in range(1, 101):
        counts = profile.with_thresholds(Thresholds(cut, cut - 1, **counting)).counts.sum()
        assert sum(results for share, results in spread if share >= cut) == counts["good"]
        assert sum(results for share, results in spread if share <= cut - 1) == counts["weak"]


@pytest.mark.parametrize("seed", range(4))
def test_the_list_of_changes_is_whole_and_opens_on_the_largest_move(seed):
    before, after = profile_of(seed, Thresholds(55, 45)), profile_of(seed, Thresholds(90, 10))
    changes = compare_profiles(before, after)
    table = changes.table
    assert table["skill set"].iloc[0] == max(changes.moves, key=lambda move: move.students).skill_set
    assert len(table) == (before.ratings != after.ratings).to_numpy().sum()
    for student, label, old, new in table[["skill set", "before", "after"]].itertuples():
        assert (old, new) == (before.ratings.at[student, label], after.ratings.at[student, label])
