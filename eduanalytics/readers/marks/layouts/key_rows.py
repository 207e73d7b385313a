"""A sheet of the options that students chose, as letters, numbers or words, marked against a row of keys."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Choices, Role, RowRole
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.evidence import sampled
from eduanalytics.readers.marks.layouts.blocks import with_texts
from eduanalytics.readers.marks.options import ALTERNATIVES
from eduanalytics.readers.marks.report import Report, Table
from eduanalytics.readers.marks.roles import is_long_number, mostly
from eduanalytics.readers.marks.summary_labels import is_key_label
from eduanalytics.readers.marks.vocabulary import fold

_EDGE_ROWS = 8
_LABEL_COLUMNS = 6
_SEVERAL = re.compile(r"\(?([A-Z]|\d)(?:\s?(?:[,;/|&+ ]|OR|ODER|OU)\s?([A-Z]|\d))+\)?|[A-H]{2,6}")
_SINGLE = re.compile(r"\(?([A-Z])[.)]?|(\d+)\.0+")
_JOINING_WORD = re.compile(r"\s(?:OR|ODER|OU)\s")
_NOTHING = frozenset({*map(str.upper, vocabulary.PLACEHOLDERS), "_", "?", "BLANK", "OMIT", "OMITTED"})
_ABSENT = vocabulary.words(
    "abs, absent, excused, exempt, sick, fehlt, krank, abwesend, absente, ausente, afwezig"
)


def is_letter(cell: str) -> bool:
    return len(cell) == 1 and cell.isalpha()


def lettered_columns(table: Table, roles: dict[int, Role]) -> list[int]:
    """The columns with no other role that hold single letters, other than as marks do (Y, N, A for absent)."""
    free = (at for at in range(len(table.header)) if at not in roles)
    return [at for at in free if mostly(is_letter, table.sample(at))]


def find_keys(table: Table, roles: dict[int, Role], choices: Choices) -> dict[int, bool]:
    """The rows of keys, each with whether it is sure to be one."""
    chosen = table.chosen_rows(choices)
    if keys := [row for row, role in chosen.items() if role is RowRole.KEY]:
        return dict.fromkeys(keys, True)
    body = table.body
    lead = [at for at in range(min(body.width, _LABEL_COLUMNS)) if roles.get(at) is not Role.QUESTION]
    lead += [at for at, role in roles.items() if role is Role.ID and at >= _LABEL_COLUMNS]
    ends = sorted(
        {*range(min(_EDGE_ROWS, body.height)), *range(max(body.height - _EDGE_ROWS, 0), body.height)}
    )
    # Each version's key may stand over its own students.
    columns = [at for at in lead if any(is_key_label(cell) for cell in body.text(ends, at))]
    if columns:
        is_key = body.apply(is_key_label, columns=columns[0]).astype(bool)
        keys = [
            row
            for row in np.flatnonzero(is_key).tolist()
            if row not in chosen and _is_only_label(table, roles, row)
        ]
        return _fitting(table, roles, keys) if keys and not is_key.all() else {}
    people = [at for at, role in roles.items() if role in (*NAMES, *IDENTIFIERS)]
    lettered = lettered_columns(table, roles)
    if len(lettered) < 2 or not people or 0 in chosen or not body.codes[0, lettered].all():
        return {}
    # A scanner reads the key as a paper with no name, and an id of noughts or nines.
    label = "".join(body.text(0, people))
    return {} if label.strip("0-") and set(label) != {"9"} else {0: not label}


def keyed_columns(table: Table, roles: dict[int, Role], keys: list[int]) -> list[int]:
    """The columns that the keys answer. One of numbers under a worded key holds marks."""
    found = []
    for column in np.flatnonzero(table.body.codes[keys].any(axis=0)).tolist():
        key = next(filter(None, table.body.text(keys, column)))
        is_label = (
            column < _LABEL_COLUMNS
            and is_key_label(key)
            and not vocabulary.numbers_question(table.header[column])
        )
        is_worded = (
            len(key) > 1
            and not _SEVERAL.fullmatch(key.upper())
            and np.isnan(table.body.numbers(keys, column)).all()
        )
        if roles.get(column) is Role.QUESTION and is_worded and not mostly(str.isalpha, table.sample(column)):
            continue
        # A telephone number, say, which is the instructor's own.
        if is_long_number(key) and len(set(cells := table.sample(column))) == len(cells):
            continue
        if roles.get(column, Role.QUESTION) is Role.QUESTION and not is_label and key.upper() not in _NOTHING:
            found.append(column)
    return found


def with_choices_as_marks(report: Report, keyed: list[int]) -> Report:
    """With 0 for each chosen letter, so that students' rows can be told from the others before marking."""
    at = _positions(report, keyed)
    cells, earned = report.table.body.take(columns=keyed), report.earned.copy()
    is_choice = cells.apply(lambda cell: 0 < len(cell) <= 3) | (
        cells.codes == cells.codes[report.rows(RowRole.KEY)[0]]
    )
    earned[:, at] = np.where(is_choice & np.isnan(cells.numbers()), 0, cells.numbers())
    return replace(report, earned=earned)


