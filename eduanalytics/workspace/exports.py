"""What leaves for a gradebook or a department: the students' identifiers, and the outcomes."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from eduanalytics.course.records.exams import Exam, load_exams
from eduanalytics.course.records.outcomes import load_target
from eduanalytics.course.records.roster import Roster, load_roster
from eduanalytics.course.records.skills import known_skills, list_skills
from eduanalytics.readers.marks.students import ACCOUNTS
from eduanalytics.reports.outcomes import Outcomes, describe_evidence
from eduanalytics.skills import Marks, Profile, assess_outcomes
from eduanalytics.skills.decisions.wording import describe_basis
from eduanalytics.workspace.roster import students_in

if TYPE_CHECKING:
    from eduanalytics.workspace.core import Workspace


OtherCourse = tuple["Workspace", str]
"""A course to set beside this one, and its exam by id or name."""


def identifiers(workspace: Workspace, exam: Exam, profile: Profile) -> pd.DataFrame:
    """A profile's students, with what any of the course's uploads knows them by. Masked, they have nothing."""
    own = profile.marks.students[["name", "id", "section", "email"]]
    if workspace.masked:
        return own.assign(**dict.fromkeys(ACCOUNTS, ""))
    uploads = tuple((each.id, each.marks) for each in load_exams(workspace.course))
    known = workspace.cached(_known, load_roster(workspace.course), uploads)
    return (
        known.reindex(students_in(workspace, exam)[own.index])
        .set_axis(own.index)
        .assign(section=own["section"])
    )


def outcomes(
    workspace: Workspace, exam: Exam, profile: Profile, title: str, other: OtherCourse | None
) -> Outcomes:
    """The outcomes report of a profile of `exam`."""
    table = assess_outcomes(profile)
    statements = {skill.name: skill.description for skill in exam.skills.values() if not skill.merged_into}
    evidence = {
        outcome: describe_evidence(questions, lambda question: exam.origin(question)[0].name)
        for outcome, questions in table["questions"].items()
    }
    standard = (
        "A student meets an outcome by being rated good in it, and is not counted without a mark in it. "
        f"{profile.thresholds.describe()} {describe_basis(profile, exam.left_out)}"
    )
    unassessed = tuple(name for name in statements if name not in table.index)
    found = Outcomes(
        title, standard.strip(), load_target(workspace.course), table, statements, evidence, unassessed
    )
    if other is None:
        return found
    shown = type(workspace)(other[0].course, masked=workspace.masked)
    exam_id = other[0].exam(other[1]).id
    return replace(
        found,
        other=_outcomes_of(type(workspace)(shown.course), exam_id, workspace, profile),
        other_title=f"{shown.name}: {shown.exam(exam_id).name}",
    )


def _outcomes_of(other: Workspace, exam_id: str, ours: Workspace, profile: Profile) -> pd.DataFrame:
    """Another course's outcomes by our thresholds, under our names. A skill is followed through renames."""
    pass_marks = other.exam(exam_id).thresholds.question_pass_marks
    table = assess_outcomes(
        other.profile(exam_id, thresholds=replace(profile.thresholds, question_pass_marks=pass_marks))
    )
    skills, titles = list_skills(ours.course), ours.skill_titles()
    names = {
        theirs: titles[skills[key].name] for theirs, key in known_skills(ours.course, table.index).items()
    }
    table = table.loc[list(names)].rename(names)
    # Two of theirs that we have merged are no measure of the one.
    return table[~table.index.duplicated(keep=False)]


def _known(roster: Roster, uploads: tuple[tuple[str, Marks], ...]) -> pd.DataFrame:
    rows = pd.concat(
        marks.students.reindex(columns=ACCOUNTS).set_axis(
            roster.rows[exam_id]["student"][marks.students.index]
        )
        for exam_id, marks in uploads
    )
    accounts = rows.astype(str).replace("", None).groupby(level=0).last()
    return roster.students.join(accounts).fillna("")
