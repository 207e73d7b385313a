"""Who each row belongs to, and which of a student's attempts counts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.readers.choices import ATTEMPTS, IDENTIFIERS, Role
from eduanalytics.readers.marks.dates import date_order
from eduanalytics.readers.marks.report import Report
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.text.phrasing import counted, listed

# The last is a long id that a spreadsheet has rounded, which no longer tells students apart.
_NO_ID = r"(?:[-–—?#.]*|n/a|anonym\w*|anónimo|anônimo|anonimo|anoniem|\d[.,]\d+e\+\d+)"

ACCOUNTS = ["canvas_id", "login"]
"""What a gradebook may know a student by, besides their id and email."""


@dataclass(frozen=True, eq=False)
class Attempts:
    """The attempt that counts for each of a report's students, in order of first appearance.

    Attributes:
        students: Name, id, section, email and any `ACCOUNTS`, under unique labels.
        rows: The report's row for each student's chosen attempt.
        finished: Whether that attempt was finished.
        repeaters: How many students have several finished attempts.
        notes: What was chosen, by place and never by name.
    """

    students: pd.DataFrame
    rows: np.ndarray
    finished: np.ndarray
    repeaters: int
    notes: tuple[str, ...]


def choose_attempts(report: Report, rows: np.ndarray, attempt: str) -> Attempts:
    """One attempt for each student among `rows`: the highest, first or last finished one.

    Rows are one student's if their ids and name agree. A name alone joins rows only where their attempt
    numbers differ or the layout says so, and namesakes stay two people. Of equally high attempts,
    the first counts.
    """
    if attempt not in ATTEMPTS:
        raise InputError(f"There is no attempt called {attempt!r}.", f"Choose from {listed(ATTEMPTS)}.")
    people = people_of(report).iloc[rows]
    student = _student_numbers(report, people)
    if student.max(initial=0) >= limits.STUDENTS:
        raise report.table.error(
            f"There are more than {limits.STUDENTS:,} students, the limit.", limits.remedy("Split the file.")
        )
    finished = np.ones(len(rows), bool) if report.finished is None else report.finished[rows]
    repeaters = int((np.bincount(student[finished]) > 1).sum())
    chosen, notes = np.arange(len(rows)), []
    if student.max(initial=-1) + 1 < len(rows):
        time, dated = _time_order(report, rows, np.bincount(student)[student] > 1)
        earned = report.earned[rows]
        score = np.nansum(earned, axis=1) if report.refusal is None else report.numbers(Role.TOTAL)[rows]
        keys = {"highest": (time, -score), "first": (time,), "last": (-time,)}[attempt]
        # A row with no mark at all is not an attempt to prefer.
        order = np.lexsort((*keys, np.isnan(earned).all(axis=1), ~finished, student))
        chosen = order[np.unique(student[order], return_index=True)[1]]
        if repeaters:
            by_order = (
                "" if dated or attempt == "highest" else " The file's order was taken as their order in time."
            )
            notes.append(
                f"{counted(repeaters, 'student')} had several attempts; the {attempt} counts.{by_order}"
            )
    if unfinished := int((~finished).sum()):
        notes.append(f"Left out: {counted(unfinished, 'unfinished attempt')}.")
    students, remarks = _labelled(report, people.iloc[chosen])
    return Attempts(students, rows[chosen], finished[chosen], repeaters, (*notes, *remarks))


def people_of(report: Report) -> pd.DataFrame:
    """Each row's name, best id, section, email, and the text that identifies it."""
    body = report.table.body
    halves = report.first_filled(Role.FIRST_NAME) + " " + report.first_filled(Role.LAST_NAME)
    whole = report.first_filled(Role.NAME)
    names = np.array([" ".join(name.split()) for name in np.where(whole != "", whole, halves)], object)
    ids = {column: _usable_ids(body.text(columns=column)) for column in report.columns(*IDENTIFIERS)}
    best = identity = np.full(body.height, "", object)
    for cells in ids.values():
        best, identity = np.where(best != "", best, cells), identity + "\0" + cells
    if report.typed_names:
        identity = best
        for column in reversed(report.columns(Role.LOGIN)):
            identity = np.where(ids[column] != "", ids[column], identity)
    else:
        identity = identity + "\0" + names
    emails = np.full(body.height, "", object)
    for cells in reversed(ids.values()):
        emails = np.where(["@" in cell for cell in cells], cells, emails)
    columns = {"name": names, "id": best, "section": report.first_filled(Role.SECTION), "email": emails}
    return pd.DataFrame(columns | {"identity": identity}, dtype=object)


