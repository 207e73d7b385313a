"""Gradescope's scores for one assignment: "1.1: title (2.0 pts)" for each question."""

import re

from eduanalytics.readers.marks.cells import number, read_cells
from eduanalytics.readers.marks.layouts.blocks import as_questions, outside
from eduanalytics.readers.marks.report import Question, Report, Table
from eduanalytics.readers.marks.roles import guess_roles, guess_students
from eduanalytics.readers.marks.vocabulary import words
from eduanalytics.readers.tables.grid import made_unique

_QUESTION = re.compile(r"(\d+(?:\.\d+)*)(?::(.*)|\s)\((\d{1,9}(?:[.,]\d+)?) ?[^\W\d]{1,8}\.?\)", re.DOTALL)
_OWN_HEADINGS = words("SID, Total Score, Max Points, Status, Submission ID, Submission Count")


def read(table: Table) -> Report | None:
    """The maximum is in the last bracket, since a title may have its own."""
    found = {
        column: parts for column, text in enumerate(table.header) if (parts := _QUESTION.fullmatch(text))
    }
    if all(parts[2] is None for parts in found.values()) or table.find(_OWN_HEADINGS) is None:
        return None
    columns = list(found)
    roles = guess_roles(table, outside(table, columns))
    roles |= guess_students(table, range(min(columns[0], 3)), roles)
    labels = made_unique(parts[1] for parts in found.values())
    questions = [
        Question(label, (parts[2] or "").strip(), number(parts[3]))
        for label, parts in zip(labels, found.values(), strict=True)
    ]
    cells = table.body.take(columns=columns)
    return Report(
        "Gradescope export", table, roles | as_questions(columns), questions, *read_cells(cells), cells
    )
