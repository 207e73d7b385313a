"""axe-core on every screen, dialog and menu, light and dark."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests import driving
from tests.browser.crawling import PAGES, screens

# What only Streamlit can mend: a rule, the elements that are let off it, and why.
STREAMLITS = (
    ("aria-dialog-name", "[data-testid=stToast]", "is labelled by an element that does not exist"),
    ("presentation-role-conflict", "[data-testid=stFileUploaderDropzone]", "has a label as well as no role"),
    (
        "scrollable-region-focusable",
        "[data-testid=stVerticalBlock][height]",
        "st.container takes no tabindex",
    ),
    (
        "color-contrast",
        "label[disabled] *",
        "WCAG exempts a disabled control, but its label is not tied to it",
    ),
)

# Colours are judged once they have stopped changing.
_AUDIT = """async (place, [options, excused]) => {
  document.getAnimations().forEach((each) => each instanceof CSSTransition && each.finish());
  const scope = place.matches("[data-testid=stMain]") ? document : place;
  const { violations } = await axe.run(scope, { ...options, resultTypes: ["violations"], elementRef: true });
  return violations.flatMap(({ id, nodes }) => nodes
    .filter(({ element }) => !excused.some(([rule, selector]) => rule === id && element.matches(selector)))
    .map((node) => `${id}: ${node.html.slice(0, 250)} in ${node.target} ${node.failureSummary}`));
}"""
_HAS_SCHEME = "(scheme) => getComputedStyle(document.querySelector('.stApp')).colorScheme === scheme"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with driving.Server(tmp_path_factory.mktemp("home")) as server:
        yield server


def violations(tab, place):
    """Every rule in the light theme, and those about colour in the dark one: on the page, or in its open menu."""
    if not tab.evaluate("'axe' in window"):
        tab.evaluate(AXE_SCRIPT)
    tab.mouse.move(0, 0)
    found = []
    for scheme, options in (("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {})):
        tab.emulate_media(color_scheme=scheme)
        tab.wait_for_function(_HAS_SCHEME, arg=scheme)
        found += [f"{scheme}, {each}" for each in place.evaluate(_AUDIT, [options, STREAMLITS])]
    return found


def violations_behind(tab, *openers):
    """In the dialog or menu that each of these opens. An opener is a locator, or the start of a button's name."""
    found, opened = [], tab.locator(":is([role=dialog], [role=menu]):visible").first
    for opener in openers:
        if isinstance(opener, str):
            opener = tab.get_by_role("button", name=re.compile(f"^{opener}")).first
        opener.click()
        opened.wait_for()
        driving.settle(tab, 200)
        found += violations(tab, opened)
        tab.keyboard.press("Escape")
        opened.wait_for(state="hidden")
        driving.settle(tab, 200)
    return found


@pytest.mark.parametrize("page", PAGES)
def test_no_screen_breaks_a_rule(server, tab, page):
    found = {each: tab.url for place in screens(tab, server.url, page) for each in violations(tab, place)}
    assert not found, "\n".join(f"{url}: {each}" for each, url in found.items())


def test_no_rule_is_broken_while_thresholds_are_tried(server, tab):
    driving.visit(tab, server.url + "skills")
    tab.get_by_role("slider", name="Good").press("PageDown")
    tab.get_by_text("More rules").click()
    driving.settle(tab)
    found = violations(tab, tab.get_by_test_id("stMain"))
    found += violations_behind(tab, "Who moves", tab.locator("td[role]").first)
    assert not found, "\n".join(found)


def test_no_rule_is_broken_in_a_dialog_or_a_menu_that_takes_steps_to_reach(home, tab):
    with driving.Server(home) as server:
        driving.visit(tab, server.url + "study?view=Follow-up quiz")
        driving.click(tab, "Draw the quiz")
        found = violations(tab, tab.get_by_test_id("stMain"))
        found += violations_behind(tab, "Download", "Rename", "Edit", "Move or remove", "Add a question")

        driving.visit(tab, server.url + "answers")
        tab.get_by_role("textbox", name="Find").fill("the")
        found += violations_behind(tab, "Grade these", "Edit question", "Add answers")
        driving.open_view(tab, "What the class said")
        found += violations_behind(tab, "Who said it")

        driving.visit(tab, server.url + "skills?exam=all")
        found += violations_behind(tab, "Exams, dates and weights")

        driving.go_to(tab, "Add files")
        driving.upload(tab, "quiz.csv", "Name,Q1 /2,Q2 /2\nAnn,2,1\nBo,0,2")
        driving.upload(tab, "test.csv", "Name,Part A /5,Part B /5,Part C /5\nAnn,2,1,4\nBo,0,2,5")
        found += violations_behind(tab, "Replace marks", "Copy tags")
        driving.open_view(tab, "Correct the reading")
        found += violations(tab, tab.get_by_test_id("stMain"))
        found += violations_behind(tab, "Row 2: Student")

        driving.visit(tab, server.url + "courses")
        found += violations_behind(tab, "New course", "Open a course file", "Rename", "Start next term")
        found += violations_behind(tab, "Download", "Erase history", "Delete")
    assert not found, "\n".join(found)
