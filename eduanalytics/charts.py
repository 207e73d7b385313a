"""What every figure shares: colours, a blank canvas, and labels that stay text."""

import html
import textwrap
from collections.abc import Iterable
from typing import Any

import plotly.graph_objects as go

# Blue against orange stays distinct under every common colour blindness, on white and on black.
GOOD, AVERAGE, WEAK, NO_MARK = "#1f6fb5", "#efdfae", "#c8510f", "#b4b9c0"
SERIES = (GOOD, WEAK, "#1b9577", "#8e63b8", "#b8901c", "#c45a8b", "#3fa7d1", "#7a828c")
FAINT_LINE = "rgba(128, 136, 148, 0.45)"


def plain(text: object, wrap: int | None = None) -> str:
    """Text that Plotly shows as written, broken into lines of at most `wrap` characters.

    >>> plain("<b>x</b> is %{y}", wrap=8)
    '&lt;b&gt;x&lt;/b&gt;<br>is &#37;{y}'
    """
    lines = textwrap.wrap(str(text), wrap) if wrap else [str(text)]
    return "<br>".join(html.escape(line, quote=False).replace("%{", "&#37;{") for line in lines)


def shorten(text: str, most: int) -> str:
    """At most `most` characters, ending in an ellipsis where some were cut."""
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def figure(traces: Iterable[Any], **layout: Any) -> go.Figure:
    """A figure with tight margins. Its template is small, as copying Plotly's own takes 20 ms."""
    defaults = {
        "template": {"layout": {"xaxis": {"automargin": True}, "yaxis": {"automargin": True}}},
        "colorway": SERIES,
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
    }
    return go.Figure(list(traces), defaults | layout)
