"""Each skill's questions, problems and passages, and the bank's own lattice."""

import pandas as pd
import streamlit as st

from eduanalytics import charts
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.lattice import Fill, show_drawing
from eduanalytics.dashboard.widgets.table import show_table
from eduanalytics.skills.layout import draw_bars, draw_focus, draw_whole, is_flat
from eduanalytics.text.phrasing import counted, listed
from eduanalytics.workspace import study

_TITLES = {"questions": "Exam questions", "problems": "Bank problems", "passages": "Reading passages"}
# By column: what it means to have none, and the page and the words that would add the column.
_GAPS = {
    "passages": (
        "Tested but never taught",
        "summaries",
        "Add readings to see what is tested but never taught",
    ),
    "problems": (
        "Tested, with nothing to practise",
        "topics",
        "Add a problem bank to see what has no practice",
    ),
}


def show_coverage() -> None:
    with st.spinner("Looking for each skill…"):
        table = study.coverage(session.workspace())
    tested = table[table["questions"] > 0]
    if tested.empty:
        st.page_link(
            "pages/upload.py", label="Add a tagged exam to see what is tested", icon=":material/add:"
        )
    for column, (gap, page, offer) in _GAPS.items():
        if column not in table:
            st.page_link(f"pages/{page}.py", label=offer, icon=":material/add:")
        elif lacking := list(tested.index[tested[column] == 0]):
            st.warning(f"**{gap}:** {escape(listed(lacking))}.", icon=":material/warning:")
    is_whole = (table["questions"] == 0) | (table > 0).all(axis=1)
    _show_table(pd.concat([table[~is_whole], table[is_whole]]))
    st.caption(
        "A passage is a paragraph that teaches the skill, judged by its name, description and questions."
    )


def show_bank_lattice() -> None:
    if (found := study.lattice_of_bank(session.workspace())) is None:
        widgets.stop_with_advice(
            "With a tagged problem bank, this shows the combinations of skills that it lacks.",
            "topics",
            "Go to the bank",
        )
    if found.lacking:
        st.warning(
            f"**Tested, but no problem is tagged with:** {escape(listed(found.lacking))}.",
            icon=":material/warning:",
        )
    lattice, key = found.lattice, session.key("bank-lattice-focus")
    focus = lattice.positions.get(st.session_state.get(key, ""), 0)
    if cached(is_flat, lattice):
        problems = [found.problems[lattice.positions[concept.label]] for concept in lattice.parameters]
        drawing = draw_bars(lattice, problems)
        st.caption(drawing.note)
    else:
        drawing = cached(draw_whole, lattice) or cached(draw_focus, lattice, focus)
        st.caption(f"{drawing.note} Larger circles have more problems.")
    sizes = [found.problems[node.position] for node in drawing.nodes]
    abouts, most = [counted(size, "problem") for size in sizes], max([1, *sizes])
    fills = [
        Fill((size / most,), about, about)
        if drawing.form == "bars"
        else Fill((1,) if size else (0, 1), about, "" if size else "×")
        for size, about in zip(sizes, abouts, strict=True)
    ]
    show_drawing(
        lattice,
        drawing,
        fills,
        key="bank-lattice",
        legend=("", {"has problems": charts.GOOD, "× has none": charts.WEAK}),
        on_choose=lambda label: st.session_state.update({key: label}),
        sizes=found.problems,
    )


def _show_table(table: pd.DataFrame) -> None:
    columns = {
        name: st.column_config.ProgressColumn(
            _TITLES[name], format="%d", min_value=0, max_value=max(1, int(table[name].max()))
        )
        for name in table
    }
    show_table(
        table.assign(skill=table.index),
        {"skill": "Skill", **columns},
        key="coverage",
        alt="Each skill's questions, problems and passages",
    )
