"""One sentence: in its source, why it was picked, and the buttons that pin or exclude it."""

import numpy as np
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.summaries.passages import sentence_block, show_passages
from eduanalytics.dashboard.runtime import refusals, session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.summaries import Collection, explain
from eduanalytics.summaries.figures import reasons_figure
from eduanalytics.summaries.selection.coverage import quotation
from eduanalytics.summaries.selection.mead import FEWEST_WORDS
from eduanalytics.summaries.selection.summary import passes_cut_offs
from eduanalytics.text.phrasing import quoted
from eduanalytics.workspace import readings
from eduanalytics.workspace.readings import ReadingsView, Request

_AROUND = 8


def chosen_sentence(collection: Collection, name: str, default: int) -> int:
    """The position of the sentence last clicked in the place called `name`, if the readings still have it."""
    position, text = st.session_state.get(session.key(name), (default, None))
    still_there = position < len(collection.sentences) and collection.sentences[position].text == text
    return position if still_there else default


def choose_sentence(collection: Collection, name: str, position: int) -> None:
    st.session_state[session.key(name)] = position, collection.sentences[position].text


def show_source(shown: ReadingsView, position: int, name: str) -> None:
    """The sentence among its neighbours, any of which can be chosen instead, and its buttons."""
    collection = shown.collection
    sentence, layout = collection.sentences[position], collection.layout
    near = np.arange(max(position - _AROUND, 0), min(position + _AROUND + 1, len(collection.sentences)))
    near = near[layout.section[near] == layout.section[position]]
    paragraphs = np.split(near, np.flatnonzero(np.diff(layout.paragraph[near])) + 1)
    st.markdown(f"**In its source** &nbsp; :gray[{escape(sentence.source)}]")
    show_passages(
        [sentence_block("prose", shown, paragraph) for paragraph in paragraphs],
        key="source",
        height="12.5rem",
        chosen=position,
        on_choose=lambda other: choose_sentence(collection, name, other),
    )
    choice = shown.choices.get(sentence.text)

    def decide(verb: str, pinned: bool | None) -> None:
        choose_sentence(collection, name, position)
        session.change(f"{verb} {quoted(sentence.text)}", readings.choose, shown, position, pinned)

    with st.container(horizontal=True):
        for label, verb, pinned, icon in (
            ("Unpin", "Unpin", None, "keep") if choice else ("Pin to summary", "Pin", True, "keep"),
            ("Allow again", "Allow", None, "block")
            if choice is False
            else ("Exclude", "Exclude", False, "block"),
        ):
            key = session.key(verb, sentence.text)
            refusals.beside(
                st.button, label, key=key, icon=f":material/{icon}:", on_click=decide, args=(verb, pinned)
            )


def show_reasons(request: Request, position: int) -> None:
    collection = request.collection
    is_picked = position in session.cached(Request.summary, request).positions
    st.markdown(
        f"**Why it was {'picked' if is_picked else 'left out'}** &nbsp; :gray[{_verdict(request, position)}]"
    )
    contributions = explain(collection, position, request.method, dict(request.weights))
    widgets.chart(
        reasons_figure(contributions),
        alt="The features that count for the sentence, to the right, and against it, to the left.",
        key="reasons",
    )
    for goal in collection.goals:
        if position in goal.sentences:
            st.caption(f"Serves the goal: {escape(goal.text)}")


def _verdict(request: Request, position: int) -> str:
    original = request.collection.original[position]
    if original in request.pinned:
        return "You pinned it."
    if original in request.excluded:
        return "You excluded it."
    if position in session.cached(Request.summary, request).positions:
        return "Blue counts for it, orange against."
    if request.method == "coverage" and not quotation(request.collection)(position):
        return "It does not stand alone."
    if passes_cut_offs(request.collection, request.method)[position]:
        return "Others add more at this length."
    too_short = request.collection.lengths[position] < FEWEST_WORDS
    return f"It has under {FEWEST_WORDS} words." if too_short else "It has too few content words."
