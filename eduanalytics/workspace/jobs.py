"""The one runner of long work. A job belongs to a course, has a name, and outlives a change of page."""

import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from typing import Any, Literal, NamedTuple
from weakref import WeakKeyDictionary

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.workspace.turns import Turns
from eduanalytics.workspace.worker import BROKEN, Worker

State = Literal["running", "done", "failed", "cancelled"]

# Past the shared places, a visitor still gets one, so that nobody waits behind another's long work.
SHARED_PLACES, MOST_PLACES = 2, 4

_turns = Turns()
_jobs: WeakKeyDictionary[object, dict[str, "Job"]] = WeakKeyDictionary()
_jobs_lock = threading.Lock()


class Task(NamedTuple):
    """What `Workspace.start_job` describes."""

    work: Callable[..., Any]
    arguments: tuple[Any, ...] = ()
    save: Callable[[Any], object] | None = None
    visitor: str = ""
    in_process: bool = False


class Job:
    """One run. `done` goes from 0 to 1, `stage` says what is happening, and `problem` why it failed."""

    def __init__(self, visitor: str) -> None:
        self.visitor = visitor
        self.state: State = "running"
        self.done, self.stage, self.problem = 0.0, "Waiting for other work to finish", ""
        self.result: Any = None
        self._worker: Worker | None = None
        self._lock = threading.Lock()
        self._ended = threading.Event()

    def cancel(self) -> None:
        """Stop the work. Nothing is saved, unless the job has already finished."""
        with self._lock:
            if self.state == "running":
                self.state = "cancelled"
                if self._worker:
                    self._worker.kill()
        _turns.wake()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the job has ended, and its worker is gone, within this time."""
        return self._ended.wait(seconds)

    def _run(self, course: object, task: Task) -> None:
        """Holding `course` keeps it open, and so keeps this job findable, while no page has it."""
        try:
            with _turns.take(self.visitor, self._may_start):
                result = self._work(task)
            with self._lock:
                if self.state == "running":
                    self.result = task.save(result) if task.save else result
                    self.done, self.state = 1.0, "done"
        except CancelledError:
            pass
        except InputError as error:
            self._fail(str(error))
        except Exception:
            logging.getLogger(__name__).exception("A job failed")
            self._fail(BROKEN)
        finally:
            self._ended.set()

    def _may_start(self, at_work: Sequence[str]) -> bool:
        """A cancelled job stops waiting, in order to end."""
        places = SHARED_PLACES if self.visitor in at_work else MOST_PLACES
        return len(at_work) < places or self.state != "running"

    def _work(self, task: Task) -> Any:
        with self._lock:
            self._report(0, "Starting")
            most_bytes = limits.SHARED_JOB_BYTES if task.visitor else None
            worker = self._worker = None if task.in_process else Worker(most_bytes)
        if worker:
            return worker.run(task.work, *task.arguments, progress=self._report)
        return task.work(*task.arguments, progress=self._report)

    def _report(self, done: float, stage: str) -> None:
        if self.state != "running":
            raise CancelledError
        self.done, self.stage = done, stage

    def _fail(self, problem: str) -> None:
        with self._lock:
            if self.state == "running":
                self.problem, self.state = problem, "failed"


def start(course: object, name: str, task: Task) -> Job:
    """Start a task, unless this course's job of that name is running."""
    with _jobs_lock:
        named = _jobs.setdefault(course, {})
        if name not in named or named[name].state != "running":
            job = named[name] = Job(task.visitor)
            threading.Thread(target=job._run, args=(course, task), daemon=True).start()
        return named[name]


def find(course: object, name: str) -> Job | None:
    """The course's latest job of that name."""
    with _jobs_lock:
        return _jobs.get(course, {}).get(name)


def forget(course: object, name: str) -> None:
    """Cancel the course's job of that name, and drop its outcome."""
    with _jobs_lock:
        job = _jobs.get(course, {}).pop(name, None)
    if job:
        job.cancel()


def forget_those_of(visitor: str) -> None:
    """`forget` each job of one visitor. A page that needs one starts it again."""
    with _jobs_lock:
        theirs = [
            (course, name)
            for course, named in _jobs.items()
            for name, job in named.items()
            if job.visitor == visitor
        ]
    for course, name in theirs:
        forget(course, name)
