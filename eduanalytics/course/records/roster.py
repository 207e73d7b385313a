"""Everyone the course has seen, each with a pseudonym that never changes."""

import itertools
import random
from collections.abc import Iterator

import pandas as pd

from eduanalytics.course.storage.store import Course, Record

# Columns: label (a row label of marks or answers), name, id, pseudonym. A label has a row for each spelling.
ROSTER = Record[pd.DataFrame]("roster.students", pd.DataFrame)
# Set in a demo copy, and cleared as soon as anyone else is enrolled in it.
PSEUDONYMISED = Record[bool]("roster.pseudonymised", bool)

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


def enrol(course: Course, students: pd.DataFrame) -> None:
    """Note a table of students (name and id, by label). Call it wherever students enter a course."""
    arrivals = students[["name", "id"]].astype(str).rename_axis("label").reset_index().astype(str)
    with course.transaction():
        course.remove(PSEUDONYMISED)
        roster = course.get(ROSTER)
        known = {} if roster is None else dict(zip(roster["label"], roster["pseudonym"], strict=True))
        newcomers = [label for label in arrivals["label"].unique() if label not in known]
        known |= zip(newcomers, _pseudonyms(set(known.values()), len(newcomers)), strict=True)
        arrivals["pseudonym"] = arrivals["label"].map(known).astype(str)
        course.put(ROSTER, pd.concat([roster, arrivals]).drop_duplicates(ignore_index=True))


def _pseudonyms(taken: set[str], wanted: int) -> list[str]:
    """Unused pseudonyms in a random order, so that nothing about a student can be worked out from one."""
    chosen = list(itertools.islice((name for name in _all_pseudonyms() if name not in taken), wanted))
    random.shuffle(chosen)
    return chosen


def _all_pseudonyms() -> Iterator[str]:
    pairs = [f"{quality} {bird}" for quality in _QUALITIES for bird in _BIRDS]
    random.shuffle(pairs)
    yield from pairs
    yield from (f"{pair} {number}" for number in itertools.count(2) for pair in pairs)
