"""Which of the supported languages a collection of texts is written in."""

import re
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
# Likewise French, Spanish, Portuguese, Italian, Dutch, the Nordic languages, Polish, Turkish and Indonesian.
_OTHERS = (
    "le les des une est et dans pour qui que quel quelle sont du la el los las es una por para del cuál qué "
    "é uma não qual il di che della è het een van zijn wat och är att og er af av jest się nie bir ve için yang dan"
)
_FOREIGN = frozenset(f"{_GERMAN} {_OTHERS}".split())
_OTHER_SCRIPT = re.compile(r"[^\W\d\0-\u024f]{3}")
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
    counts = _sample_words(texts)
    lead = sum(vote * counts[word] for word, vote in _VOTES.items())
    return "de" if lead > 0 else "en"


def is_english(texts: Iterable[str]) -> bool:
    """Unless another language's commonest words, or words in another script, outnumber those of English.

    >>> is_english(["Quelle est la dérivée ?"]), is_english(["Найдите производную"]), is_english(["Find θ."])
    (False, False, True)
    """
    counts = _sample_words(texts)
    foreign = sum(count for word, count in counts.items() if word in _FOREIGN or _OTHER_SCRIPT.search(word))
    return foreign <= sum(counts[word] for word in _ENGLISH.split())


def _sample_words(texts: Iterable[str]) -> Counter[str]:
    texts = list(texts)
    sample = islice(texts, 0, None, len(texts) // _TEXTS_READ + 1)
    return Counter(" ".join(text[:_CHARACTERS_READ] for text in sample).lower().split())
