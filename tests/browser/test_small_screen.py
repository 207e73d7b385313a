"""Labels at 1024 x 768."""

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


def test_a_topics_words_stand_whole_beside_their_bars(server, tab):
    tab.set_viewport_size(SCREENS[0])
    visit(tab, server.url + "topics")
    chart = tab.locator(".js-plotly-plot")
    left, bar = chart.bounding_box()["x"], chart.locator(".bars .point").first.bounding_box()
    words = [word.bounding_box() for word in chart.locator(".ytick text").all()]
    assert len(words) == chart.locator(".bars .point").count() > 10
    assert all(left <= word["x"] and word["x"] + word["width"] <= bar["x"] for word in words)
    assert bar["width"] > 150
