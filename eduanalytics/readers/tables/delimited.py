"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter
from itertools import count, dropwhile, islice

import numpy as np
import pyarrow as pa
import pyarrow.csv

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.readers.tables.builder import GridBuilder

_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 500_000, 200
_NO_SEPARATOR = "\x1f"
_EXCEL_HINT = re.compile(r'"?sep=([ -~\t])"?\n', re.IGNORECASE)
_MARKUP = re.compile(r"\s*<(?:!doctype|\?xml|html|head|meta|table)\b", re.IGNORECASE)
_WIDEST_SHEET = 16_384
_BLOCK_BYTES = 2**24

csv.field_size_limit(limits.FILE_BYTES)


def read_delimited(text: str, builder: GridBuilder) -> None:
    """Add each record, whichever of comma, semicolon, tab or bar separates its cells.

    Raises:
        InputError: It is markup, or a quotation mark is never closed and would swallow the rows after it.
    """
    if _MARKUP.match(text):
        remedy = "Open it in a spreadsheet program, and save it as CSV or .xlsx."
        raise InputError("This is a web page or an XML file, not a table.", remedy, file=builder.file)
    text = text.replace("\0", "").rstrip("\x1a\n")
    if hint := _EXCEL_HINT.match(text):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = _find_separator(text[:_SAMPLE_CHARACTERS])
    if not _read_lines(text, separator, builder):
        _read_records(text, separator, builder)


def _read_lines(text: str, separator: str, builder: GridBuilder) -> bool:
    """Add the rows by Arrow, which is over twice as fast, unless quotation marks call for more care."""
    height, width = text.count("\n") + 1, _usual_width(text[:_SAMPLE_CHARACTERS], separator)[0]
    # Arrow fills an empty line with cells.
    is_dense = 1 < width <= _WIDEST_SHEET and height * width <= min(2 * len(text), limits.SHEET_CELLS)
    is_padded = '"' in text and (text[0] == " " or any(f'{at} "' in text for at in (separator, " ", "\n")))
    if not is_dense or is_padded or text.count('"') % 2:
        return False
    names, others = [str(column) for column in range(width)], {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        others[row.number] = row.text
        return "skip"

    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(text.encode()),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=_BLOCK_BYTES),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return False
    if table.num_rows + len(others) != height:
        return False
    builder.add_rows(np.delete(np.arange(1, height + 1), np.array(list(others), int) - 1), table)
    for number, line in others.items():
        builder.add_row(number, _cells(line, separator))
    return True


def _read_records(text: str, separator: str, builder: GridBuilder) -> None:
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    for number in count(1):
        start, line = lines.tell(), reader.line_num + 1
        try:
            builder.add_row(number, next(reader))
        except StopIteration:
            return
        except csv.Error as error:
            if reader.line_num > line or "end of data" in str(error):
                problem, place = "A quotation mark opens a cell and does not close it.", f"line {line}"
                raise InputError(problem, "Close or remove it.", file=builder.file, place=place) from None
            # Text after a closing quotation mark harms no other row.
            builder.add_row(number, _cells(text[start : lines.tell()], separator))


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _find_separator(sample: str) -> str:
    """The separator that gives most rows the same number of cells."""
    shapes = {separator: _usual_width(sample, separator) for separator in "\t;|,"}
    comma_width = shapes[","][0]

    def fit(separator: str) -> float:
        width, share = shapes[separator]
        # Decimal commas and "Last, First" make commas look regular in a table that something else separates.
        rivals_commas = separator != "," and width > 3 and width >= comma_width - 1
        return share * (1.5 if rivals_commas else 1)

    best = max(shapes, key=fit)
    return best if fit(best) else _NO_SEPARATOR


def _usual_width(sample: str, separator: str) -> tuple[int, float]:
    """The commonest number of cells above one, and the share of rows that have it."""
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    widths = [len(row) for row in islice(filter(None, reader), _SAMPLE_ROWS)]
    counts = Counter(width for width in widths if width > 1)
    # Under a single heading, a comma that many rows lack is only punctuation.
    body = list(dropwhile(lambda width: width == 1, widths))
    if not counts or (widths[0] == 1 and 5 * body.count(1) >= 2 * len(body)):
        return 1, 0.0
    width, rows = counts.most_common(1)[0]
    # Rows typed without their last cells still speak for the separator, at half weight.
    return width, (rows + counts.total()) / (2 * len(widths))
