"""Several sheets as one report: the versions of a paper, or the sections of a class."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import Role, RowRole
from eduanalytics.readers.marks.questions import in_version
from eduanalytics.readers.marks.report import Question, Report, blanked
from eduanalytics.readers.marks.students import people_of
from eduanalytics.readers.tables.grid import Grid
from eduanalytics.readers.tables.numbers import parse_numbers
from eduanalytics.text.phrasing import listed


def join_sheets(reports: list[Report]) -> Report | None:
    """Sheets with the same columns for students, if no student has marks on two of them.

    They are versions if each is an export that lists the whole class, and sections if their questions are
    the same. The first keeps all its rows, so that it can be shown and corrected.
    """
    first = reports[0]
    if any(other.kind != first.kind or _about_students(other) != _about_students(first) for other in reports):
        return None
    rows = [np.arange(len(first.earned)), *(report.student_rows for report in reports[1:])]
    who = pd.Index(
        np.concatenate([people_of(r)["identity"].iloc[at] for r, at in zip(reports, rows, strict=True)])
    )
    source = np.repeat(np.arange(len(reports)), list(map(len, rows)))
    is_student = ~np.isin(np.arange(len(who)), list(first.set_aside))
    marked = is_student & np.concatenate(
        [~np.isnan(r.earned[at]).all(axis=1) for r, at in zip(reports, rows, strict=True)]
    )
    if (pd.Series(source[marked]).groupby(who[marked]).nunique() > 1).any():
        return None
    sheets = [report.table.body.sheet for report in reports]
    if not first.is_plain and who[is_student].isin(who[source == 0]).all():
        papers = [
            [in_version(q, name) for q in r.questions]
            for name, r in zip(_differing(sheets), reports, strict=True)
        ]
    elif len({_paper(report) for report in reports}) == 1:
        papers = [first.questions] * len(reports)
    else:
        return None
    # A student is listed, with no marks, under each version that they did not sit.
    kept = marked | ~is_student | ~(who.isin(who[marked]) | who.duplicated())
    rows = [at[kept[source == number]] for number, at in enumerate(rows)]
    aside = {int(np.searchsorted(rows[0], row)): role for row, role in first.set_aside.items()}
    joined = _stacked(reports, rows, papers)
    return replace(
        joined, set_aside=aside, notes=(f"Read the sheets {listed(sheets)} together.", *first.notes)
    )


def _about_students(report: Report) -> list[tuple[int, Role]]:
    return [
        (at, role) for at, role in sorted(report.roles.items()) if role not in (Role.QUESTION, Role.IGNORED)
    ]


def _paper(report: Report) -> str:
    """The questions and any row of maxima. As text, since an unknown maximum is NaN and equals nothing."""
    maxima = [report.earned[row].tolist() for row in report.rows(RowRole.MAXIMA)]
    return repr([report.questions, maxima])


def _differing(names: list[str]) -> list[str]:
    """Names without the words that they all have.

    >>> _differing(["Version_A_scores", "Version_B_scores"])
    ['A', 'B']
    """
    words = [name.replace("_", " ").split() for name in names]
    shared = set(words[0]).intersection(*words)
    short = [" ".join(word for word in own if word not in shared) for own in words]
    return short if all(short) and len(set(short)) == len(short) else names


def _stacked(reports: list[Report], rows: list[np.ndarray], papers: list[list[Question]]) -> Report:
    """Some rows of each report, one under another, with each question once."""
    first = reports[0]
    questions = list({question.label: question for paper in papers for question in paper}.values())
    first.table.check_size(sum(map(len, rows)), len(questions))
    column = {question.label: at for at, question in enumerate(questions)}
    body, recodings = _stacked_bodies(reports, rows)

    def stacked(name: str) -> np.ndarray | None:
        blocks = []
        for report, own, paper, recoding in zip(reports, rows, papers, recodings, strict=True):
            if (matrix := getattr(report, name)) is None:
                return None
            block = blanked(np.zeros((len(own), len(questions)), matrix.dtype), np.array(False))
            block[:, [column[q.label] for q in paper]] = (
                matrix[own] if matrix.dtype.kind == "f" else recoding[matrix[own]]
            )
            blocks.append(block)
        return np.vstack(blocks)

    finished = [
        np.ones(len(own), bool) if r.finished is None else r.finished[own]
        for r, own in zip(reports, rows, strict=True)
    ]
    header, roles = [*first.table.header], dict(first.roles)
    if not questions[0].version:
        header.append("Sheet")
        roles[len(header) - 1] = Role.SECTION
    shown = (first.table.body.row_numbers[rows[0]], np.arange(len(rows[0])))
    table = replace(first.table, header=header, body=body.take(columns=slice(len(header))), members=shown)
    matrices: dict[str, Any] = {name: stacked(name) for name in ("earned", "out_of", "responses", "keys")}
    return replace(
        first,
        table=table,
        roles=roles,
        questions=questions,
        finished=np.concatenate(finished),
        mark_cells=None,
        unsure_rows={},
        **matrices,
    )


def _stacked_bodies(reports: list[Report], rows: list[np.ndarray]) -> tuple[Grid, list[np.ndarray]]:
    """The columns about students, and then one of the sheet's name. Also the new code of each old one."""
    bodies, first = [report.table.body for report in reports], reports[0].table.body
    columns = [at for at, _ in _about_students(reports[0])]
    codes, values = pd.factorize(np.concatenate([np.append(body.values, body.sheet) for body in bodies]))
    recodings = np.split(codes.astype(np.int32), np.cumsum([len(body.values) + 1 for body in bodies[:-1]]))
    blocks = [np.zeros((len(own), first.width + 1), np.int32) for own in rows]
    for block, body, own, recoding in zip(blocks, bodies, rows, recodings, strict=True):
        block[:, columns], block[:, -1] = recoding[body.codes[own][:, columns]], recoding[-1]
    return replace(
        first,
        codes=np.vstack(blocks),
        values=values,
        value_numbers=parse_numbers(values),
        row_numbers=np.concatenate([body.row_numbers[own] for body, own in zip(bodies, rows, strict=True)]),
        column_numbers=np.append(first.column_numbers, 0),
    ), recodings
