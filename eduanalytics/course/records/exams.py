"""A course's exams: their marks, tags and thresholds. Everything about an exam has its id as owner."""

import datetime
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

import numpy as np
import pandas as pd

from eduanalytics.course.records.roster import enrol, withdraw
from eduanalytics.course.records.skills import SKILLS, Skill, skill_ids, skill_names
from eduanalytics.course.storage.store import Course, Record, checked_name
from eduanalytics.errors import InputError
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.skills.keys import Ruling, under_rulings
from eduanalytics.skills.marks import Marks
from eduanalytics.skills.matching import Matching, match_skill_table
from eduanalytics.skills.term import question_label
from eduanalytics.skills.thresholds import Thresholds

EXAM_NAMES = Record[str]("exams.name", str)  # by exam id
DATES = Record[str]("exams.date", str)  # by exam id, as 2026-09-14
MARKS = Record[Marks]("exams.marks", Marks)
THRESHOLDS = Record[Thresholds]("exams.thresholds", Thresholds)
MIN_QUESTIONS = Record[int]("exams.min_questions", int)
WEIGHT = Record[float]("exams.weight", float)
# By question label:
TAGS = Record[tuple[str, ...]]("exams.tags", tuple[str, ...])  # skill ids
TYPED_TEXTS = Record[str]("exams.question_text", str)
LEFT_OUT = Record[bool]("exams.left_out", bool)
RULINGS = Record[Ruling]("exams.ruling", Ruling)

# The id of every exam together. It owns the thresholds, minimum and scenarios of any choice of exams.
ALL_EVIDENCE, ALL_EVIDENCE_NAME = "all", "All evidence"
HEAVIEST = 1000


@dataclass(frozen=True)
class Exam:
    """An exam as it is saved now. Two are equal while nothing in it has changed, so it is a cache key.

    `marks` is as uploaded, with real names and the file's key. `tags` may also hold questions that the marks lack.
    The workspace also makes one out of several, which are its `parts`.
    """

    id: str
    name: str
    marks: Marks
    thresholds: Thresholds
    min_questions: int
    tags: Mapping[str, tuple[str, ...]] = field(hash=False)
    skills: Mapping[str, Skill] = field(hash=False)
    typed_texts: Mapping[str, str] = field(hash=False)
    left_out: Mapping[str, bool] = field(hash=False)
    rulings: Mapping[str, Ruling] = field(hash=False, default_factory=dict, kw_only=True)
    date: datetime.date | None = None
    weight: float = 1.0
    parts: tuple["Exam", ...] = ()

    def origin(self, question: str) -> tuple["Exam", str]:
        """The saved exam that a question is in, and its label there."""
        for part in self.parts:
            own = question.removeprefix(question_label(part.name, ""))
            if own != question and own in part.marks.earned.columns:
                return part, own
        return self, question

    @property
    def texts(self) -> dict[str, str]:
        """The wording of the questions that have one, from the file or typed in."""
        return self.marks.texts | dict(self.typed_texts)

    @cached_property
    def tag_names(self) -> dict[str, list[str]]:
        """The names of each tagged question's skills."""
        names = skill_names(self.skills)
        named = {
            q: dict.fromkeys(names[tag] for tag in tags if tag in names) for q, tags in self.tags.items()
        }
        return {question: list(skills) for question, skills in named.items() if skills}

    @property
    def untagged(self) -> list[str]:
        """The marks' questions that have no skill."""
        return [question for question in self.marks.earned.columns.tolist() if question not in self.tag_names]

    @property
    def is_tagged(self) -> bool:
        return len(self.untagged) < len(self.marks.possible)

    @property
    def tags_without_marks(self) -> list[str]:
        """The tagged questions that are not in the marks."""
        known = {*self.marks.earned.columns.tolist(), *self.left_out}
        return [question for question in self.tag_names if question not in known]

    def skill_table(self) -> pd.DataFrame:
        """The marks' questions x the skills that any of them has, as booleans."""
        questions = self.marks.earned.columns
        tagged = [set(self.tag_names.get(question, ())) for question in questions]
        used = set().union(*tagged)
        columns = [
            skill.name for skill in self.skills.values() if not skill.merged_into and skill.name in used
        ]
        cells = np.array([[name in row for name in columns] for row in tagged], bool)
        return pd.DataFrame(
            cells.reshape(len(questions), len(columns)), questions, pd.Index(columns, dtype=str)
        )

    def with_marks(self, marks: Marks) -> "Exam":
        """The exam with its marks under other names. Rulings follow each option by its place."""
        if marks is self.marks:
            return self
        rulings = {
            question: ruling.renamed(
                dict(zip(self.marks.options[question], marks.options[question], strict=True))
            )
            for question, ruling in self.rulings.items()
            if question in marks.options
        }
        return replace(self, marks=marks, rulings=rulings)

    def counted_marks(self) -> Marks:
        """The marks with the typed question texts and her keys, and without the questions that are left out."""
        marks = under_rulings(replace(self.marks, texts=self.texts), self.rulings)
        return marks.select(questions=~marks.earned.columns.isin(list(self.left_out)))


