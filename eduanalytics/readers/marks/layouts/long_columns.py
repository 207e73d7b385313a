"""Whether a table has a row for each mark, and which columns then hold the question, the score and its maximum."""

from dataclasses import replace

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role
from eduanalytics.readers.marks import evidence, vocabulary
from eduanalytics.readers.marks.cells import read_cells
from eduanalytics.readers.marks.dates import looks_like_date
from eduanalytics.readers.marks.layouts.blocks import group_rows, occurrence, person_codes
from eduanalytics.readers.marks.layouts.facets import SCORE
from eduanalytics.readers.marks.layouts.labels import in_series
from eduanalytics.readers.marks.report import Table
from eduanalytics.readers.marks.roles import guess_roles, guess_students, mostly
from eduanalytics.readers.marks.vocabulary import folded_words, words

RESPONSE = words("answer, response, student answer, student response, choice, selected option, antwort")
KEY = words("key, answer key, correct answer, correct answers, correct response, right answer, solution")

_SCORE = SCORE | vocabulary.TOTAL | words("result, correct, is correct, score points")
_RIGHT_OR_WRONG = words("correct, is correct")
_OF_A_QUESTION = words("question, item, problem, task, q")
_WIDEST = 60
_JUDGED_ROWS = 20_000

Guess = tuple[dict[int, Role], dict[int, tuple[Role, ...]]]


def guess_columns(table: Table, chosen: dict[int, Role], *, is_certain: bool) -> Guess | None:
    """The roles, and the columns whose role is unsure; None if the table is not of this kind.

    It is if students recur, once for each value of another column, or if a column is headed Question and
    another Score.
    """
    free = [at for at in range(len(table.header)) if at not in chosen]
    if not is_certain and (len(free) > _WIDEST or sum(map(vocabulary.numbers_question, table.header)) > 1):
        return None
    roles = guess_roles(table, free)
    roles = {at: role for at, role in roles.items() if role not in (Role.TOTAL, Role.TOTAL_POSSIBLE)} | chosen
    is_named = not set(roles.values()).isdisjoint((*NAMES, *IDENTIFIERS))
    asking = vocabulary.QUESTION | vocabulary.WORDING | vocabulary.ASSESSMENT | _SCORE | vocabulary.MAXIMUM
    if not is_named:
        roles |= _recurring_students(
            table, [at for at in free if at not in roles and table.keys[at] not in asking]
        )
    who = person_codes(table.body, roles)
    if not (who.any() or is_certain):
        return None
    table, who = _some_students(table, who)
    if not (is_certain or table.find(vocabulary.QUESTION) is not None or occurrence(who).any()):
        return None
    unsure: dict[int, tuple[Role, ...]] = {}
    numbers = read_cells(table.body.take(evidence.sampled(np.arange(table.body.height))))[0]
    numeric = [at for at in free if at not in roles and not np.isnan(numbers[:, at]).all()]
    # A total is the same in each of a student's rows.
    varying = [
        at for at in numeric if table.keys[at] in SCORE or not _is_per_student(who, table.body.codes[:, at])
    ]
    scores = [at for at, role in chosen.items() if role is Role.SCORE] or _named(table, varying, _SCORE)
    if not scores and table.find(KEY) is not None and (response := table.find(RESPONSE)) is not None:
        scores = [response]
    maxima = [at for at, role in chosen.items() if role is Role.OUT_OF] or _named(
        table, numeric, vocabulary.MAXIMUM
    )
    if Role.QUESTION_LABEL not in roles.values():
        labels = _labelling(
            table, who, [at for at in free if at not in (*roles, *scores, *maxima)], is_named and bool(scores)
        )
        if labels and table.keys[labels[0]] not in vocabulary.QUESTION:
            numeric = [at for at in numeric if at not in labels]
            if not is_certain and _has_several_marks(table, numbers, numeric, scores):
                return None
            if table.keys[labels[0]] not in asking:
                unsure[labels[0]] = (Role.ATTEMPT,)
        roles |= dict.fromkeys(labels, Role.QUESTION_LABEL)
    if not scores and (rest := [at for at in varying if at not in (*roles, *maxima)]):
        scores = rest[:1]
        if len(rest) == 2 and not maxima and not (numbers[:, rest[0]] > numbers[:, rest[1]]).any():
            maxima = rest[1:]
        unsure |= {rest[0]: (Role.IGNORED,)}
    elif not maxima and Role.SCORE not in chosen.values():
        scores.sort(key=lambda at: table.keys[at] not in _RIGHT_OR_WRONG)
        unsure |= {
            at: (Role.SCORE,)
            for at in scores[1:]
            if not np.array_equal(numbers[:, at], numbers[:, scores[0]], equal_nan=True)
        }
    roles |= dict.fromkeys(scores[:1], Role.SCORE) | dict.fromkeys(maxima[:1], Role.OUT_OF)
    return (roles, unsure) if is_certain or (scores and Role.QUESTION_LABEL in roles.values()) else None


