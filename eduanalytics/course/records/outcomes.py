"""The share of the students who should meet each outcome."""

from eduanalytics.course.storage.store import Course, Record
from eduanalytics.errors import InputError

TARGET = Record[float]("outcomes.target", float)
USUAL_TARGET = 70.0


def load_target(course: Course) -> float:
    target = course.get(TARGET)
    return USUAL_TARGET if target is None else target


def set_target(course: Course, percent: float) -> None:
    if not 0 <= percent <= 100:
        raise InputError("The target is a percentage.", "Give a number from 0 to 100.")
    course.put(TARGET, float(percent))
