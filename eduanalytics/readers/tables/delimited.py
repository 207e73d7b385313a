"""Rows of text from CSV and its relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, dropwhile, islice

from eduanalytics import limits
from eduanalytics.errors import InputError

CELL_BREAK = "\0"
"""Rows travel as single strings, which Arrow splits several times faster than Python makes cells."""

_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 500_000, 200
_NO_SEPARATOR = "\x1f"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)

csv.field_size_limit(limits.FILE_BYTES)


def delimited_rows(text: str, file: str) -> Iterator[str]:
    """Each record's cells joined by `CELL_BREAK`, whichever of comma, semicolon, tab or bar separates them.

    Raises:
        InputError: A quotation mark is never closed, so that it would swallow the rows after it.
    """
    if hint := _EXCEL_HINT.match(text):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = _find_separator(text[:_SAMPLE_CHARACTERS])
    lines = iter(io.StringIO(text))
    number = 1
    for line in lines:
        if (row := _simple_row(line, separator)) is not None:
            number += 1
            yield row
            continue
        reader = csv.reader(chain([line], lines), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            yield CELL_BREAK.join(next(reader))
        except csv.Error as error:
            if reader.line_num > 1 or "end of data" in str(error):
                problem = "A quotation mark opens a cell and does not close it."
                raise InputError(problem, "Close or remove it.", file=file, place=f"line {number}") from None
            # Text after a closing quotation mark harms no other row.
            yield CELL_BREAK.join(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
        number += reader.line_num


def _simple_row(line: str, separator: str) -> str | None:
    """A line that ends in unquoted cells, as a row of marks does. Only its quoted start needs parsing."""
    cut = line.rfind('"') + 1
    rest = line[cut:].replace(separator, CELL_BREAK)
    if not cut:
        return rest
    if not rest.startswith(CELL_BREAK):
        return None
    try:
        start = next(csv.reader([line[:cut]], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return None
    return CELL_BREAK.join(start) + rest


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
