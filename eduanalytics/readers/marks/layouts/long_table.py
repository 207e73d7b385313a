"""Any system's list with a row for each student and question: who, which question, the score and its maximum."""

from dataclasses import replace

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Choices, Role
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.cells import describe_unmarked, read_cells
from eduanalytics.readers.marks.layouts.blocks import group_rows, occurrence, person_codes, unread
from eduanalytics.readers.marks.layouts.labels import questions_from
from eduanalytics.readers.marks.layouts.long_columns import KEY, RESPONSE, guess_columns
from eduanalytics.readers.marks.report import LIST, Question, Report, Table
from eduanalytics.readers.marks.roles import mostly
from eduanalytics.readers.tables.grid import Grid

_OWN_ROLES = (Role.QUESTION_LABEL, Role.SCORE)


def read(table: Table, choices: Choices) -> Report | None:
    """A question seen again starts the student's next attempt."""
    chosen = table.chosen_columns(choices)
    is_chosen = any(role in _OWN_ROLES for role in chosen.values())
    if not table.body.height or (not is_chosen and (choices.plain or Role.QUESTION in chosen.values())):
        return None
    if not (guess := guess_columns(table, chosen, is_certain=is_chosen)):
        return None
    roles, unsure = guess
    report = unread(LIST, table, roles, unsure_columns=unsure)
    for wanted in ((Role.QUESTION_LABEL,), (Role.SCORE,), (*NAMES, *IDENTIFIERS)):
        if not report.columns(*wanted):
            problem = (
                "A list with a row for each mark needs columns for the student, the question and the score."
            )
            return replace(report, refusal=table.error(problem, f"Give a column the role “{wanted[0]}”."))
    labelling = report.columns(Role.QUESTION_LABEL)
    is_total = table.body.apply(
        lambda label: vocabulary.fold(label) in vocabulary.TOTAL, columns=labelling[-1]
    )
    people = report.columns(*NAMES, *IDENTIFIERS)
    is_entry = table.body.codes[:, [*people, *report.columns(Role.SCORE)]].any(axis=1)
    body = _with_students(table.body, people).take(
        is_entry & table.body.codes[:, labelling].any(axis=1) & ~is_total
    )
    return _gathered(replace(report, table=replace(table, body=body))) if body.height else None


def _with_students(body: Grid, people: list[int]) -> Grid:
    """A student is often named only in the first of their rows."""
    is_named = np.count_nonzero(body.codes[:, people], axis=1) > 0
    if is_named.all():
        return body
    codes = body.codes.copy()
    codes[:, people] = codes[:, people][np.maximum.accumulate(np.arange(body.height) * is_named)]
    return replace(body, codes=codes)


def _gathered(report: Report) -> Report:
    table, body = report.table, report.table.body
    labelling = report.columns(Role.QUESTION_LABEL)
    column, first = group_rows(table, body.codes[:, labelling])
    who = person_codes(body, report.roles)
    attempt, attempts = group_rows(table, who, occurrence(who, column))
    shape = (attempts.body.height, first.body.height)
    table.check_size(*shape)

    def spread(at: int | None) -> np.ndarray | None:
        """A column's codes as attempts x questions."""
        if at is None:
            return None
        codes = np.zeros(shape, np.int32)
        codes[attempt, column] = body.codes[:, at]
        return codes

    score, maximum = report.columns(Role.SCORE)[0], next(iter(report.columns(Role.OUT_OF)), None)
    cells = replace(attempts.body, codes=spread(score))  # type: ignore[arg-type]
    earned, out_of = read_cells(cells)
    responses, keys = spread(table.find(RESPONSE)), spread(table.find(KEY))
    is_choice = score == table.find(RESPONSE) and table.find(KEY) is not None
    if is_choice and keys is not None:
        chosen, right = (replace(cells, codes=codes).apply(str.casefold) for codes in (cells.codes, keys))
        earned, out_of = np.where(right != "", chosen == right, np.nan), np.ones(shape)
    elif maximum is not None:
        out_of = read_cells(replace(cells, codes=spread(maximum)))[0]  # type: ignore[arg-type]
    return replace(
        report,
        table=attempts,
        questions=_questions(first, labelling, earned),
        earned=earned,
        out_of=out_of,
        responses=responses,
        keys=keys,
        notes=() if is_choice else tuple(describe_unmarked(body.take(columns=[score]))),
    )


def _questions(first: Table, labelling: list[int], earned: np.ndarray) -> list[Question]:
    """From each question's first row, which may also have its wording and its system's id."""
    body = first.body
    questions = questions_from(
        [" ".join(filter(None, cells)) for cells in body.text(columns=labelling)], earned
    )
    asking = [at for at, key in enumerate(first.keys) if key in vocabulary.QUESTION | vocabulary.WORDING]
    worded = [
        at for at in asking if at not in labelling and mostly(lambda cell: " " in cell, first.sample(at))
    ]
    ids = [at for at in asking if first.keys[at].endswith("id") and pd.Index(body.codes[:, at]).is_unique]
    return [
        replace(
            question,
            text=body.text(row, worded[0]) if worded else question.text,
            id=body.text(row, ids[0]) if ids else "",
        )
        for row, question in enumerate(questions)
    ]
