"""Headings that repeat for each question, and questions that move between slots."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role
from eduanalytics.readers.marks.report import Question, Report, Table
from eduanalytics.readers.tables.grid import Grid, made_unique
from eduanalytics.text.markup import html_to_text

_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)*")
_NUMBERED = re.compile(r"(\D*)(\d{1,4})(\D*)")


def numbered_blocks(table: Table, start: int = 0) -> dict[str, list[int]]:
    """The columns of each kind of heading that is numbered for every question, in file order from `start`.

    "Stu1, Key1, Stu2, Key2" gives {"stu": [0, 2], "key": [1, 3]}.
    """
    kinds: dict[str, dict[int, int]] = defaultdict(dict)
    for column, key in enumerate(table.keys[start:], start):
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


def unread(kind: str, table: Table, roles: dict[int, Role], **facts: Any) -> Report:
    """A report with its attempts, and no questions yet."""
    return Report(kind, table, roles, [], np.empty((table.body.height, 0)), **facts)


def form_questions(texts: list[str], possible: np.ndarray, scored: np.ndarray) -> list[Question]:
    """A form's scored items as Q1, Q2 and so on, and its other fields as Field 1, Field 2."""
    numbers = np.where(scored, np.cumsum(scored), np.cumsum(~scored))
    return [
        Question(f"Q{number}" if counts else f"Field {number}", text, float(maximum), bool(counts))
        for text, maximum, counts, number in zip(texts, possible, scored, numbers, strict=True)
    ]


def with_texts(body: Grid, texts: Sequence[str] | np.ndarray) -> Grid:
    """With more texts, which no cell has, for responses to refer to. Their codes follow the grid's own."""
    numbers = np.append(body.value_numbers, np.full(len(texts), np.nan))
    return replace(body, values=np.concatenate([body.values, np.array(texts, object)]), value_numbers=numbers)


def gather(report: Report, entries: pd.DataFrame, *, by_slot: bool = False) -> Report:
    """Line entries up by identity and not by slot, so that shuffled and drawn questions meet.

    Questions keep their numbers if each has a slot to itself, and are otherwise numbered as they first
    appear. One wording with two maxima, or twice in one attempt, is two questions.

    Args:
        report: With a row for each attempt, and no questions yet.
        entries: A row for each question that each attempt was asked. `attempt` is the report's row, `slot`
            the question's number in it or NaN, and `identity` a code that is the same for one question in
            every attempt. Any of `possible`, `earned`, `bonus` and the codes of `text`, `id`, `response` and
            `key` may follow.
        by_slot: Number each question after the first slot that held it, even so.
    """
    table, has_keys = report.table, "key" in entries
    unknown = {
        "possible": np.nan,
        "earned": np.nan,
        "bonus": False,
        "text": 0,
        "id": 0,
        "response": 0,
        "key": 0,
    }
    entries = entries.assign(**{name: value for name, value in unknown.items() if name not in entries})
    entries["possible"] = entries["possible"].fillna(
        entries.groupby("identity")["possible"].transform("first")
    )
    entries["repeat"] = entries.groupby(["attempt", "identity", "possible"], dropna=False).cumcount()
    column = entries.groupby(["identity", "possible", "repeat"], sort=False, dropna=False).ngroup().to_numpy()
    first = entries.iloc[np.unique(column, return_index=True)[1]]
    table.check_size(table.body.height, len(first))
    slots = first["slot"].to_numpy()
    steady = (slots[column] == entries["slot"]).all() and len(set(slots)) == len(slots)
    if steady:
        order = np.argsort(slots)
        first, column = first.iloc[order], np.argsort(order)[column]
    texts = table.body.values
    labels = made_unique(
        f"Q{n:g}" for n in (first["slot"] if steady or by_slot else range(1, len(first) + 1))
    )
    questions = [
        Question(
            label,
            html_to_text(texts[one.text]),
            0.0 if one.bonus else float(one.possible),
            bonus=bool(one.bonus),
            id=texts[one.id],
        )
        for label, one in zip(labels, first.itertuples(), strict=True)
    ]
    shape, cells = (table.body.height, len(questions)), (entries["attempt"].to_numpy(), column)
    earned, responses, keys = np.full(shape, np.nan), np.zeros(shape, np.int32), np.zeros(shape, np.int32)
    earned[cells], responses[cells], keys[cells] = entries["earned"], entries["response"], entries["key"]
    note = "Questions were shuffled or drawn, so they are matched by wording or id, and numbered as they first appear."
    notes = report.notes if steady else (note, *report.notes)
    return replace(
        report,
        questions=questions,
        earned=earned,
        responses=responses,
        keys=keys if has_keys else None,
        notes=notes,
    )


def by_wording(
    wording: np.ndarray, attempt: np.ndarray, spelling: Callable[[str], Hashable] | None = None
) -> np.ndarray:
    """A code for each entry's wording, whatever its spaces. `spelling` may make more of them equal.

    A calculated question has other numbers for each student. So wordings that differ only in their numbers
    are one, unless some attempt was asked two of them.
    """
    positions, distinct = pd.factorize(wording)
    spell = spelling or (lambda text: "".join(text.split()))

    def codes(texts: Iterable[str]) -> np.ndarray:
        known: dict[Hashable, int] = {}
        return np.array([known.setdefault(spell(text), len(known)) for text in texts], int)

    exact, template = codes(distinct), codes(_NUMBER.sub("0", text) for text in distinct)
    if len(set(exact)) == len(set(template)):
        return exact[positions]
    exact, template = exact[positions], template[positions]
    asked = pd.DataFrame({"attempt": attempt, "template": template, "exact": exact}).drop_duplicates()
    distinguished = asked["template"][asked.duplicated(["attempt", "template"])]
    return np.where(np.isin(template, distinguished), exact, -1 - template)


def person_codes(body: Grid, roles: dict[int, Role]) -> np.ndarray:
    """Columns that are equal in the rows of one student's attempt: the ids, or the name where there is none."""

    def codes(*wanted: Role) -> np.ndarray:
        return body.codes[:, [column for column, role in roles.items() if role in wanted]]

    ids = codes(*IDENTIFIERS)
    return np.column_stack([ids, codes(*NAMES) * ~ids.any(axis=1, keepdims=True), codes(Role.ATTEMPT)])


def group_rows(table: Table, *keys: np.ndarray) -> tuple[np.ndarray, Table]:
    """A number for each row's group, in order of appearance, and the table of each group's first row."""
    frame = pd.DataFrame(np.column_stack(keys))
    group = frame.groupby(list(frame), sort=False).ngroup().to_numpy()
    first = np.unique(group, return_index=True)[1]
    return group, replace(table, body=table.body.take(first), members=(table.body.row_numbers, group))


def occurrence(*keys: np.ndarray) -> np.ndarray:
    """How many earlier rows have the same keys."""
    frame = pd.DataFrame(np.column_stack(keys))
    return frame.groupby(list(frame)).cumcount().to_numpy()
