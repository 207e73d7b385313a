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
from collections.abc import Sequence

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from eduanalytics import limits
from eduanalytics.readers.files import File
from eduanalytics.readers.tables.builder import GridBuilder
from eduanalytics.readers.tables.workbooks import refusing_damage, remembering_texts

_HARMLESS_AREA = 2_000_000
_LARGEST_AREA = 2 * limits.MARKS
_XML_BYTES_PER_CELL = 10  # No filled cell takes less, so a larger area is mostly empty.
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
        xml = archive.read(parts[_sheet_part(archive, parts, name)])
        if shared := parts.get("xl/sharedstrings.xml"):
            builder.check_characters(_shared_characters(xml, archive, shared))
        height, width = _extent(xml)
        return height * width <= min(max(_HARMLESS_AREA, len(xml) // _XML_BYTES_PER_CELL), _LARGEST_AREA)

    def _load(self, name: str, builder: GridBuilder) -> None:
        sheet, text = self._book.get_sheet_by_name(name, load_merged_cells=False), remembering_texts()
        rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for number, row in enumerate(rows, 1):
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


def _shared_characters(xml: bytes, archive: zipfile.ZipFile, shared: str) -> int:
    """How much text the sheet's cells take from the workbook's shared texts."""
    uses, characters = Counter(_SHARED_TEXT.findall(xml)), 0
    texts = etree.iterparse(archive.open(shared), tag="{*}si", resolve_entities=False, huge_tree=True)
    for position, (_, text) in enumerate(texts):
        characters += uses[b"%d" % position] * sum(map(len, text.itertext()))
        text.clear()
    return characters


def _extent(xml: bytes) -> tuple[int, int]:
    """The last row and column. Cells are in order, so only the last of each row is looked at."""
    height = start = 0
    letters, unnumbered = set(), 0
    for row_end in _ROW_END.finditer(xml):
        stop, height = row_end.start(), height + 1
        last = max(xml.rfind(b' r="', start, stop), xml.rfind(b" r='", start, stop))
        if cell := _REFERENCE.match(xml, max(last, 0)):
            height = max(height, int(cell[2]))
            letters.add(cell[1])
        # Cells need not say where they are.
        unnumbered = max(unnumbered, xml.count(b"c>", max(last, start), stop) // 2)
        start = row_end.end()
    return height, max(map(_column_number, letters), default=0) + unnumbered


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
