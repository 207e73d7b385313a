"""Where a course's parts meet: what packs are made from, the passage for each question, and coverage."""

from collections import defaultdict
from collections.abc import Mapping

import pandas as pd

from eduanalytics.course import Course
from eduanalytics.course.records import answers, entered
from eduanalytics.course.records.exams import Exam, load_exams
from eduanalytics.course.records.quizzes import QUIZZES
from eduanalytics.course.records.readings import READINGS
from eduanalytics.course.records.skills import SKILLS, Skill, list_skills
from eduanalytics.study import Materials, Quiz, bank_lattice, link_questions, skill_coverage
from eduanalytics.study.coverage import BankLattice
from eduanalytics.study.graded import same_question
from eduanalytics.study.practice import ProblemIndex
from eduanalytics.study.relevance import PassageIndex
from eduanalytics.text.meaning import Embedding, words_alone
from eduanalytics.text.progress import Progress, unwatched
from eduanalytics.topics import Bank
from eduanalytics.workspace import Workspace, readings, topics, vectors


def parts_needed(workspace: Workspace) -> list[vectors.Part]:
    """Those whose meaning `materials` waits for. A bank with a problem for every skill needs none."""
    parts: list[vectors.Part] = ["readings"] * bool(workspace.course.items(READINGS))
    if problems := topics.view(Workspace(workspace.course)):
        tags = workspace.cached(_tags_in, problems.bank, keep=1)
        if any(skill.name not in tags for skill in list_skills(workspace.course).values()):
            parts.append("bank")
    return parts


def materials(workspace: Workspace, progress: Progress = unwatched, *, with_bank: bool = True) -> Materials:
    """The real readings and problems, indexed once. It waits for any that are still being read for meaning."""
    course, cached, passages, problems = workspace.course, workspace.cached, None, None
    # Apart, so that tagging a problem does not index the readings again.
    if collection := readings.real_collection(workspace):
        passages = cached(PassageIndex, collection, vectors.awaited(workspace, "readings", progress), keep=1)
    if with_bank and (view := topics.view(Workspace(course))):
        meaning = vectors.awaited(workspace, "bank", progress) if "bank" in parts_needed(workspace) else None
        problems = cached(_indexed, view.bank, meaning, keep=1)
    known = course.items(SKILLS), load_exams(course), course.items(QUIZZES)
    return cached(_together, passages, problems, *known, keep=2)


def links(workspace: Workspace, exam: Exam, progress: Progress = unwatched) -> pd.DataFrame:
    """`link_questions` for an exam, as it may be shown."""
    real = Workspace(workspace.course).exam(exam.id)
    found = workspace.cached(_links, materials(workspace, progress, with_bank=False), real)
    labels = dict(zip(real.marks.possible.index, workspace.exam(exam.id).marks.possible.index, strict=True))
    return found.map(workspace.mask.text).rename(index=labels)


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


def question_in(course: Course, question_id: str, exam: Exam) -> str | None:
    """The exam's question that a written one is. One that holds another's points is never it."""
    taken = course.items(entered.ENTERED, owner=exam.id)
    found = same_question(answers.load_question(course, question_id), exam.marks.earned.columns, exam.texts)
    return entered.entered_from(course, exam.id, question_id) or (None if found in taken else found)


def _skill_tables(
    every_exam: tuple[Exam, ...], titles: tuple[tuple[str, str], ...]
) -> tuple[pd.DataFrame, ...]:
    return tuple(exam.skill_table().rename(columns=dict(titles)) for exam in every_exam)


def _tags_in(bank: Bank) -> set[str]:
    return set().union(*bank.skills)


def _indexed(bank: Bank, meaning: Embedding | None) -> ProblemIndex:
    return ProblemIndex(bank, lambda _: meaning or words_alone(len(bank), "too many"))


def _links(materials: Materials, exam: Exam) -> pd.DataFrame:
    found = link_questions(materials, exam.texts, exam.tag_names)
    return found.reindex(exam.marks.possible.index).dropna()


def _together(
    passages: PassageIndex | None,
    problems: ProblemIndex | None,
    skills: Mapping[str, Skill],
    every_exam: tuple[Exam, ...],
    quizzes: Mapping[str, Quiz],
) -> Materials:
    questions = defaultdict(list)
    for exam in every_exam:
        texts = exam.texts
        for label, names in exam.tag_names.items():
            for name in names if texts.get(label) else ():
                questions[name].append(texts[label])
    return Materials(
        passages,
        problems,
        {skill.name: skill.description for skill in skills.values() if not skill.merged_into},
        (
            *(text for exam in every_exam for text in exam.texts.values()),
            *(question.text for quiz in quizzes.values() for question in quiz.questions),
        ),
        dict(questions),
    )
