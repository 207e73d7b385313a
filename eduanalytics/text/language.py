"""Which of the supported languages a collection of texts is written in."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Literal

from eduanalytics.errors import InputError
from eduanalytics.text.phrasing import listed
from eduanalytics.text.stop_words import STOP_WORDS

Language = Literal["en", "de"]

# Frequent in one language and no word of the other, which rules out "in", "was", "die" and "so".
_ENGLISH = "the of and to is are that it for with this be by from which not or you have has what because"
_GERMAN = (
    "der das und ist sind nicht ein eine einer einen den dem des mit von zu für auf sich wird werden "
    "dass auch oder bei nach durch wenn weil wie sie ich wir kann"
)
_VOTES = dict.fromkeys(_ENGLISH.split(), -1) | dict.fromkeys(_GERMAN.split(), 1)
_TEXTS_READ = 100
_CHARACTERS_READ = 300


def choose_language(texts: Iterable[str], language: str | None) -> str:
    """The language given, if it is supported, or else the one detected."""
    if language is not None and language not in STOP_WORDS:
        raise InputError(f'The language "{language}" is not supported.', f"There are {listed(STOP_WORDS)}.")
    return language or detect_language(texts)


def detect_language(texts: Iterable[str]) -> Language:
    """German if its commonest words outnumber those of English in an even sample, and otherwise English.

    >>> detect_language(["Die Platte taucht unter den Kontinent ab."]), detect_language(["Plates die out."])
    ('de', 'en')
    """
    texts = list(texts)
    sample = islice(texts, 0, None, len(texts) // _TEXTS_READ + 1)
    counts = Counter(" ".join(text[:_CHARACTERS_READ] for text in sample).lower().split())
    lead = sum(vote * counts[word] for word, vote in _VOTES.items())
    return "de" if lead > 0 else "en"
