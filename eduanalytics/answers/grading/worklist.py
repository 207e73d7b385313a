"""A question's segments with their items, and the suggestions that follow from the grades so far."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from eduanalytics.answers.grading.comments import Grading, Tick
from eduanalytics.answers.grading.segmented import Excerpt, SegmentedClass
from eduanalytics.answers.learning.learner import Fitted, PointsLearner
from eduanalytics.answers.matching.statements import overlap
from eduanalytics.answers.segmenting.pieces import Segment, cut_at

# Of an item's uses, this many of the latest say what it is for.
_EXAMPLES = 8
# A batch is read before it is accepted, so it takes a little less confidence than settling an answer unread would.
_BATCHED = 0.87


@dataclass(frozen=True)
class Suggestion:
    """Items, by id, proposed for a student's answer. `source` is the graded student whose answer is most like it."""

    student: str
    items: frozenset[str]
    source: str
    is_sure: bool


@dataclass(frozen=True, eq=False)
class Worklist:
    """Text that has feedback is always one segment, however the rest of its answer is divided.

    Attributes:
        cuts: The segment starts set by hand, by student.
        learner: Of the answers, in their order. Without one, nothing is suggested.
        whole: Whether items are given to whole answers, or point to segments.
    """

    segmented: SegmentedClass
    grading: Grading
    cuts: Mapping[str, Collection[int]]
    learner: PointsLearner | None = None
    whole: bool = False

    def excerpts(self, student: str) -> list[Excerpt]:
        """A student's segments, in order."""
        automatic, feedback = self.segmented.excerpts[student], self.grading.current.get(student, [])
        if not feedback and student not in self.cuts:
            return automatic
        starts = self.cuts.get(student, [excerpt.start for excerpt in automatic])
        cuts = [cut for cut in starts if not any(given.start < cut < given.end for given in feedback)]
        cuts += [edge for given in feedback for edge in (given.start, given.end)]
        return self.segmented.excerpts_at(student, cut_at(self.segmented.answers[student], cuts))

    def items_on(self, excerpt: Excerpt) -> list[str]:
        ticks = self.grading.ticks_of(excerpt.student)
        return [tick.item for tick in ticks if tick.segment == (excerpt.start, excerpt.end)]

    @cached_property
    def uses(self) -> Counter[str]:
        """How many students have each item."""
        students = self.grading.current | self.grading.graded
        return Counter(item for student in students for item in set(self.grading.items_of(student)))

    @cached_property
    def fitted(self) -> Fitted | None:
        """Answers that were given an item together are one-sided, and would make its opposite look sure."""
        positions, judged = self.segmented.positions, self.grading.judged
        if self.learner is None:
            return None
        return self.learner.fit({positions[student]: points for student, points in judged.items()})

    def suggest(self, students: Sequence[str]) -> list[Suggestion]:
        """For ungraded answers, once anything is graded.

        Each item is learnt as the points are. A suggestion is sure where the points are, and the items agree.
        """
        if not (self.fitted and self.grading.judged and students):
            return []
        positions = np.array([self.segmented.positions[student] for student in students])
        forecast, items = self.fitted.forecast(positions), np.array(list(self.grading.comments), object)
        wordings, suggestions = self.fitted.learner.guards.wordings, []
        likely = self.fitted.shares(positions, self._has_item) > 0.5
        for at, (student, like) in enumerate(zip(students, forecast.like, strict=True)):
            source = self.segmented.students[like]
            copied, learnt = frozenset(self.grading.items_of(source)), frozenset(items[likely[at]])
            agree = copied == learnt or wordings[like] == wordings[positions[at]]
            # What an answer already has, or has twice, is for the grader to weigh.
            is_plain = not self.grading.has_any(student) and self.grading.total(copied) == forecast.points[at]
            is_sure = bool(agree and is_plain and forecast.confidence[at] >= _BATCHED)
            suggestions.append(
                Suggestion(student, copied if agree or self.whole else learnt, source, is_sure)
            )
        return suggestions

    def ticks(self, student: str, items: Collection[str]) -> tuple[Tick, ...]:
        """These items in the rubric's order, each where it would go in the student's answer."""
        return tuple(Tick(item, self.place(student, item)) for item in self.grading.comments if item in items)

    def place(self, student: str, item: str) -> Segment | None:
        """The segment most like those that earned an item, or like its text. None is the whole answer."""
        if self.whole:
            return None
        statement, excerpts = self.segmented.statement, self.excerpts(student)
        examples = [*self._quotes[item][-_EXAMPLES:], self.grading.comment(item).text]
        best = max(
            excerpts,
            key=lambda excerpt: sum(overlap(statement(excerpt.text), statement(text)) for text in examples),
        )
        return Segment(best.start, best.end)

    @cached_property
    def _has_item(self) -> np.ndarray:
        """The judged students x the rubric's items."""
        kinds: dict[tuple[str, ...], int] = {}
        rows = [
            kinds.setdefault(self.grading.items_of(student), len(kinds)) for student in self.grading.judged
        ]
        return np.array([[item in items for item in self.grading.comments] for items in kinds], float)[rows]

    @cached_property
    def _quotes(self) -> dict[str, list[str]]:
        quotes = defaultdict(list)
        for given in self.grading.feedback:
            quotes[given.comment].append(given.quote)
        return quotes
