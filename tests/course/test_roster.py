import itertools
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.course import Course
from eduanalytics.course.records import roster
from eduanalytics.course.storage.encoding import decode

CLASS = ["Ann Ash", "Bo Bell", "Cy Cole", "Di Dunn"]


def table(*rows):
    """Each row is "name|id|email|section", as far as it goes."""
    cells = [(row + "|||").split("|")[:4] for row in rows]
    return pd.DataFrame(cells, [str(n) for n in range(len(rows))], ["name", "id", "email", "section"])


def course_of(**sources):
    course = Course.new("Geology")
    for source, rows in sources.items():
        roster.enrol(course, source, table(*rows))
    return course


def linked(course):
    """The students who have several rows, each as its sources and row numbers: "a0 b1"."""
    rows = roster.load_roster(course).everyone
    people = (rows["source"] + rows["label"]).groupby(rows["student"]).agg(sorted)
    return {" ".join(person) for person in people if len(person) > 1}


def student(course, place):
    return roster.load_roster(course).rows[place[0]].at[place[1:], "student"]


def numbered(names, start, section=""):
    return [f"{name}|{number}||{section}" for number, name in enumerate(names, start)]


IN_STEP = {"a0 b0", "a1 b1", "a2 b2", "a3 b3"}
CASES = {
    "an id, whatever its zeros": ({"a": ["Ann Ash|00710"], "b": ["710|710"]}, {"a0 b0"}, 0),
    "an id, under a new surname": ({"a": ["Ann Ash|7100"], "b": ["Ann Bell|7100"]}, {"a0 b0"}, 0),
    "an id in the name column": ({"a": ["Ann Ash|aash"], "b": ["AASH"]}, {"a0 b0"}, 0),
    "ids that differ only in zeros": ({"a": ["Ann|01", "Bo|1"], "b": ["Bo|1"]}, {"a1 b0"}, 0),
    "an id under another name": ({"a": ["Ann Ash|7100"], "b": ["Bo Bell|7100"]}, set(), 1),
    "an email, over other ids": ({"a": ["Ann Ash|1|a@x.org"], "b": ["A. Ash|2|A@X.org"]}, {"a0 b0"}, 0),
    "an email as the id": ({"a": ["Ann Ash|1|a@x.org"], "b": ["a@x.org|a@x.org"]}, {"a0 b0"}, 0),
    "a name in any order": ({"a": ["Zoë O'Neil|1"], "b": ["ONEIL, ZOE"]}, {"a0 b0"}, 0),
    "a name run together": ({"a": ["Ana María Roe|S1"], "b": ["roeanamaria|88213"]}, {"a0 b0"}, 0),
    "a misspelt name": ({"a": ["John Smith|1", "Bo Bell|2"], "b": ["Smyth, John", "Bo Bell"]}, {"a1 b1"}, 1),
    "a slip in a short name": ({"a": ["Alec Curry|1"], "b": ["Curry, Alek"]}, set(), 1),
    "two letters swapped": ({"a": ["John Roe"], "b": ["Jhon Roe"]}, set(), 1),
    "a lost space": ({"a": ["Ann De Vries", "Bo Bell"], "b": ["Ann Devries", "BoBell"]}, set(), 2),
    "another short name": ({"a": ["Ann Roe"], "b": ["Amy Roe"]}, set(), 0),
    "a shortened name": ({"a": ["Samuel Ash"], "b": ["Sam Ash"]}, set(), 1),
    "a middle name": ({"a": ["Ann Lee Ash|1"], "b": ["Ann Ash"]}, set(), 1),
    "near names in one file": ({"a": ["Maria Roe", "Mario Roe"], "b": ["Maria Roe"]}, {"a0 b0"}, 0),
    "near names with two ids": ({"a": ["Maria Roe|1"], "b": ["Mario Roe|2"]}, set(), 0),
    "numbered names": ({"a": ["Student 101"], "b": ["Student 1011"]}, set(), 0),
    "a chain": ({"a": ["Ann Ash"], "b": ["|7100"], "c": ["Ann Ash|7100"]}, {"a0 b0 c0"}, 0),
    "one name with two ids": ({"a": ["Ann Ash|1"], "b": ["Ann Ash|2"]}, set(), 0),
    "a name that two ids fit": ({"a": ["Ann Ash|1"], "b": ["Ann Ash|2"], "c": ["Ann Ash"]}, set(), 1),
    "namesakes by section": (
        {"a": ["Wei Chen|||A", "Wei Chen|||B"], "b": ["Wei Chen|||B", "Wei Chen|||A"]},
        {"a0 b1", "a1 b0"},
        0,
    ),
    "namesakes without it": ({"a": ["Wei Chen|1", "Wei Chen|2"], "b": ["Wei Chen"] * 2}, set(), 2),
    "a namesake in two files": (
        {"a": ["Wei Chen|1", "Wei Chen|2"], "b": ["Wei Chen"], "c": ["Wei Chen"]},
        set(),
        2,
    ),
    "the only namesake left": (
        {"a": ["Wei Chen|1", "Wei Chen|2"], "b": ["Wei Chen", "Wei Chen|1"]},
        {"a0 b1", "a1 b0"},
        0,
    ),
    "one name in two sections": ({"a": ["Wei Chen|||A"], "b": ["Wei Chen|||B"]}, set(), 1),
    "made-up labels": ({"a": ["Row 3", "", "Anonymous"], "b": ["Row 3", "", "Anonymous"]}, set(), 0),
    "a numbered repeat": ({"a": ["Sam Lee", "Sam Lee (2)"], "b": ["Sam Lee (2)"]}, set(), None),
    "other section names": ({"a": numbered(CLASS, 1, "A"), "b": numbered(CLASS, 1, "Lab 1")}, IN_STEP, 0),
    "other section names and no ids": (
        {"a": [f"{name}|||A" for name in CLASS], "b": [f"{name}|||Lab 1" for name in CLASS]},
        IN_STEP,
        0,
    ),
    "another system's ids": ({"a": numbered(CLASS, 1000), "b": numbered(CLASS, 5000)}, IN_STEP, 0),
    "row numbers as ids": (
        {"a": numbered(CLASS, 1), "b": numbered(CLASS[::-1], 1)},
        {"a0 b3", "a1 b2", "a2 b1", "a3 b0"},
        0,
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_who_is_who_in_every_order(case):
    sources, expected, unsure = CASES[case]
    for order in itertools.permutations(sources):
        course = course_of(**{source: sources[source] for source in order})
        assert linked(course) == expected
        asked = len(roster.load_roster(course).unsure)
        assert asked > 0 if unsure is None else asked == unsure


@pytest.mark.parametrize("seed", range(12))
def test_two_people_are_never_linked_and_order_changes_nothing(seed):
    """The class list has everyone. Other files have some of them, and leave out some columns."""
    rng = random.Random(seed)
    names = [f"{first} {last}" for first in ("Ann", "Bo", "Cy", "Di") for last in ("Ash", "Li", "Wu", "Ng")]
    people = [(rng.choice(names), str(1000 + n), f"p{n}@x.org", rng.choice("AB")) for n in range(20)]
    files = {}
    for source in "abcd":
        kept = [True] * 4 if source == "a" else [True, *(rng.random() < 0.4 for _ in range(3))]
        sitting = rng.sample(range(20), 20 if source == "a" else rng.randint(1, 20))
        rows = ("|".join(cell * keep for cell, keep in zip(people[n], kept, strict=True)) for n in sitting)
        files[source] = table(*rows).set_axis([str(n) for n in sitting])
    found = []
    for order in ("abcd", "dbca"):
        course = Course.new("Geology")
        for source in order:
            roster.enrol(course, source, files[source].sample(frac=1, random_state=rng.randrange(99)))
        found.append(linked(course))
    assert found[0] == found[1]
    assert all(len({place[1:] for place in person.split()}) == 1 for person in found[0])
    unique = [n for n, person in enumerate(people) if [other[0] for other in people].count(person[0]) == 1]
    for source, n in itertools.product("bcd", unique):
        assert str(n) not in files[source].index or student(course, f"{source}{n}") == student(
            course, f"a{n}"
        )


def test_one_answer_settles_both_namesakes_and_outlasts_other_uploads():
    course = course_of(a=["Wei Chen|1", "Wei Chen|2"], b=["Wei Chen", "Wei Chen"])
    assert roster.load_roster(course).pairs("b", "a") == {}
    assert roster.load_roster(course).unsure_in("b") == ["0", "1"]
    roster.join(course, [(student(course, "a1"), student(course, "b0"))])
    roster.enrol(course, "c", table("Wei Chen|2"))
    assert linked(course) == {"a1 b0 c0", "a0 b1"}
    assert roster.load_roster(course).unsure == {}


def test_someone_else_is_not_asked_about_again():
    course = course_of(a=["Wei Chen|||A"], b=["Wei Chen|||B"])
    roster.keep_apart(course, [student(course, "a0"), student(course, "b0")])
    assert (linked(course), roster.load_roster(course).unsure) == (set(), {})


def test_parted_students_stay_apart_after_a_regrade_and_can_be_joined_again():
    course = course_of(a=["Ann Ash|1"], b=["Ann Ash|1", "Bo Bell|2"], c=["Ann Ash"])
    pseudonym = student(course, "a0")
    roster.part(course, pseudonym, "b")
    roster.enrol(course, "b", table("Bo Bell|2", "Ann Ash|1"))
    assert linked(course) == {"a0 c0"}
    roster.join(course, [(pseudonym, student(course, "b1"))])
    assert (linked(course), student(course, "b1")) == ({"a0 b1 c0"}, pseudonym)


def test_two_rows_of_one_exam_cannot_be_joined():
    course = course_of(a=CLASS)
    with pytest.raises(InputError, match="has work by both"):
        roster.join(course, [(student(course, "a0"), student(course, "a1"))])
    with pytest.raises(InputError, match="joined to another, or removed"):
        roster.join(course, [(student(course, "a0"), "Nobody")])


def test_a_pseudonym_stays_and_a_name_leaves_with_its_last_row():
    course = course_of(a=["Ann Ash", "Zed Zorblat|90017"], b=["Ann Ash|1"])
    pseudonym = student(course, "a0")
    roster.withdraw(course, "a")
    roster.enrol(course, "b", table("Bo Bell|2", "Ann Ash Bell|1", "Cy Cole|3"))
    assert student(course, "b1") == pseudonym
    assert not any(word in course.to_bytes() for word in (b"Zorblat", b"90017"))


def test_a_resubmission_by_a_namesake_is_asked_about():
    course, upload = course_of(q=["Sam Lee", "Sam Lee", "Tia Tan"]), table("Sam Lee", "Tan, Tia", "Uma Ull")
    saved = {"0": "Erosion.", "1": "Deposition."}
    match = roster.match_students(course, "q", upload, clues=({"0": "Both."}, saved))
    assert (match.pairs, match.new, match.unsure) == ({"1": "2"}, ["2"], {"0": ("0", "1")})
    [doubt] = match.doubts
    assert list(doubt.options.values()) == ["Someone else", "Sam Lee (“Erosion.”)", "Sam Lee (“Deposition.”)"]
    assert roster.match_students(course, "q", upload, {doubt.key: "1"}).pairs == {"0": "1", "1": "2"}
    assert roster.match_students(course, "q", upload, {doubt.key: doubt.assumed}).new == ["0", "2"]
    assert roster.match_students(course, "q", upload, clues=({"0": "Erosion."}, saved)).pairs["0"] == "0"


def test_a_released_course_keeps_its_pseudonyms():
    path = Path(__file__).with_name("fixtures") / "format-1.course"
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        [(content,)] = connection.execute("SELECT value FROM records WHERE record = 'roster.students'")
    released = decode(content, pd.DataFrame)
    rows = roster.load_roster(Course.from_bytes(path.read_bytes())).everyone
    assert rows["source"].nunique() == 2
    assert set(zip(rows["label"], rows["student"], strict=True)) == set(
        zip(released["label"], released["pseudonym"], strict=True)
    )
