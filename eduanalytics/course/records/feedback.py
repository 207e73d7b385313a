"""Grading decisions on written answers."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from eduanalytics.answers import Comment, Decision, Excerpt, Feedback, Grade, Grading, MarkedAnswer, Tick
from eduanalytics.answers.grading.comments import NO_COMMENT, digest_of
from eduanalytics.course.records.answers import COMMENTS, list_questions, load_question, load_setup
from eduanalytics.course.records.roster import load_roster
from eduanalytics.course.storage.store import Course, Record
from eduanalytics.errors import InputError


@dataclass(frozen=True)
class HandCuts:
    """Where a student's segments start, as set by hand on the text with this digest."""

    digest: str
    starts: tuple[int, ...]


# Each has a question's id as its owner.
FEEDBACK = Record[Feedback]("answers.feedback", Feedback)  # by text, offset, item and student
GRADES = Record[Grade]("answers.grade", Grade)  # by student
SECOND_GRADES = Record[Decision]("answers.second", Decision)  # by student, while it differs from the first
CUTS = Record[HandCuts]("answers.cuts", HandCuts)  # by student


def load_grading(course: Course, question_id: str) -> Grading:
    comments, feedback = course.items(COMMENTS, owner=question_id), course.items(FEEDBACK, owner=question_id)
    setup, grades = load_setup(course, question_id), course.items(GRADES, owner=question_id)
    start = (setup.possible or 0.0) * setup.from_full
    return Grading(load_question(course, question_id), comments, feedback.values(), grades, start)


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
        students = [*(grading.current | grading.graded)]
        labels = roster.labels(question_id) if students else {}
        for student in students:
            marked.setdefault(labels[student], []).append(grading.marked_answer(student))
    return marked


def add_item(course: Course, question_id: str, item: Comment) -> str:
    """Add an item to the rubric, and return its id. One that reads and scores as an existing one is that one."""
    known = {same: key for key, same in course.items(COMMENTS, owner=question_id).items()} | {
        Comment(""): NO_COMMENT
    }
    if item not in known:
        check_points(course, question_id, item)
        course.put(COMMENTS, item, key=known.setdefault(item, secrets.token_hex(4)), owner=question_id)
    return known[item]


def grade(course: Course, question_id: str, decisions: Iterable[Decision], *, regrade: bool = False) -> None:
    """Grade answers. An item counts once in each.

    An answer that has a grade keeps it, unless this is a `regrade`. Other points for it wait in Review.
    """
    with course.transaction():
        grading, decisions = load_grading(course, question_id), list(decisions)
        saved = _feedback_keys(course, question_id, {decision.student for decision in decisions})
        for decision in decisions:
            student, ticks = decision.student, _checked_ticks(grading, decision)
            is_graded = student in grading.finished
            if is_graded and not regrade:
                if grading.total(tick.item for tick in ticks) != grading.finished[student]:
                    course.put(SECOND_GRADES, replace(decision, ticks=ticks), key=student, owner=question_id)
                continue
            for key in saved[student]:
                course.remove(FEEDBACK, key=key, owner=question_id)
            course.remove(SECOND_GRADES, key=student, owner=question_id)
            for tick in ticks:
                if tick.segment:
                    _put(
                        course, question_id, Feedback.on(grading.question, student, *tick.segment, tick.item)
                    )
            whole = tuple(tick.item for tick in ticks if not tick.segment)
            foreseen = grading.graded[student].foreseen if student in grading.graded else decision.foreseen
            given = Grade(decision.text, whole, decision.grader, decision.accepted, foreseen, is_graded)
            course.put(GRADES, given, key=student, owner=question_id)


def give(course: Course, question_id: str, excerpts: Iterable[Excerpt], comment: Comment | str) -> None:
    """Give segments an item, by id or newly written. No answer gets it twice.

    It joins any items that it overlaps, on their segment. In a judged answer it takes their place.
    """
    with course.transaction():
        item = add_item(course, question_id, comment) if isinstance(comment, Comment) else comment
        grading, served = load_grading(course, question_id), set()
        for student, start, end, text in excerpts:
            own = grading.current.get(student, ())
            if Feedback.on(grading.question, student, start, end, _existing(grading, item)).quote != text:
                raise _just_changed()
            if student in served or item in grading.items_of(student):
                continue
            overlapped = [old for old in own if old.start < end and start < old.end]
            if student in grading.judged:
                withdraw(course, question_id, overlapped)
            elif overlapped:
                start, end = overlapped[0].start, overlapped[0].end
            _put(course, question_id, Feedback.on(grading.question, student, start, end, item))
            served.add(student)


