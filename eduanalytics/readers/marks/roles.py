"""Which columns say who a student is, and which describe the attempt."""

import re
from collections.abc import Callable, Iterable

import numpy as np

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.dates import looks_like_date
from eduanalytics.readers.marks.evidence import sampled
from eduanalytics.readers.marks.report import Table

_ROLE_BY_HEADING = {
    heading: role
    for role, headings in (
        (Role.NAME, vocabulary.NAME),
        (Role.FIRST_NAME, vocabulary.FIRST_NAME),
        (Role.LAST_NAME, vocabulary.LAST_NAME),
        (Role.ID, vocabulary.ID),
        (Role.LOGIN, vocabulary.LOGIN),
        (Role.SECTION, vocabulary.SECTION),
        (Role.TOTAL, vocabulary.TOTAL),
        (Role.TOTAL_POSSIBLE, vocabulary.MAXIMUM),
        (Role.ATTEMPT, vocabulary.ATTEMPT),
        (Role.DATE, vocabulary.DATE),
        (Role.VERSION, vocabulary.VERSION),
    )
    for heading in headings
}
_ASIDE = re.compile(r"\([^()]*\)$")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_CODE = re.compile(r"(?=\S*\d)\S+")
_LONG_NUMBER = re.compile(r"#?[A-Za-z]{0,3}(?:0\d{2,}|\d{4,})[A-Za-z]?")


def heading_role(heading: str) -> Role | None:
    """The role that a heading names, whatever it adds in brackets.

    >>> heading_role("Name (Last, First)"), heading_role("Q1")
    (<Role.NAME: 'Name'>, None)
    """
    keys = map(vocabulary.fold, (heading, _ASIDE.sub("", heading)))
    return next((_ROLE_BY_HEADING[key] for key in keys if key in _ROLE_BY_HEADING), None)


def guess_roles(
    table: Table, columns: Iterable[int], usual: dict[int, Role] | None = None
) -> dict[int, Role]:
    """Roles for some columns: by heading, then by the layout's `usual` places, then by content.

    A usual place counts only if no heading names its role, so it carries a layout into unknown languages.
    """
    columns = list(columns)
    roles = {column: role for column in columns if (role := heading_role(table.header[column]))}
    _settle_names(table, roles)
    named = {role for column, role in roles.items() if table.keys[column] != "id"}
    if named >= {Role.FIRST_NAME, Role.LAST_NAME}:
        named.add(Role.NAME)
    unknown = [at for at in columns if at not in roles and table.keys[at] not in vocabulary.NOT_A_QUESTION]
    usual = usual or {}
    # An export that leaves its students out starts with what would have come after them.
    people = {*NAMES, *IDENTIFIERS}
    if usual.get(0) in people and (roles.get(0) is Role.SECTION or date_columns(table, [0])):
        named |= people
    for column, role in usual.items():
        if column in unknown and role not in named:
            roles[column] = role
    for column in columns:
        if column not in roles and mostly(is_email, table.sample(column)):
            roles[column] = Role.LOGIN
    _settle_names(table, roles)
    # Beside another id, a bare "ID" is the system's own number.
    if sum(role is Role.ID for role in roles.values()) > 1 and (bare := table.find({"id"})) in roles:
        roles[bare] = Role.LOGIN
    return roles


