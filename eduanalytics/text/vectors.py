"""Texts as the rows of a sparse matrix: counting words into it, weighting them, and scaling its rows."""

from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

Vectors = TypeVar("Vectors", np.ndarray, csr_array)

# A shorter row is rounding noise, and is not blown up.
_LEAST_LENGTH = 1e-6


def tally(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int], dtype: type = float) -> csr_array:
    """How often each row meets each column.

    >>> tally(np.array([0, 0, 1]), np.array([1, 1, 0]), (2, 2)).toarray().tolist()
    [[0.0, 2.0], [1.0, 0.0]]
    """
    places = rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False)
    return csr_array((np.ones(len(rows), dtype), places), shape=shape)


def present(counts: csr_array) -> csr_array:
    """1 wherever there is a count."""
    return with_values(counts, np.ones(counts.nnz))


def spread(matrix: csr_array) -> np.ndarray:
    """How many rows have each column."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def rows_of(matrix: csr_array) -> np.ndarray:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def with_values(matrix: csr_array, values: np.ndarray) -> csr_array:
    """A matrix with these in place of the stored values."""
    # Sorting either matrix in place must not shuffle the other's columns.
    return csr_array((values, matrix.indices.copy(), matrix.indptr), shape=matrix.shape)


def unit_rows(vectors: Vectors) -> Vectors:
    """Each row scaled to length 1, in the same precision. An empty row stays empty.

    >>> unit_rows(np.array([[3.0, 4.0], [0.0, 0.0]])).tolist()
    [[0.6, 0.8], [0.0, 0.0]]
    """
    if isinstance(vectors, np.ndarray):
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(_LEAST_LENGTH)
    rows = rows_of(vectors)
    lengths = np.sqrt(np.bincount(rows, vectors.data**2, vectors.shape[0])).clip(_LEAST_LENGTH)
    return with_values(vectors, (vectors.data / lengths[rows]).astype(vectors.dtype, copy=False))


def tf_idf(counts: csr_array, idf: np.ndarray) -> csr_array:
    """Rows of length 1, from counts weighted by column. Each method has its own `idf`.

    >>> tf_idf(csr_array([[3, 1], [0, 0]]), np.array([1.0, 4.0])).toarray().tolist()
    [[0.6, 0.8], [0.0, 0.0]]
    """
    return unit_rows(with_values(counts, counts.data * idf[counts.indices]))
