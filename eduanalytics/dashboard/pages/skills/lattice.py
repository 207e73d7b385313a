"""The lattice, and the choice of a skill set in it."""

from typing import Any

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.skills import Profile
from eduanalytics.skills.figures import RATING_COLOURS
from eduanalytics.skills.layout import Drawing, draw_focus, draw_whole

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

    def choose() -> None:
        label = st.session_state["lattice"]["chosen"]
        # The top has no ratings to show beside the lattice, but is the way to the other skills.
        st.session_state[top_key] = None if label in profile.labels else skill_set
        if label in profile.labels:
            st.session_state[session.key(_CHOICE)] = label

    widgets.component(__file__)(
        key="lattice", data=_picture(profile, drawing, skill_set), on_chosen_change=choose
    )
    if whole is not None:
        controls.toggle("Neighbours only", key=session.key("focus"), persist_state="session")


def _picture(profile: Profile, drawing: Drawing, skill_set: str) -> dict[str, Any]:
    """`shape` stays the same while a threshold moves, so that the browser only repaints the circles."""
    shape, columns = cached(_shape, profile, drawing, depends_on=(profile.tally, drawing))
    counts = profile.counts.to_numpy()[columns, :3] * (columns >= 0)[:, None]
    return {"shape": shape, "counts": counts.tolist(), "selected": skill_set}


def _shape(profile: Profile, drawing: Drawing) -> tuple[dict[str, Any], Any]:
    concepts = [profile.lattice.concepts[node.position] for node in drawing.nodes]
    places = {node.position: place for place, node in enumerate(drawing.nodes)}
    nodes = [
        {
            "label": c.label,
            "names": node.names,
            "questions": c.size,
            "layer": node.x if drawing.is_focus else node.y,
        }
        for node, c in zip(drawing.nodes, concepts, strict=True)
    ]
    edges = [(places[upper], places[lower]) for upper, lower in drawing.edges]
    shape = {"nodes": nodes, "edges": edges, "sideways": drawing.is_focus, "colours": RATING_COLOURS}
    return shape, profile.labels.get_indexer([concept.label for concept in concepts])
