"""A rubric's items, where they were given, and the points that follow. None of it depends on the segmentation."""

import hashlib
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import pandas as pd

from eduanalytics.answers.questions import Question
from eduanalytics.answers.segmenting.pieces import Segment
from eduanalytics.errors import InputError

_POINTS = re.compile(r"(?:\+|(?P<minus>[-−–]))?(?P<number>\d{1,6}(?:\.\d*)?|\.\d+)(?:/(?P<parts>[1-9]\d?))?")


@dataclass(frozen=True)
class Comment:
    """An item of a rubric: feedback that is written once and given wherever it applies. Its points may be negative."""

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
class Grade:
    """That an answer has been graded, when it read `text`. Items on its segments are `Feedback`.

    Attributes:
        items: The ids of those given to it as a whole.
        accepted: Whether it was a suggestion.
        foreseen: Whether the suggestion had these points, where the answer was graded alone and had one.
        reviewed: Whether it has had a second look, which clears it from Review.
        together: Whether it came from giving items to many answers at once, so that nobody read it whole.
    """

    text: str
    items: tuple[str, ...] = ()
    grader: str = ""
    accepted: bool = False
    foreseen: bool | None = None
    reviewed: bool = False
    together: bool = False


@dataclass(frozen=True)
class Tick:
    """An item, by id, on a segment or else on the whole answer."""

    item: str
    segment: Segment | None = None


@dataclass(frozen=True)
class Decision:
    """All that a grader gives an answer that reads `text`. The last three are as in `Grade`."""

    student: str
    text: str
    ticks: tuple[Tick, ...] = ()
    grader: str = ""
    accepted: bool = False
    foreseen: bool | None = None


@dataclass(frozen=True)
class Passage:
    """A stretch of an answer, with its comment if it has one."""

    text: str
    comment: Comment | None = None


@dataclass(frozen=True)
class MarkedAnswer:
    """One student's answer as they get it back. The passages, joined, are exactly what they wrote.

    `points` is None until the answer has been graded. `comments` are those on it as a whole.
    """

    label: str
    question: str
    passages: tuple[Passage, ...]
    points: float | None
    possible: float | None
    comments: tuple[Comment, ...] = ()


