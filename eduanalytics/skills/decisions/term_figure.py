"""Each skill across the exams, as small panels on one scale."""

from typing import Any

import pandas as pd
import plotly.graph_objects as go

from eduanalytics import charts
from eduanalytics.charts import plain, shorten
from eduanalytics.text.phrasing import counted, percentage

_COLUMNS, _PLOT_PIXELS, _TITLE_PIXELS, _TICK_PIXELS, _GUTTER = 3, 120, 34, 56, 0.05


def term_figure(
    class_percent: pd.DataFrame, questions: pd.DataFrame, own: pd.DataFrame | None = None
) -> go.Figure:
    """Tables are skills x exams. A dot grows with its questions. With a student's `own`, the class is in grey."""
    exams, rows = class_percent.columns, -(-len(class_percent) // _COLUMNS)
    row_pixels = _TITLE_PIXELS + _PLOT_PIXELS + _TICK_PIXELS
    height = rows * row_pixels - _TICK_PIXELS
    lines = [("Class", class_percent, charts.GOOD, "lines+markers")]
    if own is not None:
        # A line through a student's dots would draw one missed question as a plunge.
        lines = [
            ("Class", class_percent, charts.NO_MARK, "lines"),
            ("This student", own, charts.GOOD, "markers"),
        ]
    traces, titles = [], []
    axes: dict[str, Any] = {}
    for number, skill in enumerate(class_percent.index):
        (row, column), name = divmod(number, _COLUMNS), str(number + 1) if number else ""
        left, top = column * (1 + _GUTTER) / _COLUMNS, 1 - (row * row_pixels + _TITLE_PIXELS) / height
        axes[f"xaxis{name}"] = {
            "domain": [left, min(left + (1 + _GUTTER) / _COLUMNS - _GUTTER, 1)],
            "anchor": f"y{name}",
            "range": [-0.5, len(exams) - 0.5],
            "tickvals": list(range(len(exams))),
            "ticktext": [plain(shorten(exam, 12)) for exam in exams],
            "tickangle": -40 if len(exams) > 4 else 0,
            "tickfont": {"size": 11},
            "fixedrange": True,
            "zeroline": False,
            "showgrid": False,
        }
        axes[f"yaxis{name}"] = {
            "domain": [max(top - _PLOT_PIXELS / height, 0), top],
            "anchor": f"x{name}",
            "range": [-8, 108],
            "tickvals": [0, 50, 100],
            "ticksuffix": "%",
            "showticklabels": column == 0,
            "fixedrange": True,
            "zeroline": False,
        }
        place = {
            "x": left,
            "y": top,
            "xref": "paper",
            "yref": "paper",
            "xanchor": "left",
            "yanchor": "bottom",
        }
        titles.append(place | {"text": f"<b>{plain(shorten(skill, 38))}</b>", "showarrow": False})
        for who, table, colour, mode in lines:
            line = _line(who, table.loc[skill], questions.loc[skill], colour)
            traces.append(line | {"mode": mode, "xaxis": f"x{name}", "yaxis": f"y{name}"})
    return charts.figure(
        traces, **axes, annotations=titles, height=height + _TICK_PIXELS + 16, showlegend=False
    )


def _line(who: str, percent: pd.Series, questions: pd.Series, colour: str) -> dict[str, Any]:
    sat = percent.notna().to_numpy()
    return {
        "x": sat.nonzero()[0].tolist(),
        "y": percent[sat].astype(float).round(1).tolist(),
        "line": {"color": colour, "width": 1.5},
        "marker": {
            "color": colour,
            "opacity": 1,
            "size": (2 + 4 * questions[sat].clip(upper=12) ** 0.5).tolist(),
        },
        "hovertext": [
            f"{plain(exam, 40)}<br>{who}: {percentage(share)} on {counted(questions[exam], 'question')}"
            for exam, share in percent[sat].items()
        ],
        "hoverinfo": "text",
        "cliponaxis": False,
    }
