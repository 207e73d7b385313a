import json

import pytest
from streamlit.components.v2.bidi_component.main import _make_trigger_id

from eduanalytics.answers import Comment, Excerpt
from eduanalytics.course import Course
from eduanalytics.course.records import answers, feedback
from eduanalytics.dashboard.pages.answers.desk import VIEWS
from eduanalytics.readers import read_answers
from eduanalytics.readers.files import File
from tests.pages.pasting import paste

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
        card
        for shown in page.main.get("bidi_component")
        for card in json.loads(shown.proto.json).get("cards", ())
    ]


def text_of(card):
    return "".join(part["lead"] + "".join(run[0] for run in part["runs"]) for part in card["parts"])


def progress(page):
    return page.get("progress")[0].proto.text


def screen(page):
    return json.loads(page.main.get("bidi_component")[0].proto.json)


def trigger(page, component, event):
    states, value = page._tree.get_widget_states(), json.dumps([{"event": "event", "value": event}])
    states.widgets.add(id=_make_trigger_id(component.proto.id, "events"), json_trigger_value=value)
    assert not page._run(states).exception


def send(page, do, **fields):
    """What a key in the Grade view sends."""
    event = {"id": f"{screen(page)['handled']}+", "screen": screen(page)["screen"], "grader": "", "do": do}
    trigger(page, page.main.get("bidi_component")[0], event | {"accepted": False, "full": False} | fields)


def act(page, action):
    """Click the first card's button of that name."""
    for component in page.main.get("bidi_component"):
        for card in json.loads(component.proto.json)["cards"]:
            if action in card["actions"]:
                return trigger(page, component, {"card": card["id"], "action": action})
    raise LookupError(action)


def open_answer(page, position):
    card = cards(view(page, "Read"))[position]
    trigger(page, page.main.get("bidi_component")[0], {"card": card["id"], "part": 0})
    return page


def give(page, text, points, **fields):
    send(page, "add", text=text, points=str(points))
    send(page, "grade", ticks=[[screen(page)["added"], None]], **fields)


def notes(page):
    return [card["note"] for card in cards(view(page, "Read"))]


def test_the_sample_opens_on_answers_and_every_view_draws(open_page):
    page = open_page("answers")
    assert len(cards(page)) == 10
    assert any(run[1] for part in cards(page)[0]["parts"] for run in part["runs"])
    assert sum("missed it" in card["title"] for card in cards(view(page, "What the class said"))) == 4
    for name in VIEWS:
        view(page, name)


def test_an_empty_course_takes_pasted_answers(open_page):
    page = open_page("answers", Course.new("Geology"))
    paste(page, "=1+1")
    press(page, "Add these answers")
    assert [text_of(card) for card in cards(page)] == ["=1+1"]
    for name in VIEWS:
        view(page, name)


def test_grade_accept_edit_and_undo(open_page, course):
    page = open_answer(open_page("answers", course), 0)
    give(page, "![x](http://example.com/x.png)", "0,5")
    assert "1 of 4 answers" in progress(page)
    assert [row["name"] for row in screen(page)["rows"]] == ["Bo Quimby"]
    send(page, "accept", out=[])
    assert "2 of 4 answers" in progress(page)
    view(page, "Rubric").text_input[1].set_value("1,5").run()
    assert notes(page) == ["Points: 1.5 of 2", "Points: 1.5 of 2 · accepted suggestion", "", ""]
    press(page, "Undo")
    press(page, "Undo")
    assert notes(page) == ["Points: 0.5 of 2", "", "", ""]


def test_a_key_counts_once_and_only_on_the_screen_that_it_was_pressed_on(open_page, course):
    page = open_answer(open_page("answers", course), 2)
    before = screen(page)["screen"]
    send(page, "grade", ticks=[], id="once")
    send(page, "grade", ticks=[], id="once")
    send(page, "grade", ticks=[], screen=before)
    assert "1 of 4 answers" in progress(page) and "nothing was saved" in screen(page)["problem"]
    send(page, "undo")
    assert "0 of 4 answers" in progress(page) and screen(page)["screen"] == before


