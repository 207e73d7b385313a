"""Telling what each dropped file is, and handing it to the flow that adds that kind."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from eduanalytics.dashboard.pages.upload import intake, papers, skills_file
from eduanalytics.dashboard.runtime import destination, session
from eduanalytics.dashboard.runtime.callbacks import uninterrupted
from eduanalytics.dashboard.widgets import tray
from eduanalytics.dashboard.widgets.tray import Dropped
from eduanalytics.errors import InputError
from eduanalytics.readers.files import File
from eduanalytics.readers.purposes import Guess, Purpose, among_others, guess_purpose
from eduanalytics.text.folding import natural_order
from eduanalytics.workspace import uploads
from eduanalytics.workspace.uploads import Upload

_IN_TURN = (Purpose.MARKS, Purpose.SKILLS, Purpose.OUTCOMES, Purpose.PAPER)
# A box that was for something else does not outweigh these.
_UNMISTAKABLE = (Purpose.MARKS, Purpose.SKILLS, Purpose.COURSE)


def take_files() -> None:
    """Call it before the exam is chosen. A run that is cut short leaves the rest for the next."""
    before, files = (session.visit().course_id, session.course().revision), tray.current().files
    if session.visit().arrived:
        tray.clear_finished()
    files[:] = [one for one in files if _still_holds(one)]
    for drop in dict.fromkeys(one.drop for one in files if one.guess is None):
        with st.spinner("Looking at your files…"):
            _tell([one for one in files if one.drop == drop])
    ready = [one for one in files if one.purpose in _IN_TURN and one.is_open and not one.is_handed_on]
    ready.sort(key=lambda one: (_IN_TURN.index(one.purpose), _order(one)))
    for one in ready:
        if not awaited_by(one):
            _hand_on(one)
    # The sidebar, with its Undo, has been drawn already.
    if (session.visit().course_id, session.course().revision) != before:
        st.rerun()


def awaited_by(one: Dropped) -> Dropped | None:
    """The file of the same drop that has to be settled first: a course, the marks, or one of its own kind."""
    for other in tray.current().files:
        if other is one or other.drop != one.drop or not other.is_open or other.is_set_aside:
            continue
        is_course = _may_be(other, Purpose.COURSE) and one.purpose is not Purpose.COURSE
        is_exam = _may_be(other, Purpose.MARKS)
        is_its_exam = is_exam and one.purpose in (Purpose.SKILLS, Purpose.PAPER)
        is_ahead = other.is_handed_on and other.purpose is one.purpose and one.purpose in _IN_TURN[:2]
        is_earlier_exam = is_exam and one.purpose is Purpose.MARKS and _order(other) < _order(one)
        if is_course or is_its_exam or is_ahead or is_earlier_exam:
            return other
    return None


def correct(files: list[Dropped], purpose: Purpose, asks_where: bool = False) -> None:
    """Take some files for something else, or for another exam. What they have added is undone."""
    try:
        for one in files:
            if one.step:
                tray.take_back(one.step)
    except InputError as error:
        session.show_error(error, toast=True)
        return
    for one in files:
        _withdraw(one)
        one.purpose, one.refusal, one.is_added, one.is_set_aside = purpose, None, False, False
        one.asks_where, one.exam_id = asks_where, None


def discard(files: list[Dropped]) -> None:
    for one in files:
        _withdraw(one)
    tray.current().files[:] = [one for one in tray.current().files if one not in files]


def add_answers_too(one: Dropped) -> None:
    guess = Guess((Purpose.ANSWERS,))
    tray.current().files.append(Dropped(one.file, one.drop, guess=guess, purpose=Purpose.ANSWERS))


def _still_holds(one: Dropped) -> bool:
    """Whether the course has what a file added, or was found to have already."""
    if one.step:
        return session.course().holds(one.step)
    return one.exam_id is None or one.exam_id in session.workspace().exam_names()


def _order(one: Dropped) -> Any:
    """Exams are added in the order of their files' names, so that Quiz 2 comes before Quiz 10."""
    return natural_order(Path(one.file.name).stem)


def _tell(files: list[Dropped]) -> None:
    workspace, exam_id = destination.workspace(), _exam_at_hand()
    sizes = [len(workspace.exam(exam_id).marks.possible)] if exam_id else []
    guesses = among_others([_guess(one) for one in files], sizes)
    for one, guess in zip(files, guesses, strict=True):
        one.guess, one.purpose = guess, guess.sure
    marks = [one for one in files if _may_be(one, Purpose.MARKS)]
    for one in files:
        one.came_with_marks = any(other is not one for other in marks[:2])


