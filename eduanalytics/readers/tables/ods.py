"""OpenDocument spreadsheets (.ods), streamed.

The format writes equal neighbours once, with a count. calamine expands them all as it opens the file, and
odfpy holds the whole document, so neither can be stopped at a limit.
"""

import datetime
from collections.abc import Iterator
from functools import lru_cache

from lxml import etree

from eduanalytics.readers.files import File, opened_zip
from eduanalytics.readers.tables.builder import GridBuilder
from eduanalytics.readers.tables.workbooks import cell_text, refusing_damage

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("office", "style", "table", "text")
)
_SHEET, _ROW, _SHEET_STYLE = f"{_TABLE}table", f"{_TABLE}table-row", f"{_STYLE}table-properties"
_ROW_REPEATS, _COLUMN_REPEATS = f"{_TABLE}number-rows-repeated", f"{_TABLE}number-columns-repeated"
_NUMBER, _DATE, _TRUTH = f"{_OFFICE}value", f"{_OFFICE}date-value", f"{_OFFICE}boolean-value"
_PARAGRAPH, _SPACES = f"{_TEXT}p", f"{_TEXT}s"
_WHITE_SPACE = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_MOST_SPACES = 100

_Run = tuple[str, int]
"""A text, and how many neighbouring cells have it."""


class Ods:
    def __init__(self, file: File) -> None:
        self._file = file
        self._rows: dict[str, list[tuple[range, list[_Run]]]] = {}
        with refusing_damage(file):
            hidden = self._parse()
        self.names = tuple(sorted(self._rows, key=hidden.__contains__))

    def read(self, name: str, builder: GridBuilder) -> None:
        rows = self._rows[name]
        builder.check_cells(sum(len(numbers) * sum(times for _, times in runs) for numbers, runs in rows))
        for numbers, runs in rows:
            cells = [text for text, times in runs for _ in range(times)]
            for number in numbers:
                builder.add_row(number, cells)

    def _parse(self) -> set[str]:
        """Keep each sheet's filled rows, unexpanded, and give the names of the hidden sheets."""
        hiding_styles, hidden = set[str | None](), set[str]()
        rows: list[tuple[range, list[_Run]]] = []
        number, shared = 1, dict[_Run, _Run]()
        for element in self._elements():
            if element.tag == _ROW:
                numbers = range(number, number := number + int(element.get(_ROW_REPEATS, 1)))
                if runs := _runs(element):
                    rows.append((numbers, list(map(shared.setdefault, runs, runs))))
            elif element.tag == _SHEET:
                self._rows[name := element.get(f"{_TABLE}name", "")] = rows
                rows, number = [], 1
                if element.get(f"{_TABLE}style-name") in hiding_styles:
                    hidden.add(name)
            elif element.get(f"{_TABLE}display") == "false":
                hiding_styles.update(
                    style.get(f"{_STYLE}name") for style in element.iterancestors(f"{_STYLE}style")
                )
            element.clear()
        return hidden

    def _elements(self) -> Iterator[etree._Element]:
        with opened_zip(self._file) as archive:
            tags = (_ROW, _SHEET, _SHEET_STYLE)
            for _, element in etree.iterparse(archive.open("content.xml"), tag=tags, resolve_entities=False):
                yield element


def _runs(row: etree._Element) -> list[_Run]:
    runs = [(_cell(cell), max(int(cell.get(_COLUMN_REPEATS, 1)), 0)) for cell in row]
    while runs and not runs[-1][0]:
        runs.pop()
    return runs


def _cell(cell: etree._Element) -> str:
    if number := cell.get(_NUMBER):
        return _number_text(number)
    if date := cell.get(_DATE):
        return cell_text(datetime.datetime.fromisoformat(date))
    if truth := cell.get(_TRUTH):
        return truth.upper()
    # Only its own paragraphs: a comment has some too.
    return "\n".join(map(_text, cell.iterchildren(_PARAGRAPH))) or cell.get(f"{_OFFICE}string-value", "")


@lru_cache(maxsize=2**10)
def _number_text(number: str) -> str:
    return cell_text(float(number))


def _text(element: etree._Element) -> str:
    if element.tag == _SPACES:
        return " " * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    start = _WHITE_SPACE.get(str(element.tag), element.text or "")
    return start + "".join(_text(child) + (child.tail or "") for child in element)
