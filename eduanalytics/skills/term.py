"""Several exams as one: their questions side by side, and a row for each student."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from eduanalytics import limits
from eduanalytics.conventions import brief_repr, checked
from eduanalytics.errors import InputError
from eduanalytics.skills.lattice import as_booleans
from eduanalytics.skills.marks import Marks, overall_percent
from eduanalytics.skills.matching import match_skill_table
from eduanalytics.skills.thresholds import Thresholds
from eduanalytics.text.phrasing import listed


@dataclass(frozen=True, eq=False)
class Sitting:
    """One exam of a course. `skills` is questions x skills, and each question counts `weight` times."""

    name: str
    marks: Marks
    skills: pd.DataFrame
    thresholds: Thresholds = field(default_factory=Thresholds)
    weight: float = 1


@dataclass(frozen=True, eq=False)
class TermMarks(Marks):
    """The marks of several exams.

    Attributes:
        weights: Each exam's weight by its name, the earliest first.
        exam_of: Each question's exam, as a position in `weights`.
    """

    weights: dict[str, float] = field(default_factory=dict)
    exam_of: dict[str, int] = field(default_factory=dict)

    __repr__ = brief_repr

    @cached_property
    def overall(self) -> pd.Series:
        """As for one exam, with every point multiplied by its exam's weight."""
        weights = question_weights(self)
        return overall_percent(self.earned * weights, self.possible * weights)


def question_label(exam: str, question: str) -> str:
    """What an exam's question is called among those of other exams."""
    return f"{exam} · {question}"


def list_questions(marks: Marks, questions: Sequence[str], most: int) -> str:
    """The first `most` of some questions, with each exam named once: "Quiz 1 (Q2, Q5), Final (Q7) and 3 more"."""
    if not isinstance(marks, TermMarks):
        return listed(questions, most)
    names, by_exam = list(marks.weights), dict[str, list[str]]()
    for question in questions[:most]:
        exam = names[marks.exam_of[question]]
        by_exam.setdefault(exam, []).append(question.removeprefix(question_label(exam, "")))
    parts = [f"{exam} ({', '.join(own)})" for exam, own in by_exam.items()]
    if len(questions) > most:
        parts.append(f"{len(questions) - most:,} more")
    return listed(parts, len(parts))


def exam_numbers(marks: Marks) -> np.ndarray:
    """Each question's exam, counted from 0."""
    exam_of = marks.exam_of if isinstance(marks, TermMarks) else {}
    return np.array([exam_of.get(question, 0) for question in marks.earned.columns.tolist()], int)


def exam_weights(marks: Marks) -> dict[str, float]:
    """Each exam's weight by its name. One exam's own marks have none."""
    return marks.weights if isinstance(marks, TermMarks) else {}


def question_weights(marks: Marks) -> np.ndarray:
    return np.array(list(exam_weights(marks).values()) or [1.0])[exam_numbers(marks)]


