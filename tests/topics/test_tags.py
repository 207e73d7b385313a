import numpy as np
import pandas as pd
import pytest
from sklearn.kernel_ridge import KernelRidge

from eduanalytics import InputError
from eduanalytics.readers import read_problems
from eduanalytics.text.meaning import embed, words_alone
from eduanalytics.topics import suggest_tags
from eduanalytics.topics.tagging import tags
from eduanalytics.topics.tagging.features import describe
from scripts.make_sample_bank import MISTAGGED


def test_left_out_scores_equal_a_refit_by_scikit_learn(bank):
    features = describe(bank.texts[:40], embedding := embed(bank.texts[:40]))
    ridge = tags._Ridge(features, np.random.default_rng(0).random((40, 3)) < 0.4, embedding[:3].vectors)
    by_name = ridge._by_name(features)
    kernel = features.similarity(features)

    def refit(out):
        kept = np.setdiff1d(range(40), out)
        peer = KernelRidge(alpha=tags.RIDGE, kernel="precomputed")
        peer.fit(kernel[np.ix_(kept, kept)], (ridge.targets - by_name)[kept])
        return by_name[out] + peer.predict(kernel[np.ix_(out, kept)])

    assert ridge.left_out()[[7]] == pytest.approx(refit([7]), abs=1e-3)
    assert ridge.without(np.array([3, 9])) == pytest.approx(refit([3, 9]), abs=1e-3)


def test_the_samples_wrong_tags_are_the_only_suspects(bank):
    suspects = suggest_tags(bank.texts, bank.skills).query("suspect")
    assert {name: bank.skills[row][0] for row, name in suspects["skill"].items()} == MISTAGGED
    assert len(suspects) == 2


@pytest.mark.parametrize("length", [2, 10])
def test_confidence_is_the_chance_of_being_right(plant, length):
    _, texts, shares = plant(length=length)
    truth = shares.argmax(axis=1).astype(str)
    found = suggest_tags(texts, [*truth[:500], *[None] * 1000])[500:]
    for choice, confidence in zip(tags.CHOICES, tags.CONFIDENCES, strict=True):
        assert found[confidence].mean() == pytest.approx((found[choice] == truth[500:]).mean(), abs=0.06)


def test_confidence_allows_for_skills_that_no_example_has(shared_data):
    real = pd.read_csv(shared_data / "topics" / "oatutor" / "problems.csv")
    real = real[real["course"] == "OpenStax: Elementary Algebra"]
    is_tagged = real["lesson"].isin(real["lesson"].unique()[5:40:12]) & (real.index % 3 == 0)
    found = suggest_tags(
        real["text"], real["lesson"].where(is_tagged), embedding=words_alone(len(real), "no model")
    )[~is_tagged]
    is_right = found["skill"] == real["lesson"][~is_tagged]
    assert found["confidence"].mean() == pytest.approx(is_right.mean(), abs=0.1)
    assert is_right[found["confidence"] >= 0.8].mean() >= 0.8


def test_random_tags_earn_no_confidence(plant):
    names = np.random.default_rng(0).choice(list("abcd"), 300).tolist()
    found = suggest_tags(plant(texts=400)[1], names + [None] * 100)
    assert found["confidence"].max() < 0.5
    assert not found["suspect"].any()


def test_a_text_unlike_the_tagged_ones_is_not_confidently_tagged(bank):
    found = suggest_tags(
        [*bank.texts, "", "Zwölftonmusik", "Who wrote the opera Carmen?"], [*bank.skills, None, None, None]
    )
    assert found["skill"][-3:-1].isna().all()
    assert found["confidence"][-3:].max() < 0.5


def test_two_examples_claim_no_certainty():
    found = suggest_tags(["Toss a coin", "Draw a circle", "Toss a die"], ["Chance", "Shapes", None])
    assert found.loc[2, "skill"] == "Chance"
    assert found.loc[2, "confidence"] < 0.8
    assert found["third"].isna().all()
    assert suggest_tags(["", "", ""], ["a", "b", None])["confidence"].tolist() == [0, 0, 0]


def test_past_the_most_examples_rare_skills_keep_theirs(monkeypatch):
    monkeypatch.setattr(tags, "MOST_EXAMPLES", 6)
    texts = [f"Toss coin {n}" for n in range(50)] + [
        "Draw a circle",
        "Draw a big circle",
        "Draw a small circle",
    ]
    assert suggest_tags(texts, ["Chance"] * 50 + ["Shapes", "Shapes", None])["skill"].iloc[-1] == "Shapes"


@pytest.mark.parametrize(
    ("given", "message"),
    [(["a"], "2 texts but 1 tags"), ([None, None], "two skills"), (["a", "a"], "two skills")],
)
def test_refusals(given, message):
    with pytest.raises(InputError, match=message):
        suggest_tags(["one", "two"], given)


def test_a_real_bank(shared_data):
    real = read_problems(shared_data / "topics" / "talscq" / "problems.csv")
    found = suggest_tags(
        real.texts, [skills if row % 3 == 0 else None for row, skills in enumerate(real.skills)]
    )
    found["right"] = [name in skills for name, skills in zip(found["skill"], real.skills, strict=True)]
    rest = found[found.index % 3 > 0]
    assert rest["right"].mean() > 0.45
    assert rest["confidence"].mean() == pytest.approx(rest["right"].mean(), abs=0.05)
