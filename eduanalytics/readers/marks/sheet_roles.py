"""A sheet's cells, with what each of its rows and columns was taken for."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from eduanalytics.readers.choices import Choices, Role, RowRole
from eduanalytics.readers.marks.report import Report
from eduanalytics.readers.tables.grid import Grid


@dataclass(frozen=True, eq=False)
class SheetRoles:
    """Roles by the numbers that `Choices` uses. Every filled row and column has one.

    Attributes:
        grid: The whole sheet, the way round that the file has it.
        transposed: Whether questions run down it. `rows` then describes the grid's columns, and
            `columns` its rows.
        header_row: The row of headings.
        is_plain: Whether it was read as a plain table, and not as some system's export.
    """

    grid: Grid
    transposed: bool
    header_row: int
    rows: dict[int, RowRole]
    columns: dict[int, Role]
    is_plain: bool

    @classmethod
    def unread(cls, grid: Grid, choices: Choices) -> Self:
        """A sheet in which no table was found."""
        turned = grid.transpose() if choices.transposed else grid
        rows = dict.fromkeys(turned.row_numbers.tolist(), RowRole.IGNORED)
        columns = dict.fromkeys(turned.column_numbers.tolist(), Role.IGNORED)
        return cls(grid, turned.transposed, choices.header_row or 1, rows, columns, True)

    @classmethod
    def of(cls, grid: Grid, report: Report) -> Self:
        """A sheet as a report has read it."""
        table, body = report.table, report.table.body
        blank = cls.unread(grid, Choices(transposed=body.transposed))
        rows, columns = blank.rows, blank.columns
        numbers, positions = table.file_rows
        rows |= dict.fromkeys(numbers.tolist(), RowRole.STUDENT)
        for at in np.flatnonzero(np.isin(positions, list(report.set_aside))):
            rows[int(numbers[at])] = report.set_aside[positions[at]]
        rows[table.header_row] = RowRole.HEADINGS
        columns |= {number: report.roles.get(at, Role.IGNORED) for at, number in enumerate(columns)}
        return cls(grid, body.transposed, table.header_row, rows, columns, report.is_plain)

    @property
    def turned(self) -> Grid:
        """The grid with students down and questions across, so that `rows` and `columns` are its own."""
        return self.grid.transpose() if self.transposed else self.grid

    def column_options(self, number: int) -> tuple[Role, ...]:
        """The roles that a column can be given. An export's questions are left out by `Choices.labels`."""
        if self.is_plain:
            return tuple(Role)
        if self.columns[number] is Role.QUESTION:
            return (Role.QUESTION,)
        of_questions = (Role.QUESTION, Role.QUESTION_LABEL, Role.SCORE, Role.OUT_OF)
        return tuple(role for role in Role if role not in of_questions)

    @property
    def row_options(self) -> tuple[RowRole, ...]:
        """The roles that a row can be given."""
        return tuple(role for role in RowRole if self.is_plain or role is not RowRole.KEY)
