"""Skills that the course's problems suggest for an exam's questions, until they are confirmed."""

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard.runtime import session
from eduanalytics.text.phrasing import counted

Suggested = dict[str, tuple[str, ...]]


def offer_suggestions(exam: Exam) -> Suggested:
    """Say what there is to confirm, or what would give suggestions. Returns them by question."""
    # Once begun they stay, so that ticking a question's first skill does not hide its second.
    begun = session.key(f"suggesting-{exam.id}")
    if not exam.untagged and not st.session_state.get(begun):
        return {}
    st.session_state[begun] = True
    # The text libraries take a second to load, so a fully tagged exam does without them.
    from eduanalytics.workspace.topics import suggest_skills

    if (shown := session.workspace().topics()) is None:
        if exam.untagged:
            st.page_link(
                "pages/topics.py",
                label="Add a problem bank, and skills are suggested here",
                icon=":material/add:",
            )
        return {}
    with st.spinner("Comparing the questions with your problems…"):
        found = suggest_skills(session.workspace(), exam)

    if waiting := {question: found[question] for question in exam.untagged if question in found}:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"Your problems suggest the **ringed** skills for {counted(len(waiting), 'untagged question')}. "
                "Tick those you agree with.",
                width="content",
            )
            if st.button("Accept all suggestions", type="primary") and session.change(
                f"Accept the suggested tags of {exam.name}", _accept, exam.id, waiting
            ):
                st.rerun()
    elif any(not exam.texts.get(question) for question in exam.untagged):
        st.caption("Type a question's wording, and your problem bank suggests its skills.")
    elif exam.untagged and not shown.catalogue and not any(shown.bank.skills):
        st.page_link("pages/topics.py", label="Find the bank's topics, and they are suggested here")
    return found


def _accept(course: Course, exam_id: str, suggested: Suggested) -> None:
    for question, skills in suggested.items():
        for skill in skills:
            exams.tag_question(course, exam_id, question, skill)
