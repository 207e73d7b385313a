"""A copy of a course that can be shown to anyone."""

import re
from contextlib import suppress
from dataclasses import replace

from eduanalytics.course.identity import blank_rows
from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.course.records.roster import PSEUDONYMISED, ROWS
from eduanalytics.course.records.scenarios import SCENARIOS
from eduanalytics.course.records.skills import SKILLS
from eduanalytics.course.storage.store import Course
from eduanalytics.errors import InputError
from eduanalytics.skills import Marks
from eduanalytics.skills.keys import find_key
from eduanalytics.workspace.core import Workspace
from eduanalytics.workspace.mask import Mask

# A list of what is kept, so that a record added later is left out until someone has thought about it.
_IMPERSONAL = ("course.", "skills.", "exams.", "scenarios.", "bank.", "readings.", "outcomes.")
_LETTERS = re.compile(r"[A-Za-z\d](?:,[A-Za-z\d])*")


def demo_copy(course: Course) -> Course:
    """The exams, the bank and the readings as projector mode shows them.

    It has no uploaded file, written answer, feedback or history.
    """
    shown = Workspace(course.copy(), masked=True)
    copy, mask = shown.course.copy(_IMPERSONAL), shown.mask
    with copy.transaction():
        copy.rename(f"{shown.name} (demo)")
        for skill_id, skill in mask.skills(copy.items(SKILLS)).items():
            copy.put(SKILLS, skill, key=skill_id)
        for exam_id in shown.exam_names():
            _put_exam(copy, shown.exam(exam_id), mask)
        for owner in (*shown.exam_names(), exams.ALL_EVIDENCE):
            _hide_in_scenarios(copy, owner, mask)
        _hide_in_texts(copy, mask)
        copy.put(PSEUDONYMISED, True)
    return copy.copy()


def open_demo(content: bytes, file: str) -> Course:
    """A demo copy, read-only. Any other course is refused, as every guest could download it."""
    course = Course.from_bytes(content, file)
    if not course.get(PSEUDONYMISED):
        raise InputError(
            "This course may hold real names, so it is not served as a demo.",
            "Download a demo copy of it on the Courses page, and serve that.",
            file=file,
        )
    course.read_only = True
    return course


def demo_sizes(demo: Course) -> tuple[int, int, int]:
    """The most marks, ratings and problems that a page about it can show."""
    from eduanalytics.course.records.bank import BANK

    workspace, marks, ratings = Workspace(demo), 0, 0
    for exam_id in (*workspace.exam_names(), exams.ALL_EVIDENCE):
        # What is past even the full limits is refused on its page.
        with suppress(InputError):
            earned = workspace.marks(exam_id).earned
            marks = max(marks, earned.size)
            ratings = max(ratings, len(earned) * len(workspace.lattice(exam_id).parameters))
    return marks, ratings, len(demo.get(BANK) or ())


def _put_exam(copy: Course, exam: Exam, mask: Mask) -> None:
    marks = replace(_with_plain_options(exam), notes=())
    copy.remove(exams.RULINGS, owner=exam.id)
    for question, ruling in exam.with_marks(marks).rulings.items():
        exams.set_ruling(copy, exam.id, question, ruling)
    copy.put(exams.EXAM_NAMES, exam.name, key=exam.id)
    copy.put(exams.MARKS, marks, owner=exam.id)
    copy.put(ROWS, blank_rows(marks.students).assign(student=marks.students.index), key=exam.id)
    for question in copy.items(exams.TYPED_TEXTS, owner=exam.id):
        copy.put(exams.TYPED_TEXTS, exam.texts[question], key=question, owner=exam.id)


def _hide_in_scenarios(copy: Course, owner: str, mask: Mask) -> None:
    scenarios = copy.items(SCENARIOS, owner=owner)
    copy.remove(SCENARIOS, owner=owner)
    for name, thresholds in zip(mask.titles(scenarios, "Scenario"), scenarios.values(), strict=True):
        copy.put(SCENARIOS, thresholds, key=name, owner=owner)


def _with_plain_options(exam: Exam) -> Marks:
    """An option is whatever a student chose or typed, so only letters such as "B" keep their names.

    A choice that bears on no mark may answer a survey about the student, and is left out.
    """
    marks = exam.marks
    options = {
        question: names
        if all(map(_LETTERS.fullmatch, names))
        else tuple(f"Option {place}" for place in range(1, len(names) + 1))
        for question, names in marks.options.items()
        if question in exam.rulings or 0 < len(find_key(marks, question) or ()) < len(names)
    }
    chosen = None if marks.chosen is None or not options else marks.chosen.filter(options)
    return replace(marks.with_options(options), chosen=chosen)


def _hide_in_texts(copy: Course, mask: Mask) -> None:
    # The text libraries take a second to load.
    from eduanalytics.course.records import bank, readings
    from eduanalytics.workspace.readings import masked_readings
    from eduanalytics.workspace.topics import masked_bank

    if problems := copy.get(bank.BANK):
        hidden = masked_bank(problems, mask)
        copy.put(bank.BANK, hidden)
        for fit_id in copy.items(bank.FITS):
            # Topics hold the bank's words and her names for them. Those that go are found again.
            names = (edit.name or "" for edit in copy.items(bank.EDITS, owner=fit_id).values())
            if hidden.texts != problems.texts or any(map(mask.hides, names)):
                copy.remove_owner(fit_id)
                copy.remove(bank.FITS, key=fit_id)
    for key, reading in masked_readings(copy.items(readings.READINGS), mask).items():
        copy.put(readings.READINGS, reading, key=key)
    for sentence, pinned in copy.items(readings.CHOICES).items():
        copy.remove(readings.CHOICES, key=sentence)
        copy.put(readings.CHOICES, pinned, key=mask.text(sentence))
    for record in (readings.GOALS, readings.PLACES):
        copy.put(record, tuple(map(mask.text, copy.get(record) or ())))
    copy.put(readings.REFERENCE, mask.text(copy.get(readings.REFERENCE) or ""))
