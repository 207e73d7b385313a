"""How likely a suggestion is to be right: one logistic regression, fitted across questions."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit, logit

# Written by scripts/fit_confidence_weights.py, which credits the data.
WEIGHTS_FILE = Path(__file__).with_name("confidence_weights.csv")


def signs(
    *,
    margin: np.ndarray,
    variance: np.ndarray,
    same: np.ndarray,
    other: np.ndarray,
    share: np.ndarray,
    height: np.ndarray,
    trends: np.ndarray,
    foreseen: float,
    levels: int,
    graded: int,
) -> dict[str, np.ndarray]:
    """The regression's inputs, for each suggestion.

    Args:
        margin: The lead of its points over the next likeliest.
        variance: The posterior's.
        same: Its likeness to the nearest graded answer with those points. `other` is for other points.
        share: How much of the class seems to have its points.
        height: Its points, as a share of the maximum.
        trends: Its length, and its likeness to the model answer, against the class's.
        foreseen: The share of the graded answers that the others foretell.
        levels: How many different points are in use.
    """
    ones, record = np.ones(len(margin)), logit(foreseen)
    margin = margin.clip(0, 1.5) * (levels > 1)
    return {
        "constant": ones,
        "margin": margin,
        "margin x record": margin * record,
        "margin / spread": margin / np.sqrt(variance.clip(0) + 0.1),
        "spread": np.sqrt(variance.clip(0)),
        "nearest same": same,
        "nearest other": other,
        "share": logit(share),
        "height": height,
        "margin x height": margin * height,
        "length x height": trends[:, 0] * (height - 0.5),
        "model answer x height": trends[:, 1] * (height - 0.5),
        "length": trends[:, 0],
        "margin x levels": margin * np.log(levels),
        "margin x few graded": margin / np.sqrt(graded),
        "margin squared": margin**2,
        "record": ones * record,
        "levels": ones * np.log(levels),
        "one level": ones * (levels == 1),
        "one level x few graded": ones * (levels == 1) / np.sqrt(graded),
        "few graded": ones / np.sqrt(graded),
    }


def confidence(inputs: dict[str, np.ndarray]) -> np.ndarray:
    return expit(sum(weight * inputs[name] for name, weight in weights().items()))


@cache
def weights() -> dict[str, float]:
    return pd.read_csv(WEIGHTS_FILE, index_col="sign")["weight"].to_dict()
