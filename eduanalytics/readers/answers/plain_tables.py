"""Written answers in a plain table: a column for each question (wide), or a row for each answer (long)."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from eduanalytics import limits
from eduanalytics.answers.questions import Question, anonymous_label, is_blank
from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Choices, Role
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.layouts.labels import questions_from
from eduanalytics.readers.marks.layouts.recognise import find_export
from eduanalytics.readers.marks.report import Report, Table
from eduanalytics.readers.marks.roles import date_columns, guess_roles, guess_students, heading_role
from eduanalytics.readers.marks.students import choose_attempts
from eduanalytics.readers.tables.book import Book
from eduanalytics.readers.tables.grid import HEADER_DEPTH, Grid, find_header
from eduanalytics.readers.tables.numbers import parse_numbers
from eduanalytics.text.phrasing import listed

_ANSWER = vocabulary.words(
    "answer, answers, response, responses, student answer, student's answer, student response, answer text,"
    "response text, written answer, submission, online text, essay, antwort, antworten, réponse, respuesta"
)
_MODEL = vocabulary.words(
    "model answer, reference answer, sample answer, expected answer, correct answer, right answer,"
    "answer key, solution, musterlösung, musterantwort, lösung"
)
# Not "Max" or "Massimo", who may be students.
_POSSIBLE = vocabulary.words(
    "points possible, possible points, max points, max marks, maximum, out of, mögliche punkte"
)
_NO_QUESTION = (
    vocabulary.NOT_A_QUESTION | vocabulary.NUMBERING | vocabulary.QUESTION | vocabulary.words("label")
)
# In prose, a space follows a comma.
_CELL_BREAK = re.compile(r"\t|[,;|](?! )")


class Sheet(NamedTuple):
    """What a file holds, before any HTML in it is turned into text."""

    questions: list[Question]
    students: pd.DataFrame
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Cells:
    """Where one question's answers are."""

    heading: str
    rows: np.ndarray
    column: int
    text: str = ""
    model_answer: str = ""
    possible: str = ""


def read_plain(book: Book, attempt: str, sheet: str | None) -> Sheet:
    """The answers on the named sheet, or on the one with the most text.

    In place of a student, a row may be named "Model answer" or "Points possible".
    """
    grid = max(book.grids(sheet), key=lambda grid: sum(map(len, grid.values)))
    table = _table(grid)
    roles = _roles(table)
    # A system's export that has no responses has only marks, whatever text is beside them.
    found = _long(table) or ([] if find_export(grid, Choices()) else _wide(table, roles))
    if not found:
        remedy = "Export the students' responses rather than their marks, or give a column of text for each question."
        raise table.error("There are no written answers.", remedy)
    if len(found) > limits.QUESTIONS:
        problem = f"There are {len(found):,} questions, over the limit of {limits.QUESTIONS:,}."
        raise table.error(problem, "Check the column of questions, or split the file.")
    report = Report("Plain table", table, roles, [], np.empty((table.body.height, 0)))
    read = _questions(report, found, attempt)
    used = {cells.column for cells in found} | roles.keys() | _describing_columns(table)
    if unused := [heading for column, heading in enumerate(table.header) if heading and column not in used]:
        read = read._replace(notes=(*read.notes, f"Columns left out: {listed(unused)}."))
    if others := [name for name in book.names if name != grid.sheet and sheet is None]:
        read = read._replace(notes=(f"Read the sheet {grid.sheet}, and not {listed(others)}.", *read.notes))
    return read


def has_headings(text: str) -> bool:
    """Whether one of a text's first lines names a column of students or answers among others."""
    rows = (_CELL_BREAK.split(line) for line in text[:20_000].split("\n")[:5])
    return any(len(row) > 1 and any(_is_heading(cell.strip('" ')) for cell in row) for row in rows)


def _is_heading(cell: str) -> bool:
    return (
        heading_role(cell) in (Role.NAME, Role.LAST_NAME, *IDENTIFIERS)
        or vocabulary.fold(cell) in _ANSWER
        or (vocabulary.names_question(cell) and len(cell.partition(":")[0].split()) <= 2)
    )


def _table(grid: Grid) -> Table:
    """The table under its headings. A lone column may have none."""
    top = grid.text(slice(HEADER_DEPTH))
    usual = find_header(grid)
    header = next(
        (
            row
            for row in range(usual + 1)
            if np.count_nonzero(top[row] != "") > 1 and any(map(_is_heading, top[row]))
        ),
        usual,
    )
    if grid.width > 1:
        return Table.under(grid, header)
    headings = [row for row, [cell] in enumerate(top[:3]) if _is_heading(cell) or cell.endswith("?")]
    return Table.under(grid, headings[0]) if headings else Table(["Answer"], 0, grid)


