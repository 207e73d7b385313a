import json

import pytest

from eduanalytics.answers import Comment, Excerpt
from eduanalytics.course import Course
from eduanalytics.course.records import answers, feedback
from eduanalytics.dashboard.pages.answers.desk import VIEWS
from eduanalytics.readers import read_answers
from eduanalytics.readers.answers.sources import read_pasted
from eduanalytics.readers.files import File

CLASS = """Name,ID,Q1: Why does Zorblat's slab sink? (2 pts)
Model answer,,The slab is cold. Ask Quimby.
Ann Zorblat,90017,The slab is cold.
Bo Quimby,90018,the slab is cold
Cy Vexley,90019,Quimby and Ann Zorblat (90017) said so. Quimby knows.
Di Wrenk,90020,
"""


@pytest.fixture
def course():
    course = Course.new("Geology")
    answers.add_answers(course, read_answers(File("a.csv", CLASS.encode())))
    return course


def view(page, name):
    page.segmented_control[0].set_value(name).run()
    assert not page.exception and not page.error
    return page


def press(page, label):
    next(button for button in page.button if label in button.label).click().run()
    assert not page.exception


def cards(page):
    return [
        card for shown in page.main.get("bidi_component") for card in json.loads(shown.proto.json)["cards"]
    ]


def text_of(card):
    return "".join(part["lead"] + "".join(run[0] for run in part["runs"]) for part in card["parts"])


def progress(page):
    return page.get("progress")[0].proto.text


def give(page, text, points):
    next(box for box in page.text_input if box.label.startswith("Comment on")).set_value(text)
    page.number_input[0].set_value(points)
    press(page, "Give")


def test_the_sample_opens_on_answers_and_every_view_draws(open_page):
    page = open_page("answers")
    assert len(cards(page)) == 10
    assert any(run[1] for part in cards(page)[0]["parts"] for run in part["runs"])
    assert sum("missed it" in card["title"] for card in cards(view(page, "What the class said"))) == 4
    for name in VIEWS:
        view(page, name)


def test_an_empty_course_takes_pasted_answers(open_page):
    page = open_page("answers", Course.new("Geology"))
    page.text_area[0].set_value("=1+1").run()
    press(page, "Add these answers")
    assert [text_of(card) for card in cards(page)] == ["=1+1"]
    for name in VIEWS:
        view(page, name)


def test_grade_accept_edit_and_undo(open_page, course):
    page = view(open_page("answers", course), "Grade")
    give(page, "![x](http://example.com/x.png)", 2)
    assert "1 of 4 answers" in progress(page)
    press(page, "Accept it")
    assert "2 of 4 answers" in progress(page)
    assert any(r"\!\[x\]" in button.label for button in page.button)
    view(page, "Comments").number_input[0].set_value(1.5).run()
    assert [card["note"] for card in cards(view(page, "Read"))] == ["Points: 1.5 of 2"] * 2 + [""] * 2
    press(page, "Undo")
    press(page, "Undo")
    assert [card["note"] for card in cards(page)] == ["Points: 2 of 2", "", "", ""]


def test_a_second_tabs_grade_is_refused_and_its_rewording_keeps_the_points(open_page, course):
    first, second = view(open_page("answers", course), "Grade"), view(open_page("answers"), "Grade")
    give(first, "Yes", 2)
    give(second, "No", 0)
    assert second.error and [part["comment"] for part in cards(second)[0]["parts"]] == ["Yes"]
    view(second, "Comments")
    view(first, "Comments").number_input[0].set_value(1.5).run()
    second.text_input[0].set_value("Right").run()
    assert (second.text_input[0].value, second.number_input[0].value) == ("Right", 1.5)


def test_pasted_answers_continue_the_question_that_she_chooses(open_page, course):
    page = view(open_page("answers", course), "Grade")
    give(page, "Yes", 2)
    press(page, "Add answers")
    page.text_area[0].set_value("Name\tQ1\nAnn Zorblat\tIt is dense.\nEd Fenn\tIt is old.").run()
    assert next(button for button in page.button if button.label == "Add these answers").disabled
    next(box for box in page.selectbox if box.label.startswith("Is this the saved Q1")).select_index(1).run()
    said = " ".join(each.value for each in page.markdown).replace("\\", "")
    assert "Added: Ed Fenn. Changed after grading, so their feedback moves to Review: Ann Zorblat." in said
    press(page, "Add these answers")
    assert [text_of(card) for card in cards(view(page, "Review"))] == ["The slab is cold.", "It is dense."]


def test_skipping_comes_round_and_grading_reaches_an_end(open_page, course):
    page, seen = view(open_page("answers", course), "Grade"), []
    for _ in range(8):
        seen.append(cards(page)[0]["title"])
        press(page, "Skip")
    assert {"Ann Zorblat", "Cy Vexley", "Di Wrenk"} == set(seen[4:])
    for _ in range(5):
        if not page.success:
            press(page, "Accept" if any("Accept" in button.label for button in page.button) else "No points")
    assert "4 of 4 answers" in progress(page)


def test_a_segment_is_split_while_grading(open_page):
    course = Course.new("Geology")
    [question_id] = answers.add_answers(course, read_pasted("The slab is cold. It sinks."))
    feedback.set_cuts(course, question_id, "Answer 1", [0])
    page = view(open_page("answers", course), "Grade")
    press(page, "Split")
    assert [part["chosen"] for part in cards(page)[0]["parts"]] == [True, False]
    press(page, "Finish this answer")
    assert "1 of 1 answer" in progress(page)


def test_the_method_and_keywords_are_saved_and_move_no_feedback(open_page, course):
    page = view(open_page("answers", course), "Grade")
    give(page, "Yes", 2)
    next(box for box in page.selectbox if box.label == "Segments").set_value("keywords").run()
    page.multiselect[0].set_value(["cold"]).run()
    [part] = cards(view(open_page("answers"), "Read"))[0]["parts"]
    assert ([run[0] for run in part["runs"] if run[1]], part["comment"]) == (["cold"], "Yes")


def test_projector_mode_hides_names_in_every_view(open_page, course):
    [question_id] = answers.list_questions(course)
    for student, text, points in (
        ("90017", "The slab is cold.", 2),
        ("90018", "the slab is cold", 1),
        ("90019", "Quimby", 0),
    ):
        feedback.give(
            course, question_id, [Excerpt(student, 0, len(text), text)], Comment("As Vexley said", points)
        )
    answers.add_answers(course, read_answers(File("a.csv", CLASS.replace("knows", "is sure").encode())))
    page = open_page("answers", course)

    def on_screen(name):
        return " ".join(str(getattr(node, "proto", "")) for node in view(page, name)._tree).lower()

    assert all("quimby" in on_screen(name) for name in VIEWS)
    page.toggle(key="projector").set_value(True).run()
    for name in VIEWS:
        shown = on_screen(name)
        assert not [
            word for word in ("zorblat", "quimby", "vexley", "wrenk", "90017", "90019") if word in shown
        ]
    assert "as graded" in [card["note"] for card in cards(view(page, "Review"))]
