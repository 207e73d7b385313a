"""Labels at 1024 x 768."""

import pandas as pd
from playwright.sync_api import expect

from eduanalytics.skills import Marks
from tests.browser.test_lattice import BROKEN_WORDS, SCREENS, add_course, real_test
from tests.driving import visit

OVERFLOWING = """parts => parts
  .filter((part) => part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1)
  .map((part) => part.value ?? part.textContent)"""


def test_the_tag_grid_shows_every_skill_and_each_whole_wording(shared_data, home, server, tab):
    tab.set_viewport_size(SCREENS[0])
    real = [
        add_course(home, *real_test(shared_data / "skills" / name)) for name in ("fractions", "timss2007")
    ]
    for course in (*real, "sample"):
        visit(tab, f"{server.url}upload?course={course}")
        assert tab.locator(".tag-grid").evaluate("grid => grid.scrollWidth <= grid.clientWidth")
        assert tab.locator(".skill span").evaluate_all(BROKEN_WORDS) == []
        assert tab.locator("th.skill, .wording textarea").evaluate_all(OVERFLOWING) == []
    box = tab.get_by_role("textbox", name="Wording of Q1", exact=True)
    box.fill("Read the ocean depth at a given crust age from the graph. " * 3)
    assert box.evaluate_all(OVERFLOWING) == []


def test_a_tick_reached_by_keyboard_is_never_under_the_headings(shared_data, home, server, tab):
    tab.set_viewport_size(SCREENS[0])
    course = add_course(home, *real_test(shared_data / "skills" / "timss2007"))
    visit(tab, f"{server.url}upload?course={course}")
    tab.locator(".tag-grid input").last.focus()
    for _ in range(24):
        tab.keyboard.press("ArrowUp")
        heading = tab.locator("th.skill").last.bounding_box()
        assert tab.locator(".tag-grid input:focus").bounding_box()["y"] > heading["y"] + heading["height"] - 1


def test_the_class_in_miniature_needs_no_key(home, server, tab):
    marks = pd.DataFrame({"Q1": [1, 0], "Q2": [1, None]})
    skills = pd.DataFrame({"Geometric shapes: reasoning": [1, 0], "Number": [0, 1]}, marks.columns)
    visit(tab, f"{server.url}skills?course={add_course(home, Marks.from_frame(marks), skills.astype(bool))}")
    expect(tab.locator(".whole-class span")).to_have_text(["Geometric… reasoning", "Number"])
    expect(tab.locator(".whole-class + figcaption")).to_have_text(
        "Each column is a skill set. Grey: no mark."
    )


def test_a_topics_words_stand_whole_beside_their_bars(server, tab):
    tab.set_viewport_size(SCREENS[0])
    visit(tab, server.url + "topics")
    chart = tab.locator(".js-plotly-plot")
    left, bar = chart.bounding_box()["x"], chart.locator(".bars .point").first.bounding_box()
    words = [word.bounding_box() for word in chart.locator(".ytick text").all()]
    assert len(words) == chart.locator(".bars .point").count() > 10
    assert all(left <= word["x"] and word["x"] + word["width"] <= bar["x"] for word in words)
    assert bar["width"] > 150
