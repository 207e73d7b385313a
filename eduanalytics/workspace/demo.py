"""A copy of a course that can be shown to anyone."""

from dataclasses import replace

from eduanalytics.course.records import exams
from eduanalytics.course.records.roster import PSEUDONYMISED, ROSTER
from eduanalytics.course.storage.store import Course
from eduanalytics.errors import InputError
from eduanalytics.workspace.mask import Mask

# A list of what is kept, so that a record added later is left out until someone has thought about it.
_IMPERSONAL = ("course.", "skills.", "exams.", "scenarios.", "bank.", "readings.")


def demo_copy(course: Course) -> Course:
    """The exams under pseudonyms, the bank and the readings: no roster, uploaded file, answer or feedback."""
    copy = course.copy()
    mask = Mask(copy.get(ROSTER))
    with copy.transaction():
        copy.rename(f"{mask.text(course.name)} (demo)")
        for exam_id in exams.exam_names(copy):
            exam = exams.load_exam(copy, exam_id)
            exams.rename_exam(copy, exam_id, mask.text(exam.name))
            copy.put(exams.MARKS, replace(mask.marks(exam.marks), notes=()), owner=exam_id)
    copy.put(PSEUDONYMISED, True)
    return copy.copy((*_IMPERSONAL, PSEUDONYMISED.name))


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
