import pandas as pd
import pytest

from eduanalytics.course import Course
from eduanalytics.course.records import readings as stored
from eduanalytics.course.records.exams import add_exam
from eduanalytics.readers.documents import read_pasted
from eduanalytics.skills import Marks
from eduanalytics.workspace import Workspace, readings

NAMING = "Ann Zorblat saw the fault slip."


@pytest.fixture
def workspace():
    course = Course.new("Geology")
    add_exam(course, "Quiz", Marks.from_frame(pd.DataFrame({"Q1": [1]}, ["Ann Zorblat"])))
    for text in (f"# By Zorblat\n\nFaults slip in jerks. {NAMING}", "# Waves\n\nP waves arrive first."):
        stored.add_reading(course, read_pasted(text))
    return Workspace(course)


def test_a_pin_under_the_mask_reaches_the_real_sentence_and_a_second_click_keeps_it(workspace):
    masked = Workspace(workspace.course, masked=True)
    seen = masked.readings()
    assert "Zorblat" not in repr((seen.documents, seen.request().summary().sentences))
    for _ in range(2):
        masked.change("Pin", readings.choose, seen, 1, True)
    assert workspace.readings().choices == {NAMING: True}
    assert masked.readings().request().pinned == (1,)


@pytest.mark.parametrize("masked", [False, True])
def test_a_pin_saved_on_two_sentences_as_one_holds_both_and_each_can_be_released(workspace, masked):
    workspace.change("Pin", stored.choose, f"Faults slip in jerks. {NAMING}", True)
    tab = Workspace(workspace.course, masked=masked)
    assert tab.readings().request().pinned == (0, 1)
    tab.change("Release", readings.choose, tab.readings(), 0, None)
    assert workspace.readings().choices == {NAMING: True}


@pytest.mark.parametrize("fragment", ["See Sec.", "II for the waves."])
def test_a_pin_saved_on_a_part_of_a_sentence_holds_it_whole_until_it_is_released(workspace, fragment):
    workspace.change("Add", stored.add_reading, read_pasted("See Sec. II for the waves."))
    workspace.change("Pin", stored.choose, fragment, True)
    assert workspace.readings().choices == {"See Sec. II for the waves.": True}
    workspace.change("Release", readings.choose, workspace.readings(), 3, None)
    assert workspace.readings().choices == {}


def test_a_removed_reading_comes_back_in_its_place(workspace):
    before = list(workspace.readings().documents.items())
    workspace.change("Remove", stored.remove_reading, before[0][0])
    assert len(workspace.readings().documents) == 1
    workspace.course.undo()
    assert list(workspace.readings().documents.items()) == before


def test_the_length_is_saved_with_the_course(workspace):
    workspace.change("Shorten", stored.set_length, 5)
    assert (
        0
        < Workspace(Course.from_bytes(workspace.course.to_bytes())).readings().request().summary().words
        <= 5
    )
