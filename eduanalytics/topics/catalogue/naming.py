"""The words that describe a topic, and a name made of them."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from eduanalytics.topics.words.boilerplate import SKILL

NAME_WORDS = 3
NAME_CHARACTERS = 34
NAME_DISTINCTIVENESS = 0.3
_CANDIDATES = 12
# Words that set any problem, whatever its subject.
_SETTING = (
    "let enter follow following exercise give given use using find determine calculate write show shown below above "
    "per many much one two please get make take know only not problem question answer "
    "exercises folloing information next suppose assume consider true false correct round nearest places "
    "three four five example approximately berechne bestimme folgende"
)
_TELLING_CODES = {"‹money›", "‹percent›", "‹degrees›", "‹fraction›", "‹root›", "‹power›"}
SETTING_WORDS = frozenset(_SETTING.split())


def relevant_words(own: np.ndarray, overall: np.ndarray, distinctiveness: float) -> np.ndarray:
    """The positions of the words that a topic really uses, given its counts and the bank's, most relevant first.

    >>> [relevant_words(np.array([9, 4]), np.array([90, 4]), weight).tolist() for weight in (0, 1)]
    [[0, 1], [1, 0]]
    """
    used = np.flatnonzero(own >= own.max() / 50)
    relevance = np.log(own[used]) - distinctiveness * np.log(overall[used])
    return used[np.lexsort((-own[used], -relevance.round(2)))]


def name_topics(
    word_counts: pd.DataFrame, kinds: Sequence[str], boilerplate_words: Collection[str]
) -> list[str]:
    """Each topic's most relevant words. Signs, codes and filler count only where it has little else."""
    vocabulary, overall = word_counts.columns.to_numpy(object), word_counts.sum().to_numpy()
    boilerplate_words = set(boilerplate_words)
    names = []
    for own, kind in zip(word_counts.to_numpy(), kinds, strict=True):
        leading = vocabulary[relevant_words(own, overall, NAME_DISTINCTIVENESS)[:_CANDIDATES]]
        is_aside = [
            (word in boilerplate_words) == (kind == SKILL) or not _is_telling(word) for word in leading
        ]
        chosen: list[str] = []
        for aside, word in sorted(zip(is_aside, leading, strict=True), key=lambda pair: pair[0]):
            is_new = not set(word.strip("‹›").split()) <= set(" ".join(chosen).split())
            if is_new and len(chosen) < (2 if aside else NAME_WORDS):
                chosen.append(word.strip("‹›"))
        name = ", ".join(chosen)
        if len(name) > NAME_CHARACTERS:
            name = ", ".join(chosen[:2])
        names.append(name[0].upper() + name[1:])
    return names


def _is_telling(word: str) -> bool:
    is_letter = len(word) == 1 and word.isascii()
    return (
        (word[0].isalpha() or word in _TELLING_CODES)
        and not is_letter
        and not SETTING_WORDS.issuperset(word.split())
    )
