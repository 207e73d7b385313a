"""What to put before the grader next: one telling answer, or a batch of sure suggestions."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from eduanalytics.answers.grading.worklist import Suggestion, Worklist
from eduanalytics.answers.learning.learner import POOL, Fitted, evenly

# A batch fits a laptop's screen, and has a number key for each row.
MOST_ROWS, _MOST_LINES, _LINE_CHARACTERS = 10, 22, 85
# A batch waits until it has this many answers, while there is anything else to do. In a small class, fewer.
_WORTH_A_BATCH = 4


@dataclass(frozen=True)
class Offer:
    """One answer, or a batch to accept beside the graded answer of `source`.

    Attributes:
        rows: Students. Those in one row wrote the very same.
        items: The ids of those suggested, or None.
    """

    rows: tuple[tuple[str, ...], ...]
    items: frozenset[str] | None = None
    source: str | None = None

    @property
    def students(self) -> list[str]:
        return [student for row in self.rows for student in row]


def offer_of(work: Worklist, student: str) -> Offer:
    """One answer, with its suggestion if it is ungraded."""
    found = [] if student in work.grading.finished else work.suggest([student])
    return Offer(((student,),), found[0].items if found else None)


def next_offer(
    work: Worklist,
    last: str | None = None,
    pulled_out: Collection[str] = (),
    later: Sequence[str] = (),
    taken: Collection[str] = (),
) -> Offer | None:
    """The best use of the grader's next decision, or None when all is graded.

    Args:
        last: Whom she has just graded.
        pulled_out: Students whom she took out of a batch. They come next, alone.
        later: Those she has skipped. They come last, in this order.
        taken: Those before another grader. They come only when nothing else is left.
    """
    finished, positions = work.grading.finished, work.segmented.positions
    set_aside = dict.fromkeys([*later, *taken])
    if student := next((one for one in pulled_out if one not in finished and one not in set_aside), None):
        return offer_of(work, student)
    is_open = np.ones(len(positions), bool)
    is_open[[positions[student] for student in (*finished, *set_aside) if student in positions]] = False
    if not len(waiting := np.flatnonzero(is_open)):
        left = [student for student in set_aside if student in positions and student not in finished]
        return offer_of(work, min(left, key=lambda student: student in taken)) if left else None
    if not work.fitted:
        return offer_of(work, work.segmented.students[waiting[0]])
    return _learnt_offer(work, work.fitted, waiting, last if last in finished else None)


def _learnt_offer(work: Worklist, fitted: Fitted, waiting: np.ndarray, last: str | None) -> Offer:
    students, positions, wordings = (
        work.segmented.students,
        work.segmented.positions,
        fitted.learner.guards.wordings,
    )
    pool = evenly(waiting, POOL)
    if last and len(pool) < len(waiting):
        nearest = np.argsort(-fitted.learner.likeness(waiting, [positions[last]])[:, 0])[: POOL // 3]
        pool = np.union1d(evenly(waiting, POOL - len(nearest)), waiting[nearest])
    suggestions = {each.student: each for each in work.suggest([students[position] for position in pool])}
    by_items = defaultdict(list)
    for suggestion in suggestions.values():
        if suggestion.is_sure:
            by_items[suggestion.items].append(suggestion)
    batches = [_batch(work, fitted, sure, waiting, last) for sure in by_items.values()]
    batches.sort(key=lambda batch: (batch.source != last, -len(batch.students)))
    sure = [positions[each.student] for members in by_items.values() for each in members]
    unsure = np.setdiff1d(pool, sure)
    for batch in batches:
        repeats_last = last and wordings[positions[batch.rows[0][0]]] == wordings[positions[last]]
        size = max(len(by_items[batch.items or frozenset()]), len(batch.students))
        if size >= min(2 if repeats_last else _WORTH_A_BATCH, 1 + len(students) // 15) or not len(unsure):
            return batch
    student = students[fitted.most_telling(unsure)]
    return Offer(((student,),), suggestions[student].items if suggestions else None)


def _batch(
    work: Worklist, fitted: Fitted, sure: list[Suggestion], waiting: np.ndarray, last: str | None
) -> Offer:
    """A screenful of suggestions with the same items, the nearest to a graded answer first."""
    students, positions, guards = work.segmented.students, work.segmented.positions, fitted.learner.guards
    sources = [Counter(each.source for each in sure).most_common(1)[0][0]]
    if last and frozenset(work.grading.items_of(last)) == sure[0].items:
        sources.insert(0, last)
    members = np.array([positions[each.student] for each in sure])
    own_source = {positions[each.student]: each.source for each in sure}
    rows: dict[int, list[str]] = {}
    for source in sources:
        anchor, lines = positions[source], 0
        for position in members[np.argsort(-fitted.learner.likeness(members, [anchor])[:, 0])].tolist():
            wording, needed = guards.wordings[position], _lines(fitted.learner.texts[position])
            is_vouched = own_source[position] == source or wording == guards.wordings[anchor]
            if wording in rows or (rows and lines + needed > _MOST_LINES) or len(rows) == MOST_ROWS:
                continue
            if is_vouched or (
                guards.can_judge(position) and not guards.hold_back(position, [anchor], earns=True)
            ):
                rows[wording], lines = [], lines + needed
        if rows:
            break
    for position in waiting[np.isin(guards.wordings[waiting], list(rows))].tolist():
        if not work.grading.has_any(students[position]):
            rows[guards.wordings[position]].append(students[position])
    return Offer(tuple(map(tuple, rows.values())), sure[0].items, source)


def _lines(text: str) -> int:
    return 1 + len(text) // _LINE_CHARACTERS
