"""What the Topics, Summaries and Answers pages have in common."""

import pandas as pd
import pytest

from eduanalytics.course import Course
from eduanalytics.course.records import answers, bank, readings
from eduanalytics.course.records.exams import exam_names
from eduanalytics.course.records.roster import enrol
from eduanalytics.readers.documents import read_pasted
from eduanalytics.readers.problems.banks import bank_of_text
from eduanalytics.topics import survey_bank
from tests.pages.pasting import paste

PARTS = {"topics": "problems", "summaries": "readings", "answers": "answers"}


def press(page, label):
    next(button for button in page.button if button.label == label).click().run()
    assert not page.exception and not page.error


def sent_in_each_view(page):
    sent = []
    for name in page.segmented_control[0].options:
        page.segmented_control[0].set_value(name).run()
        assert not page.exception, page.exception[0].stack_trace
        sent.append(" ".join(str(getattr(node, "proto", "")) for node in page._tree).lower())
        for part in [part for inner in page.segmented_control[1:2] for part in inner.options]:
            page.segmented_control[1].set_value(part).run()
            assert not page.exception, page.exception[0].stack_trace
            sent.append(" ".join(str(getattr(node, "proto", "")) for node in page._tree).lower())
    return sent


@pytest.mark.parametrize(("name", "things"), PARTS.items())
def test_adding_to_the_sample_starts_a_course_with_nothing_invented(open_page, monkeypatch, name, things):
    monkeypatch.setattr("eduanalytics.workspace.topics.start_missing", lambda *_, **__: (None, None))
    page = open_page(name)
    press(page, f"Add {things}")
    paste(page, "Glaciers carve valleys.")
    press(page, f"Add these {things}")
    course = page.session_state["visit"].course
    held = {
        "problems": len(course.get(bank.BANK) or ()),
        "readings": len(course.items(readings.READINGS)),
        "answers": len(answers.list_questions(course)),
    }
    assert held == {part: int(part == things) for part in held}
    assert (course.name, dict(exam_names(course)), readings.goals_of(course)) == ("My course", {}, ())
    assert f"Add these {things}" not in [button.label for button in page.button]


@pytest.mark.parametrize("name", ["topics", "summaries"])
def test_projector_mode_hides_a_student_named_in_problems_and_readings(open_page, name):
    course = Course.new("Geology")
    enrol(course, "late", pd.DataFrame({"name": ["Ann Zorblat"], "id": ["90017"]}, ["90017"]))
    subjects = ("basalt lava", "granite crystals", "fault slip", "wave speed")
    lines = [f"Zorblat {verb} the {what}." for what in subjects for verb in ("measured", "drew", "explains")]
    bank.set_bank(course, problems := bank_of_text("\n".join(lines)))
    bank.save_survey(course, course.get(bank.BANK_ID), survey_bank(problems.texts, 2))
    text = f"# By Zorblat\n\nAnn Zorblat saw a **fault** slip. {' '.join(lines)}"
    readings.add_reading(course, read_pasted(text))
    readings.set_goals(course, ["Explain what Zorblat saw"])
    readings.set_reference(course, lines[0])
    readings.choose(course, lines[1], True)

    page = open_page(name, course)
    assert "zorblat" in sent_in_each_view(page)[0]
    page.toggle(key="projector").set_value(True).run()
    assert [sent.count("zorblat") for sent in sent_in_each_view(page) if "zorblat" in sent] == []
