"""Columns that belong to one question: "X - Max Points", "X (Possible)", "points.3" or "Q1 answer"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.vocabulary import fold, words

SCORE = words(
    "score, points, pts, mark, marks, grade, earned, points earned, earned points, earned pts, awarded,"
    "marks awarded, obtained, marks obtained, real, raw, punkte, punktzahl, erreicht, puntos, pontos,"
    "punti, punten, nota, brut"
)
_KINDS = {
    "score": SCORE,
    "out_of": vocabulary.MAXIMUM | words("poss, poss pts, möglich, posible, possível, max grade"),
    "response": words(
        "answer, ans, response, responses, student response, student responses, student answer, choice,"
        "option, options, selected, antwort, réponse, respuesta, resposta, risposta, antwoord"
    ),
    "key": words(
        "key, answer key, primary answer, correct answer, correct response, correct option, right answer,"
        "solution, lösung"
    ),
    "other": vocabulary.REMARK
    | vocabulary.TIME_WORDS
    | words(
        "submission time, lateness h m s, time, time s, time min, time spent, date, status, attempts,"
        "tries, grader, marker, %, percent, percentage, letter, prozent, note, porcentaje, porcentagem,"
        "pourcentage, percentuale"
    ),
}
_KIND_OF = {word: kind for kind, listing in _KINDS.items() for word in listing}
_TOKEN = re.compile(r"[^\W\d_]+|\d+|%")
_JOINTS = " \n-–—:,._/|([{"
_LONGEST_FACET = 4


@dataclass(frozen=True)
class Facets:
    """One question's columns, and its heading without the words that tell them apart."""

    stem: str
    score: int
    out_of: int | None = None
    response: int | None = None
    key: int | None = None
    others: tuple[int, ...] = ()

    @property
    def companions(self) -> list[int]:
        """Its columns that do not hold the marks."""
        return [at for at in (self.out_of, self.response, self.key, *self.others) if at is not None]


def find_facets(header: list[str]) -> dict[int, Facets]:
    """The questions that have several columns, by the column of their marks.

    >>> find_facets(["Name", "Essay", "Essay - Max Points"])
    {1: Facets(stem='Essay', score=1, out_of=2, response=None, key=None, others=())}
    """
    splits = [list(_splits(heading)) for heading in header]
    sharing = Counter(key for own in splits for key in {_key(stem) for stem, _ in own})
    groups: dict[tuple[str, ...], list[tuple[int, str, str]]] = defaultdict(list)
    for column, own in enumerate(splits):
        # The longest known facet first: "Q1 correct answer" is no answer to "Q1 correct".
        known = [(stem, _KIND_OF[rest]) for stem, rest in own if rest in _KIND_OF and sharing[_key(stem)] > 1]
        stem, kind = min(known, key=lambda split: len(split[0]), default=(header[column], "bare"))
        groups[_key(stem)].append((column, stem, kind))
    found = {key: facets for key, group in groups.items() if key and (facets := _facets(group))}
    return {facets.score: facets for facets in _with_unknown(found, splits, header)}


def is_facet_of(heading: str, question: str) -> bool:
    """Whether a heading is a question's with more words, in any language, or with others in its last bracket.

    >>> is_facet_of("Q1 nejvíce", "Q1"), is_facet_of("Essay (%)", "Essay (body)"), is_facet_of("Q1a", "Q1")
    (True, True, False)
    """
    stem, own = _key(question), _key(heading)
    if stem and own[: len(stem)] == stem:
        rest = "".join(own[len(stem) :])
    elif question.endswith(")") and question.rpartition(" (")[0] == heading.rpartition(" (")[0] != "":
        rest = fold(heading.rpartition(" (")[2])
    else:
        return False
    return (
        (rest == "%" or len(rest) > 3)
        and not any(map(str.isdigit, rest))
        and not vocabulary.is_bonus(heading)
    )


def without_score_word(heading: str) -> str:
    """A heading without a bracket that only says that it holds points, as in "Essay (Real)"."""
    stem, bracket, rest = heading.rpartition(" (")
    return stem if bracket and rest.endswith(")") and fold(rest) in SCORE else heading


@lru_cache(maxsize=2**12)
def _key(stem: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(stem.casefold()))


def _splits(heading: str) -> Iterator[tuple[str, str]]:
    """Each way to take a few words off either end: what is left, and those words folded."""
    tokens = list(_TOKEN.finditer(heading))
    yield heading, ""
    for size in range(1, min(_LONGEST_FACET + 1, len(tokens))):
        cut = tokens[-size].start()
        yield heading[:cut].rstrip(_JOINTS), fold(heading[cut:])
        yield heading[tokens[size].start() :], fold(heading[: tokens[size].start()])


def _facets(group: list[tuple[int, str, str]]) -> Facets | None:
    first = {kind: column for column, _, kind in reversed(group)}
    if len(first) < 2 or len(first) + sum(kind == "other" for *_, kind in group[1:]) < len(group):
        return None
    if "score" in first and "bare" in first:
        first.setdefault("response", first["bare"])
    if (score := first.get("score", first.get("bare"))) is None:
        return None
    stem = next(stem for column, stem, _ in group if column == score)
    out_of, response, key = map(first.get, ("out_of", "response", "key"))
    others = tuple(column for column, *_ in group if column not in (score, out_of, response, key))
    return Facets(stem, score, out_of, response, key, others)


def _with_unknown(
    found: dict[tuple[str, ...], Facets], splits: list[list[tuple[str, str]]], header: list[str]
) -> Iterator[Facets]:
    """With the columns of any other facet that every question has, where the marks' own column says "score"."""
    taken = {column for facets in found.values() for column in (facets.score, *facets.companions)}
    stems = {key for key, facets in found.items() if facets.stem != header[facets.score]}
    unknown: dict[str, dict[tuple[str, ...], int]] = defaultdict(dict)
    for column, own in enumerate(splits):
        for stem, rest in own if column not in taken else ():
            if _key(stem) in stems and len(rest) > 2 and not vocabulary.is_bonus(header[column]):
                unknown[rest][_key(stem)] = column
    shared = [columns for columns in unknown.values() if len(columns) == len(stems) > 1]
    for key, facets in found.items():
        yield replace(
            facets, others=(*facets.others, *(columns[key] for columns in shared if key in columns))
        )
