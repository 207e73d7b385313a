"""Where a course's parts meet: study packs, coverage, and what they add to a student's sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from eduanalytics.course import Course
from eduanalytics.course.records import answers, entered, feedback
from eduanalytics.course.records.exams import Exam, load_exams
from eduanalytics.course.records.roster import load_roster
from eduanalytics.course.records.skills import SKILLS, Skill
from eduanalytics.reports.student_sheets import Extras
from eduanalytics.reports.study import sheet_extras
from eduanalytics.skills import Lattice
from eduanalytics.study import Materials, StudyPack, bank_lattice, gather, make_pack, skill_coverage
from eduanalytics.study.coverage import BankLattice
from eduanalytics.study.graded import same_question
from eduanalytics.workspace import Workspace, readings, topics


def materials(workspace: Workspace) -> Materials:
    """The real readings and problems, indexed once."""
    course, cached = workspace.course, workspace.cached
    bank = topics.view(Workspace(course))
    # Apart, so that tagging a problem does not index the readings again.
    passages = cached(gather, readings.real_collection(workspace), keep=2)
    problems = cached(gather, None, bank and bank.bank, keep=2)
    return cached(_together, passages, problems, course.items(SKILLS), load_exams(course), keep=1)


def pack(workspace: Workspace, skills: Sequence[str], words: int, problems: int) -> StudyPack:
    """The pack for some skills, given by their real names, as it may be shown."""
    found, mask = (
        workspace.cached(make_pack, materials(workspace), tuple(skills), words, problems),
        workspace.mask,
    )
    titles, hide = workspace.skill_titles(), mask.text
    return StudyPack(
        tuple(titles.get(skill, skill) for skill in found.skills),
        tuple(
            replace(s, text=hide(s.text), title=mask.title(s.title, "Reading"), heading=hide(s.heading))
            for s in found.sentences
        ),
        tuple(
            p._replace(id=hide(p.id), text=hide(p.text), skills=tuple(titles[skill] for skill in p.skills))
            for p in found.problems
        ),
        tuple(map(hide, found.notes)),
    )


def coverage(workspace: Workspace) -> pd.DataFrame:
    """As `skill_coverage`, by the names that are shown."""
    titles, tables = (
        workspace.skill_titles(),
        workspace.cached(_skill_tables, load_exams(workspace.course), ()),
    )
    return workspace.cached(skill_coverage, tuple(titles), tables, materials(workspace)).rename(index=titles)


def lattice_of_bank(workspace: Workspace) -> BankLattice | None:
    """None unless the course has a tagged problem."""
    if (problems := topics.view(workspace)) is None or not any(problems.bank.skills):
        return None
    tables = workspace.cached(
        _skill_tables, load_exams(workspace.course), tuple(workspace.skill_titles().items())
    )
    return workspace.cached(bank_lattice, problems.bank, tables)


def extras_for(course: Course, exam: Exam, lattice: Lattice) -> Extras:
    """Study packs, and the feedback on written questions, except those that belong to other exams."""
    every_exam = load_exams(course)
    wanted = [
        question_id
        for question_id in answers.list_questions(course)
        if any(question_in(course, question_id, part) for part in exam.parts or (exam,))
        or not any(question_in(course, question_id, other) for other in every_exam)
    ]
    own = feedback.feedback_by_student(course, wanted)
    if not exam.parts:
        own = {row: own[label] for row, label in load_roster(course).labels(exam.id).items() if label in own}
    return sheet_extras(lattice, materials(Workspace(course)), own)


def question_in(course: Course, question_id: str, exam: Exam) -> str | None:
    """The exam's question that a written one is. One that holds another's points is never it."""
    taken = course.items(entered.ENTERED, owner=exam.id)
    found = same_question(answers.load_question(course, question_id), exam.marks.earned.columns, exam.texts)
    return entered.entered_from(course, exam.id, question_id) or (None if found in taken else found)


def _skill_tables(
    every_exam: tuple[Exam, ...], titles: tuple[tuple[str, str], ...]
) -> tuple[pd.DataFrame, ...]:
    return tuple(exam.skill_table().rename(columns=dict(titles)) for exam in every_exam)


def _together(
    passages: Materials, problems: Materials, skills: Mapping[str, Skill], every_exam: tuple[Exam, ...]
) -> Materials:
    return replace(
        passages,
        problems=problems.problems,
        descriptions={skill.name: skill.description for skill in skills.values() if not skill.merged_into},
        exam_texts=tuple(text for exam in every_exam for text in exam.texts.values()),
    )