def give_to_all(
    course: Course, question_id: str, excerpts: Iterable[Excerpt], item: str, *, whole: bool
) -> None:
    """Add an item to many answers, on these segments or on the `whole`. Those already judged stay as they are."""
    with course.transaction():
        grading = load_grading(course, question_id)
        texts = grading.question.answers
        excerpts = [one for one in excerpts if one.student not in grading.judged]
        if any(texts[one.student][one.start : one.end] != one.text for one in excerpts):
            raise _just_changed()
        students = dict.fromkeys(one.student for one in excerpts)
        if whole:
            decisions = [Decision(one, texts[one], (*grading.ticks_of(one), Tick(item))) for one in students]
            grade(course, question_id, decisions, regrade=True)
        else:
            give(course, question_id, excerpts, item)
        grading = load_grading(course, question_id)
        for student in filter(grading.finished.__contains__, students):
            given = grading.graded.get(student, Grade(texts[student]))
            course.put(GRADES, replace(given, reviewed=False, together=True), key=student, owner=question_id)


def keep(course: Course, question_id: str, student: str) -> None:
    """Clear an answer from Review with the points that it has or, if it has changed since, that it had."""
    with course.transaction():
        grading = load_grading(course, question_id)
        text, kept = grading.question.answers[student], grading.grades.get(student, Grade(""))
        if student in grading.changed and student not in grading.finished:
            items = (*kept.items, *(given.comment for given in grading.outdated if given.student == student))
            ticks = (*map(Tick, items), *grading.ticks_of(student))
            grade(course, question_id, [Decision(student, text, ticks, kept.grader)])
            kept = course.items(GRADES, owner=question_id)[student]
        else:
            discard_outdated(course, question_id, student)
            kept = grading.graded.get(student, Grade(text))
        course.put(GRADES, replace(kept, reviewed=True), key=student, owner=question_id)
        course.remove(SECOND_GRADES, key=student, owner=question_id)


def discard_outdated(course: Course, question_id: str, student: str) -> None:
    """Drop what was given on an answer before it changed."""
    with course.transaction():
        grading = load_grading(course, question_id)
        withdraw(course, question_id, [given for given in grading.outdated if given.student == student])
        if student not in grading.graded:
            course.remove(GRADES, key=student, owner=question_id)


def withdraw(course: Course, question_id: str, feedback: Iterable[Feedback]) -> None:
    """Take feedback off its text. The items stay, for use elsewhere."""
    with course.transaction():
        unwanted = set(feedback)
        for key, given in course.items(FEEDBACK, owner=question_id).items():
            if given in unwanted:
                course.remove(FEEDBACK, key=key, owner=question_id)


def edit_comment(course: Course, question_id: str, comment_id: str, **fields: Any) -> None:
    """Change an item's `text` or `points` everywhere it has been given."""
    with course.transaction():
        grading = load_grading(course, question_id)
        comment = replace(grading.comment(_existing(grading, comment_id)), **fields)
        if "points" in fields:
            check_points(course, question_id, comment)
        course.put(COMMENTS, comment, key=comment_id, owner=question_id)


def delete_comment(course: Course, question_id: str, comment_id: str) -> None:
    """Delete an item. An answer that had no other becomes ungraded."""
    with course.transaction():
        grading = load_grading(course, question_id)
        withdraw(course, question_id, (given for given in grading.feedback if given.comment == comment_id))
        for student, given in grading.grades.items():
            if {*given.items, *grading.items_of(student)} == {comment_id}:
                course.remove(GRADES, key=student, owner=question_id)
            elif comment_id in given.items:
                items = tuple(item for item in given.items if item != comment_id)
                course.put(GRADES, replace(given, items=items), key=student, owner=question_id)
        for student, second in course.items(SECOND_GRADES, owner=question_id).items():
            ticks = tuple(tick for tick in second.ticks if tick.item != comment_id)
            course.put(SECOND_GRADES, replace(second, ticks=ticks), key=student, owner=question_id)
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
        raise InputError("That item has been deleted.", "Choose another, or write it again.")
    return comment_id


def check_points(course: Course, question_id: str, item: Comment) -> None:
    """Refuse an item that is worth more than its whole question."""
    possible = load_setup(course, question_id).possible
    if possible and abs(item.points) > possible:
        raise InputError(
            f"{item.points:g} points are more than this question's {possible:g}.",
            "Type fewer, or raise its maximum under Edit question.",
        )


def _checked_ticks(grading: Grading, decision: Decision) -> tuple[Tick, ...]:
    if grading.question.answers.get(decision.student) != decision.text:
        raise _just_changed()
    once = {_existing(grading, tick.item): tick for tick in decision.ticks}
    return tuple(tick for item, tick in once.items() if item != NO_COMMENT)


def _just_changed() -> InputError:
    return InputError("This answer has just changed.", "Read it again before you grade it.")


def _feedback_keys(course: Course, question_id: str, students: set[str]) -> dict[str, list[str]]:
    keys: dict[str, list[str]] = {student: [] for student in students}
    for key, given in course.items(FEEDBACK, owner=question_id).items():
        if given.student in keys:
            keys[given.student].append(key)
    return keys


def _put(course: Course, question_id: str, given: Feedback) -> None:
    course.put(
        FEEDBACK,
        given,
        key=f"{given.digest} {given.start}:{given.comment} {given.student}",
        owner=question_id,
    )
