"""The Readings view: the course's readings, and its own place names."""

import streamlit as st

from eduanalytics.course.records import readings
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.summaries.editing import offer_file
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.reading import show_reading
from eduanalytics.readers.documents import read_places
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace.readings import ReadingsView

_PER_PAGE = 10


def show_sources(shown: ReadingsView) -> None:
    left, right = st.columns([3, 2], gap="large")
    with left:
        _show_readings(shown)
    with right:
        _show_places()


def _show_readings(shown: ReadingsView) -> None:
    saved = list(shown.documents.items())
    st.subheader(counted(len(saved), "reading"), anchor=False)
    page = st.container()
    for key, document in saved[widgets.pager(len(saved), _PER_PAGE, key="readings-page")]:
        with page.container(horizontal=True, vertical_alignment="center", wrap=False):
            show_reading(document)
            look = {"type": "tertiary", "icon": ":material/delete:", "key": f"remove-{key}"}
            widgets.action(
                "Remove", f"Remove the reading {document.title}", readings.remove_reading, key, **look
            )


def _show_places() -> None:
    places = session.course().get(readings.PLACES)
    with st.expander(f"Place names for the COGENT method{f' ({len(places):,} added)' if places else ''}"):
        label, sentence = (
            "Your own list, one on each line, or a GeoNames file",
            "Take the place names from {}",
        )
        offer_file(
            label,
            read_places,
            sentence,
            readings.set_places,
            replaces=f"your {len(places):,} names" if places else "",
        )
        if places:
            widgets.action("Remove these names", "Remove the place names", readings.set_places, ())
