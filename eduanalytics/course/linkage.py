"""Record linkage: which rows of several tables of students are the same person.

Rows are linked by id, then by email address, then by name. Two rows of one table are two people. A link is made
only where nothing else fits as well, so neither the order of the tables nor that of their rows matters.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import numpy as np
import pandas as pd

from eduanalytics.course.near_names import near_names
from eduanalytics.text.folding import fold

DETAILS = ["name", "id", "email", "section"]
_COLUMNS = [*DETAILS, "decided"]

# What a reader or an export calls a student whom the file does not name.
MADE_UP = re.compile(r"(?:Row|Answer) \d+|Column [A-Z]+|Column \d+|(?i:anonym\w*(?: \w+)?)")
_REPEAT = re.compile(r" \(\d+\)$")
_WORD = re.compile(r"[^\W_]+")
# A value that more people share than this is a placeholder.
_MOST_SHARING = 100
# An id this short may be a place in a list.
_SHORT_ID = 3
# Fewer names in common are no sign that two tables list one class.
_ENOUGH_IN_COMMON = 3


@dataclass(frozen=True, eq=False)
class Linkage:
    """Who is who.

    Attributes:
        people: A number for each row of the tables, taken one after another.
        rivals: For a person, the others whom they may be.
    """

    people: np.ndarray
    rivals: dict[int, list[int]]


@dataclass(eq=False, slots=True)
class _Person:
    """Linked rows: their tables as a bit set, and the values seen in them."""

    number: int
    tables: int
    values: dict[str, set[str]]
    merged_into: "_Person | None" = None


def link(tables: Sequence[pd.DataFrame]) -> Linkage:
    """Link tables with the columns `DETAILS` and `decided`.

    Rows that are decided alike are one person, rows decided differently are two, and "" is undecided.

    >>> columns = [*DETAILS, "decided"]
    >>> marks = pd.DataFrame([["Zoë Ash", "7", "", "", ""], ["Bo Li", "8", "", "", ""]], columns=columns)
    >>> answers = pd.DataFrame([["LI, BO", "", "", "", ""]], columns=columns)
    >>> link([marks, answers]).people.tolist()
    [0, 1, 1]
    """
    keys, places = _comparable(pd.concat(tables, ignore_index=True)[_COLUMNS].astype(str))
    table_of_row = np.repeat(np.arange(len(tables)), [len(table) for table in tables])
    numbers, people = _first_people(keys, places, table_of_row)
    rules = _Rules(keys, places, table_of_row)
    steps = (
        ("decided", _apart_in_tables),
        ("id", rules.fit_by_id),
        ("email", rules.fit_by_email),
        ("name", rules.fit_by_name_and_section),
        ("name", rules.fit_by_name),
    )
    for column, fit in steps:
        for sharing in _sharing(people, column):
            _merge_where_sure(sharing, fit)
    rivals = defaultdict[int, dict[int, None]](dict)
    for column, may_be in (("id", rules.may_share_id), ("email", _may_merge), ("name", rules.may_share_name)):
        for sharing in _sharing(people, column):
            for one, other in combinations(sharing, 2):
                if may_be(one, other):
                    rivals[one.number][other.number] = rivals[other.number][one.number] = None
    roots = np.arange(numbers.max(initial=-1) + 1)
    roots[[person.number for person in people]] = [_root(person).number for person in people]
    for first, second in _nearly_named(keys, places, roots[numbers], table_of_row):
        rivals[first][second] = rivals[second][first] = None
    return Linkage(roots[numbers], {number: list(others) for number, others in rivals.items()})


def name_key(name: str) -> str:
    """A name's words, whatever their order, case and accents.

    >>> name_key("O'Neil, Zoë"), name_key("Row 3")
    ('oneil zoe', '')
    """
    name = _REPEAT.sub("", name)
    return "" if MADE_UP.fullmatch(name) else " ".join(sorted(_words(name)))


def _id_key(student_id: str) -> str:
    # Spreadsheets drop leading zeros.
    return student_id.casefold().lstrip("0") or student_id


def _spelt_out(names: set[str]) -> dict[str, str]:
    """The one full name behind each such as "roeana". Canvas names files so, beside an id of its own."""
    joined = {name: set[str]() for name in names if name.isalpha() and name.islower()}
    for name in names if joined else ():
        words = _words(name)
        for turn in range(len(words) if len(words) > 1 else 0):
            joined.get("".join(words[turn:] + words[:turn]), set()).add(name_key(name))
    return {name: keys.pop() for name, keys in joined.items() if len(keys) == 1}


def _words(name: str) -> list[str]:
    return _WORD.findall(fold(name).replace("'", "").replace("’", ""))


def _comparable(rows: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """The distinct rows in the form in which they are compared, and each row's place among them."""
    places = rows.groupby(_COLUMNS, sort=False).ngroup().to_numpy()
    distinct = rows.iloc[np.unique(places, return_index=True)[1]].to_numpy(object).tolist()
    ids = {_id_key(student_id) for name, student_id, *_ in distinct if student_id != name}
    spelt_out = _spelt_out({row[0] for row in distinct})
    full_ids = {student_id for name, student_id, *_ in distinct if name not in spelt_out}
    numbers: dict[tuple[str, ...], int] = {}
    renumbered = []
    for name, student_id, email, section, decided in distinct:
        if name in spelt_out:
            name, student_id = spelt_out[name], student_id if student_id in full_ids else ""
        # Where a file has only one column to say who is who, it stands for both the name and the id.
        if "@" in student_id:
            student_id, email = "", email or student_id
        if "@" in name:
            name, email = "", email or name
        elif student_id in ("", name):
            is_id = _id_key(name) in ids or (" " not in name and any(map(str.isdigit, name)))
            name, student_id = ("", name) if is_id else (name, "")
        key = (name_key(name), _id_key(student_id), email.casefold(), fold(section), decided)
        renumbered.append(numbers.setdefault(key, len(numbers)))
    return pd.DataFrame(list(numbers), columns=_COLUMNS, dtype=object), np.array(renumbered, int)[places]


