"""Any CSV, TSV, xlsx, xls or ods file as grids of text cells."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from eduanalytics import limits
from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.decoding import ENCODING, Decoded, decode
from eduanalytics.readers.files import File, Source, load, members
from eduanalytics.readers.kinds import Kind, kind_of, require
from eduanalytics.readers.tables.delimited import CELL_BREAK, delimited_rows
from eduanalytics.readers.tables.numbers import parse_numbers
from eduanalytics.readers.tables.sheet import Sheet, column_letters
from eduanalytics.text.phrasing import listed

if TYPE_CHECKING:
    from eduanalytics.readers.tables.workbooks import Workbook

HEADER_DEPTH = 40
"""How many filled rows from the top a header is looked for."""

_MOST_CELLS = 4 * limits.MARKS  # Exports spend several cells on each mark.
_ROWS_PER_BATCH = 500
_MARKUP = re.compile(r"\s*<(?:!doctype|\?xml|html|head|meta|table)\b", re.IGNORECASE)
_SPACE = " \t\n\r\f\v\xa0\u2007\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"


@dataclass(frozen=True, eq=False)
class Grid:
    """A sheet's cells as trimmed text, without its empty rows and columns.

    A class's marks repeat a few texts many times, so each distinct text is held, and parsed, once.

    Attributes:
        file: The file's name.
        sheet: The sheet's name; "" in a text file.
        codes: Rows x columns of positions in `values`. 0 is the empty cell.
        values: The distinct texts.
        value_numbers: The number that each of `values` spells, or NaN.
        row_numbers, column_numbers: Where a spreadsheet shows each row and column, counted from 1.
        lengths: How many cells each row of the file has, empty ones included, by its number less 1.
        transposed: Whether rows here are columns in the file.
    """

    file: str
    sheet: str
    codes: np.ndarray
    values: np.ndarray
    value_numbers: np.ndarray
    row_numbers: np.ndarray
    column_numbers: np.ndarray
    lengths: np.ndarray
    transposed: bool = False

    @property
    def height(self) -> int:
        return self.codes.shape[0]

    @property
    def width(self) -> int:
        return self.codes.shape[1]

    def text(self, rows: Any = slice(None), columns: Any = slice(None)) -> Any:
        """The text of a cell, or an array for a row, a column or a block."""
        return self.values[self._codes_at(rows, columns)]

    def numbers(self, rows: Any = slice(None), columns: Any = slice(None)) -> Any:
        """As `text`, but as floats, with NaN for whatever is not a number."""
        return self.value_numbers[self._codes_at(rows, columns)]

    def apply(
        self, function: Callable[[str], Any], rows: Any = slice(None), columns: Any = slice(None)
    ) -> Any:
        """As `text`, but through `function`, which is called once for each distinct text."""
        codes = self._codes_at(rows, columns)
        positions, distinct = pd.factorize(codes.ravel())
        return np.array([function(text) for text in self.values[distinct]])[positions].reshape(codes.shape)

    def take(self, rows: Any = slice(None), columns: Any = slice(None)) -> Self:
        """Some rows and columns, still knowing their places in the file."""
        return replace(
            self,
            codes=self._codes_at(rows, columns),
            row_numbers=self.row_numbers[rows],
            column_numbers=self.column_numbers[columns],
        )

    def _codes_at(self, rows: Any, columns: Any) -> np.ndarray:
        codes = self.codes[rows]
        # Indexing by a list would give column-major order, and slow every later pass over the rows.
        return (
            codes.take(np.array(columns, int), axis=-1) if isinstance(columns, list) else codes[..., columns]
        )

    def transpose(self) -> Self:
        """Rows as columns."""
        return replace(
            self,
            codes=self.codes.T,
            row_numbers=self.column_numbers,
            column_numbers=self.row_numbers,
            transposed=not self.transposed,
        )

    def place(self, row: int | None = None, column: int | None = None) -> str:
        """A spreadsheet's name for a cell, a row or a column: "cell C4", "row 4", "column C"."""
        down = 0 if row is None else int(self.row_numbers[row])
        across = 0 if column is None else int(self.column_numbers[column])
        if self.transposed:
            down, across = across, down
        kind = "cell" if down and across else "row" if down else "column"
        return f"{kind} {column_letters(across)}{down or ''}"

    def title(self, row: int | None = None, column: int | None = None) -> str:
        """A `place` as a name for what is there: "Column AB"."""
        kind, _, where = self.place(row, column).partition(" ")
        return f"{kind.capitalize()} {where}"


