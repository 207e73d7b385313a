"""Projector mode on a small screen."""

from playwright.sync_api import expect

from eduanalytics.course.storage.shelf import FolderShelf
from tests.browser.crawling import PAGES
from tests.browser.test_lattice import SCREENS, faults
from tests.driving import settle, visit

# Text, in components and charts too, that is under 14 pixels, or off the side with no way to scroll to it.
UNREADABLE = """() => {
  const found = [];
  const scrolls = (part) => part?.nodeType === 1 && !part.matches(".stMain")
    && (getComputedStyle(part).overflowX === "auto" || scrolls(part.parentNode));
  const look = (node) => {
    if (node.nodeType !== 3) return [...(node.shadowRoot ?? node).childNodes].forEach(look);
    const part = node.parentElement;
    if (!node.data.trim() || !part?.checkVisibility() || part.closest("math, .katex")) return;
    if (parseFloat(getComputedStyle(part).fontSize) < 14) found.push(`small: ${node.data}`);
    if (part.getBoundingClientRect().right > innerWidth + 1 && !scrolls(part)) found.push(`clipped: ${node.data}`);
  };
  look(document.querySelector(".stMain"));
  return found;
}"""


def test_every_page_has_large_type_that_fits(home, server, tab):
    tab.set_viewport_size(SCREENS[0])
    visit(tab, server.url + "skills")
    assert tab.evaluate(UNREADABLE), "the search finds small type while there is some"
    tab.get_by_text("Projector mode").click()
    settle(tab)
    assert FolderShelf(home).preference("projector")
    assert tab.evaluate(UNREADABLE) == faults(tab) == []

    found = {}
    for page in PAGES:
        visit(tab, server.url + page.removeprefix("overview"))
        found[page] = tab.evaluate(UNREADABLE)
        for view in tab.get_by_role("radiogroup", name="View").first.get_by_role("radio").all()[1:]:
            view.click()
            settle(tab)
            found[page] += tab.evaluate(UNREADABLE)
    assert {page: text for page, text in found.items() if text} == {}


def test_the_longest_rule_and_link_are_not_cut_off(server, tab):
    is_cut = "parts => parts.filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.outerHTML)"
    tab.set_viewport_size(SCREENS[0])
    visit(tab, server.url + "handouts?exam=all")
    link = tab.get_by_role("link", name="No study pack is approved")
    assert link.locator("xpath=descendant-or-self::*").evaluate_all(is_cut) == []
    assert link.get_by_text("Review them").evaluate(
        "end => end.getBoundingClientRect().right <= end.closest('a').getBoundingClientRect().right"
    )
    tab.get_by_text("Projector mode", exact=True).click()
    settle(tab)
    expect(tab.get_by_role("combobox", name="Rule")).to_have_value("Every question counts")
    assert tab.get_by_role("combobox").evaluate_all(is_cut) == []
