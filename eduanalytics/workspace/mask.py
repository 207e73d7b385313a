"""Projector mode: pseudonyms in lists of students, and no name anywhere else.

A pseudonym only ever labels a student's row. Put in the place of a word, it could be read off by anyone who
knows the text: "Long division" would say which pseudonym is Long's.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from eduanalytics.course.linkage import MADE_UP
from eduanalytics.course.records.roster import PSEUDONYMISED, Roster, load_roster
from eduanalytics.course.records.skills import Skill
from eduanalytics.course.storage.store import Course
from eduanalytics.skills.marks import Marks
from eduanalytics.text.folding import fold

HIDDEN = "[name]"

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_WITHIN_A_NAME = re.compile(r"[ .'’_-]{0,3}|, ")
# Chinese, Japanese and Korean put no space after a name.
_UNSPACED = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]+")
_LONGEST_UNSPACED_NAME = 6
# Parts of names that are everyday words when written in lower case.
_EVERYDAY = frozenset("an da de del den der di do du el he la le may so to van von will".split())


def names_in(course: Course) -> Roster | None:
    """What a mask of this course must hide. A demo copy has only pseudonyms."""
    return None if course.get(PSEUDONYMISED) else load_roster(course)


class Mask:
    """Hides a roster. `Mask(None)` hides nobody, so callers need no special case.

    >>> mask = Mask(Roster({"exam": pd.DataFrame({"name": ["Zoë Long"], "id": "007", "email": ""})}))
    >>> mask.text("Like zoe long (007) says, 7 is odd.")
    'Like [name] ([name]) says, 7 is odd.'
    >>> mask.titles(["Fractions", "Long division"], "Skill")
    ['Fractions', 'Skill 2']
    """

    def __init__(self, roster: Roster | None) -> None:
        self._roster = roster

    def __bool__(self) -> bool:
        return self._roster is not None

    def students(self, students: pd.DataFrame, source: str) -> pd.DataFrame:
        """Students of an exam or a question, with pseudonyms as labels and names. Rows keep their order."""
        if self._roster is None:
            return students
        rows = students if "student" in students else self._roster.rows[source].loc[students.index]
        names = pd.Index(rows["student"].array)
        sections = students["section"].unique().tolist()
        shown = dict(zip(sections, self.sections(sections), strict=True))
        return pd.DataFrame(
            {"name": names, "id": "", "section": students["section"].map(shown).array, "email": ""}, names
        )

    def marks(self, marks: Marks, source: str) -> Marks:
        """Marks under pseudonyms, and in their order, since a place in the alphabet also gives a name away."""
        if not self:
            return marks
        hidden = marks.with_students(self.students(marks.students, source))
        hidden = hidden.select(hidden.earned.index[np.argsort(hidden.earned.index.to_numpy(str))])
        texts = {question: self.text(text) for question, text in marks.texts.items()}
        options = {question: tuple(self.titles(each, "Option")) for question, each in marks.options.items()}
        notes = tuple(map(self.text, marks.notes))
        return replace(hidden.with_options(options), notes=notes, texts=texts, doubts=())

    def sections(self, sections: Iterable[str]) -> list[str]:
        """Sections as titles, each numbered by its place among all the course's."""
        return [self._sections.get(section, section) for section in sections]

    def skills(self, skills: Mapping[str, Skill]) -> Mapping[str, Skill]:
        """The record SKILLS, with its names as titles."""
        names = self.titles([skill.name for skill in skills.values()], "Skill")
        return (
            {
                key: Skill(name, self.text(skill.description), skill.merged_into)
                for (key, skill), name in zip(skills.items(), names, strict=True)
            }
            if self
            else skills
        )

    def hides(self, text: str) -> bool:
        """Whether a text cannot be shown as it is, and so cannot be edited either."""
        return bool(self) and any(self._mentions(text))

    def title(self, title: str, kind: str) -> str:
        """One of the instructor's own titles: whole, or not at all."""
        return f"{kind} (name hidden)" if self.hides(title) else title

    def titles(self, titles: Iterable[str], kind: str) -> list[str]:
        """Titles that must stay distinct. One that is hidden is called by its kind and its place."""
        shown = list(titles)
        for place, title in enumerate(shown if self else ()):
            if self.hides(title):
                stand_in = f"{kind} {place + 1}"
                while stand_in in shown:
                    stand_in += "′"
                shown[place] = stand_in
        return shown

    def text(self, text: str) -> str:
        """Running text with each name, part of a name, id and email address replaced."""
        pieces, done = [], 0
        for start, end, replacement in self.spans(text):
            pieces += [text[done:start], replacement]
            done = end
        return "".join([*pieces, text[done:]])

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        """What `text` replaces, as (start, end, replacement), for callers that keep offsets."""
        spans: list[tuple[int, int, str]] = []
        for start, end in sorted(self._mentions(text)) if self else ():
            if spans and (start < spans[-1][1] or _WITHIN_A_NAME.fullmatch(text, spans[-1][1], start)):
                start, earlier_end, _ = spans.pop()
                end = max(end, earlier_end)
            spans.append((start, end, HIDDEN))
        return spans

    def _mentions(self, text: str) -> Iterator[tuple[int, int]]:
        yield from (email.span() for email in _EMAIL.finditer(text))
        for word in _WORD.finditer(text):
            if word[0] not in _EVERYDAY and fold(word[0]) in self._words:
                yield word.span()
        for run in _UNSPACED.finditer(text):
            for start in range(*run.span()):
                for end in range(start + 2, min(start + _LONGEST_UNSPACED_NAME, run.end()) + 1):
                    if fold(text[start:end]) in self._words:
                        yield start, end

    @cached_property
    def _sections(self) -> dict[str, str]:
        sections = sorted(self._values("section"))
        return dict(zip(sections, self.titles(sections, "Section"), strict=True))

    @cached_property
    def _words(self) -> frozenset[str]:
        known = self._values("name") | self._values("id") | self._values("email")
        words = _WORD.findall(
            " ".join(text.partition("@")[0] for text in known if not MADE_UP.fullmatch(text))
        )
        # An initial or a row number picks nobody out, and would hide every such number in a text.
        return frozenset(
            fold(word)
            for word in set(words)
            if len(word) >= (3 if word.isdigit() else 2) or _UNSPACED.match(word)
        )

    def _values(self, column: str) -> set[str]:
        tables = self._roster.rows.values() if self._roster else ()
        return set(pd.concat(rows[column] for rows in tables).unique().tolist()) - {""} if tables else set()
