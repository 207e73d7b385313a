"""Whether marks tell an exam's skills apart from its overall score."""

import numpy as np

from eduanalytics.skills.mastery.model import Model, sample

NOT_DISTINCT = (
    "In {} these skills cannot be told apart from the overall score. "
    "Differences mostly reflect question difficulty."
)

_SHUFFLES, _SIGNIFICANCE = 199, 0.05
_MOST_CELLS, _FEWEST_STUDENTS = 60_000, 100


def are_distinct(shares: np.ndarray, tags: np.ndarray, exam: np.ndarray) -> bool:
    """Whether questions that share skills go together more than general ability explains.

    It is a permutation test, in which questions swap their tags within an exam.
    """
    shares = sample(shares, max(_MOST_CELLS // len(tags), _FEWEST_STUDENTS))
    if len(shares) < 2:
        return False
    model = Model(shares, tags[:, :0], exam)
    expected = [model.expected(each.ability, each.variance) for each, _ in model.posteriors(shares)]
    residuals = np.nan_to_num(shares - np.concatenate(expected))
    together = residuals.T @ residuals
    np.fill_diagonal(together, 0)

    def agreement(tagged: np.ndarray) -> float:
        return float(np.vdot(together @ tagged, tagged))

    loadings = tags / np.sqrt(np.maximum(tags.sum(axis=1, keepdims=True), 1))
    random, observed = np.random.default_rng(0), agreement(loadings)
    shuffled = np.array(
        [agreement(loadings[np.argsort(exam + random.random(len(exam)))]) for _ in range(_SHUFFLES)]
    )
    as_high = (shuffled > observed) | np.isclose(shuffled, observed)
    return bool((1 + as_high.sum()) / (1 + _SHUFFLES) <= _SIGNIFICANCE)
