"""Tables of students, sent to the browser a page at a time."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from eduanalytics.dashboard.widgets.table import PERCENT, show_table

_ROW_PIXELS, _ROWS_IN_SIGHT = 33, 13


def percent_column(label: str, **options: Any) -> Any:
    return st.column_config.NumberColumn(label, format=PERCENT, **options)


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
    has_ids = ((students["id"] != "") & (students["id"] != students["name"])).any()
    who = {
        "name": "Student",
        "id": "ID" if has_ids else None,
        "section": "Section" if (students["section"] != "").any() else None,
    }
    shown = {name: column for name, column in (who | columns).items() if column is not None}
    show_table(students, shown, key=key, alt=alt, on_choose=on_choose)
