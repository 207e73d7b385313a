"""The sheet's cells, a page at a time, with a menu of roles on each row and column. grid.js draws it.

As in the tag grid, each click has a number, and the browser sends all that are not yet acknowledged.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload.sheet.layout import as_shown
from eduanalytics.dashboard.runtime import session
from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Choices, Role, RowRole
from eduanalytics.readers.marks.sheet_roles import SheetRoles
from eduanalytics.readers.tables.grid import Grid, column_letters
from eduanalytics.text.phrasing import counted, shortened

_ROWS_PER_PAGE, _COLUMNS_PER_PAGE = 50, 30
_CELL_CHARACTERS = 120
_MARK_DIGITS = 3
_LONG_TABLE = (Role.QUESTION_LABEL, Role.SCORE)

# What a role is coloured as. Any other is "about".
_TONES: dict[str, str] = {
    **dict.fromkeys((Role.QUESTION, *_LONG_TABLE), "marks"),
    **dict.fromkeys((*NAMES, *IDENTIFIERS, Role.SECTION), "who"),
    **dict.fromkeys((Role.OUT_OF, RowRole.MAXIMA, RowRole.KEY), "maxima"),
    RowRole.HEADINGS: "headings",
    RowRole.STUDENT: "student",
    Role.IGNORED: "out",
}
_GROUPS = {
    "Marks": (Role.QUESTION, Role.OUT_OF, Role.TOTAL, Role.TOTAL_POSSIBLE),
    "The student": (*NAMES, *IDENTIFIERS, Role.SECTION),
    "If each row has one mark": _LONG_TABLE,
}


def show_grid(
    sheet: SheetRoles, choices: Choices, on_change: Callable[[Choices], None], name: str, *, is_read: bool
) -> None:
    """Until the sheet `is_read`, the reader knows no roles, and those that she has given are shown."""
    grid, name = sheet.grid, f"sheet-{name}"
    roles: dict[str, Mapping[int, str]] = {"row": sheet.rows, "column": sheet.columns}
    if not is_read:
        given_rows = choices.rows | {sheet.header_row: RowRole.HEADINGS}
        roles = {
            "row": _overlaid(sheet.rows, given_rows),
            "column": _overlaid(sheet.columns, choices.columns),
        }
    down, across = ("column", "row") if sheet.transposed else ("row", "column")
    key = session.key(f"{name}-grid", grid.file, grid.sheet, sheet.transposed)
    seen = st.session_state.get(f"{key}-seen", 0)

    def correct() -> None:
        # `seen` and `choices` are of one moment, so no click is lost if a run is cut short between two.
        if edits := [edit for edit in st.session_state[key]["edits"] or () if edit["number"] > seen]:
            st.session_state[f"{key}-seen"] = edits[-1]["number"]
            on_change(_corrected(as_shown(sheet, choices), edits))

    _advise_on_long_table(roles["column"])
    found = _find_rows(grid, roles[down], name)
    place = st.container()
    pagers = iter(st.columns(2))
    rows = _turn_pages(pagers, "Rows", found, _ROWS_PER_PAGE, name)
    columns = _turn_pages(pagers, "Columns", np.arange(grid.width), _COLUMNS_PER_PAGE, name)
    rows = _with_labels(rows, grid.row_numbers, roles[down])
    columns = _with_labels(columns, grid.column_numbers, roles[across])
    shown = grid.take(rows, columns)
    data = {
        "rows": [_line(sheet, down, n, roles[down][n], str(n)) for n in shown.row_numbers.tolist()],
        "columns": [
            _line(sheet, across, n, roles[across][n], column_letters(n))
            for n in shown.column_numbers.tolist()
        ],
        "cells": [[shortened(text, _CELL_CHARACTERS) for text in row] for row in shown.text()],
        "tones": _TONES,
        "groups": {role: group for group, members in _GROUPS.items() for role in members},
        "seen": seen,
    }
    with place:
        widgets.component(__file__)(key=key, data=data, on_edits_change=correct)


def _overlaid(roles: Mapping[int, str], given: Mapping[int, str]) -> dict[int, str]:
    return {number: given.get(number, role) for number, role in roles.items()}


def _corrected(choices: Choices, edits: Sequence[dict[str, Any]]) -> Choices:
    for edit in edits:
        give = choices.with_row if edit["axis"] == "row" else choices.with_column
        choices = give(int(edit["line"]), edit["role"])
    return choices


def _line(sheet: SheetRoles, axis: str, number: int, role: str, label: str) -> dict[str, Any]:
    """A row or column for the browser. `axis` is what `Choices` calls it, whichever way it is drawn."""
    options: Sequence[str] = sheet.row_options if axis == "row" else sheet.column_options(number)
    hint = ""
    if role == RowRole.HEADINGS:
        options, hint = [role], "To move the headings, choose “Headings” where they are."
    elif len(options) == 1:
        hint = "To leave this question out, untick it under “The questions”."
    return {"axis": axis, "line": number, "label": label, "role": role, "options": options, "hint": hint}


def _advise_on_long_table(columns: Mapping[int, str]) -> None:
    if len(missing := [role for role in _LONG_TABLE if role not in columns.values()]) == 1:
        st.info(f"Now choose the column that holds “{missing[0]}”.", icon=":material/arrow_forward:")


def _find_rows(grid: Grid, roles: Mapping[int, str], name: str) -> np.ndarray:
    """The positions of the rows that she asks to see."""
    counts = Counter(roles.values())
    with st.container(horizontal=True, vertical_alignment="center"):
        sought = widgets.search_box(
            "Find a row", "Find a name or a row number", key=session.key(f"{name}-find", private=True)
        )
        role = st.selectbox(
            "Rows to show",
            ["", *counts],
            format_func=lambda role: f"{role}: {counted(counts[role], 'row')}" if role else "All rows",
            key=session.key(f"{name}-only"),
            label_visibility="collapsed",
            width=200,
        )
    wanted = _matching_rows(grid, sought) if sought else np.ones(grid.height, bool)
    if role:
        wanted &= np.array([roles[number] == role for number in grid.row_numbers.tolist()])
    if not wanted.any():
        st.caption("No row has that in it.")
    return np.flatnonzero(wanted)


def _matching_rows(grid: Grid, sought: str) -> np.ndarray:
    """A row's number finds that row and an id that equals it, but not every mark with those digits."""
    numbered = grid.row_numbers.astype(str) == sought
    if numbered.any():
        matches = (grid.values == sought) & (len(sought) > _MARK_DIGITS)
    else:
        matches = pd.Series(grid.values, dtype=str).str.contains(sought, case=False, regex=False).to_numpy()
    return numbered | matches[grid.codes].any(axis=1)


def _turn_pages(
    places: Iterator[DeltaGenerator], label: str, positions: np.ndarray, per_page: int, name: str
) -> np.ndarray:
    if len(positions) <= per_page:
        return positions
    with next(places):
        st.caption(f"More {label.lower()}")
        return positions[widgets.pager(len(positions), per_page, key=f"{name}-{label}")]


def _with_labels(page: np.ndarray, numbers: np.ndarray, roles: Mapping[int, str]) -> np.ndarray:
    """A page of rows or columns, with the headings or the names, without which the rest mean nothing."""
    for wanted in ((RowRole.HEADINGS,), NAMES, IDENTIFIERS):
        if labels := [number for number, role in roles.items() if role in wanted][:2]:
            return np.union1d(page, np.flatnonzero(np.isin(numbers, labels)))
    return page
