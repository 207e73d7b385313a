"""D2L Brightspace attempt details: a row for each answer option, with the question's score on every one."""

from dataclasses import replace

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role
from eduanalytics.readers.marks.cells import describe_unmarked
from eduanalytics.readers.marks.layouts.blocks import (
    as_questions,
    by_wording,
    gather,
    group_rows,
    outside,
    person_codes,
    unread,
    with_texts,
)
from eduanalytics.readers.marks.report import Report, Table
from eduanalytics.readers.marks.roles import date_columns, guess_roles, guess_students
from eduanalytics.readers.marks.vocabulary import names_question, words

_FIELDS = (
    *("attempt#", "attemptstart", "attemptend", "section#", "q#", "qtype", "qtitle", "qtext"),
    *("bonus", "difficulty", "answer", "answermatch", "score", "outof"),
)
_REQUIRED = frozenset({"q#", "qtext", "score", "outof"})
_USUAL = {0: Role.ID, 1: Role.LOGIN, 2: Role.FIRST_NAME, 3: Role.LAST_NAME}
_TRUE = words("true, wahr, vrai, verdadero, verdadeiro, vero, waar, yes, 1")


def read(table: Table) -> Report | None:
    """An attempt with no end is unfinished. "Section #" is a part of the quiz, not of the class."""
    at = _find_fields(table)
    if at is None:
        return None
    others = outside(table, list(at.values()))
    roles = guess_roles(table, others, _USUAL if min(at.values()) == len(_USUAL) else {})
    described = [at[field] for field in ("qtype", "qtitle", "qtext") if field in at]
    body = table.body.take(table.body.codes[:, described].any(axis=1))
    if not body.height:
        return None
    table = replace(table, body=body)
    if set(roles.values()).isdisjoint((*NAMES, *IDENTIFIERS)):
        roles |= _renamed_students(table, [column for column in others if column not in roles])

    def codes(*fields: str) -> np.ndarray:
        columns = [
            body.codes[:, at[field]] if field in at else np.zeros(body.height, int) for field in fields
        ]
        return np.column_stack(columns)

    attempt, attempts = group_rows(table, person_codes(body, roles), codes("attempt#", "attemptstart"))
    spaceless = body.apply(lambda text: hash("".join(text.split())), columns=at["qtext"])
    entry, _ = group_rows(table, attempt, codes("section#", "q#", "qtitle"), spaceless)
    first = np.unique(entry, return_index=True)[1]
    title, text, bonus = codes("qtitle", "qtext", "bonus")[first].T
    numbers = pd.DataFrame(body.value_numbers[codes("q#", "outof", "score")]).groupby(entry).first()
    slot, possible, earned = numbers.to_numpy().T
    wording = text + title * (text == 0)
    named = by_wording(body.values[title] + "|" + body.values[text], attempt[first])
    responses, answers = pd.factorize(_responses(entry, *body.values[codes("answer", "answermatch")].T))
    entries = {
        "attempt": attempt[first],
        "slot": slot,
        "identity": np.where(wording > 0, named, len(first) + pd.factorize(slot)[0] + 1),
        "text": wording,
        "possible": possible,
        "earned": earned,
        "bonus": [flag.casefold() in _TRUE for flag in body.values[bonus]],
        "response": np.where(answers[responses] != "", responses + len(body.values), 0),
    }
    roles |= as_questions(list(at.values()))
    roles |= {
        at[field]: role
        for field, role in (("attempt#", Role.ATTEMPT), ("attemptstart", Role.DATE))
        if field in at
    }
    ended = attempts.body.codes[:, at["attemptend"]] > 0 if "attemptend" in at else None
    report = unread(
        "D2L attempt details",
        replace(attempts, body=with_texts(attempts.body, answers)),
        roles,
        is_html=True,
        finished=ended if ended is not None and ended.any() else None,
        notes=tuple(describe_unmarked(body.take(first, [at["score"]]))),
    )
    return gather(report, pd.DataFrame(entries))


def _renamed_students(table: Table, columns: list[int]) -> dict[int, Role]:
    """Whatever their headings, the columns that are not D2L's own say who made each attempt."""
    if not columns:
        return {}
    people = group_rows(table, table.body.codes[:, columns])[1]
    return guess_students(people, columns, {}) or {columns[0]: Role.ID}


def _find_fields(table: Table) -> dict[str, int] | None:
    """By heading or, in another language, by their order from the attempt's two dates."""
    at = {field: table.keys.index(field) for field in _FIELDS if field in table.keys}
    if not at.keys() >= _REQUIRED:
        spare = len(table.header) - len(_FIELDS)
        dates = date_columns(table, range(1, min(spare, 8) + 3)) if 0 < spare <= 8 else []
        if len(dates) != 2 or dates[1] != dates[0] + 1 or any(map(names_question, table.header)):
            return None
        at = {field: dates[0] - 1 + offset for offset, field in enumerate(_FIELDS)}
        if at["outof"] >= len(table.header):
            return None
        numeric = ~np.isnan(table.body.numbers(columns=[at[f] for f in ("attempt#", "q#", "outof", "qtype")]))
        if (numeric.mean(axis=0) > 0.5).tolist() != [True, True, True, False]:
            return None
    return at


def _responses(entry: np.ndarray, answers: np.ndarray, matches: np.ndarray) -> np.ndarray:
    """A written answer is under Answer; a short one under Answer Match; a choice is the options checked."""
    given: list[list[str]] = [[] for _ in range(entry.max() + 1)]
    for number, answer, match in zip(entry.tolist(), answers, matches, strict=True):
        if (state := match.lower()) != "unchecked":
            given[number].append(answer if state in ("checked", "") else match)
    return np.array(["\n".join(dict.fromkeys(filter(None, parts))) for parts in given], object)
