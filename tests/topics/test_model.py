import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse

from eduanalytics import InputError, limits
from eduanalytics.topics import compare_topic_counts, fit_topics
from eduanalytics.topics.model import ctm
from eduanalytics.topics.model.comparison import coherence, perplexity, recommend


def matched(model, words):
    """The fitted topic of each planted one, and how much of it is the planted words."""
    table = model.word_probabilities
    mass = np.array([table.reindex(columns=own, fill_value=0).sum(axis=1) for own in words])
    return mass.argmax(axis=1), mass.max(axis=1)


@pytest.mark.parametrize("seed", range(5))
def test_planted_topics_and_their_correlation_are_recovered(plant, seed):
    words, texts, shares = plant(seed=seed)
    model = fit_topics(texts, k=6, seed=seed)
    order, mass = matched(model, words)
    assert len(set(order)) == 6
    assert mass.min() > 0.85
    planted, *others = model.correlations.to_numpy()[np.ix_(order, order)][np.triu_indices(6, 1)]
    assert planted > 0.5
    assert np.abs(others).max() < 0.15
    assert np.abs(model.proportions.to_numpy()[:, order] - shares).mean() < 0.05


@pytest.mark.parametrize("topics", [4, 6, 12])
def test_no_correlation_is_invented_in_either_direction(plant, topics):
    model = fit_topics(plant(topics, correlation=0)[1], k=topics)
    assert np.abs(model.correlations.to_numpy() - np.eye(topics)).max() < 0.12


def test_inference_reaches_the_optimum_of_the_variational_bound(monkeypatch):
    """The bound of Blei and Lafferty (2007), maximised by a general optimiser."""
    rng = np.random.default_rng(0)
    beta, counts = rng.dirichlet(np.ones(8), 3).T.astype(np.float32), rng.integers(1, 9, 8).astype(np.float32)
    correlations = np.array([[1, 0.7, 0], [0.7, 1, -0.2], [0, -0.2, 1]])
    parameters = ctm.Parameters(np.ascontiguousarray(beta), np.float32([0.5, 0, -0.5]), correlations)
    precision = np.linalg.inv(parameters.covariance)

    def loss(point):
        mean, variance = point[:3], np.exp(point[3:])
        words = counts @ np.log(beta @ np.exp(mean)) - counts.sum() * np.log(
            np.exp(mean + variance / 2).sum()
        )
        gap = mean - parameters.mu
        return (gap @ precision @ gap + variance @ precision.diagonal() - np.log(variance).sum()) / 2 - words

    best = np.exp(optimize.minimize(loss, np.zeros(6)).x[:3])
    monkeypatch.setattr(ctm, "INFERENCE_STEPS", 2000)
    assert ctm.infer(sparse.csr_array([counts]), parameters)[0] == pytest.approx(best / best.sum(), abs=0.005)


def test_a_seed_repeats_and_new_problems_are_classified_like_the_banks_own(bank):
    model, again = fit_topics(bank.texts, k=8), fit_topics(bank.texts, k=8)
    pd.testing.assert_frame_equal(model.proportions, again.proportions, check_exact=True)
    assert not model.proportions.equals(fit_topics(bank.texts, k=8, seed=1).proportions)
    np.testing.assert_allclose(model.transform(bank.texts[:40]), model.proportions[:40], atol=1e-4)
    topic = model.transform(["Why does an S wave stop at the core?"]).idxmax(axis=1)[0]
    assert model.word_probabilities.loc[topic].idxmax() == "wave"
    assert model.transform(["zzz", ""]).isna().all(axis=None)
    assert model.transform([]).shape == (0, 8)


def test_every_row_keeps_its_place(bank):
    odd = ["3/4 + 1/2", "", None, '<img src="a.png">', "Zwölftonmusik", "3/4 + 1/2", "1/9 + 2/7"]
    proportions = fit_topics([*odd, *bank.texts[:100]], k=5).proportions
    assert len(proportions) == 107
    assert proportions[:7].notna().all(axis=1).tolist() == [True, False, False, False, True, True, True]
    assert proportions.iloc[0].tolist() == proportions.iloc[5].tolist() == proportions.iloc[6].tolist()
    assert proportions.dropna().sum(axis=1).to_numpy() == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("k", [None, 2, 5])
def test_the_smallest_bank_with_nothing_in_common(k):
    model = fit_topics(["alpha", "beta", "gamma", "delta", "omega"], k=k)
    assert np.isfinite(model.proportions).all(axis=None)
    assert np.isfinite(model.correlations).all(axis=None)


@pytest.mark.parametrize(
    ("texts", "k", "message"),
    [
        (["red", "green", "blue"], 2, "3 different problems, and finding topics takes at least 5"),
        ([], None, "0 different problems"),
        ([f"{n}/9 + 1/2" for n in range(9)], 2, "1 different problem .*differ only in their numbers"),
        (["red", "green", "blue", "pink", "grey"], 6, "too few for 6 topics"),
        (["red"], 1, "from 2 to 500"),
        (["red"], 501, "from 2 to 500"),
        ("one text", 2, "Put it in a list"),
        (["x"] * (limits.PROBLEMS + 1), 2, "limit is 500,000"),
    ],
    ids=range(8),
)
def test_refusals(texts, k, message):
    with pytest.raises(InputError, match=message):
        fit_topics(texts, k=k)


def test_the_planted_number_of_topics_is_recommended(plant):
    comparison = compare_topic_counts(plant(correlation=0, texts=800)[1], [25, 2, 3, 6, 12])
    assert comparison.table.index.tolist() == [2, 3, 6, 12, 25]
    assert comparison.recommended == 6


def test_the_fewest_tried_is_recommended_if_it_was_planted(plant):
    assert compare_topic_counts(plant(3, correlation=0, texts=400)[1], [3, 6, 12, 25]).recommended == 3


def test_chance_in_the_scores_does_not_make_a_few_huge_topics():
    """The scores of 894 exercises from 29 chapters of an astronomy book."""
    scores = {
        "perplexity": [647, 652, 686, 727, 703, 733, 696, 692],
        "coherence": [0.073, 0.063, 0.037, 0.087, 0.079, 0.087, 0.093, 0.089],
    }
    assert recommend(pd.DataFrame(scores, [3, 4, 6, 8, 12, 16, 25, 40])) == 25


def test_perplexity_of_uniform_topics_is_the_size_of_the_vocabulary():
    uniform = ctm.Parameters(np.full((7, 2), 1 / 7, np.float32), np.zeros(2, np.float32), np.eye(2))
    counts = sparse.csr_array(np.eye(7, dtype=np.float32))
    assert perplexity(uniform, counts, counts) == pytest.approx(7)


def test_coherence_by_hand():
    counts = sparse.csr_array([[1, 1], [1, 1], [1, 0], [0, 0]])
    assert coherence(np.array([[0.6], [0.4]]), counts) == pytest.approx(
        np.log(0.5 / (0.75 * 0.5)) / np.log(2)
    )
