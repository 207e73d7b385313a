"""Canvas classic quiz, Student Analysis: "55101: wording" over the answer, then the maximum over the mark."""

import re

import numpy as np

from eduanalytics.readers.choices import Role
from eduanalytics.readers.marks.cells import number, read_cells
from eduanalytics.readers.marks.layouts.blocks import as_questions, outside
from eduanalytics.readers.marks.report import Question, Report, Table
from eduanalytics.readers.marks.roles import date_columns, guess_roles
from eduanalytics.text.markup import html_to_text

_QUESTION = re.compile(r"\d+:(?:\s+(.*))?", re.DOTALL)
_MAXIMUM = re.compile(r"(\d{1,9}(?:[.,]\d+)?)(?:\.\d+)?")  # pandas saves a repeated 1.0 as 1.0.1


def read(table: Table) -> Report | None:
    """A question that a student did not draw has both cells blank."""
    header, body = table.header, table.body
    pairs = {
        column: (question[1] or "", _MAXIMUM.fullmatch(header[column]))
        for column in range(1, len(header))
        if (question := _QUESTION.fullmatch(header[column - 1])) and not _QUESTION.fullmatch(header[column])
    }
    if not any(maximum for _, maximum in pairs.values()):
        return None
    marks = list(pairs)
    answers = [column - 1 for column in marks]
    others = outside(table, answers + marks)
    usual = {0: Role.NAME, 1: Role.LOGIN, len(header) - 1: Role.TOTAL}
    if dates := date_columns(table, range(answers[0])):
        usual |= {dates[-1]: Role.DATE, dates[-1] + 1: Role.ATTEMPT}
        if dates[-1] >= 5:
            usual[dates[-1] - 3] = Role.SECTION
        if dates[-1] == 6:
            usual[2] = Role.ID
    questions = [
        Question(f"Q{position}", html_to_text(text), number(maximum[1]) if maximum else np.nan)
        for position, (text, maximum) in enumerate(pairs.values(), 1)
    ]
    cells = body.take(columns=marks)
    return Report(
        "Canvas classic quiz",
        table,
        guess_roles(table, others, usual) | as_questions(answers + marks),
        questions,
        read_cells(cells)[0],
        mark_cells=cells,
        responses=body.text(columns=answers),
    )
