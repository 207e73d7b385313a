"""A multidimensional two-parameter logistic model, fitted by Gaussian variational EM.

A student's share of a question has the mean logistic(easiness + slope x ability), where their ability on that
question is a sum of their traits (see `prior`). Arrays are students x questions, and NaN is no mark.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import logit

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.skills.mastery.prior import Prior

# The logistic as a mixture of two probits, whose expectations under a normal are exact: (share, scale).
_PROBITS = ((0.56442, 0.76862), (0.43558, 0.43525))
_TANH_LINEAR, _TANH_CUBIC, _NORMAL_PEAK, _FARTHEST_SQUARE = 0.7978846, 0.0356774, 0.3989423, 100
_USUAL_SLOPE, _SD_OF_USUAL_SLOPE, _SPREAD_OF_SLOPES, _LEAST_SLOPE = 1.2, 1.0, 0.3, 0.05
# Whole Newton steps oscillate.
_DAMPING, _VARIANCE_DAMPING, _LONGEST_STUDENT_STEP, _LONGEST_QUESTION_STEP = 0.8, 0.7, 2.0, 0.5
_TOLERANCE, _MOST_ROUNDS, _FEW_TRAITS = 0.01, 100, 10
_MOST_FITTED, _FEWEST_FITTED, _FITTED_CELLS, _BLOCK_CELLS = 2_000, 150, 1_000_000, 250_000


@dataclass(eq=False)
class Students:
    """Some students' posterior: `traits`, and the mean and variance of their ability on each question."""

    shares: np.ndarray
    marked: np.ndarray
    traits: np.ndarray
    ability: np.ndarray
    variance: np.ndarray


