"""The summary as a handout, and the methods side by side."""

from collections import Counter
from dataclasses import replace

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.summaries.controls import METHOD_NAMES, METHOD_NOTES
from eduanalytics.dashboard.pages.summaries.passages import handout_blocks, sentence_block, show_passages
from eduanalytics.dashboard.pages.summaries.sentence import (
    choose_sentence,
    chosen_sentence,
    show_reasons,
    show_source,
)
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.summaries import METHODS, Collection, Summary
from eduanalytics.summaries.speech import unpunctuated
from eduanalytics.text.phrasing import counted, listed, percentage, quoted
from eduanalytics.workspace.readings import ReadingsView, Request, checked_goals

_PER_PAGE = 150
_CHOICE = "summary-sentence"


def show_handout(shown: ReadingsView, request: Request) -> None:
    collection, summary = request.collection, session.cached(Request.summary, request)
    left, right = st.columns([4, 3], gap="medium")
    positions = [*summary.positions, *request.excluded]
    position = chosen_sentence(collection, _CHOICE, positions[0]) if positions else None

    def choose(clicked: int) -> None:
        choose_sentence(collection, _CHOICE, clicked)

    with left:
        if summary.sentences:
            st.caption(
                f"{_size(summary, collection)}. Click a sentence to see its source, pin it or exclude it."
            )
            place = st.container()
            page = summary.positions[widgets.pager(len(summary.positions), _PER_PAGE, key="handout-page")]
            with place:
                height = "max(100vh - 24.5rem, 20rem)"
                show_passages(
                    handout_blocks(shown, page),
                    key="handout",
                    height=height,
                    chosen=position,
                    on_choose=choose,
                )
        else:
            st.info(_why_empty(request), icon=":material/info:")
        _show_notes(request)
        if request.excluded:
            with st.expander(f"{counted(len(request.excluded), 'sentence')} excluded"):
                blocks = [sentence_block("points", shown, request.excluded)]
                show_passages(blocks, key="excluded", height="14rem", chosen=position, on_choose=choose)
    if position is not None:
        with right:
            show_source(shown, position, _CHOICE)
            show_reasons(request, position)


def show_preview(shown: ReadingsView, request: Request) -> None:
    summary = session.cached(Request.summary, request)
    st.caption(f"{_size(summary, request.collection)}. The Summary view and its downloads follow.")
    blocks = handout_blocks(shown, summary.positions[:_PER_PAGE])
    show_passages(blocks, key="preview", height="max(100vh - 25rem, 20rem)")


def show_comparison(shown: ReadingsView, request: Request) -> None:
    collection = request.collection
    summaries = [session.cached(Request.summary, replace(request, method=method)) for method in METHODS]
    pickers = Counter(position for summary in summaries for position in summary.positions)
    shared = {position for position, methods in pickers.items() if methods > 1}
    st.caption(
        f"Without your pins and weights. Shaded: the {counted(len(shared), 'sentence')} that methods agree on."
    )
    page = widgets.pager(
        max(len(summary.positions) for summary in summaries), _PER_PAGE, key="comparison-page"
    )
    for column, summary in zip(st.columns(len(summaries)), summaries, strict=True):
        with column:
            st.markdown(
                f"**{METHOD_NAMES[summary.method]}** &nbsp; :gray[{_size(summary, collection, share=False)}]",
                help=METHOD_NOTES[summary.method],
            )
            blocks = handout_blocks(shown, summary.positions[page], marked=shared)
            show_passages(blocks, key=f"compare-{summary.method}", height="max(100vh - 25rem, 20rem)")


def _size(summary: Summary, collection: Collection, share: bool = True) -> str:
    parts = [counted(summary.words, "word")]
    if share:
        parts.append(
            f"{percentage(100 * summary.words / collection.words)} of {counted(len(collection.documents), 'reading')}"
        )
    if checked := checked_goals(session.workspace(), collection):
        served = sum(
            goal.covered and not {*goal.sentences, *by_words.sentences}.isdisjoint(summary.positions)
            for goal, by_words in zip(checked, collection.goals, strict=True)
        )
        parts.append(f"serving {served} of {counted(len(collection.goals), 'goal')}")
    return ", ".join(parts)


def _why_empty(request: Request) -> str:
    if session.cached(Request.summary, replace(request, words=request.collection.words)).sentences:
        return "No sentence fits in this length. Move the length to the right."
    if request.excluded:
        return "Every sentence that could be quoted is excluded. Allow one again, or add a reading."
    return "No sentence can be quoted, as each has a part that could not be read. Add a reading in prose."


def _show_notes(request: Request) -> None:
    if request.weights or request.method != METHODS[0]:
        weights = ", with your weights" if request.weights else ""
        st.caption(f"Made by {METHOD_NAMES[request.method]}{weights}, as set under Method.")
    if request.pinned_words > request.words:
        st.caption(
            f"Your pinned sentences alone have {request.pinned_words:,} words, so the summary is that long."
        )
    if spoken := session.cached(unpunctuated, request.collection.documents):
        st.caption(
            f"{escape(listed(map(quoted, spoken), most=2))}: there is no punctuation, so excerpts are cut at likely "
            "pauses. A transcript with full stops gives a better summary."
        )
    checked = checked_goals(session.workspace(), request.collection) or ()
    if uncovered := [goal.text for goal in checked if not goal.covered]:
        goals = listed((f"“{goal}”" for goal in uncovered), most=2)
        st.caption(f":orange[:material/warning:] No reading covers {escape(goals)}.")
