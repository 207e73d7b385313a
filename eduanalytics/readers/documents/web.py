"""Saved web pages and Markdown. They are only parsed: nothing is run or fetched."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import islice

from lxml import etree

from eduanalytics.errors import InputError
from eduanalytics.readers.documents.outline import (
    BOLD,
    SENTENCE_END,
    UNBOLD,
    Outline,
    is_bold_heading,
    raised,
)

Element = etree._Element

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *_HEADINGS,
    *("p", "div", "li", "dd", "dt", "td", "th", "tr", "ul", "ol", "dl", "table", "blockquote", "pre", "hr"),
    *("aside", "section", "article", "main", "header", "details", "summary", "center", "form", "body"),
}
_BOLD_TAGS = ("b", "strong", "dfn")
_NEVER_TEXT = (
    *("script", "style", "noscript", "template", "svg", "iframe", "object", "video", "audio", "canvas"),
    *("select", "textarea", "button", "dialog", "figcaption", "caption", "annotation", "annotation-xml"),
)
_FURNITURE_TAGS = {"nav", "footer", "menu", "address"}
_FURNITURE_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "dialog", "doc-noteref"}
_FURNITURE_NAMES = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navbox|navigation|menu|sidebar|breadcrumbs?|footer|masthead|toc|cookies?"
    r"|consent|share|social|advert|ads|newsletter|comments|pagination|skip|noprint|sr-only|visually-hidden"
    r"|reflist|references|footnotes?|editsection|headerlink|catlinks|printfooter|hatnote|infobox|ambox"
    r"|caption|thumbcaption|jump-link)(?:$|[\s_-])",
    re.I,
)
_ASIDE_NAMES = re.compile(r"callout|admonition|textbox|exercise|challenge|\bcard\b")
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden")
_FRONT_MATTER = re.compile(r"\A---\r?\n(?=\w+:)(?:.*\n){1,60}?---\r?\n")


@dataclass
class _Block:
    """The text met since the last block began or ended."""

    pieces: list[str] = field(default_factory=list)
    linked: int = 0


def add_markdown(outline: Outline, text: str) -> None:
    """Add a CommonMark text, without its front matter and code blocks."""
    from markdown_it import MarkdownIt

    add_html(outline, MarkdownIt().enable("table").render(_FRONT_MATTER.sub("", text)))


def add_html(outline: Outline, text: str) -> None:
    """Add a page's main text, without its menus, code blocks, captions and citation marks."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(text.encode(errors="replace"), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError("This page is damaged.", "Print it to PDF, or paste its text.", file=outline.name)
    if page is None:
        return
    outline.untitled = " ".join((page.findtext("head/title") or "").split()) or outline.untitled
    etree.strip_elements(page, "head", *_NEVER_TEXT, with_tail=False)
    content = _main_content(page)
    _empty_furniture(content)
    _add_blocks(outline, content)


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
        # A wrapper with a class such as "has-sidebar" holds the reading itself.
        named = element.keys() and _has_furniture_name(element) and 2 * _size(element) <= size()
        if element is not content and (named or _is_furniture(element)):
            element.clear(keep_tail=True)
            walk.skip_subtree()


def _is_furniture(element: Element) -> bool:
    if element.tag == "header":
        return all(element.find(f".//{tag}") is None for tag in _HEADINGS)
    if element.tag in _HEADINGS and [sibling.tag for sibling in islice(element.itersiblings(), 2)] == ["pre"]:
        return element.getprevious() is None  # the label of a code block
    if element.tag == "pre":
        # Old sites set whole readings as preformatted text; code seldom has sentences.
        return _text(element).count(". ") < 3 or element.find("code") is not None
    hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    if hidden:
        return element.find("math") is None  # hidden behind a picture of the same formula
    return element.tag in _FURNITURE_TAGS or element.get("role") in _FURNITURE_ROLES


def _has_furniture_name(element: Element) -> bool:
    # An id is often made from a heading's words, as in "social-learning", so it must match as a whole.
    named = _FURNITURE_NAMES.search(element.get("class", ""))
    return bool(named or (element.tag == "div" and _FURNITURE_NAMES.fullmatch(element.get("id", ""))))


def _add_blocks(outline: Outline, content: Element) -> None:
    block = _Block()
    asides: list[Element] = []
    level = 0
    walk = etree.iterwalk(content, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        if tag in _BLOCKS:
            _add_block(outline, block, level)
            block = _Block()
            if tag in _HEADINGS:
                level = _HEADINGS[tag] if event == "start" else 0
        if event == "end":
            if asides and asides[-1] is element:
                asides.pop()
                outline.close_aside()
            if tag in _BOLD_TAGS:
                block.pieces.append(UNBOLD)
            if element is not content:
                block.pieces.append(element.tail or "")
        elif tag in ("sup", "math"):
            block.pieces.append(_inline(element, before="".join(block.pieces[-4:])))
            walk.skip_subtree()
        else:
            if tag == "aside" or (tag in _BLOCKS and _ASIDE_NAMES.search(element.get("class", ""))):
                asides.append(element)
                outline.open_aside()
            elif tag in _BOLD_TAGS:
                block.pieces.append(BOLD)
            elif tag == "a" and element.get("href"):
                block.linked += _size(element)
            block.pieces.append(" " if tag == "br" else element.text or "")
    _add_block(outline, block, level)


def _inline(element: Element, before: str) -> str:
    if element.tag == "sup":
        return "" if element.find("a") is not None else raised(_text(element).strip(), before)
    return _formula(element)


def _formula(element: Element, depth: int = 0) -> str:
    """MathML on one line, with its powers and fractions marked."""
    if len(element) == 0 or depth > 20:
        return "".join(_text(element).split())
    parts = [_formula(child, depth + 1) for child in element]
    grouped = [part if part.isalnum() else f"({part})" for part in parts]
    if element.tag == "mfrac":
        return "/".join(grouped)
    if element.tag in ("msup", "msubsup"):
        return f"{''.join(parts[:-1])}^{grouped[-1]}"
    return f"√({''.join(parts)})" if element.tag == "msqrt" else "".join(parts)


def _add_block(outline: Outline, block: _Block, level: int) -> None:
    text = "".join(block.pieces).strip()
    if not text:
        return
    if level:
        outline.heading(text, level)
    elif is_bold_heading(text):
        outline.heading(text, len(_HEADINGS) + 1)
    elif not block.linked or not _is_menu(text, block.linked):
        outline.paragraph(text)


def _is_menu(text: str, linked: int) -> bool:
    share = linked / len("".join(text.split()))
    return share > (0.9 if SENTENCE_END.search(text[-8:]) else 0.5)
