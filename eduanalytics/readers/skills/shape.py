"""Where a skills table's headings are, which way round it is, and which column labels its questions."""

import re
from dataclasses import dataclass, replace

import numpy as np

from eduanalytics.readers.choices import IDENTIFIERS, NAMES
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.report import Table
from eduanalytics.readers.marks.roles import heading_role, mostly
from eduanalytics.readers.marks.vocabulary import fold, names_question, numbers_question
from eduanalytics.readers.skills.asking import Asking
from eduanalytics.readers.tables.grid import HEADER_DEPTH, Grid, find_header
from eduanalytics.text.phrasing import listed, quoted

SUMMARIES = (
    vocabulary.TOTAL
    | vocabulary.TOTAL_WORDS
    | vocabulary.MAXIMUM - {"value"}
    | vocabulary.words("pts, count, number of questions, number of skills, anzahl")
)
"""Rows and columns that count or score, and are neither questions nor skills."""

_CORNERS = vocabulary.QUESTION | vocabulary.SKILL
_SEPARATOR = re.compile(r"[,;|\n](?![^()]{0,200}\))")
_PRINTED_LIST = re.compile(r"""\[(?:['"].*['"]|[\d, ]*)\]""")  # As Python and JSON write one.
_AND = re.compile(r"\s(?:and|und|et|y|en|e|&|\+)\s")
_RANGE = re.compile(r"(\D{0,10})(\d{1,3})\s?(?:[-–]|to|bis)\s?\1?(\d{1,3})")
_SERIAL = re.compile(r"\D{0,12}\d{1,8}[a-z]?")
_LONGEST_RANGE = 50  # More would let a small file stand for a vast table.
_LABEL_COLUMNS = 6


@dataclass(frozen=True, eq=False)
class Tags:
    """Each mention of a question with its skills, any skills that are known besides, and where they stand.

    `rows` has the numbers of the rows that were read, and `columns` the positions of the columns.
    """

    questions: list[tuple[str, list[str]]]
    skills: list[str]
    rows: list[int]
    columns: list[int]


def items(cell: str) -> list[str]:
    """The things that a cell lists. A comma in brackets separates nothing.

    >>> items("Algebra ,  Waves (P, S);Units,")
    ['Algebra', 'Waves (P, S)', 'Units']
    """
    if _PRINTED_LIST.fullmatch(cell):
        cell = ",".join(item.strip(" '\"") for item in cell[1:-1].split(","))
    return [item.strip() for item in _SEPARATOR.split(cell) if item.strip()]


def question_items(cell: str) -> list[str]:
    """The questions that a cell lists, with each range written out.

    >>> question_items("Q1-Q3, 7 and 9")
    ['Q1', 'Q2', 'Q3', '7', '9']
    """
    labels = []
    for item in dict.fromkeys(items(_AND.sub(",", cell))):
        found = _RANGE.fullmatch(item)
        numbers = range(int(found[2]), int(found[3]) + 1) if found else range(0)
        is_range = 1 < len(numbers) <= _LONGEST_RANGE
        labels += [f"{found[1]}{number}" for number in numbers] if found and is_range else [item]
    return list(dict.fromkeys(labels))


def is_footnote(body: Grid, row: int, label: str) -> bool:
    """Whether a row is one cell of prose or symbols, and no question without skills."""
    prose = len(label.split()) > 3 or "=" in label or (label != "" and not fold(label))
    return prose and not numbers_question(label) and np.count_nonzero(body.codes[row]) == 1


def find_table(grid: Grid, transposed: bool | None, asking: Asking) -> tuple[Table, int]:
    """The table with a row for each question and none for totals, and its column of question labels."""
    if transposed is None and (lists := _questions_by_skill(grid)):
        return lists, 1
    table = _under_headings(grid)
    if grid.height > 1 and grid.width > 1 and np.isin(grid.numbers(), (0, 1)).all():
        remedy = "Add the skills' names above the columns, and each question's label at the start of its row."
        raise table.error("This table has only noughts and ones, with no labels.", remedy)
    if transposed is None and _lists_students(table):
        remedy = "If it is the marks, the two files are swapped: give it as the marks file."
        raise table.error("This table lists students, not questions.", remedy)
    if _questions_run_across(table, asking) if transposed is None else transposed:
        corner = table.find(vocabulary.SKILL) or 0
        columns = [corner, *(column for column in range(grid.width) if column != corner)]
        table, labels = (
            Table.under(grid.take(grid.row_numbers >= table.header_row, columns).transpose(), 0),
            0,
        )
    else:
        labels = _label_column(table)
    unwanted = SUMMARIES | vocabulary.REMARK | vocabulary.WORDING | vocabulary.QUESTION - {"q"}
    wanted = [fold(label) not in unwanted for label in table.body.text(columns=labels)]
    return replace(table, body=table.body.take(np.array(wanted, bool))), labels


