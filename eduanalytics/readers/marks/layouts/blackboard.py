"""Blackboard's Download Results: six cells for each question, side by side or a row each.

Slots are numbered in the order that each student saw, so questions are identified by their wording.
"""

import re

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role
from eduanalytics.readers.marks.cells import describe_unmarked
from eduanalytics.readers.marks.layouts.blocks import (
    as_questions,
    by_wording,
    gather,
    group_rows,
    numbered_blocks,
    occurrence,
    outside,
    person_codes,
    unread,
)
from eduanalytics.readers.marks.report import Report, Table
from eduanalytics.readers.marks.roles import guess_roles, heading_role, mostly
from eduanalytics.readers.marks.vocabulary import fold, numbers_question
from eduanalytics.readers.tables.grid import Grid

_FIELDS = ("questionid", "question", "answer", "possiblepoints", "autoscore", "manualscore")
_USUAL = {0: Role.LOGIN, 1: Role.LAST_NAME, 2: Role.FIRST_NAME}
_UNANSWERED = re.compile(r"<[^\W\d]{3}[^<>/=]{3,30}>")
_SLOT = re.compile(r"(?<!\d)(\d{1,4})$")
_SHORTEST_HEADING = 3


def read_wide(table: Table) -> Report | None:
    """By User: a row for each attempt."""
    blocks = numbered_blocks(table)
    if all(field in blocks for field in _FIELDS[1:]):
        fields = [blocks.get(field, blocks["question"]) for field in _FIELDS]
    elif len(blocks) >= len(_FIELDS) and _names_slots(table, next(iter(blocks.values()))[0]):
        fields = list(blocks.values())[: len(_FIELDS)]
    else:
        return None
    body, used = table.body, [column for block in blocks.values() for column in block]
    row, slot = np.nonzero((body.codes[:, fields[0]] > 0) | (body.codes[:, fields[1]] > 0))
    codes = np.column_stack([body.codes[:, columns][row, slot] for columns in fields])
    roles = guess_roles(table, outside(table, used), _USUAL) | as_questions(used)
    return _report(table, roles, row, slot + 1, codes, body.take(columns=fields[4] + fields[5]))


def read_long(table: Table) -> Report | None:
    """By Question and User: a row for each question. A slot seen again starts the student's next attempt."""
    fields = [table.keys.index(field) for field in _FIELDS if field in table.keys]
    if len(fields) < len(_FIELDS):
        starts = (
            at for at in range(1, min(8, len(table.header) - len(_FIELDS) + 1)) if _names_slots(table, at)
        )
        if (start := next(starts, None)) is None or not _lists_attempts(table, start):
            return None
        fields = list(range(start, start + len(_FIELDS)))
    roles = guess_roles(table, outside(table, fields), _USUAL) | as_questions(fields)
    body = table.body.take(table.body.codes[:, fields[:2]].any(axis=1))
    if not body.height:
        return None
    people = person_codes(body, roles)
    repeat = occurrence(people, body.codes[:, fields[0]])
    attempt, attempts = group_rows(Table(table.header, table.header_row, body), people, repeat)
    slots = body.apply(
        lambda text: float(found[1]) if (found := _SLOT.search(text)) else np.nan, columns=fields[0]
    )
    return _report(attempts, roles, attempt, slots, body.codes[:, fields], body.take(columns=fields[4:]))


def _names_slots(table: Table, column: int) -> bool:
    """Whether a column's cells are its own heading and a number, as "Question ID 3" is."""
    stem, body = table.keys[column].rstrip("0123456789"), table.body

    def names_slot(cell: str) -> bool:
        return (found := _SLOT.search(cell)) is not None and fold(cell[: found.start()]) == stem

    if (
        len(stem) < _SHORTEST_HEADING
        or column + 3 >= body.width
        or not mostly(names_slot, table.sample(column))
    ):
        return False
    # "Student 3" under "Student" is followed by marks, and a slot by its wording, answer and maximum.
    is_number = ~np.isnan(body.numbers(body.codes[:, column] > 0, [column + 1, column + 3]))
    return (is_number.mean(axis=0) > 0.5).tolist() == [False, True]


def _lists_attempts(table: Table, start: int) -> bool:
    """Whether students recur before the six cells, and no heading is a question's or says who they are."""
    headings = table.header[start : start + len(_FIELDS)]
    if any(
        heading_role(heading) in (*NAMES, *IDENTIFIERS, Role.SECTION) or numbers_question(heading)
        for heading in headings
    ):
        return False
    return bool(np.mean(occurrence(table.body.codes[:, :start]) > 0) > 0.3)


def _report(
    table: Table,
    roles: dict[int, Role],
    attempt: np.ndarray,
    slot: np.ndarray,
    codes: np.ndarray,
    scores: Grid,
) -> Report:
    """From each entry's six cells. A manual score replaces the automatic one."""
    body = table.body
    possible, automatic, manual = body.value_numbers[codes[:, 3:]].T
    unanswered = [code for code in pd.unique(codes[:, 2]) if _UNANSWERED.fullmatch(body.values[code])]
    entries = {
        "attempt": attempt,
        "slot": slot,
        "identity": by_wording(body.values[codes[:, 1]], attempt),
        "text": codes[:, 1],
        "possible": possible,
        "earned": np.where(np.isnan(manual), automatic, manual),
        "response": np.where(np.isin(codes[:, 2], unanswered), 0, codes[:, 2]),
    }
    report = unread("Blackboard results", table, roles, is_html=True, notes=tuple(describe_unmarked(scores)))
    return gather(report, pd.DataFrame(entries))