def _accounts(report: Report) -> dict[str, np.ndarray]:
    """Those of `ACCOUNTS` that the report has, for each of its rows."""
    table, found = report.table, {}
    is_canvas = report.kind.startswith("Canvas") or "sisuserid" in table.keys
    for column in report.columns(*IDENTIFIERS):
        if is_canvas and table.keys[column] == "id":
            found["canvas_id"] = _usable_ids(table.body.text(columns=column))
        elif table.keys[column] in ("sisloginid", "username"):
            found["login"] = _usable_ids(table.body.text(columns=column))
    return found


def _usable_ids(cells: np.ndarray) -> np.ndarray:
    # Scanners give every unidentified paper the id 0, D2L puts # before each id, and pandas .0 after.
    ids = pd.Series(cells, dtype=str)
    is_none = ids.str.fullmatch(_NO_ID, case=False) | ((ids == "0") & ((ids == "0").sum() > 1))
    return ids.str.lstrip("#'").str.removesuffix(".0").mask(is_none, "").to_numpy(object)


def _student_numbers(report: Report, people: pd.DataFrame) -> np.ndarray:
    """A number for each row's student, counted in order of first appearance."""
    if (people["id"] != "").all():
        return pd.factorize(np.array([identity.casefold() for identity in people["identity"]], object))[0]
    attempts = report.first_filled(Role.ATTEMPT)[people.index]
    seen: dict[tuple[str, str], int] = {}
    numbers: dict[tuple[str, int], int] = {}
    found = []
    columns = (people[column].tolist() for column in ("identity", "name", "id", "section"))
    for identity, name, id_, section, attempt in zip(*columns, attempts, strict=True):
        key = (identity.casefold(), 0)
        if not id_ and not (name and report.distinct_names):
            slot = (f"{name}\0{section}".casefold(), attempt if name else "")
            seen[slot] = seen.get(slot, 0) + 1
            key = (slot[0], seen[slot])
        found.append(numbers.setdefault(key, len(numbers)))
    return np.array(found, int)


def _time_order(report: Report, rows: np.ndarray, repeated: np.ndarray) -> tuple[np.ndarray, bool]:
    """A rank in time for each row, and whether the file states it."""
    stated = report.numbers(Role.ATTEMPT)[rows]
    if np.isnan(stated[repeated]).any():
        stated = date_order(list(report.first_filled(Role.DATE)[rows]))
    needed = repeated if report.finished is None else repeated & report.finished[rows]
    if np.isnan(stated[needed]).any():
        return np.arange(len(rows)), False
    return np.argsort(np.argsort(stated, kind="stable")), True


def _labelled(report: Report, people: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    body, ids = report.table.body, people["id"].to_numpy()
    names = np.where(people["name"] != "", people["name"], ids)
    rows, notes = people.index.to_numpy(), []
    if (unnamed := names == "").any():
        names[unnamed] = [body.title(row) for row in rows[unnamed]]
        notes.append(f"Students with no name or id are called by their place: {listed(names[unnamed], 4)}.")
    labels = pd.Index(np.where(ids != "", ids, names), dtype=str)
    for kind, shared in (("an id but not a name", ids != ""), ("a name and have no id", ids == "")):
        if len(clashing := rows[labels.duplicated(keep=False) & shared]):
            notes.append(
                f"Kept as different students, though they share {kind}: {listed(map(body.place, clashing))}."
            )
    # Row order is the last resort, since a regraded file may be sorted another way.
    details = np.where(ids != "", names, people["section"])
    is_told = labels.duplicated(keep=False) & (details != "") & (details != labels)
    if is_told.any():
        is_told &= pd.Series(details).groupby(labels.to_numpy()).transform("nunique").to_numpy() > 1
        labels = pd.Index(np.where(is_told, labels + " (" + details + ")", labels), dtype=str)
    columns = {"name": names, "id": ids, **{at: people[at].to_numpy() for at in ("section", "email")}}
    columns |= {kind: cells[rows] for kind, cells in _accounts(report).items()}
    return pd.DataFrame(columns, labels if labels.is_unique else made_unique(labels), dtype=str), notes
