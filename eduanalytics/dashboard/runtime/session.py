"""One browser tab's workspace: which course is open, and how it is changed."""

import os
import secrets
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Concatenate, ParamSpec, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from eduanalytics.course import Course, SaveError
from eduanalytics.course.storage.failures import InUse
from eduanalytics.course.storage.shelf import Shelf
from eduanalytics.course.storage.store import Reads
from eduanalytics.dashboard.runtime import visitors
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.readers.files import load
from eduanalytics.workspace import Workspace, samples
from eduanalytics.workspace.demo import open_demo
from eduanalytics.workspace.results import RESULTS_PER_FUNCTION

P = ParamSpec("P")
T = TypeVar("T")

SAMPLE, PAPER = "sample", "paper"


@dataclass(eq=False)
class Refusal:
    """A callback's message, waiting for its control to be drawn. `place` is where it stands meanwhile."""

    control: str
    message: str
    place: DeltaGenerator | None = None


@dataclass
class Visit:
    """One tab's state. `runs` counts the pages drawn, and `arrived` is true at a page's first.

    `acting` names the control whose callback is running.

    A page marks its place with a container whose key is "bookmark-<place>". If the server forgets the tab, as
    in a restart, the new visit gets that place as its `bookmark`.
    """

    guest_token: str | None
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    bookmark: str = ""
    course_id: str = ""
    page: str = ""
    arrived: bool = False
    runs: int = 0
    projector: bool = False
    acting: str = ""
    refusals: list[Refusal] = field(default_factory=list)
    lock: threading.RLock = field(default_factory=threading.RLock)
    _workspace: Workspace | None = None
    _seen: Reads = field(default_factory=dict)

    @property
    def is_guest(self) -> bool:
        return self.guest_token is not None

    @property
    def shelf(self) -> Shelf:
        return visitors.owner_shelf() if self.guest_token is None else visitors.guest_shelf(self.guest_token)

    @property
    def workspace(self) -> Workspace:
        if self._workspace is None:
            course = (
                sample(self.course_id)
                if self.course_id in (SAMPLE, PAPER)
                else self.shelf.open(self.course_id)
            )
            self._workspace = Workspace(course, masked=self.projector, visitor=self.guest_token or "")
            self._workspace.seen, self._seen = self._seen, {}
        return self._workspace

    @property
    def course(self) -> Course:
        return self.workspace.course

    def shelve(self, new: Course, prefix: str = "") -> str:
        new.rename(self.shelf.unused_name(new.name))
        return self.shelf.add(new, prefix)

    def switch_to(self, course_id: str) -> None:
        self.course_id, self._workspace, self._seen = course_id, None, {}
        # Only a convenience, which a read-only folder must not turn into a failure.
        with suppress(SaveError):
            self.shelf.set_preference("last-course", course_id)

    def release(self) -> None:
        """Let go of the course while the tab is closed or cut off. It may come back with an edit."""
        visitors.connected.pop(self.id, None)
        if self._workspace:
            self._seen, self._workspace = self._workspace.seen, None


def begin(page: str) -> Workspace:
    """Find this visitor's shelf and course. The frame calls it before every page."""
    token = visitors.guest_token()
    now: Visit = st.session_state.setdefault("visit", Visit(token))
    # The connection is judged at every run, as a session can be resumed over another one.
    if token and not now.is_guest:
        now = st.session_state["visit"] = Visit(token)
    _release_on_leaving(now)
    visitors.connected[now.id] = now.guest_token
    now.arrived, now.page, now.runs = page != now.page, page, now.runs + 1
    now.projector = bool(now.shelf.preference("projector"))
    now.course_id = (
        now.course_id or st.query_params.get("course") or now.shelf.preference("last-course") or SAMPLE
    )
    try:
        notice = now.course.name and now.course.notice
    except InputError as error:
        # A lock passes, and her next try must reach her own course. Courses stays open as a way out.
        if now.course_id == SAMPLE or (isinstance(error, InUse) and page != "Courses"):
            raise
        now.course_id, now._workspace, now._seen = SAMPLE, None, {}
        notice = f"{error} The sample is open instead."
    if notice:
        st.warning(escape(notice))
    now.workspace.masked = now.projector
    return now.workspace


