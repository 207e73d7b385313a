"""Drawing a follow-up quiz from a course's bank, and showing it under the mask."""

from collections.abc import Sequence
from dataclasses import replace

from eduanalytics.course.records.quizzes import with_skills
from eduanalytics.study.quiz import Quiz, QuizQuestion, draw_quiz, questions_on
from eduanalytics.workspace import Workspace, packs, study

_SPARE = 5


def draw(workspace: Workspace, skills: Sequence[str], size: int, title: str) -> Quiz:
    """A quiz on skills given by their real names, to be saved with `save_quiz`."""
    return draw_quiz(study.materials(workspace), skills, size, title, practised(workspace))


def practised(workspace: Workspace) -> list[str]:
    """The problems that students get in their packs, with the answers."""
    return [problem.text for pack in packs.approved_packs(workspace).values() for problem in pack.problems]


def spare(
    workspace: Workspace, quiz: Quiz, skill: str, turned_down: Sequence[str] = ()
) -> list[QuizQuestion]:
    """The next best questions on a skill. Those in a pack are offered only for want of others."""
    materials, taken = study.materials(workspace), [*(each.text for each in quiz.questions), *turned_down]
    if materials.problems:
        # A question that has been reworded is still its problem.
        bank, sources = materials.problems.bank, {each.source for each in quiz.questions}
        taken += [text for name, text in zip(bank.ids, bank.texts, strict=True) if name in sources]
    return questions_on(materials, skill, _SPARE, [*taken, *practised(workspace)]) or questions_on(
        materials, skill, _SPARE, taken
    )


def shown(workspace: Workspace, quiz: Quiz) -> Quiz:
    mask = workspace.mask
    questions = (
        replace(each, text=mask.text(each.text), answer=mask.text(each.answer), source=mask.text(each.source))
        for each in quiz.questions
    )
    return with_skills(Quiz(mask.title(quiz.title, "Quiz"), tuple(questions)), workspace.skill_titles())
