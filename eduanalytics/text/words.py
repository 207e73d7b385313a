"""Words, their places in a text, and their roots and lemmas."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from Stemmer import Stemmer

from eduanalytics.text.stop_words import STOP_WORDS

# Letters and digits with their combining accents, joined by an apostrophe (don't) or a decimal mark (3.5).
WORD = re.compile(r"[^\W_]+(?:(?:['’](?=[^\W\d_])|(?<=\d)[.,](?=\d)|[\u0300-\u036f])[^\W_]*)*")
# The same for lower-case ASCII, in half the time. The look-ahead keeps most words out of the slow repeat.
_ASCII_WORD = re.compile(
    r"[a-z0-9][a-z0-9]*(?:(?=['.,]\w)(?:(?:'(?=[a-z])|[.,](?<=[0-9].)(?=[0-9]))[a-z0-9]+)*|)"
)

_CACHED_WORDS = 2**18


class Word(NamedTuple):
    """A word in lower case, and where it stands in the untouched text."""

    text: str
    start: int
    end: int


def words(text: str) -> list[str]:
    """The words and numbers of a text, in lower case. A hyphen parts two words.

    >>> words("P-waves don’t stop at 2.5 km.")
    ['p', 'waves', "don't", 'stop', 'at', '2.5', 'km']
    """
    lower = text.lower() if text.isascii() else plain_form(text).replace("—", " ").replace("–", " ")
    return (_ASCII_WORD if lower.isascii() else WORD).findall(lower)


def word_spans(text: str) -> list[Word]:
    """The words of a text with their offsets.

    >>> word_spans("Two plates")[1]
    Word(text='plates', start=4, end=10)
    """
    return [Word(plain_form(match[0]), *match.span()) for match in WORD.finditer(text)]


def content_words(text: str, language: str = "en") -> list[str]:
    """The words of a text that are not stop words.

    >>> content_words("The plates do not move.")
    ['plates', 'not', 'move']
    """
    stop_words = STOP_WORDS[language]
    return [word for word in words(text) if word not in stop_words]


def content_roots(text: str, language: str = "en") -> list[str]:
    """The roots of a text's content words.

    >>> content_roots("The plates are moving.")
    ['plate', 'move']
    """
    return [root(word, language) for word in content_words(text, language)]


def roots(words: Sequence[str], language: str = "en") -> list[str]:
    """What the forms of each lower-case word share, for matching rather than for showing: its Snowball stem.

    A stop word, a symbol of one or two letters, and anything with a digit or a sign is its own root.

    >>> roots(["subduction", "was", "ms"]), roots(["prismen"], "de")
    (['subduct', 'was', 'ms'], ['prisma'])
    """
    stop_words = STOP_WORDS[language]
    # Snowball alone leaves German forms apart: "entsteht", "entstehen", "entstand".
    stems = _stemmer(language).stemWords([lemma(word, "de") for word in words] if language == "de" else words)
    return [
        stem
        if stem == word
        or (len(word) > 2 and word not in stop_words and (word.isalpha() or word.replace("'", "").isalpha()))
        else word
        for word, stem in zip(words, stems, strict=True)
    ]


@lru_cache(maxsize=_CACHED_WORDS)
def root(word: str, language: str = "en") -> str:
    """The `roots` of one word."""
    return roots([word], language)[0]


@cache
def _stemmer(language: str) -> Stemmer:
    return Stemmer(language, maxCacheSize=0)


@lru_cache(maxsize=_CACHED_WORDS)
def lemma(word: str, language: str = "en") -> str:
    """The dictionary form of a word, in lower case. An unknown word is its own lemma.

    >>> lemma("boundaries"), lemma("häuser", "de")
    ('boundary', 'haus')
    """
    import simplemma

    return simplemma.lemmatize(word, lang=language).lower() if word else word


def plain_form(text: str) -> str:
    """In lower case, with one spelling for each accent and apostrophe. Unlike `fold`, it keeps accents."""
    return unicodedata.normalize("NFC", text).lower().replace("’", "'")
