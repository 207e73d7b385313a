"""Learning goals and place names, one to a line or a row."""

import re
from collections.abc import Iterable

from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.decoding import decode
from eduanalytics.readers.documents.formats import read_document
from eduanalytics.readers.documents.shapes import BULLET
from eduanalytics.readers.files import File, Source, load
from eduanalytics.readers.kinds import Kind, kind_of

_TABLES = (".csv", ".tsv")
_TYPED = (".txt", ".md", "")
_NUMBERING = re.compile(r"(?:(?:LO|Goal|Ziel) ?\d+(?:\.\d+)*[.:)]?|\d+(?:\.\d+)+[.:)]?) +(?=[A-ZÄÖÜ])")
_LIST_TITLE = re.compile(
    r"#.*|.*:|[\W\d_]*|(?:(?:course|learning|unit) )*(?:goal|objective|outcome|standard|lernziel)[se]?"
    r"|description|beschreibung|(?:place ?)?names?|places?|orte?",
    re.I,
)
_NOT_WORDING = re.compile(r"\*\*|[\x00-\x08\x0e-\x1b\xad\u200b\ufeff]")
_GEONAMES_COLUMNS = 19


class Entries(list[str]):
    """A list as it was read, with the doubts about its file."""

    def __init__(self, entries: Iterable[str], doubts: tuple[Doubt, ...] = ()) -> None:
        super().__init__(entries)
        self.doubts = doubts


def split_goals(text: str) -> list[str]:
    """The distinct lines of a list, without its title, bullets and numbers.

    >>> split_goals("You will be able to:\\n1. Read a seismogram\\n- Locate an\\n  epicentre")
    ['Read a seismogram', 'Locate an epicentre']
    """
    goals: list[str] = []
    bulleted = False
    for line in _NOT_WORDING.sub("", text).splitlines():
        marker = BULLET.match(line) or _NUMBERING.match(line)
        goal = " ".join(line[marker.end() if marker else 0 :].split())
        if bulleted and not marker and goal[:1].islower():
            goals[-1] += f" {goal}"
        elif _LIST_TITLE.fullmatch(goal):
            bulleted = False
        else:
            goals.append(goal)
            bulleted = bool(marker)
    return list(dict.fromkeys(goals))


def read_goals(source: Source, replies: Replies | None = None) -> Entries:
    """Goals from a list in any reading format, or from the wordiest column of a table.

    Raises InputError if there are none.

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
    kind = kind_of(file)
    if kind is Kind.WORKBOOK or (kind is Kind.TEXT and file.suffix in _TABLES):
        text, doubts = _wordiest_column(file, replies)
    elif kind is Kind.TEXT and file.suffix in _TYPED:
        decoded = decode(file.content, replies)
        text, doubts = decoded.text, decoded.doubts
    else:
        document = read_document(file, replies)
        text, doubts = "\n".join(paragraph.text for paragraph in document.paragraphs), document.doubts
    if entries := split_goals(text):
        return Entries(entries, doubts)
    raise InputError(f"No {what} were found.", "Put one on each line.", file=file.name)


def _wordiest_column(file: File, replies: Replies | None) -> tuple[str, tuple[Doubt, ...]]:
    from eduanalytics.readers.tables.book import Book

    book = Book(file, replies)
    columns = [column for grid in book.grids(None) for column in grid.text().T]
    wordiest = max(columns, key=lambda column: sum(map(str.isalpha, "".join(column))))
    return "\n".join(" ".join(cell.split()) for cell in wordiest), book.doubts
