"""The knowledge map, a sentence's reasons and the curve of score against length, as Plotly figures."""

import networkx as nx
import numpy as np
import pandas as pd
import plotly.graph_objects as go

from eduanalytics.charts import FAINT_LINE, GOOD, SERIES, WEAK, figure, plain, shorten
from eduanalytics.summaries.knowledge.graph import ELABORATES, EXAMPLE_OF, RELATED
from eduanalytics.summaries.knowledge.routing import route

FEATURE_LABELS = {
    "central": "Similarity to all the readings",
    "typical": "Similarity to its own reading",
    "heading": "Similarity to its heading",
    "title": "Similarity to its title",
    "depth": "Level of its heading",
    "bold": "Bold terms",
    "near_bold": "Bold terms nearby",
    "key_terms": "Use of key terms",
    "recurring": "Recurring phrases",
    "one_off": "Share of one-off words",
    "dense": "Share of content words",
    "opens_paragraph": "Place in its paragraph",
    "opens_section": "Place in its section",
    "late": "Place in its reading",
    "long_reading": "Length of its reading",
    "long_section": "Length of its section",
    "short_reading": "Very short reading or not",
    "aside": "Main text or side box",
    "personal": "Use of “you” or “we”",
    "example": "General or an example",
    "story": "Present or past tense",
    "denying": "Use of “not” or “but”",
    "hedged": "Use of “if” or “might”",
    "goals": "Similarity to the goals",
    "goal_match": "Match to one goal",
    "centroid": "Central words",
    "position": "Early in its reading",
    "standards": "Similarity to the goals",
    "gazetteer": "Names places",
    "hypertext": "Just under a heading",
}
_LINK_COLOURS = {ELABORATES: GOOD, EXAMPLE_OF: SERIES[2], RELATED: FAINT_LINE}
_ROW_PIXELS = 76
# At their narrowest, on a projector.
_COLUMN_PIXELS, _LETTER_PIXELS, _LINE_PIXELS, _MARKER_PIXELS = 92, 6.4, 17, 9
_SLIGHT = 0.01


def map_figure(
    graph: nx.DiGraph, places: dict[str, tuple[float, int]], chosen: str | None = None
) -> go.Figure:
    """Concepts sized by weight, and links coloured by relation. A point's `customdata` is its node's index."""
    heaviest = max(weight for _, weight in graph.nodes(data="weight"))
    columns, rows = zip(*(places[concept] for concept in graph), strict=True)
    concepts = go.Scatter(
        x=columns,
        y=rows,
        mode="markers+text",
        text=[_label(concept) for concept in graph],
        textposition="bottom center",
        textfont={"size": 12.5},
        hovertext=[plain(concept) for concept in graph],
        hoverinfo="text",
        customdata=list(range(len(graph))),
        marker={
            "size": [9 + 11 * weight / heaviest for _, weight in graph.nodes(data="weight")],
            "color": [WEAK if concept == chosen else SERIES[-1] for concept in graph],
            "opacity": 1,
        },
        unselected={"marker": {"opacity": 1}},
        showlegend=False,
    )
    paths = _paths(graph, places)
    return figure(
        [*(_link_trace(graph, paths, relation) for relation in _LINK_COLOURS), concepts],
        height=_ROW_PIXELS * (max(rows) - min(rows) + 1) + 70,
        xaxis={"visible": False, "fixedrange": True, "range": (min(columns) - 0.55, max(columns) + 0.55)},
        yaxis={"visible": False, "fixedrange": True, "range": (max(rows) + 0.8, min(rows) - 0.3)},
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
    )


def _label(concept: str) -> str:
    """Narrow enough for a projector, where a column is about twelve letters wide. No word is broken."""
    label = shorten(concept, 32)
    return plain(label, wrap=max(12, *map(len, label.split())))


def _paths(graph: nx.DiGraph, places: dict[str, tuple[float, int]]) -> list[np.ndarray]:
    """Each link's points, in columns and rows, clear of every concept's marker and label."""
    scale = np.array([_COLUMN_PIXELS, _ROW_PIXELS])
    x, y = (scale * [places[concept] for concept in graph]).T
    lines = [_label(concept).split("<br>") for concept in graph]
    half = np.minimum([_LETTER_PIXELS * max(map(len, own)) / 2 for own in lines], _COLUMN_PIXELS / 2 - 4)
    top = y + _MARKER_PIXELS
    markers = np.column_stack([x - _MARKER_PIXELS, y - _MARKER_PIXELS, x + _MARKER_PIXELS, top])
    labels = np.column_stack(
        [x - half, top, x + half, top + _LINE_PIXELS * np.minimum(list(map(len, lines)), 3)]
    )
    numbers = {concept: number for number, concept in enumerate(graph)}
    return [
        path / scale for path in route(markers, labels, [(numbers[a], numbers[b]) for a, b in graph.edges])
    ]


def _link_trace(graph: nx.DiGraph, paths: list[np.ndarray], relation: str) -> go.Scatter:
    xs: list[float | None] = []
    ys: list[float | None] = []
    arrows: list[int] = []
    for (_, _, kind), path in zip(graph.edges(data="relation"), paths, strict=True):
        if kind == relation:
            xs += [*path[:, 0].tolist(), None]
            ys += [*path[:, 1].tolist(), None]
            arrows += [0] * (len(path) - 1) + [11, 0]
    return go.Scatter(
        x=xs,
        y=ys,
        name=relation,
        mode="lines" if relation == RELATED else "lines+markers",
        line={
            "color": _LINK_COLOURS[relation],
            "width": 1.5,
            "dash": "dash" if relation == EXAMPLE_OF else "solid",
        },
        marker={
            "symbol": "arrow",
            "angleref": "previous",
            "size": arrows,
            "opacity": 1,
        },
        unselected={"marker": {"opacity": 1}},
        hoverinfo="skip",
    )


def reasons_figure(contributions: pd.Series, most: int = 7) -> go.Figure:
    """The features that count most for and against a sentence."""
    largest = contributions[contributions.abs().nlargest(most).index]
    shown = largest[largest.abs() >= _SLIGHT].sort_values()
    bars = go.Bar(
        x=shown.to_numpy(),
        y=[FEATURE_LABELS[name] for name in shown.index],
        orientation="h",
        marker_color=[GOOD if value > 0 else WEAK for value in shown],
        hovertemplate="%{y}: %{x:+.2f}<extra></extra>",
    )
    return figure(
        [bars],
        height=24 * len(shown) + 30,
        xaxis={"showticklabels": False, "fixedrange": True, "zeroline": True},
        yaxis={"type": "category", "fixedrange": True},
    )


def curve_figure(curve: pd.DataFrame) -> go.Figure:
    """ROUGE-L against the summary's length."""
    names = {"recall": "Recall", "precision": "Precision", "f": "F"}
    return figure(
        [
            go.Scatter(x=curve.index, y=curve[name], name=label, mode="lines+markers")
            for name, label in names.items()
        ],
        height=320,
        xaxis={"title": "Share of the readings", "ticksuffix": "%", "fixedrange": True},
        yaxis={"title": "ROUGE-L", "range": (0, 1), "hoverformat": ".2f", "fixedrange": True},
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
        hovermode="x unified",
    )
