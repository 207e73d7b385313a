"""New marks for an exam that keep everything decided about the old ones."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import pandas as pd

from eduanalytics.course.records import exams, roster
from eduanalytics.course.records.choices import moved_questions, renamed_options
from eduanalytics.course.records.entered import ENTERED, Entered, with_entries
from eduanalytics.course.records.scenarios import SCENARIOS
from eduanalytics.course.storage.store import Course, Record
from eduanalytics.doubts import Doubt, Replies
from eduanalytics.readers.marks.carrying import same_questions
from eduanalytics.readers.marks.report import Question
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.skills import Marks
from eduanalytics.skills.keys import Ruling

T = TypeVar("T")

# Two columns are one question under two names if their marks agree this far beyond chance (Cohen's kappa).
_SAME_COLUMN = 0.7
_FEWEST_STUDENTS, _MOST_STUDENTS = 4, 200
# Two tables can agree by luck where chance alone would make fewer marks than this differ.
_FEWEST_DIFFERENCES = 8


@dataclass(frozen=True, eq=False)
class Regrade:
    """An exam with other marks, before anything is saved.

    Attributes:
        marks: All of its marks, entered points included.
        students, questions: The label in `marks` of each saved one that stays.
        entered: The entered points that stay.
        earlier: The marks that the new ones are laid over, under the labels of `marks`.
        doubts: Which of several namesakes a row is.
    """

    marks: Marks
    students: dict[str, str]
    questions: dict[str, str]
    entered: dict[str, Entered]
    earlier: Marks | None
    doubts: tuple[Doubt, ...]


def match_rows(course: Course, exam_id: str, marks: Marks, replies: Replies | None = None) -> roster.Match:
    """Which of an exam's students each row of new marks is."""
    old = exams.load_exam(course, exam_id).marks
    shared = follow_questions(old, marks)
    clues = (_clues(marks, shared.values()), _clues(old, shared))
    return roster.match_students(course, exam_id, marks.students, replies, clues)


def regrade(
    course: Course, exam_id: str, marks: Marks, match: roster.Match, earlier: Marks | None = None
) -> Regrade:
    """What new marks would make of an exam. Where they have none, those of `earlier` stand."""
    exam = exams.load_exam(course, exam_id)
    old = exam.marks
    waiting = [
        *exam.tags,
        *exam.typed_texts,
        *exam.left_out,
        *exam.rulings,
        *exam.thresholds.question_pass_marks,
    ]
    questions = follow_questions(old, marks, waiting)
    students = {before: after for after, before in match.pairs.items()}
    if moved := moved_questions(old, marks, students, questions):
        questions = {was: label for was, label in questions.items() if label not in moved.values()} | moved
    questions |= _renamed(old, marks, students, questions)
    if earlier:
        # Part of an exam may number its questions afresh, so the exam's own labels stay.
        labels = _completed({after: before for before, after in questions.items()}, marks.earned, old.earned)
        students = _completed(students, earlier.students.index, marks.students.index)
        earlier = earlier.with_students(earlier.students.rename(students))
        marks = _laid_over(earlier, _with_labels(marks, labels))
        questions = {label: label for label in marks.earned if label in old.earned or label in waiting}
    entries = _followed(course.items(ENTERED, owner=exam_id), questions, marks)
    marks, entered = with_entries(marks, entries, students)
    questions = {label: label for label in entered if label not in questions.values()} | questions
    return Regrade(marks, students, questions, entered, earlier, match.doubts)


def replace_marks(course: Course, exam_id: str, new: Marks | Regrade) -> None:
    """Put regraded marks in place of the old. Tags and settings follow each question to its new label."""
    with course.transaction():
        if isinstance(new, Marks):
            new = regrade(course, exam_id, new, match_rows(course, exam_id, new))
        for record in (exams.TAGS, exams.TYPED_TEXTS, exams.LEFT_OUT):
            values = _followed(course.items(record, owner=exam_id), new.questions, new.marks)
            _put_all(course, record, exam_id, values)
        rulings = _rulings(exams.load_exam(course, exam_id), new)
        _put_all(course, exams.RULINGS, exam_id, _followed(rulings, new.questions, new.marks))
        for settings in (exams.THRESHOLDS, SCENARIOS):
            for key, thresholds in course.items(settings, owner=exam_id).items():
                pass_marks = _followed(thresholds.question_pass_marks, new.questions, new.marks)
                course.put(
                    settings, replace(thresholds, question_pass_marks=pass_marks), key=key, owner=exam_id
                )
        _put_all(course, ENTERED, exam_id, new.entered)
        course.put(exams.MARKS, new.marks, owner=exam_id)
        pairs = {after: before for before, after in new.students.items()}
        roster.enrol(course, exam_id, new.marks.students, pairs)


def follow_questions(old: Marks, new: Marks, waiting: Iterable[str] = ()) -> dict[str, str]:
    """The new label of each old question, and of each label that is `waiting` for its question to return."""
    return same_questions(questions_of(old, waiting), questions_of(new))


