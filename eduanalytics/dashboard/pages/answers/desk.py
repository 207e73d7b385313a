"""The question on the desk, which the page's views share."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from eduanalytics.answers import Worklist
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.sitting import Sitting
from eduanalytics.dashboard.runtime import address, session
from eduanalytics.workspace.answers import AnswersView, questions
from eduanalytics.workspace.grading import learning

READ, SAID, GRADE, RUBRIC, REVIEW, TO_MARKS, METHOD = VIEWS = (
    "Read",
    "What the class said",
    "Grade",
    "Rubric",
    "Review",
    "To marks",
    "Method",
)


class Desk(AnswersView):
    """A question, with this tab's place in it."""

    def key(self, name: str, *shown: object, private: bool = False) -> str:
        """A key for a widget or some state that belongs to this question."""
        return session.key(f"answers-{name}-{self.id}", *shown, private=private)

    def change(self, doing: str, edit: Callable[..., object], *arguments: Any, **fields: Any) -> bool:
        """Call a function of `records.answers` or `records.feedback`. The question's label ends the sentence."""
        return session.change(f"{doing} {self.shown.label}", edit, self.id, *arguments, **fields)

    @property
    def sitting(self) -> Sitting:
        return st.session_state.setdefault(self.key("sitting"), Sitting())

    def learnt_worklist(self) -> Worklist:
        """With its learner. A large class has none, and a progress bar in its place, until it has been read."""
        workspace = session.workspace()
        with st.spinner("Reading the answers…"):
            work, job = learning(workspace, self)
        widgets.show_job(job, "Preparing suggestions", retry=lambda: learning(workspace, self, again=True))
        return work

    def go_to(self, view: str) -> None:
        st.session_state[session.key("answers-view")] = view

    def open(self, student: str, *, overrules: bool = False) -> None:
        """Put a student's answer in the Grade view. `overrules` is as in `Sitting`."""
        self.sitting.open(student, overrules=overrules)
        self.go_to(GRADE)


def choose_desk() -> Desk | None:
    """The sidebar's question, or None if the course has no written answers."""
    if not (setups := questions(session.workspace())):
        return None
    question_id = st.sidebar.selectbox(
        "Question",
        setups,
        format_func=lambda key: f"{setups[key].label} {setups[key].text[:60]}",
        key=address.choice("question", setups, next(iter(setups))),
        persist_state="session",
    )
    return Desk(**vars(session.workspace().answers(question_id)))
