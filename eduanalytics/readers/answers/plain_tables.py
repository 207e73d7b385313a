"""Written answers in a plain table: a column for each question (wide), or a row for each answer (long)."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from eduanalytics import limits
from eduanalytics.answers.questions import Question, is_blank
from eduanalytics.doubts import Doubt, Replies, settled
from eduanalytics.readers.answers import columns
from eduanalytics.readers.answers.columns import MODEL, Cells
from eduanalytics.readers.answers.headings import headed_table
from eduanalytics.readers.answers.students import COLUMNS, Sender, anonymous_table, student_table
from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Choices, Role
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.layouts.exports import find_export
from eduanalytics.readers.marks.layouts.labels import questions_from
from eduanalytics.readers.marks.report import Report
from eduanalytics.readers.marks.students import choose_attempts
from eduanalytics.readers.tables.book import Book
from eduanalytics.readers.tables.grid import Grid
from eduanalytics.readers.tables.numbers import parse_numbers
from eduanalytics.text.phrasing import listed

# Not "Max" or "Massimo", who may be students.
_POSSIBLE = vocabulary.words(
    "points possible, possible points, max points, max marks, maximum, out of, mögliche punkte"
)
_ROW_FIELDS = (
    dict.fromkeys(vocabulary.STATISTIC | vocabulary.TOTAL, "summary")
    | dict.fromkeys(vocabulary.words("question, question text, wording, prompt, frage"), "text")
    | dict.fromkeys(MODEL, "model_answer")
    | dict.fromkeys(_POSSIBLE, "possible")
)

_Chosen = tuple[np.ndarray, list[Sender]]
"""The rows that count for one question, and the student of each."""


class Sheet(NamedTuple):
    """What a table holds, before any HTML in it is turned into text."""

    questions: list[Question]
    students: pd.DataFrame
    notes: list[str]
    doubts: list[Doubt]


def read_plain(book: Book, label: str, attempt: str, sheet: str | None, replies: Replies) -> Sheet:
    """The answers on the named sheet, or on the one with the most text. `label` names a lone question.

    In place of a student, a row may be named "Question", "Model answer" or "Points possible".
    """
    doubts = list(book.doubts)
    grid = _sheet(book, sheet, replies, doubts)
    table = headed_table(grid, replies, doubts)
    roles = columns.student_columns(table, replies, doubts)
    labels_at = columns.label_column(table, roles, replies, doubts)
    roles = {column: role for column, role in roles.items() if column != labels_at}
    found = columns.grouped_questions(table) or columns.long_questions(table, labels_at)
    is_long = any("label" in cells.described for cells in found)
    # A system's export that has no responses has only marks, whatever text is beside them.
    if not is_long and (found or not find_export(grid, Choices())):
        found += columns.wide_questions(table, roles, found, replies, doubts)
        found.sort(key=lambda cells: cells.column)
    if not found or not table.body.height:
        remedy = "Export the students' responses rather than their marks, or give a column of text for each question."
        raise table.error("There are no written answers.", remedy)
    if len(found) > limits.QUESTIONS:
        problem = f"There are {len(found):,} questions, over the limit of {limits.QUESTIONS:,}."
        raise table.error(problem, "Check the column of questions, or split the file.")
    found = [replace(cells, heading=cells.heading or label) for cells in found]
    report = Report("Plain table", table, roles, [], np.empty((table.body.height, 0)))
    read = _questions(report, found, attempt, replies, doubts)
    used = columns.used_columns(found) | roles.keys()
    if unused := [heading for column, heading in enumerate(table.header) if heading and column not in used]:
        read.notes.append(f"Columns left out: {listed(unused)}.")
    if others := [name for name in book.names if name != grid.sheet and sheet is None]:
        read.notes.insert(0, f"Read the sheet {grid.sheet}, and not {listed(others)}.")
    return read


def _sheet(book: Book, sheet: str | None, replies: Replies, doubts: list[Doubt]) -> Grid:
    """The one with the most text. One with the same first row may be another class, and so is a rival."""
    best, *others = sorted(book.grids(sheet), key=lambda grid: -sum(map(len, grid.values)))
    rivals = {
        grid.sheet: grid for grid in (best, *others) if grid.height > 1 and grid.text(0, 0) == best.text(0, 0)
    }
    if len(rivals) < 2:
        return best
    doubt = Doubt(
        "sheet",
        "Several sheets are alike, and one is read at a time. Which?",
        {name: name for name in rivals},
    )
    return rivals[settled(doubt, replies, doubts)]


def _questions(
    report: Report, found: list[Cells], attempt: str, replies: Replies, doubts: list[Doubt]
) -> Sheet:
    body, special = report.table.body, _special_rows(report, found)
    notes = [
        f"Left out, as no student: {body.place(row)}." for row, kind in special.items() if kind == "summary"
    ]
    is_student = np.ones(body.height, bool)
    is_student[list(special)] = False
    rows = [cells.rows[is_student[cells.rows]] for cells in found]
    if report.columns(*NAMES, *IDENTIFIERS):
        chosen = _chosen(report, rows, attempt, replies, notes, doubts)
        students, labels = _students(chosen)
        rows = [own for own, _ in chosen]
    else:
        students = anonymous_table(max(map(len, rows)))
        labels = [students.index[: len(own)].tolist() for own in rows]
    headings = questions_from([cells.heading for cells in found], np.zeros((1, len(found))))
    questions = []
    for cells, heading, own, names in zip(found, headings, rows, labels, strict=True):
        stated = {
            name: next(filter(None, body.text(cells.rows, at)), "") for name, at in cells.described.items()
        }
        stated |= {special[row]: body.text(row, cells.column) for row in cells.rows[~is_student[cells.rows]]}
        [possible] = parse_numbers(np.array([stated.get("possible", "")], object))
        possible = heading.possible if np.isnan(possible) else possible
        questions.append(
            Question(
                heading.label,
                dict(zip(names, body.text(own, cells.column), strict=True)),
                stated.get("text") or heading.text,
                stated.get("model_answer", ""),
                float(possible) if possible > 0 else None,
            )
        )
    return Sheet(questions, students, list(dict.fromkeys(notes)), doubts)


def _special_rows(report: Report, found: list[Cells]) -> dict[int, str]:
    """The rows that describe the questions or sum them up. "Min" with a written answer is a student."""
    body, special = report.table.body, {}
    answers = list({cells.column for cells in found})
    for column in report.columns(*NAMES, *IDENTIFIERS):
        kinds = body.apply(lambda cell: _ROW_FIELDS.get(vocabulary.fold(cell), ""), columns=column)
        for row in np.flatnonzero(kinds != "").tolist():
            is_written = any(not is_blank(cell) and not cell[0].isdigit() for cell in body.text(row, answers))
            if kinds[row] != "summary" or not is_written:
                special[row] = str(kinds[row])
    return special


def _chosen(
    report: Report,
    rows: list[np.ndarray],
    attempt: str,
    replies: Replies,
    notes: list[str],
    doubts: list[Doubt],
) -> list[_Chosen]:
    """For each question, one row for each student. Questions that have the same rows share the choice."""
    body, chosen, asked = report.table.body, dict[bytes, _Chosen](), list[Doubt]()
    for own in rows:
        if own.tobytes() in chosen or not len(own):
            continue
        part = replace(report, table=replace(report.table, body=body.take(own)), earned=report.earned[own])
        roster = choose_attempts(part, np.arange(len(own)), attempt)
        kept, people = own[roster.rows], roster.students
        if len(kept) < len(own) and not report.columns(Role.ATTEMPT, Role.DATE):
            places = listed(body.place(row) for row in np.setdiff1d(own, kept))
            options = {
                "attempts": f"Attempts: the {attempt} counts",
                "separate": "Separate answers: keep them all",
            }
            doubt = Doubt(
                "repeats", f"Some students have several rows, as in {places}. What are these?", options
            )
            if settled(doubt, replies, asked) == "separate":
                each = (choose_attempts(part, np.array([row]), attempt).students for row in range(len(own)))
                chosen[own.tobytes()] = own, _senders(pd.concat(each))
                continue
        notes += roster.notes
        chosen[own.tobytes()] = kept, _senders(people)
    doubts += asked[:1]
    return [chosen.get(own.tobytes(), (own, [])) for own in rows]


def _senders(people: pd.DataFrame) -> list[Sender]:
    return [Sender(*row) for row in people[COLUMNS].to_numpy().tolist()]


def _students(chosen: list[_Chosen]) -> tuple[pd.DataFrame, list[list[str]]]:
    """Everybody, and each question's labels. Rows that nothing tells apart are never joined by their order."""
    distinct = list({id(senders): (rows, senders) for rows, senders in chosen}.values())
    alike = {
        key for _, senders in distinct for key, times in Counter(map(_identity, senders)).items() if times > 1
    }
    people: dict[object, Sender] = {}
    keys: dict[int, list[object]] = {}
    for rows, senders in distinct:
        own = keys[id(senders)] = []
        for row, sender in zip(rows.tolist(), senders, strict=True):
            own.append(row if _identity(sender) in alike else _identity(sender))
            people.setdefault(own[-1], sender)
    students = student_table(list(people.values()))
    labels = dict(zip(people, students.index.tolist(), strict=True))
    return students, [[labels[key] for key in keys[id(senders)]] for _, senders in chosen]


def _identity(sender: Sender) -> tuple[str, str, str]:
    return sender.id.casefold(), sender.name.casefold(), "" if sender.id else sender.section
