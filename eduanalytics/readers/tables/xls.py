"""Excel workbooks from before 2007 (.xls).

xlrd keeps only the filled cells, and a repeated text once. calamine, though faster, takes 500 MB for a sheet
with one far-off cell.
"""

import io
import struct
from collections.abc import Callable

import xlrd
from xlrd.compdoc import CompDocError

from eduanalytics.readers.files import File, locked
from eduanalytics.readers.tables.builder import GridBuilder
from eduanalytics.readers.tables.workbooks import refusing_damage, remembering_texts

_ERRORS = (xlrd.XLRDError, CompDocError, struct.error, AttributeError)


class Xls:
    def __init__(self, file: File) -> None:
        self._file = file
        with refusing_damage(file, *_ERRORS):
            try:
                self._book = xlrd.open_workbook(
                    file_contents=file.content,
                    logfile=io.StringIO(),
                    ragged_rows=True,
                    ignore_workbook_corruption=True,  # Its false alarm about files that PHP writes.
                )
            except xlrd.XLRDError as error:
                if "encrypted" in str(error):
                    raise locked(file) from None
                raise
        sheets = sorted(self._book.sheets(), key=lambda sheet: bool(sheet.visibility))
        self.names = tuple(sheet.name for sheet in sheets)

    def read(self, name: str, builder: GridBuilder) -> None:
        sheet, text = self._book.sheet_by_name(name), remembering_texts()
        # These are all stored as numbers.
        meaning: dict[int, Callable[[float], object]] = {
            xlrd.XL_CELL_DATE: self._date,
            xlrd.XL_CELL_BOOLEAN: bool,
            xlrd.XL_CELL_ERROR: xlrd.error_text_from_code.get,
        }
        with refusing_damage(self._file, *_ERRORS):
            for row in range(sheet.nrows):
                types, values = sheet.row_types(row), sheet.row_values(row)
                if not meaning.keys().isdisjoint(types):
                    pairs = zip(types, values, strict=True)
                    values = [meaning[kind](value) if kind in meaning else value for kind, value in pairs]
                builder.add_row(row + 1, map(text, values))

    def _date(self, days: float) -> object:
        try:
            moment = xlrd.xldate_as_datetime(days, self._book.datemode)
        except OverflowError:
            return days  # An id in a column that is formatted for dates.
        return moment.time() if 0 <= days < 1 else moment
