"""One problem on screen: its text as text, and its maths as maths."""

import re

import streamlit as st

from eduanalytics.charts import shorten
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.topics import Problem, pieces

LONGEST_SHOWN = 3_000

# Commands that link, load, define or paint outside their line. A formula with one is shown as written.
_UNSAFE = re.compile(
    r"\\(?:href|url|html|includegraphics|[gex]?def\b|let\b|futurelet|\w*command|rule|raisebox|m?kern|[hm]skip|hspace)"
)


def problem_markdown(text: str) -> str:
    r"""Markdown that shows a problem's prose exactly, typesets its formulas, and can load or run nothing.

    >>> print(problem_markdown(r"<b>Halve</b> $$\frac{1}{2}$$ of *$5*"))
    Halve $\frac{1}{2}$ of \*\$5\*
    """
    lines, room = [[""]], LONGEST_SHOWN
    for piece in pieces(text[: 20 * LONGEST_SHOWN]):
        if piece.is_maths and len(piece.text) < room and not _UNSAFE.search(piece.text):
            # Two formulas side by side would otherwise open a display.
            lines[-1].append(" " * lines[-1][-1].endswith("$") + _formula(piece.text))
        else:
            first, *rest = shorten(piece.text, room).replace("\\$", "$").split("\n")
            lines[-1].append(_prose(first))
            lines += [[_prose(line)] for line in rest]
        if (room := room - len(piece.text)) <= 0:
            break
    return "  \n".join(filter(None, ("".join(line).strip() for line in lines)))


def show_problem(problem: Problem, *details: str) -> None:
    """The text, and under it the id, the skills and any `details`, which are plain text."""
    with st.container(gap="xxsmall"):
        st.markdown(problem_markdown(problem.text) or ":gray[(no text)]")
        skills = " + ".join(problem.skills) or "Untagged"
        st.caption(escape(" · ".join(filter(None, (problem.id, skills, *details)))))


def _formula(latex: str) -> str:
    """LaTeX that cannot end its own formula, and would make no link, image or tag if it were read as Markdown."""
    latex = re.sub(r"(?<!\\)%", r"\\%", " ".join(latex.split()).rstrip("\\ "))
    latex = re.sub(r"\\?\$", r"\\text{\\textdollar}", latex).replace("<", r"\lt ").replace("`", "'")
    return "$" + (re.sub(r"\](?=[(\[])|:|@|www", r"\g<0>{}", latex).strip() or "{}") + "$"


def _prose(text: str) -> str:
    """Escaped, keeping a space at either end."""
    return " " * text[:1].isspace() + escape(text) + " " * (text[-1:].isspace() and not text.isspace())
