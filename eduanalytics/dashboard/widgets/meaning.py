"""Say that a result rests on words alone, and offer the sentence model where it is missing."""

from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.progress import show_job
from eduanalytics.text.meaning import NOTES, Basis
from eduanalytics.text.sentence_model import download_model

if TYPE_CHECKING:
    from eduanalytics.workspace.vectors import Part

_JOB = "sentence model"


def show_reading(*parts: "Part") -> bool:
    """Whether the meaning of these parts is ready. Until it is, this shows the progress of reading them."""
    from eduanalytics.workspace import vectors

    workspace = session.workspace()
    waiting = [part for part in parts if not vectors.ready(workspace, part)]
    for part in waiting:
        job = vectors.job(workspace, part)
        if job and job.state == "done":
            st.rerun()
        show_job(job, f"Preparing the {part}", retry=partial(vectors.start, workspace, part))
    return not waiting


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
                on_click=_download,
            )
    show_job(job, "Downloading the sentence model")


def _download() -> None:
    session.workspace().start_job(_JOB, download_model)
