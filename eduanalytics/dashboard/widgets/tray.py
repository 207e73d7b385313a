"""The files that were dropped into this tab, from the drop until they are added or discarded."""

import secrets
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.storage.history import Step
from eduanalytics.dashboard.runtime import destination, session
from eduanalytics.dashboard.runtime.callbacks import uninterrupted
from eduanalytics.errors import InputError
from eduanalytics.readers.files import File
from eduanalytics.readers.purposes import Guess, Purpose

PASTED = "Pasted text"
WAITING_MARK = "files-wait"
"""The key of a container that is drawn while files wait. The browser then asks before a reload."""


@dataclass(frozen=True)
class Drop:
    """Files that came together: the purpose that their box was for, its page, and the exam that it named."""

    expected: Purpose | None = None
    page: str = ""
    exam_id: str | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(4))


@dataclass(eq=False)
class Dropped:
    """One file. It has no `purpose` until that is sure, or the instructor has said.

    Attributes:
        is_set_aside: Whether a newer file of its kind took its turn.
        exam_id: The exam that it was added to.
        step: The change that added it, which followed the step `before`.
    """

    file: File
    drop: Drop
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    guess: Guess | None = None
    refusal: InputError | None = None
    purpose: Purpose | None = None
    came_with_marks: bool = False
    asks_where: bool = False
    is_handed_on: bool = False
    is_set_aside: bool = False
    is_added: bool = False
    exam_id: str | None = None
    step: Step | None = None
    before: Step | None = None

    @property
    def is_open(self) -> bool:
        return not (self.is_added or self.refusal)


@dataclass
class Tray:
    """`held` is what each kind's own flow keeps about the files that it was handed."""

    files: list[Dropped] = field(default_factory=list)
    held: dict[str, Any] = field(default_factory=dict)
    latest_exam: str | None = None


def current() -> Tray:
    """Each course has its own, so that a waiting file never follows her into another."""
    return st.session_state.setdefault(session.key("tray"), Tray())


def put(files: Iterable[File], drop: Drop) -> None:
    """A file that is waiting already gives way to its new copy, unless its flow is showing it."""
    clear_finished()
    waiting, new = current().files, dict.fromkeys(files)
    waiting[:] = [one for one in waiting if one.file not in new or one.is_handed_on or one.is_added]
    shown = {one.file for one in waiting if one.is_open}
    waiting += [Dropped(file, drop) for file in new if file not in shown]


def clear_finished() -> None:
    files = current().files
    unfinished = {one.drop for one in files if one.is_open}
    files[:] = [one for one in files if one.drop in unfinished]


@uninterrupted()
def add(
    files: Collection[File], sentence: str, edit: Callable[[Course], object], exam_id: str | None = None
) -> bool:
    """`destination.change`, noting that it added these files. If it starts a course, the rest go there too."""
    key, tray, before = session.key("tray"), current(), destination.workspace().course.undoable
    if not destination.change(sentence, edit):
        return False
    step = session.course().undoable
    for one in tray.files:
        if one.is_open and one.purpose and one.file in files:
            one.is_added, one.exam_id = True, exam_id
            one.step, one.before = None if step == before else step, before
    st.session_state[key] = Tray()
    st.session_state[session.key("tray")] = tray
    return True


def reversible() -> list[Step]:
    """The steps that added files and that no other change has followed, the latest first."""
    earlier = {one.step: one.before for one in current().files if one.step}
    steps, step = [], session.course().undoable
    while step in earlier:
        steps.append(step)
        step = earlier.pop(step)
    return steps


def take_back(step: Step) -> None:
    """Undo a step and those after it. Their files wait to be added again. Raises InputError if it is too late."""
    steps = reversible()
    for each in steps[: steps.index(step) + 1] if step in steps else [step]:
        session.course().undo(each)
        # What she last saw is gone, and the later files are added again before the page is drawn.
        session.workspace().seen = {}
        for one in current().files:
            if one.step == each:
                one.is_added, one.is_handed_on, one.step, one.exam_id = False, False, None, None
