"""Which system's export a sheet is, if any. A layout wins only on its signature in a row of headings."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Choices, Role
from eduanalytics.readers.marks.dates import looks_like_date
from eduanalytics.readers.marks.layouts import (
    blackboard,
    canvas_classic,
    canvas_gradebook,
    canvas_new_quizzes,
    d2l,
    google_forms,
    gradescope,
    microsoft_forms,
    moodle,
    zipgrade,
)
from eduanalytics.readers.marks.layouts.plain_header import chosen_row
from eduanalytics.readers.marks.report import Report, Table
from eduanalytics.readers.marks.roles import heading_role, is_email
from eduanalytics.readers.marks.rows import sort_rows
from eduanalytics.readers.tables.grid import HEADER_DEPTH, Grid

_EXPORTS: tuple[Callable[[Table], Report | None], ...] = (
    canvas_classic.read,
    canvas_new_quizzes.read,
    gradescope.read,
    microsoft_forms.read,
    google_forms.read,
    blackboard.read_wide,
    blackboard.read_long,
    zipgrade.read,
    d2l.read,
    moodle.read,
    canvas_gradebook.read,
)
_HEADERS_TRIED = 5
_LEADING_CELLS = 8


def find_export(grid: Grid, choices: Choices) -> Report | None:
    """The sheet as some system's export, if it is one."""
    rows = _heading_rows(grid) if choices.header_row is None else [chosen_row(grid, choices.header_row)]
    for table in (Table.under(grid, row) for row in rows):
        for read in _EXPORTS if table.body.height else ():
            if report := read(table):
                chosen = table.chosen_columns(choices).items()
                roles = {at: role for at, role in chosen if Role.QUESTION not in (role, report.roles.get(at))}
                return sort_rows(replace(report, roles=report.roles | roles), choices)
    return None


def _heading_rows(grid: Grid) -> Iterator[int]:
    """The first rows that are fairly full of words, down to one that heads students. None is a student's."""
    top = grid.take(slice(HEADER_DEPTH))
    filled = np.count_nonzero(top.codes, axis=1)
    worded = np.count_nonzero(np.isnan(top.numbers()) & (top.codes > 0), axis=1)
    for row in np.flatnonzero((2 * filled > filled.max()) & (4 * worded > filled))[:_HEADERS_TRIED].tolist():
        cells = top.text(row, slice(_LEADING_CELLS))
        if not any(
            is_email(cell) or (cell[:1].isdigit() and ": " not in cell and looks_like_date(cell))
            for cell in cells
        ):
            yield row
        if filled[row] == filled.max() and any(
            heading_role(cell) in (*NAMES, *IDENTIFIERS) for cell in cells
        ):
            return
