"""The exam, section and thresholds that every page about the class follows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import streamlit as st

from eduanalytics import limits
from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import address, session
from eduanalytics.dashboard.widgets import term, trial
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.skills import Profile
from eduanalytics.skills.lattice import TooManySkillSets

_MANY_CELLS = 3_000_000
_COST_OF_ESTIMATING = 300


@dataclass(frozen=True)
class Classroom:
    """What the sidebar has chosen, as the workspace shows it. `profile` has the thresholds being tried."""

    exam: Exam
    section: str | None
    profile: Profile

    @property
    def title(self) -> str:
        return f"{self.exam.name}, {self.section}" if self.section else self.exam.name


def choose_classroom() -> Classroom:
    """Draw the sidebar's controls. Until a question is tagged, the profile has marks and no ratings."""
    workspace, exam = session.workspace(), choose_exam(several=True)
    if set(exam.marks.possible.index.tolist()) <= {*exam.untagged, *exam.left_out}:
        with spinner_if_large(exam.marks.earned.size, "Reading the marks…"):
            section = _choose_section(exam)
            return Classroom(exam, section, workspace.profile(exam, section=section))
    section, thresholds = _choose_section(exam), trial.thresholds_of(exam)
    try:
        ratings = len(exam.marks.students) * len(workspace.lattice(exam).parameters)
        work = max(ratings, exam.marks.earned.size)
        if "estimate" in (thresholds.rule, exam.thresholds.rule):
            work *= _COST_OF_ESTIMATING
        with spinner_if_large(work, "Rating the class…"):
            tried = workspace.profile(exam, section=section, thresholds=thresholds)
        if tried.labels.empty:
            raise InputError(
                "No skill set has enough questions to be rated.", "Lower the minimum, or tag more questions."
            )
    except InputError as error:
        trial.show_controls(exam, thresholds, None)
        st.warning(escape(error), icon=":material/info:")
        choose_min_questions(exam, error)
        show_left_out(exam)
        st.stop()
    trial.show_controls(exam, thresholds, tried)
    trial.show_changes(exam, thresholds, section)
    return Classroom(exam, section, tried)


def point_to_tagging(classroom: Classroom, gain: str, *, with_left_out: bool = True) -> None:
    """If nothing is rated yet, say in a line what tagging would add to this page."""
    if classroom.profile.is_rated:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f":gray[:material/sell: Tag the questions with skills to {gain}.]", width="content")
        st.page_link("pages/upload.py", label=":blue[Tag the questions]", icon=":material/arrow_forward:")
    if with_left_out:
        show_left_out(classroom.exam)


@contextmanager
def spinner_if_large(cells: int, text: str, *, at_once: bool = False) -> Iterator[None]:
    """Progress for work on this many marks or ratings. Small classes are spared a spinner's own cost.

    It waits half a second. `at_once` is for work that no threshold repeats, or it would shake the page in a drag.
    """
    if cells <= _MANY_CELLS:
        yield
    elif at_once:
        bar = st.progress(0, text)
        yield
        bar.empty()
    else:
        with st.spinner(text):
            yield


def choose_exam(*, several: bool = False) -> Exam:
    """The sidebar's exam, the latest at first. The page stops, with advice, if the course has none.

    With `several`, it may be All evidence or a choice of exams.
    """
    workspace = session.workspace()
    if not (names := workspace.exam_names()):
        widgets.stop_with_advice(
            "This course has no marks yet. Any export from your gradebook will do.", "upload", "Add files"
        )
    latest = list(names)[-1]
    if several and len(names) > 1:
        names = {exams.ALL_EVIDENCE: exams.ALL_EVIDENCE_NAME} | _choices_of_exams(names) | names
    key = address.choice("exam", names, latest)
    exam_id = st.sidebar.selectbox(
        "Exam", names, format_func=names.__getitem__, key=key, persist_state="session"
    )
    if exams.settings_owner(exam_id) == exams.ALL_EVIDENCE:
        with st.sidebar:
            term.choose_exams(exam_id, select_exam)
    return workspace.exam(exam_id)


def select_exam(exam_id: str) -> None:
    """Make an exam the chosen one. Call it from a callback, or before `choose_exam`."""
    st.session_state[session.key("exam")] = st.query_params["exam"] = exam_id


def choose_min_questions(exam: Exam, refusal: InputError | None = None) -> None:
    """The exam's saved minimum, which thins out a large lattice, and the value that would lift a refusal."""
    sentence = f"Set the fewest questions of a skill set in {exam.name}"
    if isinstance(refusal, TooManySkillSets) and (enough := refusal.min_questions):
        label = f"Rate the skill sets with {enough} questions or more"
        widgets.action(label, sentence, exams.set_min_questions, exam.id, enough, type="primary")
    widgets.field(
        st.number_input,
        "Rate only skill sets with at least this many questions",
        exam.min_questions,
        lambda fewest: session.change(sentence, exams.set_min_questions, exam.id, fewest),
        name=f"min-questions-{exam.id}",
        min_value=1,
        max_value=limits.QUESTIONS,
        width=380,
    )


def show_left_out(exam: Exam) -> None:
    origins = {label: exam.origin(label) for label in exam.left_out}
    if not (left_out := {label: (own, q) for label, (own, q) in origins.items() if q in own.marks.earned}):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Left out of every score and rating:**", width="content")
        for shown, (own, question) in left_out.items():
            label, sentence = f"Bring back {escape(shown)}", f"Bring back {question} in {own.name}"
            widgets.action(
                label, sentence, exams.set_left_out, own.id, question, False, icon=":material/undo:"
            )


def _choices_of_exams(names: dict[str, str]) -> dict[str, str]:
    """The selector's entry for a choice of exams that is in the address or the session."""
    wanted = (st.query_params.get("exam"), st.session_state.get(session.key("exam")))
    choices = {each: set(exams.ids_in(each or "")) for each in wanted}
    return {
        each: f"{len(ids)} of {len(names)} exams"
        for each, ids in choices.items()
        if each and len(ids) > 1 and ids <= set(names)
    }


def _choose_section(exam: Exam) -> str | None:
    sections = exam.marks.sections
    if len(sections) < 2:
        return None
    key = address.choice("section", sections, None)
    return st.sidebar.selectbox(
        "Section", sections, None, placeholder="All sections", key=key, persist_state="session"
    )
