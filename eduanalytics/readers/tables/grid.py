"""A sheet as a grid of text cells."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

HEADER_DEPTH = 40
"""How many filled rows from the top a header is looked for."""

_FRAME = re.compile(r"```\w*|~~~\w*|:?-{3,}:?|")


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


def without_frame(grid: Grid) -> Grid:
    """Without the rows that a chat or a Markdown file puts around a table and under its headings."""
    rows = [
        row
        for row in {*range(min(3, grid.height)), grid.height - 1}
        if all(map(_FRAME.fullmatch, grid.text(row)))
    ]
    return grid.take(np.delete(np.arange(grid.height), rows)) if 0 < len(rows) < grid.height else grid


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


def column_letters(number: int) -> str:
    """A spreadsheet's name for a column, counted from 1.

    >>> column_letters(1), column_letters(28), column_letters(16384)
    ('A', 'AB', 'XFD')
    """
    return column_letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""
