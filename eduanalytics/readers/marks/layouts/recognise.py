"""Which sheet, header row and layout a file has."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices, Role, RowRole
from eduanalytics.readers.marks.layouts import (
    blackboard,
    canvas_classic,
    canvas_gradebook,
    canvas_new_quizzes,
    d2l,
    google_forms,
    gradescope,
    long_table,
    microsoft_forms,
    moodle,
    plain,
    zipgrade,
)
from eduanalytics.readers.marks.layouts.plain_header import chosen_row
from eduanalytics.readers.marks.report import Report, Table
from eduanalytics.readers.marks.rows import sort_rows, student_rows
from eduanalytics.readers.tables.book import Book
from eduanalytics.readers.tables.grid import HEADER_DEPTH, Grid
from eduanalytics.text.phrasing import listed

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
    long_table.read,
)
_HEADERS_TRIED = 5

_ALPHABET_GUESSED = "The alphabet is a guess. If names look wrong, choose it under “Correct the reading”."


def find_report(book: Book, choices: Choices) -> Report:
    """The file's marks as their layout reads them, with the rows that are not students set aside.

    Of several sheets, the first that holds a fair share of the marks is taken, and exports come first.
    """
    book, reports, errors = book.decoded_as(choices.encoding), [], []
    for grid in book.grids(choices.sheet):
        try:
            reports.append(_read_sheet(grid, choices))
        except InputError as error:
            errors.append(error)
    usable = [report for report in reports if report.refusal is None]
    # A cover sheet with a column of numbers must not hide that the export beside it is the wrong report.
    if any(report.refusal and report.kind != plain.KIND for report in reports):
        usable = [report for report in usable if len(report.questions) > 1]
        reports.sort(key=lambda report: report.kind == plain.KIND)
    if errors and not usable:
        raise errors[0]
    sizes = [_size(report) for report in usable or reports]
    report = (usable or reports)[int(np.argmax(np.array(sizes) >= max(sizes) / 2))]
    if book.doubts:
        return replace(report, notes=(_ALPHABET_GUESSED, *report.notes))
    sheet = report.table.body.sheet
    if others := [name for name in book.names if name != sheet and (choices.sheet or book.grid(name).height)]:
        return replace(report, notes=(f"Read the sheet {sheet}, and not {listed(others)}.", *report.notes))
    return report


def find_export(grid: Grid, choices: Choices) -> Report | None:
    """The sheet as some system's export, if it is one."""
    rows = _possible_headers(grid) if choices.header_row is None else [chosen_row(grid, choices.header_row)]
    for table in (Table.under(grid, row) for row in rows):
        for read in _EXPORTS if table.body.height else ():
            if report := read(table):
                return _corrected(report, choices)
    return None


def _read_sheet(grid: Grid, choices: Choices) -> Report:
    export = None if choices.plain or choices.transposed else find_export(grid, choices)
    report = export or _corrected(plain.read(grid, choices), choices)
    if not report.table.body.transposed and not grid.sheet:
        report = _refusing_overflow(report)
    return report


def _possible_headers(grid: Grid) -> list[int]:
    """The first rows that are fairly full and more than a quarter words."""
    top = grid.take(slice(HEADER_DEPTH))
    filled = np.count_nonzero(top.codes, axis=1)
    worded = np.count_nonzero(np.isnan(top.numbers()) & (top.codes > 0), axis=1)
    return np.flatnonzero((2 * filled > filled.max()) & (4 * worded > filled))[:_HEADERS_TRIED].tolist()


def _corrected(report: Report, choices: Choices) -> Report:
    """With the instructor's roles for columns and rows over the guessed ones."""
    body, roles = report.table.body, dict(report.roles)
    for column, number in enumerate(body.column_numbers.tolist()):
        chosen = choices.columns.get(number)
        if chosen and Role.QUESTION not in (chosen, roles.get(column)):
            roles[column] = Role(chosen)
    report = replace(report, roles=roles)
    aside = sort_rows(report)
    chosen_rows = {
        int(row): RowRole(choices.rows[body.row_numbers[row]])
        for row in np.flatnonzero(np.isin(body.row_numbers, list(choices.rows)))
    }
    if RowRole.MAXIMA in chosen_rows.values():
        aside = dict.fromkeys(aside, RowRole.IGNORED)
    aside = {row: role for row, role in sorted((aside | chosen_rows).items()) if role is not RowRole.STUDENT}
    return replace(report, set_aside=aside)


def _refusing_overflow(report: Report) -> Report:
    """An unquoted separator in a name or a mark shifts the rest of its row under the wrong headings."""
    table, body = report.table, report.table.body
    width, rows = body.lengths[table.header_row - 1], student_rows(report)
    beyond = np.flatnonzero(body.column_numbers == width + 1)
    lengths = body.lengths[body.row_numbers[rows] - 1]
    shifted = ~np.isnan(body.numbers(rows, beyond)).all(axis=1)
    # Where the last cell is a comment or blank, only the row's length shows the shift.
    last = np.flatnonzero(body.column_numbers == width)
    if (
        len(last)
        and report.roles.get(int(last[0]), Role.IGNORED) is Role.IGNORED
        and (lengths == width).any()
    ):
        numeric = ~np.isnan(body.numbers(rows, last[0]))
        shifted |= (lengths > width) & numeric & ~numeric[lengths == width].any()
    if not shifted.any():
        return report
    problem = "This row has more cells than there are headings."
    remedy = "Add the missing heading, or put quotation marks around a name or mark that has a comma."
    return replace(report, refusal=table.error(problem, remedy, body.place(rows[shifted][0])))


def _size(report: Report) -> float:
    """How much a sheet looks like the marks: its count of them, weighed by how sure its layout is."""
    marks = int(np.count_nonzero(~np.isnan(report.earned)[student_rows(report)]))
    if report.kind != plain.KIND:
        return 10 * (marks or report.earned.size)
    return marks / 10 if plain.could_be_skills(report) else marks
