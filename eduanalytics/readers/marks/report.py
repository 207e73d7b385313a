"""What goes into a layout's module, a `Table`, and what comes out, a `Report`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices, Role, RowRole
from eduanalytics.readers.marks.cells import read_cells
from eduanalytics.readers.marks.vocabulary import fold
from eduanalytics.readers.tables.grid import Grid

PLAIN, LIST = "Table of marks", "List of marks"
"""The kinds of report that are no system's export: a row for each student, and one for each mark."""

_SAMPLED_ROWS = 300
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def headings(grid: Grid, row: int) -> list[str]:
    """A row's cells, with the full-width digits and brackets of East Asian keyboards as ordinary ones."""
    return [cell.translate(_FULL_WIDTH) for cell in grid.text(row)]


@dataclass(frozen=True, eq=False)
class Table:
    """A grid split into its headings and the rows under them.

    Attributes:
        header_row: Counted as the file does.
        members: Where each row stands for several of the file's: their numbers, and the row here of each.
    """

    header: list[str]
    header_row: int
    body: Grid
    members: tuple[np.ndarray, np.ndarray] | None = None

    @classmethod
    def under(cls, grid: Grid, row: int) -> Self:
        """The table whose headings are in `row` of the grid."""
        return cls(headings(grid, row), int(grid.row_numbers[row]), grid.take(slice(row + 1, None)))

    @cached_property
    def keys(self) -> list[str]:
        """The headings, folded."""
        return [fold(heading) for heading in self.header]

    @property
    def file_rows(self) -> tuple[np.ndarray, np.ndarray]:
        """The numbers of the file's rows that were read, and the row here of each."""
        return self.members or (self.body.row_numbers, np.arange(self.body.height))

    def find(self, keys: Collection[str]) -> int | None:
        """The first column with one of these folded headings."""
        return next((column for column, key in enumerate(self.keys) if key in keys), None)

    def sample(self, column: int) -> list[str]:
        """Some of a column's filled cells, from top to bottom."""
        codes = self.body.codes[:, column]
        filled = codes[codes > 0]
        return list(self.body.values[filled[:: len(filled) // _SAMPLED_ROWS + 1]])

    def chosen_columns(self, choices: Choices) -> dict[int, Role]:
        """The instructor's roles, by position."""
        numbers = enumerate(self.body.column_numbers.tolist())
        return {at: Role(choices.columns[number]) for at, number in numbers if number in choices.columns}

    def chosen_rows(self, choices: Choices) -> dict[int, RowRole]:
        """The instructor's roles, by position. One for any row of an attempt is for the whole attempt."""
        numbers, rows = self.file_rows
        chosen = np.flatnonzero(np.isin(numbers, list(choices.rows)))
        return {int(rows[at]): RowRole(choices.rows[numbers[at]]) for at in chosen}

    def header_place(self, column: int | None = None) -> str:
        """Where the headings are, or one of them."""
        return replace(self.body, row_numbers=np.array([self.header_row])).place(0, column)

    def error(self, problem: str, remedy: str, place: str = "") -> InputError:
        """An error that names this file and sheet."""
        sheet = self.body.sheet and f"sheet {self.body.sheet}"
        return InputError(problem, remedy, file=self.body.file, place=", ".join(filter(None, (sheet, place))))

    def check_size(self, students: int, questions: int) -> None:
        """Raise InputError past the limits on questions and marks."""
        if questions > limits.QUESTIONS:
            problem = f"There are {questions:,} questions, over the limit of {limits.QUESTIONS:,}."
            raise self.error(problem, "Split the file, or check which way round it is.")
        if students * questions > limits.MARKS:
            problem = f"There are {students * questions:,} marks, over the limit of {limits.MARKS:,}."
            raise self.error(problem, limits.remedy("Split the file."))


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
        id: The exporting system's own, or "".
        column: In a plain table, the column of its marks.
    """

    label: str
    text: str = ""
    possible: float = np.nan
    scored: bool = True
    bonus: bool = False
    version: str = ""
    label_in_version: str = ""
    id: str = ""
    column: int | None = None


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
        responses, keys: Attempts x questions of what was answered and what was right, where the file says,
            as positions in the `values` of the table's body. 0 is nothing.
        is_html: Whether those are HTML.
        finished: Which attempts were handed in; None if all were.
        set_aside: Rows that are not students.
        unsure_columns, unsure_rows: Those whose role is a guess, with the other roles that they may have.
        typed_names: Whether students typed their own names, which may then differ between attempts.
        distinct_names: Whether rows with one name and no id are known to be one student's attempts.
        total_is_sum: Whether the file's total should be the sum of its marks, which a gradebook's need not.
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
    keys: np.ndarray | None = None
    is_html: bool = False
    finished: np.ndarray | None = None
    set_aside: dict[int, RowRole] = field(default_factory=dict)
    unsure_columns: dict[int, tuple[Role, ...]] = field(default_factory=dict)
    unsure_rows: Mapping[int, tuple[RowRole, ...]] = field(default_factory=dict)
    typed_names: bool = False
    distinct_names: bool = False
    total_is_sum: bool = True
    notes: tuple[str, ...] = ()
    refusal: InputError | None = None

    @property
    def is_plain(self) -> bool:
        return self.kind in (PLAIN, LIST)

    @property
    def possible(self) -> np.ndarray:
        return np.array([question.possible for question in self.questions], float)

    @property
    def student_rows(self) -> np.ndarray:
        """The rows that are not set aside."""
        return np.delete(np.arange(self.table.body.height), list(self.set_aside))

    def columns(self, *roles: Role) -> list[int]:
        """The columns with these roles, role by role."""
        return [column for role in roles for column in sorted(self.roles) if self.roles[column] is role]

    def rows(self, role: RowRole) -> list[int]:
        """The rows that are set aside with this role."""
        return [row for row, given in self.set_aside.items() if given is role]

    def labels(self, which: np.ndarray) -> list[str]:
        """The labels of the questions where `which` is true."""
        return [self.questions[column].label for column in np.flatnonzero(which)]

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

    def reshaped(self, questions: Sequence[Question], change: Callable[[np.ndarray], np.ndarray]) -> Self:
        """With other questions, and with one change to every attempts x questions matrix."""
        out_of, responses, keys = (
            None if matrix is None else change(matrix) for matrix in (self.out_of, self.responses, self.keys)
        )
        earned = change(self.earned)
        return replace(
            self, questions=list(questions), earned=earned, out_of=out_of, responses=responses, keys=keys
        )

    def only(self, which: np.ndarray) -> Self:
        """The questions where `which` is true."""
        kept = np.flatnonzero(which)
        if len(kept) == len(self.questions):
            return self
        return self.reshaped([self.questions[at] for at in kept], lambda matrix: matrix.take(kept, axis=1))

    def with_maxima(self, maxima: np.ndarray) -> Self:
        """With these maxima, except where they are NaN."""
        pairs = zip(self.questions, maxima.tolist(), strict=True)
        return replace(
            self, questions=[old if np.isnan(new) else replace(old, possible=new) for old, new in pairs]
        )


def blanked(matrix: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """One of a report's matrices with nothing where `kept` is false."""
    return np.where(kept, matrix, np.nan if matrix.dtype.kind == "f" else 0)
