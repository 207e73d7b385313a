"""Figures for the findings, the sections and the questions."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from eduanalytics import charts
from eduanalytics.charts import plain, shorten
from eduanalytics.skills.decisions.questions import LOW_DISCRIMINATION, QuestionStatistics
from eduanalytics.skills.decisions.scores import Scores
from eduanalytics.text.phrasing import rounded

_MARKERS = ("circle", "diamond", "square", "triangle-up", "x", "star", "triangle-down", "cross")
_LABELLED_QUESTIONS = 12


def comparison_figure(percent: pd.DataFrame, axis_title: str = "Class average") -> go.Figure:
    """A row for each skill, with a dot for each column: a section, say."""
    places = list(range(len(percent)))
    spans = zip(percent.min(axis=1), percent.max(axis=1), strict=True)
    lines = {
        "x": [x for low, high in spans for x in (low, high, None)],
        "y": [y for place in places for y in (place, place, None)],
        "mode": "lines",
        "line": {"color": charts.FAINT_LINE, "width": 3},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    dots = [
        {
            "x": rounded(values.astype(float)).tolist(),
            "y": places,
            "name": plain(shorten(str(name), 30)),
            "mode": "markers",
            "marker": {
                "size": 13,
                "symbol": _MARKERS[n % len(_MARKERS)],
                "color": charts.SERIES[n % len(charts.SERIES)],
            },
            "hovertemplate": "%{x:.0f}%",
            "cliponaxis": False,
        }
        for n, (name, values) in enumerate(percent.items())
    ]
    return charts.figure(
        [lines, *dots],
        xaxis={
            "title": {"text": axis_title},
            "range": [0, 102],
            "ticksuffix": "%",
            "fixedrange": True,
            "showgrid": True,
        },
        yaxis=_skill_axis(percent.index),
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
        hovermode="y unified",
        height=110 + 34 * len(percent),
    )


def questions_figure(statistics: QuestionStatistics) -> go.Figure:
    """Facility against discrimination, with the least discriminating named and those that look broken crossed."""
    table = statistics.table.dropna(subset=["facility", "discrimination"])
    named = (
        table[table["discrimination"] < LOW_DISCRIMINATION]
        .nsmallest(_LABELLED_QUESTIONS, "discrimination")
        .index
    )
    points = {
        "x": rounded(100 * table["facility"]).tolist(),
        "y": table["discrimination"].round(3).tolist(),
        "mode": "markers+text",
        "text": [plain(shorten(label, 16)) if label in named else "" for label in table.index],
        "textposition": "top center",
        "hovertext": [plain(label, 40) for label in table.index],
        "hovertemplate": "<b>%{hovertext}</b><br>Facility %{x:.0f}%<br>Discrimination %{y:.2f}<extra></extra>",
        "cliponaxis": False,
        "marker": {
            "size": 10,
            "color": np.where(table["broken"], charts.WEAK, charts.GOOD).tolist(),
            "symbol": np.where(table["broken"], "x", "circle").tolist(),
        },
    }
    floor = {
        "type": "line",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "y0": LOW_DISCRIMINATION,
        "y1": LOW_DISCRIMINATION,
    }
    return charts.figure(
        [points],
        xaxis={
            "title": {"text": "Facility: harder to easier"},
            "range": [0, 102],
            "ticksuffix": "%",
            "fixedrange": True,
        },
        yaxis={"title": {"text": "Discrimination"}, "fixedrange": True, "zeroline": False},
        shapes=[floor | {"line": {"color": charts.FAINT_LINE, "dash": "dot"}}],
        height=300,
    )


def scores_figure(scores: Scores) -> go.Figure:
    """A histogram of the overall scores."""
    bars = {
        "type": "bar",
        "x": scores.bands,
        "y": scores.students.tolist(),
        "text": [f"{students:,}" if students else "" for students in scores.students],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    return charts.figure(
        [bars],
        xaxis={
            "title": {"text": "Students by overall score, in percent"},
            "type": "category",
            "fixedrange": True,
        },
        yaxis={"visible": False, "fixedrange": True},
        bargap=0.08,
        margin={"l": 8, "r": 8, "t": 20, "b": 8},
        height=220,
    )


def _skill_axis(skills: pd.Index) -> dict[str, Any]:
    return {
        "tickvals": list(range(len(skills))),
        "ticktext": [plain(shorten(skill, 50), 26) for skill in skills],
        "range": [len(skills) - 0.5, -0.5],
        "fixedrange": True,
        "zeroline": False,
        "showgrid": False,
    }
