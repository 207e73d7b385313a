"""A parsed web page as the blocks that a browser would show. Nothing is run or fetched."""

import re
from collections.abc import Callable
from functools import partial

from lxml import etree

from eduanalytics.text import blocks
from eduanalytics.text.blocks import BASELINE, BOLD, LOWERED, RAISED, UNBOLD, Block, Role
from eduanalytics.text.formulas import mathml_to_text
from eduanalytics.text.html_tags import BLOCK_TAGS
from eduanalytics.text.symbol_fonts import in_unicode, is_symbol_font

Element = etree._Element

HEADINGS = {f"h{level}": level for level in range(1, 7)}

_ROLES = {"pre": Role.CODE, "caption": Role.CAPTION, "figcaption": Role.CAPTION} | dict.fromkeys(
    HEADINGS, Role.HEADING
)
_MARKS = {
    **dict.fromkeys(("b", "strong", "dfn"), (BOLD, UNBOLD)),
    "sup": (RAISED, BASELINE),
    "sub": (LOWERED, BASELINE),
    "q": ("“", "”"),
}
_STAND_INS = {
    **dict.fromkeys("head style noscript template s strike del".split(), ""),
    **dict.fromkeys("iframe object embed video audio".split(), blocks.OBJECT),
    **dict.fromkeys(("svg", "canvas"), blocks.IMAGE),
}
_SPECIAL = frozenset({*_STAND_INS, "img", "script", "math", "m:math", "mml:math", "mjx-container"})
_UNSEEN = re.compile(r"display:\s*none|visibility:\s*hidden|line-through")
_VERTICAL = re.compile(r"vertical-align:\s*(sup|sub)")
_FONT = re.compile(r"(?<![\w-])font-family:([^;,]*)")
_INDENT = re.compile(r"(?:padding|margin)-left:\s*(\d{2,3})px")
_INDENT_PIXELS = 30  # an editor's Indent button adds 30 or 40
_LIST_STYLE = re.compile(r"list-style(?:-type)?:\s*(lower|upper)-(alpha|latin|roman)")
_ASIDE = re.compile(r"callout|admonition|textbox|exercise|challenge|\bcard\b")
_TYPESET = frozenset({"katex", "mwe-math-element"})
# MathJax 2 and Canvas draw a formula beside its source.
_SECOND_COPY = re.compile(r"\bMathJax(?:_\w+)?\b|hidden-readable")
_FORMULA_IMAGE = re.compile(r"equation|texrender|latex|math|formula", re.I)
_MATHS = re.compile(r"[=^\\]")
_BLANK = f" \t\r\n\xa0\u200b{BOLD}{UNBOLD}{RAISED}{LOWERED}{BASELINE}"
_SPACES = re.compile(r"[ \t\r\n\f](?<! (?![ \t\r\n\f]))[ \t\r\n\f]*")  # all but a lone space
_KEPT_SPACE = re.compile(r"(?<=\s) | (?= )")
_SPACES_AROUND_MARKS = re.compile(f" ([{BOLD}{UNBOLD}]*) +")
_WIRIS_ESCAPES = str.maketrans("«»¨§", '<>"&')


def parse_html(page: str) -> etree._Element | None:
    """The tree of a page, however it breaks the rules. None if its tags nest too deeply to be read."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(page.encode(errors="replace"), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        return None
    return etree.Element("html") if root is None else root


def html_blocks(root: Element, keep_breaks: bool = False) -> list[Block]:
    """The visible text in order. With `keep_breaks`, the source's own white space counts."""
    page = _Page(keep_breaks)
    # What to do on leaving each open element.
    closers: list[list[Callable[[], object]]] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            for close in closers.pop():
                close()
            if element.tail and closers:
                page.write(element.tail)
        elif (element.tag in _SPECIAL or element.keys()) and (stand_in := _stand_in(element)) is not None:
            page.pieces.append(stand_in)
            closers.append([])
            walk.skip_subtree()
        else:
            closers.append(page.enter(element))
            if element.text:
                page.write(element.text)
    page.flush()
    return page.blocks


