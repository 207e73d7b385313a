"""Which answer to grade next, and the points that the grader would give the rest."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from eduanalytics.answers.learning.confidence import confidence, signs
from eduanalytics.answers.learning.guards import Guards
from eduanalytics.answers.learning.kernel import describe
from eduanalytics.answers.learning.process import Posterior
from eduanalytics.answers.segmenting.segmentation import check_answers
from eduanalytics.conventions import checked
from eduanalytics.errors import InputError
from eduanalytics.text.progress import Progress, unwatched

SURE = 0.9
"""The confidence from which a suggestion counts as settled."""

# One step weighs no more answers than this against each other, whatever the size of the class.
POOL = 300
_ROWS_AT_ONCE = 1_000
_SUPPORTERS = 8
_ENOUGH = 20
_LEAN_TO_CLOSE_CALLS = 3
_IDENTICAL, _GUARDED = 0.99, 0.5
# Points this close, as a share of the maximum, count as the same.
_TOLERANCE = 0.1 + 1e-9


class Forecast(NamedTuple):
    """For each of some answers: its likely points, the chance of that, and the graded answer it is most like."""

    points: np.ndarray
    confidence: np.ndarray
    like: np.ndarray


class PointsLearner:
    """Learns one question's points from a grader's own decisions. It keeps none of them, so they can change.

    Answers are known by position, and `given` is the points by position so far.

    Attributes:
        basis: "meaning", or why it goes by words alone.

    >>> learner = PointsLearner(["Slabs sink.", "Slabs float.", "slabs sink"], maximum=2)
    >>> learner.suggest({0: 2, 1: 0})
       points  confidence  like
    2     2.0        0.99     0
    """

    @checked
    def __init__(
        self, texts: Iterable[str], maximum: float, model_answer: str = "", *, progress: Progress = unwatched
    ) -> None:
        self.texts, self.maximum = list(texts), maximum
        check_answers(self.texts)
        if not 0 < maximum < math.inf:
            raise InputError(f"The maximum is {maximum:g}.", "Give the most points that an answer can earn.")
        distinct = {text: row for row, text in enumerate(dict.fromkeys(self.texts or [""]))}
        self.rows = np.array([distinct[text] for text in self.texts], int)
        self.features = describe(list(distinct), model_answer, progress)
        self.basis, self.guards = self.features.basis, Guards(self.texts)

    def next(self, given: Mapping[int, float]) -> int:
        """The position of the ungraded answer that would teach the most."""
        fitted = self.fit(given)
        if not len(fitted.ungraded):
            raise InputError("Every answer is graded.", "There is no next one.")
        return fitted.most_telling(fitted.ungraded)

    def suggest(self, given: Mapping[int, float]) -> pd.DataFrame:
        """By ungraded position: `points`, their `confidence`, and the position of the graded answer it is `like`.

        With nothing graded there are no points, and the confidence is 0.
        """
        fitted = self.fit(given)
        return pd.DataFrame(fitted.forecast(fitted.ungraded)._asdict(), fitted.ungraded)

    def fit(self, given: Mapping[int, float]) -> "Fitted":
        positions, points = np.array(list(given)), np.array(list(given.values()), float)
        if given and not (
            positions.dtype.kind in "iu"
            and 0 <= positions.min() <= positions.max() < len(self.texts)
            and np.isfinite(points).all()
        ):
            remedy = f"Give a number for each graded position, from 0 to {len(self.texts) - 1}."
            raise InputError("These are not the points of some of the answers.", remedy)
        return Fitted(self, positions.astype(int), points)

    def likeness(self, positions: Any, others: Any) -> np.ndarray:
        """Some answers x others, from 0 to 1."""
        vectors = self.features.likeness
        return vectors[self.rows[positions]] @ vectors[self.rows[others]].T


class Fitted:
    """A learner, given some grades. Each level of points is a target of its own."""

    def __init__(self, learner: PointsLearner, graded: np.ndarray, points: np.ndarray) -> None:
        self.learner, self.graded, self.points = learner, graded, points
        self.ungraded = np.setdiff1d(np.arange(len(learner.texts)), graded, assume_unique=True)
        self._posterior = Posterior(learner.features, learner.rows[graded])
        self._levels, self._level_of = np.unique(points, return_inverse=True)
        self._is_near = np.abs(self._levels[:, None] - self._levels) <= _TOLERANCE * learner.maximum
        # The first few grades are too few to show what else the class has said.
        self.has_enough = len(graded) >= min(_ENOUGH, len(learner.texts) // 4)
        self._targets = np.eye(len(self._levels))[self._level_of]

    def most_telling(self, candidates: np.ndarray) -> int:
        """The one that most reduces the others' variance. After a tenth of the class, close calls count more."""
        pool = evenly(candidates, POOL)
        rows = self.learner.rows[pool]
        worth = self._posterior.gains(rows)
        if len(self._levels) > 1 and len(self.graded) >= min(len(self.learner.texts), POOL) / 10:
            margin = self._lead(self._posterior.means(rows, self._targets))[1]
            worth = worth * np.exp(-_LEAN_TO_CLOSE_CALLS * margin)
        return int(pool[worth.argmax()])

    def forecast(self, positions: np.ndarray) -> Forecast:
        """For ungraded answers. None is sure that a guard against opposites holds back."""
        if not (len(self.graded) and len(positions)):
            return Forecast(*(np.full(len(positions), nothing) for nothing in (np.nan, 0.0, -1)))
        parts = np.split(positions, range(_ROWS_AT_ONCE, len(positions), _ROWS_AT_ONCE))
        return Forecast(*map(np.concatenate, zip(*map(self._forecast, parts), strict=True)))

    def second_opinions(self) -> tuple[np.ndarray, Forecast]:
        """The graded answers for which all the other grades most clearly foretell other points, and that forecast."""
        means, variances = self._posterior.left_out(np.arange(len(self.graded)), self._targets)
        level, margin = self._lead(means)
        odd = np.flatnonzero(~self._is_near[level, self._level_of])
        odd = odd[np.argsort(-margin[odd])[:POOL]]
        likeness = self.learner.likeness(self.graded[odd], self.graded)
        likeness[np.arange(len(odd)), odd] = -1
        level, inputs, support = self._weigh(self.graded[odd], means[odd], variances[odd], likeness)
        like = self.graded[support.argmax(axis=1)]
        return self.graded[odd], Forecast(self._levels[level], confidence(inputs), like)

    def shares(self, positions: np.ndarray, has: np.ndarray) -> np.ndarray:
        """Answers x items: about the chance that each earns each, from graded answers x items."""
        return self._posterior.means(self.learner.rows[positions], has)

    def evidence(self, positions: np.ndarray) -> tuple[np.ndarray, dict[str, np.ndarray], np.ndarray]:
        """Each answer's likely points, the signs of whether they are right, and its likeness to their holders."""
        rows = self.learner.rows[positions]
        level, inputs, support = self._weigh(
            positions,
            self._posterior.means(rows, self._targets),
            self._posterior.variances(rows),
            self.learner.likeness(positions, self.graded),
        )
        return self._levels[level], inputs, support

    def _forecast(self, positions: np.ndarray) -> Forecast:
        points, inputs, support = self.evidence(positions)
        chance, like, guards = confidence(inputs), self.graded[support.argmax(axis=1)], self.learner.guards
        for at, position in enumerate(positions.tolist()):
            twins = self._twins.get(guards.wordings[position], {})
            if len(twins) == 1:
                (points[at], like[at]), chance[at] = next(iter(twins.items())), _IDENTICAL
            # Reading an answer for the guards is the dearest step, and an unsure one does not need it.
            elif twins or not self.has_enough or chance[at] <= _GUARDED or not guards.can_judge(position):
                chance[at] = min(chance[at], _GUARDED)
            else:
                nearest = np.argpartition(-support[at], min(_SUPPORTERS, len(self.graded)) - 1)[:_SUPPORTERS]
                nearest = nearest[support[at, nearest] >= 0]
                nearest = nearest[np.argsort(-support[at, nearest], kind="stable")]
                if guards.hold_back(position, self.graded[nearest].tolist(), earns=points[at] > 0):
                    chance[at] = _GUARDED
        return Forecast(points, chance, like)

    def _weigh(
        self, positions: np.ndarray, means: np.ndarray, variances: np.ndarray, likeness: np.ndarray
    ) -> tuple[np.ndarray, dict[str, np.ndarray], np.ndarray]:
        level, margin = self._lead(means)
        support = np.where(level[:, None] == self._level_of, likeness, np.float32(-1))
        rivals = np.where(self._is_near[level][:, self._level_of], np.float32(0), likeness)
        heights = (self._levels / self.learner.maximum).clip(0, 1)
        inputs = signs(
            margin=margin,
            variance=variances,
            same=support.max(axis=1).clip(0),
            other=rivals.max(axis=1),
            share=self._class_shares[level],
            height=heights[level],
            trends=self.learner.features.trends[self.learner.rows[positions], 1:],
            foreseen=self._foreseen,
            levels=min(len(self._levels), 8),
            graded=min(len(self.graded), 100),
        )
        return level, inputs, support

    def _lead(self, means: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each row's likeliest level, and its lead over the best of the clearly different ones."""
        level = means.argmax(axis=1)
        return level, means.max(axis=1) - np.where(self._is_near[level], -1, means).max(axis=1)

    @cached_property
    def _class_shares(self) -> np.ndarray:
        """For each level, how much of the class seems to be at it. The graded answers are no fair sample."""
        means = self._posterior.means(evenly(self.learner.rows, POOL), self._targets)
        return (self._is_near @ means.mean(axis=0)).clip(0.02, 0.98)

    @cached_property
    def _foreseen(self) -> float:
        """The share of her grades that her others foretell, drawn towards a half while they are few."""
        among = evenly(np.arange(len(self.graded)), POOL)
        level = self._posterior.left_out(among, self._targets)[0].argmax(axis=1)
        return (self._is_near[level, self._level_of[among]].sum() + 1) / (len(among) + 2)

    @cached_property
    def _twins(self) -> dict[int, dict[float, int]]:
        """For each graded wording, the points that it has got, and an answer that got them."""
        twins: dict[int, dict[float, int]] = {}
        for position, points in zip(self.graded.tolist(), self.points.tolist(), strict=True):
            twins.setdefault(self.learner.guards.wordings[position], {}).setdefault(points, position)
        return twins


def evenly(values: np.ndarray, most: int) -> np.ndarray:
    """At most so many of the values, from all over."""
    return values[:: -(-len(values) // most) or 1]
