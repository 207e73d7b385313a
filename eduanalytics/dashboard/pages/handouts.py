"""The parts of the Handouts page."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.workspace.handouts import NEEDS_NAMES, Kind

_MOST_TO_PRINT = 3_000


def offer_report(classroom: Classroom) -> None:
    with _card(
        "Class report",
        "For you and your colleagues",
        "What to reteach, each skill, the lattice, the sections, who needs help and the questions. "
        "One web page that opens offline and prints.",
    ):
        _offer(classroom, "Class report", "report")


def offer_workbook(classroom: Classroom) -> None:
    with _card(
        "Workbook",
        "For your records",
        "Every student's ratings in colour, their next steps, the skill sets, the questions, "
        "the marks, and the settings that made them.",
    ):
        _offer(classroom, "Excel workbook", "workbook")


def offer_sheets(classroom: Classroom) -> None:
    with _card(
        "A sheet for each student",
        "For students",
        "Their strengths, what to work on next and their marks, then study packs and their written "
        "feedback where the course has them. It holds nobody else's results. Print on both sides: "
        "each student starts on new paper.",
    ):
        if session.workspace().masked:
            st.info(NEEDS_NAMES, icon=":material/visibility_off:")
            return
        _offer(classroom, "Zip of sheets", "sheets")
        if len(classroom.profile.marks.earned) <= _MOST_TO_PRINT:
            _offer(classroom, "One file to print", "sheets to print")
        else:
            st.caption("To print them as one file, choose a section.")


def offer_section_lists(classroom: Classroom) -> None:
    with _card(
        "A list for each section",
        "For each section's teacher",
        "Its students, the lowest score first, with their weak skills and next steps. "
        "Each section has a page to print and a CSV file.",
    ):
        _offer(classroom, "Zip of lists", "section lists")


def _offer(classroom: Classroom, label: str, kind: Kind) -> None:
    """A download button. A long file is prepared first, and kept until what it shows changes."""
    workspace, section, tried = session.workspace(), classroom.section, classroom.profile.thresholds
    handout = workspace.handout(kind, classroom.exam, section=section, thresholds=tried)
    shows = (kind, classroom.exam.id, section, tried, workspace.masked, workspace.course.revision)
    name, key = repr((workspace.visitor, *shows)), session.key(f"prepared-{kind}")
    if st.session_state.get(key, name) != name:
        workspace.forget_job(st.session_state.pop(key))

    def prepare() -> None:
        st.session_state[key] = name
        session.workspace().start_job(name, handout.make, in_process=True)

    job = workspace.job(name)
    if not handout.is_long:
        widgets.download(label, handout.make, handout.name, handout.extension)
    elif job and job.state == "done":
        widgets.download(label, lambda: job.result, handout.name, handout.extension, type="primary")
    else:
        widgets.show_job(job, label)
        if not job or job.state != "running":
            st.button(f"Prepare: {label}", icon=":material/hourglass_top:", on_click=prepare)


def _card(title: str, audience: str, contents: str) -> DeltaGenerator:
    """Returns the row for its buttons."""
    card = st.container(border=True, height="stretch", gap="xsmall")
    card.subheader(title, anchor=False)
    card.markdown(f"**{audience}.** {contents}")
    return card.container(horizontal=True, vertical_alignment="center")
