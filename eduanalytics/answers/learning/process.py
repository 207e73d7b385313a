"""A Gaussian process over answers, fitted to those that are graded. It is solved in the features' space."""

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from eduanalytics.answers.learning.kernel import Features

NOISE = 0.05


class Posterior:
    """What some graded rows say about any row. Several targets, such as a rubric's items, share one."""

    def __init__(self, features: Features, graded: np.ndarray) -> None:
        self._features, self._graded = features, graded
        self._precision = 1 / (NOISE + features.unexplained[graded])
        weighted = features.of(graded) * np.sqrt(self._precision)[:, None]
        identity = np.eye(weighted.shape[1])
        lower = cholesky(weighted.T @ weighted + identity, lower=True, check_finite=False)
        self._whiten = solve_triangular(lower, identity, lower=True, check_finite=False).T.astype(np.float32)

    def means(self, rows: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Rows x targets, from the graded rows' values of them."""
        evidence = self._features.of(self._graded).T @ (targets * self._precision[:, None]).astype(np.float32)
        return self._features.of(rows) @ (self._whiten @ (self._whiten.T @ evidence))

    def variances(self, rows: np.ndarray) -> np.ndarray:
        return np.square(self._whitened(rows)).sum(axis=1) + self._features.unexplained[rows]

    def left_out(self, among: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The means and variances of some of the graded, by place among them, each had it not been graded."""
        rows, precision = self._graded[among], self._precision[among]
        leverage = np.square(self._whitened(rows)).sum(axis=1) * precision
        residuals = (targets[among] - self.means(rows, targets)) / (1 - leverage[:, None])
        return targets[among] - residuals, 1 / (precision * (1 - leverage)) - NOISE

    def gains(self, rows: np.ndarray) -> np.ndarray:
        """For each row, how much of these rows' variance grading it would remove."""
        whitened = self._whitened(rows)
        covariance = whitened @ whitened.T
        return np.square(covariance).sum(axis=1) / (
            covariance.diagonal() + self._features.unexplained[rows] + NOISE
        )

    def _whitened(self, rows: np.ndarray) -> np.ndarray:
        return self._features.of(rows) @ self._whiten
