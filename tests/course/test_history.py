import random

import pytest

from eduanalytics import limits
from eduanalytics.course import Course, Record, StaleChange

NOTE = Record[str]("test.note", str)


def contents(course):
    return [list(course.items(NOTE, owner=owner).items()) for owner in ("", "a")]


def random_edit(course, rng):
    with course.transaction("Edit"):
        for _ in range(rng.randint(1, 4)):
            key, owner, move = rng.choice("uvwxyz"), rng.choice(["", "a"]), rng.random()
            if move < 0.6:
                course.put(NOTE, rng.choice(["same", str(move)]), key=key, owner=owner)
            elif move < 0.9:
                course.remove(NOTE, key=key, owner=owner)
            else:
                course.remove_owner("a")


@pytest.mark.parametrize("seed", range(5))
def test_undo_and_redo_restore_values_and_their_order_across_restarts(tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "a.course"
    path.write_bytes(Course.new("Geology").to_bytes())
    course, past, future = Course.open(path), [], []
    for _ in range(80):
        now, step, move = contents(course), course.undoable, rng.random()
        if move < 0.3 and past:
            course.undo()
            future.append(now)
            assert contents(course) == past.pop()
        elif move < 0.5 and future:
            course.redo()
            past.append(now)
            assert contents(course) == future.pop()
        elif move < 0.6:
            course = Course.open(path)
        else:
            random_edit(course, rng)
            if course.undoable != step:
                past, future = [*past, now], []
            else:
                assert contents(course) == now
        assert (bool(course.undoable), bool(course.redoable)) == (bool(past), bool(future))


def test_a_change_that_changes_nothing_is_no_step_and_keeps_redo():
    course = Course.new("Geology")
    course.rename("Rocks")
    course.undo()
    course.rename("Geology")
    assert (course.undoable, course.redoable.sentence) == (None, "A change made from Python")


def test_a_second_click_on_undo_does_not_undo_another_step():
    course = Course.new("Geology")
    for name in ("Rocks", "Stones"):
        course.rename(name)
    step = course.undoable
    course.undo(step)
    with pytest.raises(StaleChange):
        course.undo(step)
    assert course.name == "Rocks"


def test_a_result_is_undone_with_the_step_that_it_follows():
    course = Course.new("Geology")
    with course.transaction("Add a bank"):
        course.put(NOTE, "bank", key="bank")
    with course.transaction(""):
        course.put(NOTE, "its topics", key="fit")
    assert course.undoable.sentence == "Add a bank"
    course.undo()
    assert (course.items(NOTE), course.undoable) == ({}, None)
    course.redo()
    assert list(course.items(NOTE)) == ["bank", "fit"]


@pytest.mark.parametrize(("limit", "value", "left"), [("HISTORY_STEPS", 3, 3), ("HISTORY_BYTES", 10, 1)])
def test_the_history_is_bounded_and_keeps_the_latest_step(monkeypatch, limit, value, left):
    monkeypatch.setattr(limits, limit, value)
    course = Course.new("Geology")
    for number in range(1, 9):
        course.put(NOTE, f"{number:20}")
    while course.undoable:
        course.undo()
    assert int(course.get(NOTE)) == 8 - left


def test_what_was_removed_is_in_no_download_and_leaves_the_file_when_the_history_is_erased(tmp_path):
    path = tmp_path / "a.course"
    path.write_bytes(Course.new("Geology").to_bytes())
    course = Course.open(path)
    course.put(NOTE, "Omar Haddad")
    with course.transaction("Remove Omar Haddad"):
        course.remove(NOTE)
    assert (b"Haddad" in path.read_bytes(), b"Haddad" in course.to_bytes()) == (True, False)
    course.erase_history()
    assert (b"Haddad" in path.read_bytes(), course.undoable) == (False, None)
