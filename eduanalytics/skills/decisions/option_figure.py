"""One question's options as a picture."""

import plotly.graph_objects as go

from eduanalytics import charts
from eduanalytics.charts import plain
from eduanalytics.skills.decisions.options import OptionStatistics, split_wording
from eduanalytics.text.phrasing import counted, percentage, shortened

_MOST_DRAWN = 8


def options_figure(statistics: OptionStatistics, question: str) -> go.Figure:
    """For each option, the share of the stronger students who chose it, and of the weaker. Rare ones are pooled."""
    rows, words = statistics.table.loc[question], split_wording(statistics.marks, question)[1]
    first = rows.sort_values(["right", "students"], ascending=False, kind="stable").index[:_MOST_DRAWN]
    drawn, others = rows[rows.index.isin(first)], rows.drop(first)
    labels = [
        ("✓ " if is_right else "") + (f"{option}. {words[option]}" if option in words else option)
        for option, is_right in drawn["right"].items()
    ]
    if len(others):
        labels.append(counted(len(others), "other answer"))
    ticks, bars = [plain(shortened(label, 80), 30) for label in labels], []
    for group, colour in (("stronger", charts.GOOD), ("weaker", charts.WEAK)):
        students, total = [*drawn[group], others[group].sum()][: len(labels)], rows[group].sum()
        shares = [100 * count / max(total, 1) for count in students]
        bar = {
            "type": "bar",
            "orientation": "h",
            "name": f"{group.capitalize()} students ({total:,})",
            "x": shares,
            "y": list(range(len(labels))),
            "text": [
                f"{percentage(share)} ({count:,})" for share, count in zip(shares, students, strict=True)
            ],
            "textposition": "outside",
            "cliponaxis": False,
            "hoverinfo": "skip",
            "marker": {"color": colour},
        }
        bars += [bar] if total else []
    return charts.figure(
        bars,
        xaxis={"range": [0, 120], "visible": False, "fixedrange": True},
        yaxis={
            "tickvals": list(range(len(labels))),
            "ticktext": [f"<b>{tick}</b>" if tick[:1] == "✓" else tick for tick in ticks],
            "range": [len(labels) - 0.5, -0.5],
            "fixedrange": True,
            "showgrid": False,
            "zeroline": False,
        },
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "itemclick": False},
        showlegend=True,
        bargap=0.25,
        height=60 + 56 * len(labels),
    )
