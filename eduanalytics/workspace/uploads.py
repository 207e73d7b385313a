"""Where a marks file goes, and saving it there. Only a plan's `save` changes the course."""

import re
import secrets
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from eduanalytics.course import Course
from eduanalytics.course.records import exams, waiting
from eduanalytics.course.records.entered import ENTERED, without_entries
from eduanalytics.course.records.regrading import (
    Regrade,
    agreement,
    follow_questions,
    match_rows,
    regrade,
    replace_marks,
)
from eduanalytics.course.records.roster import Match, load_roster
from eduanalytics.course.records.uploads import CHOICES, EARLIER, FILE, RECEIPT, Earlier, Receipt
from eduanalytics.doubts import Doubt
from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.files import File
from eduanalytics.readers.marks.carrying import carry_corrections
from eduanalytics.readers.marks.inspection import Inspection, inspect_marks
from eduanalytics.readers.tables.book import Book
from eduanalytics.workspace import Workspace
from eduanalytics.workspace.plans import Comparison, Plan

_EXPORTERS_ENDING = re.compile(
    r"(?:[ _-](?:scores|grades|marks|(?:Quiz )?Student Analysis Report))?(?:\.[a-z]{3,4}){1,2}$",
    re.IGNORECASE,
)
# Marks that agree this far beyond chance are one exam's, and those that agree less than this are two exams'.
_SAME_EXAM, _OTHER_EXAM = 0.65, 0.3


@dataclass(frozen=True)
class Upload:
    """A marks file, how to read it, and where it goes.

    Attributes:
        exam_id: The exam whose marks it changes; None for a new one, whose id will be `id`.
        keeps_rest: Whether the exam keeps the students, questions and marks that the file lacks.
        uncarried: A sentence for each correction to the exam's file that has no place in this one.
        unlike: The exam that the file was given for, if it seems to hold other marks.
    """

    file: File
    choices: Choices = field(default_factory=Choices)
    exam_id: str | None = None
    keeps_rest: bool = True
    uncarried: tuple[str, ...] = ()
    unlike: str | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(4))


def saved_upload(course: Course, exam_id: str) -> Upload | None:
    """What an exam was read from. A sample's exams have nothing."""
    file, choices = course.get(FILE, owner=exam_id), course.get(CHOICES, owner=exam_id)
    is_part = course.get(EARLIER, owner=exam_id) is not None
    return Upload(file, choices, exam_id, is_part) if file and choices else None


def book_of(workspace: Workspace, file: File) -> Book:
    return workspace.cached(Book, file, None, "Marks", keep=2)


def inspect(workspace: Workspace, upload: Upload) -> Inspection:
    try:
        book = book_of(workspace, upload.file)
    except InputError as error:
        return Inspection(refusal=error.with_traceback(None))
    inputs = (book, repr(upload.choices))
    return workspace.cached(inspect_marks, book, upload.choices, depends_on=inputs, keep=1)


def exam_repeated_by(workspace: Workspace, file: File) -> str | None:
    """The exam whose marks a file has, or nearly, whatever its name. As a new exam they would count twice."""
    if (new := inspect(workspace, Upload(file)).marks) is None:
        return None
    course = workspace.course
    found = {key: agreement(exams.load_exam(course, key).marks, new) or 0 for key in exams.exam_names(course)}
    return max((key for key in found if found[key] >= _SAME_EXAM), key=found.__getitem__, default=None)


def propose(workspace: Workspace, file: File, exam_id: str) -> Upload:
    """The safe way to take a file that was given for an exam: as a new one, unless it has that exam's marks."""
    upload = aim(workspace, Upload(file), exam_id)
    if (read := inspect(workspace, upload)).marks is None:
        return upload
    comparison, _ = _compare(workspace.course, replace(upload, keeps_rest=False), read)
    # Half of the right-or-wrong marks of any two quizzes are equal.
    kappa = agreement(comparison.exam.marks, read.marks) if comparison.has_same_labels else None
    is_chance = kappa is not None and kappa < _OTHER_EXAM
    return upload if comparison.is_same_exam and not is_chance else Upload(file, unlike=exam_id)


def aim(workspace: Workspace, upload: Upload, exam_id: str | None) -> Upload:
    """The same file for another exam, or a new one, read with that exam's corrections and maxima."""
    course, upload = workspace.course, Upload(upload.file, exam_id=exam_id, id=upload.id)
    if exam_id is None or inspect(workspace, upload).sheet is None:
        return upload
    for old in (course.get(EARLIER, owner=exam_id), saved_upload(course, exam_id)):
        if old and old.file and old.choices and old.choices != Choices():
            choices, lost = carry_corrections(old.file, old.choices, book_of(workspace, upload.file))
            parts = ("rows", "columns", "labels", "maxima")
            both = {part: getattr(upload.choices, part) | getattr(choices, part) for part in parts}
            upload = replace(upload, choices=replace(choices, **both), uncarried=(*upload.uncarried, *lost))
    read, saved = inspect(workspace, upload), exams.load_exam(course, exam_id).marks
    receipt = course.get(RECEIPT, owner=exam_id)
    known = saved.possible.drop(list(receipt.unconfirmed) if receipt else [], errors="ignore")
    moved = follow_questions(saved, read.marks) if read.marks else {}
    maxima = {
        new: known[old].item() for old, new in moved.items() if new in read.unconfirmed and old in known
    }
    return replace(upload, choices=replace(upload.choices, maxima=upload.choices.maxima | maxima))


