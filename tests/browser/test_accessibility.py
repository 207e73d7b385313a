"""axe-core on every screen, light and dark."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests import driving
from tests.browser.crawling import PAGES, screens

# What only Streamlit can mend: a rule, the elements that are let off it, and why.
STREAMLITS = (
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
    dialog = tab.get_by_role("dialog")
    for opener in (tab.get_by_role("button", name="Who moves"), tab.locator("td[role]").first):
        opener.click()
        driving.settle(tab)
        found += violations(tab, dialog)
        tab.keyboard.press("Escape")
        dialog.wait_for(state="detached")
    assert not found, "\n".join(found)
