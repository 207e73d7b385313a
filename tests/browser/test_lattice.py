"""What only a browser shows of the lattice and the heatmap: whether their labels can be read, and what lights up."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from eduanalytics.course import Course
from eduanalytics.course.records.exams import add_exam, set_skill_table
from eduanalytics.course.storage.shelf import FolderShelf
from eduanalytics.readers import read_marks
from eduanalytics.reports.class_report import class_report
from eduanalytics.skills import Marks, assess, build_lattice
from tests.browser.test_skills import node, open_the_papers_example
from tests.driving import choose, settle, visit

SCREENS = ({"width": 1024, "height": 768}, {"width": 1440, "height": 900})

# Given a picture and the selectors of one skill set, its words and its circle: all that is wrong with them.
FAULTS = """(picture, [sets, words, circle]) => {
  const room = picture.getBoundingClientRect(), faults = [], boxes = [];
  for (const set of picture.querySelectorAll(sets)) {
    const lines = [...set.querySelectorAll(words)].flatMap((part) => {
      const range = document.createRange();
      range.selectNodeContents(part);
      return [...range.getClientRects()].filter((box) => box.width);
    });
    if (!lines.length) faults.push(`no label: ${set.textContent}`);
    boxes.push(...lines.map((box) => [set, box, "label"]));
    boxes.push([set, set.querySelector(circle).getBoundingClientRect(), "circle"]);
  }
  boxes.forEach(([set, a, kind], place) => {
    const spill = Math.max(room.left - a.left, a.right - room.right, room.top - a.top, a.bottom - room.bottom);
    if (spill > 2) faults.push(`clipped: ${set.textContent}`);
    for (const [other, b, otherKind] of boxes.slice(0, place)) {
      const overlap = Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
      if (overlap > 1 && (set !== other || kind !== otherKind)) {
        faults.push(`${set.textContent} overprints ${other.textContent}`);
      }
    }
  });
  return faults;
}"""
BROKEN_WORDS = """headings => headings.filter((heading) => heading.checkVisibility()).flatMap((heading) =>
  [...heading.textContent.matchAll(/\\w+/g)].filter(({ 0: word, index }) => {
    const range = document.createRange(), room = heading.getBoundingClientRect();
    range.setStart(heading.firstChild, index);
    range.setEnd(heading.firstChild, index + word.length);
    const [box, more] = range.getClientRects();
    const spill = Math.max(room.left - box.left, box.right - room.right, room.top - box.top, box.bottom - room.bottom);
    return more || spill > 3;
  }).map(([word]) => word))"""


def real_test(folder):
    return read_marks(folder / "marks.csv"), pd.read_csv(folder / "skills.csv", index_col=0).astype(bool)


def add_course(home, marks, skills):
    course = Course.new("Test")
    set_skill_table(course, add_exam(course, "Test", marks), skills)
    return FolderShelf(home).add(course)


def faults(tab):
    return tab.locator(".picture").evaluate(FAULTS, ["button", ".names", ".spot svg"])


def test_every_circle_and_heading_can_be_read_on_real_tests(shared_data, home, server, tab):
    courses = {"sample": 13, "paper": 19}
    for name, circles in {"fractions": 19, "timss2007": 33, "ecpe": 7, "pisa2000": 42}.items():
        marks, skills = real_test(shared_data / "skills" / name)
        courses[add_course(home, marks, skills)] = circles
        tab.set_content(class_report(assess(marks, build_lattice(skills)), name).decode())
        assert tab.locator(".lattice").evaluate(FAULTS, ["g", ".name", "circle"]) == [], name

    for course, circles in courses.items():
        visit(tab, f"{server.url}skills?course={course}")
        for screen in SCREENS:
            tab.set_viewport_size(screen)
            settle(tab, 300)
            expect(tab.locator(".picture button")).to_have_count(circles)
            assert faults(tab) == [], (course, screen)
            assert tab.locator(".set span, .dots th").evaluate_all(BROKEN_WORDS) == [], (course, screen)
            assert tab.locator(".scroller").evaluate("box => box.scrollWidth <= box.clientWidth")
            expect(tab.get_by_role("link", name="Every student")).to_be_in_viewport()
        tab.set_viewport_size(SCREENS[0])
        tab.get_by_text("Neighbours only").click()
        settle(tab, 300)
        assert faults(tab) == [], course
        tab.get_by_text("Neighbours only").click()
        settle(tab, 300)


def test_all_that_follows_a_threshold_is_on_the_first_screen(shared_data, home, server, tab):
    strips = tab.locator(".whole-class canvas")
    for name in ("fractions", "timss2007"):
        visit(tab, f"{server.url}skills?course={add_course(home, *real_test(shared_data / 'skills' / name))}")
        before = strips.evaluate("canvas => canvas.toDataURL()")
        tab.get_by_role("slider", name="Good").press("PageDown")
        for screen in SCREENS:
            tab.set_viewport_size(screen)
            settle(tab, 300)
            bar = tab.get_by_test_id("stBottom").bounding_box()
            for part in (tab.locator(".picture"), strips, tab.get_by_text(re.compile("On . questions"))):
                box = part.bounding_box()
                assert box["y"] + box["height"] <= bar["y"], (name, screen)
        assert strips.evaluate("canvas => canvas.toDataURL()") != before

    column = tab.locator(".strips div").last
    column.click()
    expect(tab.get_by_role("combobox", name="Skill set")).to_have_value(column.get_attribute("title"))


def test_lines_join_the_circles_when_only_the_height_of_the_window_changes(server, tab):
    visit(tab, f"{server.url}skills")
    heights = set()
    for height in (768, 1000):
        tab.set_viewport_size({"width": 1366, "height": height})
        settle(tab, 300)
        lines = tab.locator(".lines path").first.evaluate("path => path.getBoundingClientRect().toJSON()")
        top, *_, bottom = (circle.bounding_box() for circle in tab.locator(".spot svg").all())
        centres = [circle["y"] + circle["height"] / 2 for circle in (top, bottom)]
        assert [lines["top"], lines["bottom"]] == pytest.approx(centres, abs=1)
        heights.add(lines["height"])
    assert len(heights) == 2


def test_pointing_lights_paths_skills_and_the_column_without_the_server(server, tab):
    tab.set_viewport_size(SCREENS[0])
    open_the_papers_example(tab, server)
    lit = tab.locator(".picture button.lit")
    tab.evaluate("sent = 0")
    node(tab, r"Mental \+ Numerical").hover()
    skill_sets = {title.split(":")[0] for title in lit.evaluate_all("all => all.map((one) => one.title)")}
    every = tab.locator(".picture button").evaluate_all("all => all.map((one) => one.title.split(':')[0])")
    harder = {label for label in every if "Mental" in label and "Numerical" in label}
    assert skill_sets == {"All questions", "Mental", "Numerical"} | harder
    expect(tab.locator(".key .lit")).to_have_text(["Men Mental", "Num Numerical"])
    expect(tab.locator("path.lit")).to_have_attribute("d", re.compile("^(M[^M]+){5,}$"))
    expect(tab.locator("th.set[data-lit] span")).to_have_text("Mental + Numerical")
    expect(tab.locator("td[role][data-lit]")).to_have_count(5)
    expect(tab.locator(".strips .lit")).to_have_attribute("title", "Mental + Numerical")
    tab.mouse.move(0, 0)
    expect(lit).to_have_count(0)
    expect(tab.locator("td[role]").first).to_have_css("opacity", "1")

    # The last circle's column is on the heatmap's second page.
    tab.locator(".picture button").nth(-2).focus()
    tab.keyboard.press("Tab")
    expect(tab.locator("th.set[data-lit] span")).to_have_text(every[-1])
    assert tab.evaluate("sent") == 0
    tab.get_by_role("link", name="Every student").click()
    expect(tab.get_by_role("rowheader", name="S1")).to_be_in_viewport()


@pytest.mark.parametrize("page", ["students?view=One+student", "skills"])
def test_a_dialog_opens_again_at_the_first_click(page, server, tab):
    visit(tab, server.url + page)
    target = tab.locator("td[role]").first if page == "skills" else node(tab, "Graphs")
    for _ in range(2):
        target.click()
        expect(tab.get_by_role("dialog")).to_contain_text("questions passed")
        tab.keyboard.press("Escape")
        expect(tab.get_by_role("dialog")).to_have_count(0)


def test_bars_stand_in_for_a_flat_lattice(home, server, tab):
    marks = Marks.from_frame(pd.DataFrame({"Q1": [1, 1], "Q2": [0, 1], "Q3": [0, 0]}, ["Ann", "Bo"]))
    skills = pd.DataFrame({"Maps": [True, True, False], "Units": [False, False, True]}, marks.earned.columns)
    course = add_course(home, marks, skills)
    bars = tab.locator(".bars button")
    visit(tab, f"{server.url}skills?course={course}")
    expect(bars.locator("b")).to_have_text(["▲ 0 ● 0 ▼ 2", "▲ 1 ● 1 ▼ 0"])
    assert faults(tab) == []
    visit(tab, f"{server.url}students?course={course}&view=One+student")
    expect(bars.locator("b")).to_have_text(["▼ 0 of 1 question", "● 1 of 2 questions"])
    expect(bars.last).to_have_accessible_name("Maps: average, 1 of 2 questions; class 75%")
    bars.last.click()
    expect(tab.get_by_role("dialog")).to_contain_text("Ann: Maps")


def test_a_large_lattice_leads_the_heatmap_to_what_is_chosen(home, server, tab):
    rng = np.random.default_rng(1)
    skills = pd.DataFrame(rng.random((60, 12)) < 0.3).add_prefix("Skill ").add_prefix("Q", axis=0)
    marks = Marks.from_frame(pd.DataFrame(rng.integers(2, size=(9, 60)), columns=skills.index))
    labels = [concept.label for concept in build_lattice(skills).parameters]
    visit(tab, f"{server.url}skills?course={add_course(home, marks, skills)}")
    expect(tab.get_by_text(f"One of {len(labels)} skill sets")).to_be_visible()
    choose(tab, "Skill set", labels[-1])
    expect(tab.locator(".set span").last).to_have_text(labels[-1])
    assert faults(tab) == []


@pytest.mark.parametrize(
    ("page", "chart", "box"),
    [("exam", "questions", "Question"), ("summaries?view=Map", "map", "Concept")],
)
def test_a_point_of_a_chart_can_be_chosen_again(page, chart, box, server, tab):
    visit(tab, server.url + page)
    field = tab.get_by_role("combobox", name=box, exact=True)
    expect(field).not_to_have_value("")
    first, chosen = field.input_value(), set()
    for _ in range(3):
        tab.locator(f".st-key-{chart} .trace").last.locator(".point").nth(3).click(force=True)
        expect(field).not_to_have_value(first)
        settle(tab)
        chosen.add(field.input_value())
        choose(tab, box, first)
    assert len(chosen) == 1
