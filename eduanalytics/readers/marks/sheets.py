"""Which of a file's sheets hold the marks: one, or one for each version or section."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices, Role
from eduanalytics.readers.marks.findings import Effect, Finding, setting
from eduanalytics.readers.marks.joining import join_sheets
from eduanalytics.readers.marks.layouts import plain
from eduanalytics.readers.marks.layouts.exports import find_export
from eduanalytics.readers.marks.report import Report
from eduanalytics.readers.tables.book import Book
from eduanalytics.readers.tables.grid import Grid
from eduanalytics.text.phrasing import listed

_EXPORTS_WEIGHT = 10
_SHEET, _ALL = "sheet", "*"  # No sheet can be called that.


def find_report(book: Book, choices: Choices) -> tuple[Report, list[Finding]]:
    """The file's marks as their layout reads them, and the doubt about its sheets if there is one.

    Of several sheets, the first that holds a fair share of the marks is taken, and exports come first.
    """
    reports = _read_sheets(book.grids(choices.sheet), choices)
    sizes = np.array([_size(report) for report in reports])
    report = reports[int(np.argmax(sizes >= sizes.max() / 2))]
    sheet, findings = report.table.body.sheet, []
    wants_all = choices.replies.get(_SHEET) == _ALL
    if (
        len(book.names) > 1
        and not report.refusal
        and (choices.sheet is None or wants_all or not report.is_plain)
    ):
        if choices.sheet or choices.rows:
            # Rows are corrected on the sheet that is shown.
            reports = _read_sheets(book.grids(), replace(choices, rows={}))
        rivals = [other for other in reports if other.table.body.sheet != sheet and _is_rival(other, report)]
        together = join_sheets([report, *rivals]) if rivals else None
        if together and (wants_all or any(question.version for question in together.questions)):
            return together, []
        if rivals and choices.sheet is None:
            findings = [_which_sheet([report, *rivals], can_join=together is not None)]
    if others := [name for name in book.names if name != sheet and (choices.sheet or book.grid(name).height)]:
        report = replace(report, notes=(f"Read the sheet {sheet}, and not {listed(others)}.", *report.notes))
    return report, findings


def _read_sheets(grids: Iterable[Grid], choices: Choices) -> list[Report]:
    """The sheets that can be read as marks or, if none can, those that can say why not."""
    reports, errors = [], []
    for grid in grids:
        try:
            reports.append(_read_sheet(grid, choices))
        except InputError as error:
            errors.append(error)
    usable = [report for report in reports if report.refusal is None]
    # A cover sheet with a column of numbers must not hide that the export beside it is the wrong report.
    if any(report.refusal and not report.is_plain for report in reports):
        usable = [report for report in usable if len(report.questions) > 1]
        reports.sort(key=lambda report: report.is_plain)
    if errors and not usable:
        raise errors[0]
    return usable or reports


def _read_sheet(grid: Grid, choices: Choices) -> Report:
    export = None if choices.plain or choices.transposed else find_export(grid, choices)
    report = export or plain.read(grid, choices)
    if not (report.table.body.transposed or grid.sheet) and (row := _shifted_row(report)) is not None:
        problem = "This row has more cells than there are headings."
        remedy = "Add the missing heading, or put quotation marks around a name or mark that has a comma."
        return replace(report, refusal=report.table.error(problem, remedy, report.table.body.place(row)))
    return report


def _shifted_row(report: Report) -> int | None:
    """An unquoted separator in a name or a mark shifts the rest of its row under the wrong headings."""
    table, body = report.table, report.table.body
    width, rows = body.lengths[table.header_row - 1], report.student_rows
    beyond = np.flatnonzero(body.column_numbers == width + 1)
    lengths = body.lengths[body.row_numbers[rows] - 1]
    if not (lengths > width).any():
        return None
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
    return int(rows[shifted][0]) if shifted.any() else None


def _size(report: Report) -> float:
    """How much a sheet looks like the marks: its count of them, weighed by how sure its layout is."""
    marks = int(np.count_nonzero(~np.isnan(report.earned), axis=1)[report.student_rows].sum())
    if not report.is_plain:
        return _EXPORTS_WEIGHT * (marks or report.earned.size)
    return marks / _EXPORTS_WEIGHT**2 if plain.could_be_skills(report) else marks


def _is_rival(other: Report, report: Report) -> bool:
    """Whether another sheet could as well be the marks."""
    return not other.refusal and len(other.questions) > 1 and _EXPORTS_WEIGHT * _size(other) >= _size(report)


def _which_sheet(reports: list[Report], *, can_join: bool) -> Finding:
    names = [report.table.body.sheet for report in reports]
    options: dict[str, tuple[str, Effect]] = {names[0]: (names[0], None)}
    options |= {name: (name, setting(sheet=name)) for name in names[1:]}
    if can_join:
        options[_ALL] = ("All of them, as one class", None)
    return Finding(_SHEET, f"The sheets {listed(names)} each hold marks. Which should be read?", options)
