"""A problem's markup, read as prose and LaTeX. Nothing here lets a tag or an address through as markup."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import lxml.html

from eduanalytics.text.blocks import IMAGE, has_gap
from eduanalytics.text.markup import html_to_text

# Lengths are bounded so that delimiters which never close cost linear time.
_MATHML = re.compile(r"<(?:\w+:)?math\b(?:(?!<(?:\w+:)?math\b).){0,20000}?</(?:\w+:)?math>", re.I | re.S)
_NAMESPACE = re.compile(r"(</?)\w+:")
_SCRIPT = re.compile(r"<(sup|sub)>([^<>]{1,40})</\1>", re.I)
_EQUATION_IMAGE = re.compile(
    r'<img\b[^<>]{0,4000}?\bdata-equation-content="([^"]{1,2000})"[^<>]{0,4000}>', re.I
)
_IMAGE = re.compile(
    r"<(?:img|svg)\b[^<>]*>|!\[[^\[\]]{0,300}\]\([^()]*\)|##[\w. -]{1,80}\.(?:gif|png|jpe?g|svg)(?:##)?"
    r"|\\includegraphics(?:\[[^\[\]]{0,200}\])?\{[^{}]*\}|\[image\]",
    re.I,
)
_IMAGE_SIGNS = ("<", "![", IMAGE, "##", "\\includeg")

# Exports write a line break as a backslash and an n. The group matches where those two mean something else.
_TYPED_BREAK = re.compile(
    r"""( <(?:pre|code)\b.{0,2000}?</(?:pre|code)> | `[^`]{1,500}`  # code
    | (?<!\w)"[^"\n]{0,200}"(?!\w) | (?<!\w)'[^'\n]{0,80}'(?!\w)  # a string
    | (?:\b[A-Z]:|\.\.)\\(?!n[^a-z])\S+ | \\\\  # a path, or a new row in LaTeX
    | (?<=[a-z]\ )\\n(?=[,.?)]|\ [a-z]|\Z)  # the sign as a word of the sentence
    | \\n(?:e|eq|eg|i|u|ot|otin|abla|mid|atural|exists|[ew][aw]rrow|[lg]eq(?:slant)?|less|gtr|sim|cong|parallel
        |su[bp]seteq|(?:[Ll]eft|[Rr]ight|[Ll]eftright)arrow|ew(?:line|page|command)|o(?:indent|number|limits|rmalsize)
        |icefrac|um(?=\{)|orm(?=\{))(?![a-zA-Z])
    ) | \\r(?=\\n) | \\n""",
    re.X | re.S,
)

# A lone $ follows Pandoc's rule, which leaves "$5 and $10" as money: no space just inside, no digit just after.
_LONE_DOLLARS = r"(?<!\\)\$(?:((?!\s)(?:\\.|[^$\\]){1,1000})(?<!\s)| ([^$]{1,200}) )\$(?!\d)"
LONE_DOLLAR_FORMULA = re.compile(_LONE_DOLLARS, re.S)
_FORMULA = re.compile(
    rf"\$\$(.{{0,2000}}?)\$\$|\\\(((?:(?!\\\().){{1,2000}}?)\\\)|\\\[((?:(?!\\\[).){{1,2000}}?)\\\]|{_LONE_DOLLARS}",
    re.S,
)

_MATHML_TEMPLATES = {
    "mfrac": r"\frac{{{}}}{{{}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "msup": "{{{}}}^{{{}}}",
    "mover": "{{{}}}^{{{}}}",
    "msub": "{{{}}}_{{{}}}",
    "munder": "{{{}}}_{{{}}}",
    "msubsup": "{{{}}}_{{{}}}^{{{}}}",
    "munderover": "{{{}}}_{{{}}}^{{{}}}",
}
_LATEX_ESCAPES = str.maketrans({sign: "\\" + sign for sign in "{}$%#"} | {"&": r"\&amp;", "<": "&lt;"})


class Piece(NamedTuple):
    """A stretch of a problem: prose, or LaTeX without its delimiters."""

    text: str
    is_maths: bool


def plain_text(text: str, image: str = " ") -> str:
    r"""A problem without its HTML. MathML becomes LaTeX, and each image becomes `image`.

    >>> plain_text("<p>Halve <math><mfrac><mn>3</mn><mi>x</mi></mfrac></math>.</p>")
    'Halve $$\\frac{3}{x}$$.'
    >>> plain_text("x < 3 and y > 2")
    'x < 3 and y > 2'
    """
    if "\\n" in text:
        text = _TYPED_BREAK.sub(lambda found: found[1] or "\n" * found[0].endswith("n"), text)
    if "<" in text:
        text = _MATHML.sub(_mathml_as_latex, text)
        text = _EQUATION_IMAGE.sub(r"$$\1$$", text)
        text = _SCRIPT.sub(
            lambda match: f"$${'^' if match[1].lower() == 'sup' else '_'}{{{match[2]}}}$$", text
        )
    for sign in _IMAGE_SIGNS:
        if sign in text:
            text = _IMAGE.sub(image, text)
            break
    return html_to_text(text) if "<" in text or "&" in text else text


def has_image(text: str) -> bool:
    """Whether a problem refers to an image in HTML, Markdown or LaTeX, or lacks a part that its file had."""
    return has_gap(text) or _IMAGE.search(text) is not None


def pieces(text: str) -> list[Piece]:
    """A problem as prose and formulas, in order, for showing.

    >>> [tuple(piece) for piece in pieces("Pens cost $2 and $3. Solve $2x = 6$")]
    [('Pens cost $2 and $3. Solve ', False), ('2x = 6', True)]
    """
    return [piece for piece in _split(plain_text(text, image=f" {IMAGE} ")) if piece.text]


def _split(text: str) -> Iterator[Piece]:
    end = 0
    for match in _FORMULA.finditer(text):
        yield Piece(text[end : match.start()], False)
        yield Piece("".join(match.groups("")).strip(), True)
        end = match.end()
    yield Piece(text[end:], False)


def _mathml_as_latex(match: re.Match[str]) -> str:
    root = lxml.html.fragment_fromstring(_NAMESPACE.sub(r"\1", match[0]), create_parent=True)
    return f"$${_latex(root)}$$"


def _latex(node: lxml.html.HtmlElement) -> str:
    """One MathML element as LaTeX, still escaped as HTML. The parser bounds the depth."""
    if not isinstance(node.tag, str) or node.tag.startswith("annotation"):
        return ""
    parts = [_latex(child) for child in node]
    template = _MATHML_TEMPLATES.get(node.tag, "")
    if template and len(parts) == (3 if node.tag in ("msubsup", "munderover") else 2):
        return template.format(*parts)
    inner = " ".join(filter(None, [(node.text or "").strip().translate(_LATEX_ESCAPES), *parts]))
    wrappers = {"msqrt": r"\sqrt{{{}}}", "mtext": r"\text{{{}}}", "mfenced": "({})"}
    return wrappers.get(node.tag, "{}").format(inner)
