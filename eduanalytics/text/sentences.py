"""Sentences as offsets into the untouched text."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from simplemma import split_sentences

Span = tuple[int, int]

# Words that lead on to a name or an example, so that their full stop never ends a sentence.
_LEADING = frozenset(
    "approx bspw bzgl bzw ca cf d.h dr e.g eg evtl ft ggf i.d.r i.e ie incl inkl insb mr mrs mt mts prof "
    "resp sog st u.a u.u v.a vgl viz vs z.b z.t zb zzgl".split()
)
# Words that are abbreviations only before a number or a bracket: "Fig. 3", "et al. (2016)".
_NUMBERED = frozenset(
    "abb abs al apr art aug bd ch chap dec eq eqs etc feb fig figs jan jul jun kap mar max min no nos nov "
    "nr oct pp ref sec sect sep tab vol".split()
)
# Amounts lead on to their noun, which German writes with a capital: "3 Mio. Einwohner".
_AMOUNTS = frozenset("mio mrd tsd".split())
_LAST_LETTERS = frozenset(word[-3:] for word in _LEADING | _NUMBERED | _AMOUNTS)
_GERMAN_OPENER = re.compile(
    r"(?:D(?:e[mnrs]|ie|as|ies\w*|a(?:bei|her|durch|mit|nn|nach|von|zu)?|eshalb|och)|Ein\w{0,2}|E[rs]|Sie|Wir|Ich|Man"
    r"|I[mn]|A[mn]|Auch|Aber|Auf|Aus|Bei|Bis|Für|Heute|Mit|Nach|Nur|Seit|So|Um|Und|Vo[nr]|Wenn|Zu[mr]?)\b"
)
_LAST_WORD = re.compile(r"([^\W\d_]+(?:\.[^\W\d_]+)*)\.\Z")
_LIST_NUMBER = re.compile(r"(?:\A|[\n\r:])[ \t]*\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\.\Z")
_CODE = re.compile(r"```.*?```|`[^`\r\n]+`", re.DOTALL)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
# simplemma reads "is 7." as an ordinal, which English does not write so, and "and S." as an initial
# whatever word follows.
_SHORT_ENDING = re.compile(
    r"\.(?:(?<=\d\.)\s+(?=[A-Z][a-z ])|(?<= [A-Z]\.)\s+(?=(?:The|This|That|These|Those|There|They|Then|It|Its|"
    r"In|If|We|You|An?|As|But|So|For|When|Each|Both|However|Therefore|Thus)[ ,]))"
)
_INLINE_LIST = re.compile(r"(?<!\S)1\.\s.{1,300}?\s2\.\s", re.DOTALL)
_LOOK_BACK = 24


def sentence_spans(text: str, language: str = "en") -> list[Span]:
    """The start and end of each sentence, in order. Together they cover all but white space.

    A blank line ends a sentence and a single line break does not. Nothing is cut inside an abbreviation,
    a number, an operator, a URL or code between backticks.

    >>> text = "Mt. Etna is 3.4 km high. It erupts often, e.g. in 2021."
    >>> [text[start:end] for start, end in sentence_spans(text, "en")]
    ['Mt. Etna is 3.4 km high.', 'It erupts often, e.g. in 2021.']
    """
    code = code_spans(text)
    spans: list[Span] = []
    for start, end in _pieces(text, language):
        if spans and ((code and is_inside(code, start)) or runs_on(text, spans[-1], start)):
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    return spans


def code_spans(text: str) -> list[Span]:
    """Where the text has code between backticks, inline or fenced."""
    return [match.span() for match in _CODE.finditer(text)] if "`" in text else []


def is_inside(spans: list[Span], position: int) -> bool:
    """Whether a cut at this position would divide one of the spans, which are in order."""
    before = bisect_left(spans, (position, 0))
    return before > 0 and position < spans[before - 1][1]


def runs_on(text: str, before: Span, following: int) -> bool:
    """Whether `before` ends in an abbreviation or a list's number that leads on to `following`."""
    start, end = before
    letters = text[max(end - 4, start) : end - 1].lower()
    if (
        len(letters) == 3 and letters.isalpha() and letters.strip("ivx") and letters not in _LAST_LETTERS
    ):  # most words
        return False
    if text[end - 1] != "." or _BLANK_LINE.search(text, end, following):
        return False
    tail = text[max(end - _LOOK_BACK, start) : end]
    if _LIST_NUMBER.search(tail):
        return True
    last = _LAST_WORD.search(tail)
    word = last[1].lower() if last else ""
    if word in _AMOUNTS and last and last[1].istitle():
        return not _GERMAN_OPENER.match(text, following)
    return word in _LEADING or (word in _NUMBERED and text[following] in "(0123456789")


def _pieces(text: str, language: str) -> Iterator[Span]:
    end, has_list = 0, "2." in text and _INLINE_LIST.search(text)
    for sentence in split_sentences(text, language):
        start = text.index(sentence, end)
        end = start + len(sentence)
        if language == "en" and "." in sentence[:-1]:
            for gap in _SHORT_ENDING.finditer(text, start, end):
                if not (has_list and text[gap.start() - 1].isdigit()):
                    yield start, gap.start() + 1
                    start = gap.end()
        yield start, end
