"""The passage that teaches each of an exam's questions."""

import streamlit as st

from eduanalytics.charts import shorten
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.classroom import choose_exam
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.problem import LONGEST_SHOWN, problem_markdown
from eduanalytics.study import Materials
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace import study

_PER_PAGE = 15


def show_questions(materials: Materials) -> None:
    exam = choose_exam()
    if not materials.readings:
        widgets.stop_with_advice(
            "With readings, each question is linked to the passage that teaches it.",
            "summaries",
            "Add readings",
        )
    with st.spinner("Looking for each question…"):
        links = study.links(session.workspace(), exam)
    labels, texts = exam.marks.possible.index, exam.texts
    st.markdown(
        f"The readings have a passage for **{len(links)} of {counted(len(labels), 'question')}** "
        f"in {escape(exam.name)}. Each student's sheet gives the places for those that they missed."
    )
    rows = st.container()
    for label in labels[widgets.pager(len(labels), _PER_PAGE, key="linked-questions")]:
        question, passage = rows.columns(2, vertical_alignment="top")
        question.markdown(f"**{escape(label)}** {problem_markdown(texts.get(label, ''))}")
        if label in links.index:
            place, text = links.loc[label]
            passage.expander(escape(place)).markdown(escape(shorten(text, LONGEST_SHOWN)))
        elif texts.get(label) or label in exam.tag_names:
            passage.caption("No passage was found.")
        else:
            passage.caption("Give it a wording or a skill under Add files.")
