"""Taking a file, and asking what its reader is unsure of: the same on every upload form."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from eduanalytics import limits
from eduanalytics.dashboard.runtime import refusals, session, uploads, visitors
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.doubts import Doubt
from eduanalytics.readers.files import File

_MOST_RADIO_OPTIONS = 6


def dropped_files(label: str, *, key: str, several: bool = False, **options: Any) -> tuple[File, ...]:
    """The files in an upload box. It takes any type: the reader can say why one is wrong, and the box cannot."""
    options = {"max_upload_size": limits.FILE_BYTES >> 20} | options
    if guest := visitors.known_guest(session.visit().guest_token):
        options["max_upload_size"] = min(options["max_upload_size"], limits.GUEST_FILE_BYTES >> 20)
    dropped: Any = st.file_uploader(label, accept_multiple_files=several, key=key, **options)
    if guest and (room := uploads.room_of(guest)) < limits.GUEST_FILE_BYTES:
        st.warning(
            f"Guests share {limits.SHARED_UPLOAD_BYTES >> 20} MB for files that are being added, and there is "
            f"room for {max(0, room) >> 20} MB more of yours. Try a larger one later."
            if room >= uploads.shared_room_of(guest)
            else f"A guest's tabs can hold {limits.GUEST_UPLOAD_BYTES >> 20} MB of files, and yours have room for "
            f"{max(0, room) >> 20} MB more. Reload them to make room: what is saved stays."
        )
    return tuple(File(file.name, file.getvalue()) for file in (dropped if several else [dropped]) if file)


def ask_doubts(doubts: Iterable[Doubt], *, name: str, on_change: Callable[[], None] | None = None) -> None:
    """Ask a reading's open doubts, under those already answered for the upload called `name`.

    No option is chosen for her. Read the file with `replies(name)`, and go on only once it has no doubts.
    """
    answered = _answered(name)
    asked = {key: doubt for key, (doubt, _) in answered.items()} | {doubt.key: doubt for doubt in doubts}
    if not asked:
        return

    def answer(doubt: Doubt, key: str) -> None:
        answered[doubt.key] = (doubt, st.session_state[key])
        if on_change:
            on_change()

    with st.container(border=True):
        st.markdown(":orange[:material/help:] **The file can be read in more than one way.** Which is right?")
        for doubt in asked.values():
            key, values = session.key(f"doubt-{name}", doubt.key), list(doubt.options)
            reply = answered.get(doubt.key, (doubt, None))[1]
            is_short = len(values) <= _MOST_RADIO_OPTIONS
            wordings = {value: escape(text) if is_short else text for value, text in doubt.options.items()}
            control: Any = st.radio if is_short else st.selectbox
            index = values.index(reply) if reply in values else None
            refusals.beside(
                control,
                escape(doubt.question),
                values,
                index,
                wordings.get,
                key=key,
                on_change=answer,
                args=(doubt, key),
            )


def replies(name: str) -> dict[str, str]:
    """Her answers so far about the upload called `name`, which must differ from one file to the next."""
    return {key: reply for key, (_, reply) in _answered(name).items()}


def _answered(name: str) -> dict[str, tuple[Doubt, str]]:
    return st.session_state.setdefault(session.key(f"replies-{name}"), {})