def visit() -> Visit:
    return st.session_state["visit"]


def workspace() -> Workspace:
    return visit().workspace


def course() -> Course:
    """The open course, to read. `course().read_only` means that it is a sample. Change it with `change`."""
    return visit().course


def change(
    sentence: str, edit: Callable[Concatenate[Course, P], object], *args: P.args, **kwargs: P.kwargs
) -> bool:
    """`Workspace.change`, on a copy if the course is a sample.

    A refusal is shown, and gives False. Use it in a widget's callback, or rerun after a True.
    """
    # Outside a callback, a newer click stops this run at its next use of the session: not halfway through.
    now = visit()
    try:
        with now.lock:
            if is_copy := now.course.read_only:
                _change_a_copy(now, lambda: now.workspace.change(sentence, edit, *args, **kwargs))
            else:
                now.workspace.change(sentence, edit, *args, **kwargs)
    except InputError as error:
        show_error(error, toast=True)
        return False
    if is_copy:
        st.toast(
            "Samples stay as they are, so this was saved in your own copy.", icon=":material/content_copy:"
        )
    return True


def open_course(course_id: str) -> None:
    """Open a sample or a saved course, with every control back at its default."""
    visit().switch_to(course_id)
    for name in [name for name in st.session_state if _suffix() in str(name)]:
        del st.session_state[name]


def add_course(new: Course) -> bool:
    """Put a course, such as `Course.new(name)`, on the shelf and open it. A failure is shown, and gives False."""
    try:
        open_course(visit().shelve(new))
    except InputError as error:
        show_error(error)
        return False
    return True


def key(name: str, *shown: object, private: bool = False) -> str:
    """A key for a widget or for session state that starts afresh in each course, and outlasts a restart.

    Give the saved values that a control has `shown`, and it starts afresh when they change. Make it private if
    its value can hold a student's name: it then starts afresh in projector mode too.
    """
    digest = f"-{zlib.crc32(repr(shown).encode()):x}" if shown else ""
    return f"{name}{digest}{'-projector' * (private and visit().projector)}{_suffix()}"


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
    """`Workspace.cached`, for what only a page needs, such as a figure."""
    return workspace().cached(compute, *arguments, depends_on=depends_on, keep=keep)


def show_error(error: InputError, *, toast: bool = False) -> None:
    """Here or, in a callback, `refusals.beside` its control. With `toast`, a pointer to it floats in sight."""
    message = str(error)
    # The course itself may be what cannot be read.
    with suppress(InputError, KeyError):
        message = workspace().mask.text(message)
    if (now := st.session_state.get("visit")) and now.acting:
        now.refusals.append(Refusal(now.acting, escape(message)))
    else:
        st.error(escape(message), icon=":material/error:")
    if toast:
        st.toast("Not saved. The message in red says why.", icon=":material/error:", duration="long")


@st.cache_resource(show_spinner=False)
def sample(course_id: str) -> Course:
    """A sample, shared by all visitors. EDUANALYTICS_DEMO names a course file to take the first one's place."""
    if course_id == PAPER:
        return samples.paper_example()
    if not (path := os.environ.get("EDUANALYTICS_DEMO")):
        return samples.earth_science()
    file = load(path)
    return open_demo(file.content, file.name)


@st.cache_resource(scope="session", on_release=Visit.release, show_spinner=False)
def _release_on_leaving(_visit: Visit) -> Visit:
    return _visit


def _change_a_copy(now: Visit, make_change: Callable[[], object]) -> None:
    """The copy's id starts with the sample's, so that the page's controls stay as they are."""
    sample_id, copy = now.course_id, now.course.copy()
    copy.rename(f"{copy.name}, my copy")
    now.switch_to(now.shelve(copy, f"{sample_id}-"))
    try:
        make_change()
    except InputError:
        now.shelf.delete(now.course_id)
        now.switch_to(sample_id)
        raise


def _suffix() -> str:
    return f"-of-{visit().course_id.partition('-')[0]}"
