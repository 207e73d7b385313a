"""New marks for an exam that keep everything decided about the old ones."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from eduanalytics.course.records import exams
from eduanalytics.course.records.entered import ENTERED, enter_again
from eduanalytics.course.records.roster import enrol
from eduanalytics.course.records.scenarios import SCENARIOS
from eduanalytics.course.storage.store import Course, Record
from eduanalytics.skills import Marks, Thresholds
from eduanalytics.skills.matching import match_questions


def replace_marks(course: Course, exam_id: str, marks: Marks) -> None:
    """Put regraded marks in place of the old. Tags and settings follow each question to its new label."""
    with course.transaction():
        moved = _new_labels(exams.load_exam(course, exam_id), marks)
        for record in (exams.TAGS, exams.TYPED_TEXTS, exams.LEFT_OUT, ENTERED):
            _relabel(course, record, exam_id, moved)
        for settings in (exams.THRESHOLDS, SCENARIOS):
            for key, thresholds in course.items(settings, owner=exam_id).items():
                course.put(settings, _relabelled(thresholds, moved), key=key, owner=exam_id)
        course.put(exams.MARKS, marks, owner=exam_id)
        enrol(course, exam_id, marks.students)

        entries = course.items(ENTERED, owner=exam_id)
        course.remove(ENTERED, owner=exam_id)
        for question, entered in entries.items():
            enter_again(course, exam_id, question, entered)


def _new_labels(exam: exams.Exam, marks: Marks) -> dict[str, str]:
    """Where each old question is in the new marks: by its wording first, as a new export may be shuffled."""
    old, new = _by_unique_text(exam.marks.texts), _by_unique_text(marks.texts)
    moved = {old[text]: new[text] for text in old.keys() & new.keys()}
    remaining = [q for q in dict.fromkeys([*exam.marks.earned.columns, *exam.tags]) if q not in moved]
    return moved | match_questions(marks.earned.columns.difference(list(moved.values())), remaining).pairs


def _by_unique_text(texts: Mapping[str, str]) -> dict[str, str]:
    unique = pd.Series(texts, dtype=str).drop_duplicates(keep=False)
    return {text: label for label, text in unique.items() if text}


def _relabel(course: Course, record: Record, exam_id: str, moved: dict[str, str]) -> None:
    """Move values to their questions' new labels. Those of a vanished question wait for its return."""
    values, taken = course.items(record, owner=exam_id), set(moved.values())
    course.remove(record, owner=exam_id)
    for label, value in values.items():
        if label in moved or label not in taken:
            course.put(record, value, key=moved.get(label, label), owner=exam_id)


def _relabelled(thresholds: Thresholds, moved: dict[str, str]) -> Thresholds:
    pass_marks = {moved[q]: mark for q, mark in thresholds.question_pass_marks.items() if q in moved}
    return replace(thresholds, question_pass_marks=pass_marks)
