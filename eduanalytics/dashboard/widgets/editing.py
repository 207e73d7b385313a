"""Controls that change the course. Each is tied to the thing, and the value, that it was drawn for."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st
from streamlit.elements.lib.mutable_popover_container import PopoverContainer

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
    it is. A refused edit stays in the control, to be mended, or under it if another tab's has taken its place.
    """
    key, refused_key = session.key(name, saved), session.key(f"refused-{name}", private=True)

    def save_edit() -> None:
        if st.session_state[key] != saved:
            save(typed := st.session_state[key])
            is_refused_text = control in (st.text_input, st.text_area) and name in refusals.waiting()
            st.session_state[refused_key] = (typed, saved) if is_refused_text else None

    if control in (st.selectbox, st.radio):
        choices = list(options["options"])
        start: dict[str, Any] = {"index": choices.index(saved) if saved in choices else None}
    else:
        start = {"default" if control in (st.multiselect, st.pills, st.segmented_control) else "value": saved}
    value = refusals.beside(control, label, name=name, key=key, on_change=save_edit, **start, **options)
    typed, typed_over = st.session_state.get(refused_key) or (None, saved)
    if typed_over != saved:
        show_refused_text(typed, value)
    # After a restart the browser sends what was typed, before any callback is there to hear of it.
    if session.visit().runs == 1 and value != saved:
        save(value)
        st.rerun()


def show_refused_text(typed: str | None, in_box: str) -> None:
    if typed and typed != in_box:
        st.caption("What you typed, to copy from:")
        st.code(typed, language=None, wrap_lines=True)


def editor_popover(label: str, name: str, **options: Any) -> PopoverContainer:
    """The place for controls named "`name`-…". Closing it saves a `field`, so a refusal opens it again."""
    is_refused = any(control.startswith(f"{name}-") for control in refusals.waiting())
    if is_refused and not st.session_state.get(_editor_key(name)):
        # As a new popover, since the browser has not been told that the old one closed.
        st.session_state[f"reopened-{name}"] = session.visit().runs
        st.session_state[_editor_key(name)] = True
    return st.popover(label, icon=":material/edit:", key=_editor_key(name), on_change="rerun", **options)


def close_editor(name: str) -> None:
    st.session_state[_editor_key(name)] = False


def can_edit(*texts: str) -> bool:
    """Whether saved texts may be put in boxes, which show and save them as they are. If not, say why."""
    if is_hidden := any(map(session.workspace().mask.hides, texts)):
        st.info("This names a student. Switch projector mode off to edit it.")
    return not is_hidden


def _editor_key(name: str) -> str:
    return session.key(f"editing-{name}", st.session_state.get(f"reopened-{name}"))
