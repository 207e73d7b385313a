"""TF-IDF, for every part that compares problems by their words."""

import numpy as np
from scipy import sparse


def tf_idf(counts: sparse.csr_array) -> sparse.csr_array:
    """Rows of unit length, from logarithmic counts and smoothed inverse document frequencies.

    >>> tf_idf(sparse.csr_array([[1, 1], [0, 0], [3, 0]])).toarray().astype(float).round(2).tolist()
    [[0.61, 0.8], [0.0, 0.0], [1.0, 0.0]]
    """
    texts, words = counts.shape
    rarity = np.log((1 + texts) / (1 + np.bincount(counts.indices, minlength=words))) + 1
    values = (1 + np.log(counts.data)) * rarity[counts.indices]
    rows = np.repeat(np.arange(texts), np.diff(counts.indptr))
    values /= np.sqrt(np.bincount(rows, values**2))[rows]
    return sparse.csr_array((values.astype(np.float32), counts.indices, counts.indptr), shape=counts.shape)
