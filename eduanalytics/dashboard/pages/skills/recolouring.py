"""New colours for the lattice that is already on screen.

Streamlit throws a chart away and draws it again whenever its figure changes, which takes longer than all the
rest of a threshold's move. So the figure stays as it was first sent, and recolouring.js recolours its circles.
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.colors import hex_to_rgb

from eduanalytics import charts
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.skills import Profile
from eduanalytics.skills.figures import lattice_figure, lattice_paint
from eduanalytics.skills.layout import Drawing

_SENT = "lattice-as-sent"
_STOPS = [2 * stop - 1 for stop, _ in charts.DIVERGING]
_CHANNELS = np.transpose([hex_to_rgb(colour) for _, colour in charts.DIVERGING])


def steady_figure(profile: Profile, drawing: Drawing, skill_set: str) -> go.Figure:
    """The same figure for as long as only the ratings change."""
    shape, figure = st.session_state.get(_SENT, (None, None))
    if shape != (drawing, skill_set):
        figure = cached(lattice_figure, profile, drawing, skill_set)
        st.session_state[_SENT] = ((drawing, skill_set), figure)
    return figure


def recolour(profile: Profile, drawing: Drawing, chart_key: str) -> None:
    colours, hovers = cached(lattice_paint, profile, drawing)
    positions = [node.position for node in drawing.nodes]
    data = {
        "chart": chart_key,
        "positions": positions,
        "colours": colours,
        "fills": list(map(_fill, colours)),
        "hovers": hovers,
    }
    widgets.component(__file__)(key=f"{chart_key}-colours", data=data)


def _fill(colour: float | str) -> str:
    """A colour of `lattice_paint` as Plotly would paint it, spelt as a browser reads it back."""
    rgb = (
        hex_to_rgb(colour)
        if isinstance(colour, str)
        else [round(np.interp(colour, _STOPS, c)) for c in _CHANNELS]
    )
    return "rgb({}, {}, {})".format(*rgb)
