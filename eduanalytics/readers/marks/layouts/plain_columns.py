"""A first guess at a plain table's columns, from their headings and from what kind of cells they hold."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.cells import is_no_mark, read_cells
from eduanalytics.readers.marks.evidence import sampled
from eduanalytics.readers.marks.layouts.facets import Facets, without_score_word
from eduanalytics.readers.marks.layouts.labels import in_series, split_maximum
from eduanalytics.readers.marks.report import Table
from eduanalytics.readers.marks.roles import guess_roles, guess_students, heading_role
from eduanalytics.readers.marks.vocabulary import fold, folded_words, names_question, numbers_question
from eduanalytics.readers.tables.grid import Grid

_NEVER = vocabulary.NOT_A_QUESTION | vocabulary.STATISTIC | vocabulary.NUMBERING
_SHARE = re.compile(
    r"%\)?$|^%|\bpercent(?:age)?\)?$|^percent(?:age)? (?:score|correct)|\bprozent\)?$", re.IGNORECASE
)
_DIGITS = re.compile(r"\d+")
_LEADING_COLUMNS = 6
_FEW_STATUSES = 3


def column_names(table: Table, facets: dict[int, Facets]) -> list[str]:
    """The headings without their maxima, and without the words that only say which facet a column is."""
    stems = (
        facets[at].stem if at in facets else without_score_word(text) for at, text in enumerate(table.header)
    )
    return [split_maximum(stem)[0] for stem in stems]


def first_guess(table: Table, facets: dict[int, Facets]) -> dict[int, Role]:
    """Roles by heading and by what the cells hold. Any other column of marks is a question."""
    names = column_names(table, facets)
    sample = table.body.take(sampled(np.arange(table.body.height)))
    is_mark = _is_mark(sample)
    is_word = ~sample.apply(is_no_mark).astype(bool) & ~is_mark
    marked, worded = np.count_nonzero(is_mark, axis=0), np.count_nonzero(is_word, axis=0)
    # "Student" and "Student response" are no question's facets.
    facets = {at: one for at, one in facets.items() if marked[at] or not worded[at]}
    unlabelled = [column for column, name in enumerate(names) if not numbers_question(name)]
    companions = {
        at: Role.OUT_OF if at == one.out_of else Role.IGNORED
        for one in facets.values()
        for at in one.companions
    }
    roles = guess_roles(table, [at for at in unlabelled if at not in companions]) | companions
    for column in unlabelled:
        if column not in roles and (role := _role_by_words(names[column])):
            roles[column] = role if marked[column] else Role.IGNORED
    roles |= _part_totals(names, roles) | {
        one.out_of: Role.TOTAL_POSSIBLE
        for at, one in facets.items()
        if one.out_of and roles.get(at) is Role.TOTAL
    }
    lead = range(
        min(set(range(len(names))).difference(unlabelled), default=min(_LEADING_COLUMNS, len(names)))
    )
    roles |= guess_students(
        table, [at for at in lead if worded[at] or not marked[at] or _is_whole(table, at)], roles
    )
    if set(roles.values()).isdisjoint((*NAMES, *IDENTIFIERS)) and 0 in unlabelled:
        counter = not names[0] or fold(names[0]) in vocabulary.NUMBERING
        if roles.get(0) in (None, Role.IGNORED) and (
            worded[0] > marked[0] or counter or _is_unique(table, 0)
        ):
            roles[0] = Role.ID if marked[0] > worded[0] or (counter and marked[0]) else Role.NAME
    for column, (name, is_serial) in enumerate(zip(names, in_series(names), strict=True)):
        # Words such as "Not started" may outnumber the marks.
        words = Counter(sample.codes[is_word[:, column], column].tolist())
        has_statuses = len(words) <= _FEW_STATUSES and all(len(sample.values[code]) > 1 for code in words)
        holds_marks = marked[column] > worded[column] or (
            marked[column] > 0
            and (has_statuses or ((names_question(name) or is_serial) and marked[column] > 2))
        )
        unmarked = not worded[column] and not marked[column] and (numbers_question(name) or column in facets)
        if column not in roles and name and (holds_marks or unmarked):
            roles[column] = Role.QUESTION
    return roles | _maxima_beside(table, roles)


def _is_mark(cells: Grid) -> np.ndarray:
    """Which cells give a mark. "21/3979" is none in a column where each is out of something else."""
    earned, out_of = read_cells(cells)
    if out_of is not None:
        earned[
            :, pd.DataFrame(out_of).nunique() > np.maximum(3, np.count_nonzero(out_of > 0, axis=0) / 2)
        ] = np.nan
    return ~np.isnan(earned)


def _role_by_words(name: str) -> Role | None:
    parts = folded_words(name)
    is_short = len(parts) <= 3
    if (
        fold(name) in _NEVER
        or (is_short and _SHARE.search(name))
        or not vocabulary.TIME_WORDS.isdisjoint(parts if is_short else parts[-1:])
    ):
        return Role.IGNORED
    if heading_role(name) is Role.TOTAL or (is_short and not vocabulary.TOTAL_WORDS.isdisjoint(parts)):
        return Role.TOTAL
    return None


def _part_totals(names: list[str], roles: dict[int, Role]) -> dict[int, Role]:
    """Columns such as "Q1 total", where another column has the same number."""
    numbers = [
        found[0] if (found := _DIGITS.search(name)) and at not in roles else ""
        for at, name in enumerate(names)
    ]
    shared = {number for number, count in Counter(numbers).items() if number and count > 1}
    return {
        column: Role.IGNORED
        for column, name in enumerate(names)
        if numbers[column] in shared
        and len(parts := folded_words(name)) <= 3
        and not vocabulary.TOTAL_WORDS.isdisjoint(parts)
    }


def _maxima_beside(table: Table, roles: dict[int, Role]) -> dict[int, Role]:
    """Columns called "Max" or the like, if one follows each of several questions."""
    is_maximum = [fold(_DIGITS.sub("", heading)) in vocabulary.MAXIMUM for heading in table.header]
    questions = [at for at, role in roles.items() if role is Role.QUESTION and not is_maximum[at]]
    beside = [at + 1 for at in questions if at + 1 < len(is_maximum) and is_maximum[at + 1]]
    return dict.fromkeys(beside, Role.OUT_OF) if len(beside) == len(questions) > 1 else {}


def _is_whole(table: Table, column: int) -> bool:
    return all(cell.isdigit() for cell in table.sample(column))


def _is_unique(table: Table, column: int) -> bool:
    cells = table.sample(column)
    return (
        len(set(cells)) == len(cells) > 2
        and _is_whole(table, column)
        and not _DIGITS.search(table.header[column])
    )
