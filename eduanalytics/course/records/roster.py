"""Who is who: the student behind each row of each exam and written question, which are called sources.

A source keeps its own row labels, so joining or parting students rewrites no mark. A student is the rows that
are linked, and is known by their pseudonym. Every change links all the rows afresh.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from eduanalytics.course.identity import blank_rows, identify, link_rows, new_pseudonyms
from eduanalytics.course.linkage import DETAILS
from eduanalytics.course.storage.store import Course, Record
from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.text.phrasing import shortened

# By source, then by row label: `DETAILS`, `student`, and `confirmed` where the instructor has said who it is.
ROWS = Record[pd.DataFrame]("roster.rows", pd.DataFrame)
# Each student who may be another, with those others.
UNSURE = Record[dict[str, list[str]]]("roster.unsure", dict[str, list[str]])
# Set in a demo copy, and cleared as soon as anyone else is enrolled in it.
PSEUDONYMISED = Record[bool]("roster.pseudonymised", bool)

_SOMEONE_ELSE = ""


@dataclass(frozen=True, eq=False)
class Roster:
    """A course's rows by source. Two are equal while no row has changed, so it is a cache key."""

    rows: Mapping[str, pd.DataFrame]
    unsure: dict[str, list[str]] = field(default_factory=dict)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Roster) and other.rows is self.rows and other.unsure == self.unsure

    def __hash__(self) -> int:
        return id(self.rows)

    @cached_property
    def everyone(self) -> pd.DataFrame:
        """All the rows, with their `source` and `label` as columns."""
        tables = [rows.assign(source=source, label=rows.index) for source, rows in self.rows.items()]
        return pd.concat(
            tables or [blank_rows(pd.DataFrame()).assign(source="", label="")], ignore_index=True
        )

    @cached_property
    def students(self) -> pd.DataFrame:
        """Each student's latest details, and a `label` that no other has: their id, or else their name."""
        rows = self.everyone.set_index("student")
        known = rows[[*DETAILS, "label"]].replace("", None).groupby(level=0, sort=False).last()
        known["name"] = known["name"].fillna(known["label"])
        return known.assign(label=made_unique(known["id"].fillna(known["name"]).tolist())).fillna("")

    def unsure_in(self, source: str) -> list[str]:
        """The labels of a source's rows that may be someone in another source, and are attached to nobody."""
        rows, unsure = self.rows[source], self.unsure
        return rows.index[rows["student"].isin(set(unsure).union(*unsure.values()))].tolist()

    def labels(self, source: str) -> dict[str, str]:
        """The `label` in `students` of each of a source's rows."""
        return self.rows[source]["student"].map(self.students["label"]).to_dict()

    def pairs(self, source: str, target: str) -> dict[str, str]:
        """The label in `target` of each row of `source` whose student is surely in both."""
        ours, theirs = self.rows[source]["student"], self.rows[target]["student"]
        return ours.map(pd.Series(theirs.index, theirs.array)).dropna().to_dict()


@dataclass(frozen=True)
class Match:
    """An upload's rows beside a source's saved rows, by label.

    Attributes:
        pairs: The saved row of each student who surely has one.
        new: Those who surely have none.
        unsure: The saved rows that each of the others may be.
        doubts: A question for each of those.
    """

    pairs: dict[str, str]
    new: list[str]
    unsure: dict[str, tuple[str, ...]]
    doubts: tuple[Doubt, ...]


def load_roster(course: Course) -> Roster:
    return Roster(course.items(ROWS), course.get(UNSURE) or {})


def enrol(
    course: Course, source: str, students: pd.DataFrame, pairs: Mapping[str, str] | None = None
) -> None:
    """Make these all the rows of a source. Call it wherever students enter a course.

    A row keeps the pseudonym and the decision of the saved row that `pairs` gives it or, without `pairs`,
    that it surely matches.
    """
    with course.transaction():
        if pairs is None and source in course.items(ROWS):
            pairs = match_students(course, source, students).pairs
        enrol_many(course, {source: (students, pairs or {})})


def enrol_many(course: Course, sources: Mapping[str, tuple[pd.DataFrame, Mapping[str, str]]]) -> None:
    """`enrol` for several sources, each with its students and pairs, in the time that one takes."""
    with course.transaction():
        saved, changed = course.items(ROWS), {}
        for source, (students, pairs) in sources.items():
            rows = blank_rows(students)
            for column in ("student", "confirmed") if pairs else ():
                rows.loc[list(pairs), column] = saved[source].loc[list(pairs.values()), column].to_numpy()
            if source not in saved or not rows.equals(saved[source]):
                changed[source] = rows
        if changed:
            course.remove(PSEUDONYMISED)
            _save(course, {**saved, **changed})


def withdraw(course: Course, source: str) -> None:
    """Forget a source's rows, and with them every student who is in no other."""
    with course.transaction():
        course.remove(ROWS, key=source)
        _save(course, course.items(ROWS))


