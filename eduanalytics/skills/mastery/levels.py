"""From a student's traits to the share that they would earn on a set of questions."""

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from scipy import sparse

from eduanalytics.skills.mastery.model import Model, Students, expected_logistic, outer_products

LIKELY_SDS = 1.645
_OLDER_EXAM_WEIGHT = 0.5
# What a whole class has in common passes for the questions' easiness, so the range has to allow for it:
_CLASS_SPREAD = 0.5  # how its skills differ, as a share of how a student's do,
_LEARNING = 0.15  # and the most that it learns from one exam to the next, in SDs of ability.
_ABILITIES = np.linspace(-10, 10, 161)
_NODES, _NODE_WEIGHTS = hermegauss(7)


class Scale:
    """Some skill sets' curves of share against ability, as of the last exam.

    `skills` is sets x skills, `questions` is sets x questions, and `exam` numbers each question's exam.
    """

    def __init__(
        self, model: Model, skills: np.ndarray, questions: sparse.csr_array, exam: np.ndarray
    ) -> None:
        self._carry, drift = model.prior.at_last_exam()
        self._loadings = np.column_stack([np.ones(len(skills)), skills / skills.sum(axis=1, keepdims=True)])
        self._squares, self._drift = outer_products(self._loadings), self._loadings**2 @ drift

        weights = sparse.csr_array(questions.multiply(_OLDER_EXAM_WEIGHT ** (exam.max() - exam)))
        total = weights.sum(axis=1)
        total[total == 0] = np.nan
        abilities = _ABILITIES[:, None]
        self._curve = weights @ model.expected(abilities).T / total[:, None]
        # The questions' uncertainty, as the variance in ability that would move the curve as much.
        steepness = expected_logistic(model.easiness + model.slope * abilities, 0)[1]
        wobble = weights.power(2) @ (steepness**2 * model.logit_variance(abilities)).T
        self._blur = wobble / np.maximum((weights @ (steepness * model.slope).T) ** 2, np.finfo(float).tiny)

        own, (spread, unsure) = self._loadings[:, 1:], model.prior.spreads()
        shares = sparse.csr_array(weights / np.nan_to_num(total, nan=1)[:, None])
        tested = shares @ (model.tags / np.maximum(model.tags.sum(axis=1, keepdims=True), 1))
        self._doubt = own**2 @ unsure + (own - tested) ** 2 @ (_CLASS_SPREAD * spread) ** 2
        self._learnt = _LEARNING * (shares @ (exam.max() - exam))

    def levels(self, students: Students, covariance: np.ndarray) -> np.ndarray:
        """The level, and the low and high ends of its likely range, each students x sets."""
        ability = students.traits @ self._carry.T @ self._loadings.T
        latest = (self._carry @ covariance @ self._carry.T).reshape(len(ability), -1)
        variance = latest @ self._squares.T + self._drift
        spread, reach = (
            np.sqrt(variance),
            LIKELY_SDS * np.sqrt(variance + self._doubt + _read(self._blur, ability)),
        )
        level = sum(
            weight * _read(self._curve, ability + node * spread)
            for node, weight in zip(_NODES, _NODE_WEIGHTS / _NODE_WEIGHTS.sum(), strict=True)
        )
        low, high = _read(self._curve, ability - reach), _read(self._curve, ability + reach + self._learnt)
        return np.clip([level, np.minimum(low, level), np.maximum(high, level)], 0, 1)


def estimate_levels(
    shares: np.ndarray, skills: np.ndarray, questions: sparse.csr_array, exam: np.ndarray
) -> np.ndarray:
    """`Scale.levels` for a whole class, under a model in which a question has the skills of its sets."""
    model = Model(shares, questions.T @ skills.astype(np.int32) > 0, exam)
    scale, start = Scale(model, skills, questions, exam), 0
    levels = np.empty((3, len(shares), len(skills)), np.float32)
    for students, covariance in model.posteriors(shares, width=len(skills)):
        levels[:, start : start + len(covariance)] = scale.levels(students, covariance)
        start += len(covariance)
    return levels


def _read(curves: np.ndarray, ability: np.ndarray) -> np.ndarray:
    """Each column of `ability` on its own row of `curves`, by linear interpolation."""
    place = np.clip((ability - _ABILITIES[0]) / (_ABILITIES[1] - _ABILITIES[0]), 0, len(_ABILITIES) - 1.001)
    left, sets = place.astype(int), np.arange(len(curves))
    return curves[sets, left] + (place - left) * (curves[sets, left + 1] - curves[sets, left])
