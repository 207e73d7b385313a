"""Adding readings, or the goals that go with them, after a look at what was read."""

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records import readings
from eduanalytics.dashboard.runtime import destination, session
from eduanalytics.dashboard.widgets import adding, tray
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.reading import show_reading
from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.documents import read_documents, read_goals, read_pasted
from eduanalytics.readers.files import File, members
from eduanalytics.readers.kinds import Kind, kind_of
from eduanalytics.summaries import Document
from eduanalytics.text.phrasing import counted, listed, quoted

_PREVIEWED = 5

_Read = tuple[list[Document], list[InputError]]


def show_readings(files: tuple[File, ...]) -> dict[str, str] | None:
    """Once they are added, the address at which their page shows them. A refused file stays waiting."""
    if not (read := adding.read(_read, files, _doubts_of)):
        return None
    documents, refused = readings.plan_upload(destination.workspace().course, read[0])
    for error in (errors := (*read[1], *refused)):
        session.show_error(error)
    for document in documents[:_PREVIEWED]:
        show_reading(document)
    if len(documents) > _PREVIEWED:
        st.caption(f"And {counted(len(documents) - _PREVIEWED, 'other')}.")

    def add(course: Course) -> None:
        for document in documents:
            readings.add_reading(course, document)

    added = {file for file in files if all(error.file != file.name for error in errors)}
    is_asked = st.button("Add these readings", type="primary", disabled=not documents)
    return {} if is_asked and tray.add(added, f"Add {counted(len(documents), 'reading')}", add) else None


def show_goals(files: tuple[File, ...]) -> dict[str, str] | None:
    file = files[0]
    if not (goals := adding.read(read_goals, file)):
        return None
    st.markdown(f"**{counted(len(goals), 'goal')}:** {escape(listed(map(quoted, goals), most=_PREVIEWED))}")
    is_added = st.button("Add these goals", type="primary") and tray.add(
        [file], f"Add {counted(len(goals), 'goal')}", lambda course: readings.add_goals(course, goals)
    )
    return {"view": "Goals"} if is_added else None


def _read(files: tuple[File, ...], replies: Replies) -> _Read:
    if files[0].name == tray.PASTED:
        return [read_pasted(files[0].content.decode())], []
    unpacked = (members(file) if file.is_zip and kind_of(file) is Kind.ARCHIVE else [file] for file in files)
    return read_documents((file for inside in unpacked for file in inside), replies)


def _doubts_of(read: _Read) -> list[Doubt]:
    return [doubt for document in read[0] for doubt in document.doubts]
