from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from eduanalytics import InputError, limits
from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.skills import (
    Marks,
    Thresholds,
    assess,
    build_lattice,
    compare_profiles,
    explain_rating,
    threshold_curve,
)
from eduanalytics.skills.evidence import oddities

# Table 3 as printed, with its parameters' skills as the letters A to E of Table 1.
PARAMETERS = "A B C D E AB AC BC AD BD CE AE DE ABC ABD ABE ABCE ABDE".split()
TABLE_3 = (
    "213131321132221231",
    "232223222212222213",
    "121311112211212211",
    "222112221211121111",
    "111231111222211111",
)


def one_skill(rows, possible=1.0, **settings):
    earned = pd.DataFrame(rows).add_prefix("Q")
    maxima = pd.Series(possible, earned.columns)
    return assess(
        Marks.from_frame(earned, maxima),
        build_lattice(pd.DataFrame({"A": True}, earned.columns)),
        Thresholds(**settings),
    )


def random_class(seed):
    rng = np.random.default_rng(seed)
    possible = pd.Series(rng.choice([0, 0.3, 1, 3, 7], 9)).add_prefix("Q")
    earned = (
        pd.DataFrame(rng.integers(-1, 12, (25, 9)) / 10 * possible.clip(0.3).to_numpy())
        .round(2)
        .add_prefix("Q")
    )
    skills = pd.DataFrame(rng.random((9, 4)) < 0.5, possible.index, list("ABCD")).sample(
        frac=1, random_state=seed
    )
    return Marks.from_frame(earned.mask(rng.random(earned.shape) < 0.2), possible), build_lattice(skills)


def exact_rating(marks, student, questions, thresholds):
    pairs = [(q, marks.earned.at[student, q], marks.possible[q]) for q in questions]
    pairs = [(q, Fraction(str(e)), Fraction(str(p))) for q, e, p in pairs if p > 0 and not np.isnan(e)]
    if not pairs:
        return "none"
    if thresholds.by_points:
        share = 100 * sum(e for _, e, _ in pairs) / sum(p for _, _, p in pairs)
    else:
        share = Fraction(
            100 * sum(100 * e >= thresholds.pass_mark_of(q) * p for q, e, p in pairs), len(pairs)
        )
    return "good" if share >= thresholds.good else "weak" if share <= thresholds.weak else "average"


def test_the_papers_table_3_but_for_its_misprint():
    skills = pd.read_csv(SAMPLES_FOLDER / "paper/exam_skills.csv", index_col=0).set_axis(
        list("ABCDE"), axis=1
    )
    profile = assess(
        Marks.from_frame(pd.read_csv(SAMPLES_FOLDER / "paper/exam.csv", index_col=0)), build_lattice(skills)
    )
    found = profile.codes[:, profile.labels.get_indexer([" + ".join(letters) for letters in PARAMETERS])]
    printed = np.array([list(row) for row in TABLE_3], int)
    assert np.argwhere(found != printed).tolist() == [[2, 15]]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    "thresholds",
    [
        Thresholds(),
        Thresholds(60, 40, 70, {"Q1": 10, "Q2": 100}),
        Thresholds(70, 50, by_points=True),
        Thresholds(100, 0, 0),
    ],
)
def test_agrees_with_exact_fractions(seed, thresholds):
    marks, lattice = random_class(seed)
    ratings = assess(marks, lattice).with_thresholds(thresholds).ratings.astype(object).fillna("none")
    for concept in lattice.parameters:
        assert ratings[concept.label].tolist() == [
            exact_rating(marks, s, concept.questions, thresholds) for s in ratings.index
        ]


def test_boundaries_that_floats_miss():
    rows = [[1] * passed + [0] * (90 - passed) for passed in (63, 62, 28, 27)]
    assert one_skill(rows, good=70).ratings["A"].tolist() == ["good", "average", "average", "weak"]
    assert one_skill([[63], [62.999]], 90, pass_mark=70).ratings["A"].tolist() == ["good", "weak"]
    assert one_skill([[0.1, 0.2]], 0.5, by_points=True).ratings["A"].tolist() == ["weak"]


def test_no_mark_is_not_zero():
    profile = one_skill([[1, None], [1, 0], [None, None]])
    assert profile.counts.loc["A"].to_dict() == {"good": 1, "average": 1, "weak": 0, "no mark": 1}
    assert profile.marks.overall.tolist()[:2] == [100, 50]


def test_a_bonus_counts_overall_and_in_no_rating():
    profile = one_skill([[0, 1]], [2, 0])
    assert (profile.marks.overall.item(), profile.ratings["A"].item()) == (50, "weak")


