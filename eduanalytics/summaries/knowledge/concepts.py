"""The key concepts of a collection, and where each is mentioned."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile
from math import log, log1p
from typing import NamedTuple

from eduanalytics.summaries.collection import Collection
from eduanalytics.summaries.selection.references import SHELL_NOUNS
from eduanalytics.text.stop_words import NEGATIONS, STOP_WORDS
from eduanalytics.text.words import WORD, content_roots, plain_form, root, words

Key = tuple[str, ...]

_LONGEST = 4
_RELATIONAL, _MOSTLY_NOUN = 0.4, 0.3
_ARTICLES = {"the", "a", "an", "each"}
_TOKEN = re.compile(rf"{WORD.pattern}|[^\w\s\-–]")
_BRACKET = re.compile(r" ?\([^()]*\)")
# A numbered part of the text, or a phrase that has run on past its noun.
_NO_CONCEPT = re.compile(
    r"\A(?:v|version|part|step|day|week|unit|lesson|module|activity|objective|exercise|example|question|figure"
    r"|table|chapter|section|teil|aufgabe) ?(?:\d[\d.]*|[A-Z])\Z"
    r"|\b(?:above|below|like|looks|following|after|over|away)\Z"
    r"|(?-i:\w [a-z]{2,}[^\We]ed\Z)",
    re.I,
)
# Nouns that any subject uses, and words that only qualify a noun.
_VAGUE = {
    "en": """amount answer area author bottom case change class course day difference direction distance effect end
    example fact few figure first form group idea kind last least less level lot many more most much name new
    next number one order part place point problem process question reason region rest result role second set
    side size step table term thing third three time top two type use value way word work year large small
    larger smaller largest high low long good best different main certain single given several only above
    below handful dozen lack need great better real growing after before over under up down like
    look following former latter future whole full nearest coming version module document plot room world
    observation layer discussion scientist mystery story hope interest person""",
    "de": """art beispiel ende fall folge form frage grund jahr jahre jahren menge prozent rolle seite stelle teil
    weise zahl zeit abbildung tabelle millionen kilometer meter zentimeter""",
}


class Mention(NamedTuple):
    concept: Key
    start: int
    end: int


@dataclass(frozen=True)
class Concept:
    """A phrase, known by its roots. `mentions` are the positions of the sentences that use it."""

    label: str
    weight: float
    is_place: bool
    mentions: tuple[int, ...]


def find_concepts(collection: Collection, most: int) -> tuple[dict[Key, Concept], list[list[Mention]]]:
    """The weightiest concepts in order, and each sentence's mentions of them.

    Candidates are bold terms, place names and phrases that stand as nouns more than once. One weighs more
    for being frequent yet not everywhere, bold, in a heading or a goal, and longer than a word. One that only
    instructions and questions use is no concept.
    """
    language = collection.language
    spellings, bold, places = _candidates(collection)
    roots = [
        key_of(text, language) if is_intact else ()
        for text, is_intact in zip(collection.layout.texts, collection.is_intact, strict=True)
    ]
    lengths = _lengths_by_first_root(set(spellings))
    holders: defaultdict[Key, list[int]] = defaultdict(list)
    for position, sentence in enumerate(roots):
        for key in {key for key, _ in _longest_matches(sentence, spellings, lengths)}:
            holders[key].append(position)

    headings = {heading for path in collection.layout.headings for heading in path}
    named = {
        key
        for text in (*headings, *(goal.text for goal in collection.goals))
        for key, _ in _longest_matches(key_of(text, language), spellings, lengths)
    }
    concepts = {}
    for key, positions in holders.items():
        if not any(map(collection.context.is_quotable, positions)):
            continue
        salience = log1p(len(positions)) * log(2 + len(roots) / len(positions)) ** 0.5
        weight = salience * (1 + 1.2 * (key in bold) + 0.8 * (key in named) + 0.3 * (len(key) > 1))
        concepts[key] = Concept(spellings[key], weight, key in places, tuple(positions))
    kept = dict(sorted(concepts.items(), key=lambda item: (-item[1].weight, item[0]))[:most])

    mentions: list[list[Mention]] = [[] for _ in roots]
    for position in {position for concept in kept.values() for position in concept.mentions}:
        spans = [found.span() for found in WORD.finditer(collection.layout.texts[position])]
        mentions[position] = [
            Mention(key, spans[at][0], spans[at + len(key) - 1][1])
            for key, at in _longest_matches(roots[position], spellings, lengths)
            if key in kept
        ]
    return kept, mentions


def key_of(text: str, language: str) -> Key:
    return tuple([root(plain_form(word), language) for word in WORD.findall(text)])


def _candidates(collection: Collection) -> tuple[dict[Key, str], set[Key], set[Key]]:
    """Each candidate's label, and those that are bold and that are places."""
    language = collection.language
    nouns = Counter(phrase for text in collection.layout.texts for phrase in _noun_phrases(text, language))
    bold = Counter(
        _BRACKET.sub("", phrase)
        for sentence in collection.sentences.with_bold.values()
        for phrase in sentence.bold_terms
        # A bold opening such as "Note:" labels its sentence.
        if not sentence.text.startswith((f"{phrase}:", f"{phrase}."))
    )
    places = Counter(place for named in collection.places for place in named)
    uses: defaultdict[Key, Counter[str]] = defaultdict(Counter)
    for phrase, count in (nouns + bold + places).items():
        uses[key_of(phrase, language)][phrase] += count
    bold_keys, place_keys = ({key_of(phrase, language) for phrase in found} for found in (bold, places))
    for phrase in bold:  # a bold "ventilation" is not to be named after a "ventilator"
        spelt = uses[key_of(phrase, language)]
        for other in [other for other in spelt if other not in bold and not _is_form_of(other, phrase)]:
            del spelt[other]
    vague = set(content_roots(_VAGUE[language], language)) | STOP_WORDS[language] | NEGATIONS[language]
    written = Counter(word for text in collection.layout.texts for word in words(text))

    def says_much(key: Key) -> bool:
        """A lone English word says little if it mostly needs an "of", or is mostly another part of speech."""
        if len(key) > 1 or language != "en":
            return True
        every, label = collection.terms.uses(key[0]), _label(uses[key]).lower()
        as_noun = written[label] + written[f"{label}s"]
        needs_more = collection.terms.uses(key[0], "of") > _RELATIONAL * every
        return not (key[0] in SHELL_NOUNS or needs_more or as_noun < _MOSTLY_NOUN * every)

    spellings = {
        key: _label(spelt)
        for key, spelt in uses.items()
        if 0 < len(key) <= _LONGEST
        and len("".join(key)) > 1
        and not vague.issuperset(key)
        and not _NO_CONCEPT.search(_label(spelt))
        and (
            key in bold_keys
            or key in place_keys
            or (spelt.total() > 1 and key[0] not in vague and says_much(key))
        )
    }
    return spellings, bold_keys, place_keys


