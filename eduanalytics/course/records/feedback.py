"""Grading decisions on written answers. Each is saved as it is made, and can be undone."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from eduanalytics.answers import Comment, Excerpt, Feedback, Grading, MarkedAnswer
from eduanalytics.answers.grading.comments import NO_COMMENT, digest_of
from eduanalytics.course.records.answers import list_questions, load_question
from eduanalytics.course.records.roster import load_roster
from eduanalytics.course.storage.store import Course, Record
from eduanalytics.errors import InputError
from eduanalytics.text.phrasing import counted

T = TypeVar("T")

UNDO_STEPS = 100


@dataclass(frozen=True)
class HandCuts:
    """Where a student's segments start, as set by hand on the text with this digest."""

    digest: str
    starts: tuple[int, ...]


@dataclass(frozen=True)
class Change:
    """Values to save, by key. None removes one."""

    description: str
    comments: dict[str, Comment | None] = field(default_factory=dict)
    feedback: dict[str, Feedback | None] = field(default_factory=dict)
    cuts: dict[str, HandCuts | None] = field(default_factory=dict)


# Each has a question's id as its owner.
COMMENTS = Record[Comment]("answers.comment", Comment)  # by id
FEEDBACK = Record[Feedback]("answers.feedback", Feedback)  # by text, offset and student
CUTS = Record[HandCuts]("answers.cuts", HandCuts)  # by student
UNDO = Record[Change]("answers.undo", Change)  # what reverses each of the latest changes


def load_grading(course: Course, question_id: str) -> Grading:
    comments, feedback = course.items(COMMENTS, owner=question_id), course.items(FEEDBACK, owner=question_id)
    return Grading(load_question(course, question_id), comments, feedback.values())


def load_cuts(course: Course, question_id: str) -> dict[str, tuple[int, ...]]:
    """The segment starts set by hand, for the students whose text is still as it was."""
    answers = load_question(course, question_id).answers
    return {
        student: cuts.starts
        for student, cuts in course.items(CUTS, owner=question_id).items()
        if cuts.digest == digest_of(answers[student])
    }


def feedback_by_student(
    course: Course, question_ids: Iterable[str] | None = None
) -> dict[str, list[MarkedAnswer]]:
    """Each student's answers that have any feedback, to these questions or to all, in their order.

    Students are labelled as in the roster's `students`.
    """
    question_ids = list_questions(course) if question_ids is None else question_ids
    roster, marked = load_roster(course), dict[str, list[MarkedAnswer]]()
    for question_id in question_ids:
        grading = load_grading(course, question_id)
        labels = roster.labels(question_id) if grading.current else {}
        for student in grading.current:
            marked.setdefault(labels[student], []).append(grading.marked_answer(student))
    return marked


def give(course: Course, question_id: str, excerpts: Iterable[Excerpt], comment: Comment | str) -> None:
    """Give segments a comment, by id or newly written, in place of any they have.

    A new comment that reads and scores as an existing one is that one.
    """
    with course.transaction():
        grading, excerpts = load_grading(course, question_id), list(excerpts)
        change = Change(f"grading {counted(len(excerpts), 'segment')}")
        if isinstance(comment, Comment):
            known = {Comment(""): NO_COMMENT} | {same: key for key, same in grading.comments.items()}
            comment_id = known.get(comment, secrets.token_hex(4))
            change.comments.update({} if comment in known else {comment_id: comment})
        else:
            comment_id = _existing(grading, comment)
        for student, start, end, text in excerpts:
            given = Feedback.on(grading.question, student, start, end, comment_id)
            if given.quote != text:
                raise InputError("This answer has just changed.", "Read it again before you grade it.")
            overlapping = (
                old for old in grading.current.get(student, ()) if old.start < end and start < old.end
            )
            change.feedback.update(dict.fromkeys(map(_key, overlapping)) | {_key(given): given})
        _make(course, question_id, change)


def withdraw(course: Course, question_id: str, feedback: Iterable[Feedback]) -> None:
    """Take feedback off its text. The comments stay, for use elsewhere."""
    _make(course, question_id, Change("removing feedback", feedback=dict.fromkeys(map(_key, feedback))))


def edit_comment(course: Course, question_id: str, comment_id: str, comment: Comment) -> None:
    """Change a comment everywhere it has been given."""
    with course.transaction():
        comment_id = _existing(load_grading(course, question_id), comment_id)
        _make(course, question_id, Change("editing a comment", comments={comment_id: comment}))


def delete_comment(course: Course, question_id: str, comment_id: str) -> None:
    """Delete a comment, which leaves the segments that had it ungraded."""
    with course.transaction():
        uses = [
            key
            for key, given in course.items(FEEDBACK, owner=question_id).items()
            if given.comment == comment_id
        ]
        _make(course, question_id, Change("deleting a comment", {comment_id: None}, dict.fromkeys(uses)))


def set_cuts(course: Course, question_id: str, student: str, starts: Iterable[int] | None) -> None:
    """Start a student's segments at these offsets, whatever the method. None returns to the method's."""
    with course.transaction():
        text = load_question(course, question_id).answers[student]
        cuts = None if starts is None else HandCuts(digest_of(text), tuple(sorted(set(starts))))
        _make(course, question_id, Change("changing segments", cuts={student: cuts}))


def last_change(course: Course, question_id: str) -> str | None:
    """What `undo` would reverse, such as "grading 3 segments"."""
    steps = list(course.items(UNDO, owner=question_id).values())
    return steps[-1].description if steps else None


def undo(course: Course, question_id: str) -> None:
    """Reverse the question's latest change, if there is one."""
    with course.transaction():
        for key, reversal in list(course.items(UNDO, owner=question_id).items())[-1:]:
            _apply(course, question_id, reversal)
            course.remove(UNDO, key=key, owner=question_id)


def _make(course: Course, question_id: str, change: Change) -> None:
    with course.transaction():
        course.put(UNDO, _apply(course, question_id, change), key=secrets.token_hex(8), owner=question_id)
        for key in list(course.items(UNDO, owner=question_id))[:-UNDO_STEPS]:
            course.remove(UNDO, key=key, owner=question_id)


def _apply(course: Course, question_id: str, change: Change) -> Change:
    """Save a change, and return the one that reverses it."""
    return Change(
        change.description,
        _swap(course, COMMENTS, question_id, change.comments),
        _swap(course, FEEDBACK, question_id, change.feedback),
        _swap(course, CUTS, question_id, change.cuts),
    )


def _swap(
    course: Course, record: Record[T], owner: str, values: Mapping[str, T | None]
) -> dict[str, T | None]:
    before = course.items(record, owner=owner)
    for key, value in values.items():
        if value is None:
            course.remove(record, key=key, owner=owner)
        else:
            course.put(record, value, key=key, owner=owner)
    return {key: before.get(key) for key in values}


def _existing(grading: Grading, comment_id: str) -> str:
    if comment_id != NO_COMMENT and comment_id not in grading.comments:
        raise InputError("That comment has been deleted.", "Choose another, or write it again.")
    return comment_id


def _key(feedback: Feedback) -> str:
    return f"{feedback.digest} {feedback.start} {feedback.student}"