@dataclass(frozen=True, eq=False)
class Grading:
    """What has been given on one question. Suggestions are never part of it.

    Attributes:
        comments: The rubric's items, by id.
        grades: By student.
        start: The points of an answer with no item.

    >>> question = Question("Q1", {"ann": "It is cold.", "bo": "It is cold. So?"}, possible=4)
    >>> on_a_segment, whole = Feedback.on(question, "bo", 0, 11, "c"), Grade("It is cold.", ("c",))
    >>> grading = Grading(question, {"c": Comment("Yes.", 1)}, [on_a_segment], {"ann": whole})
    >>> grading.points().to_dict(), grading.points_so_far("bo")
    ({'ann': 1.0, 'bo': nan}, 1.0)
    """

    question: Question
    comments: Mapping[str, Comment]
    feedback: Collection[Feedback]
    grades: Mapping[str, Grade] = field(default_factory=dict)
    start: float = 0.0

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
    def graded(self) -> dict[str, Grade]:
        """The grades of answers that still read as they did."""
        answers = self.question.answers
        return {student: grade for student, grade in self.grades.items() if grade.text == answers[student]}

    @cached_property
    def changed(self) -> list[str]:
        """The students whose answers have changed since they were given something."""
        regraded = (student for student in self.grades if student not in self.graded)
        return list(dict.fromkeys([*regraded, *(given.student for given in self.outdated)]))

    @cached_property
    def finished(self) -> dict[str, float]:
        """The points of each student who has a grade, or feedback that covers all of their answer."""
        covered = (
            student
            for student, own in self.current.items()
            if student not in self.graded and _is_covered(self.question.answers[student], own)
        )
        return {student: self.points_so_far(student) for student in (*covered, *self.graded)}

    @cached_property
    def judged(self) -> dict[str, float]:
        """Of those, the answers that a grader has weighed whole."""
        together = {student for student, grade in self.graded.items() if grade.together}
        return {student: points for student, points in self.finished.items() if student not in together}

    @cached_property
    def foreseen(self) -> tuple[int, int]:
        """Of the answers graded one by one that had a suggestion: how many got its points, and their number."""
        outcomes = [grade.foreseen for grade in self.graded.values() if grade.foreseen is not None]
        return sum(outcomes), len(outcomes)

    @cached_property
    def can_switch_start(self) -> bool:
        """Whether the grades so far make sense from the other end: full marks in place of none, or the reverse."""
        sign = 1 if self.start else -1
        return all(
            items and all(sign * self.comment(item).points >= 0 for item in items)
            for items in set(map(self.items_of, self.finished))
        )

    def has_any(self, student: str) -> bool:
        return student in self.graded or student in self.current

    def items_of(self, student: str) -> tuple[str, ...]:
        whole = self.graded[student].items if student in self.graded else ()
        if student not in self.current:
            return whole
        return (*whole, *(given.comment for given in self.current[student] if given.comment != NO_COMMENT))

    def ticks_of(self, student: str) -> tuple[Tick, ...]:
        whole = self.graded[student].items if student in self.graded else ()
        placed = (Tick(one.comment, Segment(one.start, one.end)) for one in self.current.get(student, ()))
        return (*map(Tick, whole), *(tick for tick in placed if tick.item != NO_COMMENT))

    def total(self, items: Iterable[str]) -> float:
        """The points of an answer with these items, kept between 0 and the question's maximum."""
        if (items := tuple(items)) not in self._totals:
            total = self.start + math.fsum(self.comment(item).points for item in items)
            self._totals[items] = round(min(max(total, 0.0), self.question.possible or math.inf), 6)
        return self._totals[items]

    def points_so_far(self, student: str) -> float:
        return self.total(self.items_of(student))

    def points(self) -> pd.Series:
        """Each student's points, or NaN until their answer is graded."""
        return pd.Series(self.finished, list(self.question.answers), float, self.question.label)

    def marked_answer(self, student: str) -> MarkedAnswer:
        """A student's answer with its items. A segment's second item is on an empty passage after it."""
        text, passages, done, ticks = self.question.answers[student], [], 0, self.ticks_of(student)
        for tick in ticks:
            if tick.segment:
                start, end = max(tick.segment.start, done), tick.segment.end
                passages += [Passage(text[done:start]), Passage(text[start:end], self.comment(tick.item))]
                done = end
        passages.append(Passage(text[done:]))
        return MarkedAnswer(
            self.question.label,
            self.question.text,
            tuple(passage for passage in passages if passage.text or passage.comment),
            self.finished.get(student),
            self.question.possible,
            tuple(self.comment(tick.item) for tick in ticks if not tick.segment),
        )

    @cached_property
    def _totals(self) -> dict[tuple[str, ...], float]:
        return {}


def read_points(typed: str) -> float:
    """Points as people type them. Nothing is 0.

    >>> [read_points(typed) for typed in ("0,5", " −1.5 ", "+2", "1/4", "")]
    [0.5, -1.5, 2.0, 0.25, 0.0]
    """
    found = _POINTS.fullmatch(typed.strip().replace(",", ".") or "0")
    if not found:
        raise InputError(
            f"“{typed.strip()}” is not a number of points.", "Type one such as 2, 0.5, 0,5 or -1."
        )
    return (-1 if found["minus"] else 1) * float(found["number"]) / int(found["parts"] or 1) + 0.0


def digest_of(text: str) -> str:
    """A short fingerprint, by which a changed answer is noticed."""
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).hexdigest()


def _is_covered(text: str, feedback: list[Feedback]) -> bool:
    starts, ends = [given.start for given in feedback], [given.end for given in feedback]
    return not any(
        text[end:start].strip() for end, start in zip([0, *ends], [*starts, len(text)], strict=True)
    )