def test_one_pulled_out_comes_next_and_counts_towards_how_often_she_is_foreseen(open_page, course):
    page = open_answer(open_page("answers", course), 0)
    send(page, "grade", ticks=[], full=True)
    send(page, "accept", out=[0])
    assert screen(page)["answer"]["name"] == "Bo Quimby"
    send(page, "grade", ticks=[])
    assert "foresaw 0 of your 1" in progress(page)
    assert [card["title"] for card in cards(view(page, "Review"))] == ["Bo Quimby", "Like it: Ann Zorblat"]
    act(page, "Regrade")
    send(page, "grade", ticks=[], full=True)
    assert view(page, "Review").success
    press(page, "Undo")
    act(page, "Keep as it is")
    assert page.success and notes(page)[:2] == ["Points: 2 of 2", "Points: 0 of 2"]


@pytest.mark.parametrize(
    ("action", "note"),
    [("Keep as it is", "Points: 2 of 2 · by Jo"), ("Use this one", "Points: 1 of 2 · by Al")],
)
def test_two_graders_get_different_answers_and_a_differing_second_grade_goes_to_review(
    open_page, course, action, note
):
    first, second = view(open_page("answers", course), "Grade"), view(open_page("answers"), "Grade")
    assert screen(first)["answer"]["name"] != screen(second)["answer"]["name"]
    open_answer(first, 0), open_answer(second, 0)
    give(first, "Yes", 2, grader="Jo")
    give(second, "Partly", 1, grader="Al")
    send(first, "undo")
    assert "stands" in screen(first)["problem"]
    assert [card["note"] for card in cards(view(first, "Review"))] == [
        "Points: 2 of 2 · by Jo",
        "Points: 1 · by Al",
    ]
    act(first, action)
    assert first.success and notes(first)[0] == note


def test_a_second_tabs_rewording_keeps_the_points(open_page, course):
    feedback.add_item(course, *answers.list_questions(course), Comment("Yes", 2))
    first, second = view(open_page("answers", course), "Rubric"), view(open_page("answers"), "Rubric")
    first.text_input[1].set_value("1.5").run()
    second.text_input[0].set_value("Right").run()
    assert [box.value for box in second.text_input[:2]] == ["Right", "1.5"]


def test_a_rubric_from_the_model_answer_is_ticked_on_segments(open_page, course):
    page = view(open_page("answers", course), "Rubric")
    press(page, "Add 2 items from the model answer")
    items = screen(open_answer(page, 2))["items"]
    assert [(item["text"], item["points"]) for item in items] == [
        ("The slab is cold.", "+1"),
        ("Ask Quimby.", "+1"),
    ]
    send(page, "grade", ticks=[[item["id"], 0] for item in items])
    card = cards(view(page, "Read"))[2]
    assert (card["note"], len(card["parts"][0]["chips"])) == ("Points: 2 of 2", 2)


@pytest.mark.parametrize(("points", "is_fixed"), [(0, True), (1, True), (-0.5, False)])
def test_the_start_is_fixed_where_switching_it_would_give_full_marks_away(
    open_page, course, points, is_fixed
):
    page = view(open_page("answers", course), "Rubric")
    assert not page.radio[1].disabled
    give(open_answer(page, 0), "", points)
    assert view(page, "Rubric").radio[1].disabled == is_fixed


def test_the_model_answers_shares_are_hundredths_that_add_up(open_page, course):
    answers.edit_question(
        course, *answers.list_questions(course), model_answer="It is cold. It is old. It sinks."
    )
    page = view(open_page("answers", course), "Rubric")
    press(page, "Add 3 items from the model answer")
    assert [item["points"] for item in screen(open_answer(page, 2))["items"]] == ["+0.67", "+0.66", "+0.67"]


