"""Controls that change the course. Each is tied to the thing, and the value, that it was drawn for."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from eduanalytics.dashboard.runtime import refusals, session

T = TypeVar("T")


def action(
    label: str, sentence: str, edit: Callable[..., object], *arguments: object, **options: Any
) -> None:
    """A button for `session.change`. A late click on it is never taken for a click on the button that followed."""

    def change() -> None:
        session.change(sentence, edit, *arguments)

    options = {"key": session.key("action", label, sentence)} | options
    refusals.beside(st.button, label, on_click=change, **options)


def field(
    control: Callable[..., Any],
    label: str,
    saved: T,
    save: Callable[[T], object],
    *,
    name: str,
    **options: Any,
) -> None:
    """A Streamlit control that shows a saved value, and calls `save` with an edit of it.

    It starts afresh when the saved value changes, and so never sends an old one back. `name` says whose value
    it is. A refused edit stays in the control, to be mended.
    """
    key = session.key(name, saved)

    def save_edit() -> None:
        if st.session_state[key] != saved:
            save(st.session_state[key])

    if control in (st.selectbox, st.radio):
        choices = list(options["options"])
        start: dict[str, Any] = {"index": choices.index(saved) if saved in choices else None}
    else:
        start = {"default" if control in (st.multiselect, st.pills, st.segmented_control) else "value": saved}
    value = refusals.beside(control, label, name=name, key=key, on_change=save_edit, **start, **options)
    # After a restart the browser sends what was typed, before any callback is there to hear of it.
    if session.visit().runs == 1 and value != saved:
        save(value)
        st.rerun()


def can_edit(*texts: str) -> bool:
    """Whether saved texts may be put in boxes, which show and save them as they are. If not, say why."""
    if is_hidden := any(map(session.workspace().mask.hides, texts)):
        st.info("This names a student. Switch projector mode off to edit it.")
    return not is_hidden
