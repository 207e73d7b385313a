"""Fit the coverage method's weights to authors' own chapter summaries, and score them on chapters left out.

    python scripts/fit_summary_weights.py ../shared/data/summaries [--write]

The folder holds BOOK/CHAPTER/ with the sections as *.html, goals.txt and reference.txt, and lexrank.json
with LexRank's ROUGE-2 on each chapter.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from eduanalytics.readers import read_document
from eduanalytics.summaries import Collection, prepare, select, with_goals
from eduanalytics.summaries.evaluation.methods import best_extract, random_extract
from eduanalytics.summaries.evaluation.rouge import rouge_n
from eduanalytics.summaries.selection.coverage import expected_counts
from eduanalytics.summaries.selection.model import WEIGHTS_FILE, Model
from eduanalytics.text.vectors import present

CREDIT = (
    "Fitted on Anatomy and Physiology 2e (Betts et al.) and Astronomy 2e (Fraknoi, Morrison and Wolff), "
    "OpenStax, Rice University, CC BY 4.0. Access for free at openstax.org."
)
RIDGE = 20  # for each chapter; strong, so that the weights carry over to other books
DISPERSION = 3
STYLE_PRIOR = 20  # occurrences, as if a function word had been seen this often exactly as expected


@dataclass(frozen=True, eq=False)
class Chapter:
    book: str
    collection: Collection
    reference: str
    counts: np.ndarray  # of each term, in the reference
    lexrank: float

    @property
    def budget(self) -> int:
        return len(self.reference.split())


def read_chapters(folder: Path) -> list[Chapter]:
    chapters = []
    for name, lexrank in json.loads((folder / "lexrank.json").read_text("utf-8")).items():
        path = folder / name
        documents = [read_document(section) for section in sorted(path.glob("*.html"))]
        collection = prepare(documents, (path / "goals.txt").read_text("utf-8"))
        reference = (path / "reference.txt").read_text("utf-8")
        counts = collection.terms.total([reference])
        chapters.append(Chapter(path.parent.name, collection, reference, counts, lexrank))
    return chapters


def fit(chapters: Sequence[Chapter]) -> Model:
    """Maximise the penalised likelihood of the references' term counts, and then correct for style."""
    sentence_names, term_names = chapters[0].collection.features, chapters[0].collection.term_features
    splits = np.cumsum([sentence_names.shape[1], len(term_names)])

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        losses, gradients = zip(
            *(_loss(chapter, *np.split(weights, splits)) for chapter in chapters), strict=True
        )
        return np.mean(losses) + RIDGE * weights @ weights, np.mean(gradients, axis=0) + 2 * RIDGE * weights

    start = np.zeros(splits[-1] + len(term_names))
    weights = np.split(minimize(objective, start, jac=True, method="L-BFGS-B").x.round(3), splits)
    sentence, word, pair = (
        dict(zip(names, values.tolist(), strict=True))
        for names, values in zip((sentence_names, term_names, term_names), weights, strict=True)
    )
    model = Model(sentence, word, pair, style={})
    return replace(model, style=_style(chapters, model))


def _loss(
    chapter: Chapter, sentence: np.ndarray, word: np.ndarray, pair: np.ndarray
) -> tuple[float, np.ndarray]:
    """The negative binomial loss for each 1,000 words of summary, and its gradient."""
    collection, observed = chapter.collection, chapter.counts
    features = collection.features.to_numpy()
    term_features = np.array(list(collection.term_features.values()), np.float32).T
    held, is_pair = present(collection.terms.counts), collection.terms.is_pair

    chances = np.exp(features @ sentence)
    chances *= chapter.budget / (chances @ collection.lengths)
    base = chances @ held
    expected = base * np.exp(np.where(is_pair, term_features @ pair, term_features @ word))
    scale = 1000 / chapter.budget
    loss = (
        scale * ((observed + DISPERSION) * np.log(DISPERSION + expected) - observed * np.log(expected)).sum()
    )

    by_term = scale * ((observed + DISPERSION) * expected / (DISPERSION + expected) - observed)
    by_sentence = chances * (held @ (by_term / base))
    by_sentence -= by_sentence.sum() * chances * collection.lengths / chapter.budget
    gradients = (
        by_sentence @ features,
        (by_term * ~is_pair) @ term_features,
        (by_term * is_pair) @ term_features,
    )
    return loss, np.concatenate(gradients)


def _style(chapters: Sequence[Chapter], model: Model) -> dict[str, float]:
    """For function words and their pairs, the log of the observed count over the expected."""
    observed: Counter[str] = Counter()
    expected: Counter[str] = Counter()
    for chapter in chapters:
        collection = replace(chapter.collection, model=model)
        priors = np.exp(collection.features @ pd.Series(model.sentence)).to_numpy()
        counts = expected_counts(collection, np.arange(len(priors)), priors, chapter.budget)
        counts *= chapter.counts.sum() / counts.sum()
        for column, name in collection.terms.function_terms().items():
            observed[name] += chapter.counts[column]
            expected[name] += counts[column]
    ratios = {
        name: np.log((observed[name] + STYLE_PRIOR) / (expected[name] + STYLE_PRIOR)) for name in expected
    }
    return {name: round(float(ratio), 2) for name, ratio in sorted(ratios.items()) if abs(ratio) >= 0.1}


def scores(chapter: Chapter, model: Model) -> dict[str, float]:
    """Each method's ROUGE-2 F at the reference's length."""
    collection, budget = replace(chapter.collection, model=model), chapter.budget
    summaries = {
        "random": random_extract(collection, budget),
        "mead": select(collection, budget, "mead"),
        "cogent": select(collection, budget, "cogent"),
        "coverage, no goals": select(with_goals(collection, ()), budget),
        "coverage": select(collection, budget),
        "best possible": best_extract(collection, chapter.reference, budget),
    }
    row = {name: rouge_n(summary.text, chapter.reference, 2).f for name, summary in summaries.items()}
    return {"lexrank": chapter.lexrank, **row}


def held_out(chapters: Sequence[Chapter]) -> pd.DataFrame:
    """Mean scores of each book under weights fitted on the other books alone."""
    rows = []
    for book in sorted({chapter.book for chapter in chapters}):
        model = fit([chapter for chapter in chapters if chapter.book != book])
        rows += [{"book": book, **scores(chapter, model)} for chapter in chapters if chapter.book == book]
    table = pd.DataFrame(rows).set_index("book")
    means = table.groupby("book").mean().T.assign(all=table.mean())
    return means.assign(gain=means["all"] / means["all"]["lexrank"] - 1)


def goals_covered(chapters: Sequence[Chapter]) -> pd.Series:
    """The share of goals covered by words: a chapter's own, its book's other chapters' and other books'."""
    rows = []
    for chapter in chapters:
        for other in chapters:
            kind = "own" if other is chapter else "same book" if other.book == chapter.book else "other book"
            goals = with_goals(chapter.collection, [goal.text for goal in other.collection.goals]).goals
            rows += [(kind, goal.covered) for goal in goals]
    return pd.DataFrame(rows, columns=["goals", "covered"]).groupby("goals").covered.mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    arguments = parser.parse_args()
    chapters = read_chapters(arguments.folder)
    print(held_out(chapters).round(3), goals_covered(chapters).round(2), sep="\n\n")
    if arguments.write:
        WEIGHTS_FILE.write_text(
            json.dumps({"credit": CREDIT, **asdict(fit(chapters))}, indent=1) + "\n", "utf-8"
        )


if __name__ == "__main__":
    main()
