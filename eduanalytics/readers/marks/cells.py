"""What a cell of marks says: 3, 3/5, 60%, 2½, a tick, or no mark."""

import re
import unicodedata

import numpy as np

from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.tables.grid import Grid
from eduanalytics.text.phrasing import counted, listed, quoted

_NUMBER = r"-?\d{1,9}(?:[.,]\d{1,15})?"
OUT_OF = re.compile(rf"'?({_NUMBER}|-{{1,2}})\s*/\s*({_NUMBER})")
_PERCENT = re.compile(rf"({_NUMBER})\s*%")
_WITH_UNIT = re.compile(rf"({_NUMBER})\s*(?:pts?|points?|marks?|punkte?|p)\.?", re.IGNORECASE)
_ONLY_MAXIMUM = re.compile(
    rf"(?:/|out of)\s*({_NUMBER})|[(\[]/?({_NUMBER})\s*[a-z]{{0,6}}[)\]]", re.IGNORECASE
)
_FRACTION = re.compile(r"(\d{0,9})\s*([¼½¾⅓⅔])")
_RIGHT = frozenset("true wahr vrai verdadero correct right richtig yes y ✓ ✔ ✔️ ☑ ✅ complete".split())
_WRONG = frozenset("false falsch faux falso incorrect wrong no n ✗ ✘ ❌ incomplete".split())
_CELLS_NAMED = 8


def number(text: str) -> float:
    """The value of text that is known to be a number."""
    return float(text.replace(",", "."))


def read_cells(cells: Grid) -> tuple[np.ndarray, np.ndarray | None]:
    """Each cell's mark, and what it is out of if any cell says so. Both are NaN where unknown."""
    earned = cells.numbers()
    worded = _worded(cells)
    if not len(worded):
        return earned, None
    marks, out_of = cells.value_numbers.copy(), np.full(len(cells.values), np.nan)
    marks[worded], out_of[worded] = np.array([_read(text) for text in cells.values[worded]]).T
    return marks[cells.codes], None if np.isnan(out_of).all() else out_of[cells.codes]


def is_no_mark(text: str) -> bool:
    """Whether a cell is blank, a dash, or a word such as "absent"."""
    return vocabulary.fold(text) in vocabulary.NO_MARK and "?" not in text


def describe_unmarked(cells: Grid) -> list[str]:
    """Notes on the filled cells that give no mark: known words are counted, and the rest named."""
    unmarked = [code for code in _worded(cells) if _is_unread(cells.values[code])]
    known = [code for code in unmarked if is_no_mark(cells.values[code])]
    notes = []
    if known:
        count = counted(int(np.isin(cells.codes, known).sum()), "cell")
        notes.append(
            f"No mark, rather than zero, in {count} with {listed(f'“{t}”' for t in cells.values[known])}."
        )
    if len(known) < len(unmarked):
        found = np.argwhere(np.isin(cells.codes, np.setdiff1d(unmarked, known)))
        places = [
            f"{cells.place(row, column)} ({quoted(cells.text(row, column))})"
            for row, column in found[:_CELLS_NAMED]
        ]
        if len(found) > _CELLS_NAMED:
            places.append(f"{len(found) - _CELLS_NAMED:,} more")
        notes.append(f"Unreadable, so counted as no mark: {listed(places, _CELLS_NAMED + 1)}.")
    return notes


def _worded(cells: Grid) -> np.ndarray:
    """The codes of the texts here that are neither empty nor plain numbers."""
    present = np.zeros(len(cells.values), bool)
    present[cells.codes] = True
    present[0] = False
    return np.flatnonzero(present & np.isnan(cells.value_numbers))


def _is_unread(text: str) -> bool:
    """Whether it gives no mark, other than as a form's "-- / 4" does."""
    return bool(np.isnan(_read(text)[0])) and not OUT_OF.fullmatch(text)


def _read(text: str) -> tuple[float, float]:
    if found := OUT_OF.fullmatch(text):
        return number(found[1]) if found[1].strip("-") else np.nan, number(found[2])
    if found := _PERCENT.fullmatch(text):
        return number(found[1]), 100
    if found := _WITH_UNIT.fullmatch(text):
        return number(found[1]), np.nan
    if found := _ONLY_MAXIMUM.fullmatch(text):
        return np.nan, number(found[1] or found[2])
    if found := _FRACTION.fullmatch(text):
        return int(found[1] or 0) + unicodedata.numeric(found[2]), np.nan
    if (word := text.casefold()) in _RIGHT or word in _WRONG:
        return float(word in _RIGHT), 1
    return np.nan, np.nan