def _named(table: Table, columns: list[int], names: frozenset[str]) -> list[int]:
    """The columns with one of these headings, those that also say "question" first, and then "score"."""

    def rank(column: int) -> int | None:
        parts = folded_words(table.header[column])
        if (
            not _OF_A_QUESTION.isdisjoint(parts)
            and "".join(w for w in parts if w not in _OF_A_QUESTION) in names
        ):
            return 0
        key = table.keys[column]
        return (1 if key in ("score", "points") else 2 if key in SCORE else 3) if key in names else None

    ranks = {column: found for column in columns if (found := rank(column)) is not None}
    return sorted(ranks, key=ranks.__getitem__)


def _some_students(table: Table, who: np.ndarray) -> tuple[Table, np.ndarray]:
    """All the rows of enough students to judge by, and whose each is."""
    student = group_rows(table, who)[0] if who.any() else np.zeros(len(who), int)
    rows = np.flatnonzero(student % (len(student) // _JUDGED_ROWS + 1) == 0)
    return replace(table, body=table.body.take(rows)), student[rows, None]


def _is_per_student(who: np.ndarray, cells: np.ndarray) -> bool:
    repeats = np.count_nonzero(occurrence(who))
    return bool(repeats > 2 and np.count_nonzero(occurrence(who, cells)) == repeats)


def _recurring_students(table: Table, columns: list[int]) -> dict[int, Role]:
    """The first column of names or ids, judged by one row of each of its values."""
    for column in columns:
        first = np.unique(table.body.codes[:, column], return_index=True)[1]
        if 1 < len(first) <= table.body.height / 2 and np.mean(table.body.codes[:, column] > 0) > 0.9:
            distinct = Table(table.header, table.header_row, table.body.take(first))
            if found := guess_students(distinct, [column], {}):
                return found
    return {}


def _labelling(table: Table, who: np.ndarray, columns: list[int], trusts_headings: bool) -> list[int]:
    """The columns that tell a student's rows apart. A second is added where questions have parts."""
    codes, keys = table.body.codes, table.keys
    asking = [at for at in columns if keys[at] in vocabulary.QUESTION]
    recurring = occurrence(who) > 0
    if 3 * recurring.sum() < len(who) and not (asking and trusts_headings):
        return []

    def repeats(*chosen: int) -> int:
        return int(np.count_nonzero(occurrence(who, codes[:, list(chosen)])))

    def count(column: int) -> int:
        return len(pd.unique(codes[:, column]))

    if asking:
        # A question's number is its place in one student's paper, if the same number has several wordings.
        by_length = sorted(asking, key=lambda at: max(map(len, table.sample(at)), default=0))
        shuffled = len(np.unique(codes[:, [by_length[0], by_length[-1]]], axis=0)) > count(by_length[0])
        labels = [by_length[1] if shuffled else by_length[0]]
        if not trusts_headings and count(labels[0]) > len(who) / 1.5:
            return []
    else:
        known = vocabulary.ASSESSMENT | vocabulary.WORDING | vocabulary.SKILL
        fitting = (
            at
            for at in sorted(columns, key=lambda at: keys[at] not in known)
            if 1 < count(at) <= len(who) / 2
            and (keys[at] in known or not mostly(looks_like_date, table.sample(at)))
            and 10 * repeats(at) <= recurring.sum()
        )
        labels = [next(fitting, -1)]
    if labels == [-1]:
        return []
    for column in (at for at in columns if keys[at] in vocabulary.ASSESSMENT and at not in labels):
        if repeats(*labels, column) < repeats(*labels):
            labels = sorted([*labels, column])
    return labels


def _has_several_marks(table: Table, numbers: np.ndarray, numeric: list[int], scores: list[int]) -> bool:
    """Whether each row has marks for several questions, and so is an attempt or an exam."""
    if sum(in_series([table.header[at] for at in numeric])) > 1:
        return True
    if scores:
        return bool(evidence.summed_run(numbers, scores[0], [at for at in numeric if at not in scores]))
    return len(numeric) > 2
