"""Adding problems, readings or written answers: one form, in the same place on each of their pages."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, NoReturn, TypeVar

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.destination import is_sample
from eduanalytics.errors import InputError
from eduanalytics.readers.files import File
from eduanalytics.workspace.results import results_of

T = TypeVar("T")

Form = Callable[[], None]
"""Calls `ask`, shows what was read, and ends with `confirm`. An InputError from it is shown in its place."""

_NEW_COURSE, _ADDED = "adding-new-course", "adding-count"


class Given(NamedTuple):
    """What the instructor gave: files, or else pasted text, or neither."""

    files: tuple[File, ...] = ()
    pasted: str = ""


def stop_with_form(advice: str, form: Form) -> NoReturn:
    """End a page that has nothing yet with what adding something would give, and the form that does."""
    st.info(advice, icon=":material/info:")
    with st.container(width=700):
        _show(form)
    st.stop()


def offer(label: str, form: Form) -> None:
    """A button that opens the form. It stays open when a job that ends in the background redraws the page."""
    if st.button(label, icon=":material/upload:"):
        st.session_state[_open_key()] = True
    if st.session_state.get(_open_key()):
        st.dialog(label, width="medium", on_dismiss=_close)(_show)(form)


def ask(formats: str, types: Sequence[str] | None, placeholder: str) -> Given:
    """Draw the uploader, labelled `formats`, and while it is empty a box for pasted text."""
    key = fresh_key("given")
    if files := st.file_uploader(formats, types, accept_multiple_files=True, key=f"{key}-files"):
        return Given(tuple(File(file.name, file.getvalue()) for file in files))
    pasted = st.text_area("Or paste the text", placeholder=placeholder, key=f"{key}-pasted")
    # The text is sent when its box is left, which pressing this does.
    st.button("Read the pasted text")
    return Given(pasted=pasted if pasted.strip() else "")


def destination() -> Course:
    """The course that the form adds to. A sample's invented material is never mixed with an instructor's."""
    if not is_sample():
        return session.course()
    if _NEW_COURSE not in st.session_state:
        st.session_state[_NEW_COURSE] = Course.new("My course")
    return st.session_state[_NEW_COURSE]


def read_once(read: Callable[..., T], *arguments: object) -> T:
    """As `session.cached`, but never kept with a sample, whose results are shared by every visitor."""
    with st.spinner("Reading…"):
        return results_of(destination()).get(read, *arguments, keep=1)


def confirm(label: str, change: Callable[[Course], object], *, disabled: bool = False) -> bool:
    """The button that saves to the `destination` and empties the form. After a True, rerun."""
    if not st.button(label, type="primary", disabled=disabled):
        return False
    if is_saved := _start_course(change) if is_sample() else session.save(change):
        empty_controls()
    return is_saved


def fresh_key(name: str) -> str:
    """A key that `empty_controls` changes, which is the only way to empty an uploader."""
    return session.key(f"{session.visit().page}-{name}-{st.session_state.get(_ADDED, 0)}")


def empty_controls() -> None:
    st.session_state[_ADDED] = st.session_state.get(_ADDED, 0) + 1


def _show(form: Form) -> None:
    if session.mask():
        st.info("Switch projector mode off first: a new file can name students who are not hidden yet.")
        return
    if is_sample():
        st.caption("The sample is open, so what you add starts a course of your own.")
    try:
        form()
    except InputError as error:
        session.show_error(error)


def _start_course(change: Callable[[Course], object]) -> bool:
    own = destination()
    del st.session_state[_NEW_COURSE]
    change(own)
    return session.start_own_course(own)


def _open_key() -> str:
    return fresh_key("open")


def _close() -> None:
    st.session_state.pop(_open_key(), None)