class Model:
    """The questions' parameters and the prior, fitted on a seeded sample where the class is large.

    Attributes:
        weight: How many right-or-wrong questions each is worth. Partial credit tells more than one.
        uncertainty: For each question, the variance of easiness, its covariance with slope, and slope's variance.
    """

    def __init__(self, shares: np.ndarray, tags: np.ndarray, exam: np.ndarray) -> None:
        self.prior, self.design = Prior.for_questions(tags, exam)
        self.tags = tags
        questions, traits = self.design.shape
        if traits > limits.TRAITS:
            raise InputError(
                f"These exams test {traits:,} skills between them, and the estimate's limit is {limits.TRAITS:,}.",
                "Choose fewer exams, merge skills, or count the questions instead.",
            )
        self._squares = outer_products(self.design)
        self._width = max(questions, traits**2)
        most = np.clip(_FITTED_CELLS // self._width, _FEWEST_FITTED, _MOST_FITTED)
        shares = sample(shares, int(most))

        facility = (np.nansum(shares, axis=0) + 0.5) / (np.isfinite(shares).sum(axis=0) + 1)
        self.easiness, self.slope = 1.25 * logit(facility), np.full(questions, _USUAL_SLOPE)
        self.weight, self.uncertainty = np.ones(questions), np.zeros((3, questions))
        self._usual, self._easiness_variance = np.array([self.easiness.mean(), _USUAL_SLOPE]), 2.0
        self._fit(shares)

    def posteriors(self, shares: np.ndarray, width: int = 0) -> Iterator[tuple[Students, np.ndarray]]:
        """Every student's posterior, a block at a time, with their traits' covariances.

        Blocks are small enough for the caller to hold `width` numbers for each student.
        """
        for students in self._blocks(shares, width):
            for round_number in range(_MOST_ROUNDS):
                # Only the first steps, taken far from the answer, need damping.
                step, covariance = self._step_students(students, _DAMPING if round_number < 2 else 1)
                if np.abs(step).max() < _TOLERANCE:
                    break
            yield students, covariance

    def expected(self, ability: np.ndarray, variance: np.ndarray | float = 0) -> np.ndarray:
        """The expected share of each question, whose own parameters are uncertain too."""
        spread = (self.slope**2 + self.uncertainty[2]) * variance + self.logit_variance(ability)
        return expected_logistic(self.easiness + self.slope * ability, spread)[0]

    def logit_variance(self, ability: np.ndarray) -> np.ndarray:
        """How uncertain each question's logit is at a known ability."""
        return self.uncertainty[0] + ability * (2 * self.uncertainty[1] + ability * self.uncertainty[2])

    def _fit(self, shares: np.ndarray) -> None:
        blocks, count = list(self._blocks(shares)), max(len(shares), 1)
        for _ in range(_MOST_ROUNDS if blocks else 0):
            before = np.r_[self.easiness, self.slope, self.prior.parameters]
            means, covariance, sums = [], np.zeros_like(self.prior.covariance), np.zeros((7, len(self.slope)))
            for students in blocks:
                step, covariances = self._step_students(students, _DAMPING)
                means.append(students.traits + (1 - _DAMPING) * step)
                covariance += covariances.sum(axis=0) / count
                sums += self._question_sums(students)
            self._step_questions(sums)
            centre = sum(students.traits.sum(axis=0) for students in blocks) / count
            shift = self.design @ centre
            self.easiness += self.slope * shift
            for students in blocks:
                students.traits -= centre
                students.ability -= shift
            undamped = np.concatenate(means)
            self.prior = self.prior.improved(undamped - undamped.mean(axis=0), covariance)
            if np.abs(np.r_[self.easiness, self.slope, self.prior.parameters] - before).max() < _TOLERANCE:
                break

    def _blocks(self, shares: np.ndarray, width: int = 0) -> Iterator[Students]:
        variance = self._squares @ self.prior.covariance.ravel()
        size = max(1, _BLOCK_CELLS // max(self._width, width))
        for start in range(0, len(shares), size):
            block = np.ascontiguousarray(shares[start : start + size])
            traits = np.zeros((len(block), self.design.shape[1]))
            spread = np.tile(variance / 2, (len(block), 1))
            yield Students(np.nan_to_num(block), np.isfinite(block), traits, np.zeros(block.shape), spread)

    def _residuals(self, students: Students) -> tuple[np.ndarray, np.ndarray]:
        """Each share less its expectation, and the expected slope of the logistic. Both are 0 with no mark."""
        logits = self.easiness + self.slope * students.ability
        mean, steepness = expected_logistic(logits, self.slope**2 * students.variance)
        return (students.shares - mean) * students.marked, steepness * students.marked

    def _step_students(self, students: Students, damping: float) -> tuple[np.ndarray, np.ndarray]:
        """Move the students, and return the whole Newton step and the covariances."""
        residual, steepness = self._residuals(students)
        precision, shape = self.prior.precision, (-1, *self.prior.precision.shape)
        information = (steepness * (self.weight * self.slope**2)) @ self._squares
        covariance = inverses(information.reshape(shape) + precision)
        gradient = (
            residual @ (self.design * (self.weight * self.slope)[:, None]) - students.traits @ precision
        )
        step = np.einsum("ijk,ik->ij", covariance, gradient)
        step /= np.maximum(np.abs(step).max(axis=1, keepdims=True) / _LONGEST_STUDENT_STEP, 1)
        students.traits += damping * step
        students.ability = students.traits @ self.design.T
        variance = covariance.reshape(len(step), -1) @ self._squares.T
        students.variance += (_VARIANCE_DAMPING if damping < 1 else 1) * (variance - students.variance)
        return step, covariance

    def _question_sums(self, students: Students) -> np.ndarray:
        residual, steepness = self._residuals(students)
        ability, tilted = students.ability, steepness * students.ability
        blur = np.einsum("ij,ij->j", steepness, students.variance)
        return np.array(
            [
                residual.sum(axis=0),
                np.einsum("ij,ij->j", residual, ability) - self.slope * blur,
                steepness.sum(axis=0),
                tilted.sum(axis=0),
                np.einsum("ij,ij->j", tilted, ability) + blur,
                np.einsum("ij,ij->j", students.shares, 1 - students.shares),
                students.marked.sum(axis=0),
            ]
        )

    def _step_questions(self, sums: np.ndarray) -> None:
        gradient, (flat, mixed, steep) = self.weight * sums[:2], self.weight * sums[2:5]
        pull = 1 / np.array([self._easiness_variance, (_SPREAD_OF_SLOPES * self._usual[1]) ** 2])
        gradient -= pull[:, None] * (np.array([self.easiness, self.slope]) - self._usual[:, None])
        flat, steep = flat + pull[0], steep + pull[1]
        self.uncertainty = np.array([steep, -mixed, flat]) / (flat * steep - mixed**2)
        step = _DAMPING * (self.uncertainty[:2] * gradient[0] + self.uncertainty[1:] * gradient[1])
        step /= np.maximum(np.hypot(*step) / _LONGEST_QUESTION_STEP, 1)
        self.easiness, self.slope = self.easiness + step[0], np.maximum(self.slope + step[1], _LEAST_SLOPE)
        self.weight = 1 / np.clip(1 - sums[5] / np.maximum(sums[2], 1e-9), 0.2, 1)

        # What is usual is learnt from the questions that have marks, and held back where they are few.
        seen = sums[6] > 0
        easiness, count = self.easiness[seen], seen.sum()
        slope = (pull[1] * self.slope[seen].sum() + _USUAL_SLOPE / _SD_OF_USUAL_SLOPE**2) / (
            pull[1] * count + 1 / _SD_OF_USUAL_SLOPE**2
        )
        self._usual = np.array([easiness.sum() / (count + 1), slope])
        scatter = ((easiness - self._usual[0]) ** 2 + self.uncertainty[0, seen]).sum()
        self._easiness_variance = (scatter + 2) / (count + 2)


def sample(shares: np.ndarray, most: int) -> np.ndarray:
    """The rows that have a mark, or a seeded sample of them."""
    rows = np.flatnonzero(np.isfinite(shares).any(axis=1))
    return shares[rows if len(rows) <= most else np.random.default_rng(0).choice(rows, most, replace=False)]


def expected_logistic(mean: np.ndarray, variance: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
    """The expectation of the logistic, and of its slope, over a normal, to within 0.001.

    This is most of a fit's work, so it is done in single precision, with the normal's CDF as a tanh.
    """
    mean, spread = mean.astype(np.float32), np.asarray(variance, np.float32)
    value, slope = np.zeros((2, *mean.shape), np.float32)
    for share, scale in _PROBITS:
        shrink = 1 / np.sqrt(spread + scale**-2)
        z = mean * shrink
        square = z * z
        value += share / 2 * (1 + np.tanh(z * (_TANH_LINEAR + _TANH_CUBIC * square)))
        slope += share * _NORMAL_PEAK * shrink * np.exp(-0.5 * np.minimum(square, _FARTHEST_SQUARE))
    return value.astype(float), slope.astype(float)


def outer_products(rows: np.ndarray) -> np.ndarray | sparse.csr_array:
    """Each row's outer product with itself, flattened, so that x'Px for many P is one matrix product."""
    if rows.shape[1] <= _FEW_TRAITS:
        return (rows[:, :, None] * rows[:, None, :]).reshape(len(rows), -1)
    held, ones = sparse.csr_array(rows), np.ones((1, rows.shape[1]))
    return sparse.csr_array(sparse.kron(held, ones, "csr").multiply(sparse.kron(ones, held, "csr")))


def inverses(matrices: np.ndarray) -> np.ndarray:
    """The inverse of each positive definite matrix.

    LAPACK's cost for each call outweighs a small matrix, so those are eliminated all at once, by Gauss-Jordan.
    """
    if matrices.shape[1] > _FEW_TRAITS:
        return np.linalg.inv(matrices)
    work = np.moveaxis(matrices, 0, -1).copy()
    for k in range(len(work)):
        column = work[:, k].copy()
        work[:, k], work[k, k] = 0, 1
        row = work[k] / column[k]
        work -= column[:, None] * row
        work[k] = row
    return np.moveaxis(work, -1, 0)
