"""The lattice, and the choice of a skill set in it."""

import numpy as np
import streamlit as st

from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.lattice import RATINGS, Fill, show_drawing
from eduanalytics.skills import Profile
from eduanalytics.skills.figures import RATING_SYMBOLS
from eduanalytics.skills.layout import Drawing, draw_bars, draw_focus, draw_whole, is_flat
from eduanalytics.skills.ratings import RATING_NAMES
from eduanalytics.text.phrasing import counted

_CHOICE = "skill-set"


def chosen_skill_set(profile: Profile) -> str:
    """The skill set that was clicked, or linked to with `?set=`. At first it is the class's weakest."""
    key = session.key(_CHOICE)
    if (linked := st.query_params.pop("set", None)) in profile.labels:
        st.session_state[key] = linked
    if st.session_state.get(key) not in profile.labels:
        st.session_state[key] = profile.weakest()
    return st.session_state[key]


def choose_skill_set(label: str) -> None:
    st.session_state[session.key(_CHOICE)] = label


def skill_set_list(profile: Profile) -> None:
    """The same choice as clicking the lattice gives, by keyboard and by search."""
    st.selectbox("Skill set", profile.labels, key=session.key(_CHOICE), persist_state="session")


def show_lattice(profile: Profile, skill_set: str) -> None:
    lattice, top_key = profile.lattice, session.key("focus-on-top")
    drawing = whole = _overview(profile)
    can_focus = whole is not None and whole.form == "whole"
    if drawing is None or (can_focus and st.session_state.get(session.key("focus"))):
        centre = 0 if st.session_state.get(top_key) == skill_set else lattice.positions[skill_set]
        drawing = cached(draw_focus, lattice, centre)

    def choose(label: str) -> None:
        # The top has no ratings to show beside the lattice, but is the way to the other skills.
        st.session_state[top_key] = None if label in profile.labels else skill_set
        if label in profile.labels:
            choose_skill_set(label)

    fills, legend = _fills(profile, drawing), ("Share of students:", RATINGS)
    show_drawing(lattice, drawing, fills, key="lattice", legend=legend, on_choose=choose, selected=skill_set)
    controls = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    sizes = "" if drawing.form == "bars" else " Larger circles have more questions."
    controls.caption(drawing.note + sizes, width="stretch")
    if can_focus:
        controls.toggle("Neighbours only", key=session.key("focus"), persist_state="session")


def _overview(profile: Profile) -> Drawing | None:
    if cached(is_flat, profile.lattice):
        return cached(draw_bars, profile.lattice, profile.tally.class_percent, depends_on=(profile.tally,))
    return cached(draw_whole, profile.lattice)


def _fills(profile: Profile, drawing: Drawing) -> list[Fill]:
    columns = cached(_columns, profile, drawing, depends_on=(profile.lattice, drawing))
    table = profile.counts.to_numpy()[columns, :3] * (columns >= 0)[:, None]
    shares = (table / np.maximum(1, table.sum(axis=1, keepdims=True))).round(4).tolist()
    fills = []
    for node, counts, split in zip(drawing.nodes, table.tolist(), shares, strict=True):
        questions = counted(profile.lattice.concepts[node.position].size, "question")
        tally = [f"{n:,} {RATING_NAMES[code]}" for code, n in enumerate(counts, 1) if n]
        beside = (f"{RATING_SYMBOLS[code]}\u00a0{n:,}" for code, n in enumerate(counts, 1))
        text = "\u2002".join(beside) if drawing.form == "bars" else ""
        fills.append(Fill(split, ", ".join([questions, *tally]), text))
    return fills


def _columns(profile: Profile, drawing: Drawing) -> np.ndarray:
    """Each node's column in the profile, or -1 if it is not rated."""
    return profile.labels.get_indexer(
        [profile.lattice.concepts[node.position].label for node in drawing.nodes]
    )
