"""A list that is sorted whole and sent to the browser a page at a time, whose rows can be opened.

Streamlit's own table sorts only the rows that it was sent, and takes a click on a heading for one on a cell.
"""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.text.folding import fold
from eduanalytics.text.phrasing import percentage

PERCENT = "%.0f%%"

_PAGE_ROWS = 200


def show_table(
    table: pd.DataFrame,
    columns: Mapping[str, Any],
    *,
    key: str,
    alt: str,
    on_choose: Callable[[Any], None] | None = None,
    chosen: object = None,
    height: int = 465,
) -> None:
    """Each of `columns` has a heading, or a `st.column_config`. `on_choose` is given a clicked row's label.

    A heading's first click sorts upwards, its second downwards, and its third restores the table's own order.
    """
    configs = {name: {"label": each} if isinstance(each, str) else each for name, each in columns.items()}
    order_key, table_key = session.key(f"{key}-order"), session.key(key, private=True)
    by, descending = st.session_state.get(order_key, (None, False))
    rows = sorted_rows(table[by], descending) if by in columns else pd.RangeIndex(len(table))
    place = st.container()
    rows = rows[widgets.pager(len(table), _PAGE_ROWS, key=f"{key}-page-{by}-{descending}")]
    page = table.iloc[rows]
    labels = {str(label): label for label in page.index.tolist()}

    def sort() -> None:
        if (name := st.session_state[table_key].get("sort")) in columns:
            st.session_state[order_key] = (None, False) if name == by and descending else (name, name == by)

    def choose() -> None:
        if on_choose and (label := st.session_state[table_key].get("row")) in labels:
            on_choose(labels[label])

    data = {
        "alt": alt,
        "height": height,
        "order": {"by": by, "descending": descending},
        # A label that is not shown may be a real id, even under the mask.
        "labels": list(map(str, page.index if on_choose else rows)),
        "opens": on_choose is not None,
        "chosen": None if chosen is None else str(chosen),
        "columns": [_column(name, page[name], config) for name, config in configs.items()],
    }
    with place:
        widgets.component(__file__)(key=table_key, data=data, on_sort_change=sort, on_row_change=choose)


def sorted_rows(column: pd.Series, descending: bool) -> pd.Index:
    """Row positions. Text sorts without case or accents, and with its numbers by value. Blanks come last.

    >>> sorted_rows(pd.Series(["Q10", "", "é", "q9", "F"]), False).tolist()
    [2, 4, 3, 0, 1]
    >>> sorted_rows(pd.Series([["Maps"], None, ["Units", "Maps"]]), True).tolist()
    [2, 0, 1]
    """
    keys = column.reset_index(drop=True)
    if not pd.api.types.is_numeric_dtype(keys):
        codes, values = pd.factorize(
            keys.map(lambda value: _text(value, None, "")) if keys.dtype == object else keys
        )
        texts = pd.Series([fold(str(value)) or None for value in values.tolist()], dtype=str)
        texts = texts.str.replace(r"(\d+)", "0" * 20 + r"\1", regex=True)
        ranks = texts.str.replace(r"0*(\d{20})", r"\1", regex=True).rank(method="dense")
        keys = ranks.reindex(codes).reset_index(drop=True)
    return keys.sort_values(ascending=not descending, kind="stable").index


def _column(name: str, values: pd.Series, config: Mapping[str, Any]) -> dict[str, Any]:
    kind = config.get("type_config", {})
    return {
        "name": name,
        "heading": config.get("label") or name,
        "help": config.get("help") or "",
        "isNumber": pd.api.types.is_any_real_numeric_dtype(values),
        "cells": [_text(value, kind.get("format")) for value in values.tolist()],
        "bars": (values / kind["max_value"]).tolist() if kind.get("type") == "progress" else None,
    }


def _text(value: Any, number_format: str | None, missing: str = "–") -> str:
    if pd.api.types.is_list_like(value):
        return "; ".join(value)
    if pd.isna(value):
        return missing
    if isinstance(value, bool):
        return "✓" if value else ""
    if isinstance(value, int | float):
        if number_format == PERCENT:
            return percentage(value)
        return number_format % value if number_format and number_format.endswith("f") else f"{value:,.10g}"
    return str(value)
