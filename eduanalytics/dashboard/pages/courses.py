"""The parts of the Courses page."""

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.storage.shelf import SUFFIX, Listing
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.readers.files import load
from eduanalytics.workspace.demo import demo_copy


def show_saved(listing: Listing) -> None:
    visit = session.visit()
    with _row(listing.name, listing.problem, listing.id, can_open=not listing.problem):
        if not listing.problem:
            course = visit.shelf.open(listing.id)
            if st.button("Rename", key=f"rename-{listing.id}"):
                _rename(course)
            with st.popover("Download", icon=":material/download:", key=f"download-{listing.id}"):
                _offer_files(listing, course)
        if st.button("Delete", key=f"delete-{listing.id}"):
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
    upload = st.file_uploader("A course that was downloaded from eduanalytics", type=SUFFIX[1:])
    if upload is None:
        return
    try:
        file = load(upload)
        course = Course.from_bytes(file.content, file.name)
    except InputError as error:
        session.show_error(error)
        return
    if session.add_course(course):
        st.rerun()


def _offer_files(listing: Listing, course: Course) -> None:
    hidden, extension = session.visit().projector, SUFFIX[1:]
    widgets.download(
        "The whole course",
        course.to_bytes,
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
        "A demo copy", lambda: demo_copy(course).to_bytes(), "demo", extension, key=f"demo-{listing.id}"
    )
    st.caption("To show colleagues: marks under pseudonyms, with no names, ids or written answers.")


def _row(name: str, about: str, course_id: str, *, can_open: bool) -> st.delta_generator.DeltaGenerator:
    row = st.container(border=True, horizontal=True, vertical_alignment="center", key=f"course-{course_id}")
    row.markdown(f"**{escape(name)}**" + (f"  \n:gray[{escape(about)}]" if about else ""), width="stretch")
    if course_id == session.visit().course_id:
        row.badge("Open now", icon=":material/check:")
    elif can_open and row.button("Open", type="primary", key=f"open-{course_id}"):
        session.open_course(course_id)
        st.switch_page("pages/overview.py")
    return row


@st.dialog("Rename the course")
def _rename(course: Course) -> None:
    with st.form("rename-course", border=False):
        name = st.text_input("Name", course.name)
        if st.form_submit_button("Rename", type="primary"):
            try:
                course.rename(name)
            except InputError as error:
                session.show_error(error)
            else:
                st.rerun()


@st.dialog("Delete this course?")
def _confirm_delete(listing: Listing) -> None:
    st.markdown(f"**{escape(listing.name)}** will be gone for good, with its marks, tags and feedback.")
    with st.container(horizontal=True):
        if st.button("Delete for good", type="primary"):
            visit = session.visit()
            if listing.id == visit.course_id:
                session.open_course(session.SAMPLE)
            visit.shelf.delete(listing.id)
            st.rerun()
        if st.button("Keep it"):
            st.rerun()