def _may_be(one: Dropped, purpose: Purpose) -> bool:
    """A file that was refused, or gave no sign, may have been meant as marks."""
    if one.purpose:
        return one.purpose is purpose
    return purpose in ((one.guess and one.guess.purposes) or [Purpose.MARKS])


def _guess(one: Dropped) -> Guess:
    expected = one.drop.expected
    if expected and (one.drop.exam_id or one.file.name == tray.PASTED):
        return Guess((expected,))
    try:
        guess = guess_purpose(one.file, partial(uploads.book_of, destination.workspace()))
    except InputError as error:
        # Among submissions, an empty or unreadable file still stands for its student.
        if expected is not Purpose.ANSWERS:
            one.refusal = error.with_traceback(None)
            return Guess()
        guess = Guess()
    if expected is None:
        return guess
    if guess.sure in _UNMISTAKABLE and not (guess.has_answers and expected is Purpose.ANSWERS):
        return Guess((*guess.purposes, expected))
    return Guess((expected,))


@uninterrupted()
def _hand_on(one: Dropped) -> None:
    if one.purpose in _IN_TURN[:2]:
        for other in tray.current().files:
            if other.is_handed_on and other.is_open and other.purpose is one.purpose:
                _withdraw(other)
                other.purpose, other.is_set_aside = None, True
    if one.purpose is Purpose.MARKS:
        _take_marks(one)
    elif one.purpose is Purpose.SKILLS:
        skills_file.receive(one.file, *_exam_for(one))
    elif one.purpose:
        papers.receive(one.file, one.purpose, *_exam_for(one))
    one.is_handed_on = True


def _take_marks(one: Dropped) -> None:
    """A file with most of an exam's marks is shown as a regrade, and a copy of its file adds nothing."""
    # An exam that is taken back and added again keeps its id, for the files that wait for it.
    workspace, as_new = destination.workspace(), Upload(one.file, id=one.id)
    if one.asks_where:
        intake.set_draft(as_new)
        return
    siblings = {other.exam_id for other in tray.current().files if other.drop == one.drop}
    with st.spinner("Reading the marks…"):
        exam_id = one.drop.exam_id or uploads.exam_repeated_by(workspace, one.file)
        if exam_id is None and (namesake := _exam_named_in(one.file)) not in siblings:
            exam_id = namesake
        if exam_id in workspace.exam_names():
            saved = uploads.saved_upload(workspace.course, exam_id)
            if saved and saved.file.content == one.file.content and not one.drop.exam_id:
                one.is_added, one.exam_id = True, exam_id
                return
            proposed = uploads.propose(workspace, one.file, exam_id)
            if one.drop.exam_id or proposed.exam_id:
                intake.set_draft(replace(proposed, id=one.id))
                return
    intake.set_draft(None)
    intake.submit(as_new)


def _withdraw(one: Dropped) -> None:
    if one.is_handed_on:
        if (draft := intake.draft()) and draft.file == one.file:
            intake.set_draft(None)
        skills_file.withdraw(one.file)
        papers.withdraw(one.file)
    one.is_handed_on = False


def _exam_for(one: Dropped) -> tuple[str | None, bool]:
    """The exam that a paper or a skills table is for, or None for the next, and whether to ask first."""
    came = [
        other.exam_id
        for other in tray.current().files
        if other.drop == one.drop and other.purpose is Purpose.MARKS and other.exam_id
    ]
    if (namesake := _exam_named_in(one.file)) and (namesake in came or not one.came_with_marks):
        return namesake, one.asks_where
    if came:
        return came[-1], one.asks_where or len(set(came)) > 1
    exam_id = None if one.came_with_marks else _exam_at_hand()
    is_plain = exam_id in (None, tray.current().latest_exam) or len(destination.workspace().exam_names()) == 1
    return exam_id, one.asks_where or not is_plain


def _exam_named_in(file: File) -> str | None:
    """The exam whose marks file's name starts this one's, as quiz1.csv does quiz1_skills.csv."""
    course = destination.workspace().course
    stems = {
        Path(saved.file.name).stem.casefold(): exam_id
        for exam_id in destination.workspace().exam_names()
        if (saved := uploads.saved_upload(course, exam_id))
    }
    name = file.name.casefold()
    starts = [stem for stem in stems if name.startswith(stem) and not name[len(stem) :][:1].isalnum()]
    return stems[max(starts, key=len)] if starts else None


def _exam_at_hand() -> str | None:
    exam_id = draft.exam_id if (draft := intake.draft()) else st.session_state.get(session.key("exam"))
    return exam_id if exam_id in destination.workspace().exam_names() else None
