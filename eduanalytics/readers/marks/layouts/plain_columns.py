"""Which columns of a hand-kept sheet are questions."""

import re
from collections import Counter

import numpy as np

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.cells import is_no_mark, read_cells
from eduanalytics.readers.marks.layouts.labels import split_maximum
from eduanalytics.readers.marks.questions import differing_totals
from eduanalytics.readers.marks.report import Table
from eduanalytics.readers.marks.roles import guess_roles, guess_students, heading_role
from eduanalytics.readers.marks.vocabulary import fold, names_question, numbers_question
from eduanalytics.skills.matching import question_key

_NEVER = vocabulary.NOT_A_QUESTION | vocabulary.STATISTIC | vocabulary.NUMBERING
_SHARE = re.compile(r"%\)?$|^%|\bpercent\)?$|\bprozent\)?$", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]+")
_DIGITS = re.compile(r"\d+")
_COMPANIONS = (
    vocabulary.TOTAL_WORDS
    | vocabulary.REMARK
    | vocabulary.words("answer, response, key, time, seconds, max, possible, antwort")
)
_SAMPLED_ROWS = 500
_MOST_DOUBTS = 30


def first_guess(table: Table) -> dict[int, Role]:
    """Roles by heading and by what the cells hold. Any other column of marks is a question."""
    names = [split_maximum(heading)[0] for heading in table.header]
    unlabelled = [column for column, name in enumerate(names) if not numbers_question(name)]
    roles = guess_roles(table, unlabelled)
    sample = table.body.take(slice(None, None, table.body.height // _SAMPLED_ROWS + 1))
    marked = np.count_nonzero(~np.isnan(read_cells(sample)[0]), axis=0)
    worded = np.count_nonzero(~sample.apply(is_no_mark).astype(bool), axis=0) - marked
    for column in unlabelled:
        name, parts = names[column], _WORD.findall(names[column])
        if column in roles:
            continue
        if fold(name) in _NEVER or (len(parts) <= 3 and _SHARE.search(name)):
            roles[column] = Role.IGNORED
        elif heading_role(name) is Role.TOTAL or (
            len(parts) <= 3 and set(map(fold, parts)) & vocabulary.TOTAL_WORDS
        ):
            roles[column] = Role.TOTAL
    roles |= _companions(names)
    labelled = sorted(set(range(len(names))).difference(unlabelled))
    lead = [column for column in unlabelled if column < min(labelled, default=6)]
    roles |= guess_students(
        table, [at for at in lead if worded[at] or not marked[at] or _is_whole(table, at)], roles
    )
    if set(roles.values()).isdisjoint((*NAMES, *IDENTIFIERS)) and 0 in unlabelled:
        counter = not names[0] or fold(names[0]) in vocabulary.NUMBERING
        if roles.get(0) in (None, Role.IGNORED) and (
            worded[0] > marked[0] or counter or _is_unique(table, 0)
        ):
            roles[0] = Role.ID if marked[0] else Role.NAME
    for column, name in enumerate(names):
        holds_marks = marked[column] > worded[column] or (names_question(name) and marked[column] > 0)
        unmarked = not worded[column] and not marked[column] and numbers_question(name)
        if column not in roles and name and (holds_marks or unmarked):
            roles[column] = Role.QUESTION
    return roles


def second_guess(
    table: Table, roles: dict[int, Role], students: np.ndarray, maxima: int | None
) -> dict[int, Role]:
    """The roles after arithmetic on the students' rows, which finds totals under any heading.

    A column whose heading is unlike the other questions' is doubted. It is left out if it adds up or
    rescales the others, stands apart from them, lacks a maximum, or spoils the file's total.
    """
    roles = dict(roles)
    values = read_cells(table.body.take(students[:: len(students) // _SAMPLED_ROWS + 1]))[0]
    questions = [column for column in sorted(roles) if roles[column] is Role.QUESTION]
    doubted = _unlike_the_rest(table, questions)
    sure = [column for column in questions if column not in doubted]
    for column in doubted[-_MOST_DOUBTS:]:
        others = [at for at in questions if at != column and roles[at] is Role.QUESTION]
        if _adds_up(values, column, others):
            roles[column] = Role.TOTAL
        elif _rescales(values, column, [at for at in others if at < column]):
            roles[column] = Role.IGNORED
    stated = (
        ~np.isnan(table.body.numbers(maxima)) if maxima is not None else np.zeros(len(table.header), bool)
    )
    for column in doubted if len(sure) > 1 else ():
        apart = column < sure[0] or any(roles.get(at) is not Role.QUESTION for at in range(sure[-1], column))
        odd = stated[sure].all() or (apart and not _DIGITS.search(table.header[column]))
        if odd and roles[column] is Role.QUESTION and not _has_maximum(table, column, stated):
            roles[column] = Role.IGNORED
    while (
        questions
        and not table.body.codes[:, questions[-1]].any()
        and not _has_maximum(table, questions[-1], stated)
    ):
        roles[questions.pop()] = Role.IGNORED
    return _agreeing_with_total(table, roles, values, doubted)


def _companions(names: list[str]) -> dict[int, Role]:
    """Columns such as "Q1 answer" and "Q1 total", where another column has the same number."""
    numbers = [found[0] if (found := _DIGITS.search(name)) else "" for name in names]
    shared = {number for number, count in Counter(numbers).items() if number and count > 1}
    return {
        column: Role.IGNORED
        for column, name in enumerate(names)
        if numbers[column] in shared
        and len(parts := _WORD.findall(name)) <= 3
        and not _COMPANIONS.isdisjoint(map(fold, parts))
    }


def maxima_beside(table: Table, questions: list[int]) -> np.ndarray | None:
    """What each mark is out of, if every question is followed by a column such as "Max" or "Q1 max"."""
    beside = [column + 1 for column in questions]
    if len(beside) < 2 or beside[-1] == len(table.header):
        return None
    for column in beside:
        heading = table.header[column]
        tails = (fold(" ".join(_WORD.findall(heading)[-size:])) for size in (1, 2))
        if column in questions or vocabulary.MAXIMUM.isdisjoint(tails):
            return None
    return table.body.numbers(columns=beside)


def _has_maximum(table: Table, column: int, stated: np.ndarray) -> bool:
    heading = table.header[column]
    return bool(stated[column]) or vocabulary.is_bonus(heading) or not np.isnan(split_maximum(heading)[1])


def _is_whole(table: Table, column: int) -> bool:
    return all(cell.isdigit() for cell in table.sample(column))


def _is_unique(table: Table, column: int) -> bool:
    cells = table.sample(column)
    return (
        len(set(cells)) == len(cells) > 2
        and _is_whole(table, column)
        and not _DIGITS.search(table.header[column])
    )


def _unlike_the_rest(table: Table, questions: list[int]) -> list[int]:
    """The columns whose headings are not numbered in a series, or that head parts: Q1 beside Q1a."""
    names = {column: split_maximum(table.header[column])[0] for column in questions}
    series = Counter(_DIGITS.split(name)[0] for name in names.values() if _DIGITS.search(name))
    wholes = {key.rpartition(".")[0] for key in map(question_key, names.values())}
    return [
        column
        for column, name in names.items()
        if question_key(name) in wholes or not (numbers_question(name) or series[_DIGITS.split(name)[0]] > 1)
    ]


def _adds_up(values: np.ndarray, column: int, others: list[int]) -> bool:
    """Whether a column is the sum of a run of two or more questions beside it, for nearly every student."""
    rows = ~np.isnan(values[:, column])
    target = values[rows, column]
    if len(set(target)) < 2 or len(target) < 3:
        return False
    for run in ([at for at in reversed(others) if at < column], [at for at in others if at > column]):
        marks = np.nan_to_num(values[rows][:, run])
        agree = (np.abs(marks.cumsum(axis=1) - target[:, None]) < 0.051).mean(axis=0) >= 0.85
        # With a single question that anyone scored on, the sum is a coincidence.
        if target.max() > 1 and (agree & (marks.any(axis=0).cumsum() > 1)).any():
            return True
    return False


def _rescales(values: np.ndarray, column: int, before: list[int]) -> bool:
    """Whether a column is the total as a percentage, an average or a mark on another scale."""
    rows = ~np.isnan(values[:, [column, *before]]).any(axis=1)
    total, target = values[rows][:, before].sum(axis=1), values[rows, column]
    if len(before) < 2 or len(set(total)) < 3 or len(set(target)) < 3 or not total.sum():
        return False
    return bool(np.abs(total * target.sum() / total.sum() - target).max() <= 0.007 * np.abs(target).max())


def _agreeing_with_total(
    table: Table, roles: dict[int, Role], values: np.ndarray, doubted: list[int]
) -> dict[int, Role]:
    """Keep the one total that fits best, taking in or leaving out a column if that makes it fit."""
    questions = {column for column, role in roles.items() if role is Role.QUESTION}
    totals = [
        column for column in sorted(roles) if roles[column] is Role.TOTAL and (values[:, column] >= 0).any()
    ]
    if not questions:
        # A sheet with one score for each student is an exam of one question.
        return roles | dict.fromkeys(totals[:1], Role.QUESTION)
    if not totals:
        return roles

    def misfits(total: int, columns: set[int]) -> int:
        differing = differing_totals(values[:, sorted(columns)], values[:, total])
        return len(values) if differing is None else int(differing.sum())

    total = min(reversed(totals), key=lambda column: misfits(column, questions))
    roles = roles | {column: Role.IGNORED for column in totals if column != total}
    if 2 * misfits(total, questions) < len(values):
        return roles
    spare = [at for at, role in roles.items() if role in (Role.IGNORED, Role.SECTION) and at not in totals]
    for column in dict.fromkeys([*doubted, *spare][-_MOST_DOUBTS:]):
        # A bonus is a mark whether or not the total has it, and a curve never is.
        settled = vocabulary.is_bonus(table.header[column]) or table.keys[column] in vocabulary.ADJUSTMENT
        if column != total and not settled and not misfits(total, questions ^ {column}):
            return roles | {column: Role.IGNORED if column in questions else Role.QUESTION}
    return roles
