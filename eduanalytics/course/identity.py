"""From linked rows to students: each one's pseudonym, and whom an unsure one may be."""

import itertools
import random
from collections.abc import Container, Iterator, Mapping

import numpy as np
import pandas as pd

from eduanalytics.course.linkage import DETAILS, Linkage, link

_QUALITIES = (
    "Alpine Arctic Autumn Azure Bronze Cobalt Coastal Copper Crimson Desert Evening Golden Harbour "
    "Highland Indigo Island Lilac Lunar Meadow Midnight Misty Morning Northern Ochre Polar Prairie Russet "
    "Saffron Silver Solar Southern Spring Teal Tidal Tundra Valley Velvet Western Woodland Zinc"
).split()
_BIRDS = (
    "Albatross Avocet Bittern Condor Cormorant Curlew Dunlin Egret Falcon Flamingo Gannet Goshawk Grebe "
    "Heron Hoopoe Ibis Kestrel Kingfisher Lapwing Linnet Macaw Nuthatch Oriole Osprey Owl Pelican Penguin "
    "Petrel Pipit Plover Puffin Quail Sandpiper Skylark Starling Tanager Tern Toucan Wagtail Warbler"
).split()


def blank_rows(students: pd.DataFrame) -> pd.DataFrame:
    """A table of students as rows that are nobody's yet."""
    details = students.reindex(columns=DETAILS).astype(str).fillna("").set_axis(students.index.astype(str))
    return details.assign(student="", confirmed=False)


def identify(tables: Mapping[str, pd.DataFrame]) -> tuple[dict[str, pd.DataFrame], dict[str, list[str]]]:
    """The tables with `student` worked out afresh, and each student who may be another, with those others.

    Students keep the pseudonyms that they have.
    """
    if not any(map(len, tables.values())):
        return dict(tables), {}
    rows, linkage = pd.concat(tables.values(), ignore_index=True), link_rows(list(tables.values()))
    pseudonyms = _pseudonyms(rows, linkage.people)
    students = pd.Series(pseudonyms, dtype=str).loc[linkage.people].array
    ends = np.cumsum([len(table) for table in tables.values()])
    return {
        source: table.assign(student=students[end - len(table) : end])
        for (source, table), end in zip(tables.items(), ends, strict=True)
    }, {
        pseudonyms[person]: [pseudonyms[other] for other in others]
        for person, others in _questions(rows, linkage).items()
    }


def link_rows(tables: list[pd.DataFrame]) -> Linkage:
    """`link` for tables like those of `blank_rows`."""
    return link([rows.assign(decided=rows["student"].where(rows["confirmed"], "")) for rows in tables])


def new_pseudonyms(taken: Container[str], wanted: int) -> list[str]:
    """Unused pseudonyms in a random order, so that nothing about a student can be worked out from one."""
    chosen = list(itertools.islice((name for name in _all_pseudonyms() if name not in taken), wanted))
    random.shuffle(chosen)
    return chosen


def _pseudonyms(rows: pd.DataFrame, people: np.ndarray) -> dict[int, str]:
    """Each person's pseudonym: a confirmed one, or else the earliest of their rows' that nobody has taken."""
    codes, names = pd.factorize(rows["student"])
    claims = pd.DataFrame({"person": people, "code": codes, "confirmed": rows["confirmed"]}).drop_duplicates()
    claims = claims.sort_values("confirmed", ascending=False, kind="stable")
    pseudonyms: dict[int, str] = {}
    taken = {""}
    for person, student in zip(claims["person"].tolist(), names[claims["code"]].tolist(), strict=True):
        if person not in pseudonyms and student not in taken:
            pseudonyms[person] = student
            taken.add(student)
    newcomers = [person for person in pd.unique(people).tolist() if person not in pseudonyms]
    fresh = new_pseudonyms(set(names.tolist()), len(newcomers))
    return pseudonyms | dict(zip(newcomers, fresh, strict=True))


def _questions(rows: pd.DataFrame, linkage: Linkage) -> dict[int, list[int]]:
    """Whom to ask about, with their candidates. Of two rivals, the one of whom less is known is asked about."""
    if not linkage.rivals:
        return {}
    involved = np.isin(linkage.people, list(linkage.rivals))
    facts = (rows[["id", "email", "section"]] != "").assign(confirmed=rows["confirmed"])[involved]
    known = facts.groupby(linkage.people[involved]).any()
    questions: dict[int, list[int]] = {}
    settled = set()
    for person in known.sort_values(
        ["confirmed", "id", "email", "section"], ascending=False, kind="stable"
    ).index:
        if candidates := [other for other in linkage.rivals[person] if other in settled]:
            questions[person] = candidates
        else:
            settled.add(person)
    return questions


def _all_pseudonyms() -> Iterator[str]:
    pairs = [f"{quality} {bird}" for quality in _QUALITIES for bird in _BIRDS]
    random.shuffle(pairs)
    yield from pairs
    yield from (f"{pair} {number}" for number in itertools.count(2) for pair in pairs)
