"""Widgets' callbacks run to their end, however soon the next click comes.

Streamlit stops a run at its next use of the session once another is asked for. Inside a callback that would
lose an edit, and there is no setting against it. `runner.fastReruns = false` makes the next run wait its turn.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequests
from streamlit.runtime.state import SafeSessionState
from streamlit.runtime.state.common import WidgetMetadata

_LATE_SECONDS = 1

_thread = threading.local()
_run_callbacks, _take_request = SafeSessionState.on_script_will_rerun, ScriptRequests.on_scriptrunner_yield


def shield() -> None:
    """Leave any request to stop or rerun waiting until the callbacks have returned."""
    SafeSessionState.on_script_will_rerun = _run_shielded  # type: ignore[method-assign]
    ScriptRequests.on_scriptrunner_yield = _take_unless_shielded  # type: ignore[method-assign]


@contextmanager
def uninterrupted() -> Iterator[None]:
    """The same for some of a page's own work, such as a change and the note that it was made."""
    was_shielded, _thread.is_shielded = getattr(_thread, "is_shielded", False), True
    try:
        yield
    finally:
        _thread.is_shielded = was_shielded


def release() -> None:
    """Soon drop the callbacks of widgets that this run has not drawn. They hold results, and Streamlit keeps them.

    Call it as a run ends. It waits, since a box's text can arrive just after the click that left its page.
    """
    if context := get_script_run_ctx():
        known = context.session_state._state._new_widget_state.widget_metadata
        gone = [known[key] for key in known.keys() - context.shared.widget_ids_this_run.snapshot()]
        threading.Timer(_LATE_SECONDS, _drop_callbacks, [gone]).start()


def _drop_callbacks(widgets: list[WidgetMetadata[Any]]) -> None:
    """In place, as a widget that has been drawn again since has a new record."""
    for widget in widgets:
        vars(widget).update(callback=None, callbacks=None, callback_args=None, callback_kwargs=None)


def _run_shielded(self: SafeSessionState, *arguments: Any, **options: Any) -> None:
    with uninterrupted():
        _run_callbacks(self, *arguments, **options)


def _take_unless_shielded(self: ScriptRequests) -> Any:
    return None if getattr(_thread, "is_shielded", False) else _take_request(self)
