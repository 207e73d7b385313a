"""Long work in a process of its own, so that it outlives a page change and slows no other visitor.

A job belongs to a course and has a name. The worker is this module run as a program: multiprocessing would
import the page's script again. It reads its task from standard input and writes its reports to standard output.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, TypeVar
from weakref import WeakKeyDictionary

from eduanalytics.errors import InputError

T = TypeVar("T")
State = Literal["running", "done", "failed", "cancelled"]

MOST_WORKERS = 2
_NICENESS = 5
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_STOPPED = "The work was stopped from outside, perhaps because the computer ran out of memory."
_BROKEN = "Something went wrong. The details are in the window that started eduanalytics."

_places = threading.BoundedSemaphore(MOST_WORKERS)
_jobs: WeakKeyDictionary[object, dict[str, "Job"]] = WeakKeyDictionary()
_jobs_lock = threading.Lock()


class Job:
    """One run. `done` goes from 0 to 1, `stage` says what is happening, and `problem` why it failed.

    `arguments` are kept for a retry.
    """

    def __init__(self, arguments: tuple[Any, ...]) -> None:
        self.arguments = arguments
        self.state: State = "running"
        self.done, self.stage, self.problem = 0.0, "Waiting for other work to finish", ""
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._ended = threading.Event()

    def cancel(self) -> None:
        """Stop the worker. Nothing is saved, unless the job has already finished."""
        with self._lock:
            if self.state == "running":
                self.state = "cancelled"
                if self._process:
                    self._process.kill()

    def wait(self, seconds: float) -> bool:
        """Whether the job has ended, and its worker is gone, within this time."""
        return self._ended.wait(seconds)

    def _run(self, course: object, task: tuple[Any, ...], save: Callable[[Any], object]) -> None:
        """Holding `course` keeps it open, and so keeps this job findable, while no page has it."""
        try:
            with _places:
                result = self._work(task)
            with self._lock:
                if self.state == "running":
                    save(result)
                    self.done, self.state = 1.0, "done"
        except InputError as error:
            self._fail(str(error))
        except Exception:
            logging.getLogger(__name__).exception("A job failed")
            self._fail(_BROKEN)
        finally:
            self._ended.set()

    def _work(self, task: tuple[Any, ...]) -> Any:
        with self._lock:
            if self.state != "running":
                return None
            self.stage = "Starting"
            process = self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)},
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
        assert process.stdin and process.stdout
        try:
            pickle.dump(task, process.stdin)
            process.stdin.flush()
            while (report := pickle.load(process.stdout))[0] == "progress":
                _, self.done, self.stage = report
        except (EOFError, OSError, pickle.UnpicklingError):
            raise InputError(_STOPPED) from None
        finally:
            process.kill()
            with suppress(OSError):
                process.stdin.close()
            process.stdout.close()
            process.wait()
        kind, value = report
        if kind == "error":
            raise InputError(value)
        return value

    def _fail(self, problem: str) -> None:
        with self._lock:
            if self.state == "running":
                self.problem, self.state = problem, "failed"


def start(
    course: object, name: str, work: Callable[..., T], *arguments: object, save: Callable[[T], object]
) -> Job:
    """Run `work(*arguments, progress=...)` in a worker, unless this course's job of that name is running.

    `work` is a function of a module, and calls `progress(done, stage)`. An InputError from it becomes the
    job's `problem`. `save` gets the result in the server, outside any session, whether or not a page is open.
    """
    with _jobs_lock:
        named = _jobs.setdefault(course, {})
        if name not in named or named[name].state != "running":
            job = named[name] = Job(arguments)
            threading.Thread(target=job._run, args=(course, (work, arguments), save), daemon=True).start()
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


def _read_task() -> Any:
    try:
        return pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):
        # The server ended before it had sent it all.
        sys.exit(1)


def _be_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # Anything that the work prints must stay out of the reports.
    reports = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def report(*parts: object) -> None:
        pickle.dump(parts, reports)
        reports.flush()

    def exit_with_server() -> None:
        """Standard input ends when the server does, however it ends."""
        os.read(0, 1)
        os._exit(1)

    try:
        work, arguments = _read_task()
        threading.Thread(target=exit_with_server, daemon=True).start()
        report("result", work(*arguments, progress=lambda done, stage: report("progress", done, stage)))
    except InputError as error:
        report("error", str(error))
    except MemoryError:
        report("error", "The computer ran out of memory.")
    except Exception:
        logging.exception("A job failed")
        report("error", _BROKEN)


if __name__ == "__main__":
    _be_worker()
