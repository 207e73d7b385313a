"""Unpunctuated speech, such as a lecture's automatic transcript, cut where a sentence probably starts."""

import re
from collections.abc import Iterable, Iterator

from eduanalytics.summaries.documents import Document, Span
from eduanalytics.summaries.selection.standalone import MOST_WORDS

_SHORTEST, _LONGEST = 8, 40
_FILLERS = frozenset("so now okay ok um uh alright well and but then also und aber äh ähm jetzt".split())
# How surely a word starts a sentence.
_STARTERS = {
    **dict.fromkeys("so now okay ok alright jetzt".split(), 3),
    **dict.fromkeys("but um uh today next aber äh ähm".split(), 2),
    **dict.fromkeys("and then we this there when if it they und wir wenn".split(), 1),
}
_WORD = re.compile(r"\S+")


def is_run_on(text: str, start: int, end: int) -> bool:
    """Whether a stretch of text is too long for a sentence, and has too few commas for one."""
    if end - start < 2 * MOST_WORDS or (spaces := text.count(" ", start, end)) < MOST_WORDS:
        return False
    return spaces > _LONGEST * (text.count(",", start, end) + text.count(";", start, end))


def unpunctuated(documents: Iterable[Document]) -> list[str]:
    """The titles of the readings that have hardly a full stop, or a line that opens as a slide's point would."""
    return [
        document.title
        for document in documents
        if document.words
        > MOST_WORDS
        * max(1, sum(p.text.count(". ") + (not p.text[:1].islower()) for p in document.paragraphs))
    ]


def utterances(text: str, start: int, end: int) -> Iterator[Span]:
    """Stretches of at most 40 words, without the fillers that open them."""
    found = list(_WORD.finditer(text, start, end))
    said, first = [word[0].lower() for word in found], 0
    while first < len(said):
        if said[first] in _FILLERS:
            first += 1
            continue
        cuts = range(first + _SHORTEST, min(first + _LONGEST + 1, len(said)))
        cut = max(cuts, key=lambda at: _STARTERS.get(said[at], 0), default=len(said))
        if cut < len(said) and _STARTERS.get(said[cut], 0) < (2 if len(said) - first <= _LONGEST else 1):
            cut = min(first + _LONGEST, len(said))
        yield found[first].start(), found[cut - 1].end()
        first = cut
