"""Tables of students, sent to the browser a page at a time."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.text.phrasing import rounded

_PAGE_ROWS, _ROW_PIXELS, _ROWS_IN_SIGHT = 200, 33, 13
_PERCENT = "%.0f%%"


def percent_column(label: str, **options: Any) -> Any:
    return st.column_config.NumberColumn(label, format=_PERCENT, **options)


def with_whole_percentages(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """Rounded here, as in sentences and files, rather than by the browser."""
    return table.assign(**{column: rounded(table[column].astype(float)) for column in columns})


def table_height(rows: int, most: int = _ROWS_IN_SIGHT) -> int:
    return _ROW_PIXELS * (min(rows, most) + 1) + 3


def show_students(
    students: pd.DataFrame,
    columns: dict[str, Any],
    *,
    key: str,
    alt: str,
    on_choose: Callable[[str], None] | None = None,
) -> None:
    """Name, id and section where they say anything, then `columns`. `on_choose` is given a clicked row's label."""
    place = st.container()
    page = students.iloc[widgets.pager(len(students), _PAGE_ROWS, key=f"{key}-page")]
    who = {
        "name": "Student",
        "id": "ID" if ((page["id"] != "") & (page["id"] != page["name"])).any() else None,
        "section": "Section" if (page["section"] != "").any() else None,
    }
    shown = {name: column for name, column in (who | columns).items() if column is not None}
    shares = [
        n for n, c in shown.items() if isinstance(c, dict) and c["type_config"].get("format") == _PERCENT
    ]
    table_key = session.key(key, private=True)

    def choose() -> None:
        if on_choose and (cells := st.session_state[table_key].selection.cells):
            on_choose(page.index[cells[0][0]])

    on_select: Any = choose if on_choose else "ignore"
    place.dataframe(
        with_whole_percentages(page[list(shown)], *shares).reset_index(drop=True),
        hide_index=True,
        column_config=shown,
        height=table_height(len(page)),
        placeholder="–",
        key=table_key,
        on_select=on_select,
        selection_mode="single-cell",
        alt=alt,
    )
