import numpy as np
import pytest

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.readers import read_problems
from eduanalytics.topics import catalogue_topics, survey_bank

LETTERS = "bdfgklmnprtvz"


@pytest.fixture(scope="session")
def plant():
    """Each topic's own words, and texts drawn from the model itself. Only the first two topics are correlated."""

    def draw(topics=6, correlation=0.8, texts=1500, length=40, seed=0):
        rng = np.random.default_rng(seed)
        words = np.array([[f"{a}o{b}ak" for b in LETTERS] for a in LETTERS[:topics]])
        covariance = np.eye(topics)
        covariance[0, 1] = covariance[1, 0] = correlation
        weights = np.exp(rng.multivariate_normal(np.zeros(topics), 3 * covariance, texts))
        shares = weights / weights.sum(axis=1, keepdims=True)
        drawn = (words[rng.choice(topics, length, p=row), rng.integers(13, size=length)] for row in shares)
        return words, [" ".join(text) for text in drawn], shares

    return draw


@pytest.fixture(scope="session")
def bank():
    return read_problems(SAMPLES_FOLDER / "earth_science" / "problems.csv")


@pytest.fixture(scope="session")
def survey(bank):
    return survey_bank(bank.texts)


@pytest.fixture(scope="session")
def catalogue(survey):
    return catalogue_topics(survey)
