"""Headings that repeat for each question, and questions that move between slots."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role
from eduanalytics.readers.marks.questions import check_size
from eduanalytics.readers.marks.report import Question, Table
from eduanalytics.readers.tables.grid import Grid
from eduanalytics.text.markup import html_to_text

_NUMBERED = re.compile(r"(\D*)(\d{1,4})(\D*)")


def numbered_blocks(table: Table) -> dict[str, list[int]]:
    """The columns of each kind of heading that is numbered for every question, in file order.

    "Stu1, Key1, Stu2, Key2" gives {"stu": [0, 2], "key": [1, 3]}.
    """
    kinds: dict[str, dict[int, int]] = defaultdict(dict)
    for column, key in enumerate(table.keys):
        if found := _NUMBERED.fullmatch(key):
            kinds[(found[1] + found[3]).replace("#", "")].setdefault(int(found[2]), column)
    numbers = max(kinds.values(), key=len, default={}).keys()
    return {
        kind: [columns[n] for n in numbers] for kind, columns in kinds.items() if columns.keys() == numbers
    }


def slot_numbers(table: Table, columns: list[int]) -> list[int]:
    """The number in each of these headings of `numbered_blocks`."""
    return [int(re.sub(r"\D", "", table.keys[column])) for column in columns]


def outside(table: Table, columns: list[int]) -> list[int]:
    """The other columns."""
    return sorted(set(range(len(table.header))).difference(columns))


def as_questions(columns: list[int]) -> dict[int, Role]:
    """Roles that say these columns belong to questions."""
    return dict.fromkeys(columns, Role.QUESTION)


def form_questions(texts: list[str], possible: np.ndarray, scored: np.ndarray) -> list[Question]:
    """A form's scored items as Q1, Q2 and so on, and its other fields as Field 1, Field 2."""
    numbers = np.where(scored, np.cumsum(scored), np.cumsum(~scored))
    return [
        Question(f"Q{number}" if counts else f"Field {number}", text, float(maximum), bool(counts))
        for text, maximum, counts, number in zip(texts, possible, scored, numbers, strict=True)
    ]


@dataclass(frozen=True, eq=False)
class Entries:
    """One entry for each question that each attempt was asked, in file order.

    Attributes:
        attempt: The attempt's row in the report.
        slot: The question's number in that attempt, or NaN.
        identity: What is the same for one question in every attempt.
        text: The wording, which may be HTML.
    """

    attempt: np.ndarray
    slot: np.ndarray
    identity: np.ndarray
    text: np.ndarray
    possible: np.ndarray
    earned: np.ndarray
    response: np.ndarray


@dataclass(frozen=True, eq=False)
class Gathered:
    """Entries as attempts x questions. `column` is each entry's question."""

    questions: list[Question]
    earned: np.ndarray
    responses: np.ndarray
    column: np.ndarray
    notes: tuple[str, ...]


def gather(table: Table, entries: Entries) -> Gathered:
    """Line entries up by identity and not by slot, so that shuffled and drawn questions meet.

    Questions keep their numbers if each has a slot to itself, and are otherwise numbered as they first
    appear. One wording with two maxima, or twice in one attempt, is two questions.
    """
    frame = pd.DataFrame(
        {
            "attempt": entries.attempt,
            "identity": pd.factorize(entries.identity)[0],
            "possible": entries.possible,
        }
    )
    frame["possible"] = frame["possible"].fillna(frame.groupby("identity")["possible"].transform("first"))
    frame["repeat"] = frame.groupby(["attempt", "identity", "possible"], dropna=False).cumcount()
    column = frame.groupby(["identity", "possible", "repeat"], sort=False, dropna=False).ngroup().to_numpy()
    first = np.unique(column, return_index=True)[1]
    check_size(table, table.body.height, len(first))
    slots = entries.slot[first]
    steady = (slots[column] == entries.slot).all() and len(set(slots)) == len(slots)
    if steady:
        order = np.argsort(slots)
        first, column = first[order], np.argsort(order)[column]
    numbers = entries.slot[first] if steady else np.arange(1, len(first) + 1)
    possible = frame["possible"].to_numpy()
    questions = [
        Question(f"Q{number:g}", html_to_text(entries.text[at]), float(possible[at]))
        for number, at in zip(numbers, first, strict=True)
    ]
    shape = (table.body.height, len(questions))
    earned, responses = np.full(shape, np.nan), np.full(shape, "", object)
    earned[entries.attempt, column], responses[entries.attempt, column] = entries.earned, entries.response
    note = "Questions were shuffled or drawn, so they are matched by wording or id, and numbered as they first appear."
    return Gathered(questions, earned, responses, column, () if steady else (note,))


def person_codes(body: Grid, roles: dict[int, Role]) -> np.ndarray:
    """Columns that are equal in the rows of one student's attempt: the ids, or the name where there is none."""

    def codes(*wanted: Role) -> np.ndarray:
        return body.codes[:, [column for column, role in roles.items() if role in wanted]]

    ids = codes(*IDENTIFIERS)
    return np.column_stack([ids, codes(*NAMES) * ~ids.any(axis=1, keepdims=True), codes(Role.ATTEMPT)])


def without_spacing(texts: np.ndarray) -> np.ndarray:
    """Codes that are equal for texts that differ only in their spaces."""
    positions, distinct = pd.factorize(texts)
    return pd.factorize(np.array(["".join(text.split()) for text in distinct], object))[0][positions]


def group_rows(table: Table, *keys: np.ndarray) -> tuple[np.ndarray, Table]:
    """A number for each row's group, in order of appearance, and the table of each group's first row."""
    frame = pd.DataFrame(np.column_stack(keys))
    group = frame.groupby(list(frame), sort=False).ngroup().to_numpy()
    first = np.unique(group, return_index=True)[1]
    return group, Table(table.header, table.header_row, table.body.take(first))


def occurrence(*keys: np.ndarray) -> np.ndarray:
    """How many earlier rows have the same keys."""
    frame = pd.DataFrame(np.column_stack(keys))
    return frame.groupby(list(frame)).cumcount().to_numpy()
