"""The exam, section and thresholds that every page about the class follows."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

import streamlit as st

from eduanalytics import limits
from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets import trial
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.skills import Lattice, Marks, Profile, Thresholds, build_lattice
from eduanalytics.skills.tally import count_marks
from eduanalytics.workspace.mask import Mask
from eduanalytics.workspace.results import RESULTS_PER_FUNCTION

_ALL_SECTIONS = None
_MANY_CELLS = 3_000_000
# Following a class over time needs every exam's marks at once.
_MOST_KEPT_MARKS = 60


@dataclass(frozen=True)
class Classroom:
    """What the sidebar has chosen. The profiles are under pseudonyms in projector mode; `exam.marks` is not.

    Attributes:
        profile: The ratings under the thresholds being tried.
        kept: The ratings under the exam's kept thresholds. It is `profile` when nothing is being tried.
    """

    exam: Exam
    section: str | None
    profile: Profile
    kept: Profile

    @property
    def title(self) -> str:
        return f"{self.exam.name}, {self.section}" if self.section else self.exam.name


def choose_classroom() -> Classroom:
    """Draw the sidebar's controls. The page stops, with advice, if there is nothing to rate yet."""
    exam = choose_exam()
    if len(exam.untagged) == exam.marks.earned.shape[1]:
        widgets.stop_with_advice(
            "Say which skills each question needs, and the ratings appear here.",
            "upload",
            "Tag the questions",
        )
    section = choose_section(exam)
    thresholds = trial.choose_thresholds(exam)
    try:
        kept = profile_of(exam, section, exam.thresholds)
        if kept.labels.empty:
            raise InputError(
                "No skill set has enough questions to be rated.", "Lower the minimum, or tag more questions."
            )
    except InputError as error:
        st.warning(escape(error), icon=":material/info:")
        choose_min_questions(exam)
        st.stop()
    classroom = Classroom(exam, section, profile_of(exam, section, thresholds), kept)
    trial.show_changes(exam, classroom.kept, classroom.profile)
    return classroom


def spinner_if_large(cells: int, text: str) -> AbstractContextManager[object]:
    """Progress for work on this many marks or ratings. Small classes are spared a spinner's own cost."""
    return st.spinner(text) if cells > _MANY_CELLS else nullcontext()


def choose_exam() -> Exam:
    """The sidebar's exam, the latest at first. The page stops, with advice, if the course has none."""
    names = exams.exam_names(session.course())
    if not names:
        widgets.stop_with_advice(
            "This course has no marks yet. Any export from your gradebook will do.", "upload", "Upload marks"
        )
    key = session.across_pages(session.key("exam"))
    if st.session_state.get(key) not in names:
        st.session_state[key] = list(names)[-1]
    exam_id = st.sidebar.selectbox(
        "Exam", names, format_func=names.__getitem__, key=key, persist_state="session"
    )
    return exams.load_exam(session.course(), exam_id)


def select_exam(exam_id: str) -> None:
    """Make an exam the chosen one. Call it from a callback, or before `choose_exam`."""
    st.session_state[session.key("exam")] = exam_id


def choose_section(exam: Exam) -> str | None:
    if len(exam.marks.sections) < 2:
        return _ALL_SECTIONS
    return st.sidebar.selectbox(
        "Section",
        exam.marks.sections,
        index=_ALL_SECTIONS,
        placeholder="All sections",
        key=session.across_pages(session.key("section")),
        persist_state="session",
    )


def choose_min_questions(exam: Exam) -> None:
    """The exam's saved minimum, which thins out a large lattice."""
    key = session.key(f"min-questions-{exam.id}")

    def save() -> None:
        session.save(exams.set_min_questions, exam.id, st.session_state[key])

    st.number_input(
        "Rate only skill sets with at least this many questions",
        1,
        limits.QUESTIONS,
        exam.min_questions,
        key=key,
        on_change=save,
        width=380,
    )


def marks_of(exam: Exam, section: str | None = None) -> Marks:
    """The marks that count, for one section or all, under pseudonyms in projector mode."""
    keep = _room_for(exam.marks.earned.size, limits.MARKS, _MOST_KEPT_MARKS)
    inputs = (exam.marks, exam.typed_texts, exam.left_out)
    marks = cached(Exam.counted_marks, exam, depends_on=inputs, keep=keep)
    marks = cached(Mask.marks, session.mask(), marks, keep=keep)
    return cached(_in_section, marks, section, keep=keep) if section else marks


def lattice_of(exam: Exam) -> Lattice:
    inputs = (tuple(exam.marks.earned.columns), exam.tags, exam.skills, exam.left_out, exam.min_questions)
    return cached(_build_lattice, exam, depends_on=inputs)


def profile_of(exam: Exam, section: str | None, thresholds: Thresholds) -> Profile:
    """Any exam's ratings. The costly counting is shared by all thresholds that count alike."""
    counting = Thresholds(
        pass_mark=thresholds.pass_mark,
        question_pass_marks=thresholds.question_pass_marks,
        by_points=thresholds.by_points,
    )
    marks, lattice = marks_of(exam, section), lattice_of(exam)
    ratings = len(marks.earned) * len(lattice.parameters)
    keep = _room_for(ratings, limits.RATINGS, RESULTS_PER_FUNCTION)
    with spinner_if_large(max(ratings, marks.earned.size), "Rating the class…"):
        tally = cached(count_marks, marks, lattice, counting, keep=keep)
    return cached(Profile, marks, lattice, thresholds, tally, keep=min(2 * keep, RESULTS_PER_FUNCTION))


def _room_for(cells: int, limit: int, most: int) -> int:
    """How many results of this size to keep: as many as fill the room of two at the limit."""
    return max(2, min(2 * limit // max(cells, 1), most))


def _in_section(marks: Marks, section: str) -> Marks:
    return marks.select(marks.students["section"] == section)


def _build_lattice(exam: Exam) -> Lattice:
    return build_lattice(
        exam.skill_table().drop(index=list(exam.left_out), errors="ignore"), exam.min_questions
    )
