"""From a problem's text to its words, with numbers recoded by kind (Slater et al., 2017).

It has a tokeniser of its own, because signs, LaTeX and the kind of a number say what a problem is about.
"""

import re
import unicodedata
from functools import lru_cache

from eduanalytics.topics.words.maths import LONE_DOLLAR_FORMULA, plain_text

_NUMERALS = "²³¼-¾⅐-⅞"  # Python counts these among the letters.
_LETTER = rf"[^\W\d_{_NUMERALS}]"
_NUMBER = r"\d+(?:[.,]\d+)*"
# Finding is kept apart from naming: a text is scanned once, and each distinct find is named once.
_FIND = re.compile(
    rf"""
    {_LETTER}+(?:['’]{_LETTER}+|[\u0300-\u036f\u0900-\u0963]+[^\W\d_]*)*
    | \.?{_NUMBER} (?: \ ?(?: \\?% | [°º€] | /\ ?\d+ | \^\ ?\{{?\ ?\\circ | \\degree | percent\b | degrees?\b ) )?
    | \\[dt]?frac (?: \ ?\{{\ ?-?\d+\ ?\}}\ ?\{{\ ?\d+\ ?\}} | \d\d )
    | \\(?:begin|end|[hv]space|color|textcolor) \{{[^{{}}]{{0,30}}\}}
    | \\[a-z]+
    | [$€£¥]\ ?\.?{_NUMBER} | \#\ ?\d+
    | \^\{{?[23](?![\d.])
    | [<>!]=
    | [^\s\w{{}}\\$] | [{_NUMERALS}]
    """,
    re.X,
)
_NUMBER_KINDS = [
    ("‹money›", re.compile(r"[$€£¥].*\d|.*\d ?€")),
    ("‹percent›", re.compile(r".*\d ?(?:\\?%|percent)")),
    ("‹degrees›", re.compile(r".*\d ?(?:[°º]|\^.*circ|\\?degrees?)")),
    ("‹fraction›", re.compile(r".*\d ?/ ?\d+|\\[dt]?frac.+\d.*|[¼-¾⅐-⅞]")),
    ("‹number›", re.compile(r"[1-9]\d{0,2}(?:,\d{3})+|\d+(?:\.\d{3}){2,}")),
    ("‹decimal›", re.compile(r"[\d,]*\.\d+|\d+,\d+")),
    ("‹item›", re.compile(r"# ?\d+")),
    ("‹number›", re.compile(r"\d[\d.,]+|\.[\d.,]+")),
    ("‹digit›", re.compile(r"\d")),
]
_SPELLINGS = {
    "‹squared›": "^2 ^{2 ²",
    "‹cubed›": "^3 ^{3 ³",
    "‹power›": "^",
    "‹root›": r"\sqrt √",
    "‹degrees›": r"° \degree",
    "+": "+",
    "−": "− - –",
    "×": r"× * · ⋅ \times \cdot",
    "÷": r"÷ \div",
    "/": r"/ \frac \dfrac \tfrac \over",
    "=": "=",
    "<": r"< \lt \textless",
    ">": r"> \gt \textgreater",
    "≤": r"<= \le \leq \leqslant",
    "≥": r">= \ge \geq \geqslant",
    "≠": r"!= \ne \neq",
    "≈": r"\approx",
    "±": r"\pm",
    "∞": r"\infty",
    "∫": r"\int",
    "∑": r"\sum",
    "∠": r"\angle",
    "→": r"\to \rightarrow",
    "|": r"| \textbar \mid \lvert \rvert",
    "…": r"… \cdots \ldots \dots",
    "pi": "π",
    "theta": "θ",
    "mu": "μ µ",
    "sigma": "σ",
}
_SYMBOLS = {spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_LAYOUT = re.compile(
    r"\\(?:left|right|bigg?[lr]?|text\w*|math\w*|operatorname|displaystyle|rm|bf|it|emph|mbox|boxed"
    r"|q?quad|uline|underline|hline|item|newline|n|limits|.*\})"
)
_OPTION_LETTER = re.compile(r"(?<!\S)[(\[]?([a-h])[.)\]](?=\s)")
_HYPHEN = re.compile(r"-(?:(?<=[^\W\d_]{2}-)|(?=[^\W\d_]{4}))(?<=\w-)(?=[^\W\d_])")
_CHINESE_CHARACTER = re.compile(r"[\u3400-\u9fff]")


def scan(text: str) -> list[str]:
    r"""A problem's words, numbers, LaTeX commands and signs as written, in lower case.

    >>> scan(r"<b>Add</b> $\frac{1}{2}$ to 5%.")
    ['add', '\\frac{1}{2}', 'to', '5%', '.']
    """
    text = plain_text(text).lower()
    # One such letter may be a variable that ends a sentence. An "a" and a "b" label options or parts.
    if ("b." in text or "b)" in text or "b]" in text) and {"a", "b"} <= set(_OPTION_LETTER.findall(text)):
        text = _OPTION_LETTER.sub(" ", text)
    if "$" in text:
        text = text.replace("$$", " ")
        if "$" in text:
            text = LONE_DOLLAR_FORMULA.sub(_without_delimiters, text)
    if "-" in text:
        text = _HYPHEN.sub(" ", text)
    if not text.isascii():
        # Chinese has no spaces, so each character is a word, and phrases join them again.
        text = _CHINESE_CHARACTER.sub(r" \g<0> ", unicodedata.normalize("NFC", text))
    return _FIND.findall(text)


@lru_cache(maxsize=2**17)
def recode(found: str) -> str:
    r"""The word for one thing that `scan` found: empty for punctuation and layout.

    >>> [recode(found) for found in ["$2.75", "90°", "3/7", "3.14", "#4", "42", "7", r"\leq", r"\left"]]
    ['‹money›', '‹degrees›', '‹fraction›', '‹decimal›', '‹item›', '‹number›', '‹digit›', '≤', '']
    """
    if found in _SYMBOLS:
        return _SYMBOLS[found]
    if found[0].isalpha():
        return found.replace("’", "'").removesuffix("'s")
    for code, kind in _NUMBER_KINDS:
        if kind.fullmatch(found):
            return code
    if found[0] == "\\":
        return "" if _LAYOUT.fullmatch(found) else found[1:]
    return found if not found.isascii() and unicodedata.category(found[0]) == "Sm" else ""


def recoded(text: str) -> list[str]:
    """A problem's words after recoding, common words included.

    >>> recoded("3/4 + 1/2 of the 20 km")
    ['‹fraction›', '+', '‹fraction›', 'of', 'the', '‹number›', 'km']
    """
    return [word for word in map(recode, scan(text)) if word]


def _without_delimiters(formula: re.Match[str]) -> str:
    return f" {formula[1] or formula[2]} "
