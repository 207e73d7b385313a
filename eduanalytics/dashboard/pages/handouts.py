"""The parts of the Handouts page."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from eduanalytics.course.records import outcomes
from eduanalytics.course.records.exams import ALL_EVIDENCE, ALL_EVIDENCE_NAME
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import refusals, session
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.dashboard.widgets.course_list import shown_listings
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.workspace import Workspace
from eduanalytics.workspace.exports import OtherCourse
from eduanalytics.workspace.handouts import NEEDS_NAMES, Kind

_MOST_TO_PRINT = 3_000


def offer_report(classroom: Classroom) -> None:
    with _card(
        "Class report",
        "For you and your colleagues",
        _by_tagging(
            classroom,
            "What to reteach, each skill, the lattice, the sections, who needs help and the questions.",
            "The scores, the sections, who needs help and the questions.",
        )
        + " One web page that opens offline and prints.",
    ):
        _offer(classroom, "Class report", "report")


def offer_workbook(classroom: Classroom) -> None:
    with _card(
        "Workbook",
        "For your records",
        _by_tagging(
            classroom,
            "Every student's ratings in colour, their next steps, the skill sets, the outcomes, the questions, "
            "the marks, and the settings that made them.",
            "Every student's score and marks, and the questions.",
        ),
    ):
        _offer(classroom, "Excel workbook", "workbook")


def offer_sheets(classroom: Classroom) -> None:
    with _card(
        "A sheet for each student",
        "For students",
        _by_tagging(
            classroom,
            "Their strengths, what to work on next and their marks, then where to read, approved study packs "
            "and their written feedback where the course has them.",
            "Their score and marks, and their written feedback where the course has it.",
        )
        + " It holds nobody else's results. Print on both sides: each student starts on new paper.",
    ):
        if session.workspace().masked:
            st.info(NEEDS_NAMES, icon=":material/visibility_off:")
            return
        _offer(classroom, "Zip of sheets", "sheets")
        if len(classroom.profile.marks.earned) <= _MOST_TO_PRINT:
            _offer(classroom, "One file to print", "sheets to print")
        else:
            st.caption("To print them as one file, choose a section.")
        if classroom.profile.is_rated and not _has_approved_packs():
            label = "No study pack is approved yet, so the sheets have none. :blue[Review them]"
            st.page_link(
                "pages/study.py", label=label, icon=":material/info:", query_params={"view": "Study pack"}
            )


def _by_tagging(classroom: Classroom, rated: str, untagged: str) -> str:
    return rated if classroom.profile.is_rated else untagged


def _has_approved_packs() -> bool:
    if not session.course().size_of("packs."):
        return False
    # The text libraries take a second to load.
    from eduanalytics.workspace.packs import approved_packs

    return bool(approved_packs(session.workspace()))


def offer_section_lists(classroom: Classroom) -> None:
    with _card(
        "A list for each section",
        "For each section's teacher",
        "Its students, the lowest score first"
        + _by_tagging(classroom, ", with their weak skills and next steps.", ".")
        + " Each section has a page to print and a CSV file.",
    ):
        _offer(classroom, "Zip of lists", "section lists")


def offer_gradebooks(classroom: Classroom) -> None:
    row = _card(
        "Skill results",
        "For your gradebook",
        "Each student's share of each skill, out of 100. A gradebook adds each as a graded item, "
        "so put them in a group that does not count unless they should.",
    )
    workspace, notes = session.workspace(), dict[str, None]()
    with row:
        systems: dict[str, Kind] = {"Canvas": "for Canvas", "Moodle": "for Moodle"}
        for label, kind in systems.items():
            try:
                handout = workspace.handout(
                    kind, classroom.exam, section=classroom.section, thresholds=classroom.profile.thresholds
                )
            except InputError as error:
                notes[str(error)] = None
                st.button(label, icon=":material/download:", disabled=True)
            else:
                notes[handout.note] = None
                widgets.download(label, handout.make, handout.name, handout.extension)
        _offer(classroom, "Plain CSV", "skill results")
        st.caption(escape(" ".join(notes)), width=1000)


def offer_outcomes(classroom: Classroom) -> None:
    with _card(
        "Outcomes report",
        "For your department",
        "How many students are good in each skill, against your target. It has no names. "
        "Each skill's statement is set under Add files.",
    ):
        with st.container(horizontal=True, width=1000):
            widgets.field(
                st.number_input,
                "Target, % of students",
                round(outcomes.load_target(session.course())),
                lambda target: session.change("Set the outcomes' target", outcomes.set_target, target),
                name="outcomes-target",
                min_value=0,
                max_value=100,
                step=5,
                width=150,
            )
            beside = _choose_other_course(classroom)
        _offer(classroom, "Page to print", "outcomes", beside)
        _offer(classroom, "Excel sheet", "outcomes workbook", beside)


def _choose_other_course(classroom: Classroom) -> OtherCourse | None:
    visit = session.visit()
    others = {
        each.id: each.name for each in shown_listings() if not each.problem and each.id != visit.course_id
    }

    def opened(course_id: str) -> Workspace:
        return Workspace(visit.shelf.open(course_id), masked=visit.projector)

    course_id = st.selectbox(
        "Beside another course",
        others,
        None,
        format_func=others.__getitem__,
        placeholder="None" if others else "You have no other",
        disabled=not others,
        key=session.key("outcomes-course", private=True),
        persist_state="session",
    )
    if course_id is None:
        return None
    other = opened(course_id)
    if not (names := other.exam_names()):
        st.caption("That course has no marks.")
        return None
    if len(names) > 1:
        names = {ALL_EVIDENCE: ALL_EVIDENCE_NAME} | names
    same = [place for place, name in enumerate(names.values()) if name == classroom.exam.name]
    key = session.key("outcomes-exam", course_id, classroom.exam.id, private=True)
    exam_id = st.selectbox("Its exam", names, same[0] if same else 0, format_func=names.__getitem__, key=key)
    try:
        other.profile(exam_id)
    except InputError as error:
        st.caption(escape(error))
        return None
    return other, exam_id


def _offer(classroom: Classroom, label: str, kind: Kind, beside: OtherCourse | None = None) -> None:
    """A download button. A long file is prepared first, and kept until what it shows changes."""
    workspace, section, tried = session.workspace(), classroom.section, classroom.profile.thresholds
    handout = workspace.handout(kind, classroom.exam, section=section, thresholds=tried, beside=beside)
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
            refusals.beside(st.button, f"Prepare: {label}", icon=":material/hourglass_top:", on_click=prepare)


def _card(title: str, audience: str, contents: str) -> DeltaGenerator:
    """Returns the row for its buttons."""
    card = st.container(border=True, height="stretch", gap="xsmall")
    card.subheader(title, anchor=False)
    card.markdown(f"**{audience}.** {contents}")
    return card.container(horizontal=True, vertical_alignment="center")
