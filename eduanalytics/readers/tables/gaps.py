"""Zipped workbooks with the empty rows and columns of any vast, sparse sheet closed up.

calamine allocates a sheet's whole used range, so one stray cell at XFD5000 would cost gigabytes.
The extent of each sheet is therefore measured first, from its XML.
"""

import io
import re
import zipfile
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from lxml import etree

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.readers.files import File
from eduanalytics.readers.tables.sheet import column_letters

_HARMLESS_AREA = 2_000_000
_LARGEST_AREA = 2 * limits.MARKS
_XML_BYTES_PER_CELL = 10  # No filled cell takes less, so a larger area is mostly empty.
_REFERENCE = re.compile(rb"""( r=["'])([A-Z]{1,3})(\d{1,7})\b""")
_ROW_END = re.compile(rb"</(?:\w{1,9}:)?row>")
_EMPTY_CELL = re.compile(rb"<(?:\w{1,9}:)?c [^<>]*/>")
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_PARSER = etree.XMLParser(resolve_entities=False)
_ODS_SHEETS = "content.xml"
_ODS_TABLE, _ODS_ROW = f"{_ODS}table", f"{_ODS}table-row"
_ROW_REPEATS, _COLUMN_REPEATS = f"{_ODS}number-rows-repeated", f"{_ODS}number-columns-repeated"

Kept = dict[str, tuple[list[int], list[int]]]
"""For each sheet that was closed up, the numbers that its rows and columns had."""


@dataclass
class _Rewrite:
    members: dict[str, bytes] = field(default_factory=dict)
    kept: Kept = field(default_factory=dict)


def without_gaps(file: File) -> tuple[bytes, Kept]:
    """An xlsx or ods workbook that is safe to load.

    Raises:
        InputError: A sheet is too large even without its gaps.
    """
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    rewrite = (_rewrite_ods if _ODS_SHEETS in archive.namelist() else _rewrite_xlsx)(archive, file.name)
    if not rewrite.members:
        return file.content, {}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as copy:
        for member in dict.fromkeys(archive.namelist()):
            copy.writestr(member, rewrite.members.get(member) or archive.read(member))
    return content.getvalue(), rewrite.kept


def _is_sparse(height: int, width: int, xml_bytes: int) -> bool:
    return height * width > max(_HARMLESS_AREA, xml_bytes // _XML_BYTES_PER_CELL)


def _check_area(height: int, width: int, file: str) -> None:
    if height * width > _LARGEST_AREA:
        problem = f"A sheet spans {height:,} x {width:,} cells, over the limit of {_LARGEST_AREA:,}."
        raise InputError(problem, "Split it into smaller files.", file=file)


def _rewrite_xlsx(archive: zipfile.ZipFile, file: str) -> _Rewrite:
    rewrite = _Rewrite()
    for name, member in _xlsx_sheets(archive).items():
        xml = archive.read(member)
        height, width = _xlsx_extent(xml)
        if _is_sparse(height, width, len(xml)):
            rewrite.members[member], rows, columns = _close_xlsx_gaps(xml)
            rewrite.kept[name] = rows, columns
            height, width = len(rows), len(columns)
        _check_area(height, width, file)
    return rewrite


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


def _close_xlsx_gaps(xml: bytes) -> tuple[bytes, list[int], list[int]]:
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


def _rewrite_ods(archive: zipfile.ZipFile, file: str) -> _Rewrite:
    height, width = _ods_extent(archive)
    if not _is_sparse(height, width, archive.getinfo(_ODS_SHEETS).file_size):
        _check_area(height, width, file)
        return _Rewrite()
    root = etree.fromstring(archive.read(_ODS_SHEETS), _PARSER)
    kept = {
        str(table.get(f"{_ODS}name")): _close_ods_gaps(table, file) for table in list(root.iter(_ODS_TABLE))
    }
    return _Rewrite({_ODS_SHEETS: etree.tostring(root)}, kept)


def _ods_extent(archive: zipfile.ZipFile) -> tuple[int, int]:
    """The last filled row and column of the largest sheet."""
    extents = [(0, 0)]
    row_number = height = width = 0
    tags = (_ODS_ROW, _ODS_TABLE)
    for _, element in etree.iterparse(archive.open(_ODS_SHEETS), tag=tags, resolve_entities=False):
        if element.tag == _ODS_TABLE:
            extents.append((height, width))
            row_number = height = width = 0
            continue
        row_number += int(element.get(_ROW_REPEATS, 1))
        if filled := _filled_columns(element):
            height, width = row_number, max(width, filled[-1].stop - 1)
        element.clear()
    return max(extents, key=lambda extent: extent[0] * extent[1])


def _close_ods_gaps(table: etree._Element, file: str) -> tuple[list[int], list[int]]:
    """Drop a sheet's empty rows and columns, and give the numbers that the others had."""
    rows = list(_runs(table.iter(_ODS_ROW), _ROW_REPEATS))
    row_runs = [run for row, run in rows if _filled_columns(row)]
    column_runs = {run for row, _ in rows for run in _filled_columns(row)}
    height = sum(map(len, row_runs))
    used: set[int] = set()
    for run in column_runs:
        _check_area(height, len(run), file)
        used.update(run)
    _check_area(height, len(used), file)
    columns = sorted(used)
    for row, run in rows:
        _repeat(row, _ROW_REPEATS, len(run) if _filled_columns(row) else 0)
        for cell, span in list(_runs(row, _COLUMN_REPEATS)):
            _repeat(cell, _COLUMN_REPEATS, bisect_left(columns, span.stop) - bisect_left(columns, span.start))
    return [number for run in row_runs for number in run], columns


def _runs(elements: Iterable[etree._Element], repeats: str) -> Iterator[tuple[etree._Element, range]]:
    """Each row or cell with the numbers that it stands for, since ods writes equal neighbours once."""
    start = 1
    for element in elements:
        stop = start + int(element.get(repeats, 1))
        yield element, range(start, stop)
        start = stop


def _filled_columns(row: etree._Element) -> list[range]:
    return [
        run
        for cell, run in _runs(row, _COLUMN_REPEATS)
        if len(cell) or any("value-type" in attribute for attribute in cell.attrib)
    ]


def _repeat(element: etree._Element, repeats: str, times: int) -> None:
    if times:
        element.set(repeats, str(times))
    elif (parent := element.getparent()) is not None:
        parent.remove(element)
