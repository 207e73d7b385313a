"""One tab's place in grading a question, and what each of its keys does."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from eduanalytics.answers import Comment, Decision, Tick, Worklist
from eduanalytics.answers.grading.comments import digest_of, read_points
from eduanalytics.answers.grading.offers import Offer, next_offer, offer_of
from eduanalytics.course import Course
from eduanalytics.course.records import feedback
from eduanalytics.course.storage.history import Step
from eduanalytics.dashboard.runtime import frame, session
from eduanalytics.errors import InputError
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace.grading import claim, claimed

if TYPE_CHECKING:
    from eduanalytics.dashboard.pages.answers.desk import Desk


@dataclass(eq=False)
class Sitting:
    """What is on offer stays until she acts on it, whatever other tabs do meanwhile.

    Attributes:
        is_regrade: Whether the answer had a grade when it was opened.
        overrules: Whether it was opened from Review, where a new grade replaces anyone's.
        done: Her own steps, each with the offer that it settled.
        handled, added, problem: The last event's id, the item that it added, and why it was refused.
    """

    offer: Offer | None = None
    is_regrade: bool = False
    overrules: bool = False
    last: str | None = None
    pulled_out: list[str] = field(default_factory=list)
    later: list[str] = field(default_factory=list)
    done: list[tuple[Step | None, Offer]] = field(default_factory=list)
    handled: str = ""
    added: str | None = None
    problem: str = ""
    _chosen: str | None = None
    _answers: object = None

    def open(self, student: str, *, overrules: bool = False) -> None:
        self.offer, self._chosen, self.overrules = None, student, overrules

    def current(self, desk: "Desk", work: Worklist) -> Offer | None:
        workspace, visit, answers = session.workspace(), session.visit(), desk.question.answers
        # After a restart, a half-typed item must still stand beside the answer that it was meant for.
        if visit.bookmark:
            self._chosen = next((one for one in answers if _place(desk, one) == visit.bookmark), None)
            visit.bookmark = ""
        if self.offer is None or not self._still_stands(self.offer, work):
            self.is_regrade = self._chosen in work.grading.finished
            if self._chosen in answers:
                self.offer = offer_of(work, self._chosen)
            else:
                taken, self.overrules = claimed(workspace, id(self), desk.id), False
                pulled_out = [student for student in self.pulled_out if student in answers]
                self.offer = next_offer(work, self.last, pulled_out, self.later, taken)
            self._chosen, self._answers = None, answers
        claim(workspace, id(self), desk.id, self.offer.students if self.offer else ())
        return self.offer

    def bookmark(self, desk: "Desk") -> str:
        return _place(desk, self.offer.students[0]) if self.offer and not self.offer.source else "none"

    def grade(
        self, desk: "Desk", ticks: tuple[Tick, ...], grader: str, *, accepted: bool, full: bool
    ) -> None:
        """Grade the answer on offer. With `full`, it gets full marks, which become an item if need be."""
        if not (offer := self.offer):
            return
        [student], grading, possible = offer.students, desk.grading, desk.question.possible or 0.0
        points = possible if full else grading.total(tick.item for tick in ticks)
        foreseen = None if offer.items is None else grading.total(offer.items) == points
        decision = Decision(student, desk.question.answers[student], ticks, grader, accepted, foreseen)
        first = grading.graded[student].grader if student in grading.graded else grader
        regrade = self.is_regrade and (self.overrules or first.casefold() == grader.casefold())

        def save(course: Course, question_id: str) -> None:
            given = decision
            if full:
                item = feedback.add_item(course, question_id, Comment("Full marks", possible))
                given = replace(decision, ticks=(Tick(item),))
            feedback.grade(course, question_id, [given], regrade=regrade)

        if self._settle(desk, offer, "Grade an answer to", save):
            self.last = student

    def accept(self, desk: "Desk", work: Worklist, out: Collection[int], grader: str) -> None:
        """Accept the batch on offer but for the rows pulled out, and for answers graded elsewhere meanwhile."""
        if not (offer := self.offer) or offer.items is None:
            return
        items, answers = offer.items, desk.question.answers
        self.pulled_out += [row[0] for at, row in enumerate(offer.rows) if at in out]
        decisions = [
            Decision(student, answers[student], work.ticks(student, items), grader, accepted=True)
            for at, row in enumerate(offer.rows)
            if at not in out
            for student in row
        ]

        def save(course: Course, question_id: str) -> None:
            graded = feedback.load_grading(course, question_id).finished
            feedback.grade(course, question_id, [each for each in decisions if each.student not in graded])

        if decisions:
            self._settle(desk, offer, f"Accept {counted(len(decisions), 'suggestion')} on", save)
        self.offer = None

    def add_item(self, desk: "Desk", text: str, points: str) -> None:
        def add(course: Course, question_id: str) -> None:
            self.added = feedback.add_item(course, question_id, item)

        try:
            item = Comment(text.strip(), read_points(points))
            feedback.check_points(session.course(), desk.id, item)
        except InputError as error:
            self.problem = desk.text(str(error))
        else:
            if not desk.change("Add an item to", add):
                self.added = None

    def skip(self) -> None:
        skipped = self.offer.students if self.offer else []
        self.later = [*(student for student in self.later if student not in skipped), *skipped]
        self.offer = None

    def undo(self) -> None:
        """Take back her last step. If anything has changed since, which may be another's grade, only reopen it."""
        if not self.done:
            return
        step, offer = self.done.pop()
        self.open(offer.students[0])
        if step and step == session.course().undoable:
            frame.reverse(Course.undo, step)
            self.pulled_out = [student for student in self.pulled_out if student not in offer.students]
            if offer.source:
                self.offer, self.is_regrade, self._chosen = offer, False, None
        else:
            self.problem = "The course has changed since, so that grade stands until you give another."

    def _settle(self, desk: "Desk", offer: Offer, doing: str, save: Callable[[Course, str], None]) -> bool:
        before = session.course().undoable
        if is_saved := desk.change(doing, save):
            step = session.course().undoable
            self.done.append((step if step != before else None, offer))
            self.offer = None
        else:
            self.open(offer.students[0])
        return is_saved

    def _still_stands(self, offer: Offer, work: Worklist) -> bool:
        """A batch falls with the grade that it rests on, or when an answer in it changes."""
        answers, grading = work.grading.question.answers, work.grading
        if not (
            all(student in answers for student in offer.students)
            and (offer.items or set()) <= grading.comments.keys()
        ):
            return False
        return not offer.source or (
            offer.source in grading.finished
            and set(grading.items_of(offer.source)) == offer.items
            and self._answers is answers
        )


def _place(desk: "Desk", student: str) -> str:
    return digest_of(repr([desk.id, student]))
