"""A course's learning outcomes, each with a short name, from a list, a table or a syllabus."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from eduanalytics import limits
from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.decoding import decode
from eduanalytics.readers.documents import read_content
from eduanalytics.readers.documents.lists import split_goals
from eduanalytics.readers.documents.shapes import BULLET
from eduanalytics.readers.files import File, Source, load
from eduanalytics.readers.kinds import Kind, kind_of
from eduanalytics.readers.tables.book import Book
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.text.blocks import Role
from eduanalytics.text.markup import html_to_text
from eduanalytics.text.phrasing import shortened
from eduanalytics.text.stop_words import STOP_WORDS

OUTCOME_WORD = r"(?:outcome|objective|goal|competenc(?:e|y|ie)|lernziel|lernergebnis)(?:s|e|se)?"

_VERBS = frozenset(
    "analyse analyze apply appreciate articulate assess build calculate carry characterise characterize choose "
    "classify communicate compare compute conduct construct contrast convert create critique define demonstrate "
    "derive describe design determine develop differentiate discuss distinguish draw estimate evaluate examine "
    "explain find formulate identify illustrate implement infer interpret justify know list locate make measure "
    "model name outline perform plot predict prove read recall recognise recognize relate select simplify sketch "
    "solve state summarise summarize synthesise synthesize trace understand use work write".split()
)
_CODE = r"[A-Z]{1,5}[ .-]?\d+(?:[.-]\w{1,3})*|(?:Outcome|Objective|Goal) \d+(?:\.\d+)*"
_CODED = re.compile(rf"\s*(?:{_CODE})(?:[.:)]| [-–—])?\s+(?=[A-ZÀ-Þ])|\s*(?:{_CODE})[.:)]\s+")
_NAMED = re.compile(r"(?P<name>[^:|\t]{2,50}?)(?::\s| [-–—|] |\t)\s*(?P<statement>\S.*)")
_LEAD_IN = re.compile(r"(?:.{0,80}\b(?:able to|students? (?:will|should|can)) |(?:I|you) can )(?=\w)", re.I)
_HEADING = re.compile(
    rf"(?:[^?:|]{{0,60}}\s)?{OUTCOME_WORD}(?:\s*(?:[(:,–—-]|for |of )[^.?|]{{0,50}})?"
    r"|.*\b(?:able to|will|should)\s*[:…]",
    re.IGNORECASE,
)
_COLUMN_HEADING = re.compile(rf"(?:\w+ )?(?:{OUTCOME_WORD}|description|statement|name|title|skill)", re.I)
_LINKS = frozenset(
    "from to in on with for by using at into through within that which when where how as".split()
)
_SMALL = STOP_WORDS["en"] | STOP_WORDS["de"]
_LEADS = _VERBS | _SMALL | set("out difference differences main basic different various simple".split())
_NAME_WORDS, _NAME_CHARACTERS = 6, 70
# A line of so few words is a name, and no statement.
_BARE_WORDS = 4


@dataclass(frozen=True)
class Outcomes:
    """`statements` is by short name. One is empty where the list gave only a name.

    `is_headed` says that the file calls them outcomes or numbers them as such.
    """

    statements: dict[str, str]
    doubts: tuple[Doubt, ...] = ()
    is_headed: bool = False

    @property
    def are_tasks(self) -> bool:
        """Whether most start with a verb such as "explain", as both outcomes and questions may."""
        firsts = [text.split()[0].lower().strip(",") for text in self.statements.values() if text]
        return 2 * sum(word in _VERBS for word in firsts) > len(self.statements)


def read_outcomes(source: Source, replies: Replies | None = None) -> Outcomes:
    """Raises InputError if there are none, or more than a course has.

    >>> read_outcomes(File("", b"LO1 Maps: Read a contour map\\nLO2 Explain how rocks form, and why")).statements
    {'Maps': 'Read a contour map', 'Rocks form': 'Explain how rocks form, and why'}
    """
    file = load(source)
    lines, doubts = _lines(file, replies)
    listed, is_headed = _under_heading(lines)
    entries = split_goals(
        "\n".join(_CODED.sub("- ", line, 1) if _CODED.match(line) else line for line in listed)
    )
    if not entries:
        raise InputError("No outcomes were found.", "Put one on each line.", file=file.name)
    if len(entries) > limits.OUTCOMES:
        problem = f"There are {len(entries):,} outcomes here, over the limit of {limits.OUTCOMES}."
        raise InputError(problem, "Give only this course's list.", file=file.name)
    is_coded = any(re.match(r"\s*[A-Z]?[LC]O[ .-]?\d", line) for line in listed)
    return Outcomes(_named(entries), doubts, is_headed or is_coded)


def short_name(statement: str) -> str:
    """What a statement is about: its first phrase after the verb.

    >>> short_name("Describe and explain the main types of plate boundary.")
    'Types of plate boundary'
    >>> short_name("Convert between units of length, time and speed")
    'Units of length'
    >>> short_name("Describe the structure of membranes and explain what crosses them")
    'Structure of membranes'
    """
    said = _subject(statement)
    ends = (
        at
        for at, (before, word) in enumerate(pairwise(said), 1)
        if at > 1 and (word in _LINKS or word[0] == "(" or before[-1] in ",;:." or _goes_on(before, word))
    )
    if (end := next(ends, len(said))) > _NAME_WORDS:
        end = max((at for at in range(3, _NAME_WORDS + 1) if said[at] in ("of", "and")), default=_NAME_WORDS)
    return _as_name(said[:end])


def _goes_on(before: str, word: str) -> bool:
    """Whether "and" starts another task, or a remark on the subject."""
    return before == "and" and (word in _VERBS or word in ("its", "their", "why", "what"))


def _subject(statement: str) -> list[str]:
    said = statement.split()
    return list(dropwhile(lambda word: word.lower().strip(",") in _LEADS, said)) or said


def _as_name(words: list[str]) -> str:
    kept = list(dropwhile(_SMALL.__contains__, reversed(words)))[::-1] or words
    name = shortened(" ".join(kept).rstrip(".,;:"), _NAME_CHARACTERS)
    return name if name[1:2].isupper() else name[:1].upper() + name[1:]


def _lines(file: File, replies: Replies | None) -> tuple[list[str], tuple[Doubt, ...]]:
    kind = kind_of(file)
    if kind is Kind.WORKBOOK or (kind is Kind.TEXT and file.suffix in (".csv", ".tsv")):
        book = Book(file, replies)
        return _table_lines(next(iter(book.grids(None))).text().tolist()), book.doubts
    if kind is Kind.TEXT and file.suffix in (".txt", ".md", ""):
        decoded = decode(file.content, replies)
        return decoded.text.replace("**", "").splitlines(), decoded.doubts
    content = read_content(file, replies)
    lines, rows = list[list[str]](), dict[int, list[str]]()
    for block in content.blocks:
        if block.cell:
            if block.cell[0] not in rows:
                lines.append(rows.setdefault(block.cell[0], []))
            rows[block.cell[0]].append(block.text)
        elif block.role is not Role.FURNITURE:
            lines.append(["# " * (block.role is Role.HEADING) + "- " * bool(block.depth) + block.text])
    # A PDF's paragraph keeps its line breaks, and only some of them start an outcome.
    unwrapped = (re.sub(r"\n(?=[a-z(])", " ", _row(cells) if len(cells) > 1 else cells[0]) for cells in lines)
    return "\n".join(unwrapped).splitlines(), content.doubts


def _table_lines(rows: list[list[str]]) -> list[str]:
    """The wordiest column, each after its name if a column is headed so, or is the next wordiest."""
    rows = [[" ".join(html_to_text(cell).split()) for cell in row] for row in rows if any(row)]
    start = next((at for at, row in enumerate(rows[:3]) if any(map(_COLUMN_HEADING.fullmatch, row))), -1)
    heads, body = rows[start] if start >= 0 else [], rows[start + 1 :]
    if not body:
        return []
    columns = list(zip(*body, strict=True))
    wordiest, *others = sorted(
        range(len(columns)), key=lambda at: -sum(map(str.isalpha, "".join(columns[at])))
    )
    if heads:
        others = [at for at in others if _COLUMN_HEADING.fullmatch(heads[at])]
    names = [at for at in others if len(set(columns[at])) == len(body)][:1]
    title = ["Outcomes"] * any(re.search(OUTCOME_WORD, head, re.IGNORECASE) for head in heads)
    return title + [_row(row[at] for at in (*names, wordiest)) for row in body]


def _row(cells: Iterable[str]) -> str:
    """A table's row as a list's line, without a cell that only numbers it."""
    kept = [
        cell
        for cell in cells
        if cell and not re.fullmatch(rf"(?:{_CODE}|[\d.]+|#|No|Nr|Code|ID)[.:)]?", cell)
    ]
    return "" if all(map(_COLUMN_HEADING.fullmatch, kept)) else "- " + ": ".join(kept[:2])


def _under_heading(lines: list[str]) -> tuple[list[str], bool]:
    """The lists under headings such as "Learning outcomes", so that a whole syllabus will do. Or else every line."""
    found, inside, items, level = list[str](), False, 0, 0
    for line in filter(str.strip, lines):
        is_item = bool(BULLET.match(line) or _CODED.match(line))
        hashes = len(line) - len(line.lstrip("#"))
        if not is_item and _HEADING.fullmatch(line.strip("# \t")):
            inside, items, level = True, 0, hashes or level
        elif (
            inside
            and found
            and (0 < hashes <= level or (items and not is_item and (hashes or line[0].isupper())))
        ):
            # A line between two stretches of the list only names a unit.
            inside = _names_a_unit(line)
        elif inside:
            found.append(line)
            items += is_item
    return (found, True) if found else (_without_title(lines), False)


def _names_a_unit(line: str) -> bool:
    return bool(re.match(r"#* ?(?:unit|week|module|chapter|topic|part) \w{1,3}\b", line, re.IGNORECASE))


def _without_title(lines: list[str]) -> list[str]:
    """A list whose items are marked starts at the first of them."""
    marked = [at for at, line in enumerate(lines) if BULLET.match(line) or _CODED.match(line)]
    return lines[marked[0] :] if len(marked) > 1 else lines


def _named(entries: list[str]) -> dict[str, str]:
    given, statements = [], []
    for entry in entries:
        named = _NAMED.fullmatch(entry)
        if named and (len(named["name"].split()) > 6 or _LEAD_IN.match(named["name"])):
            named = None
        text = named["statement"] if named else entry
        text = text[lead.end() :] if (lead := _LEAD_IN.match(text)) else text
        is_name = not named and len(text.split()) <= _BARE_WORDS
        given.append(named["name"] if named else text.rstrip(".;,") if is_name else "")
        statements.append("" if is_name else text[0].upper() + text[1:])
    names = [name or short_name(text) for name, text in zip(given, statements, strict=True)]
    uses = Counter(name.casefold() for name in names)
    longer = (
        _as_name(_subject(text)[: 2 * _NAME_WORDS]) if text and uses[name.casefold()] > 1 else name
        for name, text in zip(names, statements, strict=True)
    )
    return dict(zip(made_unique(longer), statements, strict=True))
