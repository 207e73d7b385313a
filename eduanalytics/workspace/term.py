"""All evidence, or a choice of exams, as one `Exam` whose students are joined through the roster."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

import pandas as pd

from eduanalytics.course.linkage import DETAILS
from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import ALL_EVIDENCE, ALL_EVIDENCE_NAME, Exam
from eduanalytics.course.records.roster import Roster, load_roster
from eduanalytics.course.records.skills import SKILLS
from eduanalytics.errors import InputError
from eduanalytics.skills import Marks, Sitting, Thresholds, pool_exams
from eduanalytics.skills.term import question_label
from eduanalytics.text.phrasing import listed

if TYPE_CHECKING:
    from eduanalytics.workspace.core import Workspace

T = TypeVar("T")

_NAMED_EXAMS = 3


def term_exam(workspace: Workspace, exam_id: str) -> Exam:
    """The exams that an id stands for, as the workspace shows them."""
    course = workspace.course
    settings = exams.kept_thresholds(course, exam_id), exams.min_questions(course, exam_id)
    # A page asks many times, and reading every exam each time would slow the sliders.
    inputs = (exam_id, settings, course.revision, workspace.masked)
    return workspace.cached(_assemble, workspace, exam_id, *settings, depends_on=inputs)


def by_student(marks: Marks, exam_id: str, roster: Roster | None) -> Marks:
    """An exam's marks labelled by the course's students. Without a roster they are masked, and so are already."""
    if roster is None:
        return marks
    return marks.with_students(marks.students.set_axis(roster.rows[exam_id]["student"].array))


def _assemble(workspace: Workspace, exam_id: str, thresholds: Thresholds, min_questions: int) -> Exam:
    chosen = [
        each for each in workspace.exam_names() if exam_id == ALL_EVIDENCE or each in exams.ids_in(exam_id)
    ]
    parts = tuple(part for part in map(workspace.exam, chosen) if part.weight > 0)
    if not parts:
        raise InputError("None of these exams counts.", "Give one of them a weight above 0.")
    ids, names, weights = zip(*((part.id, part.name, part.weight) for part in parts), strict=True)
    roster = None if workspace.mask else load_roster(workspace.course)
    marks = workspace.cached(_pool, ids, names, weights, tuple(map(workspace.marks, parts)), roster, keep=3)
    tags, left_out = (
        workspace.cached(_relabelled, names, tuple(getattr(part, field) for part in parts), keep=12)
        for field in ("tags", "left_out")
    )
    pass_marks = _relabelled(names, [part.thresholds.question_pass_marks for part in parts])
    return Exam(
        exam_id,
        ALL_EVIDENCE_NAME if exam_id == ALL_EVIDENCE else listed(names, _NAMED_EXAMS),
        marks,
        replace(thresholds, question_pass_marks=pass_marks),
        min_questions,
        tags,
        workspace.course.items(SKILLS),
        {},
        left_out,
        parts=parts,
    )


def _pool(
    ids: Sequence[str],
    names: Sequence[str],
    weights: Sequence[float],
    marks: Sequence[Marks],
    roster: Roster | None,
) -> Marks:
    pooled, _ = pool_exams(
        [
            Sitting(name, by_student(own, exam_id, roster), pd.DataFrame(), weight=weight)
            for exam_id, name, weight, own in zip(ids, names, weights, marks, strict=True)
        ]
    )
    if roster is None:
        return pooled.select(pooled.students.index.sort_values())
    known = roster.students.loc[pooled.students.index].assign(section=pooled.students["section"])
    return pooled.with_students(known.set_index("label").rename_axis(None)[DETAILS])


def _relabelled(names: Sequence[str], by_question: Sequence[Mapping[str, T]]) -> dict[str, T]:
    return {
        question_label(name, question): value
        for name, values in zip(names, by_question, strict=True)
        for question, value in values.items()
    }
