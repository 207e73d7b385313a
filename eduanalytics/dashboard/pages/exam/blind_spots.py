"""What the exam cannot tell."""

from collections.abc import Sequence

import streamlit as st

from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.dashboard.widgets.distinctness import show_distinctness
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.skills.decisions.blind_spots import ENOUGH_QUESTIONS
from eduanalytics.skills.decisions.structure import question_counts

_MOST_LINES = 40


def show_blind_spots(classroom: Classroom) -> None:
    profile, warning = classroom.profile, st.container()
    found = session.workspace().blind_spots(classroom.exam).describe()
    if not found:
        st.markdown(
            f"Every skill has at least {ENOUGH_QUESTIONS} questions, and no skill always comes with another."
        )
    for heading, sentences in found.items():
        st.subheader(heading, anchor=False)
        _show_list(sentences)
    if len(thin := profile.labels[question_counts(profile) < ENOUGH_QUESTIONS]):
        st.subheader("Skill sets that rest on one or two questions", anchor=False)
        st.caption(
            f"{len(thin):,} of {len(profile.labels):,}. "
            "A low result in one of these may be a hard question rather than a weak skill."
        )
        _show_list(thin.tolist())
    with warning:
        show_distinctness(classroom)


def _show_list(lines: Sequence[str]) -> None:
    st.markdown("\n".join(f"- {escape(line)}" for line in lines[:_MOST_LINES]))
    if len(lines) > _MOST_LINES:
        st.caption(f"These are {_MOST_LINES} of {len(lines):,}.")
