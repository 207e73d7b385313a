import pandas as pd
import pytest

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course import Course
from eduanalytics.course.records import bank, exams, readings
from eduanalytics.course.records.roster import enrol
from eduanalytics.readers import read_document
from eduanalytics.skills import Marks
from eduanalytics.topics import Bank
from eduanalytics.workspace import Workspace


def shown(page):
    return " ".join(str(getattr(node, "proto", "")) for node in page.main).replace("\\", "")


def view(page, name):
    page.segmented_control[0].set_value(name).run()
    assert not page.exception
    return shown(page)


@pytest.fixture
def course():
    course = Course.new("Geology")
    exam_id = exams.add_exam(course, "Quiz", Marks.from_frame(pd.DataFrame({"Q1": [0, 1]})))
    exams.tag_question(course, exam_id, "Q1", "Analytical")
    return course


def test_the_sample_opens_on_its_weakest_skill_set_and_shows_its_gaps(open_page):
    page = open_page("study")
    assert page.multiselect[0].value == ["Graphs", "Units"]
    assert "travel-time graph" in shown(page)
    assert "Tested but never taught:** Rock cycle" in view(page, "Coverage")
    assert "no problem is tagged with:** Graphs + Units" in view(page, "What the bank lacks")


def test_an_empty_course_is_told_what_to_add(open_page):
    assert "Add marks and tag them" in shown(open_page("study", Course.new("New")))


def test_each_missing_part_says_what_it_would_give(open_page, course):
    page = open_page("study", course)
    assert "Add readings, and get the passages" in shown(page)
    assert "Add a problem bank, and get practice" in shown(page)
    assert "Add readings to see what is tested" in view(page, "Coverage")
    assert "With a tagged problem bank" in view(page, "What the bank lacks")


def test_describing_a_skill_fills_its_pack(open_page, course):
    readings.add_reading(
        course, read_document(SAMPLES_FOLDER / "earth_science/readings/5_travel_time_graphs.html")
    )
    bank.set_bank(course, Bank(("1",), ("Find the slope of this graph.",), ((),)))
    # On a busy machine the page would show only its progress.
    Workspace(course).materials()
    page = open_page("study", course)
    assert "The readings have nothing on Analytical" in shown(page)
    page.text_input[0].set_value("slope of a graph").run()
    assert "nothing on" not in shown(page)
    assert "Find the slope of this graph" in shown(page)


def test_projector_mode_hides_a_student_who_is_named_in_a_problem(open_page, course):
    enrol(course, "late", pd.DataFrame({"name": ["Ann Zorblat"], "id": ["917"]}, ["917"]))
    bank.set_bank(course, Bank(("1",), ("What did Zorblat get wrong?",), (("Analytical",),)))
    page = open_page("study", course)
    assert "Zorblat" in shown(page)
    page.toggle(key="projector").set_value(True).run()
    assert "get wrong" in shown(page)
    assert "Zorblat" not in shown(page)


def press(page, label, position=0):
    [button for button in page.button if label in (button.label, button.help)][position].click().run()
    assert not page.exception
    return shown(page)


def edit(page, choice):
    assert not page.menu_button[0].click(choice).run().exception
    return shown(page)


def test_a_pack_is_edited_and_approved_and_then_handouts_stop_asking(open_page):
    page = open_page("handouts")
    assert "No study pack is approved" in shown(page)
    page.switch_page("pages/study.py").run()
    first, second = [text.value for text in page.markdown if "Read on in" in text.value][:2]
    edit(page, "Move down")
    assert [text.value for text in page.markdown if "Read on in" in text.value][:2] == [second, first]
    press(page, "Swap")
    assert second not in [text.value for text in page.markdown]
    assert "1 of 6 packs approved" in press(page, "Approve")
    assert "6 of 6 packs approved" in press(page, "Approve all")
    assert "No study pack is approved" not in shown(page.switch_page("pages/handouts.py").run())


def test_a_quiz_is_drawn_for_a_group_and_edited(open_page):
    page = open_page("study")
    view(page, "Follow-up quiz")
    group = next(box for box in page.selectbox if box.label == "For")
    group.select_index(1).run()
    first = page.multiselect[0].value[0]
    assert first in group.options[1]
    assert f"8 questions** on {first}" in press(page, "Draw the quiz")
    assert "7 questions" in edit(page, "Remove")


def test_each_question_shows_its_passage(open_page):
    assert "Reading travel-time graphs" in view(open_page("study"), "Questions")


def test_a_quiz_starts_from_the_weak_skills_that_the_bank_has(open_page, no_model):
    course, skills = Course.new("Geology"), ["Basalt", "Dunes", "Faults", "Glaciers", "Rivers"]
    exam_id = exams.add_exam(course, "Quiz", Marks.from_frame(pd.DataFrame({s: [0, 0, 1] for s in skills})))
    for skill in skills:
        exams.tag_question(course, exam_id, skill, skill)
    bank.set_bank(course, Bank(("1",), ("Sketch a meander.",), (("Rivers",),)))
    page = open_page("study", course)
    assert "weak in Basalt, Dunes, Faults and Glaciers, on which" in view(page, "Follow-up quiz")
    assert page.multiselect[0].value == ["Rivers"]
    assert "You mark this one" in press(page, "Draw the quiz")
