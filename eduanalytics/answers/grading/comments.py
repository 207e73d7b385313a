"""Comments, where they were given, and the points that follow. None of it depends on the segmentation."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import pandas as pd

from eduanalytics.answers.questions import Question
from eduanalytics.errors import InputError


@dataclass(frozen=True)
class Comment:
    """Feedback that is written once and given wherever it applies. Its points may be negative."""

    text: str
    points: float = 0.0

    def __post_init__(self) -> None:
        if not math.isfinite(self.points):
            raise InputError("A comment's points must be a number.", "Type one, such as 0 or 1.5.")


NO_COMMENT = ""
"""The id of the comment that every question has: read, with nothing to say and no points."""


@dataclass(frozen=True)
class Feedback:
    """A comment, by id, on `answer[start:end]`. `quote` and `digest` record the text that it was given on."""

    student: str
    start: int
    end: int
    comment: str
    quote: str
    digest: str

    @classmethod
    def on(cls, question: Question, student: str, start: int, end: int, comment: str) -> Self:
        """Feedback on a stretch of the student's present answer."""
        text = question.answers.get(student)
        if text is None or not 0 <= start <= end <= len(text):
            raise InputError("That text is not in the student's answer.", "Choose the segment again.")
        return cls(student, start, end, comment, text[start:end], digest_of(text))


@dataclass(frozen=True)
class Passage:
    """A stretch of an answer, with its comment if it has one."""

    text: str
    comment: Comment | None = None


@dataclass(frozen=True)
class MarkedAnswer:
    """One student's answer as they get it back. The passages, joined, are exactly what they wrote.

    `points` is None until all of the answer has been graded.
    """

    label: str
    question: str
    passages: tuple[Passage, ...]
    points: float | None
    possible: float | None


@dataclass(frozen=True, eq=False)
class Grading:
    """The feedback that has been accepted on one question. Suggestions are never part of it.

    >>> question = Question("Q1", {"ann": "It is cold. It is brittle.", "bo": "It is cold. So?"}, possible=4)
    >>> given = [("ann", 0, 11, "c"), ("ann", 12, 26, "c"), ("bo", 0, 11, "c")]
    >>> grading = Grading(question, {"c": Comment("Yes.", 1)}, [Feedback.on(question, *one) for one in given])
    >>> grading.points().to_dict(), grading.points_so_far("bo")
    ({'ann': 2.0, 'bo': nan}, 1.0)
    """

    question: Question
    comments: Mapping[str, Comment]
    feedback: Collection[Feedback]

    def comment(self, comment_id: str) -> Comment:
        return Comment("") if comment_id == NO_COMMENT else self.comments[comment_id]

    @cached_property
    def current(self) -> dict[str, list[Feedback]]:
        """By student and in order, the feedback on answers that still read as they did."""
        by_student = defaultdict(list)
        for given in self.feedback:
            by_student[given.student].append(given)
        current = {}
        for student, own in by_student.items():
            digest = digest_of(self.question.answers[student])
            if valid := [given for given in own if given.digest == digest]:
                current[student] = sorted(valid, key=lambda given: given.start)
        return current

    @cached_property
    def outdated(self) -> list[Feedback]:
        """Feedback on answers that have since changed. It is kept for review, and earns nothing."""
        return [given for given in self.feedback if given not in self.current.get(given.student, ())]

    @cached_property
    def finished(self) -> frozenset[str]:
        """The students whose feedback covers all of their answer."""
        return frozenset(
            student
            for student, own in self.current.items()
            if _is_covered(self.question.answers[student], own)
        )

    def points_so_far(self, student: str) -> float:
        """The sum of a student's comments, kept between 0 and the question's maximum."""
        total = math.fsum(self.comment(given.comment).points for given in self.current.get(student, ()))
        return round(min(max(total, 0.0), self.question.possible or math.inf), 6)

    def points(self) -> pd.Series:
        """Each student's points, or NaN while any of their answer is ungraded."""
        points = {student: self.points_so_far(student) for student in self.finished}
        return pd.Series(points, list(self.question.answers), float, self.question.label)

    def marked_answer(self, student: str) -> MarkedAnswer:
        """A student's answer with the comments that say or score something."""
        text, passages, done = self.question.answers[student], [], 0
        for given in self.current.get(student, ()):
            if given.comment != NO_COMMENT:
                passages += [
                    Passage(text[done : given.start]),
                    Passage(given.quote, self.comment(given.comment)),
                ]
                done = given.end
        passages.append(Passage(text[done:]))
        return MarkedAnswer(
            self.question.label,
            self.question.text,
            tuple(passage for passage in passages if passage.text or passage.comment),
            self.points_so_far(student) if student in self.finished else None,
            self.question.possible,
        )


def digest_of(text: str) -> str:
    """A short fingerprint, by which a changed answer is noticed."""
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).hexdigest()


def _is_covered(text: str, feedback: list[Feedback]) -> bool:
    starts, ends = [given.start for given in feedback], [given.end for given in feedback]
    return not any(
        text[end:start].strip() for end, start in zip([0, *ends], [*starts, len(text)], strict=True)
    )
