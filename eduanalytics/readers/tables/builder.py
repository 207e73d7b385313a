"""Rows of text, as a format's module finds them, into a grid."""

import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.lib.stride_tricks import sliding_window_view

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.readers.tables.grid import Grid
from eduanalytics.readers.tables.numbers import parse_numbers

_SPACE = " \t\n\r\f\v\xa0\u2007\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"


class GridBuilder:
    """Takes numbered rows of any length, in any order. It holds each distinct text once."""

    def __init__(self, file: str, sheet: str) -> None:
        self.file, self._sheet = file, sheet
        self._code_of = defaultdict(count(1).__next__, {"": 0})
        self._codes, self._numbers, self._lengths = array("i"), array("i"), array("i")

    def add_row(self, number: int, cells: Iterable[str]) -> None:
        """A row from its first column. Rows are numbered from 1."""
        if codes := list(map(self._code_of.__getitem__, cells)):
            self._codes.fromlist(codes)
            self._numbers.append(number)
            self._lengths.append(len(codes))
            self.check_cells(len(self._codes))

    def add_rows(self, numbers: np.ndarray, table: pa.Table) -> None:
        """Many rows of one length, without a Python object for each cell."""
        cells = pa.chunked_array([chunk for column in table.columns for chunk in column.chunks], pa.string())
        encoded = cells.dictionary_encode().combine_chunks()
        recode = np.array([self._code_of[text] for text in encoded.dictionary.to_pylist()], np.int32)
        by_row = np.ascontiguousarray(encoded.indices.to_numpy().reshape(table.num_columns, -1).T)
        self._codes.frombytes(recode[by_row].tobytes())
        self._numbers.frombytes(numbers.astype(np.int32).tobytes())
        self._lengths.extend(array("i", [table.num_columns]) * len(numbers))

    def check_cells(self, cells: int, most: int | None = None) -> None:
        """Refuse a sheet of this many cells, if that is too many."""
        most = most or limits.SHEET_CELLS
        if cells > most:
            problem = f"The table is over the limit of {most:,} cells."
            remedy = "Delete any cells far outside the table, or split it into smaller files."
            raise InputError(problem, limits.remedy(remedy), file=self.file)

    def check_characters(self, characters: int) -> None:
        """Refuse a sheet with this much text, if that is too much."""
        if characters > limits.SHEET_CHARACTERS:
            problem = f"The table is over the limit of {limits.SHEET_CHARACTERS:,} characters."
            remedy = "Delete any long text that is repeated down the sheet, or split it into smaller files."
            raise InputError(problem, limits.remedy(remedy), file=self.file)

    def grid(self) -> Grid:
        """The rows in order, without those, or the columns, that are empty."""
        recode, values = pd.factorize(np.array([_tidy(text) for text in self._code_of], object))
        flat = np.frombuffer(self._codes, np.int32)
        if len(values) < len(recode):
            flat = recode.astype(np.int32)[flat]
        sizes = np.array([len(text) for text in values], np.int32)
        if int(sizes.max()) * len(flat) > limits.SHEET_CHARACTERS:
            self.check_characters(int(sizes[flat].sum(dtype=np.int64)))
        numbers, lengths = np.array(self._numbers, int), np.array(self._lengths, int)
        starts = np.cumsum(lengths) - lengths
        rows = np.flatnonzero(np.maximum.reduceat(flat, starts))
        rows = rows[np.argsort(numbers[rows], kind="stable")]
        codes, columns = self._filled_columns(flat, starts[rows], lengths[rows])
        by_number = np.zeros(numbers.max(initial=0), int)
        by_number[numbers - 1] = lengths
        numeric = parse_numbers(values)
        return Grid(self.file, self._sheet, codes, values, numeric, numbers[rows], columns + 1, by_number)

    def _filled_columns(
        self, flat: np.ndarray, starts: np.ndarray, lengths: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Ragged rows as a matrix, and the positions of its columns. Rows of one length move together."""
        blocks, used = [], np.zeros(lengths.max(initial=0), bool)
        for length in np.flatnonzero(np.bincount(lengths)):
            rows = np.flatnonzero(lengths == length)
            block = sliding_window_view(flat, int(length))[starts[rows]]
            used[:length] |= block.any(axis=0)
            blocks.append((rows, block))
        columns = np.flatnonzero(used)
        if len(blocks) == 1 and used.all():
            return blocks[0][1], columns
        self.check_cells(len(lengths) * len(columns))
        codes = np.zeros((len(lengths), len(columns)), np.int32)
        for rows, block in blocks:
            within = columns[columns < block.shape[1]]
            codes[rows, : len(within)] = block.take(within, axis=1)
        return codes, columns


def _tidy(text: str) -> str:
    text = text.strip(_SPACE)
    # ="007" is how exports keep a spreadsheet from dropping the zeros.
    if text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        text = text[2:-1]
    return unicodedata.normalize("NFC", text)