def _first_people(
    keys: pd.DataFrame, places: np.ndarray, tables: np.ndarray
) -> tuple[np.ndarray, list[_Person]]:
    """A number for each row, and a person for each number that shares a value with another.

    To save time, rows that agree in everything start as one, unless they could be two people.
    """
    given = {column: keys[column].to_numpy() != "" for column in _COLUMNS}
    is_open = (
        (~given["name"] | keys["name"].duplicated(keep=False).to_numpy()) & ~given["id"] & ~given["email"]
    )
    is_open[places[pd.Index(tables * len(keys) + places).duplicated()]] = True
    numbers = pd.factorize(np.where(is_open[places], -1 - np.arange(len(places)), places))[0]
    place_of = places[np.unique(numbers, return_index=True)[1]]
    bits = np.zeros(len(place_of), object)
    for table in np.unique(tables).tolist():
        bits[numbers[tables == table]] += 1 << table
    shares = np.zeros(len(place_of), bool)
    for column in ("name", "id", "email", "decided"):
        shares |= given[column][place_of] & pd.Index(pd.factorize(keys[column])[0][place_of]).duplicated(
            keep=False
        )
    return numbers, [
        _Person(
            number,
            bits[number],
            {column: {value} - {""} for column, value in zip(_COLUMNS, row, strict=True)},
        )
        for number, row in zip(
            np.flatnonzero(shares).tolist(), keys.to_numpy()[place_of[shares]], strict=True
        )
    ]


def _nearly_named(
    keys: pd.DataFrame, places: np.ndarray, people: np.ndarray, tables: np.ndarray
) -> Iterator[tuple[int, int]]:
    """People with nearly one name and no table in common, of whom one is known by nothing but the name."""
    is_missed = np.bincount(people)[people] <= tables.max(initial=0)
    rows = keys.iloc[places[is_missed]].assign(person=people[is_missed], table=tables[is_missed])
    identified = set(rows["person"][(rows[["id", "email"]] != "").any(axis=1)].tolist())
    if identified == set(rows["person"].tolist()):
        return
    decided = set(rows["person"][rows["decided"] != ""].tolist())
    holders, tables_of = defaultdict(set), defaultdict(set)
    for name, person, table in zip(*(rows[c].tolist() for c in ("name", "person", "table")), strict=True):
        holders[name].add(person)
        tables_of[person].add(table)
    for name, near in near_names(holders):
        for one, other in product(*(sorted(holders[each])[:_MOST_SHARING] for each in (name, near))):
            if tables_of[one].isdisjoint(tables_of[other]) and not (
                {one, other} <= identified or {one, other} <= decided
            ):
                yield one, other


def _sharing(people: list[_Person], column: str) -> Iterator[list[_Person]]:
    """The people who share each value of a column, where there are several."""
    holders = defaultdict(list)
    for person in people:
        if person.merged_into is None:
            for value in person.values[column]:
                holders[value].append(person)
    for value in sorted(value for value, found in holders.items() if len(found) > 1):
        sharing = list(dict.fromkeys(map(_root, holders[value])))
        if len(sharing) <= _MOST_SHARING or not any(a.tables & b.tables for a, b in combinations(sharing, 2)):
            yield sharing


