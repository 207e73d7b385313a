from dataclasses import dataclass, replace

import pytest

from eduanalytics.course import Course, Record, StaleChange
from eduanalytics.course.records.exams import THRESHOLDS
from eduanalytics.skills import Thresholds
from eduanalytics.workspace import Workspace


@dataclass(frozen=True)
class Comment:
    text: str
    points: int


COMMENT = Record[Comment]("test.comment", Comment)


def edit(course, key, **fields):
    course.put(COMMENT, replace(course.get(COMMENT, key=key) or Comment("", 0), **fields), key=key)


def look(tab):
    with tab.looking():
        tab.course.items(COMMENT)


@pytest.fixture
def tabs():
    course = Course.new("Geology")
    edit(course, "a", text="Good", points=1)
    tabs = Workspace(course), Workspace(course)
    for tab in tabs:
        look(tab)
    return tabs


def test_other_rows_and_other_fields_are_both_kept(tabs):
    first, second = tabs
    first.change("Points", edit, "a", points=2)
    second.change("Reword", edit, "a", text="Very good")
    second.change("Add", edit, "b", text="No")
    assert dict(first.course.items(COMMENT)) == {"a": Comment("Very good", 2), "b": Comment("No", 0)}


@pytest.mark.parametrize("key", ["a", "new"])
def test_a_field_changed_meanwhile_is_refused_until_it_has_been_seen(tabs, key):
    first, second = tabs
    first.change("Points", edit, key, points=2)
    second.change("Add", edit, "b", text="No")
    with pytest.raises(StaleChange):
        second.change("Points", edit, key, points=5)
    assert (first.course.get(COMMENT, key=key).points, first.course.undoable.sentence) == (2, "Add")
    look(second)
    second.change("Points", edit, key, points=5)
    assert first.course.get(COMMENT, key=key).points == 5


def test_a_tabs_own_changes_never_stand_in_its_way(tabs):
    first, second = tabs
    second.change("Add", edit, "b", text="No")
    for points in (2, 3, 4):
        first.change("Points", edit, "a", points=points)
    assert first.course.get(COMMENT, key="a").points == 4


def test_nothing_is_removed_unseen_or_added_to_what_has_been_removed(tabs):
    first, second = tabs
    first.change("Points", edit, "a", points=2)
    with pytest.raises(StaleChange):
        second.change("Remove", Course.remove, COMMENT, key="a")
    first.change("Remove", Course.remove, COMMENT, key="a")
    with pytest.raises(StaleChange, match="removed"):
        second.change("Reply", Course.put, COMMENT, Comment("Why?", 0), owner="a")
    with pytest.raises(StaleChange):
        second.change("Reword", edit, "a", text="Fine")


def test_what_another_tab_changed_and_undid_is_as_it_was_seen(tabs):
    first, second = tabs
    first.change("Points", edit, "a", points=2)
    look(first)
    first.course.undo()
    second.change("Points", edit, "a", points=5)
    assert first.course.get(COMMENT, key="a").points == 5


def test_the_first_settings_of_two_tabs_clash_only_on_the_same_field():
    def keep(course, **settings):
        course.put(THRESHOLDS, replace(course.get(THRESHOLDS) or Thresholds(), **settings))

    course = Course.new("Geology")
    first, second, third = tabs = [Workspace(course) for _ in range(3)]
    for tab in tabs:
        with tab.looking():
            course.get(THRESHOLDS)
    first.change("Good", keep, good=80)
    second.change("Weak", keep, weak=20)
    with pytest.raises(StaleChange):
        third.change("Good", keep, good=90)
    assert course.get(THRESHOLDS) == Thresholds(80, 20)
