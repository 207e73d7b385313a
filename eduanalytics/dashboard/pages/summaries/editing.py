"""Editing the texts and lists that go with the readings."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import destination, refusals, session
from eduanalytics.dashboard.widgets import adding
from eduanalytics.dashboard.widgets.editing import close_editor, show_refused_text

T = TypeVar("T")


def edit_text(
    name: str, label: str, saved: str, save: Callable[[Course, str], None], example: str = ""
) -> None:
    """A box for a text that is saved with the readings. Saving closes the `editor_popover` of this name."""
    if not widgets.can_edit(saved):
        return
    key, refused = session.key(name, saved, private=True), session.key(f"refused-{name}", private=True)

    def save_edit() -> None:
        typed = st.session_state[key]
        is_saved = typed == saved or session.change(f"Edit the {name}", save, typed)
        st.session_state[refused] = None if is_saved else typed
        if is_saved:
            close_editor(name)

    with st.form(name, border=False):
        st.text_area(label, saved, key=key, height=220, placeholder=example)
        refusals.beside(st.form_submit_button, f"Save {name}", type="primary", on_click=save_edit)
    # After another tab's edit, the box shows that one.
    show_refused_text(st.session_state.get(refused), st.session_state[key])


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
