"""Which numbered lines start a problem, and which are options, steps or a line that wrapped.

Every numbered line is given one of these roles, and the least surprising assignment wins: a beam search
over costs, in which a problem's number usually follows the last one's and is written in the same way.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from eduanalytics.readers.problems.papers.signs import HEADING, OPTION, SECTION, WORD, lines_matching

_START = rf"^(?P<indent>[ \t]*+)(?:{HEADING}|\#{{1,6}}\ )?(?P<bold>\*\*)?"
_WORDED = re.compile(
    rf"""{_START} (?:•\ | (?:\[image\]\ ?)++ | [A-Z][a-z]{{2,12}}\ (?=[a-zA-Z]{{4,9}}\ \d+:))?
    (?P<style>(?i:{WORD})) \.?\ ?(?:\#|(?i:no|nr|n°)\.?\ ?)? (?P<number>\d{{1,6}}(?:\.\d{{1,3}})*+)
    (?: \*\*)? (?: [.):]++(?:\*\*)? | \ ?[-–—]\  | (?=[ \t]*+(?:$|[^a-z,\s]))(?![\w-]) ) [ \t]*+""",
    re.MULTILINE | re.VERBOSE,
)
_PLAIN = re.compile(
    rf"""{_START} (?:_{{2,20}}\ *)? [(\[]? (?P<number>\d{{1,6}})
    (?P<style> (?:\.\)|\.-|[.):\]])(?=[\s*]|[^\W\d]{{2}}|\Z) | [、．] | \ [-–](?=\ [^\W\d]{{2}})
             | (?=[ \t]++(?:[A-ZÀ-Þ][a-zß-ÿ ]|\(a\))) )
    (?(bold)(?:\*\*)?) [ \t]*+""",
    re.MULTILINE | re.VERBOSE,
)
_DOTTED = re.compile(
    rf"{_START}(?P<number>\d{{1,3}}(?:\.\d{{1,3}}){{1,2}})(?P<style>[.):]?)[ \t]++(?=[A-ZÀ-Þ][a-zß-ÿ ]|\()",
    re.MULTILINE,
)
_BEAM = 6
_LONGEST_LIST = 8
_LOOK = 300


class Start(NamedTuple):
    """A problem's number, the offsets of its line and of its text, and how it is written."""

    number: str
    line: int
    text: int
    style: str
    indent: int


class _Line(NamedTuple):
    start: Start
    value: int
    asks: bool
    follows_question: bool
    follows_heading: bool


class _Path(NamedTuple):
    """`taken` is a linked list of the starts so far, the last in front."""

    cost: float
    problem: _Line | None
    inner: _Line | None
    taken: tuple[Start, "object"] | None


def candidates(text: str) -> list[Start]:
    """The lines that are numbered in the way that counts: with a word such as Question, if several are."""
    worded = _starts(_WORDED, text)
    if len(worded) > 1 or (worded and text.startswith(HEADING, worded[0].line)):
        return worded
    plain, dotted = _starts(_PLAIN, text), _starts(_DOTTED, text)
    if worded and (not plain or worded[0].line < plain[0].line) and worded[0].text < _LOOK:
        return worded + plain if plain and plain[0].number == "2" else worded
    return dotted if len(dotted) > 1 and sum(bool(start.style) for start in plain) < 2 else plain


def problem_starts(text: str, numbered: list[Start]) -> list[Start]:
    r"""Those of the candidates that start a problem.

    >>> text = "1. Which is largest?\n1) Mars\n2) Jupiter\n2. Which is nearest?"
    >>> [text[start.text :].split("\n")[0] for start in problem_starts(text, candidates(text))]
    ['Which is largest?', 'Which is nearest?']
    """
    if numbered and (numbered[0].style.isalpha() or "." in numbered[0].number):
        return _without_repeats(text, numbered)
    is_regular = all(
        start.number == str(position) and start[3:] == numbered[0][3:]
        for position, start in enumerate(numbered, 1)
    )
    if is_regular and numbered and numbered[0].style and not _line(text, numbered[0]).follows_question:
        return numbered
    paths = [_Path(0, None, None, None)]
    for start in numbered:
        line = _line(text, start)
        best: dict[tuple[object, object], _Path] = {}
        for path in sorted((new for old in paths for new in _steps(old, line)), key=lambda path: path.cost):
            best.setdefault((path.problem, path.inner), path)
        paths = list(best.values())[:_BEAM]
    starts, taken = [], paths[0].taken
    while taken:
        starts.append(taken[0])
        taken = taken[1]  # type: ignore[assignment]
    return starts[::-1]


