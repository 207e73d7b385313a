import numpy as np
import pandas as pd
import pytest
from scipy.integrate import quad
from scipy.special import expit
from scipy.stats import norm

from eduanalytics import InputError, limits
from eduanalytics.skills import Marks, Thresholds, assess, build_lattice, estimate_mastery, tells_skills_apart
from eduanalytics.skills.mastery.model import expected_logistic, inverses
from eduanalytics.skills.mastery.prior import Prior


def simulated(seed, spread=1.0, students=150):
    """An exam of four skills with six questions each, and each student's true level in them."""
    rng = np.random.default_rng(seed)
    ability = rng.normal(size=(students, 1)) + spread * rng.normal(size=(students, 4))
    tags = np.eye(4, dtype=bool)[np.arange(24) % 4]
    chance = expit(rng.normal(0, 0.7, 24) + 1.3 * ability @ tags.T)
    marks = Marks.from_frame(pd.DataFrame(rng.random(chance.shape) < chance), 1)
    return marks, pd.DataFrame(tags, columns=list("ABCD")), chance @ tags / 6


@pytest.mark.parametrize(("mean", "variance"), [(0, 1), (1.5, 4), (-3, 0.2)])
def test_the_expected_logistic_agrees_with_quadrature(mean, variance):
    density = norm(mean, variance**0.5).pdf
    exact = [
        quad(lambda z, f=f: f(z) * density(z), -20, 20)[0] for f in (expit, lambda z: expit(z) * expit(-z))
    ]
    assert np.ravel(expected_logistic(np.array([float(mean)]), variance)) == pytest.approx(exact, abs=1e-3)


@pytest.mark.parametrize("size", [1, 4, 10])
def test_small_inverses_agree_with_lapack(size):
    factors = np.random.default_rng(size).normal(size=(7, size, size + 2))
    matrices = factors @ factors.transpose(0, 2, 1)
    assert inverses(matrices) == pytest.approx(np.linalg.inv(matrices))


def test_levels_are_nearer_the_truth_than_percentages_and_ranges_hold_it():
    marks, skills, truth = simulated(0)
    mastery = estimate_mastery([(marks, skills)])
    raw = marks.earned.to_numpy() @ skills.to_numpy() / 6
    assert np.std(mastery.level.to_numpy() - truth) < 0.92 * np.std(raw - truth)
    assert 0.85 < ((mastery.low <= truth) & (truth <= mastery.high)).mean(axis=None) < 0.96


def term(seed, exams, questions, learning):
    """Questions of one to three of eight skills, which the class has unevenly. Gives the exams and true levels."""
    rng, sittings, asked = np.random.default_rng(seed), [], []
    traits, of_class = rng.normal(size=(80, 9)), rng.normal(0, 0.3, 8)
    for number in range(exams):
        traits = 0.9 * traits + 0.19**0.5 * rng.normal(size=traits.shape)
        ability = traits[:, :1] + 0.7 * traits[:, 1:] + of_class + learning * number
        tags = rng.permuted(np.arange(8) < rng.integers(1, 4, (questions, 1)), axis=1)
        easiness, slope = rng.normal(0.3, 0.9, questions), rng.lognormal(0.2, 0.25, questions)
        chance = expit(easiness + slope * (ability @ tags.T) / tags.sum(axis=1))
        sittings.append(
            (Marks.from_frame(pd.DataFrame(rng.binomial(1, chance)), 1), pd.DataFrame(tags).add_prefix("K"))
        )
        asked.append((easiness, slope, tags * 2.0**number))
    easiness, slope, weights = map(np.concatenate, zip(*asked, strict=True))
    truth = np.einsum("skq,qk->sk", expit(easiness + slope * ability[..., None]), weights) / weights.sum(
        axis=0
    )
    return sittings, pd.DataFrame(truth).add_prefix("K")


@pytest.mark.parametrize("shape", [(1, 32, 0), (6, 10, 0), (6, 10, 0.15)])
def test_nine_ranges_in_ten_hold_the_truth(shape):
    held = []
    for sittings, truth in (term(seed, *shape) for seed in range(100, 112)):
        mastery = estimate_mastery(sittings)
        levels = truth[mastery.level.columns].to_numpy()
        held.append(((mastery.low <= levels) & (levels <= mastery.high)).mean(axis=None))
    assert 0.87 < np.mean(held) < 0.94


def test_a_large_class_with_no_skills_to_tell_apart_is_fitted_in_few_rounds(monkeypatch):
    rng, rounds, improved = np.random.default_rng(2), [], Prior.improved
    monkeypatch.setattr(Prior, "improved", lambda *arguments: rounds.append(1) or improved(*arguments))
    tags, ability = rng.random((100, 8)) < 0.25, rng.normal(size=(2, 2000, 1))[0]
    right = rng.random((2000, 100)) < expit(ability + rng.normal(size=100))
    estimate_mastery([(Marks.from_frame(pd.DataFrame(right), 1), pd.DataFrame(tags))])
    assert len(rounds) < 15


def test_the_rule_rates_the_same_levels():
    marks, skills, _ = simulated(1, students=40)
    profile = assess(marks, build_lattice(skills), Thresholds(rule="estimate"))
    level = estimate_mastery([(marks, skills)]).level
    assert profile.percent[list("ABCD")].to_numpy() == pytest.approx(100 * level.to_numpy(), abs=0.01)


def test_skills_are_told_apart_only_where_they_differ():
    assert estimate_mastery([simulated(2)[:2]]).distinct
    assert sum(tells_skills_apart(*simulated(seed, spread=0, students=50)[:2]) for seed in range(10)) <= 1


def test_a_late_learner_leads_an_early_one_and_an_absentee_is_less_certain():
    exams = [simulated(3, students=40)[:2] for _ in range(3)]
    for number, (marks, skills) in enumerate(exams):
        earned = marks.earned.copy()
        earned.loc["0"], earned.loc["1"], earned.loc["3"] = (
            float(number == 2),
            float(number == 0),
            earned.loc["2"],
        )
        exams[number] = Marks.from_frame(earned.drop("3") if number == 2 else earned, 1), skills
    mastery = estimate_mastery(exams)
    assert (mastery.level.loc["0"] > mastery.level.loc["1"] + 0.3).all()
    width = (mastery.high - mastery.low).mean(axis=1)
    assert width["3"] > width["2"]
    assert mastery.expected[2].loc["3"].between(0, 1).all()


@pytest.mark.parametrize("marks", [[[1.0]], [[np.nan]], [[7.0], [-1.0]]])
def test_the_least_evidence_still_gives_a_range(marks):
    mastery = estimate_mastery([(Marks.from_frame(pd.DataFrame(marks), 1), pd.DataFrame({"A": [True]}))])
    assert ((mastery.low > 0) & (mastery.low < mastery.level) & (mastery.high < 1)).all(axis=None)
    assert not mastery.distinct


def test_what_cannot_be_estimated_is_refused(monkeypatch):
    marks, skills, _ = simulated(0, students=5)
    with pytest.raises(InputError, match="no exam"):
        estimate_mastery([])
    with pytest.raises(InputError, match="No question has a skill"):
        estimate_mastery([(marks, skills & False)])
    monkeypatch.setattr(limits, "TRAITS", 8)
    with pytest.raises(InputError, match="limit is 8"):
        estimate_mastery([(marks, skills)] * 2)
