"""Learning goals and place names, one to a line or a row."""

import re
from collections.abc import Iterable

from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.decoding import decode
from eduanalytics.readers.documents.formats import read_content
from eduanalytics.readers.documents.shapes import BULLET
from eduanalytics.readers.files import File, Source, load
from eduanalytics.readers.kinds import Kind, kind_of
from eduanalytics.text.blocks import Role
from eduanalytics.text.markup import html_to_text

OUTCOME_WORD = r"(?:outcome|objective|goal|competenc(?:e|y|ie)|lernziel|lernergebnis)(?:s|e|se)?"

TASK_VERBS = frozenset(
    "analyse analyze apply appreciate articulate assess build calculate carry characterise characterize choose "
    "classify communicate compare compute conduct construct contrast convert create critique define demonstrate "
    "derive describe design determine develop differentiate discuss distinguish draw estimate evaluate examine "
    "explain find formulate identify illustrate implement infer interpret justify know list locate make measure "
    "model name outline perform plot predict prove read recall recognise recognize relate select simplify sketch "
    "solve state summarise summarize synthesise synthesize trace understand use work write".split()
)
_CODE = r"[A-Z]{1,5}[ .-]?\d+(?:[.-]\w{1,3})*|(?:Outcome|Objective|Goal) \d+(?:\.\d+)*"
_CODED = re.compile(rf"\s*(?:{_CODE})(?:[.:)]| [-–—])?\s+(?=[A-ZÀ-Þ])|\s*(?:{_CODE})[.:)]\s+")
_HEADING = re.compile(
    rf"(?:[^?:|]{{0,60}}\s)?{OUTCOME_WORD}(?:\s*(?:[(:,–—-]|for |of )[^.?|]{{0,50}})?"
    r"|.*\b(?:able to|will|should)\s*[:…]",
    re.IGNORECASE,
)
_COLUMN_HEADING = re.compile(rf"(?:\w+ )?(?:{OUTCOME_WORD}|description|statement|name|title|skill)", re.I)
_NUMBERING = re.compile(r"(?:(?:[A-Z]?LO|Goal|Ziel) ?\d+(?:\.\d+)*[.:)]?|\d+(?:\.\d+)+[.:)]?) +(?=[A-ZÄÖÜ])")
_UNIT = re.compile(
    r"#* ?(?:unit|week|module|chapter|topic|part|lesson|lecture|session|day|section|woche|kapitel|einheit)s?"
    r" (?:\d+(?:[.–-]\d+)?|[IVX]{1,4}|[A-H]|one|two|three|four|five|six|seven|eight|nine|ten)\b[\s.:)–—-]*",
    re.I,
)
_LIST_TITLE = re.compile(
    r"#+ .*|[\W\d_]*|(?:(?:course|learning|unit) )*(?:goal|objective|outcome|standard|lernziel)[se]?"
    r"|[^?]{1,40} (?:course|learning) (?:goals|objectives|outcomes)"
    r"|description|beschreibung|(?:place ?)?names?|places?|orte?|.*\b(?:able to|students will)[.…]*",
    re.I,
)
# A line this long may have been wrapped by its page.
_FULL_LINE = 60
_NOT_WORDING = re.compile(r"\*\*|[\x00-\x08\x0e-\x1b\xad\u200b\ufeff]")
_CONNECTIVES = frozenset(
    "a an the of and or to in on for with between from by its their der die das und von".split()
)
_GEONAMES_COLUMNS = 19


class Entries(list[str]):
    """A list as it was read, with the doubts about its file.

    Attributes:
        headings: The lines that were taken to head the list or a part of it.
        is_headed: Whether the file calls them outcomes, or numbers them as such.
    """

    def __init__(self, entries: Iterable[str], doubts: tuple[Doubt, ...] = ()) -> None:
        super().__init__(entries)
        self.doubts, self.headings, self.is_headed = doubts, list[str](), False


