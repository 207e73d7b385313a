"""A bank with its topics and tags, as tables to download."""

import numpy as np
import pandas as pd

from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.topics import Bank, Catalogue
from eduanalytics.topics.catalogue.editing import why_no_topic


def bank_table(bank: Bank, catalogue: Catalogue | None, suggestions: pd.DataFrame | None) -> pd.DataFrame:
    """One row for each problem, in the file's order, with the file's other columns at the end.

    `suggestions` is what `suggest_tags` gave. They are shown for untagged problems and doubtful tags.
    """
    table = pd.DataFrame({"id": bank.ids, "text": bank.texts, "skills": list(map("; ".join, bank.skills))})
    if bank.answers:
        table["answer"] = bank.answers
    if catalogue:
        topics = catalogue.table.reindex(catalogue.main)
        has_topic, columns = catalogue.main > 0, catalogue.table.index.get_indexer(catalogue.main)
        table["topic"] = pd.Series(catalogue.main, dtype="Int64").where(has_topic)
        table["topic name"], table["topic kind"] = topics["name"].to_numpy(), topics["kind"].to_numpy()
        shares = catalogue.mixtures[np.arange(len(bank)), columns].astype(float).round(3)
        table["topic share"] = np.where(has_topic, shares, np.nan)
        table["why no topic"] = table["text"][~has_topic].map(why_no_topic)
    if suggestions is not None:
        is_open = suggestions["skill"].notna() & ((table["skills"] == "") | suggestions["suspect"])
        table["suggested skill"] = suggestions["skill"].where(is_open)
        table["confidence"] = suggestions["confidence"].round(3).where(is_open)
        table["next best"] = suggestions["second"].where(is_open)
    others = bank.other_columns.set_axis(
        made_unique([*table, *bank.other_columns])[table.shape[1] :], axis="columns"
    )
    return table.join(others)


def topic_table(catalogue: Catalogue) -> pd.DataFrame:
    """One row for each topic, with its leading words."""
    table = catalogue.table
    words = [", ".join(catalogue.words(topic, most=10).index) for topic in table.index]
    return table.assign(family=table["family"].map(catalogue.label), words=words).reset_index()
