"""Markdown, as site generators and notebooks extend it. Formulas are shielded from Markdown's rules."""

import html
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from eduanalytics.readers.documents.content import Content
from eduanalytics.readers.documents.sizes import check_text
from eduanalytics.readers.documents.web import read_html
from eduanalytics.text.blocks import OBJECT, REFERENCE, TEX, UNTEX
from eduanalytics.text.stop_words import STOP_WORDS

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=]|#|\1)((?:.*\n){0,200}?)(?:\1|\.\.\.)[ \t]*\n"
)
_TITLE = re.compile(r"""^title ?[:=][ \t]*(["']?)([^>|\s].*?)\1[ \t]*$""", re.M)
# Jekyll, Hugo, Pandoc, kramdown and MyST. Code is matched only to be passed over.
_SITE_MARKUP = re.compile(
    r"(?=[ \t{`~\[:+(])(?:"  # how each of these begins, which spares most characters the rest
    r"(?P<reference>\{(?:ref|numref|eq|doc)\}`[^`\n]*`)|(?P<math>\{math\}`[^`\n]*`)"
    r"|[ ]?(?:\{cite[:\w]*\}`(?P<cited>[^`\n]*)`|\[-?@(?P<source>[^\[\]\n]*)\])|`[^`\n]+`\{=\w+\}"
    r"|\{[a-z-]{2,12}\}`(?P<term>[^`\n<]*)[^`\n]*`"
    r"|(?P<code>^[ \t]*(?P<fence>`{3,}|~{3,})(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)|`[^`\n]+`)"
    r"|(?P<highlight>\{%-? *(?:end)?highlight[^%]*%\})|\{%(?s:.{0,3000}?)%\}|\{\{[<%](?s:.{0,1000}?)[>%]\}\}"
    r"|(?P<variable>(?<![(\"'/:])(?<!: )\{\{ *(?:site|page|include)\.[^{}]*\}\})"
    r"|\{\{(?: *(?:site|page|include)\.| [^{}]*\|)[^{}]*\}\}|\{:[^{}\n]*\}"
    r"|(?<=[\s)\]])\{(?:[#.][a-zA-Z]|(?:alt|width|height)=)[^{}]{0,2000}\}"
    r"|^[ \t]*(?::{3,}|\+\+\+).*$|^\([\w:.-]+\)=[ \t]*$|^\[(?:TOC|\[_TOC_\])\]$)",
    re.M,
)
_LONGEST_STOP_WORD = 20
_SITE_LINE = re.compile(r":::|\+\+\+|\)=|TOC")
_DELIMITED_FORMULA = re.compile(
    r"\\\(((?:(?!\\\().){1,2000}?)\\\)|\\\[(?=[^\]]{0,200}[=^_])(.{1,2000}?)\\\]"
    r"|\$ (?=[^$\n]{0,200}[=^\\])([^$\n]{1,300}) \$",
    re.S,
)
_OPERATOR = re.compile(r"(?<=[\w)])\*\*?(?=[\w(])", re.ASCII)
_PROSE_DIRECTIVE = re.compile(
    r"\{(?:note|tip|hint|important|warning|caution|attention|danger|admonition|seealso|margin|sidebar|prf:\w+)\}"
)
_DIRECTIVE_OPTION = re.compile(r"^:[\w-]+:.*\n", re.M)
_EXTENSIONS: dict[str, Callable[[MarkdownIt], object]] = {
    "|": lambda markdown: markdown.enable("table"),
    "~~": lambda markdown: markdown.enable("strikethrough"),
    "$": partial(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True),
    "\\begin": amsmath_plugin,
    "$ ": lambda markdown: markdown.inline.ruler.before("escape", "spaced_formula", _delimited_formula),
    "\\": lambda markdown: markdown.inline.ruler.before("escape", "bracketed_formula", _delimited_formula),
    "*": lambda markdown: markdown.inline.ruler.before("emphasis", "operator", _operator),
    "[^": partial(footnote_plugin, inline=False),
    "!!!": admon_plugin,
}


def read_markdown(text: str, name: str, as_reading: bool = False) -> Content:
    """The text as its site would show it, with the title from its front matter."""
    check_text(text, name)
    front = _FRONT_MATTER.match(text)
    title = _TITLE.search(front[2]) if front else None
    page = _html(text[front.end() if front else 0 :])
    return replace(read_html(page, name, as_reading), title=title[2] if title else "")


def _shown(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "code" | "term":
            return found[found.lastgroup]
        case "cited" | "source" if _is_noun(found):
            return f" &#91;{found[found.lastgroup]}]"  # No bracket of Markdown's, which could start a link.
        case "math":
            return f"\\({found[0][7:-1]}\\)"
        case "highlight":
            return "\n```\n"
    return {"reference": REFERENCE, "variable": OBJECT}.get(found.lastgroup or "", "")


def _is_noun(citation: re.Match[str]) -> bool:
    """Whether its sentence needs a citation, as in "taken from [@reid]"."""
    before = citation.string[max(citation.start() - _LONGEST_STOP_WORD, 0) : citation.start()].lower().split()
    return any(word in words for word in before[-1:] for words in STOP_WORDS.values())


def _html(text: str, in_directive: bool = False) -> str:
    if "{" in text or "@" in text or _SITE_LINE.search(text):
        text = _SITE_MARKUP.sub(_shown, text)
    # Each extension slows every line, so only those that the text may use are switched on.
    signs = frozenset(sign for sign in _EXTENSIONS if sign in text)
    return str(_renderer(signs).render(text, {"in_directive": in_directive}))


@cache
def _renderer(signs: frozenset[str]) -> MarkdownIt:
    markdown = MarkdownIt()
    for sign, extension in _EXTENSIONS.items():
        if sign in signs:
            extension(markdown)
    for token in ("math_inline", "math_inline_double"):
        markdown.add_render_rule(token, lambda _, tokens, at, *__: _formula(tokens[at].content))
    for token in ("math_block", "math_block_label", "amsmath"):
        markdown.add_render_rule(token, lambda _, tokens, at, *__: f"<p>{_formula(tokens[at].content)}</p>")
    markdown.add_render_rule("fence", _fence)
    return markdown


def _formula(source: str) -> str:
    return TEX + html.escape(source.strip()) + UNTEX


def _delimited_formula(state: StateInline, silent: bool) -> bool:
    found = _DELIMITED_FORMULA.match(state.src, state.pos, state.posMax)
    if found and not silent:
        state.push("math_inline", "math", 0).content = found[1] or found[2] or found[3]
    state.pos = found.end() if found else state.pos
    return bool(found)


def _operator(state: StateInline, silent: bool) -> bool:
    """The stars of 2*3*4 or x**2 start no emphasis, though one may end there, as in *n*th."""
    found = _OPERATOR.match(state.src, state.pos, state.posMax)
    if not found or any(last.open and not last.close for last in state.delimiters[-1:]):
        return False
    state.pending += "" if silent else found[0]
    state.pos = found.end()
    return True


def _fence(renderer: Any, tokens: Any, at: int, options: Any, environment: Any) -> str:
    kind, body = tokens[at].info.strip(), _DIRECTIVE_OPTION.sub("", tokens[at].content)
    if kind in ("math", "{math}"):
        return f"<p>{_formula(body)}</p>"
    if _PROSE_DIRECTIVE.match(kind) and not environment.get("in_directive"):
        return f"<aside>{_html(body, in_directive=True)}</aside>"
    return f"<pre><code>{html.escape(tokens[at].content)}</code></pre>"
