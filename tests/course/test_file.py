"""What other programs, and the disk, can do to a course's file."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from eduanalytics import InputError
from eduanalytics.course import Course, Record, SaveError
from eduanalytics.course.storage import database, failures
from eduanalytics.course.storage.shelf import FolderShelf, MemoryShelf
from tests.course.test_format import FIXTURE

NOTE = Record[str]("test.note", str)


@pytest.fixture
def shelf(tmp_path):
    return FolderShelf(tmp_path / "home")


@pytest.fixture
def path(shelf):
    return shelf.folder / f"{shelf.add(Course.new('Geology'))}.course"


def edited_elsewhere(path, tmp_path):
    other = shutil.copy(path, tmp_path / "other")
    with closing(Course.open(other)) as course:
        course.put(NOTE, "theirs", key="theirs")
    return other


@pytest.mark.parametrize("replace", [os.replace, shutil.copyfile])
def test_a_newer_version_put_in_its_place_is_taken_up(shelf, path, tmp_path, replace):
    course = Course.open(path)
    course.put(NOTE, "before", key="before")
    replace(edited_elsewhere(path, tmp_path), path)
    course.put(NOTE, "after", key="after")
    assert list(Course.open(path).items(NOTE)) == ["before", "theirs", "after"]
    assert (len(shelf.ids()), course.notice) == (1, "")


def test_an_overwrite_that_sqlite_cannot_tell_from_its_own_file_is_noticed(path, tmp_path):
    course, other = Course.open(path), edited_elsewhere(path, tmp_path)
    course.put(NOTE, "ours", key="ours")
    assert path.read_bytes()[24:28] == other.read_bytes()[24:28], "the same count of changes"
    shutil.copy2(other, path)
    course.put(NOTE, "after", key="after")
    assert list(Course.open(path).items(NOTE)) == ["theirs", "after"]


def test_both_versions_are_kept_when_each_has_work_that_the_other_lacks(shelf, path, tmp_path):
    course, other = Course.open(path), edited_elsewhere(path, tmp_path)
    course.put(NOTE, "ours", key="ours")
    other.replace(path)
    assert list(course.items(NOTE)) == ["theirs"]
    notes = {listing.name: list(shelf.open(listing.id).items(NOTE)) for listing in shelf.listings()}
    assert notes == {"Geology": ["theirs"], "Geology (before it was replaced)": ["ours"]}
    assert "Courses page" in course.notice


@pytest.mark.parametrize("size", [0, 50, 5000])
def test_a_truncated_course_is_listed_as_damaged_and_can_be_deleted(shelf, path, size):
    course = shelf.open(path.stem)
    os.truncate(path, size)
    with pytest.raises(InputError, match="damaged"):
        course.put(NOTE, "lost")
    assert ["damaged" in listing.problem for listing in shelf.listings()] == [True]
    shelf.delete(path.stem)
    assert shelf.ids() == []


def test_a_locked_course_is_called_in_use(path, monkeypatch):
    monkeypatch.setattr(database, "_WAIT_SECONDS", 0)
    course = Course.open(path)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for attempt in (lambda: Course.open(path), lambda: course.name, lambda: course.rename("Rocks")):
            with pytest.raises(InputError, match="Another program is using"):
                attempt()
    course.rename("Rocks")
    assert Course.open(path).name == "Rocks"


def test_a_deleted_course_says_so(path):
    course = Course.open(path)
    path.unlink()
    with pytest.raises(InputError, match="no longer here"):
        course.rename("Rocks")
    assert not path.exists()


def test_only_a_full_disk_is_told_to_free_space():
    assert "Free some space" in str(failures.save_error(OSError(errno.ENOSPC, "No space")))
    assert "read-only" in str(failures.save_error(OSError(errno.EROFS, "Read-only")))


def test_a_guest_at_the_limit_is_told_the_limit_and_can_remove_something():
    shelf = MemoryShelf()
    course = shelf.open(shelf.add(Course.new("Geology")))
    course.size_limit = 2**20
    course.put(NOTE, "x" * 900_000, key="first")
    with pytest.raises(SaveError, match="past 1 MB"):
        course.put(NOTE, "x" * 900_000, key="second")
    course.remove(NOTE, key="first")
    course.put(NOTE, "x" * 900_000, key="second")
    assert list(course.items(NOTE)) == ["second"]


def test_a_confirmed_save_is_synced_with_its_folder(path):
    assert Course.open(path)._connection.execute("PRAGMA synchronous").fetchone() == (3,)


def test_a_path_is_never_read_as_an_address(path, tmp_path):
    odd = tmp_path / "file:a b?mode=ro#50%25.course"
    path.rename(odd)
    Course.open(odd).rename("Rocks")
    assert Course.open(odd).name == "Rocks"


def test_an_older_format_is_copied_before_it_is_migrated_and_the_copy_goes_with_the_history(shelf):
    shelf.folder.mkdir()
    path = shutil.copy(FIXTURE, shelf.folder / "old.course")
    assert shelf.open("old").name == Course.from_bytes(path.read_bytes()).name
    assert (shelf.folder / "old.course.format-1").read_bytes() == FIXTURE.read_bytes()
    assert (path.read_bytes()[60:64], shelf.ids()) == ((2).to_bytes(4), ["old"])
    shelf.erase_history("old")
    assert [file.name for file in shelf.folder.iterdir()] == ["old.course"]


def test_an_older_format_in_a_read_only_folder_opens_and_is_left_as_it_is(tmp_path, monkeypatch):
    path = shutil.copy(FIXTURE, tmp_path / "old.course")
    monkeypatch.setattr(os, "access", lambda *_: False)
    course = Course.open(path)
    with pytest.raises(SaveError, match="read-only"):
        course.rename("Rocks")
    assert (course.name, path.read_bytes()) == (
        Course.from_bytes(FIXTURE.read_bytes()).name,
        FIXTURE.read_bytes(),
    )
