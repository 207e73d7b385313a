"""Grading decisions on written answers."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from eduanalytics.answers import Comment, Excerpt, Feedback, Grading, MarkedAnswer
from eduanalytics.answers.grading.comments import NO_COMMENT, digest_of
from eduanalytics.course.records.answers import COMMENTS, list_questions, load_question
from eduanalytics.course.records.roster import load_roster
from eduanalytics.course.storage.store import Course, Record
from eduanalytics.errors import InputError


@dataclass(frozen=True)
class HandCuts:
    """Where a student's segments start, as set by hand on the text with this digest."""

    digest: str
    starts: tuple[int, ...]


# Each has a question's id as its owner.
FEEDBACK = Record[Feedback]("answers.feedback", Feedback)  # by text, offset and student
CUTS = Record[HandCuts]("answers.cuts", HandCuts)  # by student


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
        grading = load_grading(course, question_id)
        if isinstance(comment, Comment):
            known = {Comment(""): NO_COMMENT} | {same: key for key, same in grading.comments.items()}
            comment_id = known.get(comment, secrets.token_hex(4))
            if comment not in known:
                course.put(COMMENTS, comment, key=comment_id, owner=question_id)
        else:
            comment_id = _existing(grading, comment)
        for student, start, end, text in excerpts:
            given = Feedback.on(grading.question, student, start, end, comment_id)
            if given.quote != text:
                raise InputError("This answer has just changed.", "Read it again before you grade it.")
            own = grading.current.get(student, ())
            withdraw(course, question_id, (old for old in own if old.start < end and start < old.end))
            course.put(FEEDBACK, given, key=_key(given), owner=question_id)


def withdraw(course: Course, question_id: str, feedback: Iterable[Feedback]) -> None:
    """Take feedback off its text. The comments stay, for use elsewhere."""
    with course.transaction():
        for given in feedback:
            course.remove(FEEDBACK, key=_key(given), owner=question_id)


def edit_comment(course: Course, question_id: str, comment_id: str, **fields: Any) -> None:
    """Change a comment's `text` or `points` everywhere it has been given."""
    with course.transaction():
        grading = load_grading(course, question_id)
        comment = replace(grading.comment(_existing(grading, comment_id)), **fields)
        course.put(COMMENTS, comment, key=comment_id, owner=question_id)


def delete_comment(course: Course, question_id: str, comment_id: str) -> None:
    """Delete a comment, which leaves the segments that had it ungraded."""
    with course.transaction():
        everything = course.items(FEEDBACK, owner=question_id).values()
        withdraw(course, question_id, (given for given in everything if given.comment == comment_id))
        course.remove(COMMENTS, key=comment_id, owner=question_id)


def set_cuts(course: Course, question_id: str, student: str, starts: Iterable[int] | None) -> None:
    """Start a student's segments at these offsets, whatever the method. None returns to the method's."""
    if starts is None:
        course.remove(CUTS, key=student, owner=question_id)
    else:
        digest = digest_of(load_question(course, question_id).answers[student])
        course.put(CUTS, HandCuts(digest, tuple(sorted(set(starts)))), key=student, owner=question_id)


def _existing(grading: Grading, comment_id: str) -> str:
    if comment_id != NO_COMMENT and comment_id not in grading.comments:
        raise InputError("That comment has been deleted.", "Choose another, or write it again.")
    return comment_id


def _key(feedback: Feedback) -> str:
    return f"{feedback.digest} {feedback.start} {feedback.student}"
