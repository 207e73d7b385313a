"""Rows of text from xlsx, xls and ods workbooks.

calamine allocates a sheet's whole used range, so one stray cell at XFD5000 would cost gigabytes.
The extent of each zipped sheet is therefore measured first, from its XML.
"""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.readers.delimited import CELL_BREAK
from eduanalytics.readers.files import File, damaged

_HARMLESS_AREA = 2_000_000
_LARGEST_AREA = 2 * limits.MARKS
_XML_BYTES_PER_CELL = 10  # No filled cell takes less, so a larger area is mostly empty.
_REFERENCE = re.compile(rb"""( r=["'])([A-Z]{1,3})(\d{1,7})\b""")
_ROW_END = re.compile(rb"</(?:\w{1,9}:)?row>")
_EMPTY_CELL = re.compile(rb"<(?:\w{1,9}:)?c [^<>]*/>")
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_PARSER = etree.XMLParser(resolve_entities=False)


@dataclass(frozen=True)
class Sheet:
    """A sheet's rows, joined by `CELL_BREAK`. If gaps were closed up, the numbers say where each line was."""

    rows: Iterable[str]
    row_numbers: Sequence[int] = ()
    column_numbers: Sequence[int] = ()


def column_letters(number: int) -> str:
    """A spreadsheet's name for a column, counted from 1.

    >>> column_letters(1), column_letters(28), column_letters(16384)
    ('A', 'AB', 'XFD')
    """
    return column_letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


class Workbook:
    """A workbook whose sheets are read one at a time. `names` lists hidden sheets last."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._kept: dict[str, tuple[list[int], list[int]]] = {}
        with self._refusing_damage():
            content = self._without_gaps() if file.is_zip else file.content
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.names = tuple(sheet.name for sheet in sheets)

    def sheet(self, name: str) -> Sheet:
        """One sheet, from cell A1."""
        with self._refusing_damage():
            rows = self._book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False, preserve_errors=True
            )
        return Sheet(map(_row_text, rows), *self._kept.get(name, ((), ())))

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (CalamineError, zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError):
            raise damaged(self._file) from None
        except (EOFError, KeyError, OSError, OverflowError, RuntimeError, ValueError):
            raise damaged(self._file) from None
        except BaseException as error:
            # A panic in calamine's Rust arrives as a class that cannot be imported.
            if type(error).__name__ == "PanicException":
                raise damaged(self._file) from None
            raise

    def _without_gaps(self) -> bytes:
        """The workbook, with the empty rows and columns of any vast, sparse sheet closed up."""
        archive = zipfile.ZipFile(io.BytesIO(self._file.content))
        if "content.xml" in archive.namelist():
            self._check_area(*_ods_extent(archive))
            return self._file.content
        rewritten = {}
        for name, member in _xlsx_sheets(archive).items():
            xml = archive.read(member)
            height, width = _xlsx_extent(xml)
            if height * width > max(_HARMLESS_AREA, len(xml) // _XML_BYTES_PER_CELL):
                rewritten[member], rows, columns = _close_gaps(xml)
                self._kept[name] = rows, columns
                height, width = len(rows), len(columns)
            self._check_area(height, width)
        if not rewritten:
            return self._file.content
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as copy:
            for member in dict.fromkeys(archive.namelist()):
                copy.writestr(member, rewritten.get(member) or archive.read(member))
        return content.getvalue()

    def _check_area(self, height: int, width: int) -> None:
        if height * width > _LARGEST_AREA:
            raise InputError(
                f"A sheet spans {height:,} x {width:,} cells, over the limit of {_LARGEST_AREA:,}.",
                "Delete any stray cell far from the table, or copy the table to a new workbook.",
                file=self._file.name,
            )


def _row_text(row: Sequence[Any]) -> str:
    if row[:1] == [""] and row.count("") == len(row):
        return ""
    try:
        return CELL_BREAK.join(map(_cell_text, row))
    except TypeError:
        # An error such as #DIV/0! cannot be a cache's key.
        return CELL_BREAK.join(
            cell.value if isinstance(cell, CellError) else _cell_text(cell) for cell in row
        )


@lru_cache(maxsize=2**16, typed=True)
def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds")
    return str(value).replace("\r\n", "\n").replace(CELL_BREAK, "")


def _xlsx_sheets(archive: zipfile.ZipFile) -> dict[str, str]:
    """Each sheet's name, and the member that holds it."""
    members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    links = etree.fromstring(archive.read(members["xl/_rels/workbook.xml.rels"]), _PARSER)
    targets = {
        link.get("Id"): str(link.get("Target")).lower().lstrip("/").removeprefix("xl/") for link in links
    }
    book = etree.fromstring(archive.read(members["xl/workbook.xml"]), _PARSER)
    return {
        str(sheet.get("name")): members[f"xl/{targets[str(link)]}"]
        for sheet in book.iter("{*}sheet")
        for attribute, link in sheet.items()
        if str(attribute).endswith("}id") and link
    }


def _xlsx_extent(xml: bytes) -> tuple[int, int]:
    """The last row and column. Cells are in order, so only the last of each row is looked at."""
    height = width = start = 0
    for row_end in _ROW_END.finditer(xml):
        last = max(xml.rfind(b' r="', start, row_end.start()), xml.rfind(b" r='", start, row_end.start()))
        if last >= 0 and (cell := _REFERENCE.match(xml, last)):
            height, width = max(height, int(cell[3])), max(width, _column_number(cell[2]))
        start = row_end.end()
    return height, width


def _close_gaps(xml: bytes) -> tuple[bytes, list[int], list[int]]:
    """The sheet with its filled rows and columns renumbered from 1, and the numbers they had."""
    xml = _EMPTY_CELL.sub(b"", xml)
    rows = sorted({int(cell[3]) for cell in _REFERENCE.finditer(xml)})
    columns = sorted({cell[2] for cell in _REFERENCE.finditer(xml)}, key=_column_number)
    new_row = {row: b"%d" % number for number, row in enumerate(rows, 1)}
    new_column = {column: column_letters(number).encode() for number, column in enumerate(columns, 1)}
    xml = _REFERENCE.sub(lambda cell: cell[1] + new_column[cell[2]] + new_row[int(cell[3])], xml)
    return xml, rows, [_column_number(column) for column in columns]


@lru_cache(maxsize=2**14)
def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_extent(archive: zipfile.ZipFile) -> tuple[int, int]:
    """The last filled row and column of the largest sheet, counting runs of repeats."""
    extents = [(0, 0)]
    row_number = height = width = 0
    tags = (f"{_ODS}table-row", f"{_ODS}table")
    for _, element in etree.iterparse(archive.open("content.xml"), tag=tags, resolve_entities=False):
        if element.tag == f"{_ODS}table":
            extents.append((height, width))
            row_number = height = width = 0
            continue
        row_number += int(element.get(f"{_ODS}number-rows-repeated", 1))
        column_number = 0
        for cell in element:
            column_number += int(cell.get(f"{_ODS}number-columns-repeated", 1))
            if len(cell) or any("value-type" in attribute for attribute in cell.attrib):
                height, width = row_number, max(width, column_number)
        element.clear()
    return max(extents, key=lambda extent: extent[0] * extent[1])
