"""A course's written questions and their answers. Everything about a question has its id as owner."""

import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from eduanalytics.answers import Answers, Comment, Question
from eduanalytics.answers.questions import anonymous_label, is_blank
from eduanalytics.answers.segmenting.segmentation import check_answers
from eduanalytics.course.identity import blank_rows
from eduanalytics.course.linkage import DETAILS, MADE_UP
from eduanalytics.course.records import roster
from eduanalytics.course.storage.store import Course, Record, checked_name
from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError
from eduanalytics.readers import read_answers
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.text.folding import fold

# With fewer students in common, changed answers are no sign of a different question.
_ENOUGH_IN_COMMON = 3
# Anonymous answers with fewer characters, such as "true", could be to any question.
_SHORTEST_PROOF = 20


@dataclass(frozen=True)
class Setup:
    """What is known and chosen about a question. Without `keywords`, the class's commonest words are used.

    Attributes:
        whole: Whether one item grades an answer, or items point to segments. None goes by the answers' length.
        from_full: Whether an answer starts with full marks, for items to take off.
    """

    label: str
    text: str = ""
    model_answer: str = ""
    possible: float | None = None
    method: str = "cohesion"
    keywords: tuple[str, ...] | None = None
    whole: bool | None = None
    from_full: bool = False


@dataclass(frozen=True)
class Waiting:
    """An earlier term's question with its rubric, and none of its answers."""

    setup: Setup
    rubric: dict[str, Comment]


WAITING = Record[Waiting]("answers.waiting", Waiting)  # by the id that it had
SETUPS = Record[Setup]("answers.question", Setup)  # by question id
TEXTS = Record[dict[str, str]]("answers.texts", dict[str, str])
COMMENTS = Record[Comment]("answers.comment", Comment)  # by id


Targets = Mapping[str, str | None]
"""By an uploaded question's label, the id of the saved one that it continues, or None for a new one."""


class Guess(NamedTuple):
    """The saved question that an uploaded one continues, or may continue."""

    question_id: str | None = None
    is_sure: bool = True


@dataclass(frozen=True, eq=False)
class Arrival:
    """What an upload would do to one question. `question_id` is None for a new one. The rest are by label."""

    question_id: str | None
    question: Question
    students: pd.DataFrame
    added: list[str]
    changed: list[str]
    doubts: tuple[Doubt, ...] = ()


def list_questions(course: Course) -> Mapping[str, Setup]:
    """The written questions by id, the earliest first."""
    return course.items(SETUPS)


def load_setup(course: Course, question_id: str) -> Setup:
    if (setup := course.get(SETUPS, key=question_id)) is None:
        raise InputError("This question has been removed.", "Choose another.")
    return setup


def load_question(course: Course, question_id: str) -> Question:
    """A question. Its `answers` is the same object until an answer changes, so that is a cache key."""
    setup, answers = load_setup(course, question_id), course.get(TEXTS, owner=question_id) or {}
    return Question(setup.label, answers, setup.text, setup.model_answer, setup.possible)


def guess_targets(course: Course, upload: Answers) -> dict[str, Guess]:
    """Where each uploaded question goes, by its label."""
    rows, known = course.items(roster.ROWS), roster.recognise(course, upload.students)
    saved = {
        key: _by_student(load_question(course, key), rows[key]["student"].to_dict())
        for key in list_questions(course)
    }
    guesses = {}
    for question in upload.questions:
        guess = guesses[question.label] = _continued(saved, _by_student(question, known))
        saved.pop(guess.question_id or "", None)
    return guesses


def plan_upload(
    course: Course, upload: Answers, targets: Targets | None = None, replies: Replies | None = None
) -> list[Arrival]:
    """Each uploaded question as it would be saved. Without `targets`, only a sure guess joins a saved question.

    No saved answer is dropped or blanked. Anonymous answers are told apart by their text.
    """
    if targets is None:
        targets = {label: key for label, (key, is_sure) in guess_targets(course, upload).items() if is_sure}
    if len(set(continued := list(filter(None, targets.values())))) < len(continued):
        raise InputError("Two of these questions would go to the same place.", "Send one of them elsewhere.")
    return [
        _arrival(course, targets.get(each.label), each, upload.students, replies) for each in upload.questions
    ]


def add_answers(
    course: Course, upload: Answers, targets: Targets | None = None, replies: Replies | None = None
) -> list[str]:
    """Save an upload as `plan_upload` describes it, and return the ids of its questions."""
    with course.transaction():
        saved, sources = course.items(roster.ROWS), {}
        for arrival in plan_upload(course, upload, targets, replies):
            question_id = _save(course, arrival)
            kept = saved[question_id].index.tolist() if question_id in saved else []
            sources[question_id] = (arrival.students, dict(zip(kept, kept, strict=True)))
        roster.enrol_many(course, sources)
        return list(sources)


def edit_question(course: Course, question_id: str, **fields: Any) -> None:
    """Change some of the fields of a question's `Setup`."""
    with course.transaction():
        setup = replace(load_setup(course, question_id), **fields)
        course.put(SETUPS, replace(setup, label=checked_name(setup.label, "question")), key=question_id)


def remove_question(course: Course, question_id: str) -> None:
    """Remove a question with its answers, comments and feedback."""
    with course.transaction():
        course.remove(SETUPS, key=question_id)
        course.remove_owner(question_id)
        roster.withdraw(course, question_id)


