"""Which columns of a plain table say who answered, and where each question's answers are."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from eduanalytics.answers.questions import is_blank
from eduanalytics.doubts import Doubt, Replies, settled
from eduanalytics.readers.answers.headings import ANSWER, is_person
from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.report import Table
from eduanalytics.readers.marks.roles import date_columns, guess_roles, guess_students, is_long_number, mostly
from eduanalytics.readers.tables.numbers import parse_numbers
from eduanalytics.text.phrasing import quoted

MODEL = vocabulary.words(
    "model answer, reference answer, ref answer, sample answer, expected answer, desired answer, ideal answer,"
    "correct answer, right answer, answer key, solution, musterlösung, musterantwort, lösung"
)

_ASKING = vocabulary.QUESTION | vocabulary.WORDING
_NO_QUESTION = (
    vocabulary.NOT_A_QUESTION
    | vocabulary.NUMBERING
    | vocabulary.QUESTION
    | MODEL
    | vocabulary.words(
        "label, response type, response id, ip address, finished, distribution channel, user language"
    )
)
_GRADERS = vocabulary.words("teacher, instructor, lecturer, tutor, grader, grading, marker, marking, ta, my")
_ANSWERS_OR_NOT = {"answers": "Answers to a question", "other": "Something else: leave it out"}
# "Question 2 Response" and "Response 2", as a label's word, its number and what the column holds.
_FACET = re.compile(
    r"(?P<label>(?:q|question|frage|aufgabe)[ _]?(?P<number>\d[\d.]*[a-z]?))[ _:-]*(?P<after>[^\W\d_][\w ?]*)?"
    r"|(?P<before>[^\W\d_][^\d]{1,30}?)[ _]?(?P<ordinal>\d[\d.]*[a-z]?)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Cells:
    """Where one question's answers are, and the columns that describe it, by the field of `Question`."""

    heading: str
    rows: np.ndarray
    column: int
    described: dict[str, int] = field(default_factory=dict)


def student_columns(table: Table, replies: Replies, doubts: list[Doubt]) -> dict[int, Role]:
    """Roles by heading or, where no heading names the students, by the cells of the first columns."""
    others = [
        column
        for column, (key, text) in enumerate(zip(table.keys, table.header, strict=True))
        if not (
            key in ANSWER | MODEL | vocabulary.QUESTION
            or vocabulary.numbers_question(text)
            or text.endswith("?")
        )
        or key in vocabulary.NAME
    ]
    roles = guess_roles(table, others)
    if not set(roles.values()).isdisjoint((*NAMES, *IDENTIFIERS)):
        return roles
    first = [column for column in others[:2] if column < len(table.header) - 1]
    guessed = guess_students(table, [at for at in first if table.keys[at] not in vocabulary.NUMBERING], roles)
    options = _ANSWERS_OR_NOT | {"students": "Students' names"}
    for column in [column for column, role in guessed.items() if role is Role.NAME]:
        cells = table.sample(column)
        if mostly(is_person, cells) or (len(guessed) == 1 and mostly(str.istitle, cells)):
            continue
        if (
            mostly(_is_sentence, cells)
            or settled(_about(table, column, options), replies, doubts) != "students"
        ):
            del guessed[column]
    return roles | guessed


def label_column(table: Table, roles: dict[int, Role], replies: Replies, doubts: list[Doubt]) -> int | None:
    """A column headed "id" that numbers the questions: its short numbers repeat, and nothing else says who."""
    column, asked = table.find({"id", *vocabulary.NUMBERING}), table.find(_ASKING - {"text"})
    if (
        column is None
        or table.find(ANSWER | {"text"}) is None
        or {Role.ATTEMPT, *NAMES} & set(roles.values())
    ):
        return None
    ids = pd.Series(table.body.text(columns=column))
    if ids.is_unique or not all(
        vocabulary.numbers_question(cell) and not is_long_number(cell) for cell in set(ids) - {""}
    ):
        return None
    if asked is not None:
        is_one_to_one = len(set(zip(ids, table.body.text(columns=asked), strict=True))) == ids.nunique()
        return column if is_one_to_one else None
    if not all(cell.isdigit() for cell in set(ids) - {""}):
        return column
    options = {"questions": "The questions' numbers", "students": "Students' ids"}
    return column if settled(_about(table, column, options), replies, doubts) == "questions" else None


