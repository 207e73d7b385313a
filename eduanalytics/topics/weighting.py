"""TF-IDF, for every part that compares problems by their words."""

import numpy as np
from scipy import sparse

from eduanalytics.text.vectors import spread, tf_idf, with_values


def weighted(counts: sparse.csr_array) -> sparse.csr_array:
    """Rows of unit length, from logarithmic counts and smoothed inverse document frequencies.

    >>> weighted(sparse.csr_array([[1, 1], [0, 0], [3, 0]])).toarray().astype(float).round(2).tolist()
    [[0.61, 0.8], [0.0, 0.0], [1.0, 0.0]]
    """
    idf = np.log((1 + counts.shape[0]) / (1 + spread(counts))) + 1
    vectors = tf_idf(with_values(counts, 1 + np.log(counts.data)), idf)
    return with_values(vectors, vectors.data.astype(np.float32))
