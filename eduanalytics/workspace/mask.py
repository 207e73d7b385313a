"""Pseudonyms in place of names and ids, in tables and in running text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from eduanalytics.skills.marks import Marks
from eduanalytics.text.folding import fold

HIDDEN = "[name]"

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_WITHIN_A_NAME = re.compile(r"[ ,.'’_-]{1,3}")
# What a reader calls a student whom the file does not name.
_STAND_IN = re.compile(r"(?:Row|Column|Answer) \d+")
# Parts of names that are everyday words when written in lower case.
_EVERYDAY = frozenset("an da de del den der di do du el he la le may so to van von will".split())


class Mask:
    """Hides a roster (see `course.roster`). `Mask(None)` hides nobody, so callers need no special case.

    >>> roster = pd.DataFrame([["007", "Zoë Ash", "007", "Teal Owl"]], None, ["label", "name", "id", "pseudonym"])
    >>> Mask(roster).text("Like zoe ash (007) says, 7 is odd.")
    'Like Teal Owl (Teal Owl) says, 7 is odd.'
    """

    def __init__(self, roster: pd.DataFrame | None) -> None:
        self._roster = roster

    def __bool__(self) -> bool:
        return self._roster is not None

    def label(self, label: str) -> str:
        """What to call the student with this row label."""
        return self._pseudonyms.get(label, HIDDEN) if self else label

    def students(self, students: pd.DataFrame) -> pd.DataFrame:
        """A table of students with pseudonyms as labels and names, and no ids. Rows keep their order."""
        if not self:
            return students
        names = [
            self._pseudonyms.get(label) or f"Student {row}" for row, label in enumerate(students.index, 1)
        ]
        return students.set_axis(pd.Index(names, dtype=str)).assign(name=names, id="", email="")

    def marks(self, marks: Marks) -> Marks:
        """Marks under pseudonyms, and in their order, since a place in the alphabet also gives a name away."""
        if not self:
            return marks
        students = self.students(marks.students)
        masked = marks.with_students(students).select(
            students.index[np.argsort(students.index.to_numpy(str))]
        )
        return replace(masked, notes=tuple(map(self.text, marks.notes)), doubts=())

    def text(self, text: str) -> str:
        """The text with each name, part of a name, id and email address replaced."""
        pieces, done = [], 0
        for start, end, replacement in self.spans(text):
            pieces += [text[done:start], replacement]
            done = end
        return "".join([*pieces, text[done:]])

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        """What `text` replaces, as (start, end, replacement), for callers that keep offsets."""
        spans: list[tuple[int, int, frozenset[str]]] = []
        for start, end, people in self._mentions(text) if self else ():
            if spans and start < spans[-1][1]:
                continue
            if spans and people & spans[-1][2] and _WITHIN_A_NAME.fullmatch(text, spans[-1][1], start):
                start, _, earlier = spans.pop()
                people &= earlier
            spans.append((start, end, people))
        return [
            (start, end, next(iter(people)) if len(people) == 1 else HIDDEN) for start, end, people in spans
        ]

    def _mentions(self, text: str) -> Iterator[tuple[int, int, frozenset[str]]]:
        found = [(email.start(), email.end(), frozenset[str]()) for email in _EMAIL.finditer(text)]
        for word in _WORD.finditer(text):
            if word[0] not in _EVERYDAY and (people := self._people_by_word.get(fold(word[0]))):
                found.append((word.start(), word.end(), people))
        return iter(sorted(found, key=lambda mention: (mention[0], -mention[1])))

    @cached_property
    def _pseudonyms(self) -> dict[str, str]:
        assert self._roster is not None
        return dict(zip(self._roster["label"].tolist(), self._roster["pseudonym"].tolist(), strict=True))

    @cached_property
    def _people_by_word(self) -> dict[str, frozenset[str]]:
        assert self._roster is not None
        people = defaultdict(set)
        for label, name, student_id, pseudonym in self._roster[
            ["label", "name", "id", "pseudonym"]
        ].to_numpy():
            known = [
                text.partition("@")[0] for text in (label, name, student_id) if not _STAND_IN.fullmatch(text)
            ]
            for word in _WORD.findall(" ".join(known)):
                # An initial or a row number picks nobody out, and would hide every such number in a text.
                if len(word) >= (3 if word.isdigit() else 2) or (word.isalpha() and ord(word[0]) > 0x2E80):
                    people[fold(word)].add(pseudonym)
        return {word: frozenset(pseudonyms) for word, pseudonyms in people.items()}
