"""A course's written questions and their answers. Everything about a question has its id as owner."""

import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import pandas as pd

from eduanalytics.answers import Answers, Question
from eduanalytics.answers.questions import anonymous_label, is_blank
from eduanalytics.answers.segmenting.segmentation import check_answers
from eduanalytics.course.identity import blank_rows
from eduanalytics.course.linkage import DETAILS
from eduanalytics.course.records import roster
from eduanalytics.course.storage.store import Course, Record, checked_name
from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError
from eduanalytics.readers import read_answers
from eduanalytics.readers.tables.grid import made_unique

# With fewer students in common, changed answers are no sign of a different question.
_ENOUGH_IN_COMMON = 3


@dataclass(frozen=True)
class Setup:
    """What is known and chosen about a question. Without `keywords`, the class's commonest words are used."""

    label: str
    text: str = ""
    model_answer: str = ""
    possible: float | None = None
    method: str = "cohesion"
    keywords: tuple[str, ...] | None = None


SETUPS = Record[Setup]("answers.question", Setup)  # by question id
TEXTS = Record[dict[str, str]]("answers.texts", dict[str, str])


@dataclass(frozen=True, eq=False)
class Arrival:
    """What an upload would do to one question. `question_id` is None for a new one."""

    question_id: str | None
    question: Question
    students: pd.DataFrame
    added: int
    changed: int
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


def plan_upload(course: Course, upload: Answers, replies: Replies | None = None) -> list[Arrival]:
    """Each uploaded question as it would be saved, joined to the saved one that it continues.

    No saved answer is dropped or blanked. Anonymous answers are told apart by their text.
    """
    rows, known = course.items(roster.ROWS), roster.recognise(course, upload.students)
    saved = {
        key: _by_student(load_question(course, key), rows[key]["student"].to_dict())
        for key in list_questions(course)
    }
    arrivals = []
    for question in upload.questions:
        question_id = _continued(saved, _by_student(question, known))
        saved.pop(question_id or "", None)
        arrivals.append(_arrival(course, question_id, question, upload.students, replies))
    return arrivals


def add_answers(course: Course, upload: Answers, replies: Replies | None = None) -> list[str]:
    """Save an upload as `plan_upload` describes it, and return the ids of its questions."""
    with course.transaction():
        saved, sources = course.items(roster.ROWS), {}
        for arrival in plan_upload(course, upload, replies):
            question_id = _save(course, arrival)
            kept = saved[question_id].index.tolist() if question_id in saved else []
            sources[question_id] = (arrival.students, dict(zip(kept, kept, strict=True)))
        roster.enrol_many(course, sources)
        return list(sources)


def describe_question(
    course: Course, question_id: str, label: str, text: str, model_answer: str, possible: float | None
) -> None:
    with course.transaction():
        setup = replace(
            load_setup(course, question_id),
            label=checked_name(label, "question"),
            text=text.strip(),
            model_answer=model_answer.strip(),
            possible=possible or None,
        )
        course.put(SETUPS, setup, key=question_id)


def set_method(course: Course, question_id: str, method: str) -> None:
    with course.transaction():
        course.put(SETUPS, replace(load_setup(course, question_id), method=method), key=question_id)


def set_keywords(course: Course, question_id: str, keywords: tuple[str, ...] | None) -> None:
    """Use these keywords or, given None, the class's commonest words again."""
    with course.transaction():
        course.put(SETUPS, replace(load_setup(course, question_id), keywords=keywords), key=question_id)


def remove_question(course: Course, question_id: str) -> None:
    """Remove a question with its answers, comments and feedback."""
    with course.transaction():
        course.remove(SETUPS, key=question_id)
        course.remove_owner(question_id)
        roster.withdraw(course, question_id)


def load_folder(course: Course, folder: Path) -> None:
    """Add a sample's answers."""
    add_answers(course, read_answers(folder / "answers.csv"))


def _save(course: Course, arrival: Arrival) -> str:
    question, question_id = arrival.question, arrival.question_id or secrets.token_hex(4)
    taken = [setup.label for setup in list_questions(course).values()]
    setup = course.get(SETUPS, key=question_id) or Setup(made_unique([*taken, question.label])[-1])
    setup = replace(setup, text=question.text, model_answer=question.model_answer, possible=question.possible)
    course.put(SETUPS, setup, key=question_id)
    course.put(TEXTS, question.answers, owner=question_id)
    return question_id


def _by_student(question: Question, students: Mapping[str, str]) -> Question:
    answers = {students[label]: text for label, text in question.answers.items() if label in students}
    return replace(question, answers=answers)


def _arrival(
    course: Course,
    question_id: str | None,
    question: Question,
    students: pd.DataFrame,
    replies: Replies | None,
) -> Arrival:
    students = blank_rows(students.loc[list(question.answers)])[DETAILS]
    if question_id is None:
        return Arrival(None, question, students, len(students), 0)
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
    changed = sum(answers[student] != text for student, text in old.answers.items())
    added = len(answers) - len(old.answers)
    return Arrival(
        question_id, joined, details.reindex(list(answers)).fillna(""), added, changed, match.doubts
    )


def _continued(saved: Mapping[str, Question], new: Question) -> str | None:
    """The saved question that an uploaded one is: by its answers, its wording or, lacking that, its label.

    Every quiz has a Q1, so neither label nor wording is believed if nearly all the answers in common differ.
    """
    matches = []
    for question_id, old in saved.items():
        shared = [student for student, text in new.answers.items() if text and old.answers.get(student)]
        kept = [text for student in shared if (text := new.answers[student]) == old.answers[student]]
        same_answers = 2 * len(set(kept)) > len(shared) >= _ENOUGH_IN_COMMON
        other_answers = len(shared) >= _ENOUGH_IN_COMMON and 4 * len(kept) < len(shared)
        same_label = old.label == new.label or old.label.startswith(f"{new.label} (")
        same_name = old.text.split() == new.text.split() if old.text and new.text else same_label
        if same_answers or (same_name and not other_answers):
            matches.append((len(kept), same_name, same_label, question_id))
    return max(matches)[-1] if matches else None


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
