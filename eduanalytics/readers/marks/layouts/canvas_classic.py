"""Canvas classic quiz, Student Analysis: "55101: wording" over the answer, then the maximum over the mark."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from eduanalytics.readers.choices import Role
from eduanalytics.readers.marks.cells import number, read_cells
from eduanalytics.readers.marks.layouts.blocks import as_questions, form_questions, outside
from eduanalytics.readers.marks.report import Question, Report, Table
from eduanalytics.readers.marks.roles import date_columns, guess_roles
from eduanalytics.text.markup import html_to_text

_QUESTION = re.compile(r"(\d{1,18}):(?:\s+(.*))?", re.DOTALL)
_MAXIMUM = re.compile(r"(\d{1,9}(?:[.,]\d+)?)(?:\.\d+)?")  # pandas saves a repeated 1.0 as 1.0.1


def read(table: Table) -> Report | None:
    """A question that a student did not draw has both cells blank."""
    header, body = table.header, table.body
    pairs = {
        column: (question, _MAXIMUM.fullmatch(header[column]))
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
    cells, responses = body.take(columns=marks), body.take(columns=answers).codes
    questions = [
        Question("", html_to_text(heading[2] or ""), number(maximum[1]) if maximum else np.nan, id=heading[1])
        for heading, maximum in pairs.values()
    ]
    asked = (cells.codes > 0) | (responses > 0)
    is_asked = np.count_nonzero(asked, axis=0) > 0
    is_drawn = is_asked & ~asked[asked.any(axis=1)].all(axis=0)
    note = (
        "Canvas lists the questions of groups in its own order, so their numbers may differ from the quiz's."
    )
    return Report(
        "Canvas classic quiz",
        table,
        guess_roles(table, others, usual) | as_questions(answers + marks),
        _numbered(questions, is_asked, is_drawn),
        read_cells(cells)[0],
        mark_cells=cells,
        responses=responses,
        notes=(note,) if is_drawn.any() else (),
    )


def _numbered(questions: list[Question], is_asked: np.ndarray, is_drawn: np.ndarray) -> list[Question]:
    """Numbered as Canvas does, which gives a text-only item no number.

    The order of drawn questions changes from one export to the next. So those, and questions with one
    wording, share out their numbers in the order of their ids.
    """
    scored = np.array([asked or q.possible != 0 for q, asked in zip(questions, is_asked, strict=True)])
    labelled = form_questions([q.text for q in questions], np.array([q.possible for q in questions]), scored)
    groups = defaultdict(list)
    for at in np.flatnonzero(scored):
        groups[None if is_drawn[at] else questions[at].text or at].append(at)
    labels = [question.label for question in labelled]
    for group in groups.values():
        for place, at in zip(group, sorted(group, key=lambda at: int(questions[at].id)), strict=True):
            labels[at] = labelled[place].label
    return [
        replace(q, label=label, scored=bool(counts))
        for q, label, counts in zip(questions, labels, scored, strict=True)
    ]
