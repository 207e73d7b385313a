"""Each method against a reference summary, between a random extract and the best possible one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked
from eduanalytics.errors import InputError
from eduanalytics.summaries.collection import Collection
from eduanalytics.summaries.evaluation.rouge import cosine, rouge_l, rouge_n, rouge_s, rouge_w
from eduanalytics.summaries.selection.picking import Extract, fill_greedily, fill_in_order
from eduanalytics.summaries.selection.summary import METHODS, Summary, select, summary_of
from eduanalytics.text.words import words as words_of

REFERENCE_WORDS = 20_000
CURVE_PERCENTS = (1, 2.5, 5, 10, 15, 20, 25, 30)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Scores from 0 to 1, with a row for each extract: "random", the methods, "best possible" and any others.

    `recall`, `precision` and `f` have a column for each of ROUGE-1, ROUGE-2, ROUGE-L, ROUGE-W and ROUGE-S*.
    """

    recall: pd.DataFrame
    precision: pd.DataFrame
    f: pd.DataFrame
    cosine: pd.Series
    words: pd.Series


@checked
def evaluate(
    collection: Collection,
    reference: str,
    words: int | None = None,
    others: Mapping[str, Summary] | None = None,
) -> Evaluation:
    """Score every method at one length, the reference's unless given, and any `others` as they are.

    Raises InputError if the reference is empty or longer than 20,000 words.
    """
    check_reference(reference)
    budget = len(reference.split()) if words is None else words
    summaries = {
        "random": random_extract(collection, budget),
        **{method: select(collection, budget, method) for method in reversed(METHODS)},
        **(others or {}),
        "best possible": best_extract(collection, reference, budget),
    }
    language = collection.language
    scores = pd.DataFrame(
        {
            "ROUGE-1": rouge_n(summary.text, reference, 1, language),
            "ROUGE-2": rouge_n(summary.text, reference, 2, language),
            "ROUGE-L": rouge_l(summary.text, reference, language),
            "ROUGE-W": rouge_w(summary.text, reference, language),
            "ROUGE-S*": rouge_s(summary.text, reference, language),
        }
        for summary in summaries.values()
    ).set_axis(list(summaries))
    return Evaluation(
        recall=scores.map(lambda score: score.recall),
        precision=scores.map(lambda score: score.precision),
        f=scores.map(lambda score: score.f),
        cosine=pd.Series({name: cosine(s.text, reference, language) for name, s in summaries.items()}),
        words=pd.Series({name: summary.words for name, summary in summaries.items()}),
    )


@checked
def length_curve(
    collection: Collection,
    reference: str,
    method: str = "coverage",
    percents: Sequence[float] = CURVE_PERCENTS,
) -> pd.DataFrame:
    """The paper's Figure 2: ROUGE-L recall, precision and f, by length as a percentage of the readings."""
    check_reference(reference)
    rows = {}
    for percent in percents:
        summary = select(collection, round(collection.words * percent / 100), method)
        score = rouge_l(summary.text, reference, collection.language)
        rows[percent] = {"recall": score.recall, "precision": score.precision, "f": score.f}
    return pd.DataFrame.from_dict(rows, orient="index")


def random_extract(collection: Collection, words: int, seed: int = 0) -> Summary:
    """Sentences drawn at random until the budget is full."""
    extract = Extract(collection.lengths, collection.terms.vectors, words)
    fill_in_order(extract, np.random.default_rng(seed).permutation(len(collection.sentences)).tolist())
    return summary_of(collection, extract.positions, "random", words)


def best_extract(collection: Collection, reference: str, words: int) -> Summary:
    """The extract that a greedy search finds closest to the reference in ROUGE-2, having seen it."""
    terms = collection.terms
    wanted = terms.total([reference])
    value = np.where(terms.is_pair, 1, 0.01)  # single words only break ties
    extract = Extract(collection.lengths, terms.vectors, words)
    fill_greedily(
        extract,
        candidates=np.arange(len(collection.sentences)),
        counts=terms.counts,
        have=np.zeros(len(wanted)),
        worth=lambda columns, have: value[columns] * (have < wanted[columns]),
        costs=collection.lengths,
    )
    return summary_of(collection, extract.positions, "best possible", words)


def check_reference(reference: str) -> None:
    """Raise InputError if a reference summary is empty or past the limit."""
    if not words_of(reference):
        raise InputError("The reference summary has no words.", "Paste or upload one.")
    if len(reference.split()) > REFERENCE_WORDS:
        raise InputError(
            f"The reference summary is over the limit of {REFERENCE_WORDS:,} words.", "Shorten it."
        )
