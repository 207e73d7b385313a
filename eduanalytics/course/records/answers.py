"""A course's written questions and their answers. Everything about a question has its id as owner."""

import secrets
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import pandas as pd

from eduanalytics.answers import Answers, Question
from eduanalytics.answers.questions import anonymous_label, is_blank
from eduanalytics.answers.segmenting.segmentation import check_answers
from eduanalytics.course.records.roster import ROSTER, enrol
from eduanalytics.course.storage.store import Course, Record, checked_name
from eduanalytics.errors import InputError
from eduanalytics.readers import read_answers
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.text.folding import fold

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
STUDENTS = Record[pd.DataFrame]("answers.students", pd.DataFrame)


@dataclass(frozen=True, eq=False)
class Arrival:
    """What an upload would do to one question. `question_id` is None for a new one."""

    question_id: str | None
    question: Question
    added: int
    changed: int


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


def plan_upload(course: Course, upload: Answers) -> list[Arrival]:
    """Each uploaded question as it would be saved, joined to the saved one that it continues.

    No saved answer is dropped or blanked. Anonymous answers are told apart by their text.
    """
    saved = {question_id: load_question(course, question_id) for question_id in list_questions(course)}
    labels, arrivals = _saved_labels(course, upload.students), []
    for question in upload.questions:
        named = {labels[student]: text for student, text in question.answers.items() if student in labels}
        anonymous = [text for student, text in question.answers.items() if student not in labels]
        question_id = _continued(saved, replace(question, answers=named))
        old = saved.pop(question_id) if question_id else Question(question.label, {})
        answers = old.answers | {
            student: text
            for student, text in named.items()
            if not is_blank(text) or student not in old.answers
        }
        answers |= _newcomers(anonymous, answers)
        check_answers(list(answers.values()), question.label)
        joined = Question(
            old.label,
            answers,
            old.text or question.text,
            old.model_answer or question.model_answer,
            old.possible or question.possible,
        )
        changed = sum(answers[student] != text for student, text in old.answers.items())
        arrivals.append(Arrival(question_id, joined, len(answers) - len(old.answers), changed))
    return arrivals


def add_answers(course: Course, upload: Answers) -> list[str]:
    """Save an upload as `plan_upload` describes it, and return the ids of its questions."""
    with course.transaction():
        question_ids = [_save(course, arrival) for arrival in plan_upload(course, upload)]
        labels = _saved_labels(course, upload.students)
        if labels:
            students = upload.students.loc[list(labels)].rename(index=labels)
            # One who was found by name is labelled by their id.
            students["id"] = students["id"].where(students.index == list(labels), students.index)
            known = course.get(STUDENTS)
            everyone = students if known is None else students.mask(students == "").combine_first(known)
            course.put(STUDENTS, everyone.fillna(""))
            enrol(course, students)
        return question_ids


def students_of(labels: Iterable[str], known: pd.DataFrame | None) -> pd.DataFrame:
    """The name, id and section of these students, from the record STUDENTS. A label stands in for a name."""
    index = pd.Index(list(labels), dtype=str)
    students = pd.DataFrame(known, columns=["name", "id", "section"], dtype=str).reindex(index).fillna("")
    return students.assign(name=students["name"].where(students["name"] != "", index))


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


def _saved_labels(course: Course, students: pd.DataFrame) -> dict[str, str]:
    """The course's label for each student who is not anonymous. One with no id is looked up by name."""
    roster, by_name = course.get(ROSTER), {}
    if roster is not None:
        known = roster.assign(key=roster["name"].map(_name_key)).drop_duplicates(["key", "label"])
        by_name = dict(known.drop_duplicates("key", keep=False)[["key", "label"]].to_numpy())
    keys = students["name"].map(_name_key)
    labels = {}
    for label, student_id, key, is_shared in zip(
        students.index, students["id"], keys, keys.duplicated(keep=False), strict=True
    ):
        if student_id or key:
            found = label if student_id or is_shared else by_name.get(key, label)
            labels[label] = label if found in students.index else found
    return labels


def _name_key(name: str) -> str:
    return " ".join(sorted(fold(name).replace(",", " ").replace("_", " ").split()))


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
