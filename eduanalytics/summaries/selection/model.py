"""The fitted model of how often an author's own summary would use each term."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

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

    def term_factors(self, features: Mapping[str, np.ndarray], terms: TermIndex) -> np.ndarray:
        """What each term's expected count is multiplied by."""
        weights = [[own[name] for name in features] for own in (self.word, self.pair)]
        as_word, as_pair = np.array(weights, np.float32) @ np.array(list(features.values()), np.float32)
        style = np.zeros(len(as_word))
        if terms.language == "en":
            for name, weight in self.style.items():
                if (column := terms.column(*name.split())) is not None:
                    style[column] = weight
        first, second = terms.halves
        return np.exp(style + np.where(terms.is_pair, as_pair + (style[first] + style[second]) / 2, as_word))


@cache
def shipped_model() -> Model:
    """The weights that scripts/fit_summary_weights.py wrote."""
    saved = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    return Model(saved["sentence"], saved["word"], saved["pair"], saved["style"])
