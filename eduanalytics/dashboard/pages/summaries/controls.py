"""The length, the method and its weights."""

import streamlit as st

from eduanalytics.course.records import readings
from eduanalytics.dashboard.runtime import refusals, session
from eduanalytics.summaries import METHODS
from eduanalytics.summaries.figures import FEATURE_LABELS
from eduanalytics.summaries.selection.mead import COGENT_FEATURES, MEAD_FEATURES
from eduanalytics.workspace.readings import ReadingsView, Request, default_length

METHOD_NAMES = {"coverage": "Coverage", "cogent": "COGENT", "mead": "MEAD"}
METHOD_NOTES = {
    "coverage": "Covers the most ground, in sentences that stand alone.",
    "cogent": "Favours the goals, place names and what follows a heading.",
    "mead": "Favours central words and the opening of each reading.",
}
_ADJUSTABLE = {
    "coverage": ("goals", "central", "heading", "bold", "opens_paragraph", "example", "aside"),
    "cogent": COGENT_FEATURES,
    "mead": MEAD_FEATURES,
}
_LENGTHS = [
    round(step * 10**power) for power in range(1, 6) for step in (1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
]


def choose_summary(shown: ReadingsView, *, method: bool = False) -> Request:
    """Draw the length control and, if asked, the choice of a method."""
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        _choose_length(shown)
        if method:
            st.session_state[session.key("chosen-method")] = st.selectbox(
                "Method",
                METHODS,
                format_func=METHOD_NAMES.__getitem__,
                key=session.key("summary-method"),
                persist_state="session",
                width=150,
                help="\n\n".join(f"**{METHOD_NAMES[name]}**: {note}" for name, note in METHOD_NOTES.items()),
            )
    return last_summary(shown)


def last_summary(shown: ReadingsView) -> Request:
    """What the controls last asked for, in the views that do not draw them."""
    method = st.session_state.get(session.key("chosen-method"), METHODS[0])
    return shown.request(_length(shown), method, st.session_state.get(session.key(f"weights-{method}"), ()))


def _length(shown: ReadingsView) -> int:
    return st.session_state.get(session.key("tried-length"), shown.words)


def _choose_length(shown: ReadingsView) -> None:
    # Not a `field`, whose key would change at each step and so take the keyboard away.
    state, key, tried = st.session_state, session.key("summary-length"), session.key("tried-length")

    def save() -> None:
        # Merely trying a length on a sample must not make a copy of it.
        if session.course().read_only:
            state[tried] = state[key]
        elif session.change("Change the summary’s length", readings.set_length, state[key]):
            state.pop(tried, None)

    total, words = shown.collection.words, _length(shown)
    longest = total if total < 1000 else total // 2
    steps = (step for step in _LENGTHS if min(50, total // 10) <= step < longest)
    if state.get(key) != words:
        state[key] = words
    if len(options := sorted({words, default_length(total), longest, *steps})) > 1:
        refusals.beside(
            st.select_slider,
            "Length, at most",
            options,
            format_func="{:,} words".format,
            key=key,
            on_change=save,
        )


def choose_weights(method: str) -> None:
    st.caption(
        "How much each feature counts, for or against: 1 is the method's own weight, and 0 ignores it."
    )
    weights = {
        name: st.slider(
            FEATURE_LABELS[name],
            0.0,
            5.0,
            1.0,
            0.25,
            key=session.key(f"{method}-{name}"),
            persist_state="session",
        )
        for name in _ADJUSTABLE[method]
    }
    changed = tuple((name, weight) for name, weight in weights.items() if weight != 1)
    st.session_state[session.key(f"weights-{method}")] = changed
