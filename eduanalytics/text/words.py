"""Words, their places in a text, and their stems and lemmas."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from eduanalytics.text.stop_words import STOP_WORDS

# Letters and digits with their combining accents, joined by an apostrophe (don't) or a decimal mark (3.5).
WORD = re.compile(r"[^\W_]+(?:(?:['’](?=[^\W\d_])|(?<=\d)[.,](?=\d)|[\u0300-\u036f])[^\W_]*)*")

_SNOWBALL_NAMES = {"en": "english", "de": "german"}
# Every suffix that Snowball strips from English ends in one of these. Other words skip its slow search.
_ENGLISH_ENDINGS = tuple("s e y i ed ing al ul ll er tor ion ic ant ent ism".split())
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
    return [text.lower()] if text.isascii() and text.isalpha() else WORD.findall(plain_form(text))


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


def content_stems(text: str, language: str = "en") -> list[str]:
    """The stems of a text's content words.

    >>> content_stems("The plates are moving.")
    ['plate', 'move']
    """
    return [stem(word, language) for word in content_words(text, language)]


def stem(word: str, language: str = "en") -> str:
    """The Snowball stem of a word, for matching rather than for showing.

    >>> stem("subducting"), stem("platten", "de")
    ('subduct', 'platt')
    """
    return _stemmer(language)(word)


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


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    """With a cache of its own, whose keys are plain words: pairs would each be work for the garbage collector."""
    # nltk takes over a second to import.
    from nltk.stem.snowball import SnowballStemmer

    snowball = SnowballStemmer(_SNOWBALL_NAMES[language]).stem

    def english(word: str) -> str:
        is_bare = word.isalpha() and word.islower() and not word.endswith(_ENGLISH_ENDINGS)
        return word if is_bare else snowball(word)

    return lru_cache(maxsize=_CACHED_WORDS)(english if language == "en" else snowball)
