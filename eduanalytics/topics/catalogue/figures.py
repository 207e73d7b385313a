"""Plotly figures of a bank's topics. A clickable point's `customdata` starts with its topic's number."""

import math

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from eduanalytics import charts
from eduanalytics.topics.catalogue.agreement import Agreement
from eduanalytics.topics.catalogue.editing import Catalogue
from eduanalytics.topics.model.comparison import Comparison
from eduanalytics.topics.words.boilerplate import SKILL

MOST_LABELS = 30
_CLEAR = "rgba(128, 136, 148, 0.08)"
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def family_order(catalogue: Catalogue) -> pd.Index:
    """The topics by family, the largest family first, and by size within it."""
    table = catalogue.table
    sized = table.assign(total=table.groupby("family")["problems"].transform("sum"))
    return sized.sort_values(["total", "family", "problems"], ascending=[False, True, False]).index


def topic_map(catalogue: Catalogue) -> go.Figure:
    """Topics as circles, in clusters by family, with a line between those that are correlated."""
    table = catalogue.table.loc[family_order(catalogue)]
    places = _places(table)
    ends = [place for link in catalogue.links for place in (*map(places.get, link), None)]
    lines = go.Scatter(
        x=[end and end[0] for end in ends],
        y=[end and end[1] for end in ends],
        mode="lines",
        line={"color": charts.FAINT_LINE, "width": 1.5 if len(table) <= MOST_LABELS else 0.4},
        hoverinfo="skip",
    )
    is_small = len(table) <= MOST_LABELS
    labels = [
        charts.plain(charts.shorten(_first_parts(catalogue.label(t), 2), 28), wrap=15) for t in table.index
    ]
    circles = go.Scatter(
        x=[places[topic][0] for topic in table.index],
        y=[places[topic][1] for topic in table.index],
        mode="markers+text" if is_small else "markers",
        text=labels,
        textposition="bottom center",
        textfont={"size": 11},
        customdata=[
            [topic, charts.plain(catalogue.label(topic)), size] for topic, size in table["problems"].items()
        ],
        hovertemplate="%{customdata[1]}<br>%{customdata[2]:,} problems<extra></extra>",
        marker={
            "size": (7 if is_small else 4)
            + (30 if is_small else 9) * np.sqrt(table["problems"] / table["problems"].max()),
            "color": [
                charts.SERIES[place % len(charts.SERIES)] for place in pd.factorize(table["family"])[0]
            ],
            "symbol": np.where(table["kind"] == SKILL, "circle", "diamond"),
            "opacity": 1,
            "line": {"width": 0},
        },
        unselected={"marker": {"opacity": 1}},
        cliponaxis=False,
    )
    captions = [
        {
            "x": places[head][0],
            "y": min(places[topic][1] for topic in members.index),
            "text": charts.plain(charts.shorten(_first_parts(table.at[head, "name"], 1), 14)),
            "showarrow": False,
            "yshift": -11,
            "font": {"size": 11},
        }
        for head, members in table.groupby("family")
        if not is_small and len(members) > 1
    ]
    hidden = {"visible": False, "fixedrange": is_small}
    margin = {"l": 40, "r": 40, "t": 8, "b": 24}
    return charts.figure(
        [lines, circles],
        xaxis=hidden,
        yaxis=hidden,
        annotations=captions,
        showlegend=False,
        height=500,
        margin=margin,
    )


def correlation_grid(catalogue: Catalogue) -> go.Figure:
    """Every pair's correlation, with families together."""
    order = family_order(catalogue)
    labels = [_axis_label(catalogue.label(topic)) for topic in order]
    values = catalogue.correlations.loc[order, order].to_numpy(np.float32, copy=True)
    np.fill_diagonal(values, np.nan)
    # Reminders are fitted apart from their problems, so their correlations with skills say nothing.
    is_skill = (catalogue.table.loc[order, "kind"] == SKILL).to_numpy()
    values[is_skill != is_skill[:, None]] = np.nan
    reach = max(0.3, float(np.abs(np.nan_to_num(values)).max()))
    grid = go.Heatmap(
        z=values,
        x=labels,
        y=labels,
        zmin=-reach,
        zmax=reach,
        colorscale=[(0, charts.WEAK), (0.5, _CLEAR), (1, charts.GOOD)],
        colorbar={"thickness": 10},
        hovertemplate="%{y}<br>%{x}<br>Correlation %{z:.2f}<extra></extra>",
        hoverongaps=False,
    )
    axis = {"type": "category", "showgrid": False}
    numbers = {"tickvals": labels, "ticktext": order.astype(str), "tickangle": 0}
    across = axis | (numbers if len(order) <= MOST_LABELS else {"showticklabels": False})
    return charts.figure([grid], xaxis=across, yaxis=axis | {"autorange": "reversed"}, height=500)