@checked
def pool_exams(sittings: Sequence[Sitting]) -> tuple[TermMarks, pd.DataFrame]:
    """The marks and the skills table of some exams, the earliest first, for `assess` and `build_lattice`.

    Students are joined on their row labels. Case and leading zeros, which spreadsheets drop, are ignored
    unless they tell two students apart. A student has no marks on an exam that they missed.

    >>> def quiz(name, scores, weight):
    ...     marks = Marks.from_frame(pd.DataFrame({"Q1": scores}), possible=4)
    ...     return Sitting(name, marks, pd.DataFrame({"Maps": [True]}, ["Q1"]), weight=weight)
    >>> marks, skills = pool_exams([quiz("May", {"07": 1, "08": 2}, 1), quiz("June", {"7": 4}, 2)])
    >>> skills.index.tolist(), marks.overall.to_dict()
    (['May · Q1', 'June · Q1'], {'7': 75.0, '08': 50.0})
    """
    if not sittings:
        raise InputError("There is no exam to go on.", "Give one or more.")
    if weightless := [s.name for s in sittings if not 0 < s.weight < np.inf]:
        raise InputError(f"The weight of {listed(weightless)} is not a number above 0.")
    names, keys = distinct_names([s.name for s in sittings]), join_keys(sittings)
    students, places = _everyone(sittings, keys)
    ends = np.cumsum([len(s.marks.possible) for s in sittings])
    if len(sittings) > 1 and (ends[-1] > limits.QUESTIONS or ends[-1] * len(students) > limits.MARKS):
        raise InputError(
            f"Together these exams have {ends[-1]:,} questions and {len(students):,} students. The limit is "
            f"{limits.QUESTIONS:,} questions and {limits.MARKS:,} marks.",
            limits.remedy("Choose fewer exams."),
        )
    earned = np.full((len(students), ends[-1]), np.nan)
    exam_of: dict[str, int] = {}
    texts: dict[str, str] = {}
    tables = []
    for number, (name, sitting, rows, end) in enumerate(zip(names, sittings, places, ends, strict=True)):
        own = sitting.marks
        earned[rows, end - len(own.possible) : end] = own.earned.to_numpy(float)
        labels = {question: question_label(name, question) for question in own.earned.columns.tolist()}
        exam_of |= dict.fromkeys(labels.values(), number)
        texts |= {labels[question]: text for question, text in own.texts.items() if question in labels}
        tables.append(_tags(sitting))
    if len(exam_of) < ends[-1]:
        raise InputError("Two of these exams' names and questions read alike.", "Rename one of the exams.")
    questions = pd.Index(list(exam_of), dtype=str)
    marks = TermMarks(
        pd.DataFrame(earned, students.index, questions, copy=False),
        pd.Series(np.concatenate([s.marks.possible.to_numpy(float) for s in sittings]), questions),
        students,
        texts=texts,
        **_rekeying(names, sittings),
        weights={name: float(s.weight) for name, s in zip(names, sittings, strict=True)},
        exam_of=exam_of,
    )
    return marks, pd.concat(tables).fillna(False).astype(bool).set_axis(questions)


def join_keys(sittings: Sequence[Sitting]) -> list[pd.Index]:
    """For each exam's rows, keys that are equal where the student is the same."""
    exact = [s.marks.earned.index.astype(str) for s in sittings]
    loose = [labels.str.casefold().str.lstrip("0") for labels in exact]
    ambiguous = list({key for keys in loose for key in keys[keys.duplicated()]})
    return [keys.where(~keys.isin(ambiguous), labels) for keys, labels in zip(loose, exact, strict=True)]


def _rekeying(names: Sequence[str], sittings: Sequence[Sitting]) -> dict[str, Any]:
    """The fields of `Marks` by which handouts state that a question was marked again."""
    return {
        part: {
            question_label(name, question): getattr(sitting.marks, part)[question]
            for name, sitting in zip(names, sittings, strict=True)
            for question in sitting.marks.rekeyed
        }
        for part in ("options", "keys", "rekeyed")
    }


def _everyone(sittings: Sequence[Sitting], keys: list[pd.Index]) -> tuple[pd.DataFrame, list[np.ndarray]]:
    """Each student's latest label and details, and where among them each exam's rows are."""
    if len(sittings) == 1:
        return sittings[0].marks.students, [np.arange(len(keys[0]))]
    rows = pd.concat(
        s.marks.students.assign(label=s.marks.students.index).set_axis(key)
        for s, key in zip(sittings, keys, strict=True)
    )
    latest = rows.mask(rows == "").groupby(level=0, sort=False).last().fillna("")
    return latest.set_index("label").rename_axis(None), [latest.index.get_indexer(key) for key in keys]


def _tags(sitting: Sitting) -> pd.DataFrame:
    """The skills table with a row for each of the marks' questions."""
    skills, questions = sitting.skills.rename(index=str, columns=str), sitting.marks.earned.columns
    for kind, labels in (("question", skills.index), ("skill", skills.columns)):
        if not labels.is_unique:
            repeated = listed(labels[labels.duplicated()].unique())
            raise InputError(f"The {kind} {repeated} is listed twice.", f"Give each {kind} its own label.")
    pairs = {} if skills.empty else match_skill_table(sitting.marks, skills).pairs
    table = pd.DataFrame(as_booleans(skills.loc[list(pairs)]), list(pairs.values()), skills.columns)
    return table.reindex(questions, fill_value=False)


def distinct_names(names: list[str]) -> list[str]:
    repeats = Counter(names)
    return [name if repeats[name] == 1 else f"{name} (exam {n})" for n, name in enumerate(names, 1)]
