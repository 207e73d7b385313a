"""A student's traits, and how they vary in a class before any mark is seen.

The traits are a general ability for each exam, and a deviation from it for each skill that the exam tests.
One trait's values in two exams have a correlation of its persistence to the power of the exams between.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.special import expit, logit

_USUAL_SPREAD, _SD_OF_USUAL_SPREAD, _SD_BETWEEN_SKILLS = 0.7, 0.6, 0.5
_USUAL_PERSISTENCE, _SD_OF_PERSISTENCE = np.array([0.9, 0.85]), 0.7
_DAMPING, _RECOVERY, _LONGEST_STEP = 0.7, 1.2, 0.3


@dataclass(frozen=True, eq=False)
class Prior:
    """Attributes:
    chain: For each trait, 0 for general ability, or 1 + its skill.
    exam: For each trait, its exam.
    parameters: The log of each skill's spread, then the logit of the persistence of ability and of skills.
    uncertainty: Their variances.
    last_step, damping: Where the fit last moved them, and the share of a whole step that it takes.
    """

    chain: np.ndarray
    exam: np.ndarray
    parameters: np.ndarray
    uncertainty: np.ndarray
    last_step: np.ndarray | float = 0
    damping: float = _DAMPING

    @classmethod
    def for_questions(cls, tags: np.ndarray, exam: np.ndarray) -> tuple[Self, np.ndarray]:
        """The starting prior, and questions x traits: ability plus the mean of the skills' deviations."""
        exams = np.arange(exam.max() + 1)
        loadings = np.column_stack([np.ones(len(tags)), tags / np.maximum(tags.sum(axis=1), 1)[:, None]])
        tested = (exam == exams[:, None]) @ loadings > 0
        tested[:, 0] = True
        chain, when = np.nonzero(tested.T)
        parameters = np.r_[np.full(tags.shape[1], np.log(_USUAL_SPREAD)), logit(_USUAL_PERSISTENCE)]
        return cls(chain, when, parameters, np.zeros_like(parameters)), loadings[:, chain] * (
            exam[:, None] == when
        )

    @cached_property
    def covariance(self) -> np.ndarray:
        same = self.chain[:, None] == self.chain
        return same * self._variance[self.chain] * self._persistence[self.chain] ** self._exams_apart

    @cached_property
    def precision(self) -> np.ndarray:
        return np.linalg.inv(self.covariance)

    def at_last_exam(self) -> tuple[np.ndarray, np.ndarray]:
        """Chains x traits, which carries each chain's latest trait forward; and the variance that this adds."""
        latest = np.flatnonzero(np.diff(self.chain, append=-1))
        chains = self.chain[latest]
        carry = np.zeros((len(self._variance), len(self.chain)))
        carry[chains, latest] = self._persistence[chains] ** (self.exam.max() - self.exam[latest])
        return carry, self._variance * (1 - carry.sum(axis=1) ** 2)

    def spreads(self) -> tuple[np.ndarray, np.ndarray]:
        """Each skill's spread, and the variance that its deviation gains as that is only an estimate."""
        return np.sqrt(self._variance[1:]), self._variance[1:] * np.expm1(2 * self.uncertainty[:-2])

    def improved(self, means: np.ndarray, covariance: np.ndarray) -> Self:
        """A step of Fisher scoring, from the students' posterior means and their mean posterior covariance."""
        students, skills = len(means), len(self.parameters) - 2
        scaled = means @ self.precision
        explained = self.precision - self.precision @ covariance @ self.precision
        by_cell = (scaled.T @ scaled - students * explained) / 2

        # Row i of `changes` is the derivative of the covariance's row i by the parameter `owner[i]`.
        gradient, information = np.zeros((2, skills + 2))
        is_skill = self.chain > 0
        fading = self.covariance * self._exams_apart * (1 - self._persistence[self.chain])
        spreading = 2 * self.covariance * is_skill
        for changes, owner in ((spreading, np.maximum(self.chain - 1, 0)), (fading, skills + is_skill)):
            product = explained @ changes
            own = (product * product.T * (owner[:, None] == owner)).sum(axis=1)
            gradient += np.bincount(owner, (by_cell * changes).sum(axis=1), skills + 2)
            information += np.bincount(owner, students * own / 2, skills + 2)

        # With the usual spread integrated out, the skills' log spreads are jointly normal.
        belief = np.diag(np.r_[np.full(skills, _SD_BETWEEN_SKILLS**2), [_SD_OF_PERSISTENCE**2] * 2])
        belief[:skills, :skills] += _SD_OF_USUAL_SPREAD**2
        centre = np.r_[np.full(skills, np.log(_USUAL_SPREAD)), logit(_USUAL_PERSISTENCE)]
        pull = np.linalg.inv(belief)
        uncertainty = np.linalg.inv(np.diag(information) + pull)
        step = uncertainty @ (gradient - pull @ (self.parameters - centre))
        # The information leaves out how parameters overlap, so steps can overshoot to and fro without end.
        damping = (
            self.damping / 2 if np.sum(step * self.last_step) < 0 else min(_RECOVERY * self.damping, _DAMPING)
        )
        step = np.clip(damping * step, -_LONGEST_STEP, _LONGEST_STEP)
        return type(self)(
            self.chain, self.exam, self.parameters + step, uncertainty.diagonal(), step, damping
        )

    @cached_property
    def _variance(self) -> np.ndarray:
        return np.r_[1, np.exp(2 * self.parameters[:-2])]

    @cached_property
    def _persistence(self) -> np.ndarray:
        return np.repeat(expit(self.parameters[-2:]), [1, len(self.parameters) - 2])

    @cached_property
    def _exams_apart(self) -> np.ndarray:
        return np.abs(self.exam[:, None] - self.exam)
