import sqlite3
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest

from eduanalytics import InputError, limits
from eduanalytics.course import Course, Record, SaveError
from eduanalytics.course.storage.shelf import FolderShelf, MemoryShelf

NOTE = Record[str]("test.note", str)


@dataclass(frozen=True, eq=False)
class Mixed:
    table: pd.DataFrame
    matrix: pd.DataFrame
    series: pd.Series
    array: np.ndarray


@pytest.fixture
def path(tmp_path):
    course = Course.new("Geology")
    for number in range(300):
        course.put(NOTE, f"note {number}", key=str(number))
    (tmp_path / "a.course").write_bytes(course.to_bytes())
    return tmp_path / "a.course"


def test_tables_come_back_as_they_were():
    table = pd.DataFrame(
        {"id": ["007", None], "n": [1, 2], "ok": [True, False], "tags": [("a",), ()]}, ["x", "NA"]
    )
    saved = Mixed(
        table, pd.DataFrame([[1.5, np.nan]], columns=["1", "1.10"]), table["id"], np.eye(2, dtype="f4")
    )
    course, record = Course.new("c"), Record[Mixed]("test.mixed", Mixed)
    course.put(record, saved)
    found = Course.from_bytes(course.to_bytes()).get(record)
    pd.testing.assert_frame_equal(found.table, saved.table)
    pd.testing.assert_frame_equal(found.matrix, saved.matrix)
    pd.testing.assert_series_equal(found.series, saved.series)
    np.testing.assert_array_equal(found.array, saved.array, strict=True)


def test_a_read_is_the_same_object_until_it_changes(path):
    course = Course.open(path)
    notes = course.items(NOTE)
    course.rename("Other")
    course.put(NOTE, "note 5", key="5")
    assert course.items(NOTE) is notes
    course.put(NOTE, "new", key="5")
    assert (notes["5"], course.items(NOTE)["5"]) == ("note 5", "new")
    assert list(course.items(NOTE)) == list(notes)


def test_two_processes_see_and_keep_each_others_edits(path):
    first, second = Course.open(path), Course.open(path)
    assert first.items(NOTE) == second.items(NOTE)
    first.put(NOTE, "from the first", key="1")
    second.put(NOTE, "from the second", key="2")
    for course in (first, second):
        assert [course.get(NOTE, key=key) for key in "12"] == ["from the first", "from the second"]


def test_a_failed_transaction_changes_nothing(path):
    course = Course.open(path)
    with pytest.raises(InputError, match="no name"), course.transaction():
        course.put(NOTE, "half done", key="1")
        assert course.get(NOTE, key="1") == "half done"
        course.rename(" ")
    assert course.get(NOTE, key="1") == "note 1"


def test_a_full_disk_is_reported_and_loses_nothing(path):
    course = Course.open(path)
    course._connection.execute("PRAGMA max_page_count = 1")
    with pytest.raises(SaveError, match="The disk is full"):
        course.put(NOTE, "x" * 100_000, key="1")
    assert Course.open(path).get(NOTE, key="1") == course.get(NOTE, key="1") == "note 1"


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 99", "newer eduanalytics"),
        ("PRAGMA application_id = 1", "not an eduanalytics course"),
        ("CREATE TRIGGER t AFTER INSERT ON records BEGIN DELETE FROM records; END", "damaged"),
        ("UPDATE records SET value = x'a161'", "damaged"),
    ],
)
def test_other_files_are_refused_and_left_untouched(path, statement, message):
    connection = sqlite3.connect(path)
    connection.executescript(statement)
    connection.close()
    before = path.read_bytes()
    with pytest.raises(InputError, match=message):
        Course.open(path)
    with pytest.raises(InputError, match=message):
        Course.from_bytes(before)
    assert path.read_bytes() == before


def test_a_mangled_file_is_refused_or_reads_the_same(path):
    whole, rng, refused = path.read_bytes(), np.random.default_rng(0), 0
    notes = Course.open(path).items(NOTE)
    for trial in range(600):
        content = bytearray(whole[: rng.integers(len(whole))] if trial % 10 == 0 else whole)
        for position in rng.integers(min(len(content), 120) if trial % 3 == 0 else len(content), size=2):
            content[position] = rng.integers(256)
        try:
            assert Course.from_bytes(bytes(content)).items(NOTE) == notes
        except InputError:
            refused += 1
    assert 100 < refused < 600


@pytest.mark.parametrize("in_memory", [False, True])
def test_a_shelf_lists_opens_and_deletes(tmp_path, in_memory):
    shelf = MemoryShelf() if in_memory else FolderShelf(tmp_path / "new")
    first, second = shelf.add(Course.new("../b")), shelf.add(Course.new("a"))
    assert [listing.name for listing in shelf.listings()] == ["../b", "a"]
    assert shelf.unused_name("a") == "a 2"
    shelf.delete(first)
    assert shelf.ids() == [second]
    for missing in (first, f"../new/{second}"):
        with pytest.raises(InputError, match="no longer here"):
            shelf.open(missing)


def test_a_damaged_course_is_listed_with_the_reason(tmp_path):
    (tmp_path / "x.course").write_text("Name,Q1\n" * 50)
    assert "not an eduanalytics course" in FolderShelf(tmp_path).listings()[0].problem


def test_a_folder_that_cannot_be_written_is_reported(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SaveError):
        FolderShelf(tmp_path / "file" / "home").add(Course.new("a"))


def test_a_guests_courses_share_their_room(monkeypatch):
    monkeypatch.setattr(limits, "GUEST_COURSE_BYTES", 2**20)
    shelf, note = MemoryShelf(), Record[str]("test.long-note", str)
    first, second = (shelf.open(shelf.add(Course.new(name))) for name in "ab")
    first.put(note, "x" * 600_000)
    for refused in (lambda: second.put(note, "x" * 600_000), lambda: shelf.add(first)):
        with pytest.raises(SaveError, match="of 1 MB in all"):
            refused()
    assert second.get(note) is None and len(shelf.ids()) == 2
    with first.transaction("Remove the note"):
        first.remove(note)
    first.erase_history()
    second.put(note, "x" * 600_000)


def test_a_guests_shelf_is_bounded():
    shelf = MemoryShelf()
    for _ in range(limits.GUEST_COURSES):
        shelf.add(Course.new("a"))
    with pytest.raises(SaveError, match="A guest can keep"):
        shelf.add(Course.new("a"))
