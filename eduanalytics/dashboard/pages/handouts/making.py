"""A file that is made on a click: in the background, with a progress bar, if that takes long."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass, field

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.reports.handout import Progress

Make = Callable[[Progress | None], bytes]

_POLL_SECONDS = 0.5


@dataclass
class _Preparation:
    """A file being made in a thread, which no click stops. A worker would need a copy of the whole course."""

    inputs: tuple[object, ...]
    done: float = 0
    content: Future[bytes] = field(default_factory=Future)

    def run(self, make: Make) -> None:
        try:
            self.content.set_result(make(self._report))
        except Exception as error:
            if not self.content.cancelled():
                self.content.set_exception(error)

    def _report(self, done: float) -> None:
        if self.content.cancelled():
            raise CancelledError
        self.done = done


def offer(
    classroom: Classroom, label: str, make: Make, name: str, extension: str, *, is_long: bool = False
) -> None:
    """A download button. A long file is prepared first, and kept until what it shows changes."""
    name, key = f"{classroom.title} {name}", session.key(f"prepared-{label}")
    tried = classroom.profile.thresholds
    inputs = (
        classroom.exam.id,
        classroom.section,
        tried,
        session.visit().projector,
        session.course().revision,
    )
    prepared: _Preparation | None = st.session_state.get(key)
    if prepared and prepared.inputs != inputs:
        _discard(key)
        prepared = None
    if not is_long:
        widgets.download(label, lambda: make(None), name, extension)
    elif prepared is None:
        st.button(
            f"Prepare: {label}", icon=":material/hourglass_top:", on_click=_start, args=(key, inputs, make)
        )
    elif not prepared.content.done():
        _show_progress(prepared, key)
    elif error := prepared.content.exception():
        _discard(key)
        raise error
    else:
        widgets.download(label, prepared.content.result, name, extension, type="primary")


def _start(key: str, inputs: tuple[object, ...], make: Make) -> None:
    _discard(key)
    prepared = st.session_state[key] = _Preparation(inputs)
    threading.Thread(target=prepared.run, args=(make,), daemon=True).start()


def _discard(key: str) -> None:
    if prepared := st.session_state.pop(key, None):
        prepared.content.cancel()


@st.fragment(run_every=_POLL_SECONDS)
def _show_progress(prepared: _Preparation, key: str) -> None:
    if prepared.content.done():
        st.rerun()
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    row.progress(prepared.done, f"Preparing: {prepared.done:.0%}. :gray[You can leave this page meanwhile.]")
    row.button("Cancel", key=f"cancel-{key}", on_click=_discard, args=(key,))
