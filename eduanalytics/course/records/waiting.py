"""An earlier term's exams, without their students, waiting for this term's marks."""

import re
from dataclasses import dataclass, replace

from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.course.storage.store import Course, Record
from eduanalytics.errors import InputError
from eduanalytics.readers.marks.carrying import same_questions
from eduanalytics.readers.marks.report import Question
from eduanalytics.skills.thresholds import Thresholds
from eduanalytics.text.folding import fold

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


@dataclass(frozen=True)
class WaitingExam:
    """`possible` has every question. `texts` and `tags` (skill ids) are by its labels."""

    name: str
    possible: dict[str, float]
    texts: dict[str, str]
    tags: dict[str, tuple[str, ...]]
    thresholds: Thresholds
    min_questions: int
    weight: float


WAITING = Record[WaitingExam]("waiting.exam", WaitingExam)  # by the id that it had
TAKEN_FROM = Record[str]("waiting.taken", str)  # an id in WAITING, with the exam that took it as owner


def without_students(exam: Exam) -> WaitingExam:
    possible = {question: float(maximum) for question, maximum in exam.marks.possible.items()}
    return WaitingExam(
        exam.name, possible, exam.texts, dict(exam.tags), exam.thresholds, exam.min_questions, exam.weight
    )


def candidates(course: Course, exam: Exam) -> dict[str, WaitingExam]:
    """The waiting exams that have a tag for any of an exam's questions, the likeliest first."""
    fits = {}
    for key, old in course.items(WAITING).items():
        pairs = _pairs(old, exam)
        if any(map(old.tags.get, pairs)):
            is_namesake = _undated(old.name) == _undated(exam.name)
            fits[key] = (is_namesake, len(pairs) / max(len(old.possible), len(exam.marks.possible)))
    return {key: course.items(WAITING)[key] for key in sorted(fits, key=fits.__getitem__, reverse=True)}


def take_if_same(course: Course, exam_id: str) -> None:
    """Give a new exam the tags of the one waiting exam that it surely is."""
    exam = exams.load_exam(course, exam_id)
    same = [key for key, old in course.items(WAITING).items() if _is_same(old, exam)]
    if len(same) > 1:
        same = [key for key in same if _undated(course.items(WAITING)[key].name) == _undated(exam.name)]
    if len(same) == 1:
        take(course, exam_id, same[0])


def take(course: Course, exam_id: str, waiting_id: str) -> None:
    """Give an exam a waiting one's tags, wording and settings. Tags and wording that it has stay."""
    with course.transaction():
        exam, old = exams.load_exam(course, exam_id), course.get(WAITING, key=waiting_id)
        if old is None:
            raise InputError("That exam is no longer waiting.", "Choose another.")
        pairs = _pairs(old, exam)
        for was, question in pairs.items():
            if was in old.tags and question not in exam.tag_names:
                course.put(exams.TAGS, old.tags[was], key=question, owner=exam_id)
            if old.texts.get(was) and not exam.texts.get(question):
                exams.set_question_text(course, exam_id, question, old.texts[was])
        pass_marks = {pairs[q]: mark for q, mark in old.thresholds.question_pass_marks.items() if q in pairs}
        exams.keep_thresholds(course, exam_id, replace(old.thresholds, question_pass_marks=pass_marks))
        exams.set_min_questions(course, exam_id, old.min_questions)
        exams.set_weight(course, exam_id, old.weight)
        course.put(TAKEN_FROM, waiting_id, owner=exam_id)


def _pairs(old: WaitingExam, exam: Exam) -> dict[str, str]:
    """The new label of each old question. Two that are worded differently are not paired for their label."""

    def questions(labels: list[str], texts: dict[str, str], side: str) -> list[Question]:
        return [Question(q, texts.get(q, ""), id=side + q if texts.get(q) else "") for q in labels]

    return same_questions(
        questions(list(old.possible), old.texts, "old"),
        questions(list(exam.marks.possible.index), exam.texts, "new"),
    )


def _is_same(old: WaitingExam, exam: Exam) -> bool:
    """Mostly the same wording, or the same name, labels and maxima. Labels alone prove nothing: every quiz has a Q1."""
    pairs, texts = _pairs(old, exam), exam.texts
    worded = sum(bool(old.texts.get(was) and texts.get(question)) for was, question in pairs.items())
    maxima = {pairs.get(question): maximum for question, maximum in old.possible.items()}
    return 2 * worded > len(exam.marks.possible) or (
        _undated(old.name) == _undated(exam.name) and maxima == exam.marks.possible.to_dict()
    )


def _undated(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", _YEAR.sub(" ", fold(name)))
