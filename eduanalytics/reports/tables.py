"""Tables as CSV and Excel files in which text is never taken for a formula."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import pandas as pd

from eduanalytics.text.phrasing import shortened

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.worksheet import Worksheet

# What Excel holds. It counts an emoji as two characters.
_CELL_CHARACTERS, _SHEET_ROWS, _SHEET_COLUMNS = 32_767, 1_048_575, 16_384

# A dash alone is no formula, and is how Moodle is told of no grade.
_FORMULA = re.compile(r"(?!-\Z)\s*[=+\-@]|[\t\r]")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def csv_file(table: pd.DataFrame) -> bytes:
    """The columns, without the index, as UTF-8 that Excel recognises.

    Text that a spreadsheet would run gets an apostrophe in front. Numbers stay numbers.

    >>> print(csv_file(pd.DataFrame({"a": ["=1+1"], "b": [-2]})).decode("utf-8-sig"), end="")
    a,b
    '=1+1,-2
    """
    safe = table.set_axis(range(table.shape[1]), axis="columns")
    for position, column in safe.items():
        if not pd.api.types.is_numeric_dtype(column):
            safe[position] = column.map(_as_text, na_action="ignore")
    header = [_as_text(str(name)) for name in table.columns]
    return safe.to_csv(index=False, header=header, lineterminator="\n").encode("utf-8-sig")


def workbook_file(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """One sheet for each table, without its index."""
    content = io.BytesIO()
    with new_workbook(content) as workbook:
        for name, table in sheets.items():
            add_sheet(workbook, name, table)
    return content.getvalue()


@contextmanager
def new_workbook(content: io.BytesIO) -> Iterator["Workbook"]:
    """A workbook that makes no formula or link out of text, and leaves no temporary file."""
    from xlsxwriter import Workbook

    options = {
        "in_memory": True,
        "strings_to_formulas": False,
        "strings_to_urls": False,
        "nan_inf_to_errors": True,
    }
    with Workbook(content, options) as workbook:
        yield workbook


def add_sheet(workbook: "Workbook", name: str, table: pd.DataFrame) -> "Worksheet":
    """Write a table under a bold, frozen header. Missing values are empty cells.

    Text too long for a cell goes on in columns at the right, and a table too large for a sheet in others.
    """
    columns = _in_cells(table)
    sheets = []
    for start in range(1, max(2, len(columns)), _SHEET_COLUMNS - 1):
        # The first column says whose row it is.
        part = columns[:1] + columns[start : start + _SHEET_COLUMNS - 1]
        for row in range(0, max(1, len(table)), _SHEET_ROWS):
            rows = [(label, cells[row : row + _SHEET_ROWS]) for label, cells in part]
            sheets.append(_write_sheet(workbook, name, rows))
    return sheets[0]


def _in_cells(table: pd.DataFrame) -> list[tuple[str, list[Any]]]:
    """Each column's heading and cells, followed by the columns that take the rest of long texts."""
    columns, continued = [], []
    for label, column in table.items():
        heading = str(label)
        if len(heading) > _CELL_CHARACTERS // 3:
            heading = shortened(heading, _CELL_CHARACTERS // 3)
        cells = column.to_numpy(object, na_value=None).tolist() if column.hasnans else column.tolist()
        further: list[list[str | None]] = []
        for row, cell in enumerate(() if pd.api.types.is_numeric_dtype(column) else cells):
            if isinstance(cell, str) and len(cell) > _CELL_CHARACTERS // 2:
                cells[row], *rest = _pieces(cell)
                further += [[None] * len(cells) for _ in rest[len(further) :]]
                for more, piece in zip(further, rest, strict=False):
                    more[row] = piece
        columns.append((heading, cells))
        continued += [(f"{heading} (part {part})", more) for part, more in enumerate(further, 2)]
    return columns + continued


def _pieces(text: str) -> list[str]:
    size = _CELL_CHARACTERS if max(text) <= "\uffff" else _CELL_CHARACTERS // 2
    return [text[start : start + size] for start in range(0, len(text), size)]


def _write_sheet(workbook: "Workbook", name: str, columns: list[tuple[str, list[Any]]]) -> "Worksheet":
    taken = {sheet.name.casefold() for sheet in workbook.worksheets()}
    title = re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", name)[:26].strip(" '") or "Sheet"
    sheet = workbook.add_worksheet(_unused(title, taken | {"history"}))
    # The general `write` would still read "{=...}" as an array formula.
    sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
    header = workbook.add_format({"bold": True, "text_wrap": True, "valign": "top", "bottom": 1})
    sheet.write_row(0, 0, [label for label, _ in columns], header)
    sheet.freeze_panes(1, 0)
    for position, (label, cells) in enumerate(columns):
        sheet.write_column(1, position, [None if cell == "" else cell for cell in cells])
        longest = max((len(cell) for cell in cells[:200] if isinstance(cell, str)), default=0)
        sheet.set_column(position, position, min(max(longest, min(len(label), 16), 7) + 2, 70))
    return sheet


def zip_file(files: Iterable[tuple[str, str, bytes]]) -> bytes:
    """An archive of (name, extension, content). Names are made safe, and numbered where they repeat."""
    archive, taken = io.BytesIO(), set[str]()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, extension, content in files:
            stem = _unused(file_name(name), taken)
            taken.add(stem.casefold())
            zipped.writestr(f"{stem}.{extension}", content)
    return archive.getvalue()


def file_name(name: str, extension: str = "") -> str:
    """A name that is one ordinary file on every system.

    >>> file_name("../Zoë: <b>final</b>", "csv")
    'Zoë b final b.csv'
    """
    stem = " ".join(re.sub(r"[^\w()' -]", " ", name).split())[:60].strip(" -") or "file"
    if _WINDOWS_DEVICES.fullmatch(stem):
        stem += " file"
    return f"{stem}.{extension}" if extension else stem


def _as_text(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unused(name: str, taken: set[str]) -> str:
    candidate, number = name, 1
    while candidate.casefold() in taken:
        number += 1
        candidate = f"{name} {number}"
    return candidate
