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
_TEXT_PIXELS = 13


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


def enlarged(original: go.Figure, scale: float) -> go.Figure:
    """A copy with larger type, and taller to match.

    >>> larger = enlarged(figure([go.Scatter(textfont={"size": 10})], height=300), 1.5)
    >>> larger.data[0].textfont.size, larger.layout.xaxis.tickfont.size, larger.layout.height
    (15.0, 19.5, 450)
    """
    copy, font = go.Figure(original), {"size": _TEXT_PIXELS * scale}
    # Streamlit's theme sizes each of these by itself, so the figure's own font does not reach them.
    for each in (*copy.select_xaxes(), *copy.select_yaxes()):
        each.update(tickfont_size=(each.tickfont.size or _TEXT_PIXELS) * scale, title_font=font)
    copy.update_layout(font=font, legend_font=font, legend_title_font=font, hoverlabel_font=font)
    copy.update_traces(colorbar_tickfont=font, selector={"type": "heatmap"})
    for own, larger in zip(original.data, copy.data, strict=True):
        if "textfont" in own and own.textfont.size:
            larger.textfont.size = own.textfont.size * scale
    for note in copy.layout.annotations:
        note.font.size = (note.font.size or _TEXT_PIXELS) * scale
    margin = {side: round(pixels * scale) for side, pixels in original.layout.margin.to_plotly_json().items()}
    return copy.update_layout(
        margin=margin, height=original.layout.height and round(original.layout.height * scale)
    )
