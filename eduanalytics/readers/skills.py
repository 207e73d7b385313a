"""Which skills each question needs, from a grid of ticks, a list, pairs or a Burmeister file."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.readers import vocabulary
from eduanalytics.readers.burmeister import is_burmeister, read_burmeister
from eduanalytics.readers.cells import quoted
from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role
from eduanalytics.readers.files import Source
from eduanalytics.readers.grid import HEADER_DEPTH, Book, Grid, find_header
from eduanalytics.readers.report import Table
from eduanalytics.readers.roles import heading_role, mostly
from eduanalytics.readers.vocabulary import fold, names_question, numbers_question
from eduanalytics.skills.matching import question_key
from eduanalytics.text.phrasing import listed

_YES = frozenset("x × ✓ ✔ ✔️ ☑ ✅ √ ● • * + y yes true t ja j wahr oui vrai sí si sim verdadero".split())  # noqa: SIM905
_NO = frozenset(("", *"- – — . ☐ ❌ n no false f nein falsch non faux não falso na n/a".split()))  # noqa: SIM905
_SUMMARIES = vocabulary.TOTAL_WORDS | vocabulary.words("count, number of questions, number of skills, anzahl")
_POINTS = (vocabulary.TOTAL | vocabulary.MAXIMUM) - vocabulary.TOTAL_WORDS | {"pts"}
_NOT_SKILLS = vocabulary.REMARK | vocabulary.WORDING | vocabulary.NUMBERING
_SEPARATOR = re.compile(r"[,;|\n](?![^()]{0,200}\))")
_SWAPPED = "If it is the marks, the two files are swapped: give it as the marks file."
_LAYOUT = "Give a row for each question, with its skills listed or ticked."

_Tags = list[tuple[str, list[str]]]


@dataclass(frozen=True, eq=False)
class SkillsReading:
    """Questions x skills as bool, and plain sentences on what was guessed or left out."""

    skills: pd.DataFrame
    notes: tuple[str, ...]


def read_skills(source: Source, sheet: str | None = None) -> pd.DataFrame:
    r"""Read questions x skills, as bool. Skills that differ only in case or spacing are one.

    Raises:
        InputError: The file holds marks, tags no question, or has a grid cell that is neither yes nor no.

    >>> import io
    >>> read_skills(io.BytesIO(b"question;skills\nQ1;Algebra\nQ2;algebra, Proof\n"))
        Algebra  Proof
    Q1     True  False
    Q2     True   True
    """
    return read_skills_with_notes(source, sheet).skills


def read_skills_with_notes(
    source: Source, sheet: str | None = None, transposed: bool | None = None
) -> SkillsReading:
    """As `read_skills`, with its notes. `transposed` says whether a grid's questions run across."""
    book = Book(source)
    if is_burmeister(book.file):
        return _with_remarks(read_burmeister(book.file), [])
    readings, errors = [], []
    for grid in book.grids(sheet):
        try:
            readings.append((grid.sheet, *_read_sheet(grid, transposed)))
        except InputError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    name, skills, notes = max(
        readings, key=lambda found: (mostly(numbers_question, list(found[1].index)), len(found[1]))
    )
    return _with_remarks(skills, [f"Read the sheet {name}.", *notes] if len(book.names) > 1 else notes)


def _read_sheet(grid: Grid, transposed: bool | None) -> tuple[pd.DataFrame, list[str]]:
    table = _find_table(grid)
    if table.find(vocabulary.QUESTION | vocabulary.SKILL) is None and _lists_students(table):
        raise table.error("This table lists students, not questions.", _SWAPPED)
    if _questions_run_across(table) if transposed is None else transposed:
        table = Table.under(grid.take(grid.row_numbers >= table.header_row).transpose(), 0)
    labels = _label_column(table)
    others = [column for column in range(len(table.header)) if column != labels]
    body = table.body.take(
        [fold(label) not in _SUMMARIES | _POINTS for label in table.body.text(columns=labels)]
    )
    table = Table(table.header, table.header_row, body)
    ticked = [column for column in others if table.header[column] and _holds_ticks(table, column)]
    named = [
        at for at in others if table.keys[at].rstrip("0123456789") in vocabulary.SKILL and table.sample(at)
    ]
    named = [column for column in named if column not in ticked]
    if len(ticked) > len(named) or (ticked and not named):
        used, (tags, skills) = ticked, _from_grid(table, labels, ticked)
    else:
        used = _list_columns(table, labels, named)
        tags, skills = _from_lists(table, labels, used), []
    frame = _frame(table, tags, skills)
    unused = [
        table.header[at] or body.place(column=at) for at in others if at not in used and table.sample(at)
    ]
    notes = ["Skills run down the sheet and questions across it."] if body.transposed else []
    return frame, [*notes, f"Left out, as not skills: {listed(unused)}."] if unused else notes