class Book:
    """A file's sheets, each read when it is first asked for. A text file has one sheet, named ""."""

    def __init__(self, source: Source, replies: Replies | None = None, holding: str = "Tables") -> None:
        """`holding` starts the refusal of another kind of file: "Marks are read from ..."."""
        self.file = _unwrapped(load(source))
        accepted = f"{holding} are read from CSV files and spreadsheets (.xlsx, .xls or .ods)."
        self.is_text = require(self.file, (Kind.TEXT, Kind.WORKBOOK), accepted) is Kind.TEXT
        self._encoding = (replies or {}).get(ENCODING)
        self._grids: dict[str, Grid] = {}

    @cached_property
    def _decoded(self) -> Decoded:
        return decode(self.file.content, {ENCODING: self._encoding} if self._encoding else None)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """The doubt about a text file's alphabet, if it has one."""
        return self._decoded.doubts if self.is_text else ()

    def decoded_as(self, encoding: str | None) -> "Book":
        """The same file, with its alphabet settled."""
        if encoding in (None, self._encoding) or not self.is_text:
            return self
        return Book(self.file, {ENCODING: str(encoding)})

    @cached_property
    def _workbook(self) -> "Workbook | None":
        if self.is_text:
            return None
        # Imported here, so that a text file loads no XML library.
        from eduanalytics.readers.tables.workbooks import Workbook

        return Workbook(self.file)

    @property
    def names(self) -> tuple[str, ...]:
        """The sheets in order, hidden ones last."""
        return self._workbook.names if self._workbook else ("",)

    def grid(self, name: str) -> Grid:
        """One sheet, which may be empty."""
        if name not in self.names:
            remedy = f"Choose from {listed(self.names)}." if self._workbook else "A text file has no sheets."
            raise InputError(f"There is no sheet called {name}.", remedy, file=self.file.name)
        if name not in self._grids:
            sheet = (
                self._workbook.sheet(name)
                if self._workbook
                else Sheet(_text_rows(self._decoded.text, self.file))
            )
            self._grids[name] = _build_grid(self.file.name, name, sheet)
        return self._grids[name]

    def grids(self, sheet: str | None = None) -> Iterator[Grid]:
        """The sheets that hold anything, or only the named one. Raises InputError if there is none."""
        filled = (grid for grid in map(self.grid, self.names if sheet is None else [sheet]) if grid.height)
        if (first := next(filled, None)) is None:
            problem = f"The sheet {sheet} is empty." if sheet else "The file is empty."
            raise InputError(problem, "Check that it was saved, and try again.", file=self.file.name)
        return chain([first], filled)


def read_table(source: Source, sheet: str | None = None, *, replies: Replies | None = None) -> pd.DataFrame:
    r"""The rows under a plain table's header, as text, indexed by their row numbers in the file.

    Titles above the header and empty rows and columns are left out. Without `sheet`, the one with the
    most text is read. An unnamed column is called "Column C", and a repeated name gets "(2)".
    `attrs["doubts"]` holds the doubt about the alphabet, if there is one.

    Raises:
        InputError: The file is empty, damaged, too large or not a table.

    >>> import io
    >>> read_table(io.BytesIO(b"Week 3\n\nid;answer\n007;NA\n")).to_dict("index")
    {4: {'id': '007', 'answer': 'NA'}}
    """
    book = Book(source, replies)
    grid = max(book.grids(sheet), key=lambda grid: sum(map(len, grid.values)))
    header = find_header(grid)
    names = [text or grid.title(column=column) for column, text in enumerate(grid.text(header))]
    body = grid.take(slice(header + 1, None))
    table = pd.DataFrame(body.text(), body.row_numbers, made_unique(names), dtype=str)
    table.attrs["doubts"] = book.doubts
    return table


def find_header(grid: Grid) -> int:
    """The first row that is about as full as the rows under it, which a title is not."""
    filled = np.count_nonzero(grid.codes[: 5 * HEADER_DEPTH], axis=1)
    usual = np.quantile(filled, 0.75, method="lower")
    # The corner cell of a header is often blank.
    filled += grid.codes[: len(filled), 0] == 0
    return int(np.argmax(filled >= max(min(usual, 2), 0.7 * usual)))


