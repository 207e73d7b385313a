"""Students' written answers from the exports that carry them."""

from dataclasses import dataclass

import pandas as pd

from eduanalytics.doubts import Doubt, Replies
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.files import Source
from eduanalytics.readers.marks.layouts import zipgrade
from eduanalytics.readers.marks.layouts.exports import find_export
from eduanalytics.readers.marks.options import chosen_options
from eduanalytics.readers.marks.report import blanked
from eduanalytics.readers.marks.students import choose_attempts
from eduanalytics.readers.tables.book import Book


@dataclass(frozen=True, eq=False)
class Responses:
    """What each student wrote, in one attempt each. Students and questions are labelled as in their marks.

    Attributes:
        kind: The export's name, such as "Canvas classic quiz".
        students: The text columns name, id, section and email.
        cells: Students x questions of raw text, which may be HTML. "" is unanswered or never asked.
            Unscored form fields are included, as "Field 1" and so on.
        earned: The marks already given, in the same shape; NaN where there is none.
        texts: The wording of the questions that have one, by label.
        possible: Each question's maximum; NaN where the file does not say.
        notes: What was chosen or left out.
        doubts: What is still open.
        is_html: Whether `cells` are HTML.
        chosen, options, keys: For multiple-choice questions, as `Marks` has them.
    """

    kind: str
    students: pd.DataFrame
    cells: pd.DataFrame
    earned: pd.DataFrame
    texts: dict[str, str]
    possible: pd.Series
    notes: tuple[str, ...]
    doubts: tuple[Doubt, ...]
    is_html: bool
    chosen: pd.DataFrame | None
    options: dict[str, tuple[str, ...]]
    keys: dict[str, tuple[str, ...]]


def read_responses(
    source: Source | Book,
    attempt: str = "highest",
    sheet: str | None = None,
    *,
    replies: Replies | None = None,
) -> Responses | None:
    """The answers in a Moodle, Canvas, Blackboard, D2L or Forms export, or None if it is no such file.

    Raises:
        InputError: The file is empty, damaged or past a limit.
    """
    book = source if isinstance(source, Book) else Book(source, replies)
    reports = (find_export(grid, Choices()) for grid in book.grids(sheet))
    # A bubble sheet has letters, and no written answers.
    written = (one for one in reports if one and one.responses is not None and one.kind != zipgrade.KIND)
    if (report := next(written, None)) is None:
        return None
    attempts = choose_attempts(report, report.student_rows, attempt)
    index, texts = attempts.students.index, report.table.body.values
    report = report.reshaped(
        report.questions, lambda matrix: blanked(matrix[attempts.rows], attempts.finished[:, None])
    )
    labels = pd.Index([question.label for question in report.questions], dtype=str)
    return Responses(
        report.kind,
        attempts.students,
        pd.DataFrame(texts[report.responses], index, labels, dtype=str),
        pd.DataFrame(report.earned, index, labels),
        {question.label: question.text for question in report.questions if question.text},
        pd.Series(report.possible, labels, dtype=float),
        attempts.notes,
        book.doubts,
        report.is_html,
        *chosen_options(report, index),
    )