def _questions_by_skill(grid: Grid) -> Table | None:
    """A row for each skill, if the sheet is only skills with their questions beside or under them."""
    for turned in (grid, grid.transpose()) if min(grid.height, grid.width) > 1 else ():
        skills, questions = (
            turned.text(slice(HEADER_DEPTH), 0),
            turned.text(slice(HEADER_DEPTH), slice(1, None)),
        )
        if any(numbers_question(skill) or fold(skill) in _CORNERS for skill in skills):
            continue
        if (questions[:, 0] != "").all() and all(map(names_question, filter(None, questions.flat))):
            return Table([""] * turned.width, int(turned.row_numbers[0]), turned)
    return None


def _under_headings(grid: Grid) -> Table:
    """The headings name questions or skills, or come before the first question. A list may have none."""
    filled = np.count_nonzero(grid.codes[:HEADER_DEPTH], axis=1)
    rows = np.flatnonzero(filled > 1).tolist()
    for position, row in enumerate(rows):
        first, cells = grid.text(row, 0), [cell for cell in grid.text(row) if cell]
        corner = any(
            fold(cell) in _CORNERS and not cell.endswith(":") for cell in (*cells[:_LABEL_COLUMNS], cells[-1])
        )
        across = sum(map(names_question, cells)) > 1
        if numbers_question(first) and not (corner and across):
            if position:
                return Table.under(grid, rows[position - 1])
            return Table([""] * grid.width, int(grid.row_numbers[row]), grid.take(slice(row, None)))
        if corner and not across and _has_second_tier(grid, row):
            upper, lower = grid.text(row), grid.text(row + 1)
            return replace(Table.under(grid, row + 1), header=list(np.where(lower != "", lower, upper)))
        if corner or across:
            return Table.under(grid, row)
    return Table.under(grid, find_header(grid))


def _has_second_tier(grid: Grid, row: int) -> bool:
    """Whether a heading such as "Skills" is merged over the next row, which names them."""
    if row + 2 >= grid.height or grid.codes[row + 1, 0]:
        return False
    return bool(((grid.codes[row] == 0) & (grid.codes[row + 1] > 0))[1:].any())


def _lists_students(table: Table) -> bool:
    people = [
        at for at, heading in enumerate(table.header) if heading_role(heading) in (*NAMES, *IDENTIFIERS)
    ]
    if len(people) != 1 or table.find(_CORNERS) is not None:
        return len(people) > 1 and (len(people) > 2 or table.find(vocabulary.SKILL) is None)
    # "ID" and "Name" may also head a column of question labels.
    return table.keys[people[0]] not in ("id", "name") or mostly(numbers_question, table.header[1:])


def _questions_run_across(table: Table, asking: Asking) -> bool:
    across, down = [heading for heading in table.header[1:] if heading], table.sample(0)
    if mostly(names_question, down) or table.find(vocabulary.QUESTION) not in (None, 0):
        return False
    if mostly(names_question, across):
        return True
    if table.keys[0] in _CORNERS:
        return table.keys[0] in vocabulary.SKILL and len(across) > 1
    for is_label in (numbers_question, _SERIAL.fullmatch):
        if (runs_across := mostly(is_label, across)) != mostly(is_label, down):
            return runs_across
    if len(across) < 2 or not down or table.find(vocabulary.SKILL) is not None:
        return False
    options = {"down": listed(map(quoted, down), 3), "across": listed(map(quoted, across), 3)}
    return asking.choose("direction", "Which of these are the questions?", options) == "across"


def _label_column(table: Table) -> int:
    """Of "No." and "Question", it is the one that is not the wording."""
    headed = table.find(vocabulary.QUESTION)
    if headed is not None and not mostly(lambda cell: len(cell.split()) > 3, table.sample(headed)):
        return headed
    for test in (names_question, numbers_question):
        for column in range(min(len(table.header), _LABEL_COLUMNS)):
            found = [item for cell in table.sample(column) for item in items(cell)]
            counts = table.keys[column] in SUMMARIES or (column > 0 and len(set(found)) <= 2)
            if mostly(test, found) and (test is names_question or not counts):
                return column
    if headed is not None:
        return headed
    return int(table.keys[0] in vocabulary.SKILL and len(table.header) > 1)
