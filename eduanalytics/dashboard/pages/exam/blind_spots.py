"""What the exam cannot tell."""

import streamlit as st

from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.skills.decisions.blind_spots import ENOUGH_QUESTIONS
from eduanalytics.skills.decisions.structure import question_counts
from eduanalytics.skills.ratings import Profile
from eduanalytics.text.phrasing import listed

_MOST_SENTENCES = 40


def show_blind_spots(exam: Exam, profile: Profile) -> None:
    found = session.workspace().blind_spots(exam).describe()
    if not found:
        st.markdown(
            f"Every skill has at least {ENOUGH_QUESTIONS} questions, and no skill always comes with another, "
            "so this exam can tell its skills apart."
        )
    for heading, sentences in found.items():
        st.subheader(heading, anchor=False)
        st.markdown("\n".join(f"- {escape(sentence)}" for sentence in sentences[:_MOST_SENTENCES]))
        if len(sentences) > _MOST_SENTENCES:
            st.caption(f"These are {_MOST_SENTENCES} of {len(sentences):,}.")
    if len(thin := profile.labels[question_counts(profile) < ENOUGH_QUESTIONS]):
        st.subheader("Skill sets that rest on one or two questions", anchor=False)
        st.markdown(escape(f"{len(thin):,} of {len(profile.labels):,}: {listed(thin, 12)}."))
        st.caption("A low result in one of these may be a hard question rather than a weak skill.")
