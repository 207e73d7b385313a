"""A list with a row for each student and question: who, Question, Score and perhaps Out of."""

from dataclasses import replace

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.cells import describe_unmarked, read_cells
from eduanalytics.readers.marks.layouts.blocks import (
    as_questions,
    group_rows,
    occurrence,
    outside,
    person_codes,
)
from eduanalytics.readers.marks.layouts.labels import questions_from
from eduanalytics.readers.marks.questions import check_size
from eduanalytics.readers.marks.report import Report, Table
from eduanalytics.readers.marks.roles import guess_roles

_SCORE = vocabulary.TOTAL | vocabulary.words("earned, grade, result, correct")


def read(table: Table) -> Report | None:
    """A question seen again starts the student's next attempt."""
    question, score, maximum = map(table.find, (vocabulary.QUESTION, _SCORE, vocabulary.MAXIMUM))
    if question is None or score is None:
        return None
    used = [column for column in (question, score, maximum) if column is not None]
    roles = guess_roles(table, outside(table, used))
    anonymous = set(roles.values()).isdisjoint((*NAMES, *IDENTIFIERS))
    body = table.body.take(table.body.codes[:, question] > 0)
    body = body.take(
        ~body.apply(lambda label: vocabulary.fold(label) in vocabulary.TOTAL, columns=question).astype(bool)
    )
    if anonymous or not body.height:
        return None
    who = person_codes(body, roles)
    attempt, attempts = group_rows(replace(table, body=body), who, occurrence(who, body.codes[:, question]))
    column, headings = pd.factorize(body.text(columns=question))
    check_size(table, attempts.body.height, len(headings))
    cells = body.take(columns=[score])
    marks, stated = read_cells(cells)
    earned, out_of = np.full((2, attempts.body.height, len(headings)), np.nan)
    earned[attempt, column] = marks[:, 0]
    if maximum is not None:
        out_of[attempt, column] = body.numbers(columns=maximum)
    elif stated is not None:
        out_of[attempt, column] = stated[:, 0]
    roles = {at: role for at, role in roles.items() if role not in (Role.TOTAL, Role.TOTAL_POSSIBLE)}
    questions = questions_from(list(headings), earned)
    notes = tuple(describe_unmarked(cells))
    return Report(
        "List of marks", attempts, roles | as_questions(used), questions, earned, out_of, notes=notes
    )
