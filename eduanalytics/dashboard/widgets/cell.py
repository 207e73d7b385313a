"""One rating, with its questions, marks and arithmetic."""

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.skills import Profile, explain_rating
from eduanalytics.skills.term import exam_weights, question_label
from eduanalytics.skills.thresholds import WEIGHTED_RULES


@st.dialog("Behind this rating", width="medium")
def show_cell(profile: Profile, student: str, skill_set: str) -> None:
    evidence = explain_rating(profile, student, skill_set)
    st.subheader(escape(f"{profile.marks.students.at[student, 'name']}: {skill_set}"), anchor=False)
    st.markdown(escape(evidence.arithmetic))
    if evidence.firm:
        st.caption("Firm: other questions of this kind would very probably tell the same story.")
    elif evidence.rating != "no mark":
        st.caption("Tentative: a different paper could well give another rating.")

    weights = exam_weights(profile.marks)
    is_weighted = profile.thresholds.rule in WEIGHTED_RULES and len(set(weights.values())) > 1
    for exam, questions in evidence.questions.groupby("exam", sort=False):
        if exam:
            weight = f" (weight {weights[str(exam)]:g})" if is_weighted else ""
            st.markdown(f"**{escape(exam)}**{weight}: {evidence.exams.get(str(exam), 'no mark')}")
        if not exam or exam in evidence.exams:
            _show_questions(profile, questions, question_label(str(exam), "") if exam else "")


def _show_questions(profile: Profile, questions: pd.DataFrame, prefix: str) -> None:
    table = questions[[]].assign(
        Mark=[
            f"{row.earned:g} of {row.possible:g}" if has_mark else "no mark"
            for row, has_mark in zip(questions.itertuples(), questions["earned"].notna(), strict=True)
        ]
    )
    if not profile.thresholds.by_points:
        table["To pass"] = questions["needed"].map("{:g}".format)
        table["Passed"] = questions["passed"].map({True: "yes", False: "no"}).fillna("not counted")
    if any(wording := [profile.marks.texts.get(question, "") for question in table.index]):
        table["Wording"] = wording
    widgets.text_table(
        table.set_axis(table.index.str.removeprefix(prefix)).rename_axis("Question").reset_index()
    )
