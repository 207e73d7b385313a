"""The things that a file can be for, and what its name suggests."""

import re
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import PurePosixPath
from typing import Self


class Purpose(Enum):
    MARKS = "Marks"
    SKILLS = "Skills table"
    PAPER = "Exam paper"
    OUTCOMES = "Outcomes"
    ANSWERS = "Written answers"
    PROBLEMS = "Problem bank"
    READINGS = "Reading"
    GOALS = "Goals for the readings"
    COURSE = "Saved course"


_NAMES = {
    Purpose.MARKS: r"marks|grade\w*|scores?|results?|noten|punkte",
    Purpose.SKILLS: r"skills?|q ?matrix|tags",
    Purpose.PAPER: r"paper|questions|exam|quiz|test|midterm|final|klausur",
    Purpose.OUTCOMES: r"outcomes?|objectives?|competenc\w+|syllabus|lernziele?|lernergebnisse?",
    Purpose.ANSWERS: r"answers|responses|submissions?|essays?|antworten|abgaben?",
    Purpose.PROBLEMS: r"\w*bank|pool|problems|exercises|practice|aufgaben",
    Purpose.READINGS: r"readings?|chapter|lecture|lesson|notes|slides|textbook|kapitel|vorlesung|skript",
    Purpose.GOALS: r"goals?",
}
_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")


@dataclass(frozen=True)
class Guess:
    """One purpose is sure, several are rivals to ask about, and none means that the file gave no sign.

    Attributes:
        has_answers: Whether a file of marks also holds what the students wrote.
        is_handed_in: Whether it is named as a system names a student's submission.
        questions: How many a paper has.
    """

    purposes: tuple[Purpose, ...] = ()
    has_answers: bool = False
    is_handed_in: bool = False
    questions: int = 0

    @property
    def sure(self) -> Purpose | None:
        return self.purposes[0] if len(self.purposes) == 1 else None

    def narrowed(self, *likely: Purpose) -> Self:
        """Only those of its purposes, if it has any of them."""
        return replace(self, purposes=tuple(one for one in self.purposes if one in likely) or self.purposes)


def named_for(name: str) -> list[Purpose]:
    """
    >>> [purpose.name for purpose in named_for("Quiz3_LearningOutcomes.docx")], named_for("latest.txt")
    (['PAPER', 'OUTCOMES'], [])
    """
    words = " ".join(_WORD.findall(PurePosixPath(name).stem)).casefold()
    return [purpose for purpose, pattern in _NAMES.items() if re.search(rf"\b(?:{pattern})\b", words)]
