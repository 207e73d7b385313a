import random

import numpy as np
import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.answers import PointsLearner, group_similar
from eduanalytics.answers.learning import kernel
from eduanalytics.answers.learning.learner import SURE
from eduanalytics.answers.learning.process import NOISE, Posterior
from tests.answers.test_groups import NEGATED_ABROAD, OPPOSITES, readings

OPENINGS = ["", "I think", "In my view", "We saw that", "Clearly", "As we learnt,", "My answer is that"]
ENDINGS = ["", "at the trench", "over time", "near the coast", "in the end", "as usual"]
CLAIMS = {"the cold dense slab sinks under its own weight": 2, "the moon pulls on the ocean water": 0}


def a_class(size, seed=0):
    rng = random.Random(seed)
    claims = rng.choices(list(CLAIMS), k=size)
    texts = [f"{rng.choice(OPENINGS)} {claim} {rng.choice(ENDINGS)}".strip() for claim in claims]
    return texts, np.array([CLAIMS[claim] for claim in claims])


def grade(learner, scores, count):
    given = {}
    while len(given) < count:
        position = learner.next(given)
        assert position not in given
        given[position] = scores[position]
    return given


@pytest.mark.parametrize("rank", [kernel.RANK, 12])
@pytest.mark.parametrize("model", ["sentence_model", "no_model"])
def test_a_few_grades_settle_a_class_of_two_minds(request, monkeypatch, model, rank):
    request.getfixturevalue(model)
    monkeypatch.setattr(kernel, "RANK", rank)
    texts, scores = a_class(80)
    learner = PointsLearner(texts, maximum=2)
    found = learner.suggest(given := grade(learner, scores, 20))
    assert learner.basis == ("meaning" if model == "sentence_model" else "no model")
    assert sorted([*given, *found.index]) == list(range(80))
    assert (found["points"] == scores[found.index]).all()
    assert (found["points"] == scores[found["like"]]).all()
    assert (found["confidence"] >= SURE).mean() > 0.5


def test_the_posterior_is_the_textbooks(no_model):
    features = PointsLearner(list(dict.fromkeys(a_class(40)[0])), maximum=2).features
    vectors = features.of(rows := np.arange(len(features.trends)))
    gram, graded, targets = vectors @ vectors.T, rows[:10], np.random.default_rng(0).random((10, 1))

    def solved(known, asked):
        weights = np.linalg.solve(gram[known][:, known] + NOISE * np.eye(len(known)), gram[known, asked])
        return weights @ targets[known, 0], gram[asked, asked] - weights @ gram[known, asked]

    posterior = Posterior(features, graded)
    found = posterior.means(rows[15:16], targets).item(), posterior.variances(rows[15:16]).item()
    assert found == pytest.approx(solved(graded, 15), abs=2e-3)
    found = tuple(each.item() for each in posterior.left_out(np.array([0]), targets))
    assert found == pytest.approx(solved(graded[1:], 0), abs=2e-3)


def suggested_for_the_other(graded, other):
    """The confidence that `other` gets the points of many answers that say `graded`, in a class of two minds."""
    alike = [f"{opening} {graded}".strip() for opening in OPENINGS * 3]
    wrong = [f"{opening} the moon pulls on the ocean" for opening in OPENINGS * 3]
    learner = PointsLearner([other, graded, *alike, *wrong], maximum=1)
    found = learner.suggest(dict(enumerate([1] * len(alike) + [0] * len(wrong), 2)))
    assert found.loc[1, ["points", "confidence"]].tolist() == [1, 0.99]
    return found.at[0, "confidence"] * found.at[0, "points"]


def test_no_opposite_is_sure(no_model):
    assert not [line for line in OPPOSITES if suggested_for_the_other(*readings(line)[0]) >= SURE]


@pytest.mark.parametrize(
    "line", [*NEGATED_ABROAD[::3], "El agua {|nunca }es normal en la zona final del canal"]
)
def test_in_another_language_only_an_identical_answer_is_sure_or_grouped(no_model, line):
    (plain, negated), _ = readings(line)
    assert suggested_for_the_other(plain, negated) < SURE
    assert [0] in group_similar([plain, negated, *["The plate is cold."] * 20])


def test_a_long_answer_that_makes_a_further_point_is_not_grouped():
    text = " ".join(f"The {word} carries every frame onward." for word in ["bridge", "router", "switch"] * 4)
    more = f"{text} Collisions waste capacity, lengthen queues, delay urgent traffic, exhaust buffers, force senders."
    assert group_similar([text, more]) == [[0], [1]]


def test_pictures_and_wordings_graded_both_ways_are_never_sure(no_model):
    learner = PointsLearner(["[image]"] * 9 + ["It sinks."] * 3, maximum=1)
    found = learner.suggest(dict.fromkeys(range(8), 1) | {9: 1, 10: 0})
    assert (found["confidence"] < SURE).all()


@pytest.mark.parametrize("texts", [["", " "], ["a", "a"], pd.Series(["-", "🌋"], ["x", "y"])])
def test_the_smallest_classes(no_model, texts):
    learner = PointsLearner(texts, maximum=1)
    assert learner.suggest({})["confidence"].tolist() == [0, 0]
    assert learner.suggest({0: 1})["points"].to_dict() == {1: 1}
    given = grade(learner, [1, 0], 2)
    assert learner.suggest(given).empty
    for wrong in (
        lambda: learner.next(given),
        lambda: learner.suggest({2: 1}),
        lambda: learner.next({"x": 1}),
    ):
        with pytest.raises(InputError):
            wrong()
