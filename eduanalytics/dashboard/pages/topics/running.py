"""The progress of the bank's jobs, and what to do when one stops short."""

from collections.abc import Callable

import streamlit as st

from eduanalytics.dashboard.pages.topics import state
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.workspace import jobs

POLL_SECONDS = 0.5
_TITLES = {state.FIT_JOB: "Finding topics", state.TAGS_JOB: "Suggesting tags"}


def running_jobs() -> dict[str, jobs.Job]:
    found = {name: jobs.find(session.course(), name) for name in _TITLES}
    return {name: job for name, job in found.items() if job and job.state == "running"}


def show_jobs(shown: state.Shown, running: dict[str, jobs.Job]) -> None:
    """`running` must have been taken before `shown`, or a job that ended in between would never be shown."""
    if running := running | running_jobs():
        _show_progress(running)
    for name, title in _TITLES.items():
        job = jobs.find(session.course(), name)
        has_result = shown.catalogue is not None if name == state.FIT_JOB else shown.suggestions is not None
        if job and job.state == "failed":
            _offer_retry(shown, name, st.warning, f"{title} did not finish. {job.problem}")
        elif job and job.state == "cancelled" and not has_result:
            _offer_retry(shown, name, st.info, f"{title} was cancelled.")


@st.fragment(run_every=POLL_SECONDS)
def _show_progress(running: dict[str, jobs.Job]) -> None:
    if any(job.state != "running" for job in running.values()):
        st.rerun()
    name, job = next(iter(running.items()))
    row = st.container(horizontal=True, vertical_alignment="center")
    stage = job.stage if job.stage.startswith(_TITLES[name]) else f"{_TITLES[name]}: {job.stage.lower()}"
    row.progress(min(job.done, 1.0), f"{stage}… :gray[You can leave this page meanwhile.]")
    # A sample's jobs are shared by every visitor.
    if not session.course().read_only and row.button("Cancel", key=f"cancel-{name}"):
        job.cancel()
        st.rerun()


def _offer_retry(shown: state.Shown, name: str, alert: Callable[[str], object], message: str) -> None:
    row = st.container(horizontal=True, vertical_alignment="center")
    with row:
        alert(escape(message))
    row.button("Try again", key=f"retry-{name}", on_click=state.retry, args=(shown, name))
