"""A Microsoft Forms quiz: the answer, "Points - …" and "Feedback - …" for each item, and no maxima."""

import re
from collections import Counter

import numpy as np

from eduanalytics.readers.choices import Role
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.layouts.blocks import as_questions, form_questions, outside
from eduanalytics.readers.marks.layouts.forms import field_answers, field_roles
from eduanalytics.readers.marks.report import Report, Table
from eduanalytics.readers.marks.roles import date_columns, heading_role

_PREFIXED = re.compile(r"(\D{1,30}?)(?:\s[-–—]|\s?:)\s(.+)", re.DOTALL)


def read(table: Table) -> Report | None:
    """An item with no points is a field such as the student's name. "ID" only counts the responses."""
    header, body = table.header, table.body
    prefixed = {column: parts for column, text in enumerate(header) if (parts := _PREFIXED.fullmatch(text))}
    headings = set(header)
    prefixes = Counter(parts[1].casefold() for parts in prefixed.values() if parts[2] in headings)
    dates = date_columns(table, range(min(3, len(header)))) if prefixes else []
    # A hand-kept sheet may have "Comment - Q1" too, but then no points under such a heading, and no times.
    if prefixes.keys().isdisjoint(vocabulary.TOTAL) and (len(prefixes) < 2 or not dates):
        return None
    prefix = max(prefixes, key=lambda prefix: (prefix in vocabulary.TOTAL, prefixes[prefix]))
    points = [column for column, parts in prefixed.items() if parts[1].casefold() == prefix]
    texts = [prefixed[column][2] for column in points]
    earned = body.numbers(columns=points)
    about_student = np.array([heading_role(text.rstrip("0123456789")) is not None for text in texts])
    scored = ~np.isnan(earned).all(axis=0) & ~(about_student & ~(earned > 0).any(axis=0))
    answers, responses = field_answers(table, points, texts)
    feedback = [column for column, parts in prefixed.items() if parts[1].casefold() in prefixes]
    used = [
        *points,
        *feedback,
        *(column for column, counts in zip(answers, scored, strict=True) if counts and column),
    ]
    others, usual = [at for at in outside(table, used) if table.keys[at] != "id"], {}
    if dates := [column for column in dates if column < points[0]]:
        others = [column for column in others if column >= dates[0]]
        usual = dict(enumerate((Role.DATE, Role.LOGIN, Role.NAME, Role.TOTAL), dates[-1]))
    return Report(
        "Microsoft Forms quiz",
        table,
        field_roles(table, others, usual) | as_questions(used),
        form_questions(texts, np.full(len(points), np.nan), scored),
        earned,
        mark_cells=body.take(columns=points),
        responses=responses,
        typed_names=True,
    )
