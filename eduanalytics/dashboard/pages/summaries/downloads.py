"""The Summaries page's files."""

from functools import partial

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.reports.summary import summary_html, summary_markdown, summary_word
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace.readings import Request

_FORMATS = (
    ("Word", summary_word, "docx"),
    ("Markdown", summary_markdown, "md"),
    ("web page", summary_html, "html"),
)


def show_downloads(request: Request) -> None:
    title, summary = f"{session.workspace().name}: study summary", session.cached(Request.summary, request)
    with st.popover("Download", icon=":material/download:", disabled=not summary.sentences):
        st.caption(f"The summary of {counted(summary.words, 'word')}, with its sources")
        for kind, write, extension in _FORMATS:
            make = partial(write, title, summary, request.collection)
            widgets.download(f"Handout ({kind})", make, "Study summary", extension, width="stretch")