def breaks_in(starts: list[Start]) -> list[Start]:
    """The starts whose number is not greater than the one before."""
    return [after for before, after in pairwise(starts) if _order(after) <= _order(before)]


def _order(start: Start) -> list[int]:
    return [*map(int, start.number.split("."))]


def _starts(pattern: re.Pattern[str], text: str) -> list[Start]:
    return [
        Start(found["number"], *found.span(), found["style"].lower(), len(found["indent"]))
        for found in lines_matching(pattern, text)
    ]


def _without_repeats(text: str, starts: list[Start]) -> list[Start]:
    """Leave out "Question 2 (continued)", and "Question 2.1" under "Question 2"."""
    kept = starts[:1]
    for start in starts[1:]:
        is_part = start.number.startswith(f"{kept[-1].number}.")
        goes_on = re.match(r"\W*(?:cont|forts|suite)", text[start.text : start.text + 20], re.IGNORECASE)
        if not (is_part or (goes_on and start.number == kept[-1].number)):
            kept.append(start)
    return kept


def _line(text: str, start: Start) -> _Line:
    own, _, rest = text[start.text : start.text + _LOOK].strip().partition("\n")
    above = text[max(start.line - _LOOK, 0) : start.line]
    asks = own.endswith(("?", ":", "？")) or len(own.split()) > 4 or bool(OPTION.match(rest.lstrip()))
    previous = above.rstrip().rpartition("\n")[2]
    follows_question = previous.endswith(("?", "？")) and not _PLAIN.match(above.strip())
    return _Line(start, int(start.number), asks, follows_question, bool(SECTION.search(above)))


def _steps(path: _Path, line: _Line) -> list[_Path]:
    # A bare number is far more often the first word of a line.
    as_text = 2.5 if line.start.style else 0.7
    return [
        _Path(path.cost + _as_problem(path.problem, line), line, None, (line.start, path.taken)),
        path._replace(cost=path.cost + _as_inner(path, line), inner=line),
        path._replace(cost=path.cost + as_text),
    ]


def _as_problem(last: _Line | None, line: _Line) -> float:
    cost = 0.3 * (not line.asks)
    if last is None:
        is_option = line.follows_question and not line.asks
        return cost + (line.value > 1) + 1.5 * is_option + 0.8 * (not line.start.style)
    cost += 1.5 * (line.start.style != last.start.style) + (abs(line.start.indent - last.start.indent) > 1)
    if line.value == last.value + 1:
        return cost
    if line.value == 1:
        # Markdown numbers every item 1.
        return cost + (0.5 if line.follows_heading else 1.5 if last.value == 1 else 2.5)
    if line.value > last.value:
        return cost + (1.5 if line.value < last.value + 20 else 2.2)
    return cost + (1.8 if line.value == last.value else 3)


def _as_inner(path: _Path, line: _Line) -> float:
    if line.value == 1:
        cost = 0.3 if line.follows_question else 1.0 if path.problem else 3.0
    elif path.inner and line.value == path.inner.value + 1 and line.start.style == path.inner.start.style:
        cost = float(line.value > _LONGEST_LIST)
    else:
        return float("inf")
    if path.problem is None:
        return cost + 0.2 + 0.5 * line.asks
    is_alike = line.start.style == path.problem.start.style and line.start.indent <= path.problem.start.indent
    return cost + (0.5 + 0.5 * line.asks if is_alike else 0.05)
