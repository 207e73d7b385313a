"""Points from graded answers that have been entered as an exam's marks, and what they replaced."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from eduanalytics.course.records import exams
from eduanalytics.course.storage.store import Course, Record
from eduanalytics.skills import Marks


@dataclass(frozen=True, eq=False)
class Entered:
    """`points` and `before` are by student. `before` is None where the exam had no such question."""

    written_question: str
    possible: float
    points: pd.Series
    before: pd.Series | None


ENTERED = Record[Entered]("entered.points", Entered)  # by question label, with the exam as owner


def enter_points(
    course: Course, exam_id: str, question: str, written_question: str, points: pd.Series, possible: float
) -> None:
    """Make these the marks of some of the exam's students on a question, which may be a new one."""
    with course.transaction():
        marks = exams.load_exam(course, exam_id).marks
        before = marks.earned.get(question)
        earlier = course.get(ENTERED, key=question, owner=exam_id)
        if earlier and earlier.written_question == written_question:
            points, before = points.combine_first(earlier.points), earlier.before
        course.put(ENTERED, Entered(written_question, possible, points, before), key=question, owner=exam_id)
        course.put(exams.MARKS, _with_points(marks, question, points, possible), owner=exam_id)


def withdraw_points(course: Course, exam_id: str, question: str) -> None:
    """Put a question back as it was before they were entered, however long ago that was."""
    with course.transaction():
        if entered := course.get(ENTERED, key=question, owner=exam_id):
            marks = exams.load_exam(course, exam_id).marks
            course.put(exams.MARKS, without_entries(marks, {question: entered}), owner=exam_id)
            course.remove(ENTERED, key=question, owner=exam_id)


def entered_from(course: Course, exam_id: str, written_question: str) -> str | None:
    """The exam's question that a written question's points were entered as, if any."""
    entries = course.items(ENTERED, owner=exam_id).items()
    return next((question for question, entry in entries if entry.written_question == written_question), None)


def with_entries(
    marks: Marks, entries: Mapping[str, Entered], students: Mapping[str, str]
) -> tuple[Marks, dict[str, Entered]]:
    """Newly uploaded marks with the entered points of those whose mark the file did not change, and those points.

    `students` has the new label of each student who stays.
    """
    kept = {}
    for question, entry in entries.items():
        points, before = entry.points.filter(students), marks.earned.get(question)
        if before is not None:
            now = before[points.index.map(students)].to_numpy()
            was = np.nan if entry.before is None else entry.before.reindex(points.index).to_numpy()
            points = points[np.isnan(now) | (now == was)]
        if len(points):
            possible = float(marks.possible.get(question, entry.possible))
            points = points.rename(students) * (possible / entry.possible if entry.possible else 1)
            kept[question] = Entered(entry.written_question, possible, points, before)
            marks = _with_points(marks, question, points, possible)
    return marks, kept


def without_entries(marks: Marks, entries: Mapping[str, Entered]) -> Marks:
    """An exam's marks as they were uploaded."""
    for question, entry in entries.items():
        if entry.before is None:
            marks = marks.select(questions=marks.earned.columns != question)
        else:
            marks = _with_points(marks, question, entry.before, entry.possible)
    return marks


def _with_points(marks: Marks, question: str, points: pd.Series, possible: float) -> Marks:
    earned, maxima = marks.earned.copy(), marks.possible.copy()
    if question not in earned:
        earned[question], maxima[question] = np.nan, possible
    students = points.index.intersection(earned.index)
    earned.loc[students, question] = points[students]
    return replace(marks, earned=earned, possible=maxima)
