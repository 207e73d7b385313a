import pytest

from eduanalytics.course import Course
from eduanalytics.course.records import readings
from eduanalytics.readers.documents import read_pasted
from tests.pages.pasting import paste

VIEWS = ("Summary", "Goals", "Map", "Compare methods", "Evaluation", "Weights", "Readings")


def shown(page):
    assert not page.exception
    assert not page.error
    kinds = (page.markdown, page.caption, page.info, page.warning, page.subheader)
    return " ".join(element.value for kind in kinds for element in kind).replace("\\", "")


def view(page, name):
    page.query_params["view"] = name
    return page.run()


def click(page, label):
    return next(button for button in page.button if button.label == label).click().run()


def course_of(*texts):
    course = Course.new("Mine")
    for text in texts:
        readings.add_reading(course, read_pasted(text))
    return course


def test_every_view_of_the_sample(open_page):
    page = open_page("summaries")
    expected = (
        "No reading covers “Explain how igneous",
        "9 of 10 goals",
        "*related to*",
        "COGENT",
        "212 words",
        "How much each feature counts",
        "8 readings",
    )
    for name, text in zip(VIEWS, expected, strict=True):
        assert text in shown(view(page, name))


def test_an_empty_course_asks_for_readings_and_takes_pasted_text(open_page):
    page = open_page("summaries", Course.new("Empty"))
    assert "Add readings" in shown(page)
    paste(page, "Faults slip in sudden jerks.")
    assert "5 words, 100% of 1 reading" in shown(click(page, "Add these readings"))


@pytest.mark.parametrize("text", ["Go.", "THE PLATES MOVE. THE PLATES MEET AT A BOUNDARY."])
def test_every_view_of_a_tiny_reading(open_page, text):
    course = course_of(text)
    readings.set_goals(course, ["Plates"])
    readings.set_reference(course, "Plates move.")
    page = open_page("summaries", course)
    for name in VIEWS:
        assert shown(view(page, name))


def test_excluding_is_shown_and_can_be_undone(open_page):
    page = open_page("summaries", course_of("Faults slip in sudden jerks."))
    assert "You excluded it" in shown(click(page, "Exclude"))
    assert "Why it was picked" in shown(click(page, "Allow again"))


def test_pins_are_kept_when_the_length_is_too_short_for_them(
    open_page,
):
    long = "Rock " + "slowly " * 70 + "bends."
    course = course_of(f"{long} Faults slip in sudden jerks.")
    readings.choose(course, long, True)
    assert "pinned sentences alone have 72 words" in shown(open_page("summaries", course))


def test_the_length_is_saved_but_trying_one_makes_no_copy_of_the_sample(open_page):
    page = open_page("summaries")
    page.select_slider[0].set_value(100).run()
    assert page.session_state["visit"].course.read_only and page.select_slider[0].value == 100
    click(page, "Pin to summary").select_slider[0].set_value(200).run()
    view(page, "Goals").segmented_control[0].set_value("Summary").run()
    assert page.select_slider[0].value == 200
    assert open_page("summaries").select_slider[0].value == 200


def test_a_second_tab_does_not_undo_the_goals_of_the_first(open_page):
    first = view(open_page("summaries", course_of("Faults slip in sudden jerks.")), "Goals")
    second = view(open_page("summaries"), "Goals")
    for page, goal in ((first, "Define a fault"), (second, "Name a wave")):
        page.text_area[0].set_value(goal)
        click(page, "Save goals")
    assert second.error and second.text_area[0].value == "Define a fault"
    assert second.code[0].value == "Name a wave"


def test_a_text_with_no_goal_in_it_stays_in_its_box(open_page):
    page = view(open_page("summaries", course_of("Faults slip in sudden jerks.")), "Goals")
    page.text_area[0].set_value("Week 3: Faults")
    assert "heading" in click(page, "Save goals").error[0].value
    assert page.text_area[0].value == "Week 3: Faults"


def test_the_method_and_its_weights_hold_for_the_summary(open_page):
    page = view(open_page("summaries"), "Weights")
    page.selectbox[0].set_value("mead").run().slider[0].set_value(3.0).run()
    assert "Made by MEAD, with your weights" in shown(page.segmented_control[0].set_value("Summary").run())
    assert not (page.selectbox or page.slider)


def test_the_map_expands(open_page):
    page = view(open_page("summaries"), "Map")
    page.selectbox[0].select("Transform boundary").run()
    assert "San Andreas" not in page.get("plotly_chart")[0].proto.spec
    assert "San Andreas" in click(page, "Expand on the map").get("plotly_chart")[0].proto.spec


def test_what_was_read_as_a_heading_is_still_said_after_a_rerun(open_page):
    page = view(open_page("summaries", course_of("Faults slip in sudden jerks.")), "Goals")
    page.text_area[0].set_value("Week 3\n- Define a fault\n- Name a wave")
    assert "not as goals: “Week 3”" in shown(click(page, "Save goals").run())
