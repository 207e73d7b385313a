"""Formulas on one line, with brackets wherever the layout did the grouping: (a+b)/2, 2^(n+1), √(x+1)."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml import etree

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_ATOM = re.compile(
    r"\d+(?:[.,]\d+)?|[∂∆]?[^\W\d_]+[\u0300-\u036f\u20d7′]*(?:_[^\W_]+)?|.[\u0300-\u036f\u20d7]?"
)
_PRODUCT = re.compile(r"(?![dΔ].\Z)[^\W\d_]{2,3}")  # "RT", but not "dx" or "volume"
_INVISIBLE = dict.fromkeys([0x200B, 0x2061, 0x2062, 0x2063]) | {0x2064: "+"}
_ACCENTS = {
    **dict.fromkeys("^ˆ\u0302", "\u0302"),
    **dict.fromkeys("¯‾―_\u0304\u0305", "\u0304"),
    **dict.fromkeys("~˜\u0303", "\u0303"),
    **dict.fromkeys("˙.\u0307", "\u0307"),
    **dict.fromkeys("¨\u0308", "\u0308"),
    **dict.fromkeys("→\u20d7", "\u20d7"),
}
# Formula editors store slanted letters as characters of their own, which no search would match.
_SLANTED = {
    code: unicodedata.normalize("NFKC", chr(code))
    for code in (0x210E, *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C))
}
# Around a term that needs brackets only if something stands right against it.
_OPEN, _CLOSE = "\ufde0", "\ufde1"
_TERM = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_END_OF_SCRIPT = "\ufde2"
_DEEPEST = 60


def grouped(text: str) -> str:
    """In brackets, unless it is one number or name, or has them."""
    text = finished(text)
    return text if _ATOM.fullmatch(text) or _is_bracketed(text) else f"({text})"


def fraction(above: str, below: str) -> str:
    """A quotient, which `finished` sets apart from its neighbours.

    >>> finished(fraction("a+b", "2")), finished("3" + fraction("1", "2")), finished(fraction("1", "2") + "x")
    ('(a+b)/2', '3 1/2', '(1/2)x')
    """
    below = grouped(below)
    if _PRODUCT.fullmatch(below):
        below = f"({below})"
    return f"{_OPEN}{grouped(above)}/{below}{_CLOSE}"


def script(sign: str, text: str, following: str = "") -> str:
    """A power or an index, in brackets unless its end is plain from what follows.

    >>> script("^", "2", "x"), script("^", "n+1"), script("_", "2", "8")
    ('^2', '^(n+1)', '_(2)')
    """
    if _NUMBER.fullmatch(text):
        bare = not following.isdigit()
    else:
        bare = (len(text) == 1 or (sign == "_" and text.isalpha())) and not following.isalnum()
    return sign + (text if bare or _is_bracketed(text) else f"({text})")


def scripts(base: str, below: str = "", above: str = "") -> str:
    """A base with its index and power, either of which may be empty."""
    return (grouped(base) if base.strip() else "") + attached("_", below) + attached("^", above)


def attached(sign: str, text: str) -> str:
    """A power or an index inside a formula, where what follows is not yet known."""
    text = finished(text)
    if not text.strip("′″'°∘"):
        return text.replace("∘", "°")
    return script(sign, text) + _END_OF_SCRIPT


def root(radicand: str, degree: str = "") -> str:
    degree = finished(degree)
    sign = {"": "√", "2": "√", "3": "∛", "4": "∜"}.get(degree)
    return f"{sign}({finished(radicand)})" if sign else f"({finished(radicand)})^(1/{grouped(degree)})"


def accented(base: str, accent: str) -> str:
    """A base under a bar, hat or arrow, or else under any other expression."""
    return grouped(base) + _ACCENTS[accent] if accent in _ACCENTS else scripts(base, above=accent)


def matrix(rows: Iterable[Iterable[str]]) -> str:
    return "; ".join(", ".join(filter(None, map(finished, row))) for row in rows)


def binomial(above: str, below: str) -> str:
    return f"{grouped(above)} choose {grouped(below)}"


def finished(formula: str) -> str:
    """A formula built from this module's pieces, as text."""
    formula = _TERM.sub(_set_apart, formula.translate(_INVISIBLE).translate(_SLANTED))
    formula = re.sub(rf"(?<!\)){_END_OF_SCRIPT}(?=[^\W_]|\()", " ", formula).replace(_END_OF_SCRIPT, "")
    return " ".join(formula.split())


def mathml_to_text(element: "etree._Element") -> str:
    """Presentation MathML on one line.

    >>> from lxml import etree
    >>> mathml_to_text(etree.fromstring("<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>"))
    '1/2'
    """
    return finished(_mathml(element, 0))


def _mathml(element: "etree._Element", depth: int) -> str:
    tag = str(element.tag).rpartition("}")[2].rpartition(":")[2]
    if tag in ("annotation", "annotation-xml", "mphantom") or "strike" in element.get("notation", ""):
        return ""
    if depth > _DEEPEST:
        return "[formula]"
    parts = [_mathml(child, depth + 1) for child in element]
    match tag, parts:
        case "mfrac", [above, below]:
            no_bar = re.fullmatch(r"0+(?:\.0+)?[a-z]*", element.get("linethickness", ""))
            return binomial(above, below) if no_bar else fraction(above, below)
        case "msup", [base, above]:
            return scripts(base, above=above)
        case "msub" | "munder", [base, below]:
            return scripts(base, below)
        case "msubsup" | "munderover", [base, below, above]:
            return scripts(base, below, above)
        case "mover", [base, accent]:
            return accented(base, accent)
        case "mmultiscripts", [base, *rest]:
            return _multiscripts(
                base, rest, [str(child.tag).endswith("mprescripts") for child in list(element)[1:]]
            )
        case "msqrt", _:
            return root("".join(parts) or element.text or "")
        case "mroot", [radicand, degree]:
            return root(radicand, degree)
        case "mfenced", _:
            inner = (element.get("separators", ",").strip()[:1]).join(parts)
            return element.get("open", "(") + inner + element.get("close", ")")
        case "mtable", _:
            return "; ".join(parts)
        case "mtr" | "mlabeledtr", _:
            return matrix([parts])
        case "mspace", _:
            return " "
    text = element.text or ""
    if tag == "mtext" or (tag in ("mi", "mo") and len(text.strip()) > 1 and text.strip().isalpha()):
        return f" {text}{''.join(parts)} "
    return text.strip() + "".join(parts)


def _multiscripts(base: str, parts: list[str], is_divider: list[bool]) -> str:
    divide = is_divider.index(True) if True in is_divider else len(parts)
    before, after = parts[divide + 1 :], parts[:divide]
    return scripts("", *before[:2]) + scripts(base, *after[:2])


def _set_apart(found: re.Match[str]) -> str:
    before, after = (
        found.string[: found.start()][-8:].rstrip()[-1:],
        found.string[found.end() :][:8].lstrip()[:1],
    )
    against = after.isalnum() or (after and after in f"(√^_/!{_OPEN}")
    if before.isdigit() and not against and re.fullmatch(r"\d+/\d+", found[1]):
        return f" {found[1]}"  # a mixed number
    return (
        f"({found[1]})"
        if against or before.isalnum() or (before and before in f"/÷{_END_OF_SCRIPT}")
        else found[1]
    )


def _is_bracketed(text: str) -> bool:
    depth = 0
    for position, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        if depth <= 0:
            return 0 < position == len(text) - 1
    return False
