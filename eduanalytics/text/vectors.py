"""Texts as the rows of a matrix: TF-IDF and latent semantic analysis. scikit-learn is imported on first use."""

from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

Vectors = TypeVar("Vectors", np.ndarray, csr_array)

# A shorter row is rounding noise, and is not blown up.
_LEAST_LENGTH = 1e-6


def present(counts: csr_array) -> csr_array:
    """1 wherever there is a count."""
    return with_values(counts, np.ones(counts.nnz))


def document_frequency(matrix: csr_array) -> np.ndarray:
    """How many rows have each column."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def summed_by(groups: np.ndarray, matrix: csr_array) -> csr_array:
    """One row for each group number, the sum of its members' rows. Groups are in ascending order."""
    starts = np.searchsorted(groups, np.arange(groups[-1] + 2)).astype(np.int32)
    return csr_array((np.ones(len(groups)), np.arange(len(groups), dtype=np.int32), starts)) @ matrix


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
    # Importing scikit-learn for this would take thirty times as long as a chapter's summary.
    sizes = np.diff(vectors.indptr)
    lengths = np.sqrt(np.add.reduceat(vectors.data**2, vectors.indptr[:-1][sizes > 0]))
    divisors = np.where(lengths > 0, lengths, 1).repeat(sizes[sizes > 0])
    return with_values(vectors, np.divide(vectors.data, divisors, out=divisors))


def inverse_document_frequency(counts: csr_array) -> np.ndarray:
    """For each column, 1 + log((1 + rows) / (1 + rows that have it))."""
    return 1 + np.log((1 + counts.shape[0]) / (1 + document_frequency(counts)))


def tf_idf(counts: csr_array, idf: np.ndarray | None = None, *, sublinear: bool = False) -> csr_array:
    """Rows of length 1, weighted by the counts' own IDF unless one is given. `sublinear` takes their logarithms.

    >>> tf_idf(csr_array([[3, 1], [0, 0]]), np.array([1.0, 4.0])).toarray().tolist()
    [[0.6, 0.8], [0.0, 0.0]]
    """
    idf = inverse_document_frequency(counts) if idf is None else idf
    frequencies = 1 + np.log(counts.data) if sublinear else counts.data
    return unit_rows(with_values(counts, frequencies * idf[counts.indices]))


def cosines_with_groups(vectors: csr_array, groups: np.ndarray) -> np.ndarray:
    """Each unit row's cosine with the sum of its group's rows."""
    rows, (size, width) = _rows(vectors), vectors.shape
    cells, cell = np.unique(groups[rows] * width + vectors.indices, return_inverse=True)
    sums = np.bincount(cell, vectors.data)
    lengths = np.sqrt(np.bincount(cells // width, sums**2, groups.max() + 1)).clip(_LEAST_LENGTH)
    return np.bincount(rows, vectors.data * sums[cell], size) / lengths[groups]


def cosines_with_partners(vectors: csr_array, others: csr_array, partners: np.ndarray) -> np.ndarray:
    """Each unit row's cosine with one of `others`, where a product of matrices would compare all with all."""
    size, width = vectors.shape
    others.sort_indices()
    cells = _rows(others) * width + others.indices
    used = np.flatnonzero(document_frequency(others).take(vectors.indices))
    rows = _rows(vectors)[used]
    wanted = partners[rows] * width + vectors.indices[used]
    places = np.searchsorted(cells[:-1], wanted)
    return np.bincount(rows, vectors.data[used] * others.data[places] * (cells[places] == wanted), size)


def _rows(matrix: csr_array) -> np.ndarray:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def lsa(vectors: csr_array, examples: csr_array, dimensions: int, iterations: int) -> np.ndarray:
    """Latent semantic analysis: the vectors on the leading axes of the examples, the strongest first."""
    from sklearn.utils.extmath import randomized_svd

    used = np.flatnonzero(document_frequency(examples))
    if not len(used):
        return np.zeros((vectors.shape[0], 1), vectors.dtype)
    _, strengths, axes = randomized_svd(examples[:, used], dimensions, n_iter=iterations, random_state=0)
    # A few texts span fewer dimensions, and the rest would be rounding noise.
    return vectors[:, used] @ (axes.T * (strengths > 1e-4))