def _is_form_of(phrase: str, term: str) -> bool:
    shorter, longer = sorted((phrase.lower(), term.lower()), key=len)
    return longer.startswith(shorter[:-1])


def _label(spellings: Counter[str]) -> str:
    """The shortest of the usual spellings, which is the singular, with a capital first."""
    usual = [spelling for spelling, uses in spellings.items() if 4 * uses >= max(spellings.values())]
    label = min(usual, key=lambda spelling: (len(spelling), -spellings[spelling], spelling))
    return label[0].upper() + label[1:] if label.split()[0].islower() else label


def _noun_phrases(text: str, language: str) -> Iterator[str]:
    """German capitalises its nouns. In English, take names, and what stands between an article and a function word."""
    tokens = list(_TOKEN.finditer(text))
    stop_words = STOP_WORDS[language]
    if language == "de":
        yield from (
            t[0] for t in tokens[1:] if t[0][0].isupper() and len(t[0]) > 2 and t[0].lower() not in stop_words
        )
        return
    before = ""
    for is_content, group in groupby(tokens, lambda t: t[0].isalpha() and t[0].lower() not in stop_words):
        run = list(group)
        if is_content and before in _ARTICLES and len(run) < _LONGEST and len(run[-1][0]) > 2:
            yield text[run[0].start() : run[-1].end()]
        elif is_content and before and len(run) > 1 and not text.isupper():
            name = list(takewhile(lambda token: token[0][0].isupper(), run))
            if len(name) > 1:
                yield text[name[0].start() : name[-1].end()]
        before = run[-1][0].lower()


def _lengths_by_first_root(keys: set[Key]) -> dict[str, list[int]]:
    lengths = defaultdict(set)
    for key in keys:
        lengths[key[0]].add(len(key))
    return {first: sorted(found, reverse=True) for first, found in lengths.items()}


def _longest_matches(
    roots: Key, keys: dict[Key, str], lengths: dict[str, list[int]]
) -> Iterator[tuple[Key, int]]:
    free = 0
    for at, first in enumerate(roots):
        if at >= free and first in lengths:
            for length in lengths[first]:
                if (key := roots[at : at + length]) in keys:
                    yield key, at
                    free = at + length
                    break
