"""The smallest parts of an answer, which the methods merge into segments: sentences, list items, clauses."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from eduanalytics.text.sentences import code_spans, is_inside, runs_on, sentence_spans

LONG_SENTENCE_WORDS = 20

LIST_MARKER = re.compile(
    r"[-–—*+>](?=\s|[^\W\d_])|[•◦▪‣·●→]|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})(?:\.?\)|[.:](?=\s))"
)

_LINE_BREAK = re.compile(r"[\r\n\v\f\x85\u2028\u2029]\s*")
_INLINE_BULLET = re.compile(r"(?<=\s)[•◦▪‣●]")
# Students start sentences in lower case, and leave out the space after a full stop.
_CARELESS_START = re.compile(
    r"\.(?:(?<=[^\W\d_]{4}\.) +(?=[a-zäöü])|(?<=[a-zäöüß]{3}\.)(?=[A-ZÄÖÜ][a-zäöüß]* ))"
)
_ADDRESS_OR_CALL = re.compile(r"(?<!\S)\S{0,200}[/@_=]\S*")
_CONJUNCTIONS = {
    "en": (
        "because|whereas|although|unless",
        "but|so|while|since|as|though|if|when|which|however|therefore|thus",
    ),
    "de": (
        "weil|wohingegen|obwohl|sodass",
        "aber|da|denn|während|wenn|falls|damit|wobei|sondern|jedoch|deshalb",
    ),
}
_CLAUSE_START = {
    language: re.compile(rf";\s+|(?<=\s)(?=(?:{always})\s)|,\s+(?=(?:{after_comma})\s)")
    for language, (always, after_comma) in _CONJUNCTIONS.items()
}
_SHORTEST_CLAUSE_WORDS = 3


class Segment(NamedTuple):
    """A stretch of an answer, `text[start:end]`, with no white space at either edge."""

    start: int
    end: int


def cut_at(text: str, cuts: Iterable[int]) -> list[Segment]:
    """The segments that result from cutting a text before each of these offsets.

    >>> cut_at(" Hot. Cold.\\n", [5])
    [Segment(start=1, end=5), Segment(start=6, end=11)]
    """
    segments = []
    for start, end in pairwise(sorted({0, *cuts, len(text)})):
        stretch = text[start:end]
        if length := len(stretch.strip()):
            start += len(stretch) - len(stretch.lstrip())
            segments.append(Segment(start, start + length))
    return segments


def sentence_pieces(text: str, language: str) -> list[Segment]:
    """An answer's sentences, lines and list items. A bare marker such as "2." stays with what follows.

    >>> text = "Evidence:\\n- stripes\\n- young rock at ridges.Sediment is thin there."
    >>> [text[start:end] for start, end in sentence_pieces(text, "en")]
    ['Evidence:', '- stripes', '- young rock at ridges.', 'Sediment is thin there.']
    """
    cuts = [start for start, _ in sentence_spans(text, language)]
    cuts += [match.end() for match in _LINE_BREAK.finditer(text)]
    cuts += [match.start() for match in _INLINE_BULLET.finditer(text)]
    cuts += _careless_starts(text)
    code = code_spans(text)
    pieces: list[Segment] = []
    for piece in cut_at(text, (cut for cut in cuts if not is_inside(code, cut))):
        if pieces and _is_bare_marker(text, pieces[-1]):
            pieces[-1] = Segment(pieces[-1].start, piece.end)
        else:
            pieces.append(piece)
    return pieces


def clause_pieces(text: str, language: str) -> list[Segment]:
    """As `sentence_pieces`, with each sentence of over 20 words divided into its clauses."""
    code = code_spans(text)
    cuts = []
    for start, end in sentence_pieces(text, language):
        cuts.append(start)
        if len(text[start:end].split()) > LONG_SENTENCE_WORDS:
            for match in _CLAUSE_START[language].finditer(text, start, end):
                cut = match.end()
                if (
                    not is_inside(code, cut)
                    and _is_clause(text[cuts[-1] : cut])
                    and _is_clause(text[cut:end])
                ):
                    cuts.append(cut)
    return cut_at(text, cuts)


def _careless_starts(text: str) -> list[int]:
    matches = list(_CARELESS_START.finditer(text))
    addresses = [match.span() for match in _ADDRESS_OR_CALL.finditer(text)] if matches else []
    return [
        match.end()
        for match in matches
        if not is_inside(addresses, match.end()) and not runs_on(text, (0, match.start() + 1), match.end())
    ]


def _is_bare_marker(text: str, piece: Segment) -> bool:
    return piece.end - piece.start <= 5 and bool(
        (marker := LIST_MARKER.match(text, piece.start)) and marker.end() == piece.end
    )


def _is_clause(stretch: str) -> bool:
    return len(stretch.split(maxsplit=_SHORTEST_CLAUSE_WORDS)) >= _SHORTEST_CLAUSE_WORDS
