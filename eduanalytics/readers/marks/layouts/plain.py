"""A hand-kept sheet, either way round, or any table that no other layout claims."""

from dataclasses import replace

import numpy as np

from eduanalytics.errors import InputError
from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Choices, Role, RowRole
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.cells import read_cells
from eduanalytics.readers.marks.layouts.labels import questions_from
from eduanalytics.readers.marks.layouts.plain_columns import first_guess, maxima_beside, second_guess
from eduanalytics.readers.marks.layouts.plain_header import find_table
from eduanalytics.readers.marks.questions import check_size
from eduanalytics.readers.marks.report import Report, Table
from eduanalytics.readers.marks.roles import heading_role
from eduanalytics.readers.marks.rows import sort_rows, student_rows
from eduanalytics.readers.tables.grid import Grid
from eduanalytics.skills.matching import question_key
from eduanalytics.text.phrasing import shortened

KIND = "Table of marks"

_SWAPPED = "If it is the skills table, the two files are swapped: give it as the skills file."


def read(grid: Grid, choices: Choices) -> Report:
    """Read a table with a heading for each question and a row for each student, or its transpose."""
    table = find_table(grid, choices)
    numbers = table.body.column_numbers.tolist()
    chosen = {
        at: Role(choices.columns[number]) for at, number in enumerate(numbers) if number in choices.columns
    }
    check_size(table, 0, sum(map(vocabulary.numbers_question, table.header)))
    report = _report(table, first_guess(table) | chosen)
    report = replace(report, set_aside=sort_rows(report))
    maxima = next((row for row, role in report.set_aside.items() if role is RowRole.MAXIMA), None)
    roles = second_guess(table, report.roles, student_rows(report), maxima) | chosen
    if roles != report.roles:
        report = replace(_report(table, roles), set_aside=report.set_aside)
    notes = ["Questions run down the sheet and students across it."] if table.body.transposed else []
    if table.header_row > grid.row_numbers[0] and not table.body.transposed:
        notes.append(f"The headings are in row {table.header_row}; the titles above them are left out.")
    report = replace(_with_wording(report), notes=tuple(notes), refusal=_refusal(report, choices))
    return replace(report, set_aside={})


def could_be_skills(report: Report) -> bool:
    """Whether it is ticks, or noughts and ones, with questions down the side, as a skills table is."""
    cells = report.mark_cells
    if not (cells and cells.transposed):
        return False
    return bool(np.isin(np.nan_to_num(cells.numbers(student_rows(report))), (0, 1)).all())


def _report(table: Table, roles: dict[int, Role]) -> Report:
    columns = [column for column in sorted(roles) if roles[column] is Role.QUESTION]
    cells = table.body.take(columns=columns)
    earned, out_of = read_cells(cells)
    if out_of is None:
        out_of = maxima_beside(table, columns)
    headings = [table.header[column] or table.body.title(column=column) for column in columns]
    return Report(KIND, table, roles, questions_from(headings, earned), earned, out_of, cells)


def _with_wording(report: Report) -> Report:
    """With the questions' wording, if a row labelled "Text" or the like gives it."""
    labels = report.first_filled(*NAMES, *IDENTIFIERS)
    for row in report.set_aside:
        if vocabulary.fold(labels[row]) in vocabulary.WORDING and report.mark_cells:
            pairs = zip(report.questions, report.mark_cells.text(row), strict=True)
            return replace(
                report, questions=[replace(question, text=text or question.text) for question, text in pairs]
            )
    return report


def _refusal(report: Report, choices: Choices) -> InputError | None:
    table, columns = report.table, report.columns(Role.QUESTION)
    if not table.body.height:
        return table.error("There are no students under the headings.", "Add a row for each student.")
    if table.keys[0] in vocabulary.SKILL and not table.body.transposed and not choices.columns:
        return table.error("This table lists skills, not students.", _SWAPPED)
    if (
        table.body.transposed
        and report.mark_cells
        and _has_crosses(report.mark_cells.take(student_rows(report)))
    ):
        return table.error("This table has ticks against its questions, not marks.", _SWAPPED)
    if not columns or np.isnan(report.earned).all(axis=1)[student_rows(report)].all():
        if table.body.transposed or table.find(vocabulary.SKILL) is not None:
            return table.error("This table lists questions but no marks.", _SWAPPED)
        return table.error(
            "No column holds marks.", "Give a row for each student and a column of numbers for each question."
        )
    if choices.header_row is None and _lacks_headings(table, columns):
        place = table.header_place()
        return table.error(
            "This looks like a student's marks, not headings.",
            "Add a row of question labels above it.",
            place,
        )
    seen: dict[str, int] = {}
    for column in columns:
        heading = " ".join(table.header[column].split())
        if heading and (first := seen.setdefault(heading.casefold(), column)) != column:
            problem = (
                f"The question label {shortened(heading, 40)} is already in {table.header_place(first)}."
            )
            return table.error(problem, "Give each question its own label.", table.header_place(column))
    return None


def _has_crosses(cells: Grid) -> bool:
    """Whether x is used as a tick: among blanks, and with no number anywhere."""
    return bool(
        np.isnan(cells.numbers()).all()
        and (cells.codes == 0).any()
        and np.isin(cells.text(), ("x", "X")).any()
    )


def _lacks_headings(table: Table, columns: list[int]) -> bool:
    """Whether the "headings" are numbers that do not count upwards, after what could be a name."""
    headings = [table.header[column] for column in columns]
    if (
        not table.header[0]
        or any(map(heading_role, table.header[: columns[0]]))
        or table.keys[0] in vocabulary.QUESTION
    ):
        return False
    keys = [question_key(heading).split(".") for heading in headings]
    if not all(part.isdecimal() and len(part) < 10 for key in keys for part in key) or any(
        map(vocabulary.names_question, headings)
    ):
        return False
    order = [tuple(map(int, key)) for key in keys]
    return order != sorted(set(order)) or order[0][0] == 0
