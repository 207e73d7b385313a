"""A drawing of a lattice as a Plotly figure. What its circles' sizes and colours mean is up to the caller."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import plotly.graph_objects as go

from eduanalytics import charts
from eduanalytics.charts import plain, shorten
from eduanalytics.skills.layout import CHARACTERS_ACROSS, LABEL_LINES, Drawing, Node, label_lines

_HIDDEN_AXIS = {"visible": False, "fixedrange": True}
# Plotly would fade every point but the one that was clicked.
_UNFADED = {"cliponaxis": False, "unselected": {"marker": {"opacity": 1}}}


def hasse_figure(
    drawing: Drawing,
    sizes: Sequence[int],
    hovers: Sequence[str],
    marker: dict[str, Any],
    ringed: int | None = None,
) -> go.Figure:
    """Circles joined by lines. `sizes`, `hovers` and the lists in `marker` follow `drawing.nodes`.

    The circles are the last trace. Their `customdata`, like `ringed`, is a position in the lattice.
    """
    per_row = Counter(node.x if drawing.is_focus else node.y for node in drawing.nodes)
    crowded = max(per_row.values()) > 9
    # The top has every question, and would dwarf the rest.
    largest = max([1, *(size for node, size in zip(drawing.nodes, sizes, strict=True) if node.position)])
    diameters = (
        (11 + (13 if crowded else 24) * np.sqrt(np.minimum(np.divide(sizes, largest), 1))).round().tolist()
    )
    circles = {
        "x": [node.x for node in drawing.nodes],
        "y": [node.y for node in drawing.nodes],
        "mode": "markers+text",
        "text": [_node_text(node, drawing, per_row) for node in drawing.nodes],
        "textposition": _text_positions(drawing, per_row),
        "textfont": {"size": 11 if crowded else 13, "shadow": "auto"},
        "customdata": [node.position for node in drawing.nodes],
        "hovertext": list(hovers),
        "hoverinfo": "text",
        "marker": {"size": diameters, "opacity": 1, "line": {"color": "#7a828c", "width": 1}} | marker,
    }
    layer_height = 72 if drawing.is_reduced else 105
    height = 30 * max(per_row.values()) if drawing.is_focus else layer_height * len(per_row)
    traces = [_edge_trace(drawing), _ring_trace(drawing, diameters, ringed) | _UNFADED, circles | _UNFADED]
    layout = {
        "xaxis": _HIDDEN_AXIS | {"range": [-0.75, 1.75] if drawing.is_focus else [-0.01, 1.01]},
        "yaxis": _HIDDEN_AXIS | {"range": [1, 0]},
        "height": int(np.clip(height + 110, 400, 760)),
        "margin": {"l": 8, "r": 8, "t": 72, "b": 8 if drawing.is_focus else 72},
    }
    # It is redrawn at every move of a slider, and Plotly's checks would take a third of that time.
    return go.Figure(traces, _blank_layout() | layout, _validate=False)


@cache
def _blank_layout() -> dict[str, Any]:
    return charts.figure([], showlegend=False, dragmode=False, hovermode="closest").to_dict()["layout"]


def _ring_trace(drawing: Drawing, diameters: list[float], ringed: int | None) -> dict[str, Any]:
    places = [place for place, node in enumerate(drawing.nodes) if node.position == ringed]
    return {
        "x": [drawing.nodes[place].x for place in places],
        "y": [drawing.nodes[place].y for place in places],
        "mode": "markers",
        "hoverinfo": "skip",
        "marker": {
            "size": [diameters[place] + 10 for place in places],
            "symbol": "circle-open",
            "color": "#8e63b8",
            "line": {"width": 3},
        },
    }


def _edge_trace(drawing: Drawing) -> dict[str, Any]:
    nodes = {node.position: node for node in drawing.nodes}
    ends = [(nodes[upper], nodes[lower]) for upper, lower in drawing.edges]
    return {
        "x": [x for upper, lower in ends for x in (upper.x, lower.x, None)],
        "y": [y for upper, lower in ends for y in (upper.y, lower.y, None)],
        "mode": "lines",
        "line": {"color": charts.FAINT_LINE, "width": 1},
        "hoverinfo": "skip",
    }


def _node_text(node: Node, drawing: Drawing, per_row: Counter[float]) -> str:
    """A node's names, wrapped to the room that it has. The hover has them in full."""
    if drawing.is_focus:
        width = 22 if node.x == 0.5 else 28
    else:
        # Labels that take turns above and below have twice the room.
        width = CHARACTERS_ACROSS // per_row[node.y] * (1 + _is_staggered(node, drawing, per_row))
    lines = label_lines(node.names, width)
    if len(lines) > LABEL_LINES:
        lines[LABEL_LINES - 1 :] = [f"{lines[LABEL_LINES - 1]} …"]
    return "<br>".join(plain(shorten(line, max(width + 2, 20))) for line in lines)


def _is_staggered(node: Node, drawing: Drawing, per_row: Counter[float]) -> bool:
    return drawing.is_reduced and per_row[node.y] > 5


def _text_positions(drawing: Drawing, per_row: Counter[float]) -> list[str]:
    if drawing.is_focus:
        return [{0.0: "middle left", 1.0: "middle right"}.get(node.x, "top center") for node in drawing.nodes]
    return [
        "top center"
        if node.y == 0 or (place % 2 and _is_staggered(node, drawing, per_row))
        else "bottom center"
        for place, node in enumerate(drawing.nodes)
    ]
