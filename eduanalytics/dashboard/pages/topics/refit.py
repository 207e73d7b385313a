"""Find the topics again: with another number of them, or without the repeated sentences."""

import streamlit as st

from eduanalytics import limits
from eduanalytics.course.records import bank as stored
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.topics import state
from eduanalytics.dashboard.pages.topics.problem import problem_markdown
from eduanalytics.dashboard.pages.topics.state import Shown, decide
from eduanalytics.dashboard.runtime import session
from eduanalytics.topics import Survey
from eduanalytics.topics.catalogue import figures
from eduanalytics.workspace import jobs

SENTENCES_PER_PAGE = 7


def show_refit(shown: Shown) -> None:
    survey = shown.catalogue.survey if shown.catalogue else None
    left, right = st.columns(2, gap="large")
    with left:
        _show_form(shown, survey)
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


def _show_form(shown: Shown, survey: Survey | None) -> None:
    with st.form("refit"):
        k = st.number_input(
            "Number of topics",
            2,
            limits.TOPICS,
            None,
            placeholder="Choose for me",
        )
        leave_out = st.checkbox(
            "Leave out the repeated sentences", bool(survey and survey.without_boilerplate)
        )
        if st.form_submit_button("Find topics", type="primary"):
            # Saving nothing gives a sample's visitor a copy, so that other visitors keep their topics.
            decide(lambda course: None)
            if not session.course().read_only:
                jobs.forget(session.course(), state.FIT_JOB)
                state.start_fit(shown, k, leave_out)
                st.rerun()


def _offer_earlier_fits(shown: Shown) -> None:
    fits = state.findings().items(stored.FITS)
    if len(fits) > 1:
        key = session.key(f"fit-{shown.fit_id}")
        st.selectbox(
            "Topics in use",
            list(fits)[::-1],
            format_func=fits.__getitem__,
            key=key,
            on_change=lambda: decide(stored.use_fit, st.session_state[key]),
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
