"""The heatmap and the threshold curve as Plotly figures."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from eduanalytics import charts
from eduanalytics.charts import plain
from eduanalytics.skills.ratings import RATING_NAMES, Profile
from eduanalytics.text.phrasing import percentage

# By rating code. Shapes carry the rating as well as colours do.
RATING_COLOURS = (charts.NO_MARK, charts.GOOD, charts.AVERAGE, charts.WEAK)
RATING_SYMBOLS = ("–", "▲", "●", "▼")

_LINE_COLOURS = {"good": charts.GOOD, "average": "#b8901c", "weak": charts.WEAK}
_LINE_DASHES = {"good": "solid", "average": "dot", "weak": "dash"}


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
