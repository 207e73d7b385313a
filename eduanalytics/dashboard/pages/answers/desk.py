"""The question on the desk, which the page's views share."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from eduanalytics.answers import Comment, Excerpt
from eduanalytics.course.records import feedback
from eduanalytics.dashboard.runtime import address, session
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace.answers import AnswersView, questions

READ, SAID, GRADE, COMMENTS, REVIEW, TO_MARKS = VIEWS = (
    "Read",
    "What the class said",
    "Grade",
    "Comments",
    "Review",
    "To marks",
)


class Desk(AnswersView):
    """A question, with this tab's place in it."""

    def key(self, name: str, *shown: object, private: bool = False) -> str:
        """A key for a widget or some state that belongs to this question."""
        return session.key(f"answers-{name}-{self.id}", *shown, private=private)

    def change(self, doing: str, edit: Callable[..., object], *arguments: Any, **fields: Any) -> bool:
        """Call a function of `records.answers` or `records.feedback`. The question's label ends the sentence."""
        return session.change(f"{doing} {self.shown.label}", edit, self.id, *arguments, **fields)

    def give(self, excerpts: list[Excerpt], comment: Comment | str) -> None:
        """Grade segments. If that is refused, the first is opened as it is by now."""
        if self.change(f"Grade {counted(len(excerpts), 'segment')} of", feedback.give, excerpts, comment):
            st.session_state[self.key("chosen")] = None
        else:
            self.choose(excerpts[0])

    def go_to(self, view: str) -> None:
        st.session_state[session.key("answers-view")] = view

    def choose(self, excerpt: Excerpt | None) -> None:
        """Open a segment in the Grade view or, given None, go back to the suggested order."""
        st.session_state[self.key("chosen")] = excerpt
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
