"""LaTeX formulas on one line."""

import re
import unicodedata
from functools import lru_cache
from typing import Any, TypeAlias

from pylatexenc.latex2text import get_default_latex_context_db
from pylatexenc.latexwalker import (
    LatexCharsNode,
    LatexEnvironmentNode,
    LatexGroupNode,
    LatexMacroNode,
    LatexMathNode,
    LatexNode,
    LatexToken,
    LatexWalker,
)
from pylatexenc.macrospec import LatexContextDb

from eduanalytics.text import formulas
from eduanalytics.text.blocks import FORMULA

_LONGEST = 5000
_FRACTIONS = frozenset("frac dfrac tfrac cfrac nicefrac sfrac".split())
_ACCENTS = {
    "hat": "^",
    "widehat": "^",
    "bar": "¯",
    "overline": "¯",
    "tilde": "~",
    "widetilde": "~",
    "dot": ".",
    "ddot": "¨",
    "vec": "→",
    "overrightarrow": "→",
}
_STYLES = frozenset(
    "text textrm textit textbf textsf texttt textnormal emph mbox hbox mathrm mathit mathbf mathsf mathtt "
    "mathcal mathscr mathfrak boldsymbol bm pmb operatorname mathop mathbin mathrel boxed underline "
    "underbrace overbrace ensuremath substack ce si unit num".split()
)
_SILENT = frozenset(
    "left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr displaystyle textstyle "
    "scriptstyle limits nolimits nonumber notag rm bf it cal sf tt hline qedhere ! /".split()
)
_SILENT_WITH_ARGUMENT = frozenset("label tag color textcolor phantom vphantom hspace vspace cancel".split())
_FUNCTIONS = frozenset(
    "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth log ln lg exp lim limsup liminf max min "
    "sup inf det dim ker deg gcd arg Pr mod".split()
)
_SIGNS = {
    **dict.fromkeys((",", ";", ":", " ", "\n", "quad", "qquad"), " "),
    "\\": "; ",
    "|": "‖",
    "lVert": "‖",
    "rVert": "‖",
    "lvert": "|",
    "rvert": "|",
    "mid": "|",
    "colon": ":",
    "ne": "≠",
    "neq": "≠",
    "lt": "<",
    "gt": ">",
    "implies": "⇒",
    "iff": "⇔",
    "gets": "←",
    "prime": "′",
    "land": "∧",
    "lor": "∨",
    "neg": "¬",
    "lnot": "¬",
    "bot": "⊥",
    "bmod": " mod ",
    "degree": "°",
    "cdot": "·",
    "lbrace": "{",
    "rbrace": "}",
    "dotsc": "…",
    "dotsb": "…",
    "coloneqq": ":=",
}
_FENCES = {"pmatrix": "()", "bmatrix": "[]", "Bmatrix": "{}", "vmatrix": "||", "cases": "{}", "matrix": "[]"}
_NUMBER_SETS = {"R": "ℝ", "N": "ℕ", "Z": "ℤ", "Q": "ℚ", "C": "ℂ"}
_PRINTED = get_default_latex_context_db()
_PLAIN_RUN = re.compile(r"[^\\{}$%]+")
_ENVIRONMENT_EDGE = re.compile(r"\\(begin|end)\s*\{([\w* .-]+)\}")

Token: TypeAlias = "str | list[Token]"  # a character, a command with its backslash, or a group


class _UnknownCommandError(Exception):
    pass


class _Walker(LatexWalker):
    """The library's tokeniser copies the text so far for each letter, and all the rest for each environment."""

    def get_token(self, pos: int, *arguments: Any, **options: Any) -> LatexToken:
        if run := _PLAIN_RUN.match(self.s, pos):
            return LatexToken("char", run[0], pos, len(run[0]), pre_space="")
        if edge := _ENVIRONMENT_EDGE.match(self.s, pos):
            return LatexToken(f"{edge[1]}_environment", edge[2], pos, len(edge[0]), pre_space="")
        return super().get_token(pos, *arguments, **options)


@lru_cache(maxsize=4096)
def tex_to_text(source: str) -> str:
    r"""A formula's source, without its `$`, on one line. One with an unknown command is a gap.

    >>> tex_to_text(r"E = \frac{1}{2} m v^{n+1}"), tex_to_text(r"\mine{x}")
    ('E = (1/2) m v^(n+1)', '[formula]')
    """
    if not re.search(r"[\\{}&%~]", source):
        return " ".join(source.split())
    if len(source) > _LONGEST:
        return FORMULA
    try:
        return formulas.finished(_row(_tokens(parse(source)))).strip("; ")
    except (_UnknownCommandError, RecursionError):
        return FORMULA