def _roles(table: Table) -> dict[int, Role]:
    asked = {column for column, key in enumerate(table.keys) if key in _ANSWER | _MODEL | vocabulary.QUESTION}
    asked |= {
        column
        for column, text in enumerate(table.header)
        if vocabulary.numbers_question(text) or text.endswith("?")
    }
    others = [column for column in range(len(table.header)) if column not in asked]
    roles = guess_roles(table, others)
    if set(roles.values()).isdisjoint((*NAMES, *IDENTIFIERS)) and len(table.header) > 1:
        roles |= guess_students(
            table, [column for column in others[:2] if column < len(table.header) - 1], roles
        )
    return roles


def _describing_columns(table: Table) -> set[int]:
    described = vocabulary.QUESTION | vocabulary.WORDING | _MODEL
    return {column for column, key in enumerate(table.keys) if key in described}


def _long(table: Table) -> list[_Cells]:
    if sum(key in _ANSWER for key in table.keys) > 1:
        return []
    body, answer = table.body, table.find(_ANSWER)
    asking = [
        column for column, key in enumerate(table.keys) if key in vocabulary.QUESTION | vocabulary.WORDING
    ]
    if answer is None and len(asking) > 1 and (answer := table.find({"text"})) is not None:
        asking.remove(answer)
    if answer is None:
        return []
    # Of two such columns, the shorter holds labels and the longer their wording.
    asking.sort(key=lambda column: max(map(len, table.sample(column)), default=0))
    labels = pd.Series(body.text(columns=asking[0]) if asking else [""] * body.height, dtype=object)
    rows = defaultdict(list)
    # A label is often written once, above its answers.
    for row, label in enumerate(labels.where(labels != "").ffill().fillna("Q1")):
        rows[label].append(row)

    def first_filled(column: int | None, own: list[int]) -> str:
        return "" if column is None else next(filter(None, body.text(own, column)), "")

    described = (asking[-1] if len(asking) > 1 else None, table.find(_MODEL), table.find(vocabulary.MAXIMUM))
    return [
        _Cells(label, np.array(own), answer, *(first_filled(column, own) for column in described))
        for label, own in rows.items()
    ]


def _wide(table: Table, roles: dict[int, Role]) -> list[_Cells]:
    """Every column that has words and no other role. One of numbers alone holds marks."""
    body, dates = table.body, date_columns(table, range(len(table.header)))
    return [
        _Cells(heading or f"Q{column + 1}", np.arange(body.height), column)
        for column, heading in enumerate(table.header)
        if column not in (*roles, *dates)
        and table.keys[column] not in _NO_QUESTION | _MODEL
        and _has_words(table.sample(column))
    ]


def _has_words(cells: list[str]) -> bool:
    written = [
        cell for cell in cells if not is_blank(cell) and vocabulary.fold(cell) not in vocabulary.NO_MARK
    ]
    return bool(written) and np.isnan(parse_numbers(np.array(written, object))).mean() > 0.25


def _questions(report: Report, found: list[_Cells], attempt: str) -> Sheet:
    body, is_named = report.table.body, bool(report.columns(*NAMES, *IDENTIFIERS))
    special: dict[int, str] = {}
    for column in report.columns(*NAMES, *IDENTIFIERS):
        for row, key in enumerate(body.apply(vocabulary.fold, columns=column) if body.height else ()):
            if key in _MODEL or key in _POSSIBLE:
                special[row] = "model_answer" if key in _MODEL else "possible"
    headings = questions_from([cells.heading for cells in found], np.zeros((1, len(found))))
    questions, students, notes = [], [], dict[str, None]()
    for cells, heading in zip(found, headings, strict=True):
        is_special = np.isin(cells.rows, list(special))
        stated = {special[row]: body.text(row, cells.column) for row in cells.rows[is_special]}
        rows = cells.rows[~is_special]
        if is_named and len(rows):
            own = replace(
                report, table=replace(report.table, body=body.take(rows)), earned=report.earned[rows]
            )
            roster = choose_attempts(own, np.arange(len(rows)), attempt)
            rows, people = rows[roster.rows], roster.students
            notes |= dict.fromkeys(roster.notes)
        else:
            labels = [anonymous_label(number) for number in range(1, len(rows) + 1)]
            people = pd.DataFrame("", labels, ["name", "id", "section"], dtype=str)
        [possible] = parse_numbers(np.array([stated.get("possible", cells.possible)], object))
        possible = heading.possible if np.isnan(possible) else possible
        questions.append(
            Question(
                heading.label,
                dict(zip(people.index, body.text(rows, cells.column), strict=True)),
                cells.text or heading.text,
                stated.get("model_answer", cells.model_answer),
                float(possible) if possible > 0 else None,
            )
        )
        students.append(people)
    everyone = pd.concat(students)
    return Sheet(questions, everyone[~everyone.index.duplicated()], tuple(notes))
