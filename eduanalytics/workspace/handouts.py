"""The files made from an exam, the same for a page and a notebook. `handout` is a method of `Workspace`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from eduanalytics.errors import InputError
from eduanalytics.reports.class_report import class_report
from eduanalytics.reports.section_lists import section_lists
from eduanalytics.reports.student_sheets import sheets_to_print, student_sheets
from eduanalytics.reports.workbook import class_workbook
from eduanalytics.skills import Thresholds
from eduanalytics.text.progress import Progress, unwatched
from eduanalytics.workspace.exams import Chosen

if TYPE_CHECKING:
    from eduanalytics.workspace.core import Workspace

Kind = Literal["report", "workbook", "sheets", "sheets to print", "section lists"]

NEEDS_NAMES = "Sheets for students need their real names. Turn projector mode off to make them."

# Each kind's extension, and the size past which it takes more than about a second: in students or, for the
# workbook, in cells.
_KINDS = {
    "report": ("html", float("inf")),
    "workbook": ("xlsx", 100_000),
    "sheets": ("zip", 1_000),
    "sheets to print": ("html", 1_000),
    "section lists": ("zip", 20_000),
}


@dataclass(frozen=True)
class Handout:
    """A file that is yet to be made. `make()` gives its bytes, and takes a `progress`."""

    name: str
    extension: str
    is_long: bool
    make: Callable[..., bytes]


def handout(
    workspace: Workspace,
    kind: Kind,
    exam: Chosen,
    *,
    section: str | None = None,
    thresholds: Thresholds | None = None,
    students: Sequence[str] | None = None,
) -> Handout:
    """One of an exam's handouts. `students` are the row labels to which the sheets to print are limited.

    Raises:
        InputError: If the kind is unknown, or is for students while the workspace is masked.
    """
    if kind not in _KINDS:
        raise InputError(f"There is no handout called {kind}.", f"Choose from {', '.join(_KINDS)}.")
    if workspace.masked and kind.startswith("sheets"):
        raise InputError(NEEDS_NAMES)
    shown = workspace.exam(exam)
    name = f"{shown.name}, {section}" if section else shown.name
    title = f"{workspace.name}: {name}"
    # The page's own workspace may be unmasked while a long file is being made.
    source = type(workspace)(workspace.course, masked=workspace.masked)

    def make(progress: Progress = unwatched) -> bytes:
        # Read together, so that marks and feedback come from one state of the course.
        profile = source.profile(shown, section=section, thresholds=thresholds)
        left_out = [label for label in source.exam(shown).left_out if label in shown.marks.earned.columns]
        if kind == "report":
            return class_report(profile, title, source.blind_spots(shown), left_out)
        if kind == "workbook":
            return class_workbook(profile, title, left_out, progress)
        if kind == "section lists":
            return section_lists(profile, title, progress, left_out)
        # The text libraries are slow to load, and only the sheets need them.
        from eduanalytics.workspace.study import extras_for

        extras = extras_for(source.course, source.exam(shown), profile.lattice)
        if kind == "sheets":
            return student_sheets(profile, title, extras, progress, left_out)
        return sheets_to_print(profile, title, extras, progress, students, left_out)

    rated = workspace.profile(shown, section=section, thresholds=thresholds)
    size = len(students or rated.marks.earned)
    if kind == "workbook":
        size *= len(rated.labels) + rated.marks.earned.shape[1]
    extension, most = _KINDS[kind]
    return Handout(f"{name} {kind}", extension, size > most, make)
