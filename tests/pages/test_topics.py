import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course import Course
from eduanalytics.course.records import bank
from eduanalytics.dashboard.widgets.problem import problem_markdown
from eduanalytics.topics import Bank
from eduanalytics.workspace import jobs
from eduanalytics.workspace.topics import job_names
from tests.pages.pasting import paste
from tests.pages.tables import shown_tables


@pytest.fixture(scope="module")
def fitted():
    course = Course.new("Geology")
    bank.load_folder(course, SAMPLES_FOLDER / "earth_science")
    return course


def course_of(page):
    return page.session_state["visit"].course


def text_of(page):
    assert not page.exception, page.exception[0].stack_trace
    return " ".join(each.value for each in [*page.markdown, *page.caption]).replace("\\", "")


def labelled(widgets, start):
    return next(widget for widget in widgets if widget.label.replace("\\", "").startswith(start))


def show(page, view):
    page.query_params["view"] = view
    return page.run()


def jobs_of(page):
    return [jobs.find(course_of(page), name) for name in job_names(course_of(page))]


def test_the_sample_has_its_topics_at_once_and_an_edit_goes_to_a_copy(open_page):
    page = open_page("topics")
    assert "365 problems" in text_of(page)
    assert not any(jobs_of(page))
    sample = course_of(page)
    labelled(page.text_input, "Name").set_value("Waves *at* sea").run()
    assert "Waves *at* sea" in " ".join(shown_tables(page)[0]["Topic"])
    assert not course_of(page).read_only and "*at*" not in " ".join(bank.load_topics(sample).table["name"])
    assert jobs_of(page)[0] is None


def test_merging_and_tagging_a_topic(open_page, fitted):
    page = open_page("topics", fitted)
    topics = len(shown_tables(page)[0])
    labelled(page.selectbox, "Merge into").select_index(0).run()
    labelled(page.button, "Merge").click().run()
    assert len(shown_tables(page)[0]) == topics - 1
    box = labelled(page.selectbox, "Give its")
    count = int(box.label.split()[2])
    box.select("Maps").run()
    labelled(page.button, "Tag").click().run()
    assert f"Undo: Tag {count} problems with Maps" in [button.label for button in show(page, "Tags").button]


def test_searching_and_classifying(open_page, fitted):
    page = show(open_page("topics", fitted), "Problems")
    labelled(page.text_input, "Search").set_value("OBSIDIAN lava").run()
    expected = sum("Obsidian" in text for text in fitted.get(bank.BANK).texts)
    assert f" {expected} problem" in text_of(page)
    labelled(page.text_input, "Search").set_value("")
    labelled(page.selectbox, "Show").select("No topic").run()
    assert "It is only an image." in text_of(page)
    page.text_area[0].set_value("An S wave takes 3/4 of a minute").run()
    assert "After: an s wave takes ‹fraction› of a minute" in page.code[0].value
    assert "Seismic waves" in page.get("progress")[0].proto.text


def test_accepting_correcting_and_undoing_tags(open_page, fitted):
    page = show(open_page("topics", fitted), "Tags")

    def tagged():
        return int(re.search(r"(\d+) of 365", text_of(page))[1])

    before = tagged()
    next(button for button in page.button if "%" in button.label).click().run()
    accept = labelled(page.button, "Accept")
    count = int(accept.label.split()[1])
    accept.click().run()
    assert tagged() == before + 1 + count
    labelled(page.button, "Undo").click().run()
    assert tagged() == before + 1
    page.radio[0].set_value("Possibly wrong").run()
    labelled(page.button, "Change to").click().run()
    labelled(page.button, "Keep").click().run()
    assert page.success[0].value == "No tag looks wrong."
    page.radio[0].set_value("Topics against skills").run()
    assert "commonest in their topic" in text_of(page)


def test_a_refit_can_be_cancelled_and_keeps_the_old_topics(open_page, fitted):
    page = show(open_page("topics", fitted), "Method")
    assert "suit this bank best" in text_of(page)
    labelled(page.button, "Find topics").click().run()
    labelled(page.button, "Cancel").click().run()
    assert jobs_of(page)[0].state == "cancelled"
    assert len(show(page, "Map").get("plotly_chart")) == 2


def test_two_problems_are_added_to_a_bank_unless_she_chooses_to_replace_it(open_page, fitted):
    page = open_page("topics", fitted)
    labelled(page.button, "Add problems").click().run()
    paste(page, "Name a rock\nName a fault")
    assert "Added: 2 problems" in text_of(page) and not page.warning
    page.radio[0].set_value(True).run()
    assert "Dropped: 365 problems" in page.warning[0].value.replace("\\", "")
    page.radio[0].set_value(False).run()
    labelled(page.button, "Add these problems").click().run()
    assert len(bank.load_bank(course_of(page))) == 367
    labelled(page.button, "Undo: Add 2 problems").click().run()
    assert "topics in 365 problems" in text_of(page)


def test_a_pasted_bank_of_three_is_kept_and_explained(open_page):
    page = open_page("topics", Course.new("Empty"))
    paste(page, "Add 2 and 3\nHalve 8\nName a rock")
    labelled(page.button, "Add these problems").click().run()
    assert jobs_of(page)[0].wait(120)
    page.run()
    assert "at least 5" in page.warning[0].value
    assert "Name a rock" in text_of(page)
    assert "two or more skills" in show(page, "Tags").info[0].value
    assert isinstance(bank.load_bank(course_of(page)), Bank)


PARTS = [
    "$",
    "$$",
    "\\",
    "\\(",
    "\\)",
    "![a](b)",
    "[a](b)",
    "<u>",
    "<x",
    "\\href{a}{b}",
    "`",
    "\n",
    " ",
    "a",
    "https://a.b",
]


@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join))
def test_no_problem_becomes_a_link_an_image_or_a_tag(text):
    markdown = problem_markdown(text)
    assert not re.search(r"\]\(|<|://|`|\$\$|\\href\{", re.sub(r"\\[^a-z]", "_", markdown))
