"""A sheet's cells, with what each of its rows and columns was taken for."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from eduanalytics.readers.choices import Choices, Role, RowRole
from eduanalytics.readers.marks.report import Report
from eduanalytics.readers.tables.grid import Grid

_ROW_ROLES = list(RowRole)


@dataclass(frozen=True, eq=False)
class SheetRoles:
    """Roles by the numbers that `Choices` uses. Every filled row and column has one.

    Attributes:
        grid: The whole sheet, the way round that the file has it.
        transposed: Whether questions run down it. `rows` then describes the grid's columns, and
            `columns` its rows.
        header_row: The row of headings.
        row_roles: For each row in turn, the position of its role in `RowRole`. `rows` has them by number.
        is_plain: Whether it was read as a plain table, and not as some system's export.
    """

    grid: Grid
    transposed: bool
    header_row: int
    row_roles: np.ndarray
    columns: dict[int, Role]
    is_plain: bool

    @classmethod
    def unread(cls, grid: Grid, choices: Choices) -> Self:
        """A sheet in which no table was found."""
        turned = grid.transpose() if choices.transposed else grid
        rows = np.full(turned.height, _ROW_ROLES.index(RowRole.IGNORED), np.int8)
        columns = dict.fromkeys(turned.column_numbers.tolist(), Role.IGNORED)
        return cls(grid, turned.transposed, choices.header_row or 1, rows, columns, True)

    @classmethod
    def of(cls, grid: Grid, report: Report) -> Self:
        """A sheet as a report has read it."""
        table, body = report.table, report.table.body
        blank = cls.unread(grid, Choices(transposed=body.transposed))
        rows, columns, filled = blank.row_roles, blank.columns, blank.turned.row_numbers
        roles = np.full(body.height, _ROW_ROLES.index(RowRole.STUDENT), np.int8)
        roles[list(report.set_aside)] = [_ROW_ROLES.index(role) for role in report.set_aside.values()]
        numbers, positions = table.file_rows
        rows[np.searchsorted(filled, numbers)] = roles[positions]
        rows[filled == table.header_row] = _ROW_ROLES.index(RowRole.HEADINGS)
        columns |= {number: report.roles.get(at, Role.IGNORED) for at, number in enumerate(columns)}
        return cls(grid, body.transposed, table.header_row, rows, columns, report.is_plain)

    @cached_property
    def rows(self) -> dict[int, RowRole]:
        pairs = zip(self.turned.row_numbers.tolist(), self.row_roles.tolist(), strict=True)
        return {number: _ROW_ROLES[role] for number, role in pairs}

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
