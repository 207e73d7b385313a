"""The length, the method and its weights."""

import streamlit as st

from eduanalytics.dashboard.pages.summaries.state import Request, with_choices
from eduanalytics.dashboard.runtime import session
from eduanalytics.summaries import METHODS, Collection
from eduanalytics.summaries.figures import FEATURE_LABELS
from eduanalytics.summaries.selection.mead import COGENT_FEATURES, MEAD_FEATURES
from eduanalytics.summaries.selection.summary import DEFAULT_SHARE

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
_HANDOUT_WORDS, _LONG_HANDOUT_WORDS = 400, 2_000


def choose_summary(collection: Collection, *, method: bool = True) -> Request:
    """Draw the length control and, unless a view shows every method, the choice of one."""
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        words = _choose_length(collection)
        if not method:
            return Request(collection, words)
        name = st.selectbox(
            "Method",
            METHODS,
            format_func=METHOD_NAMES.__getitem__,
            key=session.key("summary-method"),
            persist_state="session",
            width=150,
            help="\n\n".join(f"**{METHOD_NAMES[name]}**: {note}" for name, note in METHOD_NOTES.items()),
        )
        with st.popover("Weights", icon=":material/tune:"):
            weights = _choose_weights(name)
    st.session_state[_settings_key(collection)] = words, name, weights
    return last_summary(collection)


def last_summary(collection: Collection) -> Request:
    """What the controls last asked for, in the views that do not draw them."""
    settings = st.session_state.get(_settings_key(collection), (_default_length(collection.words),))
    return with_choices(Request(collection, *settings))


def _settings_key(collection: Collection) -> str:
    return session.key(f"summary-settings-{collection.words}")


def _default_length(total: int) -> int:
    # 5% of a few short readings is too little to be a handout, and 5% of a book too much.
    return min(
        total, _LONG_HANDOUT_WORDS, max(round(DEFAULT_SHARE * total), min(_HANDOUT_WORDS, total // 4), 60)
    )


def _choose_length(collection: Collection) -> int:
    total = collection.words
    default = _default_length(total)
    longest = total if total < 1000 else total // 2
    options = sorted(
        {default, longest, *(words for words in _LENGTHS if min(50, total // 10) <= words < longest)}
    )
    if len(options) == 1:
        return default
    return st.select_slider(
        "Length",
        options,
        default,
        format_func=lambda words: f"{words:,} words",
        key=session.key(f"summary-length-{total}"),
        persist_state="session",
    )


def _choose_weights(method: str) -> tuple[tuple[str, float], ...]:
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
    return tuple((name, weight) for name, weight in weights.items() if weight != 1)