def long_questions(table: Table, labels_at: int | None) -> list[Cells]:
    """The questions of a table with a row for each answer."""
    if sum(key in ANSWER for key in table.keys) > 1:
        return []
    answer = table.find(ANSWER)
    asking = [column for column, key in enumerate(table.keys) if key in _ASKING]
    asking += [] if labels_at is None else [labels_at]
    if answer is None and len(asking) > 1 and (answer := table.find({"text"})) is not None:
        asking.remove(answer)
    if answer is None or (not asking and any(map(vocabulary.names_question, table.header))):
        return []
    # Of two such columns, the shorter holds labels and the longer their wording.
    asking.sort(key=lambda column: max(map(len, table.sample(column)), default=0))
    labels = pd.Series(
        table.body.text(columns=asking[0]) if asking else [""] * table.body.height, dtype=object
    )
    rows = defaultdict(list)
    # A label is often written once, above its answers.
    for row, label in enumerate(labels.where(labels != "").ffill().fillna("")):
        rows[label].append(row)
    found = {"label": asking[0] if asking else None, "text": asking[-1] if len(asking) > 1 else None}
    found |= {"model_answer": table.find(MODEL), "possible": table.find(vocabulary.MAXIMUM)}
    described = {name: column for name, column in found.items() if column is not None}
    return [Cells(label, np.array(own), answer, described) for label, own in rows.items()]


def grouped_questions(table: Table) -> list[Cells]:
    """The questions of a table with several columns for each, of which one is headed as its answer."""
    facets: dict[str, dict[str, int]] = defaultdict(dict)
    for column, heading in enumerate(table.header):
        if found := _FACET.fullmatch(heading):
            key = vocabulary.fold(found["after"] or found["before"] or "question")
            kinds = (
                ("answer", ANSWER),
                ("text", _ASKING),
                ("model_answer", MODEL),
                ("possible", vocabulary.MAXIMUM),
            )
            for kind in (kind for kind, keys in kinds if key in keys):
                facets[found["number"] or found["ordinal"]][kind] = column
    rows = np.arange(table.body.height)
    return [
        Cells(f"Q{number}", rows, own.pop("answer"), own) for number, own in facets.items() if "answer" in own
    ]


def wide_questions(
    table: Table, roles: dict[int, Role], found: list[Cells], replies: Replies, doubts: list[Doubt]
) -> list[Cells]:
    """Every column that has words, and no role or part in the questions found. One of numbers holds marks."""
    numbers = {cells.heading.removeprefix("Q") for cells in found}
    facets = ((column, _FACET.fullmatch(heading)) for column, heading in enumerate(table.header))
    taken = {column for column, facet in facets if facet and (facet["number"] or facet["ordinal"]) in numbers}
    taken |= {*roles, *date_columns(table, range(len(table.header))), *used_columns(found)}
    columns = [
        column
        for column, key in enumerate(table.keys)
        if column not in taken
        and key not in _NO_QUESTION
        and not _is_remark(table.header[column])
        and _has_words(table.sample(column))
    ]
    asked = list[Doubt]()
    kept = [
        column
        for column in columns
        if (len(columns) == 1 and not found)
        or _is_question(table, column)
        or settled(_about(table, column, _ANSWERS_OR_NOT), replies, asked) == "answers"
    ]
    doubts += [doubt for doubt in asked if all(doubt.key != other.key for other in doubts)]
    rows = np.arange(table.body.height)
    return [
        Cells(table.header[column] or f"Q{at}" * (len(kept) > 1), rows, column)
        for at, column in enumerate(kept, 1)
    ]


def used_columns(found: list[Cells]) -> set[int]:
    return {column for cells in found for column in (cells.column, *cells.described.values())}


def _is_remark(heading: str) -> bool:
    """Whether it is the grader's, as under "Q1 feedback" or "Teacher's comments"."""
    parts = vocabulary.folded_words(heading)
    if len(parts) <= 3 and not _GRADERS.isdisjoint(parts) and not vocabulary.REMARK.isdisjoint(parts):
        return True
    found = _FACET.fullmatch(heading)
    facet = vocabulary.fold(found["after"] or found["before"] or "") if found else ""
    return facet in vocabulary.NOT_A_QUESTION | vocabulary.TOTAL | MODEL


def _is_question(table: Table, column: int) -> bool:
    """By its heading, or else by its sentences: a campus or a tutor's name is a few words, often repeated."""
    heading, cells = table.header[column], table.sample(column)
    if vocabulary.numbers_question(heading) or "?" in heading or len(heading.split()) > 3:
        return True
    is_repeated = len(cells) > 3 and 2 * len(set(cells)) <= len(cells)
    could_be_remark = not vocabulary.REMARK.isdisjoint(vocabulary.folded_words(heading))
    return not (is_repeated or could_be_remark) and mostly(_is_sentence, cells)


def _is_sentence(cell: str) -> bool:
    return len(cell.split()) > 2 or cell.endswith(".")


def _has_words(cells: list[str]) -> bool:
    written = [
        cell for cell in cells if not is_blank(cell) and vocabulary.fold(cell) not in vocabulary.NO_MARK
    ]
    return bool(written and np.isnan(parse_numbers(np.array(written, object))).mean() > 0.25)


def _about(table: Table, column: int, options: dict[str, str]) -> Doubt:
    name = table.header[column] or table.body.place(column=column)
    example = quoted(table.sample(column)[0])
    return Doubt(
        f"column {name}", f"What is under {quoted(name)}, where the first cell is {example}?", options
    )
