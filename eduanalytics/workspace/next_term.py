"""A course for next term: all that the instructor made, and none of the students."""

from collections import Counter
from dataclasses import replace

from eduanalytics.answers import Comment
from eduanalytics.course.records import answers, exams, feedback, waiting
from eduanalytics.course.storage.store import Course
from eduanalytics.workspace.mask import Mask, names_in

# A list of what is kept, so that a record added later is left out until someone has thought about it.
_KEPT = (
    "skills.",
    "bank.",
    "readings.",
    "meaning.",
    "packs.",
    "quizzes.",
    "outcomes.",
    waiting.WAITING.name,
    answers.WAITING.name,
)


def next_term(course: Course, name: str) -> Course:
    """The skills, bank and readings, with each exam's tags and each written question's rubric left waiting.

    What this course had waiting and did not use goes on waiting.
    """
    old = course.copy()
    new, mask = old.copy(_KEPT), Mask(names_in(old))
    with new.transaction():
        new.rename(name)
        exams.keep_thresholds(new, exams.ALL_EVIDENCE, exams.kept_thresholds(old, exams.ALL_EVIDENCE))
        exams.set_min_questions(new, exams.ALL_EVIDENCE, exams.min_questions(old, exams.ALL_EVIDENCE))
        for exam in exams.load_exams(old):
            if used := old.get(waiting.TAKEN_FROM, owner=exam.id):
                new.remove(waiting.WAITING, key=used)
            if exam.is_tagged:
                shown = replace(exam, name=mask.title(exam.name, "Exam"))
                new.put(waiting.WAITING, waiting.without_students(shown), key=exam.id)
        for question_id, setup in answers.list_questions(old).items():
            if used := answers.find_waiting(old, setup.label, setup.text):
                new.remove(answers.WAITING, key=used)
            new.put(answers.WAITING, answers.Waiting(setup, _rubric(old, question_id, mask)), key=question_id)
    return new.copy()


def _rubric(course: Course, question_id: str, mask: Mask) -> dict[str, Comment]:
    """A question's items, with no student's name. One that has a name and at most one use was a personal remark."""
    grading = feedback.load_grading(course, question_id)
    given = {(each.student, each.comment) for each in grading.feedback}
    given |= {(student, item) for student, grade in grading.grades.items() for item in grade.items}
    uses = Counter(item for _, item in given)
    return {
        key: replace(item, text=mask.text(item.text))
        for key, item in grading.comments.items()
        if uses[key] > 1 or not mask.hides(item.text)
    }
