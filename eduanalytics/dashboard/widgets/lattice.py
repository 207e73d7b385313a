"""A lattice on screen, as circles or as bars. What their sizes and colours mean is up to the caller."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.skills import Lattice
from eduanalytics.skills.figures import RATING_COLOURS, RATING_SYMBOLS
from eduanalytics.skills.layout import Drawing, short_names
from eduanalytics.skills.ratings import AVERAGE, GOOD, RATING_NAMES, WEAK

RATINGS = {f"{RATING_SYMBOLS[c]} {RATING_NAMES[c]}": RATING_COLOURS[c] for c in (GOOD, AVERAGE, WEAK)}


class Fill(NamedTuple):
    """What one circle or bar shows.

    Attributes:
        shares: How much of it, from 0 to 1, has each colour of the legend.
        about: Follows its name in the tooltip, and for a screen reader.
        text: Goes inside a circle or beside a bar.
        tick: Where to mark a bar, from 0 to 1.
    """

    shares: Sequence[float]
    about: str
    text: str = ""
    tick: float | None = None


def show_drawing(
    lattice: Lattice,
    drawing: Drawing,
    fills: Sequence[Fill],
    *,
    key: str,
    legend: tuple[str, dict[str, str]],
    on_choose: Callable[[str], None],
    selected: str | None = None,
    sizes: tuple[int, ...] = (),
) -> None:
    """`fills` follows `drawing.nodes`. While only it and `selected` change, the browser keeps its layout.

    `legend` is a title, and colours by their meaning. `sizes`, by position in the lattice, stands in for the
    numbers of questions. `on_choose` is given the label of what was clicked.
    """
    data = {
        "shape": cached(_shape, lattice, drawing, sizes) | {"legend": [legend[0], *legend[1].items()]},
        "fills": fills,
        "selected": selected,
    }
    widgets.component(__file__)(
        key=key, data=data, on_chosen_change=lambda: on_choose(st.session_state[key]["chosen"])
    )


def _shape(lattice: Lattice, drawing: Drawing, sizes: tuple[int, ...]) -> dict[str, Any]:
    """Skills go by their place in `skills`, and nodes by theirs in `nodes`."""
    concepts = [lattice.concepts[node.position] for node in drawing.nodes]
    used = {skill for concept in concepts for skill in concept.skills}
    skills = {skill: place for place, skill in enumerate(s for s in lattice.context.skills if s in used)}
    short = short_names(lattice.context.skills)
    places = {node.position: place for place, node in enumerate(drawing.nodes)}
    nodes = [
        {
            "label": concept.label,
            "skills": [skills[skill] for skill in concept.skills],
            "names": [skills[skill] for skill in node.names],
            "prefix": node.prefix,
            # The top has everything, and would dwarf the rest.
            "size": (sizes[node.position] if sizes else concept.size) if concept.intent else 0,
        }
        for node, concept in zip(drawing.nodes, concepts, strict=True)
    ]
    return {
        "form": drawing.form,
        "skills": [(skill, short.get(skill, skill)) for skill in skills],
        "nodes": nodes,
        "layers": [[places[node.position] for node in layer] for layer in drawing.layers],
        "edges": [(places[upper], places[lower]) for upper, lower in drawing.edges],
    }