def guess_students(table: Table, columns: Iterable[int], roles: dict[int, Role]) -> dict[int, Role]:
    """An id and a name among columns with unknown headings, by their cells, if `roles` lacks them."""
    found: dict[int, Role] = {}
    columns, naming = list(columns), [at for at, role in roles.items() if role in (*NAMES, *IDENTIFIERS)]
    people = _students_cells(table, sorted({*columns, *naming}))
    most = max((len(set(cells)) for cells in people.values()), default=0)
    for column in columns:
        known, cells = roles | found, people[column]
        if column in roles or mostly(looks_like_date, cells):
            continue
        taken, is_unique = set(known.values()), len(set(cells)) >= 0.9 * most
        halves = {Role.FIRST_NAME, Role.LAST_NAME} - taken
        beside = {known.get(column - 1), known.get(column + 1)}
        if (
            len(halves) == 1
            and not beside.isdisjoint((Role.FIRST_NAME, Role.LAST_NAME))
            and mostly(_is_name, cells)
        ):
            found[column] = halves.pop()
        elif len(set(cells)) <= len(cells) / 2:
            continue
        elif mostly(is_long_number, cells):
            if Role.ID not in taken and is_unique:
                found[column] = Role.ID
        elif mostly(_is_name, cells):
            if taken.isdisjoint(NAMES):
                found[column] = Role.NAME
            elif found.get(column - 1) is Role.NAME and mostly(
                _is_one_word, before := table.sample(column - 1)
            ):
                is_login = mostly(str.islower, before) and not mostly(str.islower, cells)
                pair = (Role.LOGIN, Role.NAME) if is_login else (Role.FIRST_NAME, Role.LAST_NAME)
                found |= dict(enumerate(pair, column - 1))
        elif taken.isdisjoint(IDENTIFIERS) and is_unique and mostly(_is_code, cells):
            found[column] = Role.ID
    return found


def date_columns(table: Table, columns: Iterable[int]) -> list[int]:
    """Those of the columns that hold dates."""
    return [
        column
        for column in columns
        if mostly(looks_like_date, [cell for cell in table.sample(column) if vocabulary.fold(cell)])
    ]


def mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    """Whether more than half of the cells pass."""
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def is_email(cell: str) -> bool:
    return bool(_EMAIL.fullmatch(cell))


def is_long_number(cell: str) -> bool:
    """Whether a cell is like 20231 or S007, and so an id rather than a mark or a question's number."""
    return bool(_LONG_NUMBER.fullmatch(cell))


def _students_cells(table: Table, columns: list[int]) -> dict[int, list[str]]:
    """Some of each column's filled cells, without the rows that have only a label, such as "Average"."""
    texts = table.body.text(sampled(np.arange(table.body.height)), columns)
    filled = ~np.isin(texts, list(vocabulary.PLACEHOLDERS))
    counts = (filled & (np.char.str_len(texts.astype("U3")) > 2)).sum(axis=1)  # Marks are shorter.
    filled &= (counts >= min(2, np.median(counts) if len(counts) else 0))[:, None]
    return {column: list(texts[filled[:, at], at]) for at, column in enumerate(columns)}


def _settle_names(table: Table, roles: dict[int, Role]) -> None:
    """ "Student" may head ids, and "Name" beside one half of a name is the other half."""
    for column in [column for column, role in roles.items() if role is Role.NAME]:
        halves = {Role.FIRST_NAME, Role.LAST_NAME} - set(roles.values())
        if Role.ID not in roles.values() and mostly(_CODE.fullmatch, table.sample(column)):
            roles[column] = Role.ID
        elif len(halves) == 1 and not _repeats_other_half(table, column, roles):
            roles[column] = halves.pop()


def _repeats_other_half(table: Table, column: int, roles: dict[int, Role]) -> bool:
    half = next(at for at, role in roles.items() if role in (Role.FIRST_NAME, Role.LAST_NAME))
    pairs = table.body.text(slice(50), [half, column])
    return 2 * sum(part in whole and part != whole and part != "" for part, whole in pairs) > len(pairs)


def _is_name(cell: str) -> bool:
    is_word = cell[0].isalpha() and (len(cell) > 1 or not cell.isascii())
    return is_word and len(cell.split()) <= 5 and not _CODE.fullmatch(cell)


def _is_one_word(cell: str) -> bool:
    return " " not in cell


def _is_code(cell: str) -> bool:
    return bool(_CODE.fullmatch(cell)) and any(map(str.isalpha, cell))
