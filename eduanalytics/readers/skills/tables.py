"""Which skills each question needs, from a grid of ticks, a list, pairs or a Burmeister file."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from eduanalytics import limits
from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.decoding import ENCODING
from eduanalytics.readers.files import Source
from eduanalytics.readers.marks.report import Table
from eduanalytics.readers.marks.roles import mostly
from eduanalytics.readers.marks.vocabulary import WORDING, names_question, numbers_question
from eduanalytics.readers.skills.asking import Asking
from eduanalytics.readers.skills.burmeister import is_burmeister, read_burmeister
from eduanalytics.readers.skills.lists import named_columns, read_colon_lists, read_lists, worded_columns
from eduanalytics.readers.skills.shape import Tags, find_table
from eduanalytics.readers.skills.ticks import read_ticks, tick_columns
from eduanalytics.readers.tables.book import Book
from eduanalytics.readers.tables.grid import Grid
from eduanalytics.skills.matching import question_key
from eduanalytics.text.phrasing import listed


@dataclass(frozen=True, eq=False)
class SkillsReading:
    """Questions x skills as bool, with what else the file says and how it was read.

    Attributes:
        texts: The questions' wording by label, if a column gives it.
        notes: What was left out, as plain sentences.
        doubts: The guesses that could change the result.
    """

    skills: pd.DataFrame
    texts: dict[str, str] = field(default_factory=dict)
    sheet: str = ""
    transposed: bool = False
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()


def read_skills(source: Source, sheet: str | None = None, *, replies: Replies | None = None) -> pd.DataFrame:
    r"""Read questions x skills, as bool. Skills that differ only in case or spacing are one.

    `attrs["doubts"]` holds the guesses that could change the result, which `replies` settles.

    Raises:
        InputError: The file holds marks, tags no question, or repeats a question in a grid.

    >>> import io
    >>> read_skills(io.BytesIO(b"question;skills\nQ1;Algebra\nQ2;algebra, Proof\n"))
        Algebra  Proof
    Q1     True  False
    Q2     True   True
    """
    reading = find_skills(Book(source, replies, "Skills"), sheet, replies=replies)
    reading.skills.attrs["doubts"] = reading.doubts
    return reading.skills


def find_skills(
    book: Book, sheet: str | None = None, transposed: bool | None = None, *, replies: Replies | None = None
) -> SkillsReading:
    """As `read_skills`, with notes. `transposed` says whether a grid's questions run across."""
    replies = replies or {}
    book = book.decoded_as(replies.get(ENCODING))
    if is_burmeister(book.text, book.file):
        return SkillsReading(read_burmeister(book.text, book.file), doubts=book.doubts)
    readings, errors = [], []
    for grid in book.grids(sheet):
        try:
            readings.append(_read_sheet(grid, transposed, Asking(replies)))
        except InputError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    asking = Asking(replies)
    reading = _choose_sheet(readings, asking)
    return replace(reading, doubts=(*book.doubts, *asking.doubts, *reading.doubts))


def _choose_sheet(readings: list[SkillsReading], asking: Asking) -> SkillsReading:
    """A sheet whose rows are numbered as questions outranks one of notes, which can also be read as a list."""
    numbered = [reading for reading in readings if mostly(numbers_question, list(reading.skills.index))]
    first, *others = rivals = numbered or readings
    if all(other.skills.equals(first.skills) for other in others):
        return first
    options = {one.sheet: f"{one.sheet}: {listed(one.skills.columns, 3)}" for one in rivals}
    chosen = asking.choose("sheet", "Which sheet holds the skills of this exam?", options)
    return next(reading for reading in rivals if reading.sheet == chosen)


def _read_sheet(grid: Grid, transposed: bool | None, asking: Asking) -> SkillsReading:
    if tags := read_colon_lists(grid):
        return SkillsReading(_frame(Table.under(grid, 0), tags), sheet=grid.sheet)
    table, labels = find_table(grid, transposed, asking)
    ticked, doubtful = tick_columns(table, labels)
    named = [column for column in named_columns(table) if column not in ticked]
    in_use = [column for column in ticked if table.sample(column)]
    # Weights in every cell leave no column sure, and none that could be a list.
    is_all_weights = len(doubtful) > 1 and not named and set(worded_columns(table, labels)) <= set(doubtful)
    if len(in_use) > len(named) or is_all_weights:
        tags = read_ticks(table, labels, ticked if in_use else doubtful, doubtful, asking)
    else:
        tags = read_lists(table, labels, named, asking)
    wording = table.find(WORDING)
    texts = (
        {} if wording is None or wording in tags.columns else dict(table.body.text(columns=[labels, wording]))
    )
    notes = _describe(grid, table, tags.rows, {labels, wording, *tags.columns})
    return SkillsReading(
        _frame(table, tags), texts, grid.sheet, table.body.transposed, notes, tuple(asking.doubts)
    )


def _describe(grid: Grid, table: Table, rows: list[int], columns: set[int | None]) -> tuple[str, ...]:
    """Which way round the table is, and every filled row and column under its headings that was not read."""
    body = table.body
    notes = ["Skills run down the sheet and questions across it."] if body.transposed else []
    unused = [at for at in range(len(table.header)) if at not in columns and table.sample(at)]
    if unused:
        notes.append(
            f"Left out, as not skills: {listed(table.header[at] or body.place(column=at) for at in unused)}."
        )
    turned = grid.transpose() if body.transposed else grid
    is_skipped = (turned.row_numbers > table.header_row) & ~np.isin(turned.row_numbers, rows)
    if skipped := np.flatnonzero(is_skipped).tolist():
        notes.append(f"Left out, as not questions: {listed(turned.place(row) for row in skipped)}.")
    return tuple(notes)


def _frame(table: Table, tags: Tags) -> pd.DataFrame:
    """Each question once, and each skill once under its commonest spelling."""
    spellings = Counter([*tags.skills, *(skill for _, skills in tags.questions for skill in skills)])
    keys = {skill: _skill_key(skill) for skill in spellings}
    names = {keys[skill]: " ".join(skill.split()) for skill, _ in reversed(spellings.most_common())}
    columns = {key: column for column, key in enumerate(dict.fromkeys(keys.values()))}
    rows: dict[str, int] = {}
    labels: list[str] = []
    cells = []
    for label, skills in tags.questions:
        line = " ".join(label.split())
        # In a list, "Q1" and "q01" are one question.
        key = question_key(line) if names_question(line) and not tags.skills else line
        if rows.setdefault(key, len(rows)) == len(labels):
            labels.append(line)
        cells += [(rows[key], columns[keys[skill]]) for skill in skills]
    if not cells:
        remedy = "Give a row for each question, with its skills listed or ticked."
        raise table.error("No question has a skill.", remedy)
    if not tags.skills and mostly(
        lambda label: _skill_key(label) in columns and not numbers_question(label), labels
    ):
        raise table.error(
            "The table lists skills, but no questions.", "Start each row with its question's label."
        )
    if len(rows) * len(columns) > limits.MARKS:
        problem = f"The table is over the limit of {limits.MARKS:,} questions x skills."
        raise table.error(problem, limits.remedy("Split it."))
    needs = np.zeros((len(rows), len(columns)), bool)
    needs[tuple(np.array(cells).T)] = True
    return pd.DataFrame(needs, labels, [names[key] for key in columns])


def _skill_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")
