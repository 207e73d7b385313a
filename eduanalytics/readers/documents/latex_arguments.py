"""A LaTeX command's arguments, taken off `rest`: the nodes still to be read, with the next one last."""

import re

from pylatexenc import latexwalker as tex

Nodes = list[tex.LatexNode]

_OPENING = re.compile(r"[ \t]*\[")
_UP_TO_CLOSING = re.compile(r"[^\]]*\]")
_LONGEST_OPTION = 50  # nodes


def source_of(nodes: Nodes) -> str:
    return "".join(
        node.chars if isinstance(node, tex.LatexCharsNode) else node.latex_verbatim() for node in nodes
    )


def take(rest: Nodes, pattern: re.Pattern[str]) -> str:
    """Take what the pattern matches off the start of the next characters."""
    if not (rest and isinstance(rest[-1], tex.LatexCharsNode) and (found := pattern.match(rest[-1].chars))):
        return ""
    rest[-1].chars = rest[-1].chars[found.end() :]
    if not rest[-1].chars:
        rest.pop()
    return found[0]


def take_option(rest: Nodes) -> str | None:
    """The source of an argument in square brackets, if one comes next."""
    closes = (isinstance(node, tex.LatexCharsNode) and "]" in node.chars for node in rest[-_LONGEST_OPTION:])
    if not (rest and _OPENING.match(getattr(rest[-1], "chars", "")) and any(closes)):
        return None
    take(rest, _OPENING)
    source = ""
    while rest and not source.endswith("]"):
        source += take(rest, _UP_TO_CLOSING) or source_of([rest.pop()])
    return source.removesuffix("]")


def take_argument(rest: Nodes, same_paragraph: bool = False) -> Nodes:
    """The next argument in braces, past any in square brackets. Empty if none comes."""
    while take_option(rest) is not None:
        pass
    spaces = getattr(rest[-1], "chars", "") if len(rest) > 1 else ""
    if (
        spaces.isspace()
        and isinstance(rest[-2], tex.LatexGroupNode)
        and not (same_paragraph and "\n" in spaces)
    ):
        rest.pop()
    return rest.pop().nodelist if rest and isinstance(rest[-1], tex.LatexGroupNode) else []
