"""Finding problems by their words, and then by their meaning."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from eduanalytics.text.initials import closed_up
from eduanalytics.text.meaning import Embedding
from eduanalytics.topics.words.maths import plain_text

_LEAST_COSINE, _NEARLY_BEST = 0.35, 0.75
_SHORT_WORD = re.compile("[a-z]{2,3}")


def searchable(ids: Sequence[str], texts: Sequence[str]) -> pd.Series:
    """Each problem's id and plain text, for `search`."""
    joined = pd.Series(ids, dtype="str") + " " + pd.Series(texts, dtype="str").map(plain_text)
    return joined.map(closed_up).astype("str").str.casefold()


def search(
    problems: pd.Series, query: str, embedding: Embedding | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The rows that hold every word of a query, and the others that are near its meaning, nearest first.

    >>> search(searchable(["a", "b"], ["Halve <b>8</b>.", "Add 2."]), "halve 8")[0].tolist()
    [0]
    """
    has_words = np.ones(len(problems), bool)
    for word in closed_up(query).casefold().split():
        # So few letters are inside many other words: "HR" in "through".
        is_short = bool(_SHORT_WORD.fullmatch(word))
        has_words &= problems.str.contains(rf"\b{word}" if is_short else word, regex=is_short).to_numpy(bool)
    # An id or a number has no meaning to be near.
    if not (embedding and embedding.has_meaning and any(map(str.isalpha, query.split()))):
        return np.flatnonzero(has_words), np.zeros(0, int)
    cosines = embedding.embed([query]).cosines(embedding)[0]
    is_near = cosines >= max(_LEAST_COSINE, _NEARLY_BEST * cosines.max())
    order = np.argsort(-cosines, kind="stable")
    return order[has_words[order]], order[(is_near & ~has_words)[order]]