def exam_names(course: Course) -> dict[str, str]:
    """The name of each exam by id, the earliest first. One that was saved twice is numbered.

    An exam with no date follows all those that were added before it.
    """
    names, dates = course.items(EXAM_NAMES), course.items(DATES)
    latest = accumulate((dates.get(exam_id, "") for exam_id in names), max)
    when = {exam_id: dates.get(exam_id, so_far) for exam_id, so_far in zip(names, latest, strict=True)}
    unique = dict(zip(names, made_unique(names.values()), strict=True))
    return {exam_id: unique[exam_id] for exam_id in sorted(names, key=when.__getitem__)}


def id_of_choice(exam_ids: Iterable[str]) -> str:
    """The id that stands for some exams together."""
    return ",".join(exam_ids)


def ids_in(choice_id: str) -> list[str]:
    return choice_id.split(",")


def settings_owner(exam_id: str) -> str:
    return ALL_EVIDENCE if len(ids_in(exam_id)) > 1 else exam_id


def kept_thresholds(course: Course, exam_id: str) -> Thresholds:
    return course.get(THRESHOLDS, owner=settings_owner(exam_id)) or Thresholds()


def min_questions(course: Course, exam_id: str) -> int:
    return course.get(MIN_QUESTIONS, owner=settings_owner(exam_id)) or 1


def load_exam(course: Course, exam_id: str) -> Exam:
    name, marks = exam_names(course).get(exam_id), course.get(MARKS, owner=exam_id)
    if name is None or marks is None:
        raise InputError("This exam has been removed.", "Choose another.")
    date, weight = course.get(DATES, key=exam_id), course.get(WEIGHT, owner=exam_id)
    return Exam(
        exam_id,
        name,
        marks,
        kept_thresholds(course, exam_id),
        min_questions(course, exam_id),
        course.items(TAGS, owner=exam_id),
        course.items(SKILLS),
        course.items(TYPED_TEXTS, owner=exam_id),
        course.items(LEFT_OUT, owner=exam_id),
        rulings=course.items(RULINGS, owner=exam_id),
        date=datetime.date.fromisoformat(date) if date else None,
        weight=1.0 if weight is None else weight,
    )


def load_exams(course: Course) -> tuple[Exam, ...]:
    return tuple(load_exam(course, exam_id) for exam_id in exam_names(course))


def add_exam(course: Course, name: str, marks: Marks, *, exam_id: str = "") -> str:
    """Add an exam with no tags yet, and return its id. A name that is taken gets a number."""
    exam_id = exam_id or secrets.token_hex(4)
    with course.transaction():
        names = made_unique([*exam_names(course).values(), checked_name(name, "exam")])
        course.put(EXAM_NAMES, names[-1], key=exam_id)
        course.put(MARKS, marks, owner=exam_id)
        enrol(course, exam_id, marks.students)
    return exam_id


def rename_exam(course: Course, exam_id: str, name: str) -> None:
    name = checked_name(name, "exam")
    with course.transaction():
        if load_exam(course, exam_id).name != name and name in exam_names(course).values():
            raise InputError(f"There is already an exam called {name}.", "Choose another name.")
        course.put(EXAM_NAMES, name, key=exam_id)