def made_unique(labels: Iterable[str]) -> list[str]:
    """The labels, with a number after each repeat.

    >>> made_unique(["Ann", "Bo", "Ann"])
    ['Ann', 'Bo', 'Ann (2)']
    """
    labels = list(labels)
    taken, seen, unique = set(labels), Counter[str](), []
    for label in labels:
        seen[label] += 1
        while seen[label] > 1 and f"{label} ({seen[label]})" in taken:
            seen[label] += 1
        unique.append(label if seen[label] == 1 else f"{label} ({seen[label]})")
    return unique


def _unwrapped(file: File) -> File:
    """The table inside an archive that holds nothing else, as Google Forms sends it."""
    if not file.is_zip or kind_of(file) is not Kind.ARCHIVE:
        return file
    inside = list(islice(members(file), 2))
    return load(File(file.name, inside[0].content)) if len(inside) == 1 else file


def _text_rows(text: str, file: File) -> Iterator[str]:
    if _MARKUP.match(text):
        remedy = "Open it in a spreadsheet program, and save it as CSV or .xlsx."
        raise InputError("This is a web page or an XML file, not a table.", remedy, file=file.name)
    return delimited_rows(text.replace("\0", "").rstrip("\x1a"), file.name)


def _build_grid(file: str, name: str, sheet: Sheet) -> Grid:
    lengths, cells = _flatten(file, sheet.rows)
    encoded = cells.dictionary_encode().combine_chunks()
    trimmed = pc.utf8_trim(encoded.dictionary, _SPACE).to_numpy(zero_copy_only=False)
    recode, values = pd.factorize(np.array([_tidy(text) for text in trimmed], object))
    flat = recode.astype(np.int32)[encoded.indices.to_numpy()[1:]]
    codes, rows, columns = _filled_part(file, flat, lengths)
    return Grid(
        file,
        name,
        codes,
        values,
        parse_numbers(values),
        _numbered(rows, sheet.row_numbers),
        _numbered(columns, sheet.column_numbers),
        lengths,
    )


def _tidy(text: str) -> str:
    # ="007" is how exports keep a spreadsheet from dropping the zeros.
    if text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        text = text[2:-1]
    return unicodedata.normalize("NFC", text)


def _flatten(file: str, rows: Iterable[str]) -> tuple[np.ndarray, pa.ChunkedArray]:
    """Each row's length, and every cell in one array after an empty one, which so gets code 0."""
    remaining, count = iter(rows), 0
    lengths: list[int] = []
    batches = [pa.array([""], pa.string())]
    while batch := list(islice(remaining, _ROWS_PER_BATCH)):
        lengths.extend(row.count(CELL_BREAK) + 1 for row in batch)
        count += sum(lengths[-len(batch) :])
        _check_size(file, count)
        batches.append(pc.split_pattern(pa.array(batch, pa.string()), CELL_BREAK).flatten())
    return np.array(lengths, int), pa.chunked_array(batches)


def _filled_part(
    file: str, flat: np.ndarray, lengths: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The ragged rows as a matrix without empty rows and columns, and the positions of those kept."""
    starts = np.cumsum(lengths) - lengths
    rows = np.flatnonzero(np.maximum.reduceat(flat, starts))
    if len(rows) and (lengths == lengths[0]).all():
        codes = flat.reshape(len(lengths), -1)
        columns = np.flatnonzero(codes.any(axis=0))
        return codes[rows].take(columns, axis=1), rows, columns
    used = np.zeros(lengths.max(initial=0), bool)
    for start, length in zip(starts[rows].tolist(), lengths[rows].tolist(), strict=True):
        used[:length] |= flat[start : start + length] > 0
    columns = np.flatnonzero(used)
    _check_size(file, len(rows) * len(columns))
    codes = np.zeros((len(rows), len(columns)), np.int32)
    widths = np.searchsorted(columns, lengths[rows])
    for row, start, width in zip(codes, starts[rows].tolist(), widths.tolist(), strict=True):
        row[:width] = flat[start + columns[:width]]
    return codes, rows, columns


def _numbered(positions: np.ndarray, numbers: Sequence[int]) -> np.ndarray:
    return np.array(numbers)[positions] if numbers else positions + 1


def _check_size(file: str, cells: int) -> None:
    if cells > _MOST_CELLS:
        problem = f"The table is over the limit of {_MOST_CELLS:,} cells."
        raise InputError(problem, "Split it into smaller files.", file=file)