def join(course: Course, pairs: Iterable[tuple[str, str]]) -> None:
    """Make each pair of students one, under the first's pseudonym."""
    kept = {other: student for student, other in pairs}
    with course.transaction():
        tables = {
            source: rows.assign(student=[kept.get(student, student) for student in rows["student"].tolist()])
            for source, rows in _confirmed(course, [*kept, *kept.values()]).items()
        }
        if any(rows["student"].duplicated().any() for rows in tables.values()):
            raise InputError(
                "These two cannot be one student: one exam or question has work by both.",
                "If one of its rows is a duplicate, correct the file and add it again.",
            )
        _save(course, tables)


def keep_apart(course: Course, students: Iterable[str]) -> None:
    """Settle that these students are different people."""
    with course.transaction():
        _save(course, _confirmed(course, students))


def part(course: Course, student: str, source: str) -> None:
    """Make a student's row in one source a student of its own."""
    with course.transaction():
        tables = _confirmed(course, [student])
        [fresh] = new_pseudonyms(set(load_roster(course).everyone["student"].unique()), 1)
        if source in tables:
            tables[source] = tables[source].replace({"student": {student: fresh}})
        _save(course, tables)


def recognise(course: Course, students: pd.DataFrame) -> dict[str, str]:
    """The course's student for each row of an upload that surely is one of them. Nothing is saved."""
    roster = load_roster(course)
    people = link_rows([blank_rows(students), *roster.rows.values()]).people.tolist()
    known = dict(zip(people[len(students) :], roster.everyone["student"].tolist(), strict=True))
    return {
        label: known[person] for label, person in zip(students.index, people, strict=False) if person in known
    }


def match_students(
    course: Course,
    source: str,
    students: pd.DataFrame,
    replies: Replies | None = None,
    clues: tuple[Mapping[str, str], Mapping[str, str]] = ({}, {}),
) -> Match:
    """Which of a source's rows each of an upload's is. Nothing is saved.

    `clues` are texts by label, for the upload and for the source, such as their answers. They are quoted in
    the doubts, and a row whose text is that of just one of its namesakes is that one.
    """
    replies, saved, rows = replies or {}, course.items(ROWS), blank_rows(students)
    tables = [rows, saved[source], *(table for key, table in saved.items() if key != source)]
    linkage = link_rows(tables)
    people = linkage.people[: len(rows) + len(saved[source])].tolist()
    uploaded = dict(zip(rows.index.tolist(), people, strict=False))
    label_of = dict(zip(people[len(rows) :], saved[source].index.tolist(), strict=True))
    pairs = {label: label_of[person] for label, person in uploaded.items() if person in label_of}
    candidates = {
        label: [label_of[rival] for rival in linkage.rivals[person] if rival in label_of]
        for label, person in uploaded.items()
        if label not in pairs and person in linkage.rivals
    }
    taken = set(pairs.values())
    for label, others in candidates.items():
        clue, student_id = clues[0].get(label), rows.at[label, "id"]
        same = [other for other in others if clue and clues[1].get(other) == clue] or [
            other
            for other in others
            if student_id and saved[source].loc[other, DETAILS].equals(rows.loc[label, DETAILS])
        ]
        chosen = replies.get(_doubt_key(source, label), same[0] if len(same) == 1 else None)
        if chosen == _SOMEONE_ELSE:
            others.clear()
        elif chosen in others and chosen not in taken:
            pairs[label] = chosen
            taken.add(chosen)
    unsure = {
        label: free
        for label, others in candidates.items()
        if label not in pairs and (free := tuple(other for other in others if other not in taken))
    }
    doubts = tuple(
        Doubt(
            _doubt_key(source, label),
            f"Who is {_quoted(rows, label, clues[0])}?",
            {_SOMEONE_ELSE: "Someone else"} | {o: _quoted(saved[source], o, clues[1]) for o in others},
        )
        for label, others in unsure.items()
    )
    return Match(
        pairs, [label for label in uploaded if label not in pairs and label not in unsure], unsure, doubts
    )


def describe(row: Any) -> str:
    """All that a row says of its student."""
    return " · ".join(dict.fromkeys(row[column] for column in DETAILS if row[column])) or "No name"


def _save(course: Course, tables: Mapping[str, pd.DataFrame]) -> None:
    saved, (identified, unsure) = course.items(ROWS), identify(tables)
    if unsure != (course.get(UNSURE) or {}):
        course.put(UNSURE, unsure)
    for source, rows in identified.items():
        if source not in saved or not rows.equals(saved[source]):
            course.put(ROWS, rows, key=source)


def _confirmed(course: Course, students: Iterable[str]) -> dict[str, pd.DataFrame]:
    roster, wanted = load_roster(course), set(students)
    if not wanted <= set(roster.everyone["student"].unique()):
        raise InputError("That student has just been joined to another, or removed.", "Look again.")
    return {
        source: rows.assign(confirmed=rows["confirmed"] | rows["student"].isin(wanted))
        for source, rows in roster.rows.items()
    }


def _doubt_key(source: str, label: str) -> str:
    return f"student {source} {label}"


def _quoted(rows: pd.DataFrame, label: str, clues: Mapping[str, str]) -> str:
    clue = " ".join(clues.get(label, "").split())
    return describe(rows.loc[label]) + (f" (“{shortened(clue, 80)}”)" if clue else "")
