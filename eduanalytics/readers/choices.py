"""What an instructor can decide about a marks file, in place of the reader's guesses."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from eduanalytics.doubts import Replies

ATTEMPTS = ("highest", "first", "last")


class Role(StrEnum):
    """What a column holds.

    A table with a row for each student and question has `QUESTION_LABEL`, `SCORE` and perhaps `OUT_OF`.
    In any other, `OUT_OF` is the maximum of the question before it.
    """

    QUESTION = "Question"
    NAME = "Name"
    FIRST_NAME = "First name"
    LAST_NAME = "Last name"
    ID = "Student id"
    LOGIN = "Email or login"
    SECTION = "Section"
    TOTAL = "Total"
    TOTAL_POSSIBLE = "Total possible"
    ATTEMPT = "Attempt number"
    DATE = "Date"
    VERSION = "Version"
    QUESTION_LABEL = "Which question"
    SCORE = "Score on that question"
    OUT_OF = "Out of"
    IGNORED = "Left out"


class RowRole(StrEnum):
    """What a row holds."""

    HEADINGS = "Headings"
    STUDENT = "Student"
    MAXIMA = "Maxima"
    KEY = "Answer key"
    IGNORED = "Left out"


NAMES = (Role.NAME, Role.FIRST_NAME, Role.LAST_NAME)
IDENTIFIERS = (Role.ID, Role.LOGIN)


@dataclass(frozen=True)
class Choices:
    """Corrections to how a marks file is read. Whatever is None or missing is guessed.

    Rows and columns are numbered from 1, as a spreadsheet shows them. Where questions run down the
    sheet, the two change places: `header_row` is then the column of student or question labels.

    Attributes:
        attempt: Which whole, finished attempt counts: "highest", "first" or "last".
        sheet: The workbook's sheet.
        plain: Read it as a plain table, even if it looks like some system's export.
        transposed: Whether a plain table has questions down and students across.
        header_row: The row of headings.
        columns: A `Role` for any column. Only a plain table's columns can become questions.
        rows: A `RowRole` for any row.
        same_versions: Whether question 1 is the same question in every version of the paper.
            Unless it is True, each version's questions are kept apart.
        labels: New labels for questions. Two that no student shares become one under the same label,
            and a question whose new label is "" is left out.
        maxima: Maxima by label, after any renaming.
        encoding: A text file's, as Python names it.
        replies: The chosen option of each settled doubt, by its key.
        shares: Whether each mark is a share of its question's maximum, so that 0.5 is half of it.
    """

    attempt: str = "highest"
    sheet: str | None = None
    plain: bool = False
    transposed: bool | None = None
    header_row: int | None = None
    columns: dict[int, str] = field(default_factory=dict)
    rows: dict[int, str] = field(default_factory=dict)
    same_versions: bool | None = None
    labels: dict[str, str] = field(default_factory=dict)
    maxima: dict[str, float] = field(default_factory=dict)
    encoding: str | None = None
    replies: dict[str, str] = field(default_factory=dict)
    shares: bool = False

    def with_column(self, number: int, role: str) -> Self:
        """These corrections, and a role for one more column."""
        return replace(self, columns=self.columns | {number: Role(role).value})

    def with_row(self, number: int, role: str) -> Self:
        """These corrections, and a role for one more row. Moving the headings loses none of them."""
        if role == RowRole.HEADINGS:
            return replace(self, header_row=number)
        return replace(self, rows=self.rows | {number: RowRole(role).value})

    def with_replies(self, replies: Replies) -> Self:
        """These corrections, and the replies to some doubts."""
        return replace(self, replies=self.replies | dict(replies))
