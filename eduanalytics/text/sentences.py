"""Sentences as offsets into the untouched text."""

import re
from bisect import bisect_left

Span = tuple[int, int]

# Words that lead on to a name or an example, so that their full stop never ends a sentence.
_LEADING = frozenset(
    "approx bspw bzgl bzw ca cf d.h dr e.g eg evtl ft ggf i.d.r i.e ie incl inkl insb mr mrs mt mts prof "
    "resp sog st u.a u.u v.a vgl viz vs z.b z.t zb zzgl".split()
)
# Words that are abbreviations only before a number or a bracket: "Fig. 3", "et al. (2016)".
_NUMBERED = frozenset(
    "abb abs al apr art aug bd ch chap dec eq eqs etc feb fig figs jan jul jun kap mar max min no nos nov "
    "nr oct pp ref sec sect sep sept tab vol".split()
)
# Parts of a paper, which may also be numbered by letters: "Sec. IV", "Fig. S1", but "Press Tab. A menu opens."
_PARTS = frozenset("Abb Abschn App Art Bd Ch Chap Eq Eqs Fig Figs Kap Ref Refs Sec Secs Sect Tab Vol".split())
_PART_LABEL = re.compile(r"\d|(?![AI] [a-z])(?:[IVX]+|[A-Z]\d*)\b")
# Abbreviations that may also end a sentence: "Acme Inc. Board", "3 Mio. Einwohner", but "It cost 3 Mio. Das ist viel."
_TWO_WAY = frozenset("Col Corp Fr Gen Hr Inc Jr Lt Mio Mrd Ms Tsd".split())
_LAST_LETTERS = frozenset(word[-3:].lower() for word in _LEADING | _NUMBERED | _PARTS | _TWO_WAY)
# Words that have a capital only at the start of a sentence, unlike a name or a German noun.
_OPENER = {
    "en": re.compile(
        r"(?:The|This|That|These|Those|There|They|Then|It|Its|In|If|We|You|An?|As|But|So|For|When|Each|Both"
        r"|However|Therefore|Thus)[ ,]"
    ),
    "de": re.compile(
        r"(?:D(?:e[mnrs]|ie|ass?|ies\w*|a(?:bei|für|her|durch|mit|nn|nach|von|zu|r[aiuü]\w+)?|eshalb|enn(?:och)?|och)"
        r"|Ein\w{0,2}|E[rs]|Sie|Wir|Ich|Man|I[mn]|A[mn]|Auch|Aber|Allerdings|Auf|Aus|Bei|Bis|Durch|Für|Heute|Hier\w*|Je|Mit"
        r"|Nach(?:dem)?|Nun|Nur|Ob(?:wohl)?|Seit|So(?:mit|nst)?|Trotz(?:dem)?|Um|Und|Vo[nr]|W(?:as|enn|er|ie|ährend)"
        r"|Zu(?:[mr]|dem)?)\b"
    ),
}
# A mark with its closing quotes, and the space after them.
_STOP = re.compile(r"[.!?…։؟।॥][\"'”’“»«)\]]*(\s+)")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_LAST_WORD = re.compile(r"\.([^\W\d_]+(?:\.[^\W\d_]+)*)")  # read backwards
_LIST_NUMBER = re.compile(r"(?:(?:\A|[\n\r:])[ \t]*\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})|(?:\A|[\n\r])[A-Z])\.\Z")
_INLINE_LIST = re.compile(r"(?<!\S)1\.\s.{1,300}?\s2\.\s", re.DOTALL)
_INITIALS = re.compile(r"(?:[^\W\d_](?:\.[^\W\d_])*)?")
_CAPITALISED = re.compile(r"[A-Z][a-z ]")
_CODE = re.compile(r"```.*?```|`[^`\r\n]+`", re.DOTALL)
_LOOK_BACK = 24


def sentence_spans(text: str, language: str = "en") -> list[Span]:
    """The start and end of each sentence, in order. Together they cover all but white space.

    A blank line ends a sentence and a single line break does not. Nothing is cut inside an abbreviation,
    a number, an operator, a URL or code between backticks.

    >>> text = "Mt. Etna is 3.4 km high. It erupts often, e.g. in 2021."
    >>> [text[start:end] for start, end in sentence_spans(text, "en")]
    ['Mt. Etna is 3.4 km high.', 'It erupts often, e.g. in 2021.']
    """
    code, spans = code_spans(text), list[Span]()
    has_list = "2" in text and "2." in text and bool(_INLINE_LIST.search(text))
    for start, end in _paragraphs(text, code):
        for stop in _STOP.finditer(text, start, end):
            if _ends_sentence(stop, start, language, has_list) and not (code and is_inside(code, stop.end())):
                spans.append((start, stop.start(1)))
                start = stop.end()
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
    tail = text[max(end - _LOOK_BACK, start) : end]
    if _LIST_NUMBER.search(tail):
        return True
    word = last[1][::-1] if (last := _LAST_WORD.match(tail[::-1])) else ""
    return (
        word.lower() in _LEADING
        or (word.lower() in _NUMBERED and text[following] in "(0123456789")
        or (word in _PARTS and bool(_PART_LABEL.match(text, following)))
    )


def _paragraphs(text: str, code: list[Span]) -> list[Span]:
    """What blank lines outside code set apart, without the white space around it."""
    spans, start = [], 0
    cuts = (
        [gap.end() for gap in _BLANK_LINE.finditer(text) if not is_inside(code, gap.end())]
        if "\n" in text
        else []
    )
    for end in (*cuts, len(text)):
        if written := text[start:end].lstrip():
            spans.append((end - len(written), end - len(written) + len(written.rstrip())))
        start = end
    return spans


def _ends_sentence(stop: re.Match[str], start: int, language: str, has_list: bool) -> bool:
    """Whether a mark ends the sentence that began at `start`."""
    text, (mark, following) = stop.string, stop.span()
    if text[following].islower():
        # From one who writes capitals, "n! ways" and "the println! macro" go on.
        return text[mark + 1].isspace() and text[mark] in ("!?" if text[start].islower() else "?")
    letters = text[mark - 3 : mark].lower()
    if text[mark] != "." or (letters.isalpha() and letters not in _LAST_LETTERS and letters.strip("ivx")):
        return True
    if runs_on(text, (start, stop.start(1)), following):
        return False
    *earlier, last = text[max(mark - _LOOK_BACK, start) : mark + 1].split()
    last = last[:-1].lstrip("([")
    is_ordinal = last.isdecimal() and len(last) <= 2
    if is_ordinal and language == "en":  # English has no "3. Mai"
        return not has_list and bool(_CAPITALISED.match(text, following))
    is_unit = len(last) == 1 and last.islower() and earlier and earlier[-1][-1].isdigit()  # "It is 3 m."
    if is_ordinal or last in _TWO_WAY or (_INITIALS.fullmatch(last) and not is_unit):
        return bool(_OPENER[language].match(text, following))
    return True
