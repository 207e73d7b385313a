"""Rows of text from xlsx, xls and ods workbooks."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from lxml import etree
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from eduanalytics.errors import InputError
from eduanalytics.readers.files import File, damaged, locked
from eduanalytics.readers.tables.delimited import CELL_BREAK
from eduanalytics.readers.tables.gaps import without_gaps
from eduanalytics.readers.tables.sheet import Sheet


class Workbook:
    """A workbook whose sheets are read one at a time. `names` lists hidden sheets last."""

    def __init__(self, file: File) -> None:
        self._file = file
        with self._refusing_damage():
            content, self._kept = without_gaps(file) if file.is_zip else (file.content, {})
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
        except PasswordError:
            raise locked(self._file) from None
        except (CalamineError, zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError):
            raise damaged(self._file) from None
        except (EOFError, KeyError, OSError, OverflowError, RuntimeError, ValueError):
            raise damaged(self._file) from None
        except BaseException as error:
            # A panic in calamine's Rust arrives as a class that cannot be imported.
            if type(error).__name__ == "PanicException":
                raise damaged(self._file) from None
            raise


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