def mark_against_keys(report: Report, keyed: list[int]) -> Report:
    """A right choice earns the question's maximum, or 1. Any other choice, and a blank, is 0.

    With several rows of keys, each student's version picks one. Without versions, any of them is right.
    """
    body, at, students = report.table.body, _positions(report, keyed), report.student_rows
    cells, rows = body.take(columns=keyed), report.rows(RowRole.KEY)
    positions, codes = pd.factorize(cells.codes.ravel())
    letters = mostly(is_letter, [key for key in cells.text(rows).ravel() if key])
    recode, texts = pd.factorize(
        np.array(["", *(_option(text, letters) for text in body.values[codes])], object)
    )
    given = recode.astype(np.int32)[1:][positions].reshape(cells.codes.shape)
    absent = np.array([fold(text) in _ABSENT for text in texts])[given]
    given[absent] = 0
    texts, keys, is_right = list(texts), np.zeros_like(given), np.zeros(given.shape, bool)
    for own_keys, sat in _sittings(report, rows):
        for column, answers in enumerate(given[sat].T):
            accepted = _accepted([texts[code] for code in given[own_keys, column]], answers, texts)
            is_right[sat, column] = np.isin(answers, [texts.index(one) for one in accepted if one in texts])
            keys[sat, column] = len(texts) if accepted else 0
            texts.append(ALTERNATIVES.join(accepted))
    worth = _worth(report, at)
    marks = np.where(absent | (keys == 0), np.nan, is_right * worth)
    earned, responses, right = report.earned.copy(), *np.zeros((2, *report.earned.shape), np.int32)
    earned[students[:, None], at] = marks[students]
    responses[:, at], right[:, at] = (
        np.where(part > 0, part + len(body.values), 0) for part in (given, keys)
    )
    maxima = np.full(len(report.questions), np.nan)
    maxima[at] = worth
    # A row that chose nothing that others did may be an absent student, or no student.
    is_option = np.bincount(given.ravel()) > 1
    is_option[0] = False
    silent = students[
        ~(is_option[given] | absent)[students].any(axis=1) & ~(earned[students] > 0).any(axis=1)
    ]
    others = np.delete(np.arange(len(report.questions)), at)
    return replace(
        report.with_maxima(maxima),
        table=replace(report.table, body=with_texts(body, texts)),
        earned=earned,
        out_of=None if not len(others) or report.out_of is None else _without(report.out_of, at),
        mark_cells=report.mark_cells and report.mark_cells.take(columns=others),
        responses=responses,
        keys=right,
        unsure_rows=dict(report.unsure_rows)
        | dict.fromkeys(silent.tolist()[:_EDGE_ROWS], (RowRole.IGNORED,)),
        notes=(*report.notes, "A wrong choice or a blank counts as 0."),
    )


def _is_only_label(table: Table, roles: dict[int, Role], row: int) -> bool:
    """Whether the row names nobody, as that of a student whose last name is Key does."""
    names = [at for at, role in roles.items() if role in NAMES]
    ids = [at for at, role in roles.items() if role is Role.ID]
    name = " ".join(cell for cell in table.body.text(row, names) if len(cell) > 1)
    # An instructor who fills in her own form gives her name, and "Key" for an id.
    return (
        not name
        or is_key_label(name)
        or any(cell.isalpha() and is_key_label(cell) for cell in table.body.text(row, ids))
    )


