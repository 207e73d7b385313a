"""Follow-up quizzes, and knowing their marks when those are uploaded."""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.course.records.skills import SKILLS, skill_ids, skill_names
from eduanalytics.course.storage.store import Course, Record, checked_name
from eduanalytics.errors import InputError
from eduanalytics.study.quiz import Quiz
from eduanalytics.text.folding import fold
from eduanalytics.topics import plain_text

QUIZZES = Record[Quiz]("quizzes.quiz", Quiz)  # by id, with skill ids for names

# Exports cut long questions short, and lose their formulas.
_COMPARED_WORDS, _SAME_WORDING = 40, 0.8


def load_quizzes(course: Course) -> dict[str, Quiz]:
    """By id, the earliest first, with skills by name."""
    names = skill_names(course.items(SKILLS))
    return {key: with_skills(quiz, names) for key, quiz in course.items(QUIZZES).items()}


def save_quiz(course: Course, quiz_id: str, quiz: Quiz) -> None:
    """Save a quiz whose skills are names. A title that another quiz has is numbered."""
    title = wanted = checked_name(quiz.title, "quiz")
    if not all(plain_text(question.text).strip() for question in quiz.questions):
        raise InputError("The question has no wording.", "Type one, or remove the question.")
    with course.transaction():
        taken = [other.title for key, other in course.items(QUIZZES).items() if key != quiz_id]
        for number in range(2, len(taken) + 2):
            title = f"{wanted} ({number})" if title in taken else title
        ids = skill_ids(course, (skill for question in quiz.questions for skill in question.skills))
        course.put(QUIZZES, replace(with_skills(quiz, ids), title=title), key=quiz_id)


def remove_quiz(course: Course, quiz_id: str) -> None:
    course.remove(QUIZZES, key=quiz_id)


def with_skills(quiz: Quiz, renamed: dict[str, str]) -> Quiz:
    """With each skill as `renamed` has it, and without those that it lacks."""
    questions = (
        replace(each, skills=tuple(dict.fromkeys(renamed[s] for s in each.skills if s in renamed)))
        for each in quiz.questions
    )
    return replace(quiz, questions=tuple(questions))


def candidates(course: Course, exam: Exam) -> dict[str, Quiz]:
    """The quizzes that an exam may be, the latest first."""
    saved = reversed(list(course.items(QUIZZES).items()))
    return {key: quiz for key, quiz in saved if _by_wording(quiz, exam) or _by_order(quiz, exam)}


def take_if_same(course: Course, exam_id: str) -> None:
    """Tag a new exam that surely is a quiz: it has its wording, or its title and its number of questions."""
    exam = exams.load_exam(course, exam_id)
    name = f" {' '.join(_words(exam.name))} "
    fits = {
        key: (len(_by_wording(quiz, exam)), len(quiz.title) * (f" {' '.join(_words(quiz.title))} " in name))
        for key, quiz in candidates(course, exam).items()
    }
    if fits and any(fits[best := max(fits, key=fits.__getitem__)]):
        take(course, exam_id, best)


def take(course: Course, exam_id: str, quiz_id: str) -> None:
    """Give an exam's questions a quiz's tags and wording. Those that they have stay."""
    with course.transaction():
        exam, quiz = exams.load_exam(course, exam_id), course.get(QUIZZES, key=quiz_id)
        if quiz is None or not (pairs := _by_wording(quiz, exam) or _by_order(quiz, exam)):
            raise InputError("That quiz has been changed or removed.", "Choose it again.")
        for label, position in pairs.items():
            question = quiz.questions[position]
            if label not in exam.tag_names:
                course.put(exams.TAGS, question.skills, key=label, owner=exam_id)
            if not exam.texts.get(label):
                exams.set_question_text(course, exam_id, label, plain_text(question.text))


def _by_order(quiz: Quiz, exam: Exam) -> dict[str, int]:
    labels = exam.marks.possible.index
    return dict(zip(labels, range(len(labels)), strict=True)) if len(labels) == len(quiz.questions) else {}


def _by_wording(quiz: Quiz, exam: Exam) -> dict[str, int]:
    """Each of the exam's labels with its question's position in the quiz. Empty unless most of both are paired."""
    labels, texts = exam.marks.possible.index, exam.texts
    if len(labels) > 2 * len(quiz.questions):
        return {}
    asked = [_words(plain_text(question.text)) for question in quiz.questions]
    worded = {label: _words(plain_text(texts.get(label, "")))[:_COMPARED_WORDS] for label in labels}
    likeness = {
        (label, position): SequenceMatcher(None, words, own[: len(words)]).ratio()
        for label, words in worded.items()
        for position, own in enumerate(asked)
        if words
    }
    pairs: dict[str, int] = {}
    for label, position in sorted(likeness, key=lambda pair: -likeness[pair]):
        if (
            likeness[label, position] >= _SAME_WORDING
            and label not in pairs
            and position not in pairs.values()
        ):
            pairs[label] = position
    return pairs if 2 * len(pairs) > max(len(labels), len(asked)) else {}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))
