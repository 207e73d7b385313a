"""What a cell of marks says: 3, 3/5, 60%, 2½, a tick, or no mark."""

import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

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
_THOUSANDS_OR_DECIMAL = r"^-?[1-9]\d{0,2}[.,]\d{3}$"
_DECIMALS = re.compile(r"[.,]\d{1,2}$")
_FRACTION = re.compile(r"(\d{0,9})\s*([¼½¾⅓⅔])")
_RIGHT = frozenset(
    "true wahr vrai verdadero vero correct right richtig yes sí sì si y ✓ ✔ ✔️ ☑ ✅ complete".split()
)
_WRONG = frozenset("false falsch faux falso incorrect wrong no n ✗ ✘ ❌ incomplete".split())
_CELLS_NAMED = 8


def number(text: str) -> float:
    """The value of text that is known to be a number."""
    return float(text.replace(",", "."))


def read_cells(cells: Grid) -> tuple[np.ndarray, np.ndarray | None]:
    """Each cell's mark, and what it is out of if any cell says so. Both are NaN where unknown."""
    present = _present(cells)
    worded = present[np.isnan(cells.value_numbers[present])]
    if not len(worded):
        return _with_thousands(cells, present, cells.numbers()), None
    marks, out_of = cells.value_numbers.copy(), np.full(len(cells.values), np.nan)
    marks[worded], out_of[worded] = np.array([_read(text) for text in cells.values[worded]]).T
    earned = _with_thousands(cells, present, marks[cells.codes])
    return earned, None if np.isnan(out_of).all() else out_of[cells.codes]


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
    if unknown := sorted(set(unmarked) - set(known)):
        notes.append(f"Unreadable, so counted as no mark: {_places(cells, unknown)}.")
    return notes


def describe_garbled(cells: Grid) -> str:
    """The cells such as "4*" or "3-May", which were probably meant as marks but give none; "" if none is."""
    texts = {code: cells.values[code] for code in _worded(cells)}
    garbled = [code for code, text in texts.items() if any(map(str.isdigit, text)) and _is_unread(text)]
    return _places(cells, garbled) if garbled else ""


def _places(cells: Grid, codes: list[int]) -> str:
    found = np.argwhere(np.isin(cells.codes, codes))
    places = [
        f"{cells.place(row, column)} ({quoted(cells.text(row, column))})"
        for row, column in found[:_CELLS_NAMED]
    ]
    if len(found) > _CELLS_NAMED:
        places.append(f"{len(found) - _CELLS_NAMED:,} more")
    return listed(places, _CELLS_NAMED + 1)


def _with_thousands(cells: Grid, present: np.ndarray, earned: np.ndarray) -> np.ndarray:
    """ "1,500" is 1500 among marks in the hundreds, or in a column of its like where 2.5 has a point."""
    texts = pa.array(cells.values[present], pa.large_string())
    either = present[pc.match_substring_regex(texts, _THOUSANDS_OR_DECIMAL).to_numpy(zero_copy_only=False)]
    if not len(either):
        return earned
    is_either = np.isin(cells.codes, either)
    decimal_marks = {found[0][0] for text in cells.values[present] if (found := _DECIMALS.search(text))}
    for column in np.flatnonzero(is_either.any(axis=0)):
        rows, marks = is_either[:, column], earned[:, column]
        rest = marks[~rows & (np.abs(marks) > 0)]
        sign = cells.text(int(rows.argmax()), column)[-4]
        if np.median(rest) >= 100 if len(rest) else decimal_marks and sign not in decimal_marks:
            marks[rows] = np.round(1000 * marks[rows])
    return earned


def _present(cells: Grid) -> np.ndarray:
    """The codes of the texts here, but for the empty one."""
    present = np.zeros(len(cells.values), bool)
    present[cells.codes] = True
    return np.flatnonzero(present[1:]) + 1


def _worded(cells: Grid) -> np.ndarray:
    """The codes of the texts here that are neither empty nor plain numbers."""
    present = _present(cells)
    return present[np.isnan(cells.value_numbers[present])]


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
