"""One sentence: in its source, why it was picked, and the buttons that pin or exclude it."""

import numpy as np
import streamlit as st

from eduanalytics.course.records import readings
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.summaries.passages import sentence_block, show_passages
from eduanalytics.dashboard.pages.summaries.state import Request, can_choose, shown_choices
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.summaries import Collection, explain
from eduanalytics.summaries.figures import reasons_figure
from eduanalytics.summaries.selection.mead import FEWEST_WORDS
from eduanalytics.summaries.selection.summary import passes_cut_offs

_AROUND = 8


def chosen_sentence(collection: Collection, name: str, default: int) -> int:
    """The position of the sentence last clicked in the place called `name`, if the readings still have it."""
    position, text = st.session_state.get(session.key(name), (default, None))
    still_there = position < len(collection.sentences) and collection.sentences[position].text == text
    return position if still_there else default


def choose_sentence(collection: Collection, name: str, position: int) -> None:
    st.session_state[session.key(name)] = position, collection.sentences[position].text


def show_source(collection: Collection, position: int, name: str) -> None:
    """The sentence among its neighbours, any of which can be chosen instead, and its buttons."""
    sentence, layout = collection.sentences[position], collection.layout
    near = np.arange(max(position - _AROUND, 0), min(position + _AROUND + 1, len(collection.sentences)))
    near = near[layout.section[near] == layout.section[position]]
    paragraphs = np.split(near, np.flatnonzero(np.diff(layout.paragraph[near])) + 1)
    st.markdown(f"**In its source** &nbsp; :gray[{escape(sentence.source)}]")
    show_passages(
        [sentence_block("prose", collection, paragraph) for paragraph in paragraphs],
        key="source",
        height="12.5rem",
        chosen=position,
        on_choose=lambda other: choose_sentence(collection, name, other),
    )
    if not can_choose(layout.paragraphs[layout.paragraph[position]]):
        st.caption("This passage names a student. Switch projector mode off to pin or exclude it.")
        return
    choice = shown_choices().get(sentence.text)

    def decide(pinned: bool) -> None:
        choose_sentence(collection, name, position)
        session.save(readings.choose, sentence.text, None if choice == pinned else pinned)

    with st.container(horizontal=True):
        st.button(
            "Unpin" if choice else "Pin to summary", icon=":material/keep:", on_click=decide, args=(True,)
        )
        label = "Allow again" if choice is False else "Exclude"
        st.button(label, icon=":material/block:", on_click=decide, args=(False,))


def show_reasons(request: Request, position: int) -> None:
    collection = request.collection
    is_picked = position in request.summary().positions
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
    if position in request.summary().positions:
        return "Blue counts for it, orange against."
    if passes_cut_offs(request.collection, request.method)[position]:
        return "Others add more at this length."
    if request.method == "coverage":
        return "It does not stand alone."
    too_short = request.collection.lengths[position] < FEWEST_WORDS
    return f"It has under {FEWEST_WORDS} words." if too_short else "It has too few content words."