def set_date(course: Course, exam_id: str, date: datetime.date | None) -> None:
    """Say when an exam was sat, which puts it in order among the others."""
    with course.transaction():
        load_exam(course, exam_id)
        course.remove(DATES, key=exam_id)
        if date:
            course.put(DATES, f"{date:%Y-%m-%d}", key=exam_id)


def set_weight(course: Course, exam_id: str, weight: float) -> None:
    """Make each of an exam's questions count this many times among other exams. At 0 it is left out of them."""
    if not 0 <= weight <= HEAVIEST:
        raise InputError(f"A weight is a number from 0 to {HEAVIEST:,}.")
    with course.transaction():
        load_exam(course, exam_id)
        course.put(WEIGHT, float(weight), owner=exam_id)


def remove_exam(course: Course, exam_id: str) -> None:
    with course.transaction():
        course.remove(EXAM_NAMES, key=exam_id)
        course.remove(DATES, key=exam_id)
        course.remove_owner(exam_id)
        withdraw(course, exam_id)


def set_skill_table(course: Course, exam_id: str, table: pd.DataFrame) -> Matching:
    """Replace an exam's tags with a questions x skills table, matched to its marks by label."""
    with course.transaction():
        matching = match_skill_table(load_exam(course, exam_id).marks, table)
        ids = np.array(list(skill_ids(course, table.columns).values()), object)
        course.remove(TAGS, owner=exam_id)
        for label, row in zip(table.index, table.to_numpy(bool), strict=True):
            course.put(TAGS, tuple(ids[row]), key=matching.pairs.get(label, label), owner=exam_id)
        return matching


def tag_question(course: Course, exam_id: str, question: str, skill: str, tagged: bool = True) -> None:
    """Add or remove one tag, by the skill's name. Other tags stay, so two tabs can tag one question."""
    with course.transaction():
        skill_id, names = skill_ids(course, [skill])[skill], skill_names(course.items(SKILLS))
        tags = course.get(TAGS, key=question, owner=exam_id) or ()
        others = [tag for tag in tags if tag in names and names[tag] != names[skill_id]]
        course.put(TAGS, (*others, skill_id) if tagged else tuple(others), key=question, owner=exam_id)


def tag_untagged(course: Course, exam_id: str, tags: Mapping[str, tuple[str, ...]]) -> None:
    """Give these skills, by name, to those of the questions that still have none."""
    with course.transaction():
        for question in load_exam(course, exam_id).untagged:
            for skill in tags.get(question, ()):
                tag_question(course, exam_id, question, skill)


def set_question_text(course: Course, exam_id: str, question: str, text: str) -> None:
    course.put(TYPED_TEXTS, text.strip(), key=question, owner=exam_id)


def set_left_out(course: Course, exam_id: str, question: str, left_out: bool) -> None:
    """Leave a question out of every score and rating, or bring it back."""
    with course.transaction():
        course.remove(LEFT_OUT, key=question, owner=exam_id)
        if left_out:
            course.put(LEFT_OUT, True, key=question, owner=exam_id)
            exam = load_exam(course, exam_id)
            if all(label in exam.left_out for label in exam.marks.earned.columns):
                raise InputError("An exam needs at least one question.", "Bring another back first.")


def set_ruling(course: Course, exam_id: str, question: str, ruling: Ruling) -> None:
    """Mark a question under another key or, with an empty ruling, under the file's own."""
    if ruling:
        course.put(RULINGS, ruling, key=question, owner=exam_id)
    else:
        course.remove(RULINGS, key=question, owner=exam_id)


def keep_thresholds(course: Course, exam_id: str, thresholds: Thresholds) -> None:
    course.put(THRESHOLDS, as_saved(thresholds, exam_id), owner=settings_owner(exam_id))


def as_saved(thresholds: Thresholds, exam_id: str) -> Thresholds:
    """A question's own pass mark is kept with its exam, and never with All evidence."""
    return (
        replace(thresholds, question_pass_marks={}) if settings_owner(exam_id) == ALL_EVIDENCE else thresholds
    )


def set_min_questions(course: Course, exam_id: str, min_questions: int) -> None:
    """Rate only the skill sets that have at least this many questions."""
    course.put(MIN_QUESTIONS, max(1, min_questions), owner=settings_owner(exam_id))
