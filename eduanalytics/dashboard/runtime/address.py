"""The course, exam, section and view in the page's address, so that a reload or a restart keeps them."""

import time
from collections.abc import Collection
from typing import NamedTuple

import streamlit as st

from eduanalytics.dashboard.runtime import session

_FOLLOWED_ON_EVERY_PAGE = ("exam", "section")
# A quick second click still carries the address from before the first.
_LAG_SECONDS = 2


class _Written(NamedTuple):
    value: str | None
    replaced: str | None = None
    time: float = 0


def keep_course() -> None:
    """Write what every page shares in one go, as each write is a step of the browser's history."""
    written = {name: st.session_state.get(f"{session.key(name)}-address") for name in _FOLLOWED_ON_EVERY_PAGE}
    wanted = {
        name: each.value for name, each in written.items() if each and each.value and session.visit().arrived
    }
    wanted |= st.query_params.to_dict() | {"course": session.visit().course_id}
    if wanted != st.query_params.to_dict():
        st.query_params.from_dict(wanted)


def choice(name: str, options: Collection[str], default: str | None, *, key: str = "") -> str:
    """The key for a selector among `options` that `?name=` follows and sets. It is `session.key(key or name)`."""
    key = session.across_pages(session.key(key or name))
    last: _Written = st.session_state.get(f"{key}-address", _Written(None))
    chosen, linked = st.session_state.get(key), st.query_params.get(name)
    is_lagging = linked == last.replaced and time.monotonic() - last.time < _LAG_SECONDS
    is_followed = linked != last.value and (
        session.visit().arrived or (chosen == last.value and not is_lagging)
    )
    value = linked if linked in options and is_followed else chosen if chosen in options else default
    # The browser goes on showing the chosen option's old wording, names and all, until its value is set.
    masked = session.visit().projector
    if key not in st.session_state or chosen != value or st.session_state.get(f"{key}-masked") != masked:
        st.session_state[key], st.session_state[f"{key}-masked"] = value, masked
    if value != last.value:
        st.session_state[f"{key}-address"] = _Written(value, last.value, time.monotonic())
    if value is None:
        st.query_params.pop(name, None)
    elif value != linked:
        st.query_params[name] = value
    return key
