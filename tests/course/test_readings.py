import pytest

from eduanalytics import InputError, limits
from eduanalytics.course import Course
from eduanalytics.course.records import readings
from eduanalytics.readers.documents import read_pasted

FAULTS = read_pasted("# Faults\n\nA **fault** is a break in rock.")


@pytest.fixture
def course():
    course = Course.new("Geology")
    readings.add_reading(course, FAULTS)
    return course


def test_readings_goals_and_pins_survive_saving(course):
    readings.set_goals(course, ["a", "b"])
    readings.add_goals(course, ["b", "c"])
    for sentence, pinned in (("One.", True), ("Two.", False), ("Three.", True), ("Three.", None)):
        readings.choose(course, sentence, pinned)
    copy = Course.from_bytes(course.to_bytes())
    assert list(copy.items(readings.READINGS).values()) == [FAULTS]
    assert readings.goals_of(copy) == ("a", "b", "c")
    assert dict(copy.items(readings.CHOICES)) == {"One.": True, "Two.": False}


def test_the_same_text_is_added_once_and_the_same_title_twice(course):
    with pytest.raises(InputError, match="same text as “Faults”"):
        readings.add_reading(course, read_pasted("A fault is a break in rock.", "copy.txt"))
    readings.add_reading(course, read_pasted("# Faults\n\nFaults slip."))
    assert [reading.title for reading in course.items(readings.READINGS).values()] == ["Faults", "Faults (2)"]


def test_the_limit_counts_the_readings_already_saved(course, monkeypatch):
    monkeypatch.setattr(limits, "READING_WORDS", 8)
    with pytest.raises(InputError, match="limit of 8 words"):
        readings.add_reading(course, read_pasted("Faults slip."))
    assert len(course.items(readings.READINGS)) == 1


def test_an_upload_is_planned_without_repeats_or_what_passes_the_limit(monkeypatch):
    course = Course.new("Geology")
    saved, new, long = map(read_pasted, ("Faults slip.", "Plates move.", "Waves travel through rock."))
    readings.add_reading(course, saved)
    monkeypatch.setattr("eduanalytics.limits.READING_WORDS", 6)
    taken, errors = readings.plan_upload(course, [saved, new, new, long])
    assert (taken, len(course.items(readings.READINGS))) == ([new], 1)
    assert ["same text" in error.problem for error in errors] == [True, True, False]