def agreement(old: Marks, new: Marks) -> float | None:
    """Cohen's kappa of the marks that both have under the same labels, or None if they are too few to tell.

    Chance is taken question by question, so two easy quizzes do not agree just by being easy.
    """
    shared = old.earned.index.intersection(new.earned.index, sort=False)
    rows = shared[:: max(len(shared) // _MOST_STUDENTS, 1)]
    columns = old.earned.columns.intersection(new.earned.columns, sort=False)
    differing = by_chance = 0.0
    for pair in zip(*(marks.earned.loc[rows, columns].to_numpy().T for marks in (old, new)), strict=True):
        before, after = (column[~np.isnan(pair[0] + pair[1])] for column in pair)
        differing += (before != after).sum()
        by_chance += (before[:, None] != after).sum() / max(len(before), 1)
    return 1 - differing / by_chance if by_chance >= _FEWEST_DIFFERENCES else None


def _rulings(exam: exams.Exam, new: Regrade) -> dict[str, Ruling]:
    """By the old labels, with each option under its name in the new marks."""
    rulings = dict(exam.rulings)
    for was in rulings.keys() & new.questions.keys():
        ruling = rulings[was]
        names = renamed_options(exam.marks, new.marks, new.students, was, new.questions[was])
        rulings[was] = ruling.renamed({one: one for one in (*ruling.accepted, *ruling.rejected)} | names)
    return rulings


def _put_all(course: Course, record: Record, exam_id: str, values: Mapping[str, object]) -> None:
    for label in course.items(record, owner=exam_id).keys() - values.keys():
        course.remove(record, key=label, owner=exam_id)
    for label, value in values.items():
        course.put(record, value, key=label, owner=exam_id)


def _followed(values: Mapping[str, T], questions: Mapping[str, str], marks: Marks) -> dict[str, T]:
    """Values under their questions' new labels. Those of a vanished question wait for its return."""
    return {
        questions.get(label, label): value
        for label, value in values.items()
        if label in questions or label not in marks.earned
    }


def questions_of(marks: Marks, others: Iterable[str] = ()) -> list[Question]:
    return [
        Question(label, marks.texts.get(label, ""), id=marks.question_ids.get(label, ""))
        for label in dict.fromkeys([*marks.earned, *others])
    ]


def _clues(marks: Marks, questions: Iterable[str]) -> dict[str, str]:
    """The marks of the students who share their name, which may be all that tells them apart."""
    names = marks.students["name"]
    rows = marks.earned.loc[names.duplicated(keep=False) & (marks.students["id"] == ""), list(questions)]
    return {
        str(label): ", ".join(map("{:g}".format, row)).replace("nan", "–") for label, row in rows.iterrows()
    }


def _renamed(
    old: Marks, new: Marks, students: Mapping[str, str], questions: Mapping[str, str]
) -> dict[str, str]:
    """Pairs among the questions that are left over, by their marks."""
    rows = list(students)[:_MOST_STUDENTS]
    before = old.earned.loc[rows].drop(columns=list(questions), errors="ignore")
    after = new.earned.loc[[students[row] for row in rows]].drop(columns=list(questions.values()))
    pairs = {}
    for label, column in before.items() if len(rows) >= _FEWEST_STUDENTS else ():
        chance = (column.value_counts(normalize=True) ** 2).sum()
        equal = (after.to_numpy() == column.to_numpy()[:, None]).mean(axis=0)
        if len(alike := np.flatnonzero(equal - chance > _SAME_COLUMN * (1 - chance))) == 1:
            pairs[str(label)] = after.columns[alike[0]]
            after = after.drop(columns=pairs[str(label)])
    return pairs


def _completed(pairs: Mapping[str, str], labels: Iterable[str], taken: Iterable[str]) -> dict[str, str]:
    """`pairs`, and for each other label itself, numbered if it is taken."""
    others, used = [label for label in labels if label not in pairs], list(taken)
    return {**pairs, **dict(zip(others, made_unique([*used, *others])[len(used) :], strict=True))}


def _with_labels(marks: Marks, labels: Mapping[str, str]) -> Marks:
    def moved(values: Mapping[str, T]) -> dict[str, T]:
        return {labels[label]: value for label, value in values.items() if label in labels}

    return replace(
        marks,
        earned=marks.earned.rename(columns=labels),
        possible=marks.possible.rename(labels),
        chosen=None if marks.chosen is None else marks.chosen.rename(columns=labels),
        texts=moved(marks.texts),
        question_ids=moved(marks.question_ids),
        options=moved(marks.options),
        keys=moved(marks.keys),
        rekeyed=moved(marks.rekeyed),
    )


def _laid_over(old: Marks, new: Marks) -> Marks:
    """The students and questions of both, with whatever the new marks say, and the old for the rest."""

    def merged(under: pd.DataFrame, over: pd.DataFrame) -> pd.DataFrame:
        axes = {"index": rows, "columns": under.columns.union(over.columns, sort=False)}
        return over.reindex(**axes).fillna(under.reindex(**axes))

    rows = old.earned.index.union(new.earned.index, sort=False)
    earned = merged(old.earned, new.earned)
    options = {
        label: tuple(dict.fromkeys((*old.options.get(label, ()), *new.options.get(label, ()))))
        for label in old.options | new.options
    }
    picks = merged(old.chosen_options().astype(object), new.chosen_options().astype(object))
    chosen = {label: pd.Index(options[label]).get_indexer(picks[label]) for label in picks}
    return replace(
        new,
        earned=earned,
        possible=new.possible.combine_first(old.possible)[earned.columns],
        students=merged(old.students, new.students.replace("", None)).fillna(""),
        chosen=pd.DataFrame(chosen, rows, dtype=np.int16) if chosen else None,
        texts=old.texts | new.texts,
        question_ids=old.question_ids | new.question_ids,
        options=options,
        keys=old.keys | new.keys,
    )
