"""The Method view: the methods side by side, their weights, and their scores."""

import streamlit as st

from eduanalytics.course.records import readings
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.summaries.controls import choose_summary, choose_weights, last_summary
from eduanalytics.dashboard.pages.summaries.editing import offer_file
from eduanalytics.dashboard.pages.summaries.evaluation import show_evaluation
from eduanalytics.dashboard.pages.summaries.handout import show_comparison, show_preview
from eduanalytics.dashboard.runtime import session
from eduanalytics.readers.documents import read_places
from eduanalytics.workspace.readings import ReadingsView, Request

COMPARE, WEIGHTS, EVALUATION = PARTS = ("Compare methods", "Weights", "Evaluation")


def show_method(shown: ReadingsView) -> None:
    part = widgets.views(PARTS, key="method-part", parameter="part")
    if part == COMPARE:
        show_comparison(shown, Request(shown.collection, choose_summary(shown).words))
    elif part == WEIGHTS:
        _show_weights(shown)
    else:
        show_evaluation(shown)


def _show_weights(shown: ReadingsView) -> None:
    method = choose_summary(shown, method=True).method
    left, right = st.columns([2, 3], gap="large")
    with left:
        choose_weights(method)
        if method == "cogent":
            _show_places()
    with right:
        show_preview(shown, last_summary(shown))


def _show_places() -> None:
    places = session.course().get(readings.PLACES)
    with st.expander(f"Place names{f' ({len(places):,} added)' if places else ''}"):
        label, sentence = (
            "Your own list, one on each line, or a GeoNames file",
            "Take the place names from {}",
        )
        offer_file(
            label,
            read_places,
            sentence,
            readings.set_places,
            replaces=f"your {len(places):,} names" if places else "",
        )
        if places:
            widgets.action("Remove these names", "Remove the place names", readings.set_places, ())
