"""The page's two ways of editing: a table that hands on every change, and a small form behind a button."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pandas as pd
import streamlit as st

from eduanalytics.dashboard.runtime import refusals, session

Edits = list[tuple[int, str, Any]]
"""The row position, column and new value of each changed cell."""

_ROWS_IN_SIGHT = 9
_ROW_PIXELS = 33


def editor(
    table: pd.DataFrame, editable: Mapping[str, Any], name: str, on_edit: Callable[[Edits], None]
) -> None:
    """Show `table`, with a column configuration for each `editable` column.

    The widget keeps its edits, and so its cursor, only while they agree with `table`, which is what was saved.
    """
    count_key = session.key(f"{name}-redraws")
    key = f"{count_key}-{st.session_state.setdefault(count_key, 0)}"
    if any(
        row >= len(table) or column not in table or table[column].iloc[row] != value
        for row, column, value in _edits(key)
    ):
        st.session_state[count_key] += 1
        key = f"{count_key}-{st.session_state[count_key]}"
    refusals.beside(
        st.data_editor,
        table,
        name=name,
        column_config=editable,
        disabled=[column for column in table.columns if column not in editable],
        hide_index=True,
        height=_ROW_PIXELS * (_ROWS_IN_SIGHT + 1) if len(table) > _ROWS_IN_SIGHT else "auto",
        placeholder="",
        key=key,
        on_change=lambda: on_edit(_edits(key)),
    )


@contextmanager
def popover_form(label: str, icon: str, **options: Any) -> Iterator[Callable[..., None]]:
    """A form in a popover, which keeps what was chosen if it is refused.

    Yields `submit(label, act, *subjects)`, a button for those subjects that closes it if `act()` succeeds.
    """
    key = session.key(f"popover-{label}")

    def submit(button: str, act: Callable[[], bool], *subjects: object) -> None:
        def finish() -> None:
            st.session_state[key] = not act()

        refusals.beside(
            st.form_submit_button, button, type="primary", on_click=finish, key=session.key(button, *subjects)
        )

    with st.popover(label, icon=icon, key=key, on_change="rerun", **options), st.form(label, border=False):
        yield submit


def _edits(key: str) -> Edits:
    rows = st.session_state[key]["edited_rows"] if key in st.session_state else {}
    return [(int(row), column, value) for row, cells in rows.items() for column, value in cells.items()]
