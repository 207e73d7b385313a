"""The files that are added only after a look at them: one form at a time."""

from functools import partial

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.dashboard.pages.upload.routing import awaited_by
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets import adding, tray
from eduanalytics.dashboard.widgets.tray import Dropped
from eduanalytics.errors import InputError
from eduanalytics.readers.files import File
from eduanalytics.readers.purposes import Purpose

_IN_TURN = (Purpose.COURSE, Purpose.ANSWERS, Purpose.PROBLEMS, Purpose.READINGS, Purpose.GOALS)


def show_next_form() -> bool:
    """Whether there was one."""
    waiting = [one for one in tray.current().files if one.purpose in _IN_TURN and one.is_open]
    if not (waiting := [one for one in waiting if not awaited_by(one)]):
        return False
    # The latest drop goes first, so that a refused file does not stand in the way of its mended copy.
    waiting = [one for one in waiting if one.drop == waiting[-1].drop]
    first = min(waiting, key=lambda one: _IN_TURN.index(one.purpose))
    with st.container(border=True):
        if first.purpose is Purpose.COURSE:
            _offer_course(first)
        else:
            files = tuple(one.file for one in waiting if one.purpose is first.purpose)
            adding.show_form(partial(_show_form, first, files))
    return True


def _show_form(first: Dropped, files: tuple[File, ...]) -> None:
    # The text libraries take a second to load.
    from eduanalytics.dashboard.pages.upload import answers, problems, readings

    title, form = {
        Purpose.ANSWERS: ("Written answers", answers.show_answers),
        Purpose.PROBLEMS: ("Problems", problems.show_problems),
        Purpose.READINGS: ("Readings", readings.show_readings),
        Purpose.GOALS: ("Goals", readings.show_goals),
    }[first.purpose or Purpose.READINGS]
    st.subheader(f"{title}, not saved yet", anchor=False)
    if (address := form(files)) is None:
        return
    adding.empty_controls()
    is_done = not any(one.is_open and one.drop == first.drop for one in tray.current().files)
    if first.purpose is first.drop.expected and is_done:
        st.switch_page(f"pages/{first.drop.page}.py", query_params=address)
    st.rerun()


def _offer_course(one: Dropped) -> None:
    """The files that came with a course go into it."""
    st.markdown("A saved course opens beside your others, which stay as they are.")
    if not st.button("Open this course", type="primary"):
        return
    files = tray.current().files
    try:
        is_open = session.add_course(Course.from_bytes(one.file.content, one.file.name))
    except InputError as error:
        one.purpose, one.refusal = None, error.with_traceback(None)
        st.rerun()
    if is_open:
        one.is_added = True
        tray.current().files += [other for other in files if other.drop == one.drop]
        files[:] = [other for other in files if other.drop != one.drop]
        st.rerun()
