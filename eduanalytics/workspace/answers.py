"""A written question being graded, and how each part of it may be shown."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import Any

import pandas as pd

from eduanalytics.answers import (
    Comment,
    Decision,
    Excerpt,
    Grading,
    Question,
    Segment,
    SegmentedClass,
    Worklist,
    find_keywords,
)
from eduanalytics.answers.matching.statements import differing_words
from eduanalytics.answers.questions import is_blank
from eduanalytics.course.records import answers as stored
from eduanalytics.course.records import feedback
from eduanalytics.course.records.roster import ROWS
from eduanalytics.errors import InputError
from eduanalytics.reports.feedback import comments_table, points_table, segments_table
from eduanalytics.text.folding import fold
from eduanalytics.workspace import Workspace
from eduanalytics.workspace.mask import Mask
from eduanalytics.workspace.results import results_of

_SHORT_WORDS = 30


@dataclass(frozen=True, eq=False)
class AnswersView:
    """One question. Feedback is anchored in the real text, so `grading` and `worklist` hold that, under real labels.

    What is shown comes from `shown`, `students`, `comment`, `runs` and `table`, which are masked.

    Attributes:
        shown: The question's label, wording, model answer and settings.
    """

    id: str
    shown: stored.Setup
    grading: Grading
    _seconds: Mapping[str, Decision]
    _cuts: Mapping[str, tuple[int, ...]]
    _rows: pd.DataFrame
    _mask: Mask
    _cached: Callable[..., Any]

    @property
    def question(self) -> Question:
        return self.grading.question

    @property
    def blanks(self) -> int:
        return self._cached(_count_blanks, self.question.answers)

    @cached_property
    def keywords(self) -> tuple[str, ...]:
        chosen = self.shown.keywords
        return self._cached(_commonest_words, self.question.answers) if chosen is None else chosen

    @cached_property
    def worklist(self) -> Worklist:
        segmented = self.segmented(self.shown.method)
        return self._cached(Worklist, segmented, self.grading, self._cuts, None, self.is_whole, keep=2)

    @cached_property
    def is_whole(self) -> bool:
        """Whether one item grades an answer: as set or else, before any is on a segment, where answers are short."""
        if self.shown.whole is not None:
            return self.shown.whole
        return not self.grading.feedback and self._cached(_are_short, self.question.answers)

    @cached_property
    def second_grades(self) -> dict[str, Decision]:
        """By student, those that differ from the first."""
        points, total = self.grading.finished, self.grading.total
        return {
            student: second
            for student, second in self._seconds.items()
            if second.text == self.question.answers[student]
            and points.get(student) != total(tick.item for tick in second.ticks)
        }

    @cached_property
    def students(self) -> pd.DataFrame:
        """The name, id and section to show, by real label. Under pseudonyms they are in the pseudonyms' order."""
        return self._cached(_shown_students, self._rows, self.id, self._mask)

    def segmented(self, method: str) -> SegmentedClass:
        keywords = self.keywords if method == "keywords" else None
        return self._cached(SegmentedClass, self.question.answers, method, keywords)

    def name(self, student: str) -> str:
        return self.students.at[student, "name"]

    def note(self, student: str) -> str:
        """An answer's points, and how it came by them."""
        grading, possible = self.grading, self.question.possible
        if not grading.has_any(student):
            return ""
        note = f"Points: {grading.points_so_far(student):g}" + (f" of {possible:g}" if possible else "")
        if grade := grading.graded.get(student):
            return (
                note
                + " · accepted suggestion" * grade.accepted
                + f" · by {self.text(grade.grader)}" * bool(grade.grader)
            )
        return note if student in grading.finished else f"{note} so far"

    def comment(self, comment_id: str) -> Comment:
        comment = self.grading.comment(comment_id)
        return replace(comment, text=self.text(comment.text))

    def text(self, text: str) -> str:
        """Any part of an answer, as it may be shown."""
        return self._mask.text(text)

    def runs(self, text: str, edges: Iterable[int]) -> list[tuple[int, str]]:
        """A text cut at these offsets, as (offset, what is shown). A hidden name is one run."""
        hidden = {start: (end, stand_in) for start, end, stand_in in self._mask.spans(text)}
        cuts = {0, len(text), *edges}
        for start, (end, _) in hidden.items():
            cuts.difference_update(range(start, end))
            cuts.update((start, end))
        return [
            (start, hidden[start][1] if start in hidden else text[start:end])
            for start, end in pairwise(sorted(cuts))
        ]

    def differences(self, text: str, other: str) -> list[Segment]:
        """The words of a text that the other lacks, except for hidden names."""
        hidden = self._mask.spans(text)
        return [
            word
            for word in differing_words(text, other, self.worklist.segmented.vocabulary)
            if not any(first < word.end and word.start < last for first, last, _ in hidden)
        ]

    def find(self, query: str) -> list[str]:
        """Only what is shown can be found, or a search would tell whose pseudonym is whose."""
        if not (wanted := fold(query.strip())):
            return list(self.students.index)
        searchable = self._cached(_searchable, self.question.answers, self.students, self._mask)
        return [student for student, text in searchable.items() if wanted in text]

    def found_in(self, student: str, query: str) -> Excerpt:
        """The student's first segment that has what was searched for, or else their first."""
        return max(self.worklist.excerpts(student), key=lambda one: fold(query) in fold(self.text(one.text)))

    def table(self, name: str) -> pd.DataFrame:
        """The class's "Points", "Segments" or "Comments"."""
        return {
            "Points": lambda: points_table(self.grading, self.students, self.text),
            "Segments": lambda: segments_table(self.worklist, self.students, self.text),
            "Comments": lambda: comments_table(self.worklist, self.text),
        }[name]()


