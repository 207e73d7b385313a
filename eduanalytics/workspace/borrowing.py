"""Tags for an exam from another that has the same questions, such as a retake or another version."""

from dataclasses import replace
from functools import partial

import pandas as pd

from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.course.records.regrading import questions_of
from eduanalytics.readers.marks.carrying import same_questions
from eduanalytics.skills.matching import match_questions
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace import Workspace
from eduanalytics.workspace.plans import Plan

_KEPT_COMPARISONS = 60


def plan_borrowing(workspace: Workspace, exam: Exam | str, source: Exam | str) -> Plan:
    """Give an exam's untagged questions the tags of the same questions in `source`. No tag is replaced."""
    exam, source = workspace.exam(exam), workspace.exam(source)
    real = (exams.load_exam(workspace.course, each.id) for each in (exam, source))
    known, by_label = workspace.cached(_twins, *real, keep=_KEPT_COMPARISONS)
    twins = known | by_label
    pairs = {q: twins[q] for q in exam.untagged if twins.get(q) in source.tag_names}
    changes = [
        f"Tags {counted(len(pairs), 'question')}." if pairs else "No untagged question is tagged there."
    ]
    if unworded := len(pairs.keys() & by_label.keys()):
        changes.append(
            f"With no wording to compare, {unworded:,} go by their labels. Check that they are the same."
        )
    rows = [(question, twin, ", ".join(source.tag_names[twin])) for question, twin in pairs.items()]
    return Plan(
        f"Copy the tags of {source.name} to {exam.name}",
        partial(_copy, exam_id=exam.id, source_id=source.id, pairs=pairs),
        changes=tuple(changes),
        table=pd.DataFrame(rows, columns=["Question", "Same as", "Skills"]),
    )


def _twins(exam: Exam, source: Exam) -> tuple[dict[str, str], dict[str, str]]:
    """Each question's twin in `source`: those known by id or wording, and those with only a label to go by.

    Any two exams have a Q1, so labels count only where both have the same ones throughout.
    """
    here, there = (questions_of(replace(each.marks, texts=each.texts)) for each in (exam, source))
    known = same_questions(here, there, by_label=False)
    alike = match_questions(source.marks.earned.columns, exam.marks.earned.columns)
    if alike.only_in_marks or alike.only_in_skills:
        return known, {}
    taken, own_texts, its_texts = set(known.values()), exam.texts, source.texts
    return known, {
        question: twin
        for question, twin in alike.pairs.items()
        if question not in known
        and twin not in taken
        and not (own_texts.get(question) and its_texts.get(twin))
    }


def _copy(course: Course, exam_id: str, source_id: str, pairs: dict[str, str]) -> None:
    untagged, tags = exams.load_exam(course, exam_id).untagged, exams.load_exam(course, source_id).tag_names
    for question in filter(pairs.__contains__, untagged):
        for skill in tags.get(pairs[question], ()):
            exams.tag_question(course, exam_id, question, skill)
