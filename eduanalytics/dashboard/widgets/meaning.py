"""Say that a result rests on words alone, and offer the sentence model where it is missing."""

import streamlit as st

from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.progress import show_job
from eduanalytics.text.meaning import NOTES, Basis
from eduanalytics.text.sentence_model import download_model

_JOB = "sentence model"


def show_basis(basis: Basis) -> None:
    """Draws nothing for a result that used meaning. Call it at most once on a page."""
    if basis == "meaning":
        return
    workspace = session.workspace()
    job = workspace.job(_JOB)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(NOTES[basis], width="content")
        if basis != "no model" or session.visit().is_guest:
            return
        if not job or job.state != "running":
            st.button(
                "Download it (23 MB)",
                icon=":material/download:",
                type="tertiary",
                help="Fetched once from huggingface.co. Nothing about you or your course is sent.",
                on_click=workspace.start_job,
                args=(_JOB, download_model),
            )
    show_job(job, "Downloading the sentence model")
