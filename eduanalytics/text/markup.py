"""An editor's HTML as the text that a student saw."""

import html
import re

_BLOCKS = (
    "address|article|aside|blockquote|br|caption|center|dd|details|div|dl|dt|figcaption|figure|footer|h[1-6]|"
    "header|hr|li|ol|p|pre|section|summary|table|tr|ul"
)
_INLINE = (
    "a|abbr|audio|b|big|body|cite|code|col|colgroup|del|em|font|head|html|i|iframe|img|input|ins|kbd|label|link|"
    "mark|meta|nobr|q|s|samp|small|source|span|strike|strong|sub|sup|tbody|td|tfoot|th|thead|tt|u|var|video|wbr|"
    "math|semantics|mfenced|mfrac|mi|mn|mo|mover|mroot|mrow|mspace|msqrt|mstyle|msub|msubsup|msup|mtable|mtd|"
    "mtext|mtr|munder|[ovw]:[a-z]+"
)
# Only attributes with values, or the few known to have none, so that "a<b and c>d" is no tag.
_ATTRIBUTE = (
    r"""\s++(?:[\w:-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++)"""
    r"|allowfullscreen|checked|controls|disabled|hidden|nowrap|data-[\w-]++)"
)
_TAG = re.compile(rf"<(/?)({_BLOCKS}|{_INLINE})((?:{_ATTRIBUTE}){{0,50}}+)\s*+/?>", re.IGNORECASE)
_BLOCK = re.compile(_BLOCKS)
_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<!doctype[^<>]*>|<(script|style|annotation)\b[^<>]*>.*?(?:</\1\s*>|\Z)",
    re.IGNORECASE | re.DOTALL,
)
_DESCRIPTION = re.compile(r"""\s(?:data-equation-content|alt)\s*=\s*(?:"([^"]*)"|'([^']*)')""", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z][a-zA-Z0-9]{1,31}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_NEEDS_CLOSING = frozenset({"a", "b", "i", "q", "s", "u"})
_OPENERS = {"td": " ", "th": " ", "sup": "^", "sub": "_"}


def html_to_text(markup: str) -> str:
    r"""The visible text, with a line for each paragraph and an image's description in its place.

    Only the tags that editors write count as tags. Text with none keeps its spaces and line breaks.

    >>> html_to_text("<p>Odd is 2k+1.&nbsp;</p>\n<p>So x<sup>2</sup> is <b>odd</b>.</p>")
    'Odd is 2k+1.\nSo x^2 is odd.'
    >>> html_to_text("x < 3 and y > 2, if a<b and c>d")
    'x < 3 and y > 2, if a<b and c>d'
    """
    if "<" not in markup:
        return _unescape(markup)
    visible = _UNSEEN.sub("", markup)
    tags = list(_TAG.finditer(visible))
    closed = {tag[2].lower() for tag in tags if tag[1]}
    tags = [tag for tag in tags if tag[3] or tag[2].lower() in closed or tag[2].lower() not in _NEEDS_CLOSING]
    if not tags:
        return _unescape(visible)
    # Where tags break the lines, the line breaks between them are only the source's layout.
    keep_breaks = not any(_BLOCK.fullmatch(tag[2].lower()) for tag in tags)
    pieces, position = [], 0
    for tag in tags:
        between = visible[position : tag.start()]
        pieces += [between if keep_breaks else between.replace("\n", " "), _stand_in(tag)]
        position = tag.end()
        if tag[2].lower() == "pre":
            keep_breaks = not tag[1]
    pieces.append(visible[position:])
    lines = (" ".join(line.split()) for line in _unescape("".join(pieces)).split("\n"))
    return "\n".join(filter(None, lines))


def _stand_in(tag: re.Match[str]) -> str:
    name = tag[2].lower()
    if _BLOCK.fullmatch(name):
        return "\n"
    if name == "img" and (description := _DESCRIPTION.search(tag[3])):
        return f" {description[1] or description[2] or ''} "
    return "" if tag[1] else _OPENERS.get(name, "")


def _unescape(text: str) -> str:
    """Only whole entities, so that "R&D" and "x&notes" stay as they were typed."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).replace("\xa0", " ")
