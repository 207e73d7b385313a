"""The parts of the Courses page."""

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.shelf import SUFFIX, Listing
from eduanalytics.dashboard import session, widgets
from eduanalytics.dashboard.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.readers.files import load


def show_saved(listing: Listing) -> None:
    visit = session.visit()
    with _row(listing.name, listing.problem, listing.id, can_open=not listing.problem):
        if not listing.problem:
            course = visit.shelf.open(listing.id)
            if st.button("Rename", key=f"rename-{listing.id}"):
                _rename(course)
            widgets.download(
                "Download",
                course.to_bytes,
                listing.name,
                SUFFIX[1:],
                key=f"download-{listing.id}",
                disabled=visit.projector,
                help="A course file holds real names, so projector mode must be off."
                if visit.projector
                else None,
            )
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
