"""The lattice, the heatmap and the threshold curve as Plotly figures."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from eduanalytics import charts
from eduanalytics.charts import plain
from eduanalytics.skills.hasse import hasse_figure
from eduanalytics.skills.layout import (
    Drawing,
    draw_focus,
    draw_whole,
)
from eduanalytics.skills.ratings import RATING_NAMES, Profile
from eduanalytics.text.phrasing import counted, percentage

# By rating code. Shapes carry the rating as well as colours do.
RATING_COLOURS = (charts.NO_MARK, charts.GOOD, charts.AVERAGE, charts.WEAK)
RATING_SYMBOLS = ("–", "▲", "●", "▼")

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
    counts = profile.counts.reindex([concept.label for concept in concepts], fill_value=0)
    rated = counts.to_numpy()[:, :3].tolist()
    colours = [
        round((good - weak) / students, 3) if (students := good + average + weak) else charts.NO_MARK
        for good, average, weak in rated
    ]
    hovers = [_hover(c.label, c.size, numbers) for c, numbers in zip(concepts, rated, strict=True)]
    sizes = [concept.size for concept in concepts]
    marker = {"color": colours, **_colour_scale()}
    return hasse_figure(drawing, sizes, hovers, marker, lattice.positions.get(selected or ""))


def heatmap_figure(profile: Profile, most_students: int = 500, most_skill_sets: int = 100) -> go.Figure:
    """Students, the best overall first, x skill sets. A larger class is shown by an even sample of it."""
    order = np.argsort(-profile.marks.overall.to_numpy(), kind="stable")
    rows = order[:: max(1, -(-len(order) // most_students))]
    cells = np.ix_(rows, np.arange(min(len(profile.labels), most_skill_sets)))
    codes, firm = profile.codes[cells], profile.firm_at(cells)
    symbols = np.where(firm, np.array(RATING_SYMBOLS)[codes], np.array(("–", "△", "○", "▽"))[codes])
    names = profile.marks.students["name"].iloc[rows]
    overall = profile.marks.overall.iloc[rows].map(
        lambda score: "no marks" if np.isnan(score) else percentage(score)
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


def _hover(label: str, questions: int, counts: list[int]) -> str:
    tally = ", ".join(f"{n:,} {name}" for n, name in zip(counts, RATING_NAMES[1:], strict=True) if n)
    return "<br>".join(filter(None, (f"<b>{plain(label, 40)}</b>", counted(questions, "question"), tally)))
