"""The heatmap: the whole class in miniature over one page of it. Only that page is sent to the browser."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.cell import show_cell
from eduanalytics.skills import Profile, ordering
from eduanalytics.skills.figures import RATING_COLOURS, RATING_SYMBOLS
from eduanalytics.text.phrasing import rounded

ROWS, COLUMNS, MINIATURE_ROWS = 25, 18, 150


@dataclass(frozen=True)
class _Place:
    """How the heatmap is sorted and paged. `by` is "name", "overall" or a skill set's position."""

    by: str | int = "overall"
    descending: bool = True
    row: int = 0
    column: int = 0


def show_heatmap(profile: Profile) -> None:
    place_key = session.key("heatmap-place")
    place: _Place = st.session_state.get(place_key, _Place())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header("Every student", anchor=False, width="stretch")
        query = widgets.search_box(
            "Find a student", "Find a name or id", key=session.key("heatmap-search", private=True)
        )
    order = _order(profile, place)
    if query:
        order = order[
            cached(ordering.find_students, cached(ordering.searchable, profile.marks), query)[order]
        ]
    if not len(order):
        st.info("No student here has that name or id.")
        return

    def move() -> None:
        st.session_state[place_key] = replace(place, **st.session_state["heatmap"]["move"])

    heatmap = widgets.component(__file__)
    result = heatmap(
        key="heatmap", data=_page(profile, order, place), on_move_change=move, on_cell_change=lambda: None
    )
    if result.cell:
        show_cell(
            profile, profile.marks.earned.index[result.cell["row"]], profile.labels[result.cell["column"]]
        )


def _order(profile: Profile, place: _Place) -> np.ndarray:
    if place.by == "name":
        return cached(ordering.order_by_name, cached(ordering.searchable, profile.marks), place.descending)
    column = place.by if isinstance(place.by, int) and place.by < len(profile.labels) else None
    inputs = (profile.marks, None if column is None else profile.tally, column, place.descending)
    return cached(
        ordering.order_by_score, profile.marks, profile.tally, column, place.descending, depends_on=inputs
    )


def _working(profile: Profile, cells: Any) -> list[Any]:
    """Where a rule gives the shares: the plain ones, and the ends of any likely range."""
    tally = profile.tally
    if tally.is_plain or profile.thresholds.rule in ("latest", "best"):
        return []
    tables = (tally.raw, *(tally.likely or ()))
    return [np.nan_to_num(table[cells]).astype(float).round(2).tolist() for table in tables]


def _page(profile: Profile, order: np.ndarray, place: _Place) -> dict[str, Any]:
    first_row = place.row // ROWS * ROWS if 0 <= place.row < len(order) else 0
    first_column = place.column if 0 <= place.column < len(profile.labels) else 0
    rows, columns = (
        order[first_row : first_row + ROWS],
        np.arange(len(profile.labels))[first_column:][:COLUMNS],
    )
    cells = np.ix_(rows, columns)
    sample = order[np.linspace(0, len(order) - 1, min(len(order), MINIATURE_ROWS)).round().astype(int)]
    students = profile.marks.students.iloc[rows]
    return {
        "by": place.by,
        "descending": place.descending,
        "byPoints": profile.thresholds.by_points,
        "colours": RATING_COLOURS,
        "symbols": RATING_SYMBOLS,
        "rowPage": {"first": first_row, "size": ROWS, "total": len(order)},
        "columnPage": {"first": first_column, "size": COLUMNS, "total": len(profile.labels)},
        "labels": profile.labels[columns].tolist(),
        "skills": [profile.lattice.parameters[column].skills for column in columns],
        "rows": rows.tolist(),
        "names": students["name"].tolist(),
        "ids": students["id"].tolist(),
        "overall": [
            None if np.isnan(score) else int(rounded(score))
            for score in profile.marks.overall.to_numpy()[rows]
        ],
        "codes": profile.codes[cells].tolist(),
        "firm": profile.firm_at(cells).view(np.int8).tolist(),
        "percent": np.nan_to_num(profile.tally.percent[cells]).astype(float).round(6).tolist(),
        "marked": profile.tally.marked[cells].tolist(),
        "working": _working(profile, cells),
        "miniature": [
            "".join(map(str, column)) for column in profile.codes[np.ix_(sample, columns)].T.tolist()
        ],
    }
