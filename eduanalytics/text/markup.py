"""An editor's HTML as the text that a student saw."""

import html
import re

from eduanalytics.text.blocks import text_of
from eduanalytics.text.html_tags import BLOCK_TAGS, INLINE_TAGS

_NEEDS_CLOSING = frozenset("a b i q s u del strike script style svg object title math".split())
# Only attributes with values, or the few known to have none, so that "a<b and c>d" is no tag.
_ATTRIBUTE = (
    r"""\s++(?:[\w:-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++)"""
    r"|allowfullscreen|checked|controls|disabled|hidden|nowrap|reversed|data-[\w-]++)"
)
_TAG = re.compile(
    rf"<(/?)([a-z][\w:-]*+)((?:{_ATTRIBUTE}){{0,50}}+)\s*+/?>|<!--.*?(?:-->|\Z)|<!doctype[^<>]*>|<!\[[^<>]*>",
    re.IGNORECASE | re.DOTALL,
)
_PARAGRAPH = re.compile(r'<p(?: dir="\w+")?(?: style="text-align: ?\w+;?")?>|(?:<br ?/?>)?</p>')
_EMPHASIS = re.compile("</?(?:b|i|u|em|strong|span)>")
# Whatever is inside these is markup, whichever tags it uses.
_FOREIGN = frozenset({"math", "svg", "mjx-container", "script", "style"})
_ENTITY = re.compile(r"&(?:[a-zA-Z][a-zA-Z0-9]{1,31}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")


def html_to_text(markup: str) -> str:
    r"""The visible text, with a line for each paragraph, lists numbered and formulas on one line.

    Struck-out text is left out, and a picture becomes "[image]". Only the tags that editors write count
    as tags. Text with none keeps its spaces and line breaks.

    >>> html_to_text("<p>Odd is 2k+1.&nbsp;</p>\n<p>So x<sup>2</sup> is <b>odd</b>.</p>")
    'Odd is 2k+1.\nSo x^2 is odd.'
    >>> html_to_text("x < 3 and y > 2, if a<b and c>d")
    'x < 3 and y > 2, if a<b and c>d'
    """
    if markup.startswith("<p") and (text := _paragraphs_only(markup)) is not None:
        return text
    tags = _real_tags(markup) if "<" in markup else []
    if not tags:
        return _unescape(markup).replace("\xa0", " ")
    # Reading marks loads no parser until a cell needs one.
    from eduanalytics.text.html_blocks import html_blocks, parse_html

    pieces, position = ["<body>"], 0
    for tag in tags:
        pieces += [_as_text(markup[position : tag.start()]), tag[0]]
        position = tag.end()
    pieces.append(_as_text(markup[position:]))
    page = parse_html("".join(pieces))
    if page is None:
        return markup
    # Where tags break the lines, the line breaks between them are only the source's layout.
    names = {(tag[2] or "").lower() for tag in tags}
    return text_of(html_blocks(page, keep_breaks="br" not in names and BLOCK_TAGS.isdisjoint(names)))


def _paragraphs_only(markup: str) -> str | None:
    """Most cells are a paragraph or two with nothing that bears on meaning. Parsing those takes four times as long."""
    if "\xa0" in markup or "\r" in markup or "\t" in markup:
        return None
    for name in "biu":
        if f"<{name}>" in markup and f"</{name}>" not in markup:
            return None
    text = _EMPHASIS.sub("", _PARAGRAPH.sub("\r", markup.replace("\n", " ")))
    if "<" in text or "  " in text:
        return None
    lines = (_unescape(line.strip(" ")).replace("\xa0", " ").rstrip() for line in text.split("\r"))
    return "\n".join(filter(None, lines))


def _real_tags(markup: str) -> list[re.Match[str]]:
    found = list(_TAG.finditer(markup))
    closed = {tag[2].lower() for tag in found if tag[1]}
    tags, inside = [], ""
    for tag in found:
        name = (tag[2] or "").lower()
        if inside or not name or ":" in name or name in BLOCK_TAGS:
            tags.append(tag)
            inside = "" if name == inside else inside
        elif name in INLINE_TAGS and (tag[3] or name in closed or name not in _NEEDS_CLOSING):
            tags.append(tag)
            inside = name if name in _FOREIGN and name in closed and not tag[1] else ""
    return tags


def _as_text(text: str) -> str:
    return html.escape(_unescape(text), quote=False) if "&" in text or "<" in text else text


def _unescape(text: str) -> str:
    """Only whole entities, so that "R&D" and "x&notes" stay as they were typed."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text
