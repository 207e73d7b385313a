"""Saved web pages. They are only parsed: nothing is run or fetched."""

import re
from functools import cache
from itertools import islice

from lxml import etree

from eduanalytics.errors import InputError
from eduanalytics.readers.documents.content import Content
from eduanalytics.readers.documents.shapes import SENTENCE_END
from eduanalytics.readers.documents.sizes import check_html
from eduanalytics.text.blocks import Block, Role
from eduanalytics.text.html_blocks import HEADINGS, Element, html_blocks, parse_html

_CONTROLS = ("select", "textarea", "button", "dialog")
_FURNITURE_TAGS = {"nav", "footer", "menu", "address"}
_SUSPECT_TAGS = {*_FURNITURE_TAGS, *HEADINGS, "header", "sup"}
_FURNITURE_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "dialog", "doc-noteref"}
_FURNITURE_NAMES = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navbox|navigation|menu|sidebar|breadcrumbs?|footer|masthead|toc|cookies?"
    r"|consent|share|social|advert|ads|newsletter|comments|pagination|skip|noprint|sr-only|visually-hidden"
    r"|reflist|references|footnotes?|editsection|headerlink|catlinks|printfooter|hatnote|infobox|ambox"
    r"|sidenote|marginnote|caption|thumbcaption|jump-link)(?:$|[\s_-])",
    re.I,
)


def read_html(text: str, name: str, as_reading: bool = False) -> Content:
    """All that a page shows or, as a reading, its main text without menus, banners and footers."""
    check_html(text, name)
    page = parse_html(text)
    if page is None:
        raise InputError("This page is damaged.", "Print it to PDF, or paste its text.", file=name)
    tab_title = " ".join((page.findtext("head/title") or "").split())
    if as_reading:
        etree.strip_elements(page, "head", "style", *_CONTROLS, with_tail=False)
        for script in page.iter("script"):
            script.text = script.text if "math" in script.get("type", "") else None
        page = _main_content(page)
        _empty_furniture(page)
        for element in page.iter("pre"):
            # Old sites set whole readings as preformatted text; code seldom has sentences.
            if _text(element).count(". ") >= 3 and element.find("code") is None:
                element.tag = "p"
    blocks = html_blocks(page)
    for block in blocks if as_reading else ():
        if block.role is Role.TEXT and block.linked and _is_menu(block):
            block.role = Role.FURNITURE
    return Content(blocks, tab_title=tab_title)


def _text(element: Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def _size(element: Element) -> int:
    return len("".join(_text(element).split()))


def _main_content(page: Element) -> Element:
    for path, least_share in ((".//main", 0.1), (".//*[@role='main']", 0.1), (".//article", 0.5)):
        found = page.findall(path)
        if len(found) == 1 and _size(found[0]) > least_share * _size(page):
            return found[0]
    return page


def _empty_furniture(content: Element) -> None:
    size = cache(lambda: _size(content))
    walk = etree.iterwalk(content, events=("start",))
    for _, element in walk:
        if element is content or not (element.tag in _SUSPECT_TAGS or element.keys()):
            continue
        # A wrapper with a class such as "has-sidebar" holds the reading itself.
        if (_has_furniture_name(element) and 2 * _size(element) <= size()) or _is_furniture(element):
            element.clear(keep_tail=True)
            walk.skip_subtree()


def _is_furniture(element: Element) -> bool:
    if element.tag == "header":
        return all(element.find(f".//{tag}") is None for tag in HEADINGS)
    if element.tag in HEADINGS and [sibling.tag for sibling in islice(element.itersiblings(), 2)] == ["pre"]:
        return element.getprevious() is None  # the label of a code block
    if element.tag == "sup":
        return element.find("a") is not None  # a note's number
    return element.tag in _FURNITURE_TAGS or element.get("role") in _FURNITURE_ROLES


def _has_furniture_name(element: Element) -> bool:
    classes = element.get("class", "")
    if classes and _FURNITURE_NAMES.search(classes):
        return True
    # An id is often made from a heading's words, as in "social-learning", so it must match as a whole.
    is_box = element.tag == "div" and "section" not in classes
    return is_box and bool(_FURNITURE_NAMES.fullmatch(element.get("id", "")))


def _is_menu(block: Block) -> bool:
    if 4 * block.linked < len(block.marked):
        return False
    text = block.text
    return block.linked > (0.9 if SENTENCE_END.search(text[-8:]) else 0.5) * len("".join(text.split()))
