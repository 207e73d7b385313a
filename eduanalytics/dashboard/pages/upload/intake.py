"""From an uploaded marks file to a saved exam, or to a draft that waits for the instructor's word."""

from dataclasses import dataclass, replace

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records import exams, uploads
from eduanalytics.course.records.roster import ROWS
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.classroom import select_exam
from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.files import File
from eduanalytics.readers.marks.assembly import Reading, assemble
from eduanalytics.readers.marks.layouts import find_report, plain
from eduanalytics.readers.marks.report import Report
from eduanalytics.readers.tables.book import Book

JUST_ADDED = "exam-just-added"
"""The session's key for the id of the exam that an upload last added."""


@dataclass(frozen=True)
class Upload:
    """A marks file, how to read it, and the exam whose marks it replaces, if any.

    `drop` identifies its arrival, so that a run that is stopped and repeated adds the exam only once.
    """

    file: File
    choices: Choices
    exam_id: str | None = None
    drop: str = ""


@dataclass(frozen=True)
class Draft:
    """An upload that is not saved.

    Attributes:
        is_doubt: It can be read, but may be the wrong file.
        is_wrong_report: It is a known export that holds no marks, so corrections are unlikely to help.
    """

    upload: Upload
    objection: InputError
    is_doubt: bool = False
    is_wrong_report: bool = False


def draft() -> Draft | None:
    return st.session_state.get(session.key("marks-draft"))


def discard_draft() -> None:
    st.session_state.pop(session.key("marks-draft"), None)


def _keep_draft(draft: Draft) -> None:
    st.session_state[session.key("marks-draft")] = draft


def saved_upload(exam_id: str) -> Upload | None:
    """What an exam was read from. A sample's exams have nothing."""
    course = session.course()
    file, choices = course.get(uploads.FILE, owner=exam_id), course.get(uploads.CHOICES, owner=exam_id)
    return Upload(file, choices, exam_id) if file and choices else None


def is_sample() -> bool:
    """Whether the open course is a sample, or a copy of one into which nothing has been uploaded."""
    course = session.course()
    if course.read_only:
        return True
    roster, names = course.items(ROWS), exams.exam_names(course)
    if not roster or any(course.get(uploads.RECEIPT, owner=exam_id) for exam_id in names):
        return False
    names_in = (session.sample(sample).items(ROWS).values() for sample in (session.SAMPLE, session.PAPER))
    own = [rows["name"].tolist() for rows in roster.values()]
    return any([rows["name"].tolist() for rows in tables] == own for tables in names_in)


def book_of(file: File) -> Book:
    # A sample's results are shared by all visitors, and outlive their files.
    return Book(file) if session.course().read_only else session.cached(Book, file, keep=2)


def sheets_of(file: File) -> tuple[str, ...]:
    """The names of a file's sheets; none if it holds no table at all."""
    try:
        book = book_of(file)
        next(book.grids())
    except InputError:
        return ()
    return book.names


def submit(upload: Upload, *, is_certain: bool = False) -> None:
    """Read and save an upload. If that fails, the course stays as it is and the upload becomes the draft."""
    discard_draft()
    report = None
    try:
        with st.spinner("Reading the marks…"):
            report = find_report(book_of(upload.file), upload.choices)
            reading = assemble(report, upload.choices)
    except InputError as error:
        known = report is not None and report.kind != plain.KIND and error is report.refusal
        _keep_draft(Draft(upload, error.with_traceback(None), is_wrong_report=known))
        return
    if not is_certain and (doubt := _doubt(upload, report, reading)):
        _keep_draft(Draft(upload, doubt, is_doubt=True))
    else:
        _save(upload, reading)


def correct(upload: Upload, choices: Choices) -> None:
    """Read the same file again with other choices."""
    submit(replace(upload, choices=choices), is_certain=True)


def regraded(exam_id: str, file: File) -> Upload:
    """A new file for an exam, with the earlier corrections if it has the same headings and questions."""
    if (old := saved_upload(exam_id)) is None:
        return Upload(file, Choices(), exam_id)
    # Students may have been added, and the file saved in another way, so those are guessed afresh.
    same = replace(old.choices, rows={}, encoding=None)
    try:
        alike = _outline(old.file, same) == _outline(file, same)
    except InputError:
        alike = False
    return Upload(file, same if alike else Choices(old.choices.attempt), exam_id)


def _outline(file: File, choices: Choices) -> tuple[list[str], str]:
    report = find_report(book_of(file), choices)
    # As text, since an unknown maximum is NaN and equals nothing.
    return report.table.header, repr(assemble(report, choices).found)


def _doubt(upload: Upload, report: Report, reading: Reading) -> InputError | None:
    if plain.could_be_skills(report):
        problem = (
            "This has only ticks or noughts and ones, with questions down the side, as a skills table does."
        )
        return InputError(problem, "Is it the marks, or are the two files swapped?", file=upload.file.name)
    old = session.course().get(exams.MARKS, owner=upload.exam_id) if upload.exam_id else None
    if old and 2 * old.students["name"].isin(reading.marks.students["name"]).sum() < len(old.students):
        problem = "Most of this exam's students are not in the file, and their marks would be lost."
        return InputError(problem, "Is it the right file?", file=upload.file.name)
    return None


def _save(upload: Upload, reading: Reading) -> None:
    ids = []
    old = saved_upload(upload.exam_id) if upload.exam_id else None
    is_new_file = old is None or old.file != upload.file

    def keep(course: Course) -> None:
        added = (
            exam for exam in exams.exam_names(course) if course.get(uploads.DROP, owner=exam) == upload.drop
        )
        exam_id = uploads.keep_marks(
            course, upload.exam_id or next(added, None), upload.file, upload.choices, reading
        )
        if upload.drop:
            course.put(uploads.DROP, upload.drop, owner=exam_id)
        ids.append(exam_id)

    if upload.exam_id is None and is_sample():
        own = Course.new("My course")
        keep(own)
        is_saved = session.start_own_course(own)
    else:
        is_saved = session.save(keep)
    if is_saved:
        select_exam(ids[0])
        if upload.exam_id is None:
            st.session_state[JUST_ADDED] = ids[0]
        elif is_new_file:
            st.toast("The marks are replaced. Your tags and thresholds are kept.", icon=":material/check:")
