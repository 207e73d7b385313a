"""Excel workbooks (.xlsx), each sheet of which is measured before it is read.

calamine is ten times as fast as openpyxl, but it allocates a sheet's whole used range and copies a shared
text into every cell that has it. So a sheet that is mostly empty is streamed by openpyxl, and one with too
much text is refused.
"""

import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from eduanalytics import limits
from eduanalytics.readers.files import File
from eduanalytics.readers.tables.builder import GridBuilder
from eduanalytics.readers.tables.workbooks import refusing_damage, remembering_texts

_HARMLESS_AREA = 2_000_000
_AREA_PER_CELL = 20  # More, and the sheet is mostly empty.
_CHUNK_BYTES = 2**24
_MOST_MARKUP = 100  # bytes in a tag
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))  # of UTF-8
_REFERENCE = re.compile(rb""" r=["']([A-Z]{0,3})(\d{1,7})\b""")
_ROW_END = re.compile(rb"</(?:\w{1,9}:)?row>")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s*<(?:\w{1,9}:)?v>(\d{1,9})""")
_PARSER = etree.XMLParser(resolve_entities=False)


class Xlsx:
    def __init__(self, file: File) -> None:
        self._file = file
        with refusing_damage(file, CalamineError):
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.names = tuple(sheet.name for sheet in sheets)

    def read(self, name: str, builder: GridBuilder) -> None:
        with refusing_damage(self._file, CalamineError):
            (self._load if self._is_safe_to_load(name, builder) else self._stream)(name, builder)

    def _is_safe_to_load(self, name: str, builder: GridBuilder) -> bool:
        archive = zipfile.ZipFile(io.BytesIO(self._file.content))
        parts = {part.lower().replace("\\", "/"): part for part in archive.namelist()}
        size = _Size()
        with archive.open(parts[_sheet_part(archive, parts, name)]) as xml:
            while chunk := xml.read(_CHUNK_BYTES):
                size.add(chunk)
                builder.check_cells(size.cells, limits.XLSX_CELLS)
                builder.check_characters(size.characters)
        if shared := parts.get("xl/sharedstrings.xml"):
            builder.check_characters(size.characters + _shared_characters(size.shared_uses, archive, shared))
        return size.height * size.width <= min(
            max(_HARMLESS_AREA, _AREA_PER_CELL * size.cells), limits.XLSX_CELLS
        )

    def _load(self, name: str, builder: GridBuilder) -> None:
        sheet, text = self._book.get_sheet_by_name(name, load_merged_cells=False), remembering_texts()
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        _, empty_columns = sheet.start or (0, 0)
        for number, cells in enumerate(rows, 1):
            row = [*[""] * empty_columns, *cells]
            try:
                builder.add_row(number, map(text, row))
            except TypeError:
                # An error such as #DIV/0! cannot be a cache's key.
                builder.add_row(
                    number, (one.value if isinstance(one, CellError) else text(one) for one in row)
                )

    def _stream(self, name: str, builder: GridBuilder) -> None:
        import openpyxl  # Slow to import, and seldom needed.

        content, text = io.BytesIO(self._file.content), remembering_texts()
        with warnings.catch_warnings(action="ignore"):  # They are about formatting that it would not save.
            sheet = openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False)[name]
            sheet.reset_dimensions()
            for number, row in enumerate(sheet.values, 1):
                if row.count(None) < len(row):
                    builder.add_row(number, map(text, row))


def _sheet_part(archive: zipfile.ZipFile, parts: dict[str, str], name: str) -> str:
    book = etree.fromstring(archive.read(parts["xl/workbook.xml"]), _PARSER)
    sheet = {sheet.get("name"): sheet for sheet in book.iter("{*}sheet")}[name]
    [link] = [value for attribute, value in sheet.items() if str(attribute).endswith("}id")]
    links = etree.fromstring(archive.read(parts["xl/_rels/workbook.xml.rels"]), _PARSER)
    target = {one.get("Id"): one.get("Target", "") for one in links}[str(link)]
    return "xl/" + target.lower().lstrip("/").removeprefix("xl/")


def _shared_characters(uses: Counter[bytes], archive: zipfile.ZipFile, shared: str) -> int:
    """How much text a sheet's cells take from the workbook's shared texts."""
    characters = 0
    texts = etree.iterparse(archive.open(shared), tag="{*}si", resolve_entities=False, huge_tree=True)
    for position, (_, text) in enumerate(texts):
        characters += uses[b"%d" % position] * sum(map(len, text.itertext()))
        text.clear()
    return characters


class _Size:
    """A sheet's size, from its XML a chunk at a time, without parsing it.

    Attributes:
        height, width: The last row and column.
        cells: How many hold something.
        characters: At least this much text is written in the cells themselves.
        shared_uses: How many cells have each shared text, by its number.
    """

    def __init__(self) -> None:
        self.height = self.width = self.cells = self.characters = 0
        self.shared_uses = Counter[bytes]()
        self._unfinished_row = b""

    def add(self, chunk: bytes) -> None:
        self.cells += chunk.count(b"/c>") or chunk.count(b":c>")
        # Only very long texts can make a sheet's own characters too many, so tags are given ample room.
        length = len(chunk) if chunk.isascii() else len(chunk.translate(None, _CONTINUATION_BYTES))
        self.characters += max(length - _MOST_MARKUP * chunk.count(b"<"), 0)
        xml, start = self._unfinished_row + chunk, 0
        for row_end in _ROW_END.finditer(xml):
            self._add_row(xml, start, row_end.start())
            start = row_end.end()
        self.shared_uses.update(_SHARED_TEXT.findall(xml, 0, start))
        self._unfinished_row = xml[start:]

    def _add_row(self, xml: bytes, start: int, stop: int) -> None:
        """Cells are in order, so only the last that says where it is, and any after it, are looked at."""
        double = xml.rfind(b' r="', start, stop)
        last = max(double, xml.rfind(b" r='", max(double, start), stop), start)
        cell = _REFERENCE.match(xml, last)
        self.height = max(self.height + 1, int(cell[2]) if cell else 0)
        self.width = max(
            self.width, _column_number(cell[1] if cell else b"") + xml.count(b"c>", last, stop) - 1
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
