"""Finding the topics: its progress, and again with another number of them or without repeated sentences."""

from functools import partial

import streamlit as st

from eduanalytics import limits
from eduanalytics.course.records import bank as stored
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.problem import problem_markdown
from eduanalytics.topics import Survey
from eduanalytics.topics.catalogue import figures
from eduanalytics.workspace import topics, vectors
from eduanalytics.workspace.topics import BankView

SENTENCES_PER_PAGE = 7


def show_jobs(shown: BankView, *, wants_tags: bool) -> None:
    """Start what is missing, so that nobody has to ask for a first look, and follow it."""
    workspace = session.workspace()
    fit, tags = topics.start_missing(workspace, shown, wants_tags=wants_tags)
    for job, title, start, result in (
        (fit, "Finding topics", topics.start_fit, shown.catalogue),
        (tags, "Suggesting tags", topics.start_suggesting, shown.suggestions),
    ):
        widgets.show_job(job, title, retry=partial(start, workspace) if result is None else None)
    # Names and the search gain from meaning, which is read last, unless the suggestions are reading it.
    if shown.catalogue and not any(job and job.state == "running" for job in (fit, tags)):
        vectors.ready(workspace, "bank")
    # A job may have ended between the reading of the bank and the look at its progress.
    if shown.revision != workspace.course.revision:
        st.rerun()


def show_refit(shown: BankView) -> None:
    survey = shown.catalogue.survey if shown.catalogue else None
    left, right = st.columns(2, gap="large")
    with left:
        _show_form(survey)
        _offer_earlier_fits(shown)
        if survey and survey.comparison:
            st.markdown(
                f"**{survey.comparison.recommended} topics** suit this bank best.",
                help="Perplexity is how surprised the topics are by problems that they have not seen. Coherence "
                "is how often a topic's leading words occur together. The two count equally.",
            )
            chart = figures.comparison_chart(survey.comparison)
            widgets.chart(chart, alt="Perplexity and coherence by number of topics", key="comparison")
    with right:
        if survey:
            _show_boilerplate(survey)


def _show_form(survey: Survey | None) -> None:
    with st.form("refit"):
        k = st.number_input("Number of topics", 2, limits.TOPICS, None, placeholder="Choose for me")
        leave_out = st.checkbox(
            "Leave out the repeated sentences", bool(survey and survey.without_boilerplate)
        )
        # Changing nothing gives a sample's visitor a copy, so that other visitors keep their topics.
        if st.form_submit_button("Find topics", type="primary") and session.change(
            "Find topics", lambda _: None
        ):
            session.workspace().forget_job(topics.job_names(session.course())[0])
            topics.start_fit(session.workspace(), k, leave_out)
            st.rerun()


def _offer_earlier_fits(shown: BankView) -> None:
    if len(shown.fits) > 1:
        widgets.field(
            st.selectbox,
            "Topics in use",
            shown.fit_id,
            lambda fit_id: session.change(f"Use the {shown.fits[fit_id]}", stored.use_fit, fit_id),
            name="fit",
            options=list(shown.fits)[::-1],
            format_func=shown.fits.__getitem__,
            help="Topics that you have renamed, merged or retyped are kept when you find new ones.",
        )


def _show_boilerplate(survey: Survey) -> None:
    st.markdown("**Repeated sentences**")
    if not survey.boilerplate:
        st.caption("This bank repeats no reminders or system messages.")
        return
    st.caption(
        "These were left out of the topics in use."
        if survey.without_boilerplate
        else "Reminders and system messages can form topics of their own. Leave them out to see only skills."
    )
    page = st.container()
    for each in survey.boilerplate[
        widgets.pager(len(survey.boilerplate), SENTENCES_PER_PAGE, key="boilerplate")
    ]:
        with page.container(gap="xxsmall"):
            st.markdown(problem_markdown(each.sentence))
            st.caption(f"In {each.problems:,} problems. {each.reason}")