def plan_marks(workspace: Workspace, upload: Upload) -> Plan:
    """What an upload would do.

    Raises:
        InputError: If the file cannot be read.
    """
    course, read = workspace.course, inspect(workspace, upload)
    if read.marks is None:
        raise read.refusal or ValueError("An inspection has marks or a refusal.")
    save, doubts = partial(_save, upload=upload, read=read), read.marks.doubts
    if upload.exam_id is None:
        other = exams.exam_names(course).get(upload.unlike or "")
        why = (f"This looks like another exam than {other}, so {other} stays as it is.",) if other else ()
        return Plan(f"Add the exam {_exam_name(upload.file)}", save, doubts, why)
    comparison, is_part = _compare(course, upload, read)
    verb = "Update" if comparison.new.earlier else "Replace"
    uncarried = () if comparison.new.earlier else upload.uncarried
    return Plan(
        f"{verb} the marks of {comparison.exam.name}",
        save,
        (*doubts, *comparison.new.doubts),
        comparison.changes(),
        (*comparison.losses(), *uncarried),
        comparison.table(),
        is_part,
    )


def _compare(course: Course, upload: Upload, read: Inspection) -> tuple[Comparison, bool]:
    """The exam before and after, and whether the file lacks some of it."""
    assert upload.exam_id and read.marks
    exam_id, marks = upload.exam_id, read.marks
    is_same_file = course.get(FILE, owner=exam_id) == upload.file
    old, replies = exams.load_exam(course, exam_id).marks, upload.choices.replies
    if is_same_file and marks.students.equals(old.students):
        match = Match({label: label for label in old.earned.index.tolist()}, [], {}, ())
    else:
        inputs = (load_roster(course), old, marks, repr(replies))
        match = Workspace(course).cached(
            match_rows, course, exam_id, marks, replies, depends_on=inputs, keep=1
        )
    whole = Comparison(course, exam_id, regrade(course, exam_id, marks, match))
    if is_same_file:
        saved = course.get(EARLIER, owner=exam_id)
        earlier = saved.marks if saved else None
    else:
        earlier = without_entries(old, course.items(ENTERED, owner=exam_id))
    if not (earlier and whole.is_part and upload.keeps_rest):
        return whole, bool(earlier) and whole.is_part
    # The top mark of a few students says less about a maximum than that of them all.
    tops = earlier.possible.filter(read.unconfirmed).reindex(marks.possible.index)
    marks = replace(marks, possible=np.fmax(marks.possible, tops))
    return Comparison(course, exam_id, regrade(course, exam_id, marks, match, earlier)), True


def _save(course: Course, upload: Upload, read: Inspection) -> None:
    assert read.marks
    exam_id = upload.exam_id or upload.id
    _refuse(read.marks.doubts, upload.file)
    if upload.exam_id is None:
        exams.add_exam(course, _exam_name(upload.file), read.marks, exam_id=exam_id)
        waiting.take_if_same(course, exam_id)
        if course.size_of("quizzes."):
            # The text libraries take a second to load.
            from eduanalytics.course.records import quizzes

            quizzes.take_if_same(course, exam_id)
    else:
        _replace(course, exam_id, upload.file, _compare(course, upload, read)[0].new)
    if course.get(FILE, owner=exam_id) != upload.file:
        course.put(FILE, upload.file, owner=exam_id)
    course.put(CHOICES, upload.choices, owner=exam_id)
    facts = (read.receipt, read.unconfirmed, read.versions, read.repeaters, read.totals_match)
    course.put(RECEIPT, Receipt(upload.file.name, *facts), owner=exam_id)


def _replace(course: Course, exam_id: str, file: File, new: Regrade) -> None:
    _refuse(new.doubts, file)
    replace_marks(course, exam_id, new)
    if new.earlier is None:
        course.remove(EARLIER, owner=exam_id)
        return
    whole = course.get(EARLIER, owner=exam_id) or saved_upload(course, exam_id)
    earlier = Earlier(new.earlier, whole.file, whole.choices) if whole else Earlier(new.earlier)
    course.put(EARLIER, earlier, owner=exam_id)


def _refuse(doubts: tuple[Doubt, ...], file: File) -> None:
    if doubts:
        raise InputError(doubts[0].question, "Answer that first.", file=file.name)


def _exam_name(file: File) -> str:
    stem = " ".join(_EXPORTERS_ENDING.sub("", file.name).replace("_", " ").split())
    return stem[:1].upper() + stem[1:60] or "Exam"
