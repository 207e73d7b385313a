"""A Google Forms quiz: the answer, "… [Score]" and "… [Feedback]" for each item, scored as "1.00 / 2"."""

import re
from collections import Counter

import numpy as np

from eduanalytics.readers.choices import Role
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.cells import OUT_OF, read_cells
from eduanalytics.readers.marks.layouts.blocks import as_questions, form_questions, outside
from eduanalytics.readers.marks.layouts.forms import field_answers, field_roles
from eduanalytics.readers.marks.report import Report, Table
from eduanalytics.readers.marks.roles import mostly

_TAGGED = re.compile(r"(.*)\[([^\[\]]+)\](?:\.\d+)?", re.DOTALL)


def read(table: Table) -> Report | None:
    """ "--" is no mark, and an item out of 0 with no marks is a field such as the student's name."""
    header, body = table.header, table.body
    tagged = {column: parts for column, text in enumerate(header) if (parts := _TAGGED.fullmatch(text))}
    # Answers can look like scores too, but their headings do not extend the one before.
    tags = Counter(
        parts[2]
        for column, parts in tagged.items()
        if (parts[2].lower() == "score" or header[column - 1].startswith(parts[1].strip() or "\0"))
        and mostly(OUT_OF.fullmatch, table.sample(column))
    )
    if not tags:
        return _linked_sheet(table)
    tag = tags.most_common(1)[0][0].casefold()
    scores = [column for column, parts in tagged.items() if parts[2].casefold() == tag]
    texts = [tagged[column][1].strip() for column in scores]
    cells = body.take(columns=scores)
    earned, out_of = read_cells(cells)
    possible = np.full(len(scores), np.nan) if out_of is None else np.fmax.reduce(out_of, axis=0)
    scored = (possible > 0) | (np.abs(earned) > 0).any(axis=0)
    feedback = [
        at + 1
        for at, text in zip(scores, texts, strict=True)
        if at + 1 in tagged and tagged[at + 1][1].strip() == text
    ]
    answers, responses = field_answers(table, scores, texts)
    used = [
        *scores,
        *feedback,
        *(column for column, counts in zip(answers, scored, strict=True) if counts and column),
    ]
    others = outside(table, used)
    totals = [column for column in others if column < 4 and mostly(OUT_OF.fullmatch, table.sample(column))]
    roles = (
        field_roles(table, others, {0: Role.DATE})
        | dict.fromkeys(totals[:1], Role.TOTAL)
        | as_questions(used)
    )
    return Report(
        "Google Forms quiz",
        table,
        roles,
        form_questions(texts, possible, scored),
        earned,
        out_of,
        cells,
        responses,
        typed_names=True,
    )


def _linked_sheet(table: Table) -> Report | None:
    """The spreadsheet that a form fills has the answers and one total, and no marks by question."""
    if table.keys[0] not in vocabulary.TIMESTAMP:
        return None
    lead = range(1, min(3, len(table.header)))
    total = next((at for at in lead if table.keys[at] in vocabulary.TOTAL), None)
    if total is None:
        return None
    roles = field_roles(table, outside(table, [total]), {}) | {total: Role.TOTAL}
    answers = outside(table, list(roles))
    if all(vocabulary.numbers_question(table.header[column]) for column in answers):
        return None
    problem = "This is the sheet linked to a Google Form, which has answers but no marks for each question."
    remedy = "In the form, open Responses and choose “Download responses (.csv)”."
    unknown = np.full((table.body.height, len(answers)), np.nan)
    return Report(
        "Google Forms responses",
        table,
        roles | as_questions(answers),
        form_questions([table.header[column] for column in answers], unknown[0], np.ones(len(answers), bool)),
        unknown,
        responses=table.body.take(columns=answers).codes,
        typed_names=True,
        refusal=table.error(problem, remedy),
    )