def find_waiting(course: Course, label: str, text: str) -> str | None:
    """The one waiting question with this wording or, where either has none, with this label."""
    setups = {key: each.setup for key, each in course.items(WAITING).items()}
    worded = [key for key, old in setups.items() if text and fold(old.text).split() == fold(text).split()]
    labelled = [
        key
        for key, old in setups.items()
        if fold(old.label) == fold(label) and (key in worded or not (text and old.text))
    ]
    return next((found[0] for found in (worded, labelled) if len(found) == 1), None)


def load_folder(course: Course, folder: Path) -> None:
    """Add a sample's answers."""
    add_answers(course, read_answers(folder / "answers.csv"))


def _save(course: Course, arrival: Arrival) -> str:
    question, question_id = arrival.question, arrival.question_id or secrets.token_hex(4)
    taken = [setup.label for setup in list_questions(course).values()]
    setup = course.get(SETUPS, key=question_id) or Setup(made_unique([*taken, question.label])[-1])
    setup = replace(setup, text=question.text, model_answer=question.model_answer, possible=question.possible)
    if arrival.question_id is None and (key := find_waiting(course, question.label, question.text)):
        setup = _take_waiting(course, question_id, setup, course.items(WAITING)[key])
    course.put(SETUPS, setup, key=question_id)
    course.put(TEXTS, question.answers, owner=question_id)
    return question_id


def _take_waiting(course: Course, question_id: str, setup: Setup, waiting: Waiting) -> Setup:
    """Give a new question an old one's rubric, and fill in its setup. A label alone brings no model answer."""
    for key, comment in waiting.rubric.items():
        course.put(COMMENTS, comment, key=key, owner=question_id)
    old = waiting.setup
    if not (setup.text and old.text):
        old = replace(old, model_answer="", keywords=None)
    return replace(
        old,
        label=setup.label,
        text=setup.text,
        model_answer=setup.model_answer or old.model_answer,
        possible=setup.possible or old.possible,
    )


def _by_student(question: Question, students: Mapping[str, str]) -> Question:
    answers = {students[label]: text for label, text in question.answers.items() if label in students}
    # An anonymous answer stands for its writer.
    anonymous = (text for label, text in question.answers.items() if MADE_UP.fullmatch(label))
    return replace(
        question, answers=answers | {text: text for text in anonymous if len(text) >= _SHORTEST_PROOF}
    )


def _arrival(
    course: Course,
    question_id: str | None,
    question: Question,
    students: pd.DataFrame,
    replies: Replies | None,
) -> Arrival:
    students = blank_rows(students.loc[list(question.answers)])[DETAILS]
    if question_id is None:
        return Arrival(None, question, students, list(question.answers), [])
    old, saved = load_question(course, question_id), course.items(roster.ROWS)[question_id][DETAILS]
    is_named = (students[["name", "id", "email"]] != "").any(axis=1)
    match = roster.match_students(
        course, question_id, students[is_named], replies, (question.answers, old.answers)
    )
    newcomers = [*match.new, *match.unsure]
    labels = match.pairs | dict(
        zip(newcomers, made_unique([*old.answers, *newcomers])[len(old.answers) :], strict=True)
    )
    answers = old.answers | {
        labels[label]: text
        for label, text in question.answers.items()
        if label in labels and not (is_blank(text) and label in match.pairs)
    }
    answers |= _newcomers([question.answers[label] for label in students.index[~is_named]], answers)
    check_answers(list(answers.values()), question.label)
    joined = Question(
        old.label,
        answers,
        old.text or question.text,
        old.model_answer or question.model_answer,
        old.possible or question.possible,
    )
    details = students[is_named].rename(index=labels).replace("", None).combine_first(saved)
    changed = [student for student, text in old.answers.items() if answers[student] != text]
    added = list(answers)[len(old.answers) :]
    return Arrival(
        question_id, joined, details.reindex(list(answers)).fillna(""), added, changed, match.doubts
    )


def _continued(saved: Mapping[str, Question], new: Question) -> Guess:
    """The same answers are proof, and so is the same wording unless most of the class has answered otherwise.

    A label is only a hint, since every quiz has a Q1.
    """
    matches = []
    for question_id, old in saved.items():
        shared = [student for student, text in new.answers.items() if text and old.answers.get(student)]
        kept = [text for student in shared if (text := new.answers[student]) == old.answers[student]]
        # Anonymous answers are shared only where they are kept, so they are held against all of the saved ones.
        anonymous = sum(student == text for student, text in old.answers.items()) if shared else 0
        same_answers = 2 * len(set(kept)) > max(len(shared), anonymous) and len(shared) >= _ENOUGH_IN_COMMON
        other_answers = 2 * (len(shared) - len(kept)) > old.answered
        same_label = old.label == new.label or old.label.startswith(f"{new.label} (")
        same_wording = bool(new.text) and fold(old.text).split() == fold(new.text).split()
        is_sure = same_answers or (same_wording and not other_answers)
        if is_sure or same_wording or (same_label and not (old.text and new.text)):
            matches.append(((is_sure, len(kept), same_wording, same_label), Guess(question_id, is_sure)))
    return max(matches)[1] if matches else Guess()


def _newcomers(texts: list[str], answers: Mapping[str, str]) -> dict[str, str]:
    """The anonymous texts that are not among the anonymous answers yet, under unused labels."""
    labels = (anonymous_label(number) for number in range(1, len(answers) + 1))
    present = Counter(answers[label] for label in labels if label in answers)
    unused = (label for label in map(anonymous_label, count(1)) if label not in answers)
    newcomers = {}
    for text in texts:
        present[text] -= 1
        if present[text] < 0:
            newcomers[next(unused)] = text
    return newcomers
