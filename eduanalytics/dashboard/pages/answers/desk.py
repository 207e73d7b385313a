"""The question on the desk: everything that the page's views share, computed once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd
import streamlit as st

from eduanalytics.answers import Excerpt, Grading, Question, SegmentedClass, Worklist, find_keywords
from eduanalytics.course.records import answers, feedback
from eduanalytics.course.records.roster import ROWS
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.workspace.mask import Mask

READ, SAID, GRADE, COMMENTS, REVIEW, TO_MARKS = VIEWS = (
    "Read",
    "What the class said",
    "Grade",
    "Comments",
    "Review",
    "To marks",
)


@dataclass(frozen=True, eq=False)
class Desk:
    """One question of the open course. Its texts are real: pass them through `mask` to show them."""

    id: str
    setup: answers.Setup
    question: Question
    grading: Grading
    mask: Mask

    @cached_property
    def keywords(self) -> tuple[str, ...]:
        chosen = self.setup.keywords
        return cached(_commonest_words, self.question.answers) if chosen is None else chosen

    @cached_property
    def worklist(self) -> Worklist:
        course, segmented = session.course(), self.segmented(self.setup.method)
        cuts = feedback.load_cuts(course, self.id)
        return cached(
            Worklist,
            segmented,
            self.grading,
            cuts,
            depends_on=(segmented, self.grading, course.items(feedback.CUTS, owner=self.id)),
        )

    @cached_property
    def students(self) -> pd.DataFrame:
        """The name, id and section to show, by real label. Under pseudonyms they are in the pseudonyms' order."""
        return cached(_shown_students, session.course().items(ROWS)[self.id], self.id, self.mask)

    def segmented(self, method: str) -> SegmentedClass:
        keywords = self.keywords if method == "keywords" else None
        with st.spinner("Reading the answers…"):
            return cached(SegmentedClass, self.question.answers, method, keywords)

    def name(self, student: str) -> str:
        return self.students.at[student, "name"]

    def key(self, name: str, *, private: bool = False) -> str:
        """A key for a widget or some state that belongs to this question."""
        return session.key(f"answers-{name}-{self.id}", private=private)

    def save(self, change: Callable[..., object], *arguments: Any) -> bool:
        """Call one of the functions of `course.answers` or `course.feedback` on this question."""
        return session.save(change, self.id, *arguments)

    def on_change(self, change: Callable[..., object], *arguments: Any) -> None:
        """`save` as a widget's callback, which has no use for the result."""
        self.save(change, *arguments)

    def go_to(self, view: str) -> None:
        st.session_state[session.key("answers-view")] = view

    def choose(self, excerpt: Excerpt | None) -> None:
        """Open a segment in the Grade view or, given None, go back to the suggested order."""
        st.session_state[self.key("chosen")] = excerpt
        self.go_to(GRADE)


def choose_desk() -> Desk | None:
    """The sidebar's question, or None if the course has no written answers."""
    course, mask = session.course(), session.mask()
    setups = answers.list_questions(course)
    if not setups:
        return None
    key = session.key("answers-question")
    if arrived := st.session_state.pop(session.key("answers-arrived"), None):
        st.session_state[key] = arrived
    if st.session_state.get(key) not in setups:
        st.session_state[key] = next(iter(setups))
    titles = {
        question_id: mask.text(f"{setup.label} {setup.text[:60]}") for question_id, setup in setups.items()
    }
    question_id = st.sidebar.selectbox(
        "Question", setups, format_func=titles.__getitem__, key=key, persist_state="session"
    )
    saved = [
        course.items(record, owner=question_id)
        for record in (answers.TEXTS, feedback.COMMENTS, feedback.FEEDBACK)
    ]
    grading = cached(
        feedback.load_grading, course, question_id, depends_on=(question_id, setups[question_id], *saved)
    )
    return Desk(question_id, setups[question_id], grading.question, grading, mask)


def _commonest_words(texts: dict[str, str]) -> tuple[str, ...]:
    return tuple(find_keywords(list(texts.values())))


def _shown_students(rows: pd.DataFrame, question_id: str, mask: Mask) -> pd.DataFrame:
    students = rows.assign(name=rows["name"].where(rows["name"] != "", rows.index))
    return (
        mask.students(students, question_id).set_axis(students.index).sort_values("name")
        if mask
        else students
    )
