"""Every topic: as a table, and as a map."""

from typing import Any

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.topics.topic import choose_topic, show_topic
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.table import show_table
from eduanalytics.text.phrasing import counted
from eduanalytics.topics import Catalogue
from eduanalytics.topics.catalogue import figures
from eduanalytics.topics.model.comparison import BROWSABLE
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
    """Many topics open by family. Clicking one lists the topics beneath it."""
    table, family_key = session.cached(_overview_table, catalogue), session.key("topic-family")
    families, opened = catalogue.table["family"], st.session_state.get(family_key)
    is_folded = len(table) > BROWSABLE
    opened = int(families[opened]) if is_folded and opened in families.index else None
    if opened:
        st.button(
            "All families",
            icon=":material/arrow_back:",
            type="tertiary",
            on_click=st.session_state.update,
            args=({family_key: None},),
        )
        table = table[families[table.index] == opened].drop(columns="Family")
    elif is_folded:
        table = session.cached(_family_table, catalogue)

    def choose_row(topic: int) -> None:
        choose_topic(topic)
        if is_folded and not opened:
            st.session_state[family_key] = topic

    notes = {
        "Problems": st.column_config.ProgressColumn(max_value=max(1, int(table["Problems"].max()))),
        "Kind": st.column_config.Column(
            help="A skill, a scaffold (a reminder of how to answer) or the system's guidance"
        ),
        "Family": st.column_config.Column(help="Topics that belong together"),
    }
    columns = {name: notes.get(name, name) for name in table}
    chosen = st.session_state.get(session.key("topic"))
    show_table(
        table, columns, key="topic-table", alt="The topics", on_choose=choose_row, chosen=chosen, height=520
    )
    summary = f"{counted(len(families), 'topic')} in {counted(len(catalogue.main), 'problem')}."
    if without := int((catalogue.main == 0).sum()):
        summary += f" {without:,} with no topic: see Problems."
    hint = "Click a family to see its topics." if is_folded and not opened else "Click a topic to see it."
    st.caption(f"{summary} {hint}")


def _family_table(catalogue: Catalogue) -> pd.DataFrame:
    sizes = catalogue.table.loc[figures.family_order(catalogue)].groupby("family", sort=False)["problems"]
    totals = sizes.sum()
    return pd.DataFrame(
        {
            "Family of topics": totals.index.map(catalogue.family_name),
            "Problems": totals,
            "Topics": sizes.size(),
        }
    )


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
