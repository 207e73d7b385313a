"""A background job on a page: its progress, Cancel, and what to do when it stops short."""

from collections.abc import Callable

import streamlit as st

from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.workspace.jobs import Job

_POLL_SECONDS = 0.5


def show_job(job: Job | None, title: str, *, retry: Callable[[], object] | None = None) -> None:
    """Follow a job, and draw the page again when it ends. Without `retry`, a cancelled job shows nothing."""
    if job is None or job.state == "done":
        return
    if job.state == "running":
        _show_progress(job, title)
    elif retry or job.state == "failed":
        with st.container(horizontal=True, vertical_alignment="center"):
            if job.state == "failed":
                st.warning(escape(f"{title} did not finish. {job.problem}"))
            else:
                st.info(escape(f"{title} was cancelled."))
            if retry and st.button("Try again", key=f"retry-{title}"):
                retry()
                st.rerun()


@st.fragment(run_every=_POLL_SECONDS)
def _show_progress(job: Job, title: str) -> None:
    if job.state != "running":
        st.rerun()
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    stage = job.stage if job.stage.startswith(title) else f"{title}: {job.stage.lower()}"
    row.progress(min(job.done, 1.0), f"{escape(stage)}… :gray[You can leave this page meanwhile.]")
    # A sample's jobs are shared by every visitor.
    if job.visitor == session.workspace().visitor and row.button("Cancel", key=f"cancel-{title}"):
        job.cancel()
        st.rerun()
