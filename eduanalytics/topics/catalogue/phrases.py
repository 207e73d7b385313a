"""The phrases that a topic's problems use and other topics' do not, best first."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np

from eduanalytics.text.language import is_english
from eduanalytics.text.meaning import Embedding
from eduanalytics.text.stop_words import STOP_WORDS
from eduanalytics.text.words import root
from eduanalytics.topics.catalogue.naming import SETTING_WORDS
from eduanalytics.topics.words.maths import pieces

Phrases = tuple[str, ...]

_LONGEST, _MOST_CHARACTERS, _KEPT = 3, 1_000, 12
_TOKEN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*(?:['’]s)?|\S")
# Words that lead into a subject, or that say how to answer.
_ASIDE = (
    "after before behind instead like together over under without involving containing including according "
    "word words blank blanks choice choices statement statements questions problems answers comma commas image "
    "option options numerical numeric represents often shows left greater less times six few"
)
_SMALL = STOP_WORDS["en"] | STOP_WORDS["de"] | SETTING_WORDS | frozenset(_ASIDE.split())
_SENTENCE_END = re.compile(r"[.?!:]\s|\n")
_ARTICLES = frozenset("the a an each following given this".split())
_ORDERS = frozenset(
    "solve simplify factor graph evaluate convert add subtract multiply divide expand differentiate integrate "
    "estimate compare translate balance classify identify construct sketch".split()
)
_NO_NOUN = ("ted", "ded", "sed", "ned", "red", "led", "’s", "'s")
_ADVERB = ("lly", "ely", "tly", "mly", "sly", "dly", "nly")
# A noun ends a short phrase that a determiner begins, or stands before one of a few words.
_DETERMINER = r"\b(?:the|an?|each|its|their|many|\d+)"
_AS_NOUN = re.compile(
    rf"{_DETERMINER} (?:\w+ )?(\w+)(?= *[^\w ]| (?:for|that|and)\b| *$)"
    rf"|{_DETERMINER} (\w+)(?= (?:in|on|to|with|at|by|from)\b)"
    r"|\b(\w+)(?= (?:of|is|are|was|were)\b)",
    re.M,
)
_ENOUGH_USES, _LEAST_AS_NOUN = 3, 0.04
_WORDS_WEIGHT, _PHRASE_BONUS = 0.25, 0.08


def telling_phrases(problems: Mapping[int, Sequence[str]]) -> dict[int, dict[str, float]]:
    """For each topic, given some of its problems, a few phrases and how telling each is, up to 1.

    >>> list(telling_phrases({1: ["Find the standard deviation.", "What is a standard deviation?"]})[1])[0]
    'standard deviation'
    """
    # The steps of one problem repeat its story, so a sentence counts once.
    sentences = {topic: {s for text in texts for s in _sentences(text)} for topic, texts in problems.items()}
    no_nouns = _seldom_nouns("\n".join(set().union(*sentences.values())).lower())
    used = {topic: Counter(p for s in own for p in _phrases(s, no_nouns)) for topic, own in sentences.items()}
    overall, spread = Counter[str](), Counter[str]()
    for counts in used.values():
        overall.update(counts)
        spread.update(counts.keys())
    found = {}
    for topic, counts in used.items():
        # A subject's terms turn up in other topics too, and a story's words do not.
        worth = {
            phrase: uses
            * (uses / overall[phrase]) ** 0.4
            * min(spread[phrase], 2)
            * (3 if " " in phrase else 1)
            for phrase, uses in counts.items()
            if overall[phrase] > 1
        }
        best = sorted(worth, key=lambda phrase: (-worth[phrase], phrase))[:_KEPT]
        prose = "\n".join(map(str.strip, sentences[topic]))
        found[topic] = {_as_written(phrase, prose): worth[phrase] / worth[best[0]] for phrase in best}
    return found


def nearest_first(phrases: Mapping[str, float], centre: np.ndarray, embedding: Embedding) -> Phrases:
    """Phrases by their cosine with a topic's centre, and by how telling they are."""
    merit = embedding.embed(phrases).vectors @ centre
    merit += [_WORDS_WEIGHT * worth + _PHRASE_BONUS * (" " in phrase) for phrase, worth in phrases.items()]
    return tuple(np.array(list(phrases), object)[np.argsort(-merit, kind="stable")])


def adds_to(name: str, phrase: str) -> bool:
    """Whether a phrase has a word that a name lacks."""
    own, other = ({root(word, "en") for word in re.findall(r"\w+", text.lower())} for text in (name, phrase))
    return not other <= own


def _as_written(phrase: str, prose: str) -> str:
    """With its capitals, if it always has the same ones inside a sentence: "Dead Sea"."""
    spellings = set(re.findall(rf" ({re.escape(phrase)})\b", prose, re.I))
    return spellings.pop() if len(spellings) == 1 else phrase


def _sentences(text: str) -> list[str]:
    prose = " , ".join(piece.text for piece in pieces(text[:_MOST_CHARACTERS]) if not piece.is_maths)
    return _SENTENCE_END.split(prose)


def _seldom_nouns(prose: str) -> set[str]:
    """The words that English prose uses often, but hardly ever as nouns. "Line passing" is no name."""
    if not is_english([prose]):
        return set()
    uses = Counter(_TOKEN.findall(prose))
    as_noun = Counter("".join(found).removesuffix("s") for found in _AS_NOUN.findall(prose))
    return {
        word
        for word, count in uses.items()
        if count >= _ENOUGH_USES and as_noun[word.removesuffix("s")] < _LEAST_AS_NOUN * count
    } - _ORDERS


def _phrases(sentence: str, no_nouns: set[str]) -> set[str]:
    """The ends of runs of telling words, "X of Y", and an order such as "simplify the expression"."""
    tokens = [token if token.isupper() else token.lower() for token in _TOKEN.findall(sentence)]
    found, before, link = set[str](), list[str](), list[str]()
    for is_telling, group in groupby(tokens, _is_telling):
        run = list(group)
        if not is_telling:
            link = run
            continue
        if run[-1] in no_nouns:
            run.pop()
        if run and not run[-1].endswith(_NO_NOUN):
            found.update(" ".join(run[-size:]) for size in range(1, _LONGEST + 1))
            if before and len(run) < _LONGEST and link == ["of"]:
                found.add(" ".join([before[-1], "of", *run]))
            elif (
                len(before) == 1
                and len(run) < _LONGEST
                and before[0] in _ORDERS
                and _ARTICLES.issuperset(link)
            ):
                found.add(" ".join([*before, "the", *run]))
        before = run
    return found


def _is_telling(token: str) -> bool:
    return len(token) > 2 and token.lower() not in _SMALL and not token.endswith(_ADVERB)
