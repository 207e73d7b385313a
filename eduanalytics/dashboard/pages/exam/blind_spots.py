"""What the exam cannot tell."""

import streamlit as st

from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.skills import BlindSpots, find_blind_spots
from eduanalytics.skills.decisions.blind_spots import ENOUGH_QUESTIONS
from eduanalytics.skills.decisions.structure import question_counts
from eduanalytics.skills.ratings import Profile
from eduanalytics.text.phrasing import listed

_MOST_SENTENCES = 40


def blind_spots_of(exam: Exam) -> BlindSpots:
    return cached(_find, exam)


def show_blind_spots(exam: Exam, profile: Profile) -> None:
    found = blind_spots_of(exam).describe()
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


def _find(exam: Exam) -> BlindSpots:
    """A question that is left out, or a bonus, tests nothing."""
    rated = exam.marks.possible.index[exam.marks.possible > 0].difference(list(exam.left_out), sort=False)
    return find_blind_spots(exam.skill_table().loc[rated])
