"""Canvas gradebook: "Title (40210)" for each assignment, over a row of points possible."""

import re

import numpy as np

from eduanalytics.readers.choices import Role, RowRole
from eduanalytics.readers.marks.cells import read_cells
from eduanalytics.readers.marks.layouts.blocks import as_questions
from eduanalytics.readers.marks.layouts.labels import short_labels
from eduanalytics.readers.marks.report import Question, Report, Table
from eduanalytics.readers.marks.roles import guess_roles

_ASSIGNMENT = re.compile(r"(.*\S) \((\d+)\)", re.DOTALL)
_GENERATED_LOGIN = re.compile(r"[0-9a-f]{32,}")
_PREAMBLE_ROWS = 3


def read(table: Table) -> Report | None:
    """Rows with no Canvas id are not students, and neither is the one with a generated login."""
    body = table.body
    found = {
        column: title for column, text in enumerate(table.header) if (title := _ASSIGNMENT.fullmatch(text))
    }
    if not found or min(found) < 3 or len({title[2] for title in found.values()}) < len(found):
        return None
    columns, lead = list(found), range(min(found))
    cells = body.take(columns=columns)
    earned, out_of = read_cells(cells)
    preamble = [
        row for row in range(min(_PREAMBLE_ROWS, body.height)) if not body.codes[row, 1 : lead.stop].any()
    ]
    maxima = [row for row in preamble if not np.isnan(earned[row]).all()]
    has_sis = any("sis" in table.keys[column] for column in lead)
    if not has_sis and not (maxima and all(int(title[2]) > 100 for title in found.values())):
        return None
    usual = {0: Role.NAME, 1: Role.LOGIN, lead[-1]: Role.SECTION}
    if len(lead) >= 5:
        usual[2] = Role.ID
    roles = guess_roles(table, lead, usual) | as_questions(columns)
    if (total := table.find({"currentpoints"})) is not None:
        roles[total] = Role.TOTAL
    aside = dict.fromkeys(preamble, RowRole.IGNORED) | dict.fromkeys(maxima[:1], RowRole.MAXIMA)
    generated = body.apply(lambda text: bool(_GENERATED_LOGIN.fullmatch(text)), columns=list(lead)).any(
        axis=1
    )
    if generated.sum() == 1:
        aside[int(generated.argmax())] = RowRole.IGNORED
    labels = short_labels([title[1] for title in found.values()])
    return Report(
        "Canvas gradebook",
        table,
        roles,
        [
            Question(label, title[1] * (label != title[1]), id=title[2])
            for label, title in zip(labels, found.values(), strict=True)
        ],
        earned,
        out_of,
        cells,
        set_aside=aside,
        total_is_sum=False,
        notes=(
            "A gradebook's columns are whole assignments, so each assignment is treated as one question.",
        ),
    )
