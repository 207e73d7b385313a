"""Where the fit starts. EM barely moves a word once it has a topic, so the start decides the quality.

Texts are clustered into three times too many groups, which are merged; a few sweeps of Gibbs sampling
then let single words change topic.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from eduanalytics.text.vectors import tf_idf

SURPLUS = 3
WORD_PRIOR = 0.07


def cluster_texts(counts: sparse.csr_array, k: int, sweeps: int, rng: np.random.Generator) -> np.ndarray:
    """Each text's cluster, by spherical k-means with Hartigan's one-at-a-time moves."""
    vectors = tf_idf(counts, sublinear=True)
    many = min(SURPLUS * k, counts.shape[0])
    clusters = rng.permutation(counts.shape[0]) % many
    sums = _improve(vectors, clusters, many, sweeps)
    clusters = _merge((sums.T @ sums).astype(float), k)[clusters]
    _improve(vectors, clusters, k, sweeps // 2)
    return clusters


def sample_topics(
    counts: sparse.csr_array,
    clusters: np.ndarray,
    k: int,
    sweeps: int,
    rng: np.random.Generator,
    progress: Callable[[float], None],
) -> tuple[np.ndarray, np.ndarray]:
    """Topic counts by text (texts x topics) and by word (words x topics), starting from each text's cluster."""
    from eduanalytics.topics.model import loops

    lengths = counts.sum(axis=1).astype(np.int64)
    starts = np.concatenate([[0], lengths.cumsum()])
    words = np.repeat(counts.indices, counts.data.astype(np.int64))
    topics = np.repeat(clusters, lengths)
    by_text = np.full((counts.shape[0], k), 1 / k, np.float32)
    by_text[np.arange(len(clusters)), clusters] += lengths
    by_word = _sum_by_cluster(counts, clusters, k) + WORD_PRIOR
    for sweep in range(sweeps):
        draws = rng.random(len(words), np.float32)
        totals = by_word.sum(axis=0)
        loops.resample_words(starts, words, topics, draws, by_text, by_word, totals, np.empty_like(totals))
        progress((sweep + 1) / sweeps)
    return by_text, by_word


def _improve(vectors: sparse.csr_array, clusters: np.ndarray, k: int, sweeps: int) -> np.ndarray:
    """Improve `clusters` in place, and return their sums."""
    from eduanalytics.topics.model import loops

    sums = _sum_by_cluster(vectors, clusters, k)
    for _ in range(sweeps):
        squared = np.einsum("wk,wk->k", sums, sums)
        loops.move_texts(
            vectors.indptr, vectors.indices, vectors.data, clusters, sums, squared, squared.copy()
        )
    return sums


def _sum_by_cluster(matrix: sparse.csr_array, clusters: np.ndarray, k: int) -> np.ndarray:
    owners = np.repeat(clusters, np.diff(matrix.indptr))
    return sparse.coo_array((matrix.data, (matrix.indices, owners)), shape=(matrix.shape[1], k)).toarray()


def _merge(dots: np.ndarray, k: int) -> np.ndarray:
    """Join clusters, given their sums' dot products, until `k` remain. Each join loses the least total length."""

    def losses(rows: np.ndarray) -> np.ndarray:
        squared = dots.diagonal().clip(0)
        own = squared[rows, None]
        loss = np.sqrt(own) + np.sqrt(squared) - np.sqrt((own + squared + 2 * dots[rows]).clip(0))
        return np.where((groups != everything) | (rows[:, None] == everything), np.inf, loss)

    everything = np.arange(len(dots))
    groups = everything.copy()
    loss = losses(everything).astype(np.float32)
    for _ in range(len(dots) - k):
        kept, absorbed = divmod(int(loss.argmin()), len(dots))
        dots[kept] += dots[absorbed]
        dots[:, kept] += dots[:, absorbed]
        groups[groups == absorbed] = kept
        loss[kept] = loss[:, kept] = losses(np.array([kept]))[0]
        loss[absorbed] = loss[:, absorbed] = np.inf
    return np.unique(groups, return_inverse=True)[1]
