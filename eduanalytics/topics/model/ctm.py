"""The correlated topic model of Blei and Lafferty (2007), fitted by mean-field variational EM.

A text draws eta from Normal(mu, Sigma); its topic proportions are softmax(eta); each word draws a topic
from those, and then itself from that topic's column of beta. Each text's eta is approximated by a normal
with its own mean and a diagonal variance. docs/methods/topics.md gives the departures from the textbook.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from eduanalytics.topics.model.initialisation import WORD_PRIOR, cluster_texts, sample_topics
from eduanalytics.topics.model.twins import separate_twins

PRIOR_VARIANCE = 12
CORRELATION_WEIGHT = 0.6
WORD_SMOOTHING = 0.005

# A larger bank shows each word more often in one pass, so it gets proportionally fewer, down to a quarter.
FULL_EFFORT_TEXTS = 20_000
CLUSTER_SWEEPS, GIBBS_SWEEPS, EM_PASSES = 5, 40, 12
INFERENCE_STEPS = 8

_BLOCK_CELLS = 2**16  # Texts are stepped in blocks that stay in the processor's cache.
_NO_WORD_COUNTS = np.empty((0, 0), np.float32)


@dataclass(frozen=True, eq=False)
class Parameters:
    """`beta` is words x topics; `mu` and `correlations` describe the normal prior."""

    beta: np.ndarray
    mu: np.ndarray
    correlations: np.ndarray

    @property
    def covariance(self) -> np.ndarray:
        """Sigma: the correlations, shrunk towards none, at a fixed scale."""
        shrunk = CORRELATION_WEIGHT * self.correlations + (1 - CORRELATION_WEIGHT) * np.eye(len(self.mu))
        return PRIOR_VARIANCE * shrunk


def fit(counts: sparse.csr_array, k: int, seed: int, progress: Callable[[float], None]) -> Parameters:
    """Fit `k` topics to counts (texts x words) that have no empty row."""
    rng = np.random.default_rng(seed)
    effort = np.clip(FULL_EFFORT_TEXTS / counts.shape[0], 0.25, 1)
    clusters = cluster_texts(counts, k, max(2, round(effort * CLUSTER_SWEEPS)), rng)
    by_text, by_word = sample_topics(
        counts, clusters, k, round(effort * GIBBS_SWEEPS), rng, lambda done: progress(0.2 + 0.4 * done)
    )
    means = _first_means(by_text)
    variances = np.ones_like(means)
    parameters = _maximise((by_word - WORD_PRIOR).clip(0) + 20 / len(by_word), means)
    passes = round(effort * EM_PASSES)
    for done in range(passes):
        stepper, by_word = _Stepper(parameters), np.zeros_like(by_word)
        for rows in _blocks(*means.shape):
            stepper.step(counts, rows, means[rows], variances[rows], by_word)
        by_word *= parameters.beta
        parameters = _maximise(separate_twins(by_word) if done < passes / 3 else by_word, means)
        progress(0.6 + 0.4 * (done + 1) / passes)
    return parameters


def infer(
    counts: sparse.csr_array, parameters: Parameters, progress: Callable[[float], None] = lambda done: None
) -> np.ndarray:
    """Each text's topic proportions (texts x topics), which depend on that text and the parameters alone."""
    stepper = _Stepper(parameters)
    proportions = np.empty((counts.shape[0], len(parameters.mu)), np.float32)
    for rows in _blocks(*proportions.shape):
        means = np.tile(parameters.mu, (len(proportions[rows]), 1))
        variances = np.ones_like(means)
        for _ in range(INFERENCE_STEPS):
            stepper.step(counts, rows, means, variances, _NO_WORD_COUNTS)
        weights = np.exp(means)
        proportions[rows] = weights / weights.sum(axis=1, keepdims=True)
        progress(rows.stop / len(proportions))
    return proportions


