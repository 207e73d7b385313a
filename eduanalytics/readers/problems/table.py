"""A bank in a table, with a problem on each row."""

import re

import pandas as pd

from eduanalytics.doubts import Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.files import File
from eduanalytics.readers.problems.columns import LIKE_A_PROBLEM, Columns, names_text
from eduanalytics.readers.problems.items import joined
from eduanalytics.readers.problems.papers.signs import OPTION
from eduanalytics.readers.problems.skills import split_skills
from eduanalytics.readers.tables.book import read_table
from eduanalytics.readers.tables.grid import column_letters
from eduanalytics.text.phrasing import counted, listed
from eduanalytics.topics.bank import Bank
from eduanalytics.topics.words.corpus import check_size

# In prose, a space follows a comma.
_CELL_BREAK = re.compile(r"\t|[,;|](?! )")
_FORMULA_GUARDS = tuple(f"'{sign}" for sign in "-+=@")  # What keeps a spreadsheet from computing -3 + 4.


def has_headings(text: str) -> bool:
    """Whether one of a text's first lines names a column of problems among others."""
    rows = (_CELL_BREAK.split(line) for line in text.split("\n", 10)[:10])
    return any(
        len(row) > 1
        and any(names_text(cell.strip('"')) and not re.search(r"\d|:", cell) for cell in row)
        and not any(len(cell.split()) > 5 for cell in row)
        for row in rows
    )


def read_problem_table(file: File, sheet: str | None, replies: Replies) -> pd.DataFrame:
    """A file's table, as text. Where the first row is already a problem, the columns are numbered."""
    table = read_table(file, sheet, replies=replies)
    if not any(map(names_text, table)) and any(LIKE_A_PROBLEM.search(name) for name in table):
        first = [re.sub(r"^Column [A-Z]+$", "", name) for name in table]
        names = [f"Column {number}" for number in range(1, len(first) + 1)]
        attributes, table = (
            table.attrs,
            pd.DataFrame([first, *table.to_numpy().tolist()], columns=names, dtype=str),
        )
        table.attrs = attributes
    check_size(len(table))
    if table.empty:
        raise InputError("There are no problems under the header.", "Add one on each row.")
    return table


def bank_of_table(table: pd.DataFrame, columns: Columns) -> Bank:
    """One problem for each row. Without ids, they are numbered from 1."""
    if not columns.text:
        remedy = f"Its columns are {listed(table.columns)}. Head the one with the problems “text”."
        raise InputError("No column holds the text of problems.", remedy)
    used = [*columns.parts, *filter(None, (columns.id, columns.skill))]
    used += [*columns.options, *columns.distractors, *columns.answers]
    for name in used:
        if name not in table:
            raise InputError(f"There is no column called {name}.", f"Choose from {listed(table)}.")
    cells = {name: _unguarded(table[name]) for name in used}
    texts = _stacked([cells[name] for name in columns.parts])
    if columns.options or columns.distractors:
        listing = columns.options or (columns.answers[0], *columns.distractors)
        rows = zip(*(cells[name] for name in listing), strict=True)
        texts = _stacked([texts, [_lettered(row, is_sorted=not columns.options) for row in rows]])
    skills = split_skills(cells[columns.skill]) if columns.skill else ((),) * len(table)
    notes = [f"The problems come from {listed(f'“{name}”' for name in (*columns.parts, *columns.options))}."]
    if columns.skill:
        notes.append(f"{counted(sum(map(bool, skills)), 'problem')} had skills in “{columns.skill}”.")
    others = table.drop(columns=used).reset_index(drop=True)
    others.attrs = {}
    return Bank(
        tuple(cells[columns.id] if columns.id else map(str, range(1, len(table) + 1))),
        tuple(texts),
        skills,
        others,
        tuple(notes),
        (*table.attrs.get("doubts", ()), *columns.doubts),
        tuple(_stacked([cells[name] for name in columns.answers])),
    )


def _unguarded(column: pd.Series) -> list[str]:
    cells = column.tolist()
    if not column.str.startswith("'").any():
        return cells
    return [cell[1:] if cell.startswith(_FORMULA_GUARDS) else cell for cell in cells]


def _stacked(columns: list[list[str]]) -> list[str]:
    return columns[0] if len(columns) == 1 else [joined(*row) for row in zip(*columns, strict=True)]


def _lettered(cells: tuple[str, ...], *, is_sorted: bool) -> str:
    """A row's options as lines. A lone cell holds them all, and an empty one keeps its letter for the key."""
    options = re.split(r"\n|\|", "\n".join(cells)) if len(cells) == 1 or is_sorted else cells
    if len(options) == 1 or all(OPTION.match(option) for option in options if option):
        return joined(*options)
    ordered = sorted(filter(None, options)) if is_sorted else options
    return joined(*(f"{column_letters(at)}. {text.strip()}" for at, text in enumerate(ordered, 1) if text))