def _merge_where_sure(people: list[_Person], fit: Callable[[_Person, _Person], bool]) -> None:
    """Merge those who fit each other and fit nobody else."""
    fitting = {person: {person} for person in people}
    for one, other in combinations(people, 2):
        if fit(one, other):
            fitting[one].add(other)
            fitting[other].add(one)
    first: dict[frozenset[_Person], _Person] = {}
    for person in people:
        if (kept := first.setdefault(frozenset(fitting[person]), person)) is not person and all(
            fitting[person] <= fitting[other] for other in fitting[person]
        ):
            person.merged_into, kept.tables = kept, kept.tables | person.tables
            for column, values in person.values.items():
                kept.values[column] |= values


def _root(person: _Person) -> _Person:
    while person.merged_into:
        person = person.merged_into
    return person


def _apart_in_tables(one: _Person, other: _Person) -> bool:
    return not one.tables & other.tables


def _may_merge(one: _Person, other: _Person) -> bool:
    return _apart_in_tables(one, other) and not (one.values["decided"] and other.values["decided"])


def _names_agree(one: _Person, other: _Person, *, closely: bool = False) -> bool:
    """Whether the names, if both have one, share a word or, `closely`, one is a part of the other."""
    ours, theirs = ({word for name in each.values["name"] for word in name.split()} for each in (one, other))
    return ours <= theirs or theirs <= ours or (not closely and not ours.isdisjoint(theirs))


class _Rules:
    """When two people who share a value are one (`fit_by`), and when they might be (`may_share`)."""

    def __init__(self, keys: pd.DataFrame, places: np.ndarray, tables: np.ndarray) -> None:
        self._keys, self._places, self._tables = keys, places, tables
        self._relabelled = cache(self._find_relabelled)

    def may_share_id(self, one: _Person, other: _Person) -> bool:
        return _may_merge(one, other) and not self._is_relabelled("id", one, other)

    def may_share_name(self, one: _Person, other: _Person) -> bool:
        return _may_merge(one, other) and not self._differ("id", one, other)

    def fit_by_id(self, one: _Person, other: _Person) -> bool:
        if not _may_merge(one, other):
            return False
        if one.values["name"] & other.values["name"] or one.values["email"] & other.values["email"]:
            return True
        is_short = max(map(len, one.values["id"])) <= _SHORT_ID
        return _names_agree(one, other, closely=is_short) and self.may_share_id(one, other)

    def fit_by_email(self, one: _Person, other: _Person) -> bool:
        return _may_merge(one, other) and _names_agree(one, other)

    def fit_by_name(self, one: _Person, other: _Person) -> bool:
        return self.may_share_name(one, other) and not (
            self._differ("email", one, other) or self._differ("section", one, other)
        )

    def fit_by_name_and_section(self, one: _Person, other: _Person) -> bool:
        return bool(one.values["section"] and other.values["section"]) and self.fit_by_name(one, other)

    def _differ(self, column: str, one: _Person, other: _Person) -> bool:
        ours, theirs = one.values[column], other.values[column]
        return (
            bool(ours and theirs) and ours.isdisjoint(theirs) and not self._is_relabelled(column, one, other)
        )

    def _is_relabelled(self, column: str, one: _Person, other: _Person) -> bool:
        return any(one.tables & table and other.tables & others for table, others in self._relabelled(column))

    def _find_relabelled(self, column: str) -> list[tuple[int, int]]:
        """Tables, each with those that list the same class under other values, such as another system's ids."""
        given = (self._keys[["name", column]] != "").all(axis=1).to_numpy()[self._places]
        names, pairs = (self._in_common(given, columns) for columns in (["name"], ["name", column]))
        smaller = np.minimum.outer(names.diagonal(), names.diagonal())
        found = (names >= np.maximum(_ENOUGH_IN_COMMON, smaller / 2)) & (pairs < names / 2)
        return [
            (1 << table, sum(1 << other for other in np.flatnonzero(found[table]).tolist()))
            for table in np.flatnonzero(found.any(axis=1)).tolist()
        ]

    def _in_common(self, rows: np.ndarray, columns: list[str]) -> np.ndarray:
        """Tables x tables: how many distinct values they share, in some of their rows."""
        groups = self._keys.groupby(columns, sort=False)
        present = np.zeros((groups.ngroups, self._tables.max() + 1), np.float32)
        present[groups.ngroup().to_numpy()[self._places[rows]], self._tables[rows]] = 1
        return present.T @ present
