"""Editing the texts and lists that go with the readings."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from eduanalytics.course import Course
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import destination, refusals, session
from eduanalytics.dashboard.widgets import adding

T = TypeVar("T")


def editor_popover(name: str) -> DeltaGenerator:
    """The place for `edit_text`, which stays open after a refusal."""
    return st.popover(
        f"Edit {name}", icon=":material/edit:", key=session.key(f"editing-{name}"), on_change="rerun"
    )


def edit_text(
    name: str, label: str, saved: str, save: Callable[[Course, str], None], example: str = ""
) -> None:
    """A box for a text that is saved with the readings."""
    if not widgets.can_edit(saved):
        return
    key, refused = session.key(name, saved), session.key(f"refused-{name}", private=True)

    def save_edit() -> None:
        typed = st.session_state[key]
        is_saved = typed == saved or session.change(f"Edit the {name}", save, typed)
        st.session_state[refused] = None if is_saved else typed
        st.session_state[session.key(f"editing-{name}")] = not is_saved

    with st.form(name, border=False):
        st.text_area(label, saved, key=key, height=220, placeholder=example)
        refusals.beside(st.form_submit_button, f"Save {name}", type="primary", on_click=save_edit)
    # After another tab's edit, the box shows that one.
    if (typed := st.session_state.get(refused)) not in (None, st.session_state[key]):
        st.caption("What you typed, to copy from:")
        st.code(typed, language=None, wrap_lines=True, height=120)


def offer_file(
    label: str,
    reader: Callable[..., T],
    sentence: str,
    save: Callable[[Course, T], None],
    *,
    replaces: str = "",
) -> None:
    """An uploader for what goes with the readings. `sentence` takes the file's name. It asks before it `replaces`."""

    def form() -> None:
        for file in widgets.dropped_files(label, key=adding.fresh_key(label)):
            content = adding.read(reader, file)
            if content is None or (replaces and not st.button(f"Replace {replaces}", type="primary")):
                return
            if session.change(sentence.format(file.name), save, content):
                adding.empty_controls()
                st.rerun()

    if destination.is_sample():
        st.caption("These readings are the sample's. Add your own, and you can give a file here too.")
    else:
        adding.show_form(form)
