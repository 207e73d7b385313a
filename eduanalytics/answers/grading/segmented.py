"""A class's answers to one question, segmented, with like segments linked across students."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from eduanalytics.answers.matching.grouping import Grouping
from eduanalytics.answers.matching.statements import Statement, read_statement
from eduanalytics.answers.matching.tokeniser import Vocabulary
from eduanalytics.answers.segmenting.pieces import Segment
from eduanalytics.answers.segmenting.segmentation import segment_answers
from eduanalytics.conventions import checked
from eduanalytics.text.blocks import has_gap
from eduanalytics.text.language import choose_language
from eduanalytics.text.meaning import Embedding, embed
from eduanalytics.text.progress import Progress, unwatched
from eduanalytics.text.sentence_model import has_model

_READ_FOR_MEANING = 4_000


class Excerpt(NamedTuple):
    """A segment of one student's answer, with its text."""

    student: str
    start: int
    end: int
    text: str


class SegmentedClass:
    """The costly part of grading, which no comment changes. The arguments are those of `segment_answers`.

    Attributes:
        excerpts: Each student's segments. A blank answer has one empty excerpt.
    """

    @checked
    def __init__(
        self,
        answers: Mapping[str, str],
        method: str = "cohesion",
        keywords: Iterable[str] | None = None,
        language: str | None = None,
    ) -> None:
        texts = list(answers.values())
        self.answers, self.language = answers, choose_language(texts, language)
        segmented = segment_answers(texts, method, language=self.language, keywords=keywords)
        self.excerpts = {
            student: self.excerpts_at(student, segments)
            for student, segments in zip(answers, segmented, strict=True)
        }
        self.students = list(answers)
        self.positions = {student: position for position, student in enumerate(answers)}
        self._statements: dict[str, Statement] = {}
        self._meanings: dict[bool, Embedding] = {}
        self._groups: dict[str, Hashable] = {}

    def excerpts_at(self, student: str, segments: list[Segment]) -> list[Excerpt]:
        text = self.answers[student]
        return [Excerpt(student, start, end, text[start:end]) for start, end in segments or [Segment(0, 0)]]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.answers.values(), self.language)

    def statement(self, text: str) -> Statement:
        if text not in self._statements:
            self._statements[text] = read_statement(text, self.vocabulary)
        return self._statements[text]

    def group_of(self, excerpt: Excerpt) -> Hashable:
        """A key that excerpts saying the same have in common. The excerpt need not be one of the segments."""
        text = excerpt.text
        if has_gap(text):
            # Two students' "[image]" are different pictures.
            return excerpt
        if text not in self._groups:
            number = self._grouping.find(self.statement(text))
            self._groups[text] = self.statement(text) if number is None else number
        return self._groups[text]

    def meaning(self, progress: Progress = unwatched) -> Embedding:
        """The meaning of the wordings in `rows`."""
        if (key := has_model()) not in self._meanings:
            self._meanings[key] = embed(self.rows, progress)
        return self._meanings[key]

    @cached_property
    def rows(self) -> dict[str, int]:
        """A number for each of the commonest wordings of a segment. Any others are known by their words alone."""
        counts = Counter(excerpt.text for own in self.excerpts.values() for excerpt in own)
        return {text: row for row, (text, _) in enumerate(counts.most_common(_READ_FOR_MEANING))}

    @cached_property
    def like_answers(self) -> list[list[str]]:
        """The groups of two or more students whose whole answers say the same."""
        students = [student for student, text in self.answers.items() if not has_gap(text)]
        groups = Grouping([self.statement(self.answers[student]) for student in students]).groups
        return [[students[position] for position in members] for members in groups if len(members) > 1]

    @cached_property
    def _grouping(self) -> Grouping:
        return Grouping([self.statement(excerpt.text) for own in self.excerpts.values() for excerpt in own])
