"""A copy of a course that can be shown to anyone."""

from dataclasses import replace

from eduanalytics.course.identity import blank_rows
from eduanalytics.course.records import exams
from eduanalytics.course.records.roster import PSEUDONYMISED, ROWS
from eduanalytics.course.storage.store import Course
from eduanalytics.errors import InputError
from eduanalytics.workspace.mask import Mask, names_in

# A list of what is kept, so that a record added later is left out until someone has thought about it.
_IMPERSONAL = ("course.", "skills.", "exams.", "roster.", "scenarios.", "bank.", "readings.")


def demo_copy(course: Course) -> Course:
    """The exams under pseudonyms, the bank and the readings: no name, uploaded file, answer or feedback."""
    copy = course.copy()
    mask, names = Mask(names_in(copy)), exams.exam_names(copy)
    with copy.transaction():
        copy.rename(f"{mask.title(course.name, 'Course')} (demo)")
        copy.remove(ROWS)
        for exam_id, name in zip(names, mask.titles(names.values(), "Exam"), strict=True):
            marks = replace(mask.marks(exams.load_exam(copy, exam_id).marks, exam_id), notes=())
            copy.put(exams.EXAM_NAMES, name, key=exam_id)
            copy.put(exams.MARKS, marks, owner=exam_id)
            copy.put(ROWS, blank_rows(marks.students).assign(student=marks.students.index), key=exam_id)
        copy.put(PSEUDONYMISED, True)
    return copy.copy(_IMPERSONAL)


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