def _find_table(grid: Grid) -> Table:
    """Under the row that names questions or skills. A list may have no headings at all."""
    filled = np.count_nonzero(grid.codes[:HEADER_DEPTH], axis=1)
    for row in np.flatnonzero(filled > 1):
        cells = [cell for cell in grid.text(row) if cell]
        if sum(map(names_question, cells)) > 1 and not any(
            names_question(cell) for cell in grid.text(row, [0])
        ):
            return Table.under(grid, row)
        if any(
            fold(cell) in vocabulary.QUESTION | vocabulary.SKILL for cell in cells[:3]
        ) and not names_question(cells[0]):
            return Table.under(grid, row)
        if names_question(grid.text(row, 0)) or (row == 0 and numbers_question(grid.text(row, 0))):
            if not (filled[:row] > 1).any() and not (
                row and filled[row - 1] == grid.width - 1 and not grid.codes[row - 1, 0]
            ):
                return Table([""] * grid.width, int(grid.row_numbers[row]), grid.take(slice(row, None)))
            return Table.under(grid, int(row - 1 - filled[:row][::-1].argmax()))
    return Table.under(grid, find_header(grid))


def _lists_students(table: Table) -> bool:
    roles = {heading_role(heading) for heading in table.header[:6]}
    about_students = {*NAMES, *IDENTIFIERS, Role.SECTION} & roles
    # "ID" or "Name" may head question labels.
    return bool(about_students) and not (
        len(about_students) == 1
        and mostly(_is_question_or_short, table.sample(0))
        and not mostly(numbers_question, table.header[1:])
    )


def _is_question_or_short(label: str) -> bool:
    return numbers_question(label)


def _questions_run_across(table: Table) -> bool:
    across, down = [heading for heading in table.header[1:] if heading], table.sample(0)
    if mostly(names_question, down) or table.find(vocabulary.QUESTION) not in (None, 0):
        return False
    if mostly(names_question, across):
        return True
    if table.keys[0] in vocabulary.QUESTION:
        return False
    if table.keys[0] in vocabulary.SKILL:
        return any(_holds_ticks(table, column) for column in range(1, len(table.header)))
    return mostly(numbers_question, across) and not mostly(numbers_question, down)


def _label_column(table: Table) -> int:
    """The column of question labels. Of "No." and "Question", it is the one that is not the wording."""
    columns = range(min(len(table.header), 6))
    headed = [column for column in columns if table.keys[column] in vocabulary.QUESTION]
    if table.body.transposed:
        return 0
    if headed and not mostly(lambda cell: len(cell.split()) > 3, table.sample(headed[0])):
        return headed[0]
    tests = (names_question, numbers_question)
    shaped = [
        at
        for test in tests
        for at in columns
        if mostly(test, _items(table, at)) and not _is_binary(table, at)
    ]
    return next(iter(shaped + headed), 1 if table.keys[0] in vocabulary.SKILL and len(columns) > 1 else 0)


def _items(table: Table, column: int) -> list[str]:
    return [item for cell in table.sample(column) for item in _split(cell)]


def _is_binary(table: Table, column: int) -> bool:
    return set(table.sample(column)) <= {"0", "1"} and table.body.height > 1


def _tick(cell: str) -> float:
    """1 for yes, 0 for no, and NaN for anything else that is not a number."""
    word = cell.casefold()
    return 1.0 if word in _YES else 0.0 if word in _NO else np.nan


def _ticks(grid: Grid, columns: list[int]) -> np.ndarray:
    numbers = grid.numbers(columns=columns)
    return np.where(np.isnan(numbers), grid.apply(_tick, columns=columns), numbers)


def _holds_ticks(table: Table, column: int) -> bool:
    key, values = table.keys[column], _ticks(table.body, [column])[:, 0]
    if key in _SUMMARIES | _POINTS | vocabulary.REMARK:
        return False
    filled = values[table.body.codes[:, column] > 0]
    binary = np.isin(filled, (0, 1)).all()
    if key in _NOT_SKILLS | vocabulary.QUESTION or key.rstrip("0123456789") in vocabulary.SKILL:
        return bool(binary and len(filled))
    if key in vocabulary.NOT_A_QUESTION | vocabulary.STATISTIC | vocabulary.SECTION | {
        "level",
        "page",
        "chapter",
        "week",
    }:
        return bool(binary)
    # A number for every question, and never a 0, is its points or its level, and would be a skill on all.
    if not binary and (values > 0).all():
        return False
    return 2 * np.count_nonzero(np.isnan(filled)) <= len(filled)


