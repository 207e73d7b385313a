"""Record linkage: which rows of several tables of students are the same person.

Rows are linked by id, then by email address, then by name. Two rows of one table are two people. A link is made
only where nothing else fits as well, so neither the order of the tables nor that of their rows matters.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd

from eduanalytics.text.folding import fold

DETAILS = ["name", "id", "email", "section"]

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
    rows = _comparable(pd.concat(tables, ignore_index=True)[[*DETAILS, "decided"]].astype(str))
    rows["table"] = np.repeat(np.arange(len(tables)), [len(table) for table in tables])
    numbers, people = _alike_rows(rows)
    rules = _Rules(rows, len(tables))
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
    roots = np.array([_root(person).number for person in people], int)
    return Linkage(roots[numbers], {number: list(others) for number, others in rivals.items()})


def name_key(name: str) -> str:
    """A name's words, whatever their order, case and accents.

    >>> name_key("O'Neil, Zoë"), name_key("Row 3")
    ('oneil zoe', '')
    """
    name = _REPEAT.sub("", name)
    if MADE_UP.fullmatch(name):
        return ""
    return " ".join(sorted(_WORD.findall(fold(name).replace("'", "").replace("’", ""))))


def _id_key(student_id: str) -> str:
    # Spreadsheets drop leading zeros.
    return student_id.casefold().lstrip("0") or student_id


def _comparable(rows: pd.DataFrame) -> pd.DataFrame:
    """Each value in the column that it belongs in, and in the form in which it is compared."""
    codes = rows.groupby(list(rows), sort=False).ngroup().to_numpy()
    distinct = rows.iloc[np.unique(codes, return_index=True)[1]].to_numpy(object).tolist()
    ids = {_id_key(row[1]) for row in distinct if row[1] != row[0]}
    keys = []
    for name, student_id, email, section, decided in distinct:
        # Where a file has only one column to say who is who, it stands for both the name and the id.
        if "@" in student_id:
            student_id, email = "", email or student_id
        if "@" in name:
            name, email = "", email or name
        elif student_id in ("", name):
            is_id = _id_key(name) in ids or (" " not in name and any(map(str.isdigit, name)))
            name, student_id = ("", name) if is_id else (name, "")
        keys.append((name_key(name), _id_key(student_id), email.casefold(), fold(section), decided))
    table = pd.DataFrame(keys, columns=rows.columns, dtype=object).astype("category")
    return table.iloc[codes].reset_index(drop=True)


def _alike_rows(rows: pd.DataFrame) -> tuple[np.ndarray, list[_Person]]:
    """One person for rows that agree in everything and cannot be two people. This only saves time."""
    columns = [*DETAILS, "decided"]
    alike = rows.groupby(columns, sort=False, observed=True).ngroup()
    is_twin = alike.isin(alike[pd.DataFrame({"alike": alike, "table": rows["table"]}).duplicated()])
    variants = rows["name"][~alike.duplicated()]
    is_open = (rows["name"] == "") | rows["name"].isin(variants[variants.duplicated()])
    is_alone = is_twin | (is_open & (rows["id"] == "") & (rows["email"] == ""))
    numbers = pd.factorize(alike.mask(is_alone, -1 - rows.index.to_numpy()))[0]
    first = np.unique(numbers, return_index=True)[1]
    tables = np.zeros(len(first), object)
    for table in rows["table"].unique().tolist():
        tables[numbers[rows["table"] == table]] += 1 << table
    return numbers, [
        _Person(
            number,
            tables[number],
            {c: {value} if value else set() for c, value in zip(columns, row, strict=True)},
        )
        for number, row in enumerate(rows[columns].iloc[first].to_numpy(object).tolist())
    ]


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

    def __init__(self, rows: pd.DataFrame, tables: int) -> None:
        self._rows, self._tables = rows, tables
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
        rows = self._rows[(self._rows["name"] != "") & (self._rows[column] != "")]
        names, pairs = (self._in_common(rows, columns) for columns in (["name"], ["name", column]))
        smaller = np.minimum.outer(names.diagonal(), names.diagonal())
        found = (names >= np.maximum(_ENOUGH_IN_COMMON, smaller / 2)) & (pairs < names / 2)
        return [
            (1 << table, sum(1 << other for other in np.flatnonzero(found[table]).tolist()))
            for table in np.flatnonzero(found.any(axis=1)).tolist()
        ]

    def _in_common(self, rows: pd.DataFrame, columns: list[str]) -> np.ndarray:
        """Tables x tables: how many distinct values they share."""
        groups = rows.groupby(columns, sort=False, observed=True)
        present = np.zeros((groups.ngroups, self._tables), np.float32)
        present[groups.ngroup(), rows["table"]] = 1
        return present.T @ present
