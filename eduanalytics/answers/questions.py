"""Written questions and what each student answered."""

from dataclasses import dataclass

import pandas as pd

from eduanalytics.answers.segmenting.segmentation import check_answers
from eduanalytics.conventions import brief_repr
from eduanalytics.doubts import Doubt
from eduanalytics.errors import InputError
from eduanalytics.text.phrasing import listed


@dataclass(frozen=True, eq=False)
class Question:
    """One written question.

    Attributes:
        label: Short, as in the marks: "Q28".
        answers: Each student's untouched text, by the label that the student has in the marks.
        text: Its wording, or "".
        model_answer: What a full answer says, or "".
        possible: The most points that an answer can earn, if that is known.
    """

    label: str
    answers: dict[str, str]
    text: str = ""
    model_answer: str = ""
    possible: float | None = None

    __repr__ = brief_repr

    @property
    def answered(self) -> int:
        """How many students wrote something."""
        return sum(not is_blank(text) for text in self.answers.values())


@dataclass(frozen=True, eq=False)
class Answers:
    """The written answers in one upload.

    Attributes:
        questions: In file order.
        students: The text columns name, id, section and email, by label. Each is "" where it is unknown, and an
            anonymous answer has neither name nor id.
        notes: Everything that was guessed or left out, as plain sentences.
        doubts: Open questions whose answers could change what was read.

    Raises:
        InputError: If a question is past a limit.
    """

    questions: tuple[Question, ...]
    students: pd.DataFrame
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    __repr__ = brief_repr

    def __post_init__(self) -> None:
        for question in self.questions:
            check_answers(list(question.answers.values()), question.label)

    def __getitem__(self, label: str) -> Question:
        for question in self.questions:
            if question.label == label:
                return question
        labels = listed(question.label for question in self.questions)
        raise InputError(f"There is no question {label}.", f"Choose from {labels}.")


def is_blank(text: str) -> bool:
    """Whether there is no answer. Exports and students both write a dash for that."""
    return text.strip() in ("", "-", "–", "—")


def anonymous_label(number: int) -> str:
    """What stands for the student where an answer has no name or id."""
    return f"Answer {number}"
