"""Where the headings of a plain table of answers are, if it has any."""

import re
from dataclasses import replace

import numpy as np

from eduanalytics.doubts import Doubt, Replies, settled
from eduanalytics.readers.choices import IDENTIFIERS, Role
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.report import Table
from eduanalytics.readers.marks.roles import heading_role, is_long_number
from eduanalytics.readers.tables.grid import HEADER_DEPTH, Grid, find_header, without_frame
from eduanalytics.text.phrasing import quoted

ANSWER = vocabulary.words(
    "answer, answers, response, responses, student answer, student's answer, student response, answer text,"
    "response text, written answer, submission, online text, essay, essay text, provided answer, given answer,"
    "antwort, antworten, réponse, respuesta, resposta, risposta, antwoord"
)

# Qualtrics has three rows of headings: its codes, the wording, and these.
_QUALTRICS_IDS = '{"ImportId"'
# In prose, a space follows a comma.
_CELL_BREAK = re.compile(r"\t|[,;|](?! )")
_FULL_NAME = re.compile(r"[^\W\d_]+[,.]?(?:[ '’-][^\W\d_]+\.?){1,3}")


def has_headings(text: str) -> bool:
    """Whether one of a text's first lines names a column of students or answers among others."""
    lines = text[:20_000].split("\n")[:5]
    rows = (line.split("|") if line.startswith("|") else _CELL_BREAK.split(line) for line in lines)
    return any(len(row) > 1 and any(_is_heading(cell.strip('" ')) for cell in row) for row in rows)


def is_person(cell: str) -> bool:
    """Whether a cell is surely a student's full name, id or email.

    >>> is_person("Kay King"), is_person("S44001"), is_person("No idea")
    (True, True, False)
    """
    is_name = bool(_FULL_NAME.fullmatch(cell)) and cell[0].isupper() and cell.split()[-1][0].isupper()
    return is_name or is_long_number(cell) or ("@" in cell and " " not in cell)


def headed_table(grid: Grid, replies: Replies, doubts: list[Doubt]) -> Table:
    """The table under its headings or, where its first row is a student's, under blank ones."""
    grid = without_frame(grid)
    if _has_students_across(grid):
        turned = Table.under(grid.transpose(), 0)
        return replace(turned, header=["Student", *turned.header[1:]])
    top = grid.text(slice(HEADER_DEPTH))
    if grid.width == 1:
        headings = [row for row, [cell] in enumerate(top[:3]) if _is_heading(cell) or cell.endswith("?")]
        return Table.under(grid, headings[0]) if headings else Table(["Answer"], 0, grid)
    if len(top) > 2 and top[2, 0].startswith(_QUALTRICS_IDS):
        return replace(Table.under(grid, 1), body=grid.take(slice(3, None)))
    usual = find_header(grid)
    for row in range(min(usual + 1, len(top))):
        if np.count_nonzero(top[row] != "") > 1 and any(map(_is_heading, top[row])):
            return Table.under(grid, row)
    if _is_student(grid, usual, replies, doubts):
        return Table([""] * grid.width, 0, grid.take(slice(usual, None)))
    return Table.under(grid, usual)


def _has_students_across(grid: Grid) -> bool:
    """Whether there is a column for each student, under their name, and a row for each question."""
    across, down = grid.text(0)[1:], grid.text(slice(1, HEADER_DEPTH), 0)
    has_questions = grid.height > 1 and all(map(vocabulary.names_question, down))
    has_students = grid.width > 2 and all(
        is_person(cell) and not (heading_role(cell) or _is_heading(cell)) for cell in across
    )
    return has_questions and has_students


def _is_heading(cell: str) -> bool:
    return (
        heading_role(cell) in (Role.NAME, Role.LAST_NAME, *IDENTIFIERS)
        or vocabulary.fold(cell) in ANSWER
        or (vocabulary.names_question(cell) and len(cell.partition(":")[0].split()) <= 2)
    )


def _is_student(grid: Grid, row: int, replies: Replies, doubts: list[Doubt]) -> bool:
    """Whether a row that has no known heading is a student's. If in doubt it is, so that nobody is lost."""
    cells, below = grid.text(row), grid.text(slice(row + 1, row + 1 + HEADER_DEPTH))
    if is_person(cells[0]) and all(is_person(cell) for cell in below[:, 0] if cell):
        if is_long_number(cells[0]) or "@" in cells[0] or cells[-1].endswith("."):
            return True
    elif (
        not cells[0]
        or any(cell.endswith(("?", ":")) for cell in cells)
        or any(map(heading_role, cells))
        or (
            all(len(cell.split()) <= 3 and not cell.endswith(".") for cell in cells)
            and (any(map(is_person, below[:, 0])) or any(len(cell.split()) > 6 for cell in below[:, -1]))
        )
    ):
        return False
    options = {"student": "A student's answers", "headings": "The headings"}
    question = f"What is {grid.place(row)}, which starts with {quoted(' | '.join(cells))}?"
    return settled(Doubt("first row", question, options), replies, doubts) == "student"
