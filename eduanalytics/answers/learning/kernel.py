"""A class's answers as feature vectors, whose inner products say how alike two answers are."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from eduanalytics.text.meaning import Basis, embed
from eduanalytics.text.progress import Progress, part_of

# Up to this many different answers the kernel is exact. Beyond, it is Nyström's approximation of this rank.
RANK = 320
# An answer's wording is compared on its opening, which bounds the time and memory that one takes.
_CHARACTERS_READ = 3_000
_ROWS_AT_ONCE = 1_000
_TREND = 0.15
_LEAST_SPREAD = 0.05


@dataclass(frozen=True, eq=False)
class Features:
    """N answers.

    Attributes:
        likeness: N x at most RANK. Inner products go from 0 to 1.
        trends: N x 3, the kernel's linear terms: a constant, the length, and likeness to the model answer.
        unexplained: N, the variance that a low rank leaves out.
    """

    likeness: np.ndarray
    trends: np.ndarray
    unexplained: np.ndarray
    basis: Basis

    def of(self, rows: np.ndarray) -> np.ndarray:
        return np.hstack([self.likeness[rows], self.trends[rows]])


def describe(texts: Sequence[str], model_answer: str, progress: Progress) -> Features:
    """The mean of radial kernels on meaning (half), on runs of 3 to 5 characters, and on words and their pairs."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    meaning = embed(texts, part_of(progress, 0, 0.7))
    landmarks = np.unique(np.linspace(0, len(texts) - 1, RANK).round().astype(int))
    # The last mark keeps a class of blank answers from leaving the vocabulary empty.
    openings = [f"{text[:_CHARACTERS_READ]} _" for text in (*texts, model_answer)]
    views = [
        TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True, dtype=np.float32),
        TfidfVectorizer(token_pattern=r"\w+", ngram_range=(1, 2), sublinear_tf=True, dtype=np.float32),
    ]
    cosines = [
        _cosines(view, openings, np.append(landmarks, len(texts)), part_of(progress, start, start + 0.15))
        for view, start in zip(views, (0.7, 0.85), strict=True)
    ]
    if meaning.has_meaning:
        others = np.vstack([meaning.vectors[landmarks], meaning.embed([model_answer]).vectors])
        cosines += [meaning.vectors @ others.T] * 2
    kernel = np.mean([_radial(each[:, :-1], landmarks) for each in cosines], axis=0)
    strengths, axes = np.linalg.eigh(kernel[landmarks].astype(float))
    is_kept = strengths > 1e-4
    likeness = (kernel @ (axes[:, is_kept] / np.sqrt(strengths[is_kept]))).astype(np.float32)
    lengths = np.log1p([len(text.split()) for text in texts])
    to_model = np.mean([each[:, -1] for each in cosines], axis=0) * bool(model_answer.strip())
    trends = np.column_stack([np.ones(len(texts)), _TREND * _standard(lengths), _TREND * _standard(to_model)])
    unexplained = (1 - np.einsum("ij,ij->i", likeness, likeness)).clip(0)
    return Features(likeness, trends.astype(np.float32), unexplained, meaning.basis)


def _cosines(view: Any, texts: list[str], others: np.ndarray, progress: Progress) -> np.ndarray:
    """All the texts but the last x the others. Only terms that the others have can add to a cosine."""
    known = view.fit_transform([texts[row] for row in others])
    if len(others) == len(texts):
        return (known[:-1] @ known.T).toarray()
    parts, count = [], len(texts) - 1
    for start in range(0, count, _ROWS_AT_ONCE):
        progress(start / count, "Comparing the answers")
        parts.append((view.transform(texts[start : min(start + _ROWS_AT_ONCE, count)]) @ known.T).toarray())
    return np.vstack(parts)


def _radial(cosines: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    """A likeness that falls by a factor of e over the class's typical distance."""
    distances = (1 - cosines).clip(0)
    distances[landmarks, np.arange(len(landmarks))] = 0
    typical = max(float(np.median(distances[landmarks])), _LEAST_SPREAD)
    return np.exp(-distances / np.float32(typical))


def _standard(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / max(values.std(), _LEAST_SPREAD)
