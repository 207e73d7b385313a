"""The four handouts, each with what it holds and who it is for."""

from functools import cache, partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from eduanalytics.course.records.exams import load_exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.handouts.making import offer
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.reports.class_report import class_report
from eduanalytics.reports.section_lists import section_lists
from eduanalytics.reports.student_sheets import Extras, sheets_to_print, student_sheets
from eduanalytics.reports.workbook import class_workbook
from eduanalytics.skills import StudentSummary

# Past these, a file takes more than about a second.
_MANY_CELLS, _MANY_SHEETS, _MANY_LISTED = 100_000, 1_000, 20_000
_MOST_TO_PRINT = 3_000
_NEEDS_NAMES = "Sheets for students need their real names. Turn projector mode off to make them."


def offer_report(classroom: Classroom) -> None:
    profile, title, blind_spots = (
        classroom.profile,
        _title(classroom),
        session.workspace().blind_spots(classroom.exam),
    )
    with _card(
        "Class report",
        "For you and your colleagues",
        "What to reteach, each skill, the lattice, the sections, who needs help and the questions. "
        "One web page that opens offline and prints.",
    ):
        offer(
            classroom, "Class report", lambda _: class_report(profile, title, blind_spots), "report", "html"
        )


def offer_workbook(classroom: Classroom) -> None:
    profile = classroom.profile
    cells = len(profile.marks.earned) * (len(profile.labels) + profile.marks.earned.shape[1])
    make = partial(class_workbook, profile, _title(classroom), list(classroom.exam.left_out))
    with _card(
        "Workbook",
        "For your records",
        "Every student's ratings in colour, their next steps, the skill sets, the questions, "
        "the marks, and the settings that made them.",
    ):
        offer(classroom, "Excel workbook", make, "workbook", "xlsx", is_long=cells > _MANY_CELLS)


def offer_sheets(classroom: Classroom) -> None:
    profile = classroom.profile
    with _card(
        "A sheet for each student",
        "For students",
        "Their strengths, what to work on next and their marks, then study packs and their written "
        "feedback where the course has them. It holds nobody else's results.",
    ):
        if session.visit().projector:
            st.info(_NEEDS_NAMES, icon=":material/visibility_off:")
            return
        students, parts = len(profile.marks.earned), (profile, _title(classroom), _extras(classroom))
        is_long = students > _MANY_SHEETS
        offer(
            classroom,
            "Zip of sheets",
            lambda bar: student_sheets(*parts, progress=bar),
            "sheets",
            "zip",
            is_long=is_long,
        )
        if students <= _MOST_TO_PRINT:
            offer(
                classroom,
                "One file to print",
                lambda bar: sheets_to_print(*parts, progress=bar),
                "sheets",
                "html",
                is_long=is_long,
            )
        else:
            st.caption("To print them as one file, choose a section.")


def offer_section_lists(classroom: Classroom) -> None:
    profile = classroom.profile
    make = partial(section_lists, profile, _title(classroom))
    with _card(
        "A list for each section",
        "For each section's teacher",
        "Its students, the lowest score first, with their weak skills and next steps. "
        "Each section has a page to print and a CSV file.",
    ):
        offer(
            classroom,
            "Zip of lists",
            make,
            "section lists",
            "zip",
            is_long=len(profile.marks.earned) > _MANY_LISTED,
        )


def offer_one_sheet(classroom: Classroom, summary: StudentSummary) -> None:
    if session.visit().projector:
        st.caption("Their sheet needs projector mode off.", width="content")
        return
    make = partial(
        sheets_to_print, classroom.profile, _title(classroom), _extras(classroom), students=[summary.student]
    )
    widgets.download("Their sheet", make, f"{summary.name} {classroom.exam.name}", "html")


def _extras(classroom: Classroom) -> Extras:
    """Nothing is loaded for them until the first sheet is made, so that the page opens at once."""
    course = session.course()

    @cache
    def prepared() -> Extras:
        from eduanalytics.workspace.study import extras_for

        return extras_for(course, load_exam(course, classroom.exam.id), classroom.profile.lattice)

    return lambda summary: prepared()(summary)


def _title(classroom: Classroom) -> str:
    return session.mask().text(f"{session.course().name}: {classroom.title}")


def _card(title: str, audience: str, contents: str) -> DeltaGenerator:
    """Returns the row for its buttons."""
    card = st.container(border=True, height="stretch", gap="xsmall")
    card.subheader(title, anchor=False)
    card.markdown(f"**{audience}.** {contents}")
    return card.container(horizontal=True, vertical_alignment="center")