def expected_counts(counts: sparse.csr_array, proportions: np.ndarray, beta: np.ndarray) -> np.ndarray:
    """How many of the texts' words each topic is expected to have produced."""
    from eduanalytics.topics.model import loops

    totals = np.zeros(proportions.shape[1])
    for rows in _blocks(*proportions.shape):
        weights = np.array(proportions[rows], np.float32, order="C")
        starts, by_text = counts.indptr[rows.start : rows.stop + 1], np.empty_like(weights)
        loops.share_words(starts, counts.indices, counts.data, weights, beta, by_text, _NO_WORD_COUNTS)
        totals += by_text.sum(axis=0)
    return totals


class _Stepper:
    """The E step under one set of parameters."""

    def __init__(self, parameters: Parameters) -> None:
        precision = np.linalg.inv(parameters.covariance)
        root = np.sqrt(precision.diagonal())
        # A step that sees only the diagonal overshoots by at most this eigenvalue.
        self.damping = np.float32(max(1, np.linalg.eigvalsh(precision / np.outer(root, root))[-1] / 1.5))
        self.precision = precision.astype(np.float32)
        self.diagonal = self.precision.diagonal().copy()
        self.beta, self.mu = parameters.beta, parameters.mu

    def step(
        self,
        counts: sparse.csr_array,
        rows: slice,
        means: np.ndarray,
        variances: np.ndarray,
        by_word: np.ndarray,
    ) -> None:
        """Move the means and variances of one block of rows, and gather its word counts."""
        from eduanalytics.topics.model import loops

        by_text = np.empty_like(means)
        starts = counts.indptr[rows.start : rows.stop + 1]
        loops.share_words(starts, counts.indices, counts.data, np.exp(means), self.beta, by_text, by_word)
        bounds, pulls = np.exp(means + 0.5 * variances), (means - self.mu) @ self.precision
        loops.step_means(means, variances, by_text, bounds, pulls, self.diagonal, self.damping)


def _blocks(texts: int, k: int) -> list[slice]:
    size = _BLOCK_CELLS // k
    return [slice(start, min(start + size, texts)) for start in range(0, texts, size)]


def _first_means(by_text: np.ndarray) -> np.ndarray:
    """Centred logarithms of smoothed counts, in place."""
    by_text += 0.3
    np.log(by_text, out=by_text)
    by_text -= by_text.mean(axis=1, keepdims=True)
    return by_text


def _maximise(by_word: np.ndarray, means: np.ndarray) -> Parameters:
    """The M step."""
    beta = by_word + WORD_SMOOTHING
    beta /= beta.sum(axis=0)
    mu = means.mean(axis=0)
    centred = (means[rows] - mu for rows in _blocks(*means.shape))
    scatter = np.zeros((len(mu), len(mu)))
    for block in centred:
        scatter += block.T @ block
    return Parameters(beta, mu, _correlations(scatter / len(means)))


def _correlations(covariance: np.ndarray) -> np.ndarray:
    """The correlations of eta, taking each topic to be unrelated to the typical other topic.

    Softmax ignores a number added to all of a text's eta, so the data cannot tell Sigma[i, j] from
    Sigma[i, j] - a[i] - a[j]. Left to chance, that gives k unrelated topics a correlation of -1 / (k - 1).
    Median polish picks the `a` that puts each topic's median covariance with the others at zero.
    """
    k = len(covariance)
    others = ~np.eye(k, dtype=bool)
    for _ in range(4):
        ordered = np.sort(covariance[others].reshape(k, k - 1))
        medians = (ordered[:, (k - 1) // 2] + ordered[:, (k - 2) // 2]) / 2
        shift = medians - medians.mean() / 2
        covariance = covariance - shift - shift[:, None]
    values, vectors = np.linalg.eigh(covariance)
    covariance = (vectors * values.clip(1e-6)) @ vectors.T
    deviations = np.sqrt(covariance.diagonal())
    return covariance / np.outer(deviations, deviations)
