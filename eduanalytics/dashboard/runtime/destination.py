"""The course that an upload goes to. A sample's invented material is never mixed with an instructor's."""

from collections.abc import Callable

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records.exams import exam_names
from eduanalytics.course.records.roster import load_roster
from eduanalytics.course.records.uploads import RECEIPT
from eduanalytics.dashboard.runtime import session
from eduanalytics.workspace import Workspace

_NEW_COURSE = "new-course"


def is_sample() -> bool:
    """Whether the open course is a sample, or a copy of one into which nothing has been uploaded."""
    course = session.course()
    if course.read_only:
        return True
    if any(course.get(RECEIPT, owner=exam_id) for exam_id in exam_names(course)):
        return False
    samples = map(session.sample, (session.SAMPLE, session.PAPER))
    # A sample may not have read all its parts yet, and a copy of it has.
    return any(_names(sample).items() <= _names(course).items() for sample in samples)


def workspace() -> Workspace:
    """The open one or, in place of a sample, a new course that only this tab has."""
    if not is_sample():
        return session.workspace()
    if _NEW_COURSE not in st.session_state:
        st.session_state[_NEW_COURSE] = Workspace(
            Course.new("My course"), visitor=session.workspace().visitor
        )
    return st.session_state[_NEW_COURSE]


def change(sentence: str, edit: Callable[[Course], object]) -> bool:
    """`session.change`, in that course."""
    if not is_sample():
        return session.change(sentence, edit)
    visit, sample_id = session.visit(), session.visit().course_id
    # The course is shelved first, as a shelved copy has no history and the change could not be undone.
    if not session.add_course(workspace().course):
        return False
    if not session.change(sentence, edit):
        visit.shelf.delete(visit.course_id)
        visit.switch_to(sample_id)
        return False
    del st.session_state[_NEW_COURSE]
    st.toast("This starts a course of your own. Rename it on the Courses page.", icon=":material/folder:")
    return True


def _names(course: Course) -> dict[str, tuple[str, ...]]:
    return {source: tuple(rows["name"]) for source, rows in load_roster(course).rows.items()}
