"""Skills for an exam's untagged questions, for the tagging grid to offer."""

import streamlit as st

from eduanalytics.course.exams import Exam
from eduanalytics.dashboard.session import cached
from eduanalytics.dashboard.topics import state as topics
from eduanalytics.study import suggest_question_skills
from eduanalytics.topics import Bank, Catalogue


def suggested_skills(exam: Exam) -> dict[str, tuple[str, ...]]:
    """By question. Every worded question is judged at once, so that confirming one computes nothing again."""
    if (shown := topics.load()) is None:
        return {}
    # The bank is rebuilt whenever a skill is added, which must not make it be learnt again.
    inputs = (tuple(exam.texts.items()), shown.bank_id, shown.bank.skills, shown.catalogue)
    with st.spinner("Comparing the questions with your problems…"):
        found = cached(_suggest, exam, shown.bank, shown.catalogue, depends_on=inputs)
    return {question: found[question] for question in exam.untagged if question in found}


def _suggest(exam: Exam, bank: Bank, catalogue: Catalogue | None) -> dict[str, tuple[str, ...]]:
    return suggest_question_skills(exam.texts, bank, catalogue)