@pytest.mark.parametrize(
    ("passed", "marked", "firm"),
    [
        (3, 3, True),
        (5, 6, True),
        (2, 2, False),
        (3, 4, False),
        (0, 3, True),
        (1, 2, False),
        (10, 20, True),
        (0, 0, False),
    ],
)
def test_firmness(passed, marked, firm):
    assert one_skill([[1] * passed + [0] * (marked - passed) + [None]]).firm["A"].item() is firm


def test_firmness_agrees_with_the_beta_distribution():
    results = [(k, n) for n in range(1, 16) for k in range(n + 1) if not 0.4 < k / n < 0.8]
    profile = one_skill([[1] * k + [0] * (n - k) + [None] * (15 - n) for k, n in results], good=80, weak=40)
    below = [stats.beta(k + 1, n - k + 1).cdf(0.6) for k, n in results]
    expected = [(1 - p if k / n >= 0.8 else p) >= 0.9 for p, (k, n) in zip(below, results, strict=True)]
    assert profile.firm["A"].tolist() == expected


def test_unmatched_questions_are_named_and_none_in_common_is_refused():
    marks = Marks.from_frame(pd.DataFrame({"Q1": [1], "Q2": [0]}))
    profile = assess(marks, build_lattice(pd.DataFrame({"A": True}, ["Question 3", "Question 1"])))
    assert profile.ratings["A"].item() == "good"
    assert [note.partition(": ")[2] for note in profile.notes] == ["Q2.", "Question 3."]
    with pytest.raises(InputError, match="no question in common"):
        assess(marks, build_lattice(pd.DataFrame({"A": True}, ["x", "y"])))


@pytest.mark.parametrize("settings", [{"good": 30}, {"good": 20}, {"pass_mark": 101}, {"weak": float("nan")}])
def test_impossible_thresholds_are_refused(settings):
    with pytest.raises(InputError):
        Thresholds(**settings)


def test_too_many_ratings_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "RATINGS", 1)
    with pytest.raises(InputError, match="which is the limit"):
        one_skill([[1], [0]])


def test_the_arithmetic_behind_a_rating():
    evidence = explain_rating(one_skill([[2, 0.5, 1, None]], 2), "0", "A")
    assert evidence.arithmetic == "2 of 3 questions passed is 66.67%, which is between 30% and 75%: average."
    assert evidence.questions["passed"].tolist() == [True, False, True, pd.NA]


def test_a_move_names_every_skill_of_its_set():
    skills = pd.DataFrame({"Subtract": [1] * 6, "Borrow": [0, 0, 0, 1, 1, 1]}, list("abcdef"))
    marks = Marks.from_frame(pd.DataFrame([[1, 1, 1, 1, 1, 0]], columns=skills.index), 1)
    before = assess(marks, build_lattice(skills))
    changes = compare_profiles(before, before.with_thresholds(Thresholds(good=60)))
    assert changes.describe() == "1 student moves from average to good in Subtract + Borrow."


def test_changes_name_the_largest_move_and_list_everyone():
    before = one_skill([[1, 1, 0], [0, 1, 1], [1, 0, 0], [1, 1, 1]])
    changes = compare_profiles(before, before.with_thresholds(Thresholds(60, 40)))
    assert (
        changes.describe()
        == "2 students move from average to good in A. In all, 3 ratings change, for 3 students."
    )
    assert changes.table["after"].to_dict() == {"0": "good", "1": "good", "2": "weak"}


@pytest.mark.parametrize("setting", ["good", "weak", "pass_mark"])
def test_the_curve_is_what_rating_again_would_give(setting):
    profile = assess(*random_class(3))
    label = profile.labels[0]
    curve = threshold_curve(profile, label, setting)
    assert curve.nunique().max() > 1
    for value in curve.index[::7]:
        again = profile.with_thresholds(replace(profile.thresholds, **{setting: value}))
        assert curve.loc[value].tolist() == again.counts.loc[label].tolist()[:3]


def test_oddities_are_pointed_out():
    marks = Marks.from_frame(pd.DataFrame({"Q1": [1], "Q2": [0]}))
    assert oddities(assess(marks, build_lattice(pd.DataFrame({"A": [1, 0]}, ["Q1", "Q2"])))) == (
        "In no skill set, so only in the overall score: Q2.",
        "Nobody passed Q2.",
    )
    assert oddities(one_skill([[1]])) == ("Every question needs A, so every skill set includes it.",)
