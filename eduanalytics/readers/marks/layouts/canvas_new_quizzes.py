"""Canvas New Quizzes, Student Analysis: ItemID, ItemType, the wording, EarnedPoints and Status."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import Role
from eduanalytics.readers.marks.layouts.blocks import as_questions, form_questions, gather, outside
from eduanalytics.readers.marks.report import Report, Table
from eduanalytics.readers.marks.roles import guess_roles
from eduanalytics.readers.marks.vocabulary import MAXIMUM
from eduanalytics.text.markup import html_to_text

_BLOCK = 5
_FIELDS = ("itemid", "itemtype", "earnedpoints", "status")
_NO_MARK_YET = re.compile(
    r"wait|pending|ungraded|not.?(yet.?)?graded|needs|not.?shown|not.?presented", re.IGNORECASE
)


class _Columns(NamedTuple):
    blocks: list[int]
    item: list[int]
    kind: list[int]
    answer: list[int]
    points: list[int]
    status: list[int]


def read(table: Table) -> Report | None:
    """The file has no maxima. An item that a student did not draw is blank."""
    if not (columns := _named_columns(table) or _repeating_columns(table)):
        return None
    body, width = table.body, len(table.header)
    blocks, item, kind, answer, points, status = columns
    usual = {0: Role.NAME, 1: Role.LOGIN, 2: Role.ID, 4: Role.SECTION, blocks[0] - 1: Role.ATTEMPT}
    usual |= {width - 2: Role.TOTAL_POSSIBLE, width - 1: Role.TOTAL}
    earned, responses = body.numbers(columns=points), body.take(columns=answer).codes
    passage = body.apply(lambda text: text.lower() == "stimulus", columns=kind).any(axis=0)
    ungraded = body.apply(lambda text: bool(_NO_MARK_YET.search(text)), columns=status)
    earned[ungraded & (earned == 0)] = np.nan
    # A blank with a status was skipped, rather than never drawn, if the file counts as many skipped.
    if (count := table.find({"noresponse"})) is not None:
        blank = np.isnan(earned) & (responses == 0) & (body.codes[:, status] > 0) & ~ungraded & ~passage
        earned[blank & (blank.sum(axis=1) <= body.numbers(columns=count))[:, None]] = 0
    texts = [html_to_text(table.header[column]) for column in answer]
    scored = ~passage & (body.codes[:, points + status] > 0).any(axis=0).reshape(2, -1).any(axis=0)
    report = Report(
        "Canvas New Quizzes",
        table,
        guess_roles(table, outside(table, blocks), usual) | as_questions(blocks),
        form_questions(texts, np.full(len(points), np.nan), scored),
        earned,
        mark_cells=body.take(columns=np.array(points)[scored]),
        responses=responses,
        is_html=True,
    )
    ids = body.codes[:, item] * scored
    if all(len(np.unique(column[column > 0])) <= 1 for column in ids.T):
        named = zip(report.questions, body.values[ids.max(axis=0)], strict=True)
        return replace(report, questions=[replace(question, id=own) for question, own in named])
    # A slot holds different items for different students, so its heading cannot be their wording.
    cells = row, slot = np.nonzero(ids)
    entries = {"attempt": row, "slot": slot + 1, "identity": ids[cells], "id": ids[cells]}
    report = gather(report, pd.DataFrame(entries | {"earned": earned[cells], "response": responses[cells]}))
    return replace(report, questions=[replace(q, text=f"Item {q.id}") for q in report.questions])


def _named_columns(table: Table) -> _Columns | None:
    """By their English headings, whose repeats a spreadsheet may have numbered. The rest are wordings."""
    stems = [key.rstrip("0123456789") for key in table.keys]
    item, kind, points, status = ([at for at, stem in enumerate(stems) if stem == field] for field in _FIELDS)
    if not points or not len(item) == len(points) == len(status):
        return None
    span = range(min(item + status), max(item + status) + 1)
    answer = [at for at in span if stems[at] not in _FIELDS and stems[at] not in MAXIMUM]
    return (
        _Columns(list(span), item, kind if len(kind) == len(points) else status, answer, points, status)
        if len(answer) == len(points)
        else None
    )


def _repeating_columns(table: Table) -> _Columns | None:
    """In any language, where the same four headings surround a fifth again and again."""
    header = table.header
    frames = [(*header[at : at + 2], *header[at + 3 : at + _BLOCK]) for at in range(len(header) - _BLOCK + 1)]
    for at, frame in enumerate(frames[:-_BLOCK]):
        # Kinds and statuses are words, which tells these from the parts a to e of hand-kept questions.
        if (
            frames[at + _BLOCK] == frame
            and len(set(frame)) == 4
            and np.isnan(table.body.numbers(columns=[at + 1, at + 4])).all()
        ):
            starts = [start for start in range(at, len(frames)) if frames[start] == frame]
            fields = ([start + offset for start in starts] for offset in range(_BLOCK))
            return _Columns(list(range(at, starts[-1] + _BLOCK)), *fields)
    return None