def _from_grid(table: Table, labels: int, columns: list[int]) -> tuple[_Tags, list[str]]:
    body = table.body.take(table.body.codes[:, labels] > 0)
    orphans = table.body.take(table.body.codes[:, labels] == 0)
    ticks, skills = _ticks(body, columns), np.array([table.header[column] for column in columns], object)
    for row, at in np.argwhere(~(ticks >= 0))[:1]:
        problem = f"{quoted(body.text(row, columns[at]))} is neither a tick nor a blank."
        raise table.error(problem, "Write x or 1 where a skill is needed.", body.place(row, columns[at]))
    for row in np.flatnonzero(
        (_ticks(orphans, columns) == 1).any(axis=1) & ~(_ticks(orphans, columns) > 1).any(axis=1)
    )[:1]:
        raise table.error("These ticks belong to no question.", "Add its label.", orphans.place(row, labels))
    seen: dict[str, int] = {}
    tags = []
    for row, label in enumerate(body.text(columns=labels)):
        if (first := seen.setdefault(label, row)) != row:
            problem = f"The question label {label} is already in {body.place(first, labels)}."
            raise table.error(problem, "Give each question its own label.", body.place(row, labels))
        footnote = np.count_nonzero(body.codes[row]) == 1 and (len(label.split()) > 3 or "=" in label)
        if not footnote or numbers_question(label):
            tags.append((label, list(skills[ticks[row] > 0])))
    return tags, list(skills)


def _list_columns(table: Table, labels: int, named: list[int]) -> list[int]:
    """The columns that name skills, with the unheaded ones that an unquoted list spills into."""
    worded = [
        column
        for column in range(len(table.header))
        if column != labels
        and (np.isnan(table.body.numbers(columns=column)) & (table.body.codes[:, column] > 0)).any()
    ]
    columns = named or [
        column for column in worded if table.keys[column] not in _NOT_SKILLS | _POINTS | vocabulary.QUESTION
    ]
    if not named and len(columns) > 1 and table.header[columns[0]]:
        # Of several unknown columns, skills are the one whose items recur most.
        columns = [min(columns, key=lambda at: len(set(_items(table, at))) / len(_items(table, at) or [""]))]
    while columns and columns[-1] + 1 in worded and not table.header[columns[-1] + 1]:
        columns.append(columns[-1] + 1)
    return columns


def _from_lists(table: Table, labels: int, columns: list[int]) -> _Tags:
    """A blank label continues the one above, as a merged cell does. A cell may list several questions."""
    tags: _Tags = []
    questions: list[str] = []
    skills: list[str] = []
    grouped_by_skill = bool(columns) and columns[0] < labels
    spill = [at for at in range(labels + 1, len(table.header)) if grouped_by_skill and not table.header[at]]
    for row in range(table.body.height):
        cell = table.body.text(row, labels)
        listing = [item for text in (cell, *table.body.text(row, spill)) for item in _split(text)]
        own = [
            skill
            for text in table.body.text(row, columns)
            for skill in _split(text)
            if skill.casefold() not in _NO - {"f", "n"}
        ]
        if not own and (not cell or (not numbers_question(cell) and (len(cell.split()) > 3 or "=" in cell))):
            continue
        if cell:
            questions = listing if listing and all(map(numbers_question, listing)) else [cell]
        skills = own or (
            skills if grouped_by_skill and len(set(table.body.codes[:, labels])) < table.body.height else []
        )
        tags += [(question, skills) for question in questions]
    return tags


def _split(cell: str) -> list[str]:
    return [item.strip() for item in _SEPARATOR.split(cell) if item.strip()]


def _frame(table: Table, tags: _Tags, skills: list[str]) -> pd.DataFrame:
    """Each question and skill once, under its commonest spelling."""
    spellings = Counter(" ".join(skill.split()) for skill in (*skills, *(s for _, own in tags for s in own)))
    if not any(own for _, own in tags):
        raise table.error("No question has a skill.", _LAYOUT)
    names = {skill.casefold(): skill for skill, _ in reversed(spellings.most_common())}
    columns = {key: at for at, key in enumerate(dict.fromkeys(skill.casefold() for skill in spellings))}
    rows: dict[str, tuple[int, str]] = {}
    cells = []
    for label, own in tags:
        key = question_key(label) if names_question(label) and not skills else label
        row, _ = rows.setdefault(key, (len(rows), " ".join(label.split())))
        cells += [(row, columns[" ".join(skill.split()).casefold()]) for skill in own]
    if len(rows) * len(columns) > limits.MARKS:
        raise table.error(f"The table is over the limit of {limits.MARKS:,} questions x skills.", "Split it.")
    needs = np.zeros((len(rows), len(columns)), bool)
    needs[tuple(np.array(cells).T)] = True
    return pd.DataFrame(needs, [label for _, label in rows.values()], [names[key] for key in columns])


def _with_remarks(skills: pd.DataFrame, notes: list[str]) -> SkillsReading:
    remarks = (
        ("No skill is given for", skills.index[~skills.any(axis=1)]),
        ("No question needs", skills.columns[~skills.any()]),
        ("Every question needs", skills.columns[skills.all() & (len(skills) > 1)]),
    )
    return SkillsReading(
        skills, (*notes, *(f"{lead} {listed(labels)}." for lead, labels in remarks if len(labels)))
    )
