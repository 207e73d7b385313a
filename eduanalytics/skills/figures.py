"""The lattice, the heatmap and the threshold curve as Plotly figures."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from eduanalytics import charts
from eduanalytics.charts import plain, shorten
from eduanalytics.skills.layout import (
    CHARACTERS_ACROSS,
    LABEL_LINES,
    Drawing,
    Node,
    draw_focus,
    draw_whole,
    label_lines,
)
from eduanalytics.skills.ratings import RATING_NAMES, Profile
from eduanalytics.text.phrasing import counted

# By rating code. Shapes carry the rating as well as colours do.
RATING_COLOURS = (charts.NO_MARK, charts.GOOD, charts.AVERAGE, charts.WEAK)
RATING_SYMBOLS = ("–", "▲", "●", "▼")

_HIDDEN_AXIS = {"visible": False, "fixedrange": True}
_LINE_COLOURS = {"good": charts.GOOD, "average": "#b8901c", "weak": charts.WEAK}
_LINE_DASHES = {"good": "solid", "average": "dot", "weak": "dash"}


def lattice_figure(
    profile: Profile, drawing: Drawing | None = None, selected: str | None = None
) -> go.Figure:
    """Skill sets sized by their questions, and coloured by how far good students outnumber weak ones.

    Without a drawing it shows the whole lattice or, if that is too large to read, the top and its
    neighbours. A point's `customdata` is its position in the lattice.
    """
    lattice = profile.lattice
    drawing = drawing or draw_whole(lattice) or draw_focus(lattice, 0)
    concepts = [lattice.concepts[node.position] for node in drawing.nodes]
    rated = profile.counts.reindex([concept.label for concept in concepts], fill_value=0).to_numpy()[:, :3]
    students, sizes = rated.sum(axis=1), np.array([concept.size for concept in concepts])
    balance = (rated[:, 0] - rated[:, 2]) / np.maximum(students, 1)
    largest = max((concept.size for concept in concepts if concept.intent), default=1)
    per_row = Counter(node.x if drawing.is_focus else node.y for node in drawing.nodes)
    crowded = max(per_row.values()) > 9
    diameters = 11 + (13 if crowded else 24) * np.sqrt(np.minimum(sizes / max(largest, 1), 1))

    circles = {
        "x": [node.x for node in drawing.nodes],
        "y": [node.y for node in drawing.nodes],
        "mode": "markers+text",
        "text": [_node_text(node, drawing, per_row) for node in drawing.nodes],
        "textposition": _text_positions(drawing, per_row),
        "textfont": {"size": 11 if crowded else 13, "shadow": "auto"},
        "customdata": [node.position for node in drawing.nodes],
        "hovertext": [
            _hover(c.label, c.size, counts) for c, counts in zip(concepts, rated.tolist(), strict=True)
        ],
        "hoverinfo": "text",
        "cliponaxis": False,
        "unselected": {"marker": {"opacity": 1}},
        "marker": {
            "size": diameters.round().tolist(),
            "opacity": 1,
            "color": [
                round(float(b), 3) if n else charts.NO_MARK for b, n in zip(balance, students, strict=True)
            ],
            "line": {"color": "#7a828c", "width": 1},
            **_colour_scale(),
        },
    }
    halo = [(n, d) for n, d, c in zip(drawing.nodes, diameters, concepts, strict=True) if c.label == selected]
    ring = {
        "x": [node.x for node, _ in halo],
        "y": [node.y for node, _ in halo],
        "mode": "markers",
        "hoverinfo": "skip",
        "cliponaxis": False,
        "unselected": {"marker": {"opacity": 1}},
        "marker": {
            "size": [d + 10 for _, d in halo],
            "symbol": "circle-open",
            "color": "#8e63b8",
            "line": {"width": 3},
        },
    }
    rows = (
        max(per_row.values()) * 30 if drawing.is_focus else len(per_row) * (72 if drawing.is_reduced else 105)
    )
    return charts.figure(
        [_edge_trace(drawing), ring, circles],
        xaxis=_HIDDEN_AXIS | {"range": [-0.75, 1.75] if drawing.is_focus else [-0.01, 1.01]},
        yaxis=_HIDDEN_AXIS | {"range": [1, 0]},
        height=int(np.clip(rows + 100, 400, 760)),
        margin={"l": 8, "r": 8, "t": 56, "b": 8 if drawing.is_focus else 78},
        showlegend=False,
        dragmode=False,
        hovermode="closest",
    )


def heatmap_figure(profile: Profile, most_students: int = 500, most_skill_sets: int = 100) -> go.Figure:
    """Students, the best overall first, x skill sets. A larger class is shown by an even sample of it."""
    order = np.argsort(-profile.marks.overall.to_numpy(), kind="stable")
    rows = order[:: max(1, -(-len(order) // most_students))]
    cells = np.ix_(rows, np.arange(min(len(profile.labels), most_skill_sets)))
    codes, firm = profile.codes[cells], profile.firm_at(cells)
    symbols = np.where(firm, np.array(RATING_SYMBOLS)[codes], np.array(("–", "△", "○", "▽"))[codes])
    names = profile.marks.students["name"].iloc[rows]
    overall = profile.marks.overall.iloc[rows].map(
        lambda score: "no marks" if np.isnan(score) else f"{score:.0f}%"
    )
    heatmap = {
        "type": "heatmap",
        "z": codes,
        "x": [plain(label, 60) for label in profile.labels[:most_skill_sets]],
        "text": symbols,
        "texttemplate": "%{text}",
        "hovertemplate": "%{y}<br>%{x}: %{text}<extra></extra>",
        "colorscale": [
            [(code + edge) / 4, colour] for code, colour in enumerate(RATING_COLOURS) for edge in (0, 1)
        ],
        "zmin": -0.5,
        "zmax": 3.5,
        "xgap": 1,
        "ygap": 1,
        "colorbar": {
            "title": {"text": "Hollow: tentative"},
            "tickvals": [0, 1, 2, 3],
            "ticktext": [
                f"{symbol} {name}" for symbol, name in zip(RATING_SYMBOLS, RATING_NAMES, strict=True)
            ],
            "lenmode": "pixels",
            "len": 160,
            "y": 1,
            "yanchor": "top",
        },
    }
    labels = [plain(f"{name} · {score}") for name, score in zip(names, overall, strict=True)]
    sampled = (
        f"An even sample of {len(rows):,} of the {len(order):,} students" if len(rows) < len(order) else ""
    )
    return charts.figure(
        [heatmap],
        xaxis={"type": "category", "side": "top", "tickangle": -45},
        yaxis={
            "tickvals": list(range(len(rows))),
            "ticktext": labels,
            "autorange": "reversed",
            "title": {"text": sampled},
        },
        height=220 + 18 * len(rows),
    )


def curve_figure(curve: pd.DataFrame, now: float, axis_title: str) -> go.Figure:
    """The students with each rating against one threshold, from `threshold_curve`, with its value marked."""
    lines = [
        {
            "x": curve.index.to_numpy(),
            "y": curve[rating].to_numpy(),
            "name": rating,
            "mode": "lines",
            "line": {"color": colour, "dash": _LINE_DASHES[rating], "shape": "hvh", "width": 2.5},
        }
        for rating, colour in _LINE_COLOURS.items()
    ]
    marker = {
        "type": "line",
        "x0": now,
        "x1": now,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "line": {"color": "#7a828c"},
    }
    return charts.figure(
        lines,
        xaxis={"title": {"text": axis_title}, "ticksuffix": "%", "fixedrange": True},
        yaxis={"title": {"text": "Students"}, "rangemode": "tozero", "fixedrange": True},
        shapes=[marker],
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"},
        hovermode="x unified",
        height=250,
    )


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


def _colour_scale() -> dict[str, Any]:
    bar = {
        "orientation": "h",
        "tickvals": [-0.8, 0, 0.8],
        "ticktext": ["weak", "mixed", "good"],
        "tickfont": {"size": 12},
        "thickness": 8,
        "outlinewidth": 0,
        "lenmode": "pixels",
        "len": 170,
        "x": 0,
        "xanchor": "left",
        "y": 1,
        "yref": "container",
        "yanchor": "top",
    }
    return {"colorscale": charts.DIVERGING, "cmin": -1, "cmax": 1, "colorbar": bar}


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


def _hover(label: str, questions: int, counts: list[int]) -> str:
    tally = ", ".join(f"{n:,} {name}" for n, name in zip(counts, RATING_NAMES[1:], strict=True) if n)
    return "<br>".join(filter(None, (f"<b>{plain(label, 40)}</b>", counted(questions, "question"), tally)))
