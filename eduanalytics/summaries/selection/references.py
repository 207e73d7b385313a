"""Noun phrases that mean something named earlier, such as "the star" or "that cycle". English only.

With no parser, the readings' own usage decides: "the heart" needs no introduction where nobody writes "a heart".
"""

import re
from collections.abc import Iterator

from eduanalytics.text.stop_words import STOP_WORDS
from eduanalytics.text.terms import TermIndex
from eduanalytics.text.words import root

_TOKEN = re.compile(r"[\w']+|[^\w\s\-–]")
_FUNCTION_WORDS = STOP_WORDS["en"]
_DETERMINERS = frozenset(("the", "this", "these"))
_PREPOSITIONS = frozenset("of for from with at by during in on to into".split())
# After a noun, these begin to say which one is meant.
_SPECIFYING = frozenset(
    "of that which who whose where between for from within around in on at to with and or the we you".split()
)
_CONTRASTING = frozenset(
    "same other second two remaining resulting original former latter smaller larger new".split()
)
_COMPARING = frozenset("as than one most all including".split())
# Nouns that only the text around them fills with meaning.
SHELL_NOUNS = frozenset(
    root(noun)
    for noun in """amount answer approach area case change condition data diagram difference discovery effect event
    example experiment explanation figure graph idea issue line mechanism method model object output pathway
    pattern phenomenon picture plot point problem procedure process puzzle question reaction reason region
    regulation relationship response result sequence situation solution source step structure study survey
    system task team technique test theory value""".split()
)
# "The star" is some particular one if this share of its articles are "a", or if it mostly goes by a longer name.
_ONE_OF_MANY, _USUALLY_BARE = 0.2, 0.3
_LONGEST_PHRASE = 3
# "The first model", "The strongest confirmation": of what?
_RANKED = re.compile(
    r"(?:first|last|final|next|best|\w{3,}est|most \w+) (?:\w+(?:tion|ence|ment)|model|step|type|one)\b"
)
_DEFINING = re.compile(r"(?:is|are) (?:an?|the|called|known)\b|, an?\b")


def unintroduced(sentence: str, terms: TermIndex, before: str = "") -> bool:
    """Whether a sentence refers to a thing that neither it nor the text `before` it has named.

    >>> terms = TermIndex(["A star shines.", "The star swells.", "The sky is dark."], "en")
    >>> [unintroduced(text, terms) for text in ("The star swells.", "The sky is dark.")]
    [True, False]
    >>> unintroduced("The star swells.", terms, before="A star shines.")
    False
    """
    tokens = _tokens(sentence)
    words = " ".join(tokens).lower().split()
    for at, end in _phrases(words):
        if tokens[at + 1].islower() and (words[at] != "the" or _is_anaphoric(words, at, end, terms)):
            named = map(root, _tokens(before.lower()) + words[:at])
            if set(map(root, words[at + 1 : end])).isdisjoint(named):
                return True
    return False


def _tokens(text: str) -> list[str]:
    """Words and punctuation. A possessive ends its phrase, as "of" would."""
    return _TOKEN.findall(text.replace("’", "'").replace("'s ", " of "))


def _phrases(words: list[str]) -> Iterator[tuple[int, int]]:
    """Each article or demonstrative, and the end of the words that follow it up to a function word."""
    for at, word in enumerate(words):
        if word in _DETERMINERS or (word in ("that", "those") and at and words[at - 1] in _PREPOSITIONS):
            end = at + 1 + (words[at + 1 : at + 2] in (["same"], ["other"]))
            while end < len(words) and words[end][0].isalnum() and words[end] not in _FUNCTION_WORDS:
                end += 1
            is_pronoun = word == "this" and end > at + 1 and _is_inflected(words[at + 1])  # "this gives"
            if end > at + 1 and not is_pronoun:
                yield at, min(end, at + 1 + _LONGEST_PHRASE)


def _is_anaphoric(words: list[str], at: int, end: int, terms: TermIndex) -> bool:
    if _DEFINING.match(" ".join(words[end : end + 2])) or ":" in words[end:]:
        return False
    noun, is_specified = root(words[at + 1]), words[end : end + 1] and words[end] in _SPECIFYING
    if noun not in SHELL_NOUNS and not {"a", "an", "each"}.isdisjoint(words[:at]):
        return False  # a part of what the sentence has introduced: "When a star dies, the core shrinks."
    if words[at + 1] in _CONTRASTING:
        return end > at + 2 and "of" not in words[end : end + 1] and _COMPARING.isdisjoint(words)
    if at == 0 and not is_specified and _RANKED.match(" ".join(words[1:end])):
        return True
    if _is_verb(words, at + 2, end, terms):
        is_specified = words[at + 2].endswith("ed") and is_specified and words[end] not in ("of", "the")
    elif end > at + 2:
        # A longer name says which, unless it is that of a kind: "The gamma rays are absorbed."
        is_subject = at == 0 and words[end : end + 1] in (["are"], ["were"], ["have"], ["is"], ["was"])
        return is_subject and terms.uses("the", noun) < _USUALLY_BARE / 2 * terms.uses(noun)
    if is_specified:
        return False
    definite, indefinite = terms.uses("the", noun), terms.uses("a", noun) + terms.uses("an", noun)
    return (
        noun in SHELL_NOUNS
        or (not _is_inflected(words[at + 1]) and indefinite > _ONE_OF_MANY * (definite + indefinite))
        or (at == 0 and words[2:3] == ["was"])  # part of a story
        or (at == 0 and definite < _USUALLY_BARE * terms.uses(noun))
    )


def _is_inflected(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


def _is_verb(words: list[str], at: int, end: int, terms: TermIndex) -> bool:
    """Whether the word after a noun is inflected like a verb, and is no noun that often goes with it."""
    if at >= end or terms.uses(root(words[at - 1]), root(words[at])) > 2:
        return False
    is_noun = terms.uses("the", root(words[at])) or (
        at + 1 == end and words[end : end + 1] in (["of"], ["that"], ["are"])
    )
    return words[at].endswith(("ed", "n't")) or (words[at].endswith("s") and not is_noun)