def split_goals(text: str) -> Entries:
    """The distinct lines of a list, without its headings, bullets and numbers.

    >>> goals = split_goals("Week 3\\n1. Read a seismogram\\n- Locate an\\n  epicentre\\npH and buffers")
    >>> goals, goals.headings
    (['Read a seismogram', 'Locate an epicentre', 'pH and buffers'], ['Week 3'])
    """
    goals, headings, open_line = list[str](), list[str](), ""
    for line in _NOT_WORDING.sub("", text).splitlines():
        marker = BULLET.match(line) or _NUMBERING.match(line)
        goal = " ".join(line[marker.end() if marker else 0 :].split())
        if (unit := _UNIT.match(goal)) and _sets_a_task(goal[unit.end() :]):
            goal = goal[unit.end() :]
        if open_line and not marker and _goes_on(open_line, line):
            goals[-1] += f" {goal}"
            open_line = line
        elif _is_heading(goal):
            headings += [goal] * any(map(str.isalpha, goal))
            open_line = ""
        else:
            goals.append(goal)
            open_line = line if marker else ""
    entries = Entries(dict.fromkeys(goals))
    entries.headings = headings
    return entries


def listed_goals(file: File, replies: Replies | None) -> Entries:
    """The goals or outcomes of a list, a table or a whole syllabus. There may be none."""
    lines, doubts = _lines(file, replies)
    listed, is_headed = _under_heading(lines)
    entries = split_goals(
        "\n".join(_CODED.sub("- ", line, 1) if _CODED.match(line) else line for line in listed)
    )
    entries.doubts = doubts
    entries.is_headed = is_headed or any(re.match(r"\s*[A-Z]?[LC]O[ .-]?\d", line) for line in listed)
    return entries


def read_goals(source: Source, replies: Replies | None = None) -> Entries:
    """Goals from a list in any reading format, a table or a syllabus. Raises InputError if there are none.

    >>> from io import BytesIO
    >>> read_goals(BytesIO(b"Learning goals\\n- Read a seismogram"))
    ['Read a seismogram']
    """
    return _entries(load(source), replies, "goals")


def read_places(source: Source, replies: Replies | None = None) -> Entries:
    """Place names from a list or a GeoNames dump, which repeats a name for each place that bears it.

    Raises InputError if there are none.
    """
    file = load(source)
    if file.content.partition(b"\n")[0].count(b"\t") == _GEONAMES_COLUMNS - 1:
        decoded = decode(file.content, replies)
        return Entries(
            (row.split("\t", 2)[1] for row in decoded.text.split("\n") if "\t" in row), decoded.doubts
        )
    return _entries(file, replies, "place names")


def _entries(file: File, replies: Replies | None, what: str) -> Entries:
    if entries := listed_goals(file, replies):
        return entries
    raise InputError(f"No {what} were found.", "Put one on each line.", file=file.name)


def _sets_a_task(line: str) -> bool:
    return line.partition(" ")[0].lower().strip(",") in TASK_VERBS and " " in line


def _is_heading(line: str) -> bool:
    if _sets_a_task(line):
        return False
    unit = _UNIT.match(line)
    is_unit = unit and not line[unit.end() :][:1].islower()
    return bool(is_unit or line.endswith(":") or _LIST_TITLE.fullmatch(line))


def _goes_on(before: str, line: str) -> bool:
    """Whether a line with no bullet is the rest of the one before it."""
    before, words = before.rstrip(), line.split()
    if not words or before.endswith((".", ";", "?")):
        return False
    if before.endswith(",") or before.split()[-1] in _CONNECTIVES:
        return words[0][0].islower() or not _sets_a_task(line.strip())
    is_wrapped = line[0].isspace() or len(before) >= _FULL_LINE or words[0] in _CONNECTIVES
    return is_wrapped and words[0].islower() and not _sets_a_task(line.strip())


def _lines(file: File, replies: Replies | None) -> tuple[list[str], tuple[Doubt, ...]]:
    kind = kind_of(file)
    if kind is Kind.WORKBOOK or (kind is Kind.TEXT and file.suffix in (".csv", ".tsv")):
        from eduanalytics.readers.tables.book import Book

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
            inside = bool(_UNIT.match(line))
        elif inside:
            found.append(line)
            items += is_item
    return (found, True) if found else (_without_title(lines), False)


def _without_title(lines: list[str]) -> list[str]:
    """A list whose items are marked starts at the first of them."""
    marked = [at for at, line in enumerate(lines) if BULLET.match(line) or _CODED.match(line)]
    return lines[marked[0] :] if len(marked) > 1 else lines
