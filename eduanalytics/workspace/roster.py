"""Students across a course's exams and written questions. `history` is a method of `Workspace`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.course.records.roster import ROWS, Roster, describe, load_roster
from eduanalytics.errors import InputError
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.skills import History, Marks, Sitting, Thresholds, follow_exams
from eduanalytics.skills.ordering import find_students
from eduanalytics.text.folding import fold
from eduanalytics.text.phrasing import percentage, shortened
from eduanalytics.workspace.exams import Chosen
from eduanalytics.workspace.term import by_student

if TYPE_CHECKING:
    from eduanalytics.workspace.core import Workspace

_QUOTED_CHARACTERS = 90


def history(
    workspace: Workspace,
    exam: Chosen,
    *,
    section: str | None = None,
    thresholds: Thresholds | None = None,
) -> History:
    """Every exam by student (see `students_in`), counted as `exam` is, so that like is compared with like.

    Where `exam` is several, only those are followed.
    """
    chosen = workspace.exam(exam)
    every = chosen.parts or tuple(map(workspace.exam, workspace.exam_names()))
    now = thresholds or chosen.thresholds
    counting = tuple(
        Thresholds(
            pass_mark=now.pass_mark,
            by_points=now.by_points,
            question_pass_marks=(now if each.id == chosen.id else each.thresholds).question_pass_marks,
        )
        for each in every
    )
    roster = None if workspace.mask else load_roster(workspace.course)
    return workspace.cached(_follow, every, tuple(map(workspace.marks, every)), counting, section, roster)


def students_in(workspace: Workspace, exam: Exam) -> pd.Series:
    """The course's student for each row label of an exam, as the workspace shows it."""
    if workspace.mask:
        return workspace.marks(exam).students["name"]
    if exam.parts:
        labels = load_roster(workspace.course).students["label"]
        return pd.Series(labels.index, labels.array)
    return workspace.course.items(ROWS)[exam.id]["student"]


class WhoIsWho:
    """The roster in words. It shows real names, so it is refused in projector mode.

    Attributes:
        students: Name, id, email and section, by student.
        unsure: Each student who may be another, with those others.
    """

    def __init__(self, workspace: Workspace) -> None:
        if workspace.masked:
            raise InputError("Telling students apart needs their real names.", "Turn projector mode off.")
        from eduanalytics.course.records import answers

        course = self._course = workspace.course
        self._titles = workspace.exam_names()
        self._headings = {source: f"In {title}" for source, title in self._titles.items()}
        self._answers = {}
        for question_id, setup in answers.list_questions(course).items():
            self._titles[question_id] = f"the answers to “{setup.label}”"
            self._headings[question_id] = f"Answered {setup.label}"
            self._answers[question_id] = answers.load_question(course, question_id).answers
        self._roster = load_roster(course)
        self.students, self._searchable = workspace.cached(_by_name, self._roster, keep=1)
        self.unsure = self._roster.unsure

    def find(self, query: str) -> pd.DataFrame:
        """The students whose details hold every word of the query."""
        return self.students[find_students(self._searchable, query)]

    def describe(self, students: pd.Index) -> dict[str, str]:
        """Some students' details, worded so that no two are alike."""
        details = map(describe, self.students.loc[students].to_dict("records"))
        return dict(zip(students, made_unique(details), strict=True))

    def appearances(self, student: str) -> dict[str, str]:
        """By source: how the student is written there, and a glimpse of their work."""
        return {
            source: f"{describe(rows.loc[label])}, in {self._titles[source]}: {self._glimpse(source, label)}"
            for source, rows in self._roster.rows.items()
            for label in rows.index[rows["student"] == student]
        }

    def presence(self) -> pd.DataFrame:
        """Whether each student is in each exam and written question, under a heading for it."""
        sources = self._roster.rows
        headings = made_unique(self._headings[source] for source in sources)
        found = {
            h: self.students.index.isin(rows["student"])
            for h, rows in zip(headings, sources.values(), strict=True)
        }
        return pd.DataFrame(found, self.students.index)

    def joinable(self, student: str) -> pd.Index:
        """Those who could be this student, as they are in none of the same exams and questions."""
        shared = [rows["student"] for rows in self._roster.rows.values() if rows["student"].eq(student).any()]
        return self.students.index.difference(pd.Index(pd.concat(shared)), sort=False)

    def _glimpse(self, source: str, label: str) -> str:
        if source in self._answers:
            return f"“{shortened(self._answers[source][label], _QUOTED_CHARACTERS)}”"
        score = exams.load_exam(self._course, source).marks.overall[label]
        return "no marks" if pd.isna(score) else percentage(score)


def _by_name(roster: Roster) -> tuple[pd.DataFrame, pd.Series]:
    students = roster.students.sort_values("name", key=lambda names: names.map(fold), kind="stable")
    return students, (students["name"] + " " + students["id"] + " " + students["email"]).map(fold).astype(str)


def _follow(
    every: tuple[Exam, ...],
    marks: tuple[Marks, ...],
    counting: tuple[Thresholds, ...],
    section: str | None,
    roster: Roster | None,
) -> History:
    sittings = [
        Sitting(exam.name, by_student(own, exam.id, roster), exam.skill_table(), thresholds)
        for exam, own, thresholds in zip(every, marks, counting, strict=True)
    ]
    return follow_exams(sittings, section)
