"""A bank of problems, as an instructor gave it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from eduanalytics.conventions import brief_repr
from eduanalytics.doubts import Doubt


class Problem(NamedTuple):
    """`text` is as written, with any HTML and LaTeX. It has the options, and never the answer."""

    id: str
    text: str
    skills: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Bank:
    """A sequence of problems in the file's order, held by column.

    Attributes:
        other_columns: The rest of the file, so that a download gives it back.
        notes: Plain sentences about everything guessed or flagged.
        doubts: Open questions whose answers could change what was read.
        answers: Each problem's key, solution and feedback, or nothing if the file has none.

    >>> Bank(("1",), ("3/4 + 1/2",), (("Fractions",),))[0]
    Problem(id='1', text='3/4 + 1/2', skills=('Fractions',))
    """

    ids: tuple[str, ...]
    texts: tuple[str, ...]
    skills: tuple[tuple[str, ...], ...]
    other_columns: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    answers: tuple[str, ...] = ()

    def answer(self, row: int) -> str:
        """A problem's answer, or ""."""
        return self.answers[row] if self.answers else ""

    __repr__ = brief_repr

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, row: int) -> Problem:
        return Problem(self.ids[row], self.texts[row], self.skills[row])

    def __iter__(self) -> Iterator[Problem]:
        return map(Problem, self.ids, self.texts, self.skills)
