"""The one object that a page, or a notebook, reads and changes a course through."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Self, TypeVar

from eduanalytics.course import Course
from eduanalytics.course.records.roster import ROWS
from eduanalytics.course.storage.history import Step
from eduanalytics.course.storage.store import Reads
from eduanalytics.workspace import changes, exams, handouts, jobs, keys, roster
from eduanalytics.workspace.mask import Mask, names_in
from eduanalytics.workspace.results import RESULTS_PER_FUNCTION, results_of

# The text libraries take a second to load, so each of these areas is imported when it is first asked for.
if TYPE_CHECKING:
    from eduanalytics.study import Materials
    from eduanalytics.workspace.answers import AnswersView
    from eduanalytics.workspace.readings import ReadingsView
    from eduanalytics.workspace.topics import BankView

P = ParamSpec("P")
T = TypeVar("T")

_NO_MASK = Mask(None)


class Workspace:
    """One person's view of a course. Results are shared with everyone who has the same course open.

    Attributes:
        masked: Whether results have pseudonyms in place of students' names.
        visitor: The guest whose turn and memory a job counts against. It is empty for the owner.
        seen: The saved values as this person last saw them.

    >>> workspace = Workspace(Course.new("Geology"))
    >>> workspace.change("Rename the course", Course.rename, "Rocks")
    >>> workspace.course.undoable.sentence
    'Rename the course'
    >>> workspace.course.undo()
    >>> workspace.course.name
    'Geology'
    """

    exam_names = exams.exam_names
    scenario_names = exams.scenario_names
    exam = exams.shown_exam
    marks = exams.marks
    lattice = exams.lattice
    profile = exams.profile
    blind_spots = exams.blind_spots
    tells_skills_apart = exams.tells_skills_apart
    skill_titles = exams.skill_titles
    skill_uses = exams.skill_uses
    plan_key = keys.plan_key
    history = roster.history
    handout = handouts.handout

    def __init__(self, course: Course, *, masked: bool = False, visitor: str = "") -> None:
        self.course, self.masked, self.visitor = course, masked, visitor
        self.seen: Reads = {}
        if visitor and not course.read_only:
            results_of(course).visitor = visitor

    @classmethod
    def open(cls, path: Path | str, *, masked: bool = False) -> Self:
        """A saved course. Changes go straight to its file."""
        return cls(Course.open(path), masked=masked)

    @property
    def mask(self) -> Mask:
        """What hides the roster. It is false, and hides nothing, unless the workspace is masked."""
        return self.cached(Mask, names_in(self.course)) if self.masked else _NO_MASK

    @property
    def name(self) -> str:
        """The course's name, as it may be shown."""
        return self.mask.title(self.course.name, "Course")

    def topics(self) -> "BankView | None":
        """The problem bank with its topics and suggested tags, if the course has one."""
        from eduanalytics.workspace import topics

        return topics.view(self)

    def readings(self) -> "ReadingsView | None":
        """The readings, prepared for summaries, if the course has any."""
        from eduanalytics.workspace import readings

        return readings.view(self)

    def answers(self, question: str) -> "AnswersView":
        """A written question, by its id or its label, with its answers and their grading."""
        from eduanalytics.workspace import answers

        return answers.view(self, question)

    def materials(self) -> "Materials":
        """What packs and quizzes are made from, once it has been read for meaning. It is never masked."""
        from eduanalytics.workspace import study

        return study.materials(self)

    def sentence_of(self, step: Step) -> str:
        """What a step of the history does. One that added or removed students may name one who is gone."""
        if self.mask and (self.mask.hides(step.sentence) or self.course.writes(step, ROWS)):
            return f"{step.sentence.split()[0]}… (hidden)"
        return step.sentence

    def cached(
        self,
        compute: Callable[..., T],
        *arguments: object,
        depends_on: tuple[object, ...] | None = None,
        keep: int = RESULTS_PER_FUNCTION,
    ) -> T:
        """`compute(*arguments)`, kept for everyone who has this course open, and released with the course.

        `compute` is a function of a module, not a lambda. Arguments that can be hashed are compared by value,
        and others by identity: pass tuples, values read from the course, and other cached results. Where the
        result depends on only a part of the arguments, give that part as `depends_on`. Never change a result.
        Only the latest `keep` results of a function are kept.
        """
        return results_of(self.course).get(compute, *arguments, depends_on=depends_on, keep=keep)

    @contextmanager
    def looking(self, *, afresh: bool = True) -> Iterator[None]:
        """What is read inside is what this person has seen, and what their next changes are held against.

        Unless `afresh`, what they saw earlier and do not read again still counts.
        """
        reads: Reads = {}
        try:
            with self.course.watching(reads):
                yield
        finally:
            self.seen = reads if afresh else self.seen | reads

    def change(
        self, sentence: str, edit: Callable[Concatenate[Course, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `edit(course, ...)` as one step of the history, which Undo will call `sentence`.

        Raises:
            StaleChange: If it alters something that has changed since this person was `looking` at it.
            SaveError: If it could not be written.
        """
        with self.course.transaction(sentence), changes.against(self.seen, self.course) as seen:
            result = edit(self.course, *args, **kwargs)
        self.seen = seen
        return result

    def start_job(
        self,
        name: str,
        work: Callable[..., T],
        *arguments: object,
        save: Callable[[Course, T], object] | None = None,
        sentence: str = "",
        in_process: bool = False,
    ) -> jobs.Job:
        """Run `work(*arguments, progress=...)` in the background, unless this course's job of that name is running.

        `save` gets the result in a transaction, whether or not a page is open. With no `sentence`, it follows
        from the last change and is no step of its own. With no `save`, it is kept as the job's `result`.
        `work` runs in a worker process, and so is a function of a module, unless it is `in_process`.
        """
        course = self.course

        def keep(result: T) -> None:
            if save:
                with course.transaction(sentence):
                    save(course, result)

        task = jobs.Task(work, arguments, keep if save else None, self.visitor, in_process)
        return jobs.start(course, name, task)

    def job(self, name: str) -> jobs.Job | None:
        """The course's latest job of that name."""
        return jobs.find(self.course, name)

    def forget_job(self, name: str) -> None:
        """Cancel the course's job of that name, and drop its outcome."""
        jobs.forget(self.course, name)
