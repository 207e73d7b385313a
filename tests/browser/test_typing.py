"""What is typed outlasts Escape, a refusal and a look at another view."""

import pytest
from playwright.sync_api import expect

from tests.driving import click, go_to, open_view, settle, visit


def type_and_escape(tab, label, text):
    tab.get_by_role("textbox", name=label).fill(text)
    tab.keyboard.press("Escape")
    settle(tab)


@pytest.fixture
def quiz(server, tab):
    visit(tab, server.url + "study?view=Follow-up quiz")
    click(tab, "Draw the quiz")
    return tab.get_by_test_id("stMain")


def test_escape_saves_a_box_and_a_refusal_brings_back_its_text(tab, quiz):
    click(tab, "Edit")
    type_and_escape(tab, "Question", "Why do plates move?")
    expect(tab.get_by_role("dialog")).to_have_count(0)
    expect(quiz).to_contain_text("1. Why do plates move?")

    visit(other := tab.context.new_page(), tab.url)
    for page, title in ((other, "Theirs"), (tab, "Mine")):
        page.get_by_test_id("stPopoverButton").filter(has_text="Rename").click()
        settle(page)
        page.get_by_role("textbox", name="Title").fill(title)
    for page in (other, tab):
        page.keyboard.press("Escape")
        settle(page)
    expect(tab.get_by_role("dialog").get_by_role("alert")).to_contain_text("another tab")
    expect(tab.get_by_role("textbox", name="Title")).to_have_value("Theirs")
    expect(tab.get_by_role("dialog").get_by_test_id("stCode")).to_have_text("Mine")


def test_a_form_keeps_its_text_until_it_is_sent(server, tab):
    visit(tab, server.url + "answers?view=Rubric")
    model, feedback = (tab.get_by_role("textbox", name=name) for name in ("Model answer", "Feedback"))
    feedback.fill("Name the wave")
    click(tab, "Edit question")
    saved = model.input_value()
    type_and_escape(tab, "Model answer", "S waves stop at a liquid.")
    go_to(tab, "Overview")
    go_to(tab, "Answers")
    expect(feedback).to_have_value("Name the wave")

    click(tab, "Edit question")
    expect(model).to_have_value("S waves stop at a liquid.")
    click(tab, "Save")
    open_view(tab, "Grade")
    expect(tab.locator(".grading details")).to_contain_text("S waves stop at a liquid.")
    click(tab, "Undo: Edit")
    click(tab, "Edit question")
    expect(model).to_have_value(saved)


def test_refused_text_outlasts_another_view_and_stays_in_its_course(server, tab):
    visit(tab, server.url + "answers?view=Rubric")
    feedback, points = (tab.get_by_role("textbox", name=name).last for name in ("Feedback", "Points"))
    feedback.fill("Name the wave")
    points.fill("one")
    click(tab, "Add item")
    expect(tab.get_by_test_id("stMain").get_by_role("alert").last).to_contain_text("one")
    open_view(tab, "Grade")
    open_view(tab, "Rubric")
    expect(feedback).to_have_value("Name the wave")

    points.fill("1")
    click(tab, "Add item")
    click(tab, "Undo: Add an item")
    expect(feedback).to_have_value("")

    feedback.fill("Only in my copy")
    click(tab, "All courses", "link")
    tab.locator(".st-key-course-sample").get_by_role("button", name="Open").click()
    settle(tab)
    go_to(tab, "Answers")
    open_view(tab, "Rubric")
    expect(feedback).to_have_value("")


def test_pasted_marks_are_hidden_from_a_projector_and_asked_about_before_a_reload(server, tab):
    visit(tab, server.url + "upload")
    marks, box = "Name,Q1\nMaria Lopez,3", tab.get_by_role("textbox", name="Type or paste")
    paste = tab.get_by_test_id("stPopoverButton").filter(has_text="Paste")
    paste.click()
    box.fill(marks)
    for shown in ("", marks):
        box.press("Escape")
        settle(tab)
        tab.get_by_text("Projector mode", exact=True).click()
        settle(tab)
        paste.click()
        settle(tab)
        expect(box).to_have_value(shown)
        stays = tab.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")
        assert stays == bool(shown)
