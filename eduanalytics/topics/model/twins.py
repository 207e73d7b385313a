"""Pull apart two topics that each hold a copy of the other.

Two subjects that often occur together fit the words just as well if each topic takes some of the other's
words. That blurs both, and hides their correlation. EM does not undo it, as the likelihood is nearly flat.
"""

import numpy as np

LEADING_WORDS = 30
COPY_QUANTILE = 0.3
_LEAST_KEPT = 0.05
_FLOOR = 0.005


def separate_twins(by_word: np.ndarray) -> np.ndarray:
    """Word counts (words x topics), less the copy of its twin that each topic holds.

    Twins are each other's likeliest source. A copy holds most of the source's leading words in their
    proportions, so topics that merely share a few common words lose nothing.

    >>> separate_twins(np.array([[80, 20], [40, 10], [20, 80.0]])).round().tolist()
    [[75.0, 1.0], [38.0, 0.0], [1.0, 75.0]]
    """
    topics, leading = np.arange(by_word.shape[1]), min(LEADING_WORDS, len(by_word))
    words = np.argpartition(-by_word.T, leading - 1)[:, :leading]
    own = np.take_along_axis(by_word.T, words, axis=1) + _FLOOR
    weights = own / own.sum(axis=1, keepdims=True)

    # Source x holder: the mean log ratio, which is high only if the holder has all of the source's words.
    held = np.einsum("sw,swh->sh", weights, np.log((by_word[words] + _FLOOR) / (by_word.sum(axis=0) + 1)))
    held -= held.diagonal()[:, None].copy()
    np.fill_diagonal(held, -np.inf)
    sources = held.argmax(axis=0)

    ratios = by_word[words[sources], topics[:, None]] / own[sources]
    order = ratios.argsort(axis=1)
    passed = np.take_along_axis(weights[sources], order, axis=1).cumsum(axis=1)
    copies = ratios[topics, order[topics, (passed >= COPY_QUANTILE).argmax(axis=1)]]
    copies[sources[sources] != topics] = 0
    return np.maximum(by_word - copies * by_word.take(sources, axis=1), _LEAST_KEPT * by_word)
