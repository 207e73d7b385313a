"""The tags of a follow-up quiz, for marks that may be its own but do not say so."""

import streamlit as st

from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session


def offer_quiz_tags(exam: Exam) -> None:
    course = session.course()
    if exam.is_tagged or not course.size_of("quizzes."):
        return
    # The text libraries take a second to load.
    from eduanalytics.course.records import quizzes

    if not (found := quizzes.candidates(course, exam)):
        return
    titles = session.workspace().mask.titles([quiz.title for quiz in found.values()], "Quiz")
    names, key = dict(zip(found, titles, strict=True)), session.key("follow-up", exam.id, private=True)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox(
            "Is it a follow-up quiz?", names, format_func=names.__getitem__, key=key, width=300
        )
        widgets.action(
            "Use the quiz's tags", f"Tag {exam.name} as {names[chosen]}", quizzes.take, exam.id, chosen
        )
