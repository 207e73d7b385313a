"""The Readings view: the course's readings, and its own place names."""

import streamlit as st

from eduanalytics.course.records import readings
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.summaries.upload import LIST_TYPES, offer_file, show_reading
from eduanalytics.dashboard.runtime import session
from eduanalytics.readers.documents import read_places
from eduanalytics.text.phrasing import counted

_PER_PAGE = 10


def show_sources() -> None:
    left, right = st.columns([3, 2], gap="large")
    with left:
        _show_readings()
    with right:
        _show_places()


def _show_readings() -> None:
    saved = list(session.course().items(readings.READINGS).items())
    st.subheader(counted(len(saved), "reading"), anchor=False)
    page = st.container()
    for key, document in saved[widgets.pager(len(saved), _PER_PAGE, key="readings-page")]:
        with page.container(horizontal=True, vertical_alignment="center", wrap=False):
            show_reading(document)
            clicked = st.button("Remove", key=f"remove-{key}", type="tertiary", icon=":material/delete:")
        if clicked and session.save(readings.remove_reading, key):
            st.rerun()


def _show_places() -> None:
    places = session.course().get(readings.PLACES)
    with st.expander(f"Place names for the COGENT method{f' ({len(places):,} added)' if places else ''}"):
        offer_file(
            "Your own list, one on each line, or a GeoNames file",
            LIST_TYPES,
            lambda course, file: readings.set_places(course, read_places(file)),
        )
        if places and st.button("Remove these names") and session.save(readings.set_places, ()):
            st.rerun()