def _fitting(table: Table, roles: dict[int, Role], keys: list[int]) -> dict[int, bool]:
    """The labelled rows, unless what stands under them is marks already."""
    body, columns = table.body, keyed_columns(table, roles, keys)
    rows = sampled(np.delete(np.arange(body.height), keys))
    if not columns or not len(rows):
        return {}
    numbers, filled = body.numbers(rows, columns), body.take(rows, columns).codes > 0
    values, key = numbers[~np.isnan(numbers)], body.numbers(keys, columns)
    if 2 * len(values) < filled.sum():
        is_scored = np.isin(body.text(rows, columns), ("✓", "✔", "✗", "✘")).any() or not np.isnan(key).any()
        return {} if is_scored else dict.fromkeys(keys, True)
    if not len(values) or np.mean(values % 1 > 0) > 0.2:
        return {}
    if np.isin(values, (0, 1)).all():
        return dict.fromkeys(keys, False) if np.isin(key, (0, 1)).all() and not key.all() else {}
    if np.isnan(key).all():
        return dict.fromkeys(keys, False) if values.min() > 0 and values.max() < 10 else {}
    if np.mean(key > values.max()) > 0.25:
        return {}
    label = fold(" ".join(body.text(keys[0], slice(columns[0]))))
    return dict.fromkeys(keys, bool(np.mean(values == 0) < 0.1 or (key == 0).any()) and label != "correct")


def _positions(report: Report, keyed: list[int]) -> list[int]:
    return np.flatnonzero(np.isin([question.column or 0 for question in report.questions], keyed)).tolist()


def _option(cell: str, letters: bool) -> str:
    """A choice as it is compared: "b)" as "B", "c, a" as "A,C" and, under a key of letters, "2" as "B"."""
    text = " ".join(cell.upper().split())
    if text in _NOTHING:
        return ""
    if found := _SINGLE.fullmatch(text):
        text = found[1] or found[2]
    elif _SEVERAL.fullmatch(text) and not re.fullmatch(r"\d/\d", text):
        return ",".join(sorted(filter(str.isalnum, _JOINING_WORD.sub("", text))))
    return chr(ord("A") + int(text) - 1) if letters and text in "123456789" and len(text) == 1 else text


def _accepted(keys: list[str], answers: np.ndarray, texts: list[str]) -> list[str]:
    """A key of "A,C" means both where students ticked several, and else either."""
    accepted = []
    for key in filter(None, keys):
        is_list = "," in key and _SEVERAL.fullmatch(key)
        several = is_list and np.mean(["," in texts[code] for code in sampled(answers)] or [False]) > 0.2
        accepted += key.split(",") if is_list and not several else [key]
    return sorted(set(accepted))


def _sittings(report: Report, keys: list[int]) -> list[tuple[list[int], np.ndarray]]:
    """Rows of keys, each group with the students' rows that it marks."""
    students = report.student_rows
    versions = pd.Series(report.first_filled(Role.VERSION), dtype=str).str.upper().to_numpy()
    labels = report.first_filled(*NAMES, *IDENTIFIERS)
    own = {row: versions[row] or labels[row].upper().rpartition(" ")[2] for row in keys}
    sat = sorted(set(versions[students]) & set(own.values()))
    if len(keys) < 2 or not sat:
        return [(keys, students)]
    return [([row for row in keys if own[row] == one], students[versions[students] == one]) for one in sat]


def _worth(report: Report, at: list[int]) -> np.ndarray:
    """What a right choice earns: the maximum in a row of them or in the heading, or 1."""
    worth = report.possible[at]
    for row in report.rows(RowRole.MAXIMA):
        worth = np.where(report.earned[row, at] > 0, report.earned[row, at], worth)
    return np.where(worth > 0, worth, 1.0)


def _without(out_of: np.ndarray, columns: list[int]) -> np.ndarray:
    kept = out_of.copy()
    kept[:, columns] = np.nan
    return kept
