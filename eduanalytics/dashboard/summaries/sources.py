"""The course's readings: adding, listing and removing them."""

from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from eduanalytics.course import Course, SaveError, readings
from eduanalytics.dashboard import session, widgets
from eduanalytics.dashboard.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.readers.documents import read_documents, read_pasted, read_places
from eduanalytics.summaries import Document
from eduanalytics.text.phrasing import counted

READING_TYPES = ("pdf", "docx", "html", "htm", "md", "markdown", "txt")
LIST_TYPES = (*READING_TYPES, "csv", "tsv", "xlsx", "ods")

_PER_PAGE = 10
_OUTCOME, _UPLOADS = "readings-outcome", "readings-uploads"


def show_sources() -> None:
    left, right = st.columns(2, gap="large")
    with left:
        _show_adding()
    with right:
        _show_list()


def show_outcome() -> None:
    """Say once what became of the readings last added."""
    added, errors = st.session_state.pop(session.key(_OUTCOME), (0, ()))
    if added:
        st.toast(f"Added {counted(added, 'reading')}.", icon=":material/check:")
    with st.container():
        for error in errors:
            session.show_error(error)


def upload_once(label: str, types: Sequence[str], change: Callable[[Course, UploadedFile], None]) -> None:
    """An uploader that saves its file's content to the course, and then empties."""
    file = st.file_uploader(label, types, key=_uploader_key(label))
    if file is not None and session.save(change, file):
        _start_afresh()


def _show_adding() -> None:
    st.subheader("Add readings", anchor=False)
    replacing = session.course().read_only and st.checkbox(
        "Replace the sample's readings and goals", value=True
    )
    files = st.file_uploader(
        "PDF, Word, saved web pages, Markdown or text",
        accept_multiple_files=True,
        key=_uploader_key("readings"),
    )
    if files:
        with st.spinner(f"Reading {counted(len(files), 'file')}…"):
            _add(*read_documents(files), replacing)
    with st.form(_uploader_key("pasted"), border=False):
        text = st.text_area(
            "Or paste a reading", height=130, placeholder="A first line on its own becomes the title"
        )
        if st.form_submit_button("Add text"):
            try:
                _add([read_pasted(text)], [], replacing)
            except InputError as error:
                session.show_error(error)
    places = session.course().get(readings.PLACES)
    with st.expander(f"Place names for the COGENT method{f' ({len(places):,} added)' if places else ''}"):
        upload_once(
            "Your own list, one on each line, or a GeoNames file",
            LIST_TYPES,
            lambda course, file: readings.set_places(course, read_places(file)),
        )
        if places:
            st.button("Remove these names", on_click=_remove_places)


def _add(documents: list[Document], errors: list[InputError], replacing: bool) -> None:
    added = []

    def add_each(course: Course) -> None:
        if replacing:
            readings.clear(course)
        for document in documents:
            try:
                readings.add_reading(course, document)
                added.append(document)
            except SaveError:
                raise
            except InputError as error:
                errors.append(error)

    if not documents or session.save(add_each):
        st.session_state[session.key(_OUTCOME)] = len(added), errors
        _start_afresh()


def _show_list() -> None:
    saved = list(session.course().items(readings.READINGS).items())
    if not saved:
        return
    st.subheader(counted(len(saved), "reading"), anchor=False)
    for key, document in saved[widgets.pager(len(saved), _PER_PAGE, key="readings-page")]:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            details = " · ".join((document.name, counted(document.words, "word"), *document.notes))
            st.markdown(f"**{escape(document.title)}**  \n:gray[:small[{escape(details)}]]", width="stretch")
            st.button(
                "Remove",
                key=f"remove-{key}",
                type="tertiary",
                icon=":material/delete:",
                on_click=_remove_reading,
                args=(key,),
            )


def _remove_reading(key: str) -> None:
    session.save(readings.remove_reading, key)


def _remove_places() -> None:
    session.save(readings.set_places, ())


def _uploader_key(name: str) -> str:
    return f"{session.key(name)}-{st.session_state.get(_UPLOADS, 0)}"


def _start_afresh() -> None:
    """An uploader empties only when its key changes."""
    st.session_state[_UPLOADS] = st.session_state.get(_UPLOADS, 0) + 1
    st.rerun()
