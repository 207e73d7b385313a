"""The parts of the Courses page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import streamlit as st

from eduanalytics import limits
from eduanalytics.course import Course, StaleChange
from eduanalytics.course.storage.shelf import SUFFIX, Listing
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.workspace import Workspace
from eduanalytics.workspace.demo import demo_copy


def show_saved(listing: Listing) -> None:
    with _row(listing.name, listing.problem or listing.about, listing.id, can_open=not listing.problem):
        if not listing.problem:
            course = session.visit().shelf.open(listing.id)
            is_hidden = Workspace(course, masked=session.visit().projector).mask.hides(course.name)
            if st.button("Rename", type="tertiary", key=f"rename-{listing.id}", disabled=is_hidden):
                _rename(replace(listing, name=course.name))
            if st.button("Start next term", type="tertiary", key=f"next-term-{listing.id}"):
                _start_next_term(listing)
            with st.popover(
                "Download", icon=":material/download:", type="tertiary", key=f"download-{listing.id}"
            ):
                _offer_files(listing)
            if listing.has_history and st.button("Erase history", type="tertiary", key=f"erase-{listing.id}"):
                _confirm_erase(listing)
        if st.button("Delete", type="tertiary", key=f"delete-{listing.id}"):
            _confirm_delete(listing)


def show_sample(course_id: str, about: str) -> None:
    _row(session.sample(course_id).name, about, course_id, can_open=True)


@st.dialog("New course")
def ask_for_new_course() -> None:
    with st.form("new-course", border=False):
        name = st.text_input("Name", "My course")
        if st.form_submit_button("Create", type="primary") and session.add_course(
            Course.new(name.strip() or "My course")
        ):
            st.switch_page("pages/upload.py")


@st.dialog("Open a course file")
def ask_for_course_file() -> None:
    label = "A course that was downloaded from eduanalytics"
    for file in widgets.dropped_files(label, key="course-file", max_upload_size=limits.COURSE_BYTES >> 20):
        with _shown_refusal():
            if session.add_course(Course.from_bytes(file.content, file.name)):
                st.rerun()


def _offer_files(listing: Listing) -> None:
    hidden, extension = session.visit().projector, SUFFIX[1:]
    # Opened at the click, or the button would keep every listed course open.
    course = partial(session.visit().shelf.open, listing.id)
    widgets.download(
        "The whole course",
        lambda: course().to_bytes(),
        listing.name,
        extension,
        key=f"whole-{listing.id}",
        disabled=hidden,
    )
    st.caption(
        "It holds real names, so projector mode must be off."
        if hidden
        else "To keep, or to open on another computer."
    )
    widgets.download(
        "A demo copy", lambda: demo_copy(course()).to_bytes(), "demo", extension, key=f"demo-{listing.id}"
    )
    st.caption("To show colleagues: marks under pseudonyms, with no names, ids or written answers.")


def _row(name: str, about: str, course_id: str, *, can_open: bool) -> st.delta_generator.DeltaGenerator:
    """A course's card. The place for what else can be done to it, under its name, is returned."""
    card = st.container(border=True, gap=None, key=f"course-{course_id}")
    row = card.container(horizontal=True, vertical_alignment="center", wrap=False)
    row.container().markdown(f"**{escape(name)}**" + (f"  \n:gray[{escape(about)}]" if about else ""))
    if course_id == session.visit().course_id:
        row.badge("Open now", icon=":material/check:")
    elif can_open and row.button("Open", type="primary", key=f"open-{course_id}"):
        session.open_course(course_id)
        st.switch_page("pages/overview.py")
    return card.container(horizontal=True, vertical_alignment="center", gap="medium")


@st.dialog("Start next term")
def _start_next_term(listing: Listing) -> None:
    st.markdown(
        f"A new course gets the skills, tags, problem bank, readings and rubrics of **{escape(listing.name)}**, "
        "and none of its students. Add the same exam or written question, and its tags or rubric are waiting."
    )
    with st.form("next-term", border=False), _shown_refusal():
        name = st.text_input("Name", f"{listing.name}, next term")
        if st.form_submit_button("Start", type="primary"):
            # The text libraries take a second to load.
            from eduanalytics.workspace.next_term import next_term

            if session.add_course(next_term(session.visit().shelf.open(listing.id), name)):
                st.switch_page("pages/upload.py")


@st.dialog("Rename the course")
def _rename(listing: Listing) -> None:
    with st.form("rename-course", border=False), _shown_refusal():
        name = st.text_input("Name", listing.name)
        if st.form_submit_button("Rename", type="primary"):
            workspace = Workspace(session.visit().shelf.open(listing.id))
            if name != listing.name:
                workspace.change("Rename the course", _rename_unless_renamed, listing.name, name)
            st.rerun()


def _rename_unless_renamed(course: Course, seen: str, name: str) -> None:
    if course.name != seen:
        raise StaleChange(f"This course has been renamed {course.name} meanwhile.")
    course.rename(name)


@st.dialog("Erase this course's history?")
def _confirm_erase(listing: Listing) -> None:
    st.markdown(
        f"**{escape(listing.name)}** stays as it is now. Its earlier changes can no longer be undone, "
        "and whatever they removed leaves this computer for good."
    )
    st.caption(escape(listing.about))
    _confirm("Erase the history", partial(session.visit().shelf.erase_history, listing.id))


@st.dialog("Delete this course?")
def _confirm_delete(listing: Listing) -> None:
    def delete() -> None:
        session.visit().shelf.delete(listing.id)
        if listing.id == session.visit().course_id:
            session.open_course(session.SAMPLE)

    st.markdown(f"**{escape(listing.name)}** will be gone for good, with its marks, tags and feedback.")
    is_open = listing.id == session.visit().course_id
    st.caption(escape(listing.about) + " · **It is the one that is open now**" * is_open)
    _confirm("Delete for good", delete)


def _confirm(label: str, act: Callable[[], None]) -> None:
    row = st.container(horizontal=True)
    with _shown_refusal():
        if is_confirmed := row.button(label, type="primary"):
            act()
        if row.button("Keep it") or is_confirmed:
            st.rerun()


@contextmanager
def _shown_refusal() -> Iterator[None]:
    """Inside a dialog, an error that was raised would be drawn behind it."""
    try:
        yield
    except InputError as error:
        session.show_error(error)
