"""The files made from an exam, the same for a page and a notebook. `handout` is a method of `Workspace`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from eduanalytics.errors import InputError
from eduanalytics.reports.class_report import class_report
from eduanalytics.reports.gradebooks import canvas_gradebook, moodle_gradebook, skill_results
from eduanalytics.reports.outcomes import Outcomes, outcomes_page, outcomes_workbook
from eduanalytics.reports.section_lists import section_lists
from eduanalytics.reports.student_sheets import sheets_to_print, student_sheets
from eduanalytics.reports.tables import csv_file
from eduanalytics.reports.workbook import class_workbook
from eduanalytics.skills import Profile, Thresholds
from eduanalytics.text.progress import Progress, unwatched
from eduanalytics.workspace.exams import Chosen
from eduanalytics.workspace.exports import OtherCourse, identifiers, outcomes

if TYPE_CHECKING:
    from eduanalytics.workspace.core import Workspace

Kind = Literal[
    "report",
    "workbook",
    "sheets",
    "sheets to print",
    "section lists",
    "outcomes",
    "outcomes workbook",
    "skill results",
    "for Canvas",
    "for Moodle",
]

NEEDS_NAMES = "Sheets for students need their real names. Turn projector mode off to make them."
NEEDS_IDS = "A gradebook needs the students' real ids, so its file cannot be made in projector mode."

# Each kind's extension, and the size past which it takes more than about a second: in students or, for the
# workbook, in cells.
_KINDS = {
    "report": ("html", float("inf")),
    "workbook": ("xlsx", 100_000),
    "sheets": ("zip", 1_000),
    "sheets to print": ("html", 1_000),
    "section lists": ("zip", 20_000),
    "outcomes": ("html", float("inf")),
    "outcomes workbook": ("xlsx", float("inf")),
    "skill results": ("csv", float("inf")),
    "for Canvas": ("csv", float("inf")),
    "for Moodle": ("csv", float("inf")),
}
_GRADEBOOKS = {"for Canvas": canvas_gradebook, "for Moodle": moodle_gradebook}
# Past this many bytes of readings, it takes a while to find the passages that sheets point to.
_QUICK_READINGS = 200_000


@dataclass(frozen=True)
class Handout:
    """A file that is yet to be made. `make()` gives its bytes, and takes a `progress`.

    `note` is what to know before using it.
    """

    name: str
    extension: str
    is_long: bool
    make: Callable[..., bytes]
    note: str = ""


def handout(
    workspace: Workspace,
    kind: Kind,
    exam: Chosen,
    *,
    section: str | None = None,
    thresholds: Thresholds | None = None,
    students: Sequence[str] | None = None,
    beside: OtherCourse | None = None,
) -> Handout:
    """One of an exam's handouts. `students` are the row labels to which the sheets to print are limited.

    `beside` is a workspace and one of its exams, whose outcomes are shown beside these.

    Raises:
        InputError: If the kind is unknown, needs real names while the workspace is masked, or is for a
            gradebook that could match nobody.
    """
    if kind not in _KINDS:
        raise InputError(f"There is no handout called {kind}.", f"Choose from {', '.join(_KINDS)}.")
    if workspace.masked and kind.startswith("sheets"):
        raise InputError(NEEDS_NAMES)
    if workspace.masked and kind in _GRADEBOOKS:
        raise InputError(NEEDS_IDS)
    shown = workspace.exam(exam)
    name = f"{shown.name}, {section}" if section else shown.name
    title = f"{workspace.name}: {name}"
    # The page's own workspace may be unmasked while a long file is being made.
    source = type(workspace)(workspace.course, masked=workspace.masked)

    def report(profile: Profile) -> Outcomes:
        return outcomes(source, source.exam(shown), profile, title, beside)

    def make(progress: Progress = unwatched) -> bytes:
        # Read together, so that marks and feedback come from one state of the course.
        profile = source.profile(shown, section=section, thresholds=thresholds)
        left_out = list(source.exam(shown).left_out)
        if kind == "report":
            return class_report(profile, title, source.blind_spots(shown), left_out)
        if kind == "workbook":
            return class_workbook(profile, title, left_out, progress, report(profile))
        if kind.startswith("outcomes"):
            return (outcomes_page if kind == "outcomes" else outcomes_workbook)(report(profile))
        if kind == "skill results":
            return csv_file(skill_results(profile, identifiers(source, shown, profile)))
        if kind == "section lists":
            return section_lists(profile, title, progress, left_out)
        # The text libraries are slow to load, and only the sheets need them.
        from eduanalytics.workspace.sheets import extras_for

        extras = extras_for(source.course, source.exam(shown), profile, progress)
        if kind == "sheets":
            return student_sheets(profile, title, extras, progress, left_out)
        return sheets_to_print(profile, title, extras, progress, students, left_out)

    rated = workspace.profile(shown, section=section, thresholds=thresholds)
    if kind in _GRADEBOOKS:
        people = workspace.cached(
            identifiers, workspace, shown, rated, depends_on=(rated.marks, workspace.course.revision)
        )
        book = workspace.cached(_GRADEBOOKS[kind], rated, people, shown.name)
        if book.table.empty:
            raise InputError(book.note)
        return Handout(f"{name} {kind}", "csv", False, lambda progress=unwatched: book.file(), book.note)
    size = len(students or rated.marks.earned)
    if kind == "workbook":
        size *= len(rated.labels) + rated.marks.earned.shape[1]
    extension, most = _KINDS[kind]
    has_book = kind.startswith("sheets") and workspace.course.size_of("readings.") > _QUICK_READINGS
    return Handout(f"{name} {kind}", extension, size > most or has_book, make)
