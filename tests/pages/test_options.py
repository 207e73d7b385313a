"""The sample's review test has a wrong key and a misconception."""

import pandas as pd
import pytest

from eduanalytics.bundled import SAMPLES_FOLDER
from tests.pages.tables import shown_tables
from tests.pages.test_untagged import text_of

SHEET = pd.read_csv(SAMPLES_FOLDER / "earth_science" / "review_test.csv").iloc[1:]


def choose(page, label, value):
    return next(box for box in page.selectbox if box.label == label).set_value(value).run()


def click(page, label):
    return next(button for button in page.button if button.label == label).click().run()


@pytest.fixture
def page(open_page):
    page = choose(open_page("exam"), "Exam", "review_test")
    return click(page, "See its options, or change its key")


def test_the_overview_names_both(open_page):
    text = text_of(choose(open_page("overview"), "Exam", "review_test"))
    assert f"{(SHEET['Q7'] == 'D').sum()} of {SHEET['Q7'].count()} chose D, and they are the stronger" in text
    assert f"{(SHEET['Q12'] == 'A').sum()} of {SHEET['Q12'].count()} chose A (“Molten rock”)" in text
    assert "looks broken" not in text


def test_a_misconception_lists_its_students(page):
    listed = shown_tables(choose(page, "Question", "Q12"))[0]["Student"]
    assert listed.tolist() == SHEET["Name"][SHEET["Q12"] == "A"].tolist()


def test_another_key_is_previewed_for_the_whole_exam_then_saved_and_taken_back(page):
    click(choose(page, "Question", "Q7"), "Make D the key")
    text = text_of(choose(page, "Section", "Evening"))
    assert (
        f"In the whole exam, not only this section:**\n- The mark goes up for {(SHEET['Q7'] == 'D').sum()}"
        in text
    )
    assert len(shown_tables(page)[0]) == SHEET["Q7"].isin(["B", "D"]).sum()
    assert "Q7 was marked again: D is accepted in place of B." in text_of(click(page, "Mark Q7 again"))
    assert "marked again" not in text_of(click(page, "Go back to the file's key"))
