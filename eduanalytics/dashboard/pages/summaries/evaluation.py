"""The methods scored against the instructor's own summary."""

import pandas as pd
import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records import readings
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.summaries.controls import METHOD_NAMES, choose_summary
from eduanalytics.dashboard.pages.summaries.editing import edit_text, offer_file
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.readers import read_document
from eduanalytics.summaries import Document, Evaluation, Summary, evaluate, length_curve
from eduanalytics.summaries.figures import curve_figure
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace.readings import ReadingsView, Request

_ROW_NAMES = {
    "random": "Random",
    **METHOD_NAMES,
    "yours": "With your changes",
    "best possible": "Best possible",
}
_MEANINGS = {
    "ROUGE-1": "Shared words",
    "ROUGE-2": "Shared pairs of neighbouring words",
    "ROUGE-L": "Shared words in the same order",
    "ROUGE-W": "As ROUGE-L, favouring unbroken runs",
    "ROUGE-S*": "Shared pairs of words at any distance",
    "Cosine": "Likeness of vocabulary",
}
_MEASURES = ("F", "Recall", "Precision")


def show_evaluation(shown: ReadingsView) -> None:
    if not (reference := session.course().get(readings.REFERENCE)):
        st.info("Give a summary that you or an author wrote, to see how close each method comes to it.")
        _edit_reference("")
        return
    request = choose_summary(shown, method=True)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        size = counted(len(reference.split()), "word")
        st.markdown(
            f"How close each method comes to your reference summary of {size}, from 0 to 1.", width="stretch"
        )
        with widgets.editor_popover("Edit reference", "reference"), st.container(width=560):
            _edit_reference(reference)

    left, right = st.columns([3, 2], gap="medium")
    with left, st.spinner("Scoring…"):
        measure = st.segmented_control(
            "Measure",
            _MEASURES,
            default="F",
            required=True,
            help="Recall: how much of the reference the summary has. Precision: how much of the summary is in the "
            "reference. F balances the two.",
        )
        changed = request.pinned or request.excluded or request.weights
        scores = cached(
            _evaluate, request, reference, session.cached(Request.summary, request) if changed else None
        )
        st.table(_table(scores, measure or "F").rename_axis("Method"), border="horizontal")
        st.caption(
            "“Best possible” picks its sentences with the reference in view.",
            help="\n\n".join(f"**{escape(name)}**: {meaning}" for name, meaning in _MEANINGS.items()),
        )
    with right, st.spinner("Scoring each length…"):
        st.markdown(f"**{METHOD_NAMES[request.method]}: score against length**")
        curve = cached(length_curve, shown.collection, reference, request.method)
        widgets.chart(
            curve_figure(curve), alt="Recall, precision and F at each length of summary.", key="curve"
        )


def _evaluate(request: Request, reference: str, own: Summary | None) -> Evaluation:
    return evaluate(request.collection, reference, request.words, {"yours": own} if own else None)


def _table(scores: Evaluation, measure: str) -> pd.DataFrame:
    table = dict(zip(_MEASURES, (scores.f, scores.recall, scores.precision), strict=True))[measure]
    return (
        table.assign(Cosine=scores.cosine)
        .rename(index=_ROW_NAMES)
        .T.rename(index=escape)
        .map("{:.2f}".format)
    )


def _edit_reference(saved: str) -> None:
    edit_text("reference", "Reference summary", saved, readings.set_reference)
    sentence = "Take the reference from {}"
    offer_file(
        "Or take it from a file",
        read_document,
        sentence,
        _set_reference,
        replaces="your reference" if saved else "",
    )


def _set_reference(course: Course, document: Document) -> None:
    readings.set_reference(course, "\n".join(paragraph.text for paragraph in document.paragraphs))
