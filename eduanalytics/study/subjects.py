"""Whether a text is about a skill, judged by the words of the skill's name or description."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csc_array

from eduanalytics.summaries.goals import subject_words
from eduanalytics.summaries.terms import Terms, index_terms
from eduanalytics.text.words import content_stems

# Words such as "describe" and "types" help to rank texts, but a text can be on the subject without them.
_TASK_WORD_WEIGHT = 0.3


@dataclass(frozen=True, eq=False)
class WordTable:
    """Texts x stems, to be read a few stems at a time."""

    terms: Terms
    counts: csc_array

    @classmethod
    def of(cls, texts: Sequence[str], language: str) -> Self:
        terms = index_terms(texts, language)
        return cls(terms, terms.content.tocsc())

    def mentions(self, stems: Sequence[str]) -> np.ndarray:
        """Texts x the given stems: how often each has each."""
        known = [place for place, stem in enumerate(stems) if stem in self.terms.columns]
        found = np.zeros((self.counts.shape[0], len(stems)), np.float32)
        found[:, known] = self.counts[:, [self.terms.columns[stems[place]] for place in known]].toarray()
        return found


@dataclass(frozen=True, eq=False)
class Subject:
    """A name or a description, as stems.

    Attributes:
        shares: Each stem's share of the subject, by its rarity.
        enough: The share that makes a text about the subject: all of two words, and less of many.
    """

    stems: tuple[str, ...]
    shares: np.ndarray
    enough: float

    @classmethod
    def of(cls, text: str, terms: Terms) -> Self:
        stems = tuple(dict.fromkeys(content_stems(text, terms.language)))
        essential = np.isin(stems, list(subject_words(text, terms.language)))
        weights = rarity(stems, terms) * np.where(essential, 1, _TASK_WORD_WEIGHT)
        shares = weights / (weights.sum() or 1)
        needed = np.clip((2 / max(essential.sum(), 1)) ** 0.75, 0.3, 0.999)
        return cls(stems, shares, needed * (shares[essential].sum() or 1))

    def is_in(self, mentions: np.ndarray) -> np.ndarray:
        """For each row of `WordTable.mentions`, whether the text holds enough of the subject."""
        return (mentions > 0) @ self.shares >= self.enough


def rarity(stems: Sequence[str], terms: Terms) -> np.ndarray:
    """Each stem's inverse document frequency. One that no text has is the rarest."""
    rarest = np.log1p(terms.content.shape[0])
    return np.array([terms.idf[terms.columns[stem]] if stem in terms.columns else rarest for stem in stems])
