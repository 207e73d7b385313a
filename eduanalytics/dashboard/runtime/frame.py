"""What surrounds every page: the course's name, the projector switch, Undo, and failures in plain words."""

from collections.abc import Callable, Mapping
from pathlib import Path

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records.roster import UNSURE
from eduanalytics.course.storage.history import Step
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import address, callbacks, refusals, session, visitors
from eduanalytics.dashboard.widgets import tray
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.text.phrasing import counted

# Streamlit's margins take a fifth of a laptop's screen, and the room that it keeps beside the menu would hide
# the last pages on a projector. The theme has no setting for either.
_MARGINS = """<style>
.stMainBlockContainer { padding: 4.2rem 2.5rem 3rem; }
[data-testid=stBottomBlockContainer] { padding: 0.7rem 2.5rem; border-top: 1px solid #80889473; }
[data-testid=stTopNav] + div { min-width: 0; }
.stSidebar [kind=tertiary], .stSidebar [kind=tertiary] > div { justify-content: start; text-align: left; }
@media (max-width: 1100px) {
  .stMainBlockContainer, [data-testid=stBottomBlockContainer] { padding-inline: 1.25rem; }
}
</style>"""
_THEME = f"<style>{Path(__file__).with_name('theme.css').read_text('utf-8')}</style>"
# Streamlit and the components size their type in rem. Two columns have no room side by side on a small screen.
_LARGE_TYPE = f"""<style>
html {{ font-size: {15 * widgets.PROJECTOR_SCALE:g}px !important; }}
.stMainBlockContainer, [data-testid=stBottomBlockContainer] {{ padding-inline: 1rem; }}
[data-testid=stSidebarContent] {{ padding-inline: 0.25rem; }}
[data-testid=stCaptionContainer] {{ opacity: 0.85; }}
[data-testid=stColumn]:is(:first-child:nth-last-child(2), :last-child:nth-child(2)) {{ min-width: min(100%, 19rem); }}
.stMain .stElementContainer:has(> .stSelectbox) {{ min-width: min(100%, 11rem); }}
.stMain .stElementContainer:has(> .stMultiSelect) {{ min-width: min(100%, 22rem); }}
</style>"""


# Streamlit marks the open page in the menu, but not the group that hides it.
_OPEN_GROUP = """<style>
[data-testid=stTopNav] > :nth-child({0}) [data-testid=stTopNavSection] {{ background: #80889429; }}
[data-testid=stTopNav] > :nth-child({0}) [data-testid=stTopNavSection] p {{ font-weight: 600; }}
</style>"""


def show(menu: Mapping[str, list[st.Page]]) -> None:
    page = st.navigation(menu, position="top")
    st.set_page_config(f"{page.title} · eduanalytics", layout="wide", initial_sidebar_state=270)
    workspace = session.begin(page.title)
    visit = session.visit()
    st.html(_THEME + _MARGINS + _marked_group(menu, page) + _LARGE_TYPE * visit.projector)
    address.keep_course()
    refusals.show_until_placed()
    with visitors.turn(visit.guest_token), workspace.looking(afresh=visit.arrived):
        with st.sidebar:
            _show_course()
            _show_history()
        if visit.guest_token and page.title != "Courses":
            visitors.check_memory(visit.guest_token)
        try:
            page.run()
        finally:
            if visit.is_guest and visit.arrived:
                callbacks.release()


def show_failure(error: Exception) -> bool:
    """Stand in for a traceback, which Streamlit has already written to the terminal."""
    if isinstance(error, InputError):
        session.show_error(error)
    else:
        st.error(
            "Something went wrong on this page. Your saved work is safe. Reload to try again; "
            "the details are in the window that started eduanalytics.",
            icon=":material/error:",
        )
    return True


def _marked_group(menu: Mapping[str, list[st.Page]], page: st.Page) -> str:
    """The pages of no group come first in the menu, each in a place of its own."""
    first = 1 + sum(one.visibility == "visible" for one in menu[""])
    groups = enumerate((pages for name, pages in menu.items() if name), first)
    return "".join(_OPEN_GROUP.format(place) for place, pages in groups if page in pages)


def _show_course() -> None:
    visit = session.visit()
    with st.container(gap="xxsmall"):
        st.markdown(f"**{escape(visit.workspace.name)}**")
        st.page_link("pages/courses.py", label="All courses", icon=":material/folder_open:")
        if unsure := visit.course.get(UNSURE):
            label = f":orange[Who is who: {len(unsure):,} to settle]"
            st.page_link(
                "pages/students.py", label=label, icon=":material/help:", query_params={"view": "Who is who"}
            )
        if visit.page != "Add files" and (waiting := sum(one.is_open for one in tray.current().files)):
            label = f":orange[{counted(waiting, 'file')} not added yet]"
            st.container(key=tray.WAITING_MARK).page_link(
                "pages/upload.py", label=label, icon=":material/help:"
            )
        if visit.course.read_only:
            _offer_other_sample(visit.course_id)
        elif visit.is_guest:
            st.caption(
                f"You are a guest: your work is kept for {visitors.GUEST_HOURS} hours. Download it to keep it."
            )
    # Another tab may have switched it.
    st.session_state["projector"] = visit.projector
    st.toggle(
        "Projector mode",
        key="projector",
        on_change=_switch_projector,
        help="Shows larger type, and pseudonyms in place of names and ids on every page and in every download.",
    )


def _show_history() -> None:
    visit = session.visit()
    course = visit.course
    with st.container(gap=None, key="history"):
        data = {"projector": visit.projector, "guest": visit.is_guest, "visit": visit.id}
        events = widgets.component(__file__)(
            key="frame", data=data, on_switched_change=lambda: None, on_resumed_change=lambda: None
        )
        if resumed := events.get("resumed"):
            visit.bookmark = resumed["bookmark"]
        for verb, step, direction in (
            ("Undo", course.undoable, Course.undo),
            ("Redo", course.redoable, Course.redo),
        ):
            if step and not course.read_only:
                refusals.beside(
                    st.button,
                    f"{verb}: {escape(visit.workspace.sentence_of(step))}",
                    key=f"{verb}-{step.id}",
                    type="tertiary",
                    icon=f":material/{verb.lower()}:",
                    on_click=reverse,
                    args=(direction, step),
                )


def reverse(direction: Callable[[Course, Step], None], step: Step) -> None:
    try:
        direction(session.course(), step)
    except InputError as error:
        session.show_error(error, toast=True)


def _offer_other_sample(course_id: str) -> None:
    other, label = (
        (session.SAMPLE, "Back to the sample course")
        if course_id == session.PAPER
        else (session.PAPER, "See the paper's example")
    )
    st.button(
        label, type="tertiary", icon=":material/swap_horiz:", on_click=session.open_course, args=(other,)
    )


def _switch_projector() -> None:
    session.visit().shelf.set_preference("projector", "on" if st.session_state["projector"] else "")
