"""Adding readings from files or pasted text, and the lists that go with them."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records import readings
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import destination, refusals, session
from eduanalytics.dashboard.widgets import adding
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.doubts import Doubt
from eduanalytics.errors import InputError
from eduanalytics.readers.documents import read_documents, read_pasted
from eduanalytics.summaries import Document
from eduanalytics.text.phrasing import counted

T = TypeVar("T")

_PREVIEWED = 5


def show_upload() -> None:
    files, pasted = adding.ask(
        "PDF, Word, PowerPoint, LaTeX, saved web pages, Markdown or text",
        "A first line on its own becomes the title",
    )
    if pasted:
        _offer([read_pasted(pasted)], [])
    elif files and (read := adding.read(read_documents, files, _doubts_of)):
        _offer(*read)


def show_reading(document: Document) -> None:
    details = " · ".join((document.name, counted(document.words, "word"), *document.notes))
    st.markdown(f"**{escape(document.title)}**  \n:gray[:small[{escape(details)}]]", width="stretch")


def edit_text(
    name: str, label: str, saved: str, save: Callable[[Course, str], None], example: str = ""
) -> None:
    """A box for a text that is saved with the readings."""
    if not widgets.can_edit(saved):
        return
    key = session.key(name, saved)

    def save_edit() -> None:
        if st.session_state[key] != saved:
            session.change(f"Edit the {name}", save, st.session_state[key])

    with st.form(name, border=False):
        st.text_area(label, saved, key=key, height=220, placeholder=example)
        refusals.beside(st.form_submit_button, f"Save {name}", type="primary", on_click=save_edit)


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


def _doubts_of(read: tuple[list[Document], list[InputError]]) -> list[Doubt]:
    return [doubt for document in read[0] for doubt in document.doubts]


def _offer(read: list[Document], unread: list[InputError]) -> None:
    documents, refused = readings.plan_upload(destination.workspace().course, read)
    for error in (*unread, *refused):
        session.show_error(error)
    for document in documents[:_PREVIEWED]:
        show_reading(document)
    if len(documents) > _PREVIEWED:
        st.caption(f"And {counted(len(documents) - _PREVIEWED, 'other')}.")

    def add(course: Course) -> None:
        for document in documents:
            readings.add_reading(course, document)

    if adding.confirm(
        "Add these readings", f"Add {counted(len(documents), 'reading')}", add, disabled=not documents
    ):
        st.rerun()
