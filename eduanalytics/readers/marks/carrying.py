"""An instructor's corrections, carried over to a regraded copy of the file by content and never by place."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Choices, Role
from eduanalytics.readers.files import Source
from eduanalytics.readers.marks.inspection import inspect_marks
from eduanalytics.readers.marks.report import Question
from eduanalytics.readers.marks.sheet_roles import SheetRoles
from eduanalytics.readers.tables.book import Book
from eduanalytics.readers.tables.grid import HEADER_DEPTH
from eduanalytics.skills.matching import match_questions
from eduanalytics.text.phrasing import quoted

# The share of words that a rewording keeps, and what an unchanged label adds to it.
_SAME_WORDING, _SAME_LABEL = 0.5, 0.15

Item = TypeVar("Item")
Landmarks = dict[int, tuple[Hashable, Hashable, Hashable]]
"""Three ways to know each row or column again, by its number. The first is its label."""


def carry_corrections(old: Source | Book, choices: Choices, new: Source | Book) -> tuple[Choices, list[str]]:
    """The corrections made to `old` as they apply to `new`, and a sentence for each that has no place there.

    A row is found again by its label, a column by its heading, and a question by its id, wording or label.

    Raises:
        InputError: `new` is empty, damaged or too large.
    """
    book = new if isinstance(new, Book) else Book(new)
    before = inspect_marks(old, choices)
    carried = replace(choices, header_row=None, columns={}, rows={}, labels={}, maxima={})
    lost = []
    if choices.sheet not in (None, *book.names):
        carried = replace(carried, sheet=None)
        lost.append(f"The new file has no sheet called {choices.sheet}.")
    if before.sheet is None:
        return carried, lost

    def new_sheet() -> SheetRoles | None:
        return inspect_marks(book, carried).sheet

    if choices.header_row and (sheet := new_sheet()):
        carried = replace(carried, header_row=_heading_row(before.sheet, sheet))
        lost += [] if carried.header_row else ["The row of headings that you chose is not in the new file."]
    if choices.columns and (sheet := new_sheet()):
        columns, missing = _moved(
            choices.columns, _column_marks(before.sheet), _column_marks(sheet), "column"
        )
        carried, lost = replace(carried, columns=columns), lost + missing
    if choices.rows and (sheet := new_sheet()):
        rows, missing = _moved(choices.rows, _row_marks(before.sheet), _row_marks(sheet), "row")
        carried, lost = replace(carried, rows=rows), lost + missing
    if choices.labels or choices.maxima:
        moved = same_questions(before.questions, inspect_marks(book, carried).questions)
        labels, maxima, missing = _by_question(choices, before.questions, moved)
        carried, lost = replace(carried, labels=labels, maxima=maxima), lost + missing
    return carried, lost


def same_questions(
    old: Sequence[Question], new: Sequence[Question], *, by_label: bool = True
) -> dict[str, str]:
    """The new label of each old question: by the system's id, else by wording, else by label.

    A reworded question is known by the words that stay. Two with different ids are never paired by label.
    """
    pairs = _paired(old, new, lambda q: q.id and (q.version, q.id), lambda q: q.text and (q.version, q.text))
    moved = {before.label: after.label for before, after in pairs}
    for pair_up in (_reworded, _labelled_alike, _relabelled) if by_label else (_reworded,):
        taken = set(moved.values())
        moved |= pair_up(
            {q.label: q for q in old if q.label not in moved},
            {q.label: q for q in new if q.label not in taken},
        )
    return moved


def _reworded(old: dict[str, Question], new: dict[str, Question]) -> dict[str, str]:
    """Questions that share most of their words, the closest first."""
    before, after = ({label: _words(q.text) for label, q in side.items() if q.text} for side in (old, new))
    scores = [
        (dice + _SAME_LABEL * (was == label), was, label)
        for was, words in before.items()
        for label, others in after.items()
        if (dice := 2 * len(words & others) / max(len(words) + len(others), 1)) > _SAME_WORDING
    ]
    moved: dict[str, str] = {}
    for _, was, label in sorted(scores, key=lambda score: -score[0]):
        if was not in moved and label in after:
            moved[was] = label
            del after[label]
    return moved


def _labelled_alike(old: dict[str, Question], new: dict[str, Question]) -> dict[str, str]:
    pairs = match_questions(new, old).pairs
    return {was: label for was, label in pairs.items() if not (old[was].id and new[label].id)}


def _relabelled(old: dict[str, Question], new: dict[str, Question]) -> dict[str, str]:
    """Labels that have only gained or lost words, as "Oral" and "Oral exam"."""
    before, after = ({label: _words(label) for label in side} for side in (old, new))
    pairs = [(was, label) for was, a in before.items() for label, b in after.items() if a < b or b < a]
    uses = Counter(was for was, _ in pairs), Counter(label for _, label in pairs)
    return {was: label for was, label in pairs if uses[0][was] == uses[1][label] == 1}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _heading_row(old: SheetRoles, new: SheetRoles) -> int | None:
    """The row near the top that has most of the old headings."""
    headings, top = set(_headings(old)) - {""}, new.turned.take(slice(HEADER_DEPTH + old.header_row))
    shared = [len(headings.intersection(row)) for row in top.text()]
    return int(top.row_numbers[np.argmax(shared)]) if 2 * max(shared) > len(headings) else None


def _headings(sheet: SheetRoles) -> list[str]:
    grid = sheet.turned
    return next(iter(grid.text(grid.row_numbers == sheet.header_row).tolist()), [""] * grid.width)


def _column_marks(sheet: SheetRoles) -> Landmarks:
    """Each column's heading, then with the heading before it, then with its place among its like."""
    headings = _headings(sheet)
    counts, seen = Counter(headings), Counter[str]()
    found: Landmarks = {}
    for number, heading, before in zip(
        sheet.turned.column_numbers.tolist(), headings, ["", *headings], strict=False
    ):
        seen[heading] += 1
        found[number] = (heading, (heading, before), (heading, seen[heading], counts[heading]))
    return found


