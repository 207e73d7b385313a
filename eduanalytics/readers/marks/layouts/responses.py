"""Students' written answers from the exports that carry them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.doubts import Doubt, Replies
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.files import Source
from eduanalytics.readers.marks.layouts.recognise import find_export
from eduanalytics.readers.marks.rows import student_rows
from eduanalytics.readers.marks.students import choose_attempts
from eduanalytics.readers.tables.book import Book


@dataclass(frozen=True, eq=False)
class Responses:
    """What each student wrote, in one attempt each. Students and questions are labelled as in their marks.

    Attributes:
        kind: The export's name, such as "Canvas classic quiz".
        students: The text columns name, id and section.
        cells: Students x questions of raw text, which may be HTML. "" is unanswered or never asked.
            Unscored form fields are included, as "Field 1" and so on.
        earned: The marks already given, in the same shape; NaN where there is none.
        texts: The wording of the questions that have one, by label.
        possible: Each question's maximum; NaN where the file does not say.
        notes: What was chosen or left out.
        doubts: What is still open.
        is_html: Whether `cells` are HTML.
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


def read_responses(
    source: Source, attempt: str = "highest", sheet: str | None = None, *, replies: Replies | None = None
) -> Responses | None:
    """The answers in a Moodle, Canvas, Blackboard, D2L or Forms export, or None if it is no such file.

    Raises:
        InputError: The file is empty, damaged or past a limit.
    """
    book = Book(source, replies)
    reports = (find_export(grid, Choices()) for grid in book.grids(sheet))
    report = next((report for report in reports if report and report.responses is not None), None)
    if report is None or report.responses is None:
        return None
    roster = choose_attempts(report, student_rows(report), attempt)
    index, finished = roster.students.index, roster.finished[:, None]
    labels = pd.Index([question.label for question in report.questions], dtype=str)
    return Responses(
        report.kind,
        roster.students,
        pd.DataFrame(np.where(finished, report.responses[roster.rows], ""), index, labels, dtype=str),
        pd.DataFrame(np.where(finished, report.earned[roster.rows], np.nan), index, labels),
        {question.label: question.text for question in report.questions if question.text},
        pd.Series([question.possible for question in report.questions], labels, dtype=float),
        roster.notes,
        book.doubts,
        report.kind.startswith(("Blackboard", "Canvas New", "D2L")),
    )
