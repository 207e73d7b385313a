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
from eduanalytics.skills.layout import MOST_CIRCLES
from eduanalytics.skills.ratings import rate
from eduanalytics.text.phrasing import rounded

# Every circle of a whole lattice has its column in the browser, which shows as many at a time as fit.
ROWS, COLUMNS, MINIATURE_ROWS = 25, MOST_CIRCLES, 120


@dataclass(frozen=True)
class _Place:
    """How the heatmap is sorted and paged. `by` is "name", "overall" or a skill set's position."""

    by: str | int = "overall"
    descending: bool = True
    row: int = 0
    column: int = 0


@dataclass(frozen=True, eq=False)
class _Page:
    """All that stays the same while good and weak move. `sample` holds the shares behind the miniature."""

    frame: dict[str, Any]
    cells: tuple[np.ndarray, ...]
    sample: np.ndarray


def show_heatmap(profile: Profile) -> None:
    place_key = session.key("heatmap-place")
    place: _Place = st.session_state.get(place_key, _Place())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header("Every student", anchor="every-student", width="stretch")
        query = widgets.search_box(
            "Find a student", "Find a name or id", key=session.key("heatmap-search", private=True)
        )
    page = cached(_page, profile, place, query, depends_on=(profile.marks, profile.tally, place, query))
    if page is None:
        st.info("No student here has that name or id.")
        return

    def move() -> None:
        change = dict(st.session_state["heatmap"]["move"])
        if isinstance(change.get("column"), str):
            change["column"] = int(profile.labels.get_indexer([change["column"]])[0])
        st.session_state[place_key] = replace(place, **change)

    heatmap = widgets.component(__file__)
    data = {"frame": page.frame, **_ratings(profile, page)}
    result = heatmap(key="heatmap", data=data, on_move_change=move, on_cell_change=lambda: None)
    if result.cell:
        show_cell(
            profile, profile.marks.earned.index[result.cell["row"]], profile.labels[result.cell["column"]]
        )


def columns_around(column: int, total: int) -> np.ndarray:
    """The columns that are sent to the browser together with this one."""
    return np.arange(total)[column // COLUMNS * COLUMNS :][:COLUMNS]


def even_sample(order: np.ndarray) -> np.ndarray:
    return order[np.linspace(0, len(order) - 1, min(len(order), MINIATURE_ROWS)).round().astype(int)]


def as_digits(table: np.ndarray) -> list[str]:
    """A digit for each cell and a string for each column."""
    return [digits.tobytes().decode() for digits in table.T.astype(np.uint8) + ord("0")]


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
    return [np.nan_to_num(table[cells]).T.astype(float).round(2).tolist() for table in tables]


def _page(profile: Profile, place: _Place, query: str) -> _Page | None:
    order = _order(profile, place)
    if query:
        order = order[ordering.find_students(cached(ordering.searchable, profile.marks), query)[order]]
    if not len(order):
        return None
    first_row = place.row // ROWS * ROWS if 0 <= place.row < len(order) else 0
    column = place.column if 0 <= place.column < len(profile.labels) else 0
    rows = order[first_row : first_row + ROWS]
    columns = columns_around(column, len(profile.labels))
    cells = np.ix_(rows, columns)
    students = profile.marks.students.iloc[rows]
    frame = {
        "by": place.by,
        "descending": place.descending,
        "byPoints": profile.thresholds.by_points,
        "colours": RATING_COLOURS,
        "symbols": RATING_SYMBOLS,
        "rowPage": {"first": first_row, "size": ROWS, "total": len(order)},
        "columns": {"first": int(columns[0]), "wanted": column, "total": len(profile.labels)},
        "labels": profile.labels[columns].tolist(),
        "skills": [profile.lattice.parameters[column].skills for column in columns],
        "rows": rows.tolist(),
        "names": students["name"].tolist(),
        "ids": students["id"].tolist(),
        "overall": [
            None if np.isnan(score) else int(rounded(score))
            for score in profile.marks.overall.to_numpy()[rows]
        ],
        "percent": np.nan_to_num(profile.tally.percent[cells]).T.astype(float).round(4).tolist(),
        "marked": profile.tally.marked[cells].T.tolist(),
        "working": _working(profile, cells),
    }
    return _Page(frame, cells, profile.tally.percent[np.ix_(even_sample(order), columns)])


def _ratings(profile: Profile, page: _Page) -> dict[str, list[str]]:
    """Its cost does not grow with the class."""
    tables = {
        "codes": rate(profile.tally.percent[page.cells], profile.thresholds),
        "firm": profile.firm_at(page.cells),
        "miniature": rate(page.sample, profile.thresholds),
    }
    return {name: as_digits(table) for name, table in tables.items()}
