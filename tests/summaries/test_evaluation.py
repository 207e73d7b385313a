import random

import pytest
from rouge_metric import PyRouge

from eduanalytics import InputError
from eduanalytics.summaries import evaluate, length_curve, select
from eduanalytics.summaries.evaluation.rouge import cosine, rouge_l, rouge_n, rouge_s, rouge_w
from eduanalytics.summaries.figures import curve_figure


@pytest.mark.parametrize("seed", range(25))
def test_rouge_agrees_with_the_rouge_metric_package(seed):
    rng = random.Random(seed)
    vocabulary = ["rock", "lava", "fault", "crust", "sand", "ash"]
    summary, reference = (
        "\n".join(" ".join(rng.choices(vocabulary, k=rng.randint(2, 9))) for _ in range(rng.randint(1, 4)))
        for _ in range(2)
    )
    peer = PyRouge(rouge_n=(1, 2), rouge_l=True, rouge_w=True, rouge_s=True).evaluate(
        [summary], [[reference]]
    )
    ours = {
        "rouge-1": rouge_n(summary, reference, 1),
        "rouge-2": rouge_n(summary, reference, 2),
        "rouge-l": rouge_l(summary, reference),
        "rouge-w-1.2": rouge_w(summary, reference),
        "rouge-s*": rouge_s(summary, reference),
    }
    for name, score in ours.items():
        assert {"r": score.recall, "p": score.precision, "f": score.f} == pytest.approx(peer[name]), name


def test_the_union_example_in_lins_paper():
    assert rouge_l("w1 w2 w6 w7 w8\nw1 w3 w8 w9 w5", "w1 w2 w3 w4 w5").recall == 4 / 5


def test_cosine_by_hand():
    assert cosine("The rocks and rock ice", "a rock") == pytest.approx(2 / 5**0.5)


def test_methods_fall_between_random_and_best_possible(sample, reference):
    scores = evaluate(sample, reference, others={"mine": select(sample, 50)})
    assert list(scores.f.index) == ["random", "mead", "cogent", "coverage", "mine", "best possible"]
    assert scores.f["ROUGE-2"].idxmax() == "best possible"
    assert scores.f.loc["coverage", "ROUGE-2"] > scores.f.loc["random", "ROUGE-2"]
    assert scores.words.max() <= len(reference.split())


def test_the_best_extract_finds_a_reference_that_is_an_extract(sample):
    scores = evaluate(sample, "\n".join(sentence.text for sentence in sample.sentences[3::20]))
    assert scores.f.loc["best possible", "ROUGE-1"] == 1


def test_an_empty_summary_scores_nothing(sample, reference):
    assert not evaluate(sample, reference, words=0).f.to_numpy().any()


def test_recall_rises_and_precision_falls_with_length(sample, reference):
    recall, precision, _ = curve_figure(length_curve(sample, reference, percents=(2, 10, 30))).data
    assert list(recall.x) == [2, 10, 30]
    assert recall.y[0] < recall.y[1] < recall.y[2]
    assert precision.y[0] > precision.y[2]


@pytest.mark.parametrize(
    ("reference", "message"), [(" … ", "no words"), ("a " * 20_001, "20,000")], ids=["empty", "long"]
)
def test_an_unusable_reference_is_refused(sample, reference, message):
    with pytest.raises(InputError, match=message):
        evaluate(sample, reference)