def questions(workspace: Workspace) -> dict[str, stored.Setup]:
    """The written questions by id, as they may be shown."""
    setups, mask = stored.list_questions(workspace.course), workspace.mask
    labels = mask.titles([setup.label for setup in setups.values()], "Question")
    return {
        key: replace(
            setup, label=label, text=mask.text(setup.text), model_answer=mask.text(setup.model_answer)
        )
        for (key, setup), label in zip(setups.items(), labels, strict=True)
    }


def view(workspace: Workspace, question: str) -> AnswersView:
    course, shown = workspace.course, questions(workspace)
    key = (
        question if question in shown else next((key for key in shown if shown[key].label == question), None)
    )
    if key is None:
        raise InputError(f"There is no written question {question}.", "Choose another.")
    texts, cuts, *given = (
        course.items(record, owner=key)
        for record in (stored.TEXTS, feedback.CUTS, feedback.COMMENTS, feedback.FEEDBACK, feedback.GRADES)
    )
    inputs = key, stored.load_setup(course, key), texts, *given
    return AnswersView(
        key,
        shown[key],
        workspace.cached(feedback.load_grading, course, key, depends_on=inputs),
        course.items(feedback.SECOND_GRADES, owner=key),
        workspace.cached(feedback.load_cuts, course, key, depends_on=(key, texts, cuts)),
        course.items(ROWS)[key],
        workspace.mask,
        results_of(course).get,
    )


def _count_blanks(texts: dict[str, str]) -> int:
    return sum(map(is_blank, texts.values()))


def _are_short(texts: dict[str, str]) -> bool:
    return median([len(text.split()) for text in texts.values() if not is_blank(text)] or [0]) <= _SHORT_WORDS


def _commonest_words(texts: dict[str, str]) -> tuple[str, ...]:
    return tuple(find_keywords(list(texts.values())))


def _shown_students(rows: pd.DataFrame, question_id: str, mask: Mask) -> pd.DataFrame:
    students = rows.assign(name=rows["name"].where(rows["name"] != "", rows.index))
    return (
        mask.students(students, question_id).set_axis(students.index).sort_values("name")
        if mask
        else students
    )


def _searchable(texts: dict[str, str], students: pd.DataFrame, mask: Mask) -> dict[str, str]:
    return {
        student: fold(f"{name} {student_id} {mask.text(texts[student])}")
        for student, name, student_id in students[["name", "id"]].itertuples()
    }
