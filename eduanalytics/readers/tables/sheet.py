"""A sheet as it comes out of a file, before its cells are parsed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Sheet:
    """A sheet's rows, joined by `CELL_BREAK`. If gaps were closed up, the numbers say where each line was."""

    rows: Iterable[str]
    row_numbers: Sequence[int] = ()
    column_numbers: Sequence[int] = ()


def column_letters(number: int) -> str:
    """A spreadsheet's name for a column, counted from 1.

    >>> column_letters(1), column_letters(28), column_letters(16384)
    ('A', 'AB', 'XFD')
    """
    return column_letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""
