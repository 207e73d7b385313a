"""Whether a text is about a skill, judged by the words of the skill's name or description."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from eduanalytics.summaries.goals import subject_words
from eduanalytics.text.terms import TermIndex
from eduanalytics.text.words import content_roots

# Words such as "describe" and "types" help to rank texts, but a text can be on the subject without them.
_TASK_WORD_WEIGHT = 0.3


@dataclass(frozen=True, eq=False)
class Subject:
    """A name or a description, as roots.

    Attributes:
        shares: Each root's share of the subject, by its IDF.
        enough: The share that makes a text about the subject: all of two words, and less of many.
    """

    roots: tuple[str, ...]
    shares: np.ndarray
    enough: float

    @classmethod
    def of(cls, text: str, terms: TermIndex) -> Self:
        roots = tuple(dict.fromkeys(content_roots(text, terms.language)))
        essential = np.isin(roots, list(subject_words(text, terms.language)))
        weights = terms.idf_of(roots) * np.where(essential, 1, _TASK_WORD_WEIGHT)
        shares = weights / (weights.sum() or 1)
        needed = np.clip((2 / max(essential.sum(), 1)) ** 0.75, 0.3, 0.999)
        return cls(roots, shares, needed * (shares[essential].sum() or 1))

    def is_in(self, mentions: np.ndarray) -> np.ndarray:
        """For each row of `TermIndex.mentions`, whether the text holds enough of the subject."""
        return (mentions > 0) @ self.shares >= self.enough
