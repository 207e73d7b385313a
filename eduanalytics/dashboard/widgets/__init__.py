"""Small pieces that many pages share."""

import mimetypes
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NoReturn

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from eduanalytics import charts
from eduanalytics.dashboard.runtime import address, refusals, session, visitors
from eduanalytics.dashboard.widgets.editing import action as action
from eduanalytics.dashboard.widgets.editing import can_edit as can_edit
from eduanalytics.dashboard.widgets.editing import editor_popover as editor_popover
from eduanalytics.dashboard.widgets.editing import field as field
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.files import ask_doubts as ask_doubts
from eduanalytics.dashboard.widgets.files import dropped_files as dropped_files
from eduanalytics.dashboard.widgets.files import replies as replies
from eduanalytics.dashboard.widgets.progress import show_job as show_job
from eduanalytics.errors import InputError
from eduanalytics.reports.tables import file_name

# How much larger type is in projector mode.
PROJECTOR_SCALE = 4 / 3
_CHART_CONFIG = {
    "displaylogo": False,
    "modeBarButtons": [["toImage"]],
    "toImageButtonOptions": {"scale": 2},
    "showTips": False,
}


def heading(title: str, question: str) -> DeltaGenerator:
    """A page's title, with the one question that it answers. Add a page-wide button to the returned row."""
    row = st.container(horizontal=True, vertical_alignment="bottom")
    row.title(title, anchor=False, width="content")
    row.container(width="stretch", key="page-question").header(f":gray[{question}]", anchor=False)
    return row


def views(
    names: Sequence[str], *, key: str, aliases: Mapping[str, str] | None = None, parameter: str = "view"
) -> str:
    """Choose one of a page's views. Unlike tabs, only the chosen one is computed; `?view=` links to it.

    `aliases` gives the view for each other name that a link may have. Views within a view need a `parameter`.
    """
    if aliases and (meant := aliases.get(st.query_params.get(parameter, ""))):
        st.query_params[parameter] = meant
    key = address.choice(parameter, names, names[0], key=key)
    return (
        st.segmented_control(
            "View",
            names,
            required=True,
            key=key,
            label_visibility="collapsed",
            wrap=True,
            persist_state="session",
        )
        or names[0]
    )


def search_box(label: str, placeholder: str, *, key: str) -> str:
    """What has been typed so far. The label is for screen readers."""
    return st.text_input(
        label,
        placeholder=placeholder,
        icon=":material/search:",
        label_visibility="collapsed",
        width=round(260 * PROJECTOR_SCALE) if session.visit().projector else 260,
        key=key,
        persist_state="session",
        live=True,
    ).strip()


def chart(
    figure: go.Figure, *, alt: str, key: str, on_click: Callable[[dict[str, Any]], None] | None = None
) -> None:
    """A Plotly figure. `alt` describes it to a screen reader; `on_click` is given the clicked point."""

    def pass_point() -> None:
        # Plotly takes a second click on a point for letting it go, and reports no point.
        points = st.session_state[key].selection.points or st.session_state.get(f"{key}-points")
        if on_click and points:
            st.session_state[f"{key}-points"] = points
            on_click(points[0])

    if session.visit().projector:
        figure = charts.enlarged(figure, PROJECTOR_SCALE)
    on_select: Any = pass_point if on_click else "ignore"
    st.plotly_chart(
        figure, key=key, alt=alt, config=_CHART_CONFIG, on_select=on_select, selection_mode="points"
    )


def text_table(table: pd.DataFrame, *, height: int | None = None) -> None:
    """A few rows whose text wraps, where a dataframe would clip it. The index is not shown."""
    rows = [
        ["" if pd.isna(cell) else escape(cell) for cell in row] for row in table.to_numpy(object).tolist()
    ]
    cells = pd.DataFrame(rows, columns=list(map(escape, table.columns)), dtype=object)
    st.table(cells, hide_index=True, border="horizontal", height=height or "content")


def download(label: str, make: Callable[[], bytes], name: str, extension: str, **options: Any) -> None:
    """A button whose file is made only when it is clicked.

    `make` runs outside the session, so it can use neither `session` nor Streamlit: bind what it needs.
    """
    shelf, was_masked, token = session.visit().shelf, session.visit().projector, session.visit().guest_token

    def make_unless_switched() -> bytes:
        if shelf.preference("projector") and not was_masked:
            raise InputError("Projector mode has been switched on since this button was drawn.")
        with visitors.turn(token):
            return make()

    file = file_name("download" if session.workspace().mask.hides(name) else name, extension)
    mime = mimetypes.guess_type(file)[0] or "application/octet-stream"
    options = {"icon": ":material/download:", "on_click": "ignore"} | options
    st.download_button(label, make_unless_switched, file, mime, **options)


def pager(total: int, per_page: int, *, key: str) -> slice:
    """The rows of the chosen page. Nothing is drawn where one page holds them all."""
    pages = -(-total // per_page)
    if pages <= 1:
        return slice(0, total)
    page = st.pagination(pages, key=f"{session.key(key)}-{pages}")
    return slice((page - 1) * per_page, min(page * per_page, total))


def study_link(skill_set: str, label: str = "Study pack") -> None:
    st.page_link(
        "pages/study.py",
        label=f":blue[{label}]",
        icon=":material/menu_book:",
        query_params={"set": skill_set, "view": "Study pack"},
    )


def stop_with_advice(advice: str, page: str, label: str) -> NoReturn:
    """End a page that has nothing to show yet, pointing to the one that would change that."""
    st.info(advice, icon=":material/info:")
    st.page_link(f"pages/{page}.py", label=label, icon=":material/arrow_forward:")
    st.stop()


def component(module_file: str) -> Callable[..., Any]:
    """The component made of the .js and .css files named like a module. Call it with `__file__`.

    Its script can use `element` of elements.js, which puts users' text in as text. Never use `innerHTML`.
    """
    path = Path(module_file)
    script = _text(Path(__file__).with_name("elements.js")) + _text(path.with_suffix(".js"))
    draw = st.components.v2.component(
        f"{path.parent.name}_{path.stem}", js=script, css=_text(path.with_suffix(".css")) or None
    )
    return partial(refusals.beside, draw)


@cache
def _text(path: Path) -> str:
    return path.read_text("utf-8") if path.exists() else ""
