"""What an upload would do to an exam, by name, before anything is saved."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from eduanalytics.course import Course
from eduanalytics.course.records import exams, skills
from eduanalytics.course.records.entered import ENTERED
from eduanalytics.course.records.regrading import Regrade
from eduanalytics.doubts import Doubt
from eduanalytics.errors import InputError
from eduanalytics.readers.skills.tables import SkillsReading
from eduanalytics.skills.keys import has_options
from eduanalytics.skills.matching import match_skill_table
from eduanalytics.text.phrasing import counted, in_sentence, listed

_NAMED, _LISTED_MARKS = 12, 1_000


@dataclass(frozen=True, eq=False)
class Plan:
    """A change to be made with `workspace.change(plan.sentence, plan.save)`. It names students as they are.

    Attributes:
        doubts: What must be answered first.
        changes, losses: Sentences about what it adds or alters, and about what it takes away.
        table: The first marks or tags that change, before and after.
        is_part: Whether the file lacks something that the exam has, which could be kept or dropped.
    """

    sentence: str
    save: Callable[[Course], None]
    doubts: tuple[Doubt, ...] = ()
    changes: tuple[str, ...] = ()
    losses: tuple[str, ...] = ()
    table: pd.DataFrame | None = None
    is_part: bool = False


class Comparison:
    """An exam's saved marks beside regraded ones."""

    def __init__(self, course: Course, exam_id: str, new: Regrade) -> None:
        self.exam, self.new = exams.load_exam(course, exam_id), new
        self._entered, old = course.items(ENTERED, owner=exam_id), self.exam.marks
        self._moved = {label: new.questions[label] for label in old.earned if label in new.questions}
        self._rows = [label for label in old.earned.index.tolist() if label in new.students]
        self._before = old.earned.loc[self._rows, list(self._moved)].to_numpy()
        after = new.marks.earned.loc[
            [new.students[label] for label in self._rows], list(self._moved.values())
        ]
        self._after = after.to_numpy()
        self._wiped = np.isnan(self._after) & ~np.isnan(self._before)
        self._altered = ~np.isnan(self._after) & (self._before != self._after)

    @property
    def is_part(self) -> bool:
        return self._before.shape != self.exam.marks.earned.shape or bool(self._wiped.any())

    @property
    def is_same_exam(self) -> bool:
        """Whether they share students and questions, and at least half of the marks that both have."""
        both = ~np.isnan(self._before + self._after)
        return bool(both.size and 2 * (self._altered & both).sum() <= both.sum())

    @property
    def has_same_labels(self) -> bool:
        """Whether every student and question that stays is called what it was."""
        return all(was == label for was, label in (*self._moved.items(), *self.new.students.items()))

    def changes(self) -> tuple[str, ...]:
        old, new, moved = self.exam.marks, self.new.marks, self._moved.items()
        maxima = [(label, old.possible[was], new.possible[label]) for was, label in moved]
        return sentences(
            (f"Changes {counted(int(self._altered.sum()), 'mark')}, for", self._names(self._altered)),
            ("Adds the student{s}", new.students["name"].drop(list(self.new.students.values()))),
            ("Adds the question{s}", new.earned.columns.drop(list(self._moved.values()))),
            ("Follows", [f"{was} to {label}" for was, label in moved if was != label]),
            ("Rewords", [q for was, q in moved if old.texts.get(was, "") not in ("", new.texts.get(q))]),
            (
                "Changes the maximum of",
                [f"{q} from {was:g} to {now:g}" for q, was, now in maxima if was != now],
            ),
        )

    def losses(self) -> tuple[str, ...]:
        exam, new = self.exam, self.new
        dropped = exam.marks.earned.columns.drop(list(self._moved))
        unruled = [
            label
            for label in exam.rulings
            if has_options(exam.marks, label) and not has_options(new.marks, new.questions.get(label, ""))
        ]
        entered = []
        for label, entry in self._entered.items():
            stay = new.entered.get(new.questions.get(label, ""))
            lost = [row for row in entry.points.index if not stay or new.students.get(row) not in stay.points]
            entered += [f"{name} on {label}" for name in exam.marks.students["name"].filter(lost)]
        return sentences(
            ("Drops the student{s}", exam.marks.students["name"].drop(self._rows)),
            ("Drops the question{s}", dropped),
            (f"Wipes {counted(int(self._wiped.sum()), 'mark')}, for", self._names(self._wiped)),
            ("Cannot carry over the tags of", [label for label in dropped if label in exam.tag_names]),
            ("Cannot carry over the options that you accepted on", unruled),
            ("Cannot carry over the points entered from written answers, for", entered),
        )

    def table(self) -> pd.DataFrame:
        rows, columns = (at[:_LISTED_MARKS] for at in np.nonzero(self._altered | self._wiped))
        return pd.DataFrame(
            {
                "Student": self.exam.marks.students["name"][self._rows].to_numpy()[rows],
                "Question": np.array(list(self._moved.values()), object)[columns],
                "Before": self._before[rows, columns],
                "After": self._after[rows, columns],
            }
        )

    def _names(self, cells: np.ndarray) -> pd.Series:
        return self.exam.marks.students["name"][self._rows][cells.any(axis=1)].map(in_sentence)


