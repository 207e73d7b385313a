"""What is known of a skill, and whether a text has the words of its name or description."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from eduanalytics.summaries.goals import subject_words
from eduanalytics.text.terms import TermIndex
from eduanalytics.text.words import content_roots

# Words such as "describe" and "types" help to rank texts, but a text can be on the subject without them.
_TASK_WORD_WEIGHT = 0.3
# A description says more than the name that needed one.
_DESCRIPTION_WEIGHT = 1.5


@dataclass(frozen=True)
class Query:
    """A skill's name and description, and the wording of questions that test it. Any of them may be empty."""

    name: str
    description: str = ""
    questions: tuple[str, ...] = ()

    @property
    def statements(self) -> list[str]:
        return [text for text in (self.name, self.description) if text.strip()]

    @property
    def texts(self) -> list[str]:
        return [*self.statements, *self.questions]

    @property
    def weights(self) -> np.ndarray:
        """The share of each of `texts`. All of the questions together count as much as the name.

        >>> Query("Faults", "", ("Sketch one.", "Name one.")).weights.tolist()
        [0.5, 0.25, 0.25]
        """
        weights = [1.0] * bool(self.name.strip()) + [_DESCRIPTION_WEIGHT] * bool(self.description.strip())
        weights += [1 / len(self.questions) for _ in self.questions]
        return np.array(weights) / sum(weights)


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
        needed = np.clip((2 / max(int(essential.sum()), 1)) ** 0.75, 0.3, 0.999)
        return cls(roots, shares, needed * (shares[essential].sum() or 1))

    def is_in(self, mentions: np.ndarray) -> np.ndarray:
        """For each row of `TermIndex.mentions`, whether the text holds enough of the subject."""
        return (mentions > 0) @ self.shares >= self.enough
