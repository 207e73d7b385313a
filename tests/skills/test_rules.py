"""Each counting rule against exact arithmetic done a student at a time."""

import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from eduanalytics import InputError, limits
from eduanalytics.skills import (
    Marks,
    Sitting,
    Thresholds,
    assess,
    build_lattice,
    effect_of_leaving_out,
    explain_rating,
    pool_exams,
    summarise_student,
    threshold_curve,
)

COUNTING_RULES = ("every", "recent", "latest", "best")


def random_term(seed):
    """Four quizzes with blanks, absences, late joiners and a bonus, then a retake of the second by a few."""
    rng, sittings = np.random.default_rng(seed), []
    for number in range(5):
        students = [f"s{i}" for i in rng.permutation(8 + 2 * number) if rng.random() > 0.2]
        if number == 4:
            students, possible, skills = students[:4], sittings[1].marks.possible, sittings[1].skills
        else:
            questions = [f"Q{j}" for j in range(rng.integers(3, 7))]
            possible = pd.Series(rng.choice([0, 1, 1, 2, 5], len(questions)), questions, float)
            skills = pd.DataFrame(rng.random((len(questions), 3)) < 0.5, questions, list("ABC"))
        earned = rng.integers(0, np.maximum(possible, 1) + 1, (len(students), len(possible))).astype(float)
        earned[rng.random(earned.shape) < 0.15] = np.nan
        marks = Marks.from_frame(pd.DataFrame(earned, students, possible.index), possible)
        weight = rng.choice([1, 2, 0.5]) if seed % 2 else 1
        sittings.append(Sitting(f"Quiz {number}", marks, skills, weight=weight))
    return sittings


def by_hand(sittings, student, skills, rule, by_points):
    results = []
    for sitting in sittings:
        score = out_of = Fraction(0)
        for question, top in sitting.marks.possible.items():
            earned = sitting.marks.earned[question].get(student, np.nan)
            if top > 0 and not np.isnan(earned) and all(sitting.skills.at[question, s] for s in skills):
                score += int(earned) if by_points else int(2 * earned >= top)
                out_of += int(top) if by_points else 1
        if out_of:
            results.append((score, out_of, Fraction(float(sitting.weight))))
    if not results:
        return None
    shares = [100 * score / out_of for score, out_of, _ in results]
    if rule == "every":
        return 100 * sum(s * w for s, _, w in results) / sum(o * w for _, o, w in results)
    if rule == "best":
        return max(shares)
    if rule == "latest" or len(shares) == 1:
        return shares[-1]
    weights = [weight for *_, weight in results[:-1]]
    earlier = sum(share * weight for share, weight in zip(shares, weights, strict=False)) / sum(weights)
    return (65 * shares[-1] + 35 * earlier) / 100


def rated(sittings, **settings):
    marks, skills = pool_exams(sittings)
    return assess(marks, build_lattice(skills), Thresholds(**settings))


@pytest.mark.parametrize("rule", COUNTING_RULES)
@pytest.mark.parametrize("seed", range(4))
def test_a_rule_agrees_with_brute_force(rule, seed):
    sittings, by_points = random_term(seed), seed > 1
    profile = rated(sittings, rule=rule, by_points=by_points, good=65, weak=35)
    assert set(profile.percent.index) == {s for sitting in sittings for s in sitting.marks.earned.index}
    for concept in profile.lattice.parameters:
        for student, found in profile.percent[concept.label].items():
            exact = by_hand(sittings, student, concept.skills, rule, by_points)
            if exact is None:
                assert np.isnan(found)
                continue
            assert found == pytest.approx(float(exact), abs=1e-4)
            rating = "good" if exact >= 65 else "weak" if exact <= 35 else "average"
            assert profile.ratings.at[student, concept.label] == rating


def ann(*quizzes, weights=(1, 1, 1)):
    return [
        Sitting(
            f"Quiz {n}",
            Marks.from_frame(pd.DataFrame([marks], ["Ann"]), 1),
            pd.DataFrame({"Maps": [True] * len(marks)}),
            weight=weight,
        )
        for n, (marks, weight) in enumerate(zip(quizzes, weights, strict=False), 1)
    ]


