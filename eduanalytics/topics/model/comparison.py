"""How many topics: held-out perplexity, as in the paper, weighed against coherence."""

from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
from scipy import sparse

from eduanalytics.text.progress import Progress
from eduanalytics.text.vectors import document_frequency
from eduanalytics.topics.model import ctm

LADDER = (2, 3, 4, 6, 8, 12, 16, 25, 40, 60, 100, 150, 200, 300, 450)
MOST_CANDIDATES = 8
PROBLEMS_PER_TOPIC = 15
TOPICS_PER_ROOT = 2
MOST_TEXTS = 20_000
COHERENCE_WORDS = 8
# More topics than this are shown by family.
BROWSABLE = 25
# Perplexity and coherence move by about this much from one seed to the next.
_PERPLEXITY_NOISE, _COHERENCE_NOISE = 0.15, 0.03


@dataclass(frozen=True, eq=False)
class Comparison:
    """`table` gives each number of topics its perplexity (lower is better) and coherence (higher is better)."""

    table: pd.DataFrame
    recommended: int


def compare_on_counts(
    counts: sparse.csr_array, candidates: list[int], seed: int, progress: Progress
) -> Comparison:
    """Fit each candidate to nine tenths of the distinct problems, and score it on the rest."""
    rng = np.random.default_rng(seed)
    order = rng.permutation(counts.shape[0])[:MOST_TEXTS]
    held = max(1, min(len(order) // 5, max(100, len(order) // 10)))
    training, (seen, unseen) = counts[order[held:]], _halves(counts[order[:held]], rng)
    sizes = candidates or _candidates(counts.shape[0])
    scores = []
    for place, k in enumerate(sizes):
        progress(sum(sizes[:place]) / sum(sizes), f"Trying {k} topics")
        parameters = ctm.fit(training, min(k, training.shape[0]), seed, lambda done: None)
        scores.append((perplexity(parameters, seen, unseen), coherence(parameters.beta, training)))
    table = pd.DataFrame(scores, pd.Index(sizes, name="topics"), ["perplexity", "coherence"])
    return Comparison(table, recommend(table))


def recommend(table: pd.DataFrame) -> int:
    """The fewest topics that come within a twentieth of the best sum of the two scores, each scaled from 0 to 1.

    In short prose that shares few words, more topics predict no better, and scaling would magnify chance. It gets
    the most topics that can be browsed and are as coherent as any.

    >>> recommend(pd.DataFrame({"perplexity": [300, 200, 190], "coherence": [0.1, 0.3, 0.2]}, [5, 15, 25]))
    15
    """
    perplexities, browsable = table["perplexity"].sort_index(), table["coherence"][table.index <= BROWSABLE]
    if len(browsable) and perplexities.min() > (1 - _PERPLEXITY_NOISE) * perplexities.iloc[0]:
        return int(browsable.index[browsable >= browsable.max() - _COHERENCE_NOISE].max())
    merits = pd.DataFrame({"fit": -np.log(table["perplexity"]), "coherence": table["coherence"]})
    total = ((merits - merits.min()) / (merits.max() - merits.min())).sum(axis=1)
    return int(total.index[total >= 0.95 * total.max()].min())


def perplexity(parameters: ctm.Parameters, seen: sparse.csr_array, unseen: sparse.csr_array) -> float:
    """Document completion: each text's proportions come from its `seen` words, and predict its `unseen` ones."""
    proportions = ctm.infer(seen, parameters)
    entries = unseen.tocoo()
    likelihoods = np.einsum("ik,ik->i", proportions[entries.row], parameters.beta[entries.col])
    # A word that training never met would otherwise outweigh all the rest.
    likelihoods = 0.99 * likelihoods + 0.01 / len(parameters.beta)
    return float(np.exp(-np.average(np.log(likelihoods), weights=entries.data)))


def coherence(beta: np.ndarray, counts: sparse.csr_array) -> float:
    """gensim's normalised pointwise mutual information, by problem, of each topic's likeliest words: -1 to 1."""
    from gensim.topic_coherence.direct_confirmation_measure import log_ratio_measure
    from gensim.topic_coherence.probability_estimation import p_boolean_document

    is_used = document_frequency(counts) > 0
    leading = np.argsort(-beta.T * is_used, axis=1, kind="stable")[:, : min(COHERENCE_WORDS, is_used.sum())]
    pairs = [list(combinations(words, 2)) for words in leading.tolist()]
    if not pairs[0]:
        return 0.0
    entries = [(word, 1) for word in counts.indices.tolist()]
    texts = (entries[start:end] for start, end in pairwise(counts.indptr.tolist()))
    return float(np.mean(log_ratio_measure(pairs, p_boolean_document(texts, pairs), normalize=True)))


def _candidates(problems: int) -> list[int]:
    """A larger bank has more problems on each skill as well as more skills, so the ceiling grows as a square root.

    >>> _candidates(300)[-1], _candidates(1_000)[-1], _candidates(10_000)[-1], _candidates(100_000)[-1]
    (16, 60, 200, 450)
    """
    most = min(problems / PROBLEMS_PER_TOPIC, TOPICS_PER_ROOT * problems**0.5)
    return [k for k in LADDER if k <= max(2, most)][-MOST_CANDIDATES:]


def _halves(counts: sparse.csr_array, rng: np.random.Generator) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Each text's words dealt at random into two halves. The second gets the odd one."""
    entries = counts.tocoo()
    rows, words = (np.repeat(axis, entries.data.astype(int)) for axis in (entries.row, entries.col))
    words = words[np.lexsort((rng.random(len(rows)), rows))]
    odd = (np.arange(len(rows)) - np.searchsorted(rows, rows)) % 2 == 1
    seen, unseen = (
        sparse.csr_array((np.ones(half.sum(), np.float32), (rows[half], words[half])), shape=counts.shape)
        for half in (odd, ~odd)
    )
    return seen, unseen
