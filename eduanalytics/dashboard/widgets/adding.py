"""The one box that takes any file, and the pieces of the forms that ask before something is added."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NoReturn, TypeVar

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import destination, session
from eduanalytics.dashboard.widgets import tray
from eduanalytics.dashboard.widgets.plan import is_withheld
from eduanalytics.doubts import Doubt
from eduanalytics.errors import InputError
from eduanalytics.readers.files import File
from eduanalytics.readers.purposes import Purpose

T = TypeVar("T")

_EMPTIED = "adding-count"
_BOXES = {
    None: "Drop any files here: marks, an exam paper, outcomes, skills, problems, readings or written answers",
    Purpose.PROBLEMS: "A table, a Moodle XML, GIFT or QTI export, or papers in Word, PDF, LaTeX or text",
    Purpose.READINGS: "PDF, Word, PowerPoint, LaTeX, saved web pages, Markdown or text",
    Purpose.ANSWERS: "An export from Moodle, Canvas, Blackboard or Forms, a spreadsheet, or students' files",
    Purpose.GOALS: "Or add goals from a file",
}


def show_box(expected: Purpose | None = None, *, can_paste: bool = True) -> None:
    """What is dropped or pasted goes to the Add files page, and from there she is brought back."""
    page = session.visit().page.lower() if expected else ""
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        files = widgets.dropped_files(_BOXES[expected], key=fresh_key("box"), several=True)
        files += _pasted() if can_paste else ()
    if files:
        hand_in(files, tray.Drop(expected, page))


def hand_in(files: Iterable[File], drop: tray.Drop) -> NoReturn:
    tray.put(files, drop)
    empty_controls()
    if drop.page:
        st.switch_page("pages/upload.py")
    st.rerun()


def stop_with_box(advice: str, expected: Purpose) -> NoReturn:
    """End a page that has nothing yet with what adding something would give, and the box."""
    st.info(advice, icon=":material/info:")
    show_box(expected)
    st.stop()


def offer(label: str, expected: Purpose) -> None:
    """A button that opens the box. It stays open when a job that ends in the background redraws the page."""
    key = fresh_key("open")

    def close() -> None:
        st.session_state.pop(key, None)

    if st.button(label, icon=":material/upload:"):
        st.session_state[key] = True
    if st.session_state.get(key):
        st.dialog(label, width="medium", on_dismiss=close)(show_box)(expected)


def show_form(form: Callable[[], None]) -> None:
    """A form calls `read`, shows what would change, and asks. An InputError is shown in its place."""
    if is_withheld():
        return
    if destination.is_sample():
        st.caption("The sample is open, so what you add starts a course of your own.")
    try:
        form()
    except InputError as error:
        session.show_error(error)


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


def fresh_key(name: str, *, private: bool = False) -> str:
    """A key that `empty_controls` changes, which is the only way to empty an uploader."""
    return session.key(f"{session.visit().page}-{name}-{st.session_state.get(_EMPTIED, 0)}", private=private)


def empty_controls() -> None:
    st.session_state[_EMPTIED] = st.session_state.get(_EMPTIED, 0) + 1


def _pasted() -> tuple[File, ...]:
    with (
        st.popover("Paste", icon=":material/content_paste:", key=fresh_key("pasting"), on_change="rerun"),
        st.form(fresh_key("paste"), border=False, width=520),
    ):
        text = st.text_area("Type or paste the text", height=220, key=fresh_key("pasted", private=True))
        is_sent = st.form_submit_button("Read the pasted text", type="primary")
    return (File(tray.PASTED, text.encode(errors="replace")),) if is_sent and text.strip() else ()


def _call(reader: Callable[..., T], given: object, options: dict[str, Any]) -> T:
    return reader(given, **options)
