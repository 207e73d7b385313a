"""Texts as vectors of their meaning, and the one way to combine that with their words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from eduanalytics.text import sentence_model
from eduanalytics.text.blocks import GAP
from eduanalytics.text.language import is_english
from eduanalytics.text.markup import html_to_text
from eduanalytics.text.progress import Progress, unwatched
from eduanalytics.text.vectors import unit_rows

Basis = Literal["meaning", "no model", "not English", "too many"]
"""What a result rests on: meaning and words, or else why it rests on words alone."""

NOTES: dict[Basis, str] = {
    "meaning": "",
    "no model": "Matched by words alone, because the sentence model has not been downloaded.",
    "not English": "Matched by words alone, because the sentence model reads only English.",
    "too many": "Matched by words alone, because the sentence model would take too long over this many.",
}

Memory = dict[str, np.ndarray]
"""Vectors by text, which a caller keeps and `embed` adds to, so that no text is read twice."""

# More than the model reads of any text, even one that is mostly markup.
_MOST_CHARACTERS = 8_000
_LAYOUT = re.compile(
    r"\\(?:begin|end)\{\w+\*?\}|\\(?:left|right|text\w*|math[a-z]+|operatorname|displaystyle|q?quad)\b"
    r"|\\[^a-zA-Z]|[\\${}\ud800-\udfff]"
)


@dataclass(frozen=True, eq=False)
class Embedding:
    """The meaning of N texts. It is blind to negation, order and numbers.

    Attributes:
        vectors: N x 384, of length 1, or 0 for a blank text. On words alone it is N x 0, so every cosine is 0.
    """

    vectors: np.ndarray
    basis: Basis

    @property
    def has_meaning(self) -> bool:
        return self.basis == "meaning"

    @property
    def note(self) -> str:
        """Why a result rests on words alone, for the user. Empty where it does not."""
        return NOTES[self.basis]

    def __getitem__(self, rows: slice | np.ndarray | list[int]) -> "Embedding":
        return Embedding(self.vectors[rows], self.basis)

    def embed(self, texts: Iterable[str], progress: Progress = unwatched) -> "Embedding":
        """Other texts to compare with these, such as queries, which are too short to show their language."""
        return _embed(list(texts), self.basis, progress, {})

    def cosines(self, other: "Embedding") -> np.ndarray:
        """These texts x the others."""
        if self.has_meaning and other.has_meaning:
            return self.vectors @ other.vectors.T
        return np.zeros((len(self.vectors), len(other.vectors)), np.float32)

    def blend(self, by_meaning: np.ndarray, by_words: np.ndarray, weight: float = 0.5) -> np.ndarray:
        """A likeness by meaning plus `weight` times one by words. On words alone, the words take both shares.

        >>> Embedding(np.zeros((1, 0)), "no model").blend(np.zeros(1), np.array([0.5])).tolist()
        [0.75]
        """
        return (by_meaning if self.has_meaning else by_words) + weight * by_words


def embed(texts: Iterable[str], progress: Progress = unwatched, memory: Memory | None = None) -> Embedding:
    """The texts' meaning, if they are English and the model is here. It reads about the first 200 words of each."""
    texts = list(texts)
    return _embed(texts, basis_for(texts), progress, {} if memory is None else memory)


def basis_for(texts: Iterable[str]) -> Basis:
    """What `embed` would rest on, without the work."""
    if not is_english(texts):
        return "not English"
    return "meaning" if sentence_model.has_model() else "no model"


def without_markup(text: str) -> str:
    r"""A text without its HTML, the signs of its LaTeX, and the marks of what could not be read.

    >>> without_markup(r"<p>Find $\left(\sin{x}\right)$ in <b>this</b>: [image]</p>")
    'Find ( sin x ) in this:'
    """
    return " ".join(_LAYOUT.sub(" ", GAP.sub(" ", html_to_text(text[:_MOST_CHARACTERS]))).split())


def words_alone(texts: int, basis: Basis) -> Embedding:
    """What stands in for the meaning of this many texts."""
    return Embedding(np.zeros((texts, 0), np.float32), basis)


def _embed(texts: list[str], basis: Basis, progress: Progress, memory: Memory) -> Embedding:
    if basis != "meaning":
        return words_alone(len(texts), basis)
    plain = list(map(without_markup, texts))
    memory[""] = np.zeros(sentence_model.DIMENSIONS, np.float32)
    if new := [text for text in dict.fromkeys(plain) if text not in memory]:
        memory.update(zip(new, unit_rows(sentence_model.encode(new, progress)), strict=True))
    vectors = np.array([memory[text] for text in plain], np.float32)
    return Embedding(vectors.reshape(-1, sentence_model.DIMENSIONS), basis)
