"""Adding readings from files or pasted text, and the lists that go with them."""

from collections.abc import Callable, Sequence

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records import readings
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.destination import is_sample
from eduanalytics.dashboard.widgets import adding
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.readers.documents import read_documents, read_pasted
from eduanalytics.readers.files import Source
from eduanalytics.summaries import Document
from eduanalytics.text.phrasing import counted

READING_TYPES = ("pdf", "docx", "html", "htm", "md", "markdown", "txt")
LIST_TYPES = (*READING_TYPES, "csv", "tsv", "xlsx", "ods")

_PREVIEWED = 5


def show_upload() -> None:
    # Any file is taken, as its content decides how it is read.
    files, pasted = adding.ask(
        "PDF, Word, saved web pages, Markdown or text", None, "A first line on its own becomes the title"
    )
    if not (files or pasted):
        return
    read, unread = adding.read_once(read_documents, files) if files else ([read_pasted(pasted)], [])
    documents, refused = readings.plan_upload(adding.destination(), read)
    for error in (*unread, *refused):
        session.show_error(error)
    for document in documents[:_PREVIEWED]:
        show_reading(document)
    if len(documents) > _PREVIEWED:
        st.caption(f"And {counted(len(documents) - _PREVIEWED, 'other')}.")

    def add(course: Course) -> None:
        for document in documents:
            readings.add_reading(course, document)

    if adding.confirm("Add these readings", add, disabled=not documents):
        st.rerun()


def show_reading(document: Document) -> None:
    details = " · ".join((document.name, counted(document.words, "word"), *document.notes))
    title, details = (escape(session.mask().text(text)) for text in (document.title, details))
    st.markdown(f"**{title}**  \n:gray[:small[{details}]]", width="stretch")


def offer_file(label: str, types: Sequence[str], change: Callable[[Course, Source], None]) -> None:
    """An uploader for what goes with the readings. It saves its file's content, and then empties."""
    if is_sample():
        st.caption("These readings are the sample's. Add your own, and you can give a file here too.")
    elif (file := st.file_uploader(label, types, key=adding.fresh_key(label))) and session.save(change, file):
        adding.empty_controls()
        st.rerun()


def can_edit(text: str) -> bool:
    """Whether a saved text may be put in a box, which would show and save it as it is. If not, say why."""
    if names_student := bool(session.mask().spans(text)):
        st.info("This names a student. Switch projector mode off to edit it.")
    return not names_student