def word_bars(words: pd.DataFrame) -> go.Figure:
    """What `Catalogue.words` gave, in its order."""
    bars = go.Bar(
        x=words["frequency"],
        y=[charts.plain(word) for word in words.index],
        orientation="h",
        marker={"color": charts.GOOD},
        customdata=words["exclusivity"],
        hovertemplate="%{x:.1%} of this topic's words<br>%{customdata:.0%} of its uses are here<extra></extra>",
    )
    return charts.figure(
        [bars],
        xaxis={
            "tickformat": ".0%",
            "fixedrange": True,
            "nticks": 4,
            "tickangle": 0,
            "range": (0, words["frequency"].max()),
        },
        yaxis={
            "type": "category",
            "range": (len(words) - 0.5, -0.5),
            "dtick": 1,
            "tickfont": {"size": 13},
            "fixedrange": True,
        },
        height=40 + 22 * len(words),
    )


def comparison_chart(comparison: Comparison) -> go.Figure:
    """Perplexity above coherence, for each number of topics, with the recommended one marked."""
    table = comparison.table
    sizes = np.where(table.index == comparison.recommended, 15, 7)
    traces = [
        go.Scatter(x=table.index.astype(str), y=table[score], yaxis=axis, marker={"size": sizes}, name=score)
        for score, axis in (("perplexity", "y"), ("coherence", "y2"))
    ]
    return charts.figure(
        traces,
        xaxis={"type": "category", "title": "Number of topics", "anchor": "y2"},
        yaxis={"title": "Perplexity<br>(lower is better)", "domain": (0.54, 1)},
        yaxis2={"title": "Coherence<br>(higher is better)", "domain": (0, 0.46)},
        showlegend=False,
        height=340,
    )


def agreement_grid(catalogue: Catalogue, agreement: Agreement) -> go.Figure:
    """How many tagged problems each of the largest topics has of each of their commonest skills."""
    counts = agreement.counts.loc[agreement.by_topic["tagged"].nlargest(MOST_LABELS).index]
    if len(counts.columns) > MOST_LABELS:
        counts = counts[counts.idxmax(axis=1).unique()]
    counts = counts.iloc[np.argsort(counts.to_numpy().argmax(axis=1), kind="stable")]
    grid = go.Heatmap(
        z=counts.where(counts > 0).to_numpy(),
        x=[charts.plain(skill) for skill in counts.columns],
        y=[_axis_label(catalogue.label(topic)) for topic in counts.index],
        colorscale=[(0, "#dcebf7"), (1, charts.GOOD)],
        showscale=False,
        texttemplate="%{z}",
        hovertemplate="%{y}<br>%{x}: %{z} problems<extra></extra>",
        hoverongaps=False,
        xgap=2,
        ygap=2,
    )
    axis = {"type": "category", "showgrid": False, "dtick": 1}
    short = {"tickvals": grid.x, "ticktext": [_axis_label(skill) for skill in counts.columns], "side": "top"}
    height = (80 if len(counts.columns) <= 8 else 220) + 22 * len(counts)
    return charts.figure([grid], xaxis=axis | short, yaxis=axis | {"autorange": "reversed"}, height=height)


def _first_parts(name: str, parts: int) -> str:
    return ",".join(name.split(",")[:parts])


def _axis_label(text: str) -> str:
    return charts.plain(charts.shorten(text, 40))


def _places(table: pd.DataFrame) -> dict[int, tuple[float, float]]:
    """Families in rows. A small family is a ring, and a large one a sunflower around its largest topic.

    On a large map, the topics with no family share one last place.
    """
    families = [members.index for _, members in table.groupby("family", sort=False)]
    if len(table) > MOST_LABELS:
        alone = [members[0] for members in families if len(members) == 1]
        families = [members for members in families if len(members) > 1] + [alone] * bool(alone)
    across = math.ceil(math.sqrt(len(families)))
    largest = max(map(len, families))
    places = {}
    for position, members in enumerate(families):
        row, column = divmod(position, across)
        for place, topic in enumerate(members):
            if len(table) <= MOST_LABELS:
                radius, angle = (
                    0.34 * math.sqrt((len(members) - 1) / max(1, largest - 1)),
                    2 * math.pi * place / len(members) + 1,
                )
            else:
                radius, angle = 0.36 * math.sqrt(place / largest), place * _GOLDEN_ANGLE
            places[topic] = (column + radius * math.cos(angle), radius * math.sin(angle) - row)
    return places
