"""Every topic: as a table, and as a map."""

from typing import Any

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.topics.topic import choose_topic, show_topic
from eduanalytics.dashboard.runtime import session
from eduanalytics.text.phrasing import counted
from eduanalytics.topics import Catalogue
from eduanalytics.topics.catalogue import figures
from eduanalytics.workspace.topics import BankView


def show_topics(shown: BankView, catalogue: Catalogue) -> None:
    left, right = st.columns([11, 12], gap="medium")
    with left:
        _show_table(catalogue)
    with right:
        show_topic(shown, catalogue)


def show_map(shown: BankView, catalogue: Catalogue) -> None:
    left, right = st.columns([7, 6], gap="medium")
    with left:
        if st.toggle("Show every pair as a grid", key=session.key("topic-grid")):
            grid = session.cached(figures.correlation_grid, catalogue)
            widgets.chart(grid, alt="The correlation of every pair of topics", key="topic-grid-chart")
            st.caption("Blue pairs turn up in the same problems, and orange pairs avoid each other.")
        else:
            clusters = session.cached(figures.topic_map, catalogue)
            widgets.chart(clusters, alt="Topics in families", key="topic-map", on_click=_choose_point)
            st.caption(
                "A line joins topics that turn up in the same problems, and each cluster is a family. "
                "Diamonds are reminders or system messages. Click a topic to see it."
            )
    with right:
        show_topic(shown, catalogue)


def _choose_point(point: dict[str, Any]) -> None:
    if data := point.get("customdata"):
        choose_topic(data["0"] if isinstance(data, dict) else data[0])


def _show_table(catalogue: Catalogue) -> None:
    table = session.cached(_overview_table, catalogue)
    key = session.key("topic-table")

    def choose_row() -> None:
        if cells := st.session_state[key].selection.cells:
            choose_topic(int(table.index[cells[0][0]]))

    largest = max(1, int(table["Problems"].max()))
    st.dataframe(
        table,
        key=key,
        on_select=choose_row,
        selection_mode="single-cell",
        hide_index=True,
        height=min(520, 30 * len(table) + 38),
        row_height=30,
        column_config={
            "Topic": st.column_config.TextColumn(width=215),
            "Problems": st.column_config.ProgressColumn(
                format="%d", max_value=largest, width=76, color="blue"
            ),
            "Kind": st.column_config.TextColumn(
                width=68, help="A skill, a scaffold (a reminder of how to answer) or the system's guidance"
            ),
            "Family": st.column_config.NumberColumn(
                width=55, help="Topics that turn up in the same problems"
            ),
        },
    )
    summary = f"{counted(len(table), 'topic')} in {counted(len(catalogue.main), 'problem')}."
    if without := int((catalogue.main == 0).sum()):
        summary += f" {without:,} with no topic: see Problems."
    st.caption(f"{summary} Click a topic to see it.")


def _overview_table(catalogue: Catalogue) -> pd.DataFrame:
    table = catalogue.table.loc[figures.family_order(catalogue)]
    return pd.DataFrame(
        {
            "Topic": table.index.map(catalogue.label),
            "Problems": table["problems"],
            "Kind": table["kind"].str.removeprefix("system "),
            "Family": pd.factorize(table["family"])[0] + 1,
        }
    )
