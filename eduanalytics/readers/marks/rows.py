"""Which rows are not students: maxima, averages, repeated headings, footnotes and test students."""

from dataclasses import replace

import numpy as np

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Choices, Role, RowRole
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.report import PLAIN, Report
from eduanalytics.readers.marks.row_evidence import LABELS, SUMMARIES, RowEvidence
from eduanalytics.readers.marks.summary_labels import summary_key
from eduanalytics.readers.marks.vocabulary import fold
from eduanalytics.text.phrasing import quoted


def sort_rows(report: Report, choices: Choices) -> Report:
    """With the rows that are not students set aside, by guess or by choice. At most one is guessed as maxima."""
    rows, chosen = RowEvidence(report), report.table.chosen_rows(choices)
    settled = report.set_aside | {row: role for row, role in chosen.items() if role is not RowRole.STUDENT}
    aside = {row: RowRole.IGNORED for row in rows.suspects() if rows.is_not_student(row)} | settled
    for row in rows.edges(aside):
        if rows.is_statistic(row, aside):
            aside[row] = RowRole.IGNORED
        elif rows.marked[row] and rows.filled[row].any() and rows.key(row) not in SUMMARIES:
            break
    aside |= {row: RowRole.IGNORED for row in rows.footnotes(aside) if row not in settled}
    unsure = dict(report.unsure_rows)
    unstated = any(np.isnan(question.possible) for question in report.questions)
    if RowRole.MAXIMA in chosen.values():
        aside = {row: RowRole.IGNORED if role is RowRole.MAXIMA else role for row, role in aside.items()}
    elif unstated and RowRole.MAXIMA not in aside.values() and (maxima := rows.maxima(aside)) is not None:
        aside[maxima] = RowRole.MAXIMA
        if rows.could_be_student(maxima):
            unsure[maxima] = (RowRole.STUDENT, RowRole.IGNORED)
    aside = {row: role for row, role in sorted((aside | chosen).items()) if role is not RowRole.STUDENT}
    others = (RowRole.IGNORED, RowRole.MAXIMA, RowRole.KEY) if report.kind == PLAIN else (RowRole.IGNORED,)
    unsure |= dict.fromkeys(rows.strangers(aside), others)
    return replace(report, set_aside=aside, unsure_rows=unsure)


def describe_rows(report: Report, rows: list[int]) -> list[str]:
    """Each row set aside, by its place and, where that is a word such as "Average", its label."""
    labels = report.first_filled(*NAMES, *IDENTIFIERS, Role.SECTION)
    known = LABELS | vocabulary.TEST_STUDENT

    def is_known(label: str) -> bool:
        return fold(label) in known or summary_key(label) is not None

    return [
        report.table.body.place(row) + (f" ({quoted(labels[row])})" if is_known(labels[row]) else "")
        for row in rows
    ]
