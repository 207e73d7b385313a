"""A file that is made on a click, with a progress bar if that takes long."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from eduanalytics.dashboard import session, widgets
from eduanalytics.dashboard.classroom import Classroom
from eduanalytics.reports.handout import Progress


@dataclass(frozen=True)
class _Made:
    inputs: tuple[object, ...]
    label: str
    content: bytes


def offer(
    classroom: Classroom,
    label: str,
    make: Callable[[Progress | None], bytes],
    name: str,
    extension: str,
    *,
    is_long: bool = False,
) -> None:
    """A download button. A long file is prepared first, and kept until the course or another file replaces it."""
    name = f"{classroom.title} {name}"
    if not is_long:
        widgets.download(label, lambda: make(None), name, extension)
        return
    key, place = session.key("made-handout"), st.empty()
    inputs = (classroom, session.course().revision)
    made: _Made | None = st.session_state.get(key)
    if made is not None and made.inputs != inputs:
        made = st.session_state[key] = None
    if made is None or made.label != label:
        if not place.button(f"Prepare: {label}", icon=":material/hourglass_top:"):
            return
        st.session_state[key] = None
        place.progress(0.0, "Preparing")
        content = make(lambda done: place.progress(done, f"Preparing: {done:.0%}"))
        made = st.session_state[key] = _Made(inputs, label, content)
    with place:
        widgets.download(label, lambda: made.content, name, extension, type="primary")
