"""What marks alone can show."""

import streamlit as st

from eduanalytics.charts import shorten
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.skills import Marks, analyse_questions, summarise_scores
from eduanalytics.skills.decisions.figures import scores_figure
from eduanalytics.text.phrasing import percentage


def show_scores(marks: Marks) -> None:
    scores = cached(summarise_scores, marks)
    st.markdown(scores.describe())
    if scores.quartiles:
        widgets.chart(cached(scores_figure, scores), alt="Students in each band of scores", key="scores")


def show_hardest_questions(marks: Marks, most: int) -> None:
    """A bar for the share of the points that the class earned on each."""
    facility = cached(analyse_questions, marks).table["facility"].dropna()
    for question, share in facility.nsmallest(most).items():
        wording = escape(shorten(marks.texts.get(str(question), "").partition("\n")[0], 70))
        text = f"{escape(question)}: **{percentage(100 * share)}**" + (
            f" :gray[{wording}]" if wording else ""
        )
        st.progress(min(max(share, 0.0), 1.0), text)
