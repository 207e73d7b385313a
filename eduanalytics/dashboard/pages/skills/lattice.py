"""The lattice, and the choice of a skill set in it."""

from typing import Any

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.skills.recolouring import recolour, steady_figure
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.skills import Profile
from eduanalytics.skills.layout import draw_focus, draw_whole

_CHOICE = "skill-set"


def chosen_skill_set(profile: Profile) -> str:
    """The skill set that was clicked, or linked to with `?set=`. At first it is the class's weakest."""
    key = session.key(_CHOICE)
    if (linked := st.query_params.pop("set", None)) in profile.labels:
        st.session_state[key] = linked
    if st.session_state.get(key) not in profile.labels:
        st.session_state[key] = profile.weakest()
    return st.session_state[key]


def skill_set_list(profile: Profile) -> None:
    """The same choice as clicking the lattice gives, by keyboard and by search."""
    st.selectbox("Skill set", profile.labels, key=session.key(_CHOICE), persist_state="session")


def show_lattice(profile: Profile, skill_set: str) -> None:
    lattice = profile.lattice
    whole = cached(draw_whole, lattice)
    top_key = session.key("focus-on-top")
    controls = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    if whole is None or st.session_state.get(session.key("focus")):
        centre = 0 if st.session_state.get(top_key) == skill_set else lattice.positions[skill_set]
        drawing = cached(draw_focus, lattice, centre)
    else:
        drawing = whole
    controls.caption(f"{drawing.note} Larger circles have more questions.", width="stretch")

    def choose(point: dict[str, Any]) -> None:
        label = lattice.concepts[point["customdata"]].label
        # The top has no ratings to show beside the lattice, but is the way to the other skills.
        st.session_state[top_key] = None if label in profile.labels else skill_set
        if label in profile.labels:
            st.session_state[session.key(_CHOICE)] = label

    widgets.chart(
        steady_figure(profile, drawing, skill_set),
        alt="The lattice of skill sets. The list beside it offers the same choices.",
        key="lattice",
        on_click=choose,
    )
    recolour(profile, drawing, "lattice")
    if whole is not None:
        controls.toggle("Neighbours only", key=session.key("focus"), persist_state="session")
