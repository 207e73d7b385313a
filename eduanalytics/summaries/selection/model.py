"""The fitted model of how often an author's own summary would use each term."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from eduanalytics.text.terms import TermIndex

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Model:
    """Log-linear weights, by feature name.

    Attributes:
        sentence: How likely a sentence's content is to reach the summary.
        word, pair: How much more or less often a term then appears than its sentences suggest.
        style: The same for single English function words and pairs of them, such as "we" and "is the".
    """

    sentence: Mapping[str, float]
    word: Mapping[str, float]
    pair: Mapping[str, float]
    style: Mapping[str, float]

    def term_factors(self, features: pd.DataFrame, terms: TermIndex) -> np.ndarray:
        """What each term's expected count is multiplied by."""
        as_word, as_pair = (
            features.to_numpy() @ np.array([weights[name] for name in features], dtype=np.float32)
            for weights in (self.word, self.pair)
        )
        style = np.zeros(len(features))
        if terms.language == "en":
            for column, name in terms.function_terms().items():
                style[column] = self.style.get(name, 0)
        first, second = terms.halves
        return np.exp(style + np.where(terms.is_pair, as_pair + (style[first] + style[second]) / 2, as_word))


@cache
def shipped_model() -> Model:
    """The weights that scripts/fit_summary_weights.py wrote."""
    saved = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    return Model(saved["sentence"], saved["word"], saved["pair"], saved["style"])
