import numpy as np
import pandas as pd
import pytest
from scipy import stats

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.readers import read_marks, read_skills
from eduanalytics.skills import (
    Thresholds,
    assess,
    build_lattice,
    find_gaps,
    find_what_matters,
    weakest_skill_sets,
)
from tests.skills.simulated_classes import paired_design, profile_of, random_design, simulate

DESIGN = paired_design()
BOTH = (DESIGN["A"] & DESIGN["B"]).to_numpy()


def gaps_in(classes, design=DESIGN, **options):
    rng, lattice = np.random.default_rng(1), build_lattice(design)
    return [find_gaps(assess(simulate(rng, design, **options), lattice)) for _ in range(classes)]


def class_with(percent, tags, thresholds=None):
    """A hundred students, of whom exactly this many pass each question."""
    return profile_of(np.arange(100)[:, None] < percent, tags, thresholds=thresholds)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"spread": 1.0, "heavy_tails": True},
        {"students": 15},
        {"students": 1000, "skill_spread": 1.0},
        {"design": random_design(np.random.default_rng(0), 30, 6, 0.2), "spread": 1.0},
    ],
)
def test_classes_without_a_gap_raise_an_alarm_under_five_percent_of_the_time(options):
    found = gaps_in(150, **options)
    assert all(gaps.tested for gaps in found)
    assert np.mean([bool(gaps.clear) for gaps in found]) < 0.05


def test_a_planted_gap_is_found():
    found = gaps_in(100, harder=2.0 * BOTH)
    assert np.mean([[gap.skill_set for gap in gaps.clear][:1] == ["A + B"] for gaps in found]) >= 0.85


def test_one_hard_question_is_named_and_raises_no_alarm():
    hard = np.flatnonzero(BOTH)[0]
    found = gaps_in(150, harder=4.0 * (np.arange(len(DESIGN)) == hard))
    assert np.mean([bool(gaps.clear) for gaps in found]) < 0.05
    named = [
        gap.hard_question.question for gaps in found for gap in gaps.one_question if gap.skill_set == "A + B"
    ]
    assert len(named) > 50
    assert set(named) == {DESIGN.index[hard]}


def test_the_sentence_gives_each_part_on_its_other_questions():
    (gap,) = find_gaps(class_with([80, 78, 76, 72, 74, 76, 40, 41, 42], [*"AAABBB", "AB", "AB", "AB"])).clear
    assert (
        gap.describe() == "78% on A, 74% on B, 41% when a question needs both: 3 questions (Q7, Q8 and Q9)."
    )


@pytest.mark.parametrize(
    ("together", "sentence"),
    [
        (
            [75, 10, 71],
            "A + B looks low at 52%, but one hard question could explain it: Q8 (10%). Without it the class has 73%.",
        ),
        ([10], "A + B looks low at 10%, but that is one question, Q7, which may simply be hard."),
    ],
)
def test_one_hard_question_is_said_instead(together, sentence):
    gaps = find_gaps(class_with([80, 78, 76, 72, 74, 76, *together], [*"AAABBB", *["AB"] * len(together)]))
    assert not gaps.clear
    assert [gap.describe() for gap in gaps.one_question] == [sentence]


def test_a_combination_as_low_as_its_weaker_skill_is_no_gap():
    gaps = find_gaps(class_with([80, 78, 76, 40, 41, 42, 40, 41, 42], [*"AAABBB", "AB", "AB", "AB"]))
    assert (gaps.clear, gaps.one_question, gaps.tested) == ((), (), 1)


def test_a_skill_never_seen_alone_supports_no_claim():
    gaps = find_gaps(class_with([80, 78, 76, 20, 21, 22], [*"AAA", "AB", "AB", "AB"]))
    assert not gaps.clear
    assert gaps.shortfall.startswith("Not enough data")


def test_the_decision_agrees_with_least_squares():
    rng, tags, verdicts = np.random.default_rng(2), [*"AAAABBBBCCC", "AB", "AB", "AB"], []
    groups = pd.get_dummies(pd.Series(tags))[["AB", "A", "B", "C"]].to_numpy(float)
    for _ in range(60):
        percent = np.append(rng.integers(45, 99, 11), rng.integers(40, 48, 3))
        odds = np.log((percent + 0.5) / (100.5 - percent))
        means, (residual,), *_ = np.linalg.lstsq(groups, odds)
        p = stats.t.cdf((means[0] - means[1:3]).max() / np.sqrt(residual / 10 * (1 / 3 + 1 / 4)), 10)
        size = min(percent[:4].mean(), percent[4:8].mean()) - percent[11:].mean()
        verdicts.append(p <= 0.05 and size >= 15)
        assert bool(find_gaps(class_with(percent, tags)).clear) == verdicts[-1]
    assert 10 < sum(verdicts) < 50


def test_weak_spots_tell_different_stories_and_name_a_hard_question():
    profile = class_with([30, 32, 34, 90, 90, 90, 95, 95, 95], ["AB", "AB", "AB", *"CCC", *"ABD"])
    first, *others = weakest_skill_sets(profile)
    assert (first.skill_set, first.percent, first.weak, others) == ("A + B", pytest.approx(32), 66, [])

    (spot,) = weakest_skill_sets(class_with([90, 90, 6, 80, 80, 80], "AAABBB"))
    assert spot.describe().endswith("One hard question explains it: without Q3 the class has 90%.")


def test_weak_spots_follow_the_thresholds():
    assert weakest_skill_sets(class_with([80, 80, 80], "AAA")) == ()
    assert len(weakest_skill_sets(class_with([80, 80, 80], "AAA", Thresholds(good=85)))) == 1


@pytest.mark.parametrize(("exam", "broken"), [("midterm", []), ("final", ["Q17"])])
def test_the_sample_shows_what_was_planted_in_it_and_nothing_else(exam, broken):
    folder = SAMPLES_FOLDER / "earth_science"
    lattice = build_lattice(read_skills(folder / f"{exam}_skills.csv"))
    findings = find_what_matters(assess(read_marks(folder / f"{exam}.csv"), lattice))
    assert [gap.skill_set for gap in findings.gaps.clear] == ["Graphs + Units"]
    assert [(lag.section, lag.skill) for lag in findings.sections.lags] == [("Evening", "Maps")]
    assert list(findings.questions.broken) == broken


def test_the_lowest_of_many_skill_sets_come_with_a_caution():
    rng = np.random.default_rng(0)
    for design, is_large in ((DESIGN, False), (random_design(rng, 60, 10, 0.3), True)):
        findings = find_what_matters(assess(simulate(rng, design, harder=0.5), build_lattice(design)))
        assert findings.weakest
        assert bool(findings.caution) == is_large
