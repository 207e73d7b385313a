"""One browser tab's course: which is open, how it is changed, and whether its names are hidden."""

import os
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Concatenate, ParamSpec, TypeVar

import streamlit as st

from eduanalytics.course import Course, SaveError
from eduanalytics.course.records.roster import ROSTER
from eduanalytics.course.storage.shelf import Shelf
from eduanalytics.dashboard.runtime import visitors
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.readers.files import load
from eduanalytics.workspace import samples
from eduanalytics.workspace.demo import open_demo
from eduanalytics.workspace.mask import Mask
from eduanalytics.workspace.results import RESULTS_PER_FUNCTION, results_of

P = ParamSpec("P")
T = TypeVar("T")

SAMPLE, PAPER = "sample", "paper"

_NO_MASK = Mask(None)


@dataclass
class Visit:
    """One tab's state. A click starts a new run while the last may still be saving, so both hold `lock`.

    `opening` tells apart the courses that this tab has opened. A sample and its copy share one.
    """

    guest_token: str | None
    course_id: str = ""
    course: Course = field(init=False)
    page: str = ""
    projector: bool = False
    opening: str = field(default_factory=lambda: secrets.token_hex(2))
    lock: threading.RLock = field(default_factory=threading.RLock)

    @property
    def is_guest(self) -> bool:
        return self.guest_token is not None

    @property
    def shelf(self) -> Shelf:
        return visitors.owner_shelf() if self.guest_token is None else visitors.guest_shelf(self.guest_token)

    def shelve(self, new: Course) -> str:
        new.rename(self.shelf.unused_name(new.name))
        return self.shelf.add(new)

    def switch_to(self, course_id: str) -> None:
        self.course, self.course_id = _find(self.shelf, course_id), course_id
        self.shelf.set_preference("last-course", course_id)

    def open(self, course_id: str) -> None:
        self.switch_to(course_id)
        self.opening = secrets.token_hex(2)


def begin(page: str) -> None:
    """Find this visitor's shelf and course. The frame calls it before every page."""
    now: Visit = st.session_state.setdefault("visit", Visit(visitors.guest_token()))
    # The connection is judged at every run, as a session can be resumed over another one.
    if not now.is_guest and (token := visitors.guest_token()):
        now = st.session_state["visit"] = Visit(token)
    with now.lock:
        now.page, now.projector = page, bool(now.shelf.preference("projector"))
        now.course_id = now.course_id or now.shelf.preference("last-course") or SAMPLE
        try:
            now.course = _find(now.shelf, now.course_id)
        except InputError as error:
            if now.course_id == SAMPLE:
                raise
            now.open(SAMPLE)
            st.warning(escape(f"{error} The sample is open instead."))


def visit() -> Visit:
    return st.session_state["visit"]


def course() -> Course:
    """The open course, to read. `course().read_only` means that it is a sample. Change it with `save`."""
    return visit().course


def save(change: Callable[Concatenate[Course, P], object], *args: P.args, **kwargs: P.kwargs) -> bool:
    """Run `change(course, ...)` as one transaction, on a copy if the course is a sample.

    A failure is shown, and gives False. Use it as a widget's callback, or rerun after a True.
    """
    # Outside a callback, a newer click stops this run at its next use of the session: not halfway through.
    now = visit()
    try:
        with now.lock:
            target = now.course
            if is_copy := target.read_only:
                target = Course.from_bytes(target.to_bytes())
                target.rename(f"{target.name}, my copy")
            with target.transaction():
                change(target, *args, **kwargs)
            if is_copy:
                now.switch_to(now.shelve(target))
        if is_copy:
            st.toast(
                "Samples stay as they are, so this was saved in your own copy.",
                icon=":material/content_copy:",
            )
    except InputError as error:
        show_error(error)
        return False
    return True


def open_course(course_id: str) -> None:
    """Open a sample or a saved course, with every control back at its default."""
    visit().open(course_id)


def add_course(new: Course) -> bool:
    """Put a course, such as `Course.new(name)`, on the shelf and open it. A failure is shown, and gives False."""
    try:
        now = visit()
        with now.lock:
            now.open(now.shelve(new))
    except InputError as error:
        show_error(error)
        return False
    return True


def start_own_course(new: Course) -> bool:
    """`add_course`, for an upload that was made while a sample was open."""
    if is_saved := add_course(new):
        st.toast("This starts a course of your own. Rename it on the Courses page.", icon=":material/folder:")
    return is_saved


def key(name: str, *, private: bool = False) -> str:
    """A key for a widget or for session state that starts afresh in each course.

    Make it private if its value can hold a student's name: it then starts afresh in projector mode too.
    """
    return f"{name}-{visit().opening}{'-projector' * (private and visit().projector)}"


def across_pages(widget_key: str) -> str:
    """The key of a widget that several pages draw. On a new page it shows its default unless it is set again."""
    if st.session_state.get(f"{widget_key}-page") != visit().page and widget_key in st.session_state:
        st.session_state[widget_key] = st.session_state[widget_key]
    st.session_state[f"{widget_key}-page"] = visit().page
    return widget_key


def cached(
    compute: Callable[..., T],
    *arguments: object,
    depends_on: tuple[object, ...] | None = None,
    keep: int = RESULTS_PER_FUNCTION,
) -> T:
    """`compute(*arguments)`, kept for everyone who has this course open, and released with the course.

    `compute` is a function of a module, not a lambda. Arguments that can be hashed are compared by value,
    and others by identity: pass tuples, values read from the course, and other cached results. Where the
    result depends on only a part of the arguments, give that part as `depends_on`. Never change a result.
    Only the latest `keep` results of a function are kept.
    """
    return results_of(course()).get(compute, *arguments, depends_on=depends_on, keep=keep)


def mask() -> Mask:
    """What hides the roster in projector mode. It is false, and hides nothing, otherwise."""
    return cached(Mask, course().get(ROSTER)) if visit().projector else _NO_MASK


def show_error(error: InputError) -> None:
    message = escape(mask().text(str(error)) if hasattr(st.session_state.get("visit"), "course") else error)
    st.error(message, icon=":material/error:")
    if isinstance(error, SaveError):
        # The top of the page may be out of sight.
        st.toast(message, icon=":material/error:", duration="infinite")


@st.cache_resource(show_spinner=False)
def sample(course_id: str) -> Course:
    """A sample, shared by all visitors. EDUANALYTICS_DEMO names a course file to take the first one's place."""
    if course_id == PAPER:
        return samples.paper_example()
    if not (path := os.environ.get("EDUANALYTICS_DEMO")):
        return samples.earth_science()
    file = load(path)
    return open_demo(file.content, file.name)


def _find(shelf: Shelf, course_id: str) -> Course:
    return sample(course_id) if course_id in (SAMPLE, PAPER) else shelf.open(course_id)
