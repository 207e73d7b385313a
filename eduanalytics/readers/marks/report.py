"""What goes into a layout's module, a `Table`, and what comes out, a `Report`."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Role, RowRole
from eduanalytics.readers.marks.cells import read_cells
from eduanalytics.readers.marks.vocabulary import fold
from eduanalytics.readers.tables.grid import Grid

_SAMPLED_ROWS = 300
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def headings(grid: Grid, row: int) -> list[str]:
    """A row's cells, with the full-width digits and brackets of East Asian keyboards as ordinary ones."""
    return [cell.translate(_FULL_WIDTH) for cell in grid.text(row)]


@dataclass(frozen=True, eq=False)
class Table:
    """A grid split into its headings and the rows under them. `header_row` is counted as the file does."""

    header: list[str]
    header_row: int
    body: Grid

    @classmethod
    def under(cls, grid: Grid, row: int) -> Self:
        """The table whose headings are in `row` of the grid."""
        return cls(headings(grid, row), int(grid.row_numbers[row]), grid.take(slice(row + 1, None)))

    @cached_property
    def keys(self) -> list[str]:
        """The headings, folded."""
        return [fold(heading) for heading in self.header]

    def find(self, keys: Collection[str]) -> int | None:
        """The first column with one of these folded headings."""
        return next((column for column, key in enumerate(self.keys) if key in keys), None)

    def sample(self, column: int) -> list[str]:
        """Some of a column's filled cells, from top to bottom."""
        codes = self.body.codes[:, column]
        filled = codes[codes > 0]
        return list(self.body.values[filled[:: len(filled) // _SAMPLED_ROWS + 1]])

    def header_place(self, column: int | None = None) -> str:
        """Where the headings are, or one of them."""
        return replace(self.body, row_numbers=np.array([self.header_row])).place(0, column)

    def error(self, problem: str, remedy: str, place: str = "") -> InputError:
        """An error that names this file and sheet."""
        sheet = self.body.sheet and f"sheet {self.body.sheet}"
        return InputError(problem, remedy, file=self.body.file, place=", ".join(filter(None, (sheet, place))))


@dataclass(frozen=True)
class Question:
    """A question as a file describes it.

    Attributes:
        label: Short, for charts.
        text: Its wording, or "".
        possible: Its maximum; NaN where the file does not say.
        scored: False for a form field or an unused slot, which is no question of the exam.
        bonus: Whether the file calls it a bonus question.
        version, label_in_version: For "B-Q1", kept apart from other versions' questions, "B" and "Q1".
    """

    label: str
    text: str = ""
    possible: float = np.nan
    scored: bool = True
    bonus: bool = False
    version: str = ""
    label_in_version: str = ""
    id: str = ""


@dataclass(frozen=True, eq=False)
class Report:
    """A file as its layout reads it: a row for each attempt, with nothing chosen or dropped yet.

    Attributes:
        kind: The layout's name, as a receipt gives it.
        table: The headings, over one row of the file for each attempt.
        roles: What the columns hold. One with no role is left out.
        questions: In file order.
        earned: Attempts x questions; NaN is no mark.
        out_of: Attempts x questions, where cells state their own maxima.
        mark_cells: The cells that `earned` came from, so that unreadable ones can be named.
        responses: Attempts x questions of raw text, where the layout has students' answers.
        finished: Which attempts were handed in; None if all were.
        set_aside: Rows that the layout knows are not students.
        typed_names: Whether students typed their own names, which may then differ between attempts.
        distinct_names: Whether rows with one name and no id are known to be one student's attempts.
        notes: What the layout guessed or wants known.
        refusal: Why it cannot be read as marks, if it cannot.
    """

    kind: str
    table: Table
    roles: dict[int, Role]
    questions: list[Question]
    earned: np.ndarray
    out_of: np.ndarray | None = None
    mark_cells: Grid | None = None
    responses: np.ndarray | None = None
    finished: np.ndarray | None = None
    set_aside: dict[int, RowRole] = field(default_factory=dict)
    typed_names: bool = False
    distinct_names: bool = False
    notes: tuple[str, ...] = ()
    refusal: InputError | None = None

    def columns(self, *roles: Role) -> list[int]:
        """The columns with these roles, role by role."""
        return [column for role in roles for column in sorted(self.roles) if self.roles[column] is role]

    def first_filled(self, *roles: Role) -> np.ndarray:
        """Each row's first filled cell among the columns with these roles, or ""."""
        body = self.table.body
        codes = np.zeros(body.height, np.int32)
        for column in self.columns(*roles):
            codes = np.where(codes > 0, codes, body.codes[:, column])
        return body.values[codes]

    def numbers(self, role: Role) -> np.ndarray:
        """The numbers in the first column with this role, "7.5 / 8" as 7.5; all NaN if there is none."""
        body, columns = self.table.body, self.columns(role)
        return (
            read_cells(body.take(columns=columns[:1]))[0][:, 0] if columns else np.full(body.height, np.nan)
        )
