"""The default method: take the sentences that hold most of what an author's own summary would say."""

import numpy as np
from scipy.sparse import csr_array, hstack

from eduanalytics.summaries.collection import Collection
from eduanalytics.summaries.selection.picking import Extract, Quotation, Reserves, fill_greedily

_WORD_WORTH = 0.03  # beside a pair's 1
_LEAST_SHARE = 0.5  # of a reading's share by length
_GOAL_WORTH = 0.3  # of the first sentence to serve a goal


def expected_counts(collection: Collection, rows: np.ndarray, priors: np.ndarray, budget: int) -> np.ndarray:
    """How often an ideal summary of these sentences, `budget` words long, would use each term."""
    chances = priors * budget / (priors @ collection.lengths[rows])
    return (
        np.bincount(rows, chances, len(collection.sentences))
        @ collection.terms.held
        * collection.term_factors
    )


def fill(
    extract: Extract,
    collection: Collection,
    candidates: np.ndarray,
    scores: np.ndarray,
    emphasis: np.ndarray,
    goal_weight: float,
) -> None:
    """Fill the extract from the candidates. Every emphasised sentence has a say in what is worth covering.

    A term's count in the ideal summary is taken as geometric, so its next occurrence is worth the chance
    that the ideal summary has that many: r, r², r³ and so on, where r = expected / (1 + expected).
    """
    terms, rows = collection.terms, np.flatnonzero(emphasis)
    priors = np.exp(scores[rows] - scores[rows].max()) * emphasis[rows]
    budget = extract.left + int(collection.lengths[extract.positions].sum())
    expected = expected_counts(collection, rows, priors, budget)
    ratios = expected / (1 + expected)

    # A goal is one more term, held by the sentences that serve it and worth nothing the second time.
    goals = len(collection.goals)
    firsts = np.append(
        ratios * np.where(terms.is_pair, 1, _WORD_WORTH), np.full(goals, _GOAL_WORTH * goal_weight)
    )
    decays = np.append(ratios, np.zeros(goals))
    counts = hstack([terms.counts, _served_goals(collection)], format="csr") if goals else terms.counts
    have = np.bincount(extract.positions, minlength=counts.shape[0]) @ counts
    costs = collection.lengths / np.where(emphasis > 0, emphasis, 1)

    def worth(columns: np.ndarray, had: np.ndarray) -> np.ndarray:
        return firsts[columns] * decays[columns] ** had

    reserves = _fair_shares(extract, collection, candidates, emphasis)
    quote, context = quotation(collection), collection.context
    leans = context.leans if quote == context.with_lead_in else lambda position: False
    fill_greedily(extract, candidates, counts, have, worth, costs, reserves, quote, leans)


def quotation(collection: Collection) -> Quotation:
    """Each sentence with those it leans on. Readings in which nothing stands alone still get a summary."""
    if any(map(collection.context.stands_alone, range(len(collection.sentences)))):
        return collection.context.with_lead_in
    return lambda position: (position,)


def _fair_shares(
    extract: Extract, collection: Collection, candidates: np.ndarray, emphasis: np.ndarray
) -> Reserves:
    """Without these, a reading that repeats its phrases crowds out one in freer prose."""
    readings = collection.layout.document
    sizes = np.bincount(readings[candidates], (collection.lengths * emphasis)[candidates], readings[-1] + 1)
    return Reserves(readings, _LEAST_SHARE * extract.left * sizes / sizes.sum())


def _served_goals(collection: Collection) -> csr_array:
    links = [
        (position, number) for number, goal in enumerate(collection.goals) for position in goal.sentences
    ]
    rows, columns = np.array(links, dtype=np.int32).reshape(-1, 2).T
    shape = len(collection.sentences), len(collection.goals)
    return csr_array((np.ones(len(links)), (rows, columns)), shape=shape)
