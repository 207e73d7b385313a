"""Which option each student chose, in whichever layout the file holds it."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from eduanalytics.readers.marks.report import Report
from eduanalytics.text.markup import html_to_text

ALTERNATIVES = "\0"
"""What stands between the options of a key that accepts any of several. No cell can hold it."""

_MOST_OPTIONS = 64  # Six boxes can be ticked in so many ways.
_MOST_UNKEYED = 12
_LONGEST_OPTION = 600
_GLANCE = 200
_BETWEEN_TICKS = re.compile(r"[;\n]")


class Chosen(NamedTuple):
    """The fields of `Marks` with these names."""

    chosen: pd.DataFrame | None
    options: dict[str, tuple[str, ...]]
    keys: dict[str, tuple[str, ...]]


def chosen_options(report: Report, students: pd.Index) -> Chosen:
    """The responses to the questions that are multiple choice, in a report with a row for each student.

    Those are the ones with a key, or with a few answers that each recur. A key that differs between
    students means that their options were shuffled, and cannot be compared.
    """
    columns, options, keys = {}, {}, {}
    if report.responses is None:
        return Chosen(None, {}, {})
    texts = report.table.body.values
    positions = np.zeros(len(texts), np.int8)
    for at, (question, given) in enumerate(
        zip(report.questions, np.ascontiguousarray(report.responses.T), strict=True)
    ):
        key = [] if report.keys is None else [code for code in pd.unique(report.keys[:, at]) if code]
        if len(key) > 1 or len(set(given[:_GLANCE].tolist())) > _MOST_OPTIONS:
            continue
        codes = pd.unique(given)
        answers = texts[codes].tolist() if key else _in_one_order(texts[codes].tolist())
        if not _are_options(set(answers) - {""}, int(np.count_nonzero(given)), has_key=bool(key)):
            continue
        shown = [html_to_text(text) if report.is_html else text for text in answers]
        right = tuple(texts[key[0]].split(ALTERNATIVES)) if key else ()
        options[question.label] = names = tuple(sorted({*shown, *right} - {""}))
        positions[codes] = [names.index(text) if text else -1 for text in shown]
        columns[question.label] = positions.take(given)
        if right:
            keys[question.label] = right
    return Chosen(pd.DataFrame(columns, students) if columns else None, options, keys)


def _in_one_order(answers: list[str]) -> list[str]:
    """The same boxes ticked in another order are the same answer. A ranking always has every part, and stays."""
    parts = [frozenset(filter(None, map(str.strip, _BETWEEN_TICKS.split(answer)))) for answer in answers]
    first = {ticked: answer for answer, ticked in sorted(zip(answers, parts, strict=True), reverse=True)}
    return [first[ticked] for ticked in parts] if sum(map(bool, first)) > 1 else answers


def _are_options(answers: set[str], answered: int, *, has_key: bool) -> bool:
    if not 0 < len(answers) <= _MOST_OPTIONS or max(map(len, answers)) > _LONGEST_OPTION:
        return False
    lettered = all(len(answer) == 1 and answer.isalpha() for answer in answers)
    return has_key or lettered or len(answers) <= min(answered / 2, _MOST_UNKEYED + answered / 20)