class _Page:
    """The blocks so far, and the state of the one being written."""

    def __init__(self, keep_breaks: bool) -> None:
        self.blocks: list[Block] = []
        self.pieces: list[str] = []
        self.keep_spaces = keep_breaks
        self.role, self.level, self.label, self.indent, self.font = Role.TEXT, 0, "", "", ""
        self.lists: list[tuple[str, int]] = []  # each open list's style and next number
        self.cell: tuple[int, int] | None = None
        self.aside = self.rows = self.asides = self.linked = 0
        self.in_link = False

    def write(self, text: str) -> None:
        if not (self.pieces or self.keep_spaces or text.strip(" \n")):
            return
        if self.keep_spaces:
            text = _KEPT_SPACE.sub("\xa0", text)
        elif "\n" in text or "\t" in text or "\r" in text:
            text = _SPACES.sub(" ", text)
        if self.in_link:
            self.linked += len("".join(text.split()))
        self.pieces.append(in_unicode(text, self.font) if self.font else text)

    def flush(self) -> None:
        if not self.pieces:
            return
        text = "".join(self.pieces)
        self.pieces.clear()
        if text.strip(_BLANK):
            text = _tidied(text)
            if self.indent:
                text = self.indent + text.replace("\n", "\n" + self.indent)
            place = len(self.lists), self.cell, self.aside
            self.blocks.append(Block(text, self.role, self.level, self.label, *place, linked=self.linked))
            self.label, self.linked = "", 0

    def enter(self, element: Element) -> list[Callable[[], object]]:
        """Take on an element's effects, and return the steps that end them."""
        tag = element.tag
        if tag == "p" and not element.keys():  # most of a page
            self.flush()
            return [self.flush]
        style = element.get("style", "")
        closers: list[Callable[[], object]] = []
        if tag in BLOCK_TAGS:
            self.flush()
            closers.append(self.flush)
            changes = self._structure(element, style, closers)
        else:
            changes = {}
            vertical = style and _VERTICAL.search(style)
            if marks := _MARKS.get(vertical[1] if vertical else tag):
                self.pieces.append(marks[0])
                closers.append(partial(self.pieces.append, marks[1]))
            elif tag == "br":
                self.pieces.append("\n")
            elif tag == "a" and element.get("href"):
                changes["in_link"] = True
        if style or tag == "font":
            font = found[1] if (found := _FONT.search(style)) else element.get("face", "")
            if font:
                changes["font"] = font if is_symbol_font(font) else ""
            if re.search(r"white-space:\s*pre(?!-line)", style):
                changes["keep_spaces"] = True
        for name, value in changes.items():
            closers.append(partial(setattr, self, name, getattr(self, name)))
            setattr(self, name, value)
        return closers

    def _structure(
        self, element: Element, style: str, closers: list[Callable[[], object]]
    ) -> dict[str, object]:
        tag, changes = element.tag, dict[str, object]()
        if tag in _ROLES:
            changes = {"role": _ROLES[tag], "level": HEADINGS.get(tag, 0), "keep_spaces": tag == "pre"}
        elif tag in ("ol", "ul"):
            self.lists.append((_list_style(element), _number(element.get("start"), 1)))
            closers.append(self.lists.pop)
        elif tag == "li":
            self.label = self._next_label(element)
            closers.append(partial(setattr, self, "label", ""))
        elif tag == "tr":
            self.rows += 1
            changes["cell"] = (self.rows, 0)
        elif tag in ("td", "th") and self.cell:
            span = min(_number(element.get("colspan"), 1), 100)
            closers.append(partial(setattr, self, "cell", (self.cell[0], self.cell[1] + span)))
        elif style and (indent := _INDENT.search(style)):
            changes["indent"] = self.indent + "    " * max(
                int(indent[1]) // 40, int(indent[1]) >= _INDENT_PIXELS
            )
        classes = element.get("class")
        if not self.aside and (tag == "aside" or (classes and _ASIDE.search(classes))):
            changes["aside"] = self.asides = self.asides + 1
        return changes

    def _next_label(self, item: Element) -> str:
        if not self.lists or not self.lists[-1][0]:
            return "•"
        style, number = self.lists[-1]
        number = _number(item.get("value"), number)
        self.lists[-1] = (style, number + 1)
        return f"{blocks.numeral(number, style)}."


def _tidied(text: str) -> str:
    """Without the spaces that a browser collapses. A no-break space is one that it shows."""
    if not text.isascii():
        text = blocks.merged(text)
        if BOLD in text and (f"{BOLD} " in text or f" {UNBOLD}" in text):
            text = _SPACES_AROUND_MARKS.sub(r" \1", text)
    if "  " in text:
        text = re.sub("  +", " ", text)
    if "\n" not in text:
        return text.lstrip(" ").replace("\xa0", " ").rstrip()
    lines = [line.strip(" ").replace("\xa0", " ").rstrip() for line in text.split("\n")]
    return "\n".join(lines).strip("\n")


def _number(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default


def _list_style(element: Element) -> str:
    if named := _LIST_STYLE.search(element.get("style", "")):
        letter = "i" if named[2] == "roman" else "a"
        return letter.upper() if named[1] == "upper" else letter
    return element.get("type", "1") if element.tag == "ol" else ""


def _stand_in(element: Element) -> str | None:
    """The text for an element whose content is not read as text, or None for any other."""
    tag = element.tag
    if tag in _SPECIAL:
        if tag == "img":
            return _image(element)
        if tag == "script":
            return _tex(element.text or "") if element.get("type", "").startswith("math/tex") else ""
        return _STAND_INS[tag] if tag in _STAND_INS else _typeset(element)
    classes = element.get("class", "")
    if _TYPESET.intersection(classes.split()):
        return _typeset(element)
    if _SECOND_COPY.search(classes):
        return ""
    if element.get("hidden") is not None or _UNSEEN.search(element.get("style", "")):
        return "" if element.find(".//math") is None else _typeset(element)
    return None


def _typeset(element: Element) -> str:
    maths = element if element.tag.endswith("math") else element.find(".//math")
    if maths is not None:
        return blocks.inline_formula(mathml_to_text(maths)) or _tex(maths.get("alttext", ""))
    picture = element.find(".//img")
    return _tex(picture.get("alt", "") if picture is not None else "")


def _image(element: Element) -> str:
    if source := element.get("data-equation-content"):
        return _tex(source)
    if mathml := element.get("data-mathml"):
        page = etree.HTML(f"<p>{mathml.translate(_WIRIS_ESCAPES)}</p>")
        return _typeset(page)
    description = element.get("alt", "").removeprefix("LaTeX: ")
    if _FORMULA_IMAGE.search(element.get("class", "")):
        return _tex(description)
    if _MATHS.search(description) and not re.search(r"[^\W\d_]{3} [^\W\d_]{2}|[:/]\S*[.\\]", description):
        return f" {_tex(description)} "
    is_emoji = 0 < len(description) < 3 and not description.isascii()
    return description if is_emoji else blocks.image(description)


def _tex(source: str) -> str:
    from eduanalytics.text.tex import tex_to_text

    return blocks.inline_formula(tex_to_text(source.strip("$ "))) or blocks.FORMULA
