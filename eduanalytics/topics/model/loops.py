"""The four loops over single words that NumPy cannot do quickly. Each writes into its arguments.

Sparse matrices arrive as CSR arrays (`starts`, `words`, `values`), and every dense array is float32.
numba is slow to import, so callers import this module only when they run.
"""

import numpy as np

from eduanalytics.compiling import compiled

_compiled = compiled(fastmath=True, error_model="numpy")
_ZERO, _HALF, _ONE, _TWO = np.float32(0), np.float32(0.5), np.float32(1), np.float32(2)
_LONGEST_STEP = np.float32(1.5)


@_compiled
def move_texts(
    starts: np.ndarray,
    words: np.ndarray,
    values: np.ndarray,
    clusters: np.ndarray,
    sums: np.ndarray,
    squared_lengths: np.ndarray,
    dots: np.ndarray,
) -> None:
    """Move each unit-length text to the cluster whose sum (words x clusters) it lengthens most."""
    for text in range(len(clusters)):
        old = clusters[text]
        for k in range(len(dots)):
            dots[k] = _ZERO
        for entry in range(starts[text], starts[text + 1]):
            word, value = words[entry], values[entry]
            sums[word, old] -= value
            for k in range(len(dots)):
                dots[k] += value * sums[word, k]
        squared_lengths[old] = max(squared_lengths[old] - _TWO * dots[old] - _ONE, _ZERO)
        new, best = old, -_ONE
        for k in range(len(dots)):
            dots[k] = np.sqrt(squared_lengths[k] + _TWO * dots[k] + _ONE) - np.sqrt(squared_lengths[k])
        for k in range(len(dots)):
            if dots[k] > best:
                new, best = k, dots[k]
        clusters[text] = new
        squared_lengths[new] = (np.sqrt(squared_lengths[new]) + best) ** 2
        for entry in range(starts[text], starts[text + 1]):
            sums[words[entry], new] += values[entry]


@_compiled
def resample_words(
    starts: np.ndarray,
    words: np.ndarray,
    topics: np.ndarray,
    draws: np.ndarray,
    text_counts: np.ndarray,
    word_counts: np.ndarray,
    totals: np.ndarray,
    weights: np.ndarray,
) -> None:
    """One sweep of collapsed Gibbs sampling. The three tables of counts include their priors."""
    for text in range(len(text_counts)):
        for k in range(len(weights)):
            weights[k] = text_counts[text, k] / totals[k]
        for place in range(starts[text], starts[text + 1]):
            word, old = words[place], topics[place]
            # Most words stay where they are, so nothing is written until one moves.
            stay = (text_counts[text, old] - _ONE) * (word_counts[word, old] - _ONE) / (totals[old] - _ONE)
            others = -weights[old] * word_counts[word, old]
            for k in range(len(weights)):
                others += weights[k] * word_counts[word, k]
            remaining = draws[place] * (stay + others) - stay
            if remaining <= 0:
                continue
            new = old
            for k in range(len(weights)):
                if k != old:
                    remaining -= weights[k] * word_counts[word, k]
                    if remaining <= 0:
                        new = k
                        break
            topics[place] = new
            for k, change in ((old, -_ONE), (new, _ONE)):
                text_counts[text, k] += change
                word_counts[word, k] += change
                totals[k] += change
                weights[k] = text_counts[text, k] / totals[k]


@_compiled
def share_words(
    starts: np.ndarray,
    words: np.ndarray,
    values: np.ndarray,
    weights: np.ndarray,
    beta: np.ndarray,
    by_text: np.ndarray,
    by_word: np.ndarray,
) -> None:
    """Share each word among the topics in proportion to `weights` (texts x topics) times `beta` (words x topics).

    `by_text` receives each text's expected counts. `by_word`, unless it is empty, gathers each word's,
    still to be multiplied by `beta`.
    """
    topics = weights.shape[1]
    for text in range(len(weights)):
        for k in range(topics):
            by_text[text, k] = _ZERO
        for entry in range(starts[text], starts[text + 1]):
            word, total = words[entry], _ZERO
            for k in range(topics):
                total += weights[text, k] * beta[word, k]
            scale = values[entry] / total
            for k in range(topics):
                by_text[text, k] += scale * beta[word, k]
            if len(by_word):
                for k in range(topics):
                    by_word[word, k] += scale * weights[text, k]
        for k in range(topics):
            by_text[text, k] *= weights[text, k]


@_compiled
def step_means(
    means: np.ndarray,
    variances: np.ndarray,
    counts: np.ndarray,
    bounds: np.ndarray,
    pulls: np.ndarray,
    precisions: np.ndarray,
    damping: np.float32,
) -> None:
    """One damped Newton step on each text's mean, and half a fixed-point step on its variance.

    `counts` are the expected topic counts, `bounds` is exp(mean + variance / 2), `pulls` is the prior's
    gradient and `precisions` the diagonal of its precision.
    """
    topics = means.shape[1]
    for text in range(len(means)):
        length, total = _ZERO, _ZERO
        for k in range(topics):
            length += counts[text, k]
            total += bounds[text, k]
        scale = length / total
        for k in range(topics):
            seen, predicted = counts[text, k], scale * bounds[text, k]
            curvature = damping * precisions[k] + max(predicted, _HALF * (seen + predicted))
            step = (seen - predicted - pulls[text, k]) / curvature
            means[text, k] += min(max(step, -_LONGEST_STEP), _LONGEST_STEP)
            variances[text, k] = _HALF * (variances[text, k] + _ONE / (precisions[k] + predicted))