@pytest.mark.parametrize("whole", [True, False])
def test_items_given_to_all_add_up_spare_her_own_grades_and_teach_nothing(open_page, course, whole):
    [key] = answers.list_questions(course)
    texts = answers.load_question(course, key).answers
    excerpts = [Excerpt(one, 0, len(texts[one]), texts[one]) for one in ("90017", "90019")]
    feedback.give(course, key, excerpts[1:], Comment("No."))
    for item in (Comment("Cold", 1), Comment("Slab", 0.5), Comment("Cold", 1)):
        feedback.give_to_all(course, key, excerpts, feedback.add_item(course, key, item), whole=whole)
    assert feedback.load_grading(course, key).finished == {"90017": 1.5, "90019": 0}
    page = open_answer(open_page("answers", course), 1)
    assert screen(page)["answer"]["suggested"][0][0] == feedback.add_item(course, key, Comment("No."))
    assert view(page, "Review").success


def test_everyone_who_matches_a_search_is_graded(open_page, course):
    page = open_page("answers", course)
    page.text_input[0].set_value("slab").run()
    menu = next(one for one in page.get("popover") if "these 2" in one.proto.popover.label)
    key = menu.proto.id.split("-", 2)[2]
    page.session_state[key] = True
    next(box for box in page.run().text_input if box.label == "Points").set_value("2")
    page.session_state[key] = True
    press(page, "Give it to 2 answers")
    assert "2 of 4 answers" in progress(page)


def test_pasted_answers_continue_the_question_that_she_chooses(open_page, course):
    page = open_answer(open_page("answers", course), 0)
    give(page, "Yes", 2)
    press(page, "Add answers")
    paste(page, "Name\tQ1\nAnn Zorblat\tIt is dense.\nEd Fenn\tIt is old.")
    assert next(button for button in page.button if button.label == "Add these answers").disabled
    next(box for box in page.selectbox if box.label.startswith("Is this the saved Q1")).select_index(1).run()
    said = " ".join(each.value for each in page.markdown).replace("\\", "")
    assert "Added: Ed Fenn. Changed after grading, so their feedback moves to Review: Ann Zorblat." in said
    press(page, "Add these answers")
    assert [text_of(card) for card in cards(view(page, "Review"))] == ["The slab is cold.", "It is dense."]
    act(page, "Keep as it is")
    assert page.success and notes(page)[0] == "Points: 2 of 2"


def test_skipping_comes_round_and_grading_reaches_an_end(open_page, course):
    page, seen = view(open_page("answers", course), "Grade"), []
    for _ in range(8):
        seen.append(screen(page)["answer"]["name"])
        send(page, "skip")
    assert len(set(seen)) == 4 and seen[4:] == seen[:4]
    for _ in range(4):
        send(page, "accept" if "rows" in screen(page) else "grade", ticks=[], out=[])
    assert "4 of 4 answers" in progress(page) and "answer" not in screen(page)


def test_the_method_and_keywords_are_saved_and_move_no_feedback(open_page, course):
    feedback.give(
        course,
        *answers.list_questions(course),
        [Excerpt("90017", 0, 17, "The slab is cold.")],
        Comment("Yes", 2),
    )
    page = open_page("answers", course)
    view(page, "Method")
    next(box for box in page.selectbox if box.label == "Segments").set_value("keywords").run()
    page.multiselect[0].set_value(["cold"]).run()
    [part] = cards(view(open_page("answers"), "Read"))[0]["parts"]
    assert ([run[0] for run in part["runs"] if run[1]], part["chips"]) == (["cold"], [["+2", "Yes"]])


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

    assert [name for name in VIEWS if "quimby" not in on_screen(name)] == ["Rubric", "To marks"]
    page.toggle(key="projector").set_value(True).run()
    for name in VIEWS:
        shown = on_screen(name)
        assert not [
            word for word in ("zorblat", "quimby", "vexley", "wrenk", "90017", "90019") if word in shown
        ]
    assert "as graded" in [card["note"] for card in cards(view(page, "Review"))]


def test_review_vouches_for_no_grades_before_there_are_any(open_page, course):
    page = view(open_page("answers", course), "Review")
    assert not page.success and "until answers have been graded" in page.info[0].value