def _row_marks(sheet: SheetRoles) -> Landmarks:
    """Each row's label, then with its section and attempt, then all its cells."""
    grid = sheet.turned
    roles = [sheet.columns[number] for number in grid.column_numbers.tolist()]
    people = [at for at, role in enumerate(roles) if role in (*NAMES, *IDENTIFIERS)] or [0]
    others = [at for at, role in enumerate(roles) if role in (Role.SECTION, Role.ATTEMPT, Role.DATE)]
    labels = [" ".join(sorted(filter(None, cells))) for cells in grid.text(columns=people).tolist()]
    details = zip(
        grid.row_numbers.tolist(), labels, grid.text(columns=others).tolist(), grid.codes, strict=True
    )
    return {
        number: (label, (label, *more), "\n".join(grid.values[codes[codes > 0]]))
        for number, label, more, codes in details
    }


def _moved(
    roles: dict[int, str], old: Landmarks, new: Landmarks, line: str
) -> tuple[dict[int, str], list[str]]:
    """Roles under their new numbers, and a sentence for each whose row or column is gone or has a double."""
    keys = [lambda item, at=at: item[1][at] for at in range(3)]
    numbers = {before[0]: after[0] for before, after in _paired(old.items(), new.items(), *keys)}
    lost = [
        f"The {line} {quoted(str(old[number][0])) if old[number][0] else f'with no label, number {number},'} "
        f"was set to “{role}”, and cannot be found again in the new file."
        for number, role in roles.items()
        if number in old and number not in numbers
    ]
    return {numbers[number]: role for number, role in roles.items() if number in numbers}, lost


def _by_question(
    choices: Choices, questions: Sequence[Question], moved: dict[str, str]
) -> tuple[dict[str, str], dict[str, float], list[str]]:
    """The new labels and the maxima, for the questions that are still there."""
    labels = {moved[old]: label for old, label in choices.labels.items() if old in moved}
    final = {label: label for label in labels.values()}
    final |= {old: new for old, new in moved.items() if old not in choices.labels}
    maxima = {final[label]: maximum for label, maximum in choices.maxima.items() if label in final}
    gone = [question.label for question in questions if question.label not in moved]
    lost = [
        f"{label} is not in the new file, so what you set for it is dropped."
        for label in gone
        if label in choices.labels or label in choices.maxima
    ]
    return labels, maxima, lost


def _paired(
    old: Iterable[Item], new: Iterable[Item], *keys: Callable[[Item], Hashable]
) -> list[tuple[Item, Item]]:
    """Items that alone share a key on both sides. Each key is tried on what the ones before it left."""
    sides, pairs = [list(old), list(new)], []
    for key in keys:
        groups: dict[Hashable, tuple[list[Item], list[Item]]] = defaultdict(lambda: ([], []))
        for at, side in enumerate(sides):
            for item in side:
                groups[key(item)][at].append(item)
        sides = [[], []]
        for value, (before, after) in groups.items():
            if value and len(before) == len(after) == 1:
                pairs.append((before[0], after[0]))
            else:
                sides[0] += before
                sides[1] += after
    return pairs