def parse(source: str) -> list[LatexNode]:
    """No command is declared to the parser, so each one's arguments are the nodes after it."""
    return list(_Walker(source, latex_context=LatexContextDb(), tolerant_parsing=True).get_latex_nodes()[0])


@lru_cache(maxsize=4096)
def character(command: str) -> str:
    """What a command without arguments prints, such as α for "alpha". Empty if it is unknown."""
    if not command.isalpha():
        return command
    known = _PRINTED.get_macro_spec(command)
    printed = known.simplify_repl if known else ""
    return printed if isinstance(printed, str) and "%" not in printed else ""


def _row(tokens: list[Token], column_break: str = " ") -> str:
    for bar, join in ((r"\over", formulas.fraction), (r"\choose", formulas.binomial)):
        if bar in tokens:
            return join(_row(tokens[: tokens.index(bar)]), _row(tokens[tokens.index(bar) + 1 :]))
    rest, text = tokens[::-1], ""
    while rest:
        token = rest.pop()
        if isinstance(token, list) and rest[-1:] == ["^"]:
            text += formulas.scripts(_row(token))
        elif token == "&":
            text = text.rstrip() + column_break
        else:
            text += _printed(token, rest)
    return text.replace(" ;", ";")


def _tokens(nodes: list[LatexNode]) -> list[Token]:
    tokens: list[Token] = []
    for node in nodes:
        if isinstance(node, LatexCharsNode):
            tokens += node.chars
        elif isinstance(node, LatexMacroNode):
            tokens += ["\\" + node.macroname, *node.macro_post_space[:1].replace("\n", " ")]
        elif isinstance(node, LatexGroupNode | LatexMathNode):
            tokens.append(_tokens(node.nodelist))
        elif isinstance(node, LatexEnvironmentNode):
            tokens.append(f" {_environment(node)}")
    return tokens


def _environment(node: LatexEnvironmentNode) -> str:
    name = node.environmentname.rstrip("*")
    nodes = node.nodelist[1:] if name in ("array", "alignat", "alignedat") else node.nodelist
    opening, closing = tuple(_FENCES.get(name, "")) or ("", "")
    inner = _row(_tokens(nodes), ", " if opening or name == "array" else " ")
    return opening + formulas.finished(inner).strip("; ").replace(",,", ",") + closing


def _printed(token: Token, rest: list[Token]) -> str:
    """What a token prints. It takes its arguments off the end of `rest`."""
    if isinstance(token, list):
        return _row(token)
    if token.startswith("\\"):
        return _command(token[1:], rest)
    return formulas.attached(token, _argument(rest)) if token in ("^", "_") else token.replace("~", " ")


def _command(name: str, rest: list[Token]) -> str:
    if name in _FRACTIONS:
        return formulas.fraction(_argument(rest), _argument(rest))
    if name in _ACCENTS:
        return formulas.accented(_argument(rest), _ACCENTS[name])
    if name in _STYLES:
        return _argument(rest)
    if name in _SILENT_WITH_ARGUMENT:
        _argument(rest)
        return ""
    if name in _SILENT:
        if name in ("left", "right") and rest[-1:] == ["."]:
            rest.pop()
        return ""
    if name in _FUNCTIONS:
        return f" {name}" if not rest or rest[-1] in (" ", "(", "_", "^") else f" {name} "
    match name:
        case "sqrt":
            degree = _option(rest)
            return formulas.root(_argument(rest), degree)
        case "binom" | "dbinom" | "tbinom":
            return f"({formulas.binomial(_argument(rest), _argument(rest))})"
        case "overset" | "stackrel" | "underset":
            mark, base = _argument(rest), _argument(rest)
            return formulas.scripts(base, mark) if name == "underset" else formulas.scripts(base, above=mark)
        case "mathbb":
            letter = _argument(rest)
            return _NUMBER_SETS.get(letter, letter)
        case "not":
            return unicodedata.normalize("NFC", _argument(rest) + "\u0338")
        case "pmod":
            return f" (mod {_argument(rest)})"
        case "\\":
            _option(rest)
    if sign := _SIGNS.get(name) or character(name):
        return sign
    raise _UnknownCommandError(name)


def _argument(rest: list[Token]) -> str:
    while rest and rest[-1] in (" ", "\n", "\t"):
        rest.pop()
    return _printed(rest.pop(), rest) if rest else ""


def _option(rest: list[Token]) -> str:
    text = ""
    if rest[-1:] == ["["] and "]" in rest:
        rest.pop()
        while rest and (token := rest.pop()) != "]":
            text += _printed(token, rest)
    return text
