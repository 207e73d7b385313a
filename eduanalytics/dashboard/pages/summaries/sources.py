"""The Readings view: the course's readings."""

import streamlit as st

from eduanalytics.course.records import readings
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.widgets.reading import show_reading
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace.readings import ReadingsView

_PER_PAGE = 10


def show_sources(shown: ReadingsView) -> None:
    saved = list(shown.documents.items())
    st.subheader(counted(len(saved), "reading"), anchor=False)
    page = st.container(width=760)
    for key, document in saved[widgets.pager(len(saved), _PER_PAGE, key="readings-page")]:
        with page.container(horizontal=True, vertical_alignment="center", wrap=False):
            show_reading(document)
            look = {"type": "tertiary", "icon": ":material/delete:", "key": f"remove-{key}"}
            widgets.action(
                "Remove", f"Remove the reading {document.title}", readings.remove_reading, key, **look
            )
