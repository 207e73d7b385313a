"""Named sets of thresholds, saved with an exam."""

from collections.abc import Mapping

from eduanalytics.course.records.exams import ALL_EVIDENCE, as_saved, load_exam, settings_owner
from eduanalytics.course.storage.store import Course, Record, checked_name
from eduanalytics.errors import InputError
from eduanalytics.skills.thresholds import Thresholds

SCENARIOS = Record[Thresholds]("scenarios.thresholds", Thresholds)  # by name, with the exam as owner


def scenarios_of(course: Course, exam_id: str) -> Mapping[str, Thresholds]:
    """An exam's scenarios by name, the earliest first."""
    return course.items(SCENARIOS, owner=settings_owner(exam_id))


def save_scenario(course: Course, exam_id: str, name: str, thresholds: Thresholds) -> None:
    """Save thresholds under a new name.

    Raises:
        InputError: If the name is empty or taken, or the exam has been removed.
    """
    name = checked_name(name, "scenario")
    with course.transaction():
        if settings_owner(exam_id) != ALL_EVIDENCE:
            load_exam(course, exam_id)
        if name.casefold() in map(str.casefold, scenarios_of(course, exam_id)):
            raise InputError(
                f"There is already a scenario called {name}.", "Choose another name, or remove it."
            )
        course.put(SCENARIOS, as_saved(thresholds, exam_id), key=name, owner=settings_owner(exam_id))


def remove_scenario(course: Course, exam_id: str, name: str) -> None:
    course.remove(SCENARIOS, key=name, owner=settings_owner(exam_id))