@pytest.mark.parametrize(
    ("rule", "arithmetic", "share"),
    [
        (
            "every",
            "4 of 8 questions passed. With the exams' weights that is 41.67%",
            "4 of 8 questions, weighted to 42%",
        ),
        (
            "recent",
            "0.65 × 25% (Quiz 3) + 0.35 × 75% (the mean of the earlier exams) is 42.5%",
            "4 of 8 questions, weighted to 43%",
        ),
        ("latest", "In the latest exam, Quiz 3, 1 of 4 questions passed is 25%", "1 of 4 questions"),
        ("best", "In the best exam, Quiz 1, 2 of 2 questions passed is 100%", "2 of 2 questions"),
    ],
)
def test_a_rating_shows_its_working(rule, arithmetic, share):
    profile = rated(ann([1, 1], [1, 0], [1, 0, 0, 0], weights=(1, 1, 2)), rule=rule)
    evidence = explain_rating(profile, "Ann", "Maps")
    assert evidence.arithmetic.startswith(f"{arithmetic}, which is")
    assert evidence.exams["Quiz 2"] == "1 of 2 questions passed"
    assert summarise_student(profile, "Ann").skills["Maps"].share == share
    assert profile.basis.startswith("This rests on Quiz 1, Quiz 2 and Quiz 3 (×2).")
    assert ("overall score alone" in profile.basis) == (rule in ("latest", "best"))


def test_the_thresholds_of_an_estimate_are_not_said_to_be_counts():
    assert "Good is an estimated 75% or more" in Thresholds(rule="estimate").describe()


def test_one_right_answer_in_a_term_is_no_strength():
    [quiz] = ann([0, 0, 0, 0, 1])
    skills = pd.DataFrame({"Maps": [1, 1, 0, 0, 1], "Units": [0, 0, 1, 1, 1]})
    profile = rated([Sitting(quiz.name, quiz.marks, skills)])
    assert profile.ratings.at["Ann", "Maps + Units"] == "good"
    assert summarise_student(profile, "Ann").strengths == ()


def test_an_estimate_has_its_range_and_the_count_beside_it():
    profile = rated(random_term(0), rule="estimate")
    counted = rated(random_term(0))
    assert profile.percent.isna().equals(counted.percent.isna())
    for skill, result in summarise_student(profile, "s1").skills.items():
        plain = summarise_student(counted, "s1").skills[skill].share
        level, low, high = re.fullmatch(
            rf"{plain}; estimate (\d+)%, likely (\d+)–(\d+)%", result.share
        ).groups()
        assert int(low) < int(level) < int(high)


def test_a_rating_that_leans_on_one_question_is_tentative_however_many_came_before():
    quizzes = ann([1] * 20, [1])
    assert rated(quizzes).firm.at["Ann", "Maps"]
    assert not rated(quizzes, rule="latest").firm.at["Ann", "Maps"]
    assert not rated(quizzes, rule="recent", good=90, weak=60).firm.at["Ann", "Maps"]


@pytest.mark.parametrize("rule", [*COUNTING_RULES, "estimate"])
def test_previews_follow_the_rule(rule):
    profile = rated(random_term(1), rule=rule)
    skill = profile.labels[0]
    curve = threshold_curve(profile, skill, "good")
    assert curve.loc[75].tolist() == profile.counts.loc[skill].tolist()[:3]

    question = profile.questions(skill)[-1]
    fewer = profile.marks.select(questions=profile.marks.earned.columns != question)
    changed = assess(fewer, profile.lattice, profile.thresholds).codes != profile.codes
    assert effect_of_leaving_out(profile, question).ratings_changed == changed.sum()


def test_what_cannot_be_pooled_is_refused(monkeypatch):
    with pytest.raises(InputError, match="no rule called newest"):
        Thresholds(rule="newest")
    with pytest.raises(InputError, match="weight of Quiz 2"):
        pool_exams(ann([1], [1], weights=(1, -1)))
    monkeypatch.setattr(limits, "QUESTIONS", 3)
    with pytest.raises(InputError, match="Choose fewer exams"):
        pool_exams(ann([1, 1], [1, 1]))
