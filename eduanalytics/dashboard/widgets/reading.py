"""A reading in two lines."""

import streamlit as st

from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.summaries import Document
from eduanalytics.text.phrasing import counted


def show_reading(document: Document) -> None:
    details = " · ".join((document.name, counted(document.words, "word"), *document.notes))
    st.markdown(f"**{escape(document.title)}**  \n:gray[:small[{escape(details)}]]", width="stretch")
