"""Adding problems, readings or written answers: one form, in the same place on each of their pages."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NoReturn, TypeVar

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import destination, session
from eduanalytics.dashboard.widgets.plan import is_withheld
from eduanalytics.doubts import Doubt
from eduanalytics.errors import InputError
from eduanalytics.readers.files import File

T = TypeVar("T")

Form = Callable[[], None]
"""Calls `ask` and `read`, shows what would change, and ends with `confirm`. An InputError is shown in its place."""

_ADDED = "adding-count"


def stop_with_form(advice: str, form: Form) -> NoReturn:
    """End a page that has nothing yet with what adding something would give, and the form that does."""
    st.info(advice, icon=":material/info:")
    with st.container(width=700):
        show_form(form)
    st.stop()


def offer(label: str, form: Form) -> None:
    """A button that opens the form. It stays open when a job that ends in the background redraws the page."""
    if st.button(label, icon=":material/upload:"):
        st.session_state[_open_key()] = True
    if st.session_state.get(_open_key()):
        st.dialog(label, width="medium", on_dismiss=_close)(show_form)(form)


def show_form(form: Form) -> None:
    if is_withheld():
        return
    if destination.is_sample():
        st.caption("The sample is open, so what you add starts a course of your own.")
    try:
        # A dialog is drawn again without its page.
        with session.workspace().looking(afresh=False):
            form()
    except InputError as error:
        session.show_error(error)


def ask(formats: str, placeholder: str) -> tuple[tuple[File, ...], str]:
    """The files in an uploader labelled `formats` or, while it is empty, the text in a box under it."""
    key = fresh_key("given")
    if files := widgets.dropped_files(formats, key=f"{key}-files", several=True):
        return files, ""
    pasted = st.text_area("Or paste the text", placeholder=placeholder, key=f"{key}-pasted")
    # The text is sent when its box is left, which pressing this does.
    st.button("Read the pasted text")
    return (), pasted if pasted.strip() else ""


def read(
    reader: Callable[..., T],
    given: object,
    doubts_of: Callable[[T], Iterable[Doubt]] = attrgetter("doubts"),
    **options: Any,
) -> T | None:
    """`reader(given, replies=..., **options)`, once its doubts have been answered."""
    name, doubts = upload_name(given), list[Doubt]()
    try:
        result = read_once(reader, given, replies=widgets.replies(name), **options)
        doubts += doubts_of(result)
    finally:
        # A reply that gets the file refused can still be changed.
        widgets.ask_doubts(doubts, name=name)
    return None if doubts else result


def upload_name(given: object) -> str:
    return fresh_key(f"upload-{hash(given)}")


def read_once(reader: Callable[..., T], given: object, **options: Any) -> T:
    """Cached, but never with a sample, whose results are shared by every visitor."""
    with st.spinner("Reading…"):
        inputs = reader, given, repr(options)
        return destination.workspace().cached(_call, reader, given, options, depends_on=inputs, keep=2)


def confirm(label: str, sentence: str, edit: Callable[[Course], object], *, disabled: bool = False) -> bool:
    """The button that saves to the `destination` and empties the form. After a True, rerun."""
    if not st.button(label, type="primary", disabled=disabled):
        return False
    if is_saved := destination.change(sentence, edit):
        empty_controls()
    return is_saved


def fresh_key(name: str) -> str:
    """A key that `empty_controls` changes, which is the only way to empty an uploader."""
    return session.key(f"{session.visit().page}-{name}-{st.session_state.get(_ADDED, 0)}")


def empty_controls() -> None:
    st.session_state[_ADDED] = st.session_state.get(_ADDED, 0) + 1


def _call(reader: Callable[..., T], given: object, options: dict[str, Any]) -> T:
    return reader(given, **options)


def _open_key() -> str:
    return fresh_key("open")


def _close() -> None:
    st.session_state.pop(_open_key(), None)