def plan_skills(course: Course, exam_id: str, reading: SkillsReading) -> Plan:
    """What a skills table would do to an exam's tags. It `is_part` if it has questions that the exam lacks.

    Raises:
        InputError: If the table holds marks, or has no question of this exam.
    """
    exam, table = exams.load_exam(course, exam_id), reading.skills
    students, columns = exam.marks.students, table.columns
    if 2 * (columns.isin(students["name"]) | columns.isin(students["id"])).sum() > len(columns) > 1:
        raise InputError(
            "Its skills are this exam's students, so it is the marks.", "Give the skills table here."
        )
    matching, present = match_skill_table(exam.marks, table), skills.skill_names(exam.skills)
    known = {name: present[skill_id] for name, skill_id in skills.known_skills(course, columns).items()}
    names = np.array([known.get(name, name) for name in columns], object)
    after = {
        label: dict.fromkeys(names[table.loc[row].to_numpy(bool)]) for row, label in matching.pairs.items()
    }
    rows = [
        (label, ", ".join(exam.tag_names.get(label, ())), ", ".join(after.get(label, ())))
        for label in exam.marks.earned
        if set(exam.tag_names.get(label, ())) != set(after.get(label, ()))
    ]
    changes = sentences(
        ("Tags", [label for label, was, _ in rows if not was]),
        ("Adds the skill{s}", columns.drop(list(known))),
        ("Reads", [f"{old} as {name}" for old, name in known.items() if old.casefold() != name.casefold()]),
        (f"{exam.name} has no question{{s}}", matching.only_in_skills),
    )
    losses = sentences(
        ("Replaces the tags of", [label for label, was, now in rows if was and now]),
        ("Removes the tags of", [label for label, _, now in rows if not now]),
    )
    return Plan(
        f"{'Replace the tags of' if exam.is_tagged else 'Tag the questions of'} {exam.name}",
        partial(_save_skills, exam_id=exam_id, reading=reading),
        reading.doubts,
        changes,
        losses,
        pd.DataFrame(rows, columns=["Question", "Before", "After"]),
        bool(matching.only_in_skills),
    )


def _save_skills(course: Course, exam_id: str, reading: SkillsReading) -> None:
    """Replace an exam's tags, and take the wording of any question that has none."""
    matching = exams.set_skill_table(course, exam_id, reading.skills)
    known = exams.load_exam(course, exam_id).texts
    for label, question in matching.pairs.items():
        if reading.texts.get(label) and not known.get(question):
            exams.set_question_text(course, exam_id, question, reading.texts[label])


def sentences(*lists: tuple[str, Collection[str]]) -> tuple[str, ...]:
    """Each lead with its items, if it has any. "{s}" in a lead makes a plural."""
    return tuple(
        f"{lead.replace('{s}', 's' * (len(items) > 1))} {listed(items, _NAMED)}."
        for lead, items in lists
        if len(items)
    )
