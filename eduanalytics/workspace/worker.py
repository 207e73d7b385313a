"""Work in a process of its own, which slows no visitor and stops at once.

The worker is this module run as a program: multiprocessing would import the page's script again. It reads its
task from standard input and writes its reports to standard output.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from eduanalytics.errors import InputError
from eduanalytics.text.progress import Progress
from eduanalytics.workspace.memory import resident_bytes

BROKEN = "Something went wrong. The details are in the window that started eduanalytics."

# Bounded work that has gone on for a while gives way to newer work, which may be short.
_NICENESS, _LATER_NICENESS, _SOON_SECONDS = 5, 15, 10
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# Arrow's allocator reserves a gigabyte at a time, which a cap would count although it is never touched.
_SMALL_RESERVE = {"MIMALLOC_ARENA_RESERVE": "64MiB"}
_STOPPED = "The work was stopped from outside, perhaps because the computer ran out of memory."
_WATCH_SECONDS = 0.1
_CEILING = 1.5  # The kernel's, for a sudden claim. It counts memory that is never touched too.

_bounded: set["Worker"] = set()


class Worker:
    """A process for one piece of work.

    On Linux, the workers that are given `most_bytes` share that much memory: past it, the largest is stopped.
    """

    def __init__(self, most_bytes: int | None = None) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__, *(["bounded"] if most_bytes else [])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_ONE_THREAD, **_SMALL_RESERVE, "PYTHONPATH": os.pathsep.join(sys.path)},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        self._most_bytes, self._was_largest = most_bytes, False
        if most_bytes and sys.platform == "linux":
            import resource

            resource.prlimit(self._process.pid, resource.RLIMIT_DATA, (int(_CEILING * most_bytes),) * 2)
            threading.Thread(target=self._keep_within, args=(most_bytes,), daemon=True).start()

    def kill(self) -> None:
        self._process.kill()

    def run(self, work: Callable[..., Any], *arguments: object, progress: Progress) -> Any:
        """The result of `work(*arguments, progress=...)`. Any failure is an InputError."""
        process = self._process
        assert process.stdin and process.stdout
        try:
            pickle.dump((work, arguments), process.stdin)
            process.stdin.flush()
            while (report := pickle.load(process.stdout))[0] == "progress":
                progress(*report[1:])
        except (EOFError, OSError, pickle.UnpicklingError):
            if not self._was_largest:
                raise InputError(_STOPPED) from None
            report = ("memory", "")
        finally:
            process.kill()
            with suppress(OSError):
                process.stdin.close()
            process.stdout.close()
            process.wait()
        kind, value = report
        if kind == "memory" and self._most_bytes:
            raise InputError(
                f"It needs more than is free of the {self._most_bytes >> 20:,} MB of memory that guests' work shares.",
                "Try again later, use a part of the data, or run eduanalytics on your own computer.",
            )
        if kind != "result":
            raise InputError(value)
        return value

    def _keep_within(self, most_bytes: int) -> None:
        _bounded.add(self)
        while self._process.returncode is None:
            sizes = {worker: resident_bytes(worker._process.pid) for worker in _bounded.copy()}
            if sum(sizes.values()) > most_bytes and sizes[self] == max(sizes.values()):
                self._was_largest = True
                self.kill()
            time.sleep(_WATCH_SECONDS)
        _bounded.remove(self)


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
    if hasattr(os, "nice") and "bounded" in sys.argv:
        later = max(_LATER_NICENESS, os.nice(0))
        ageing = threading.Timer(_SOON_SECONDS, os.setpriority, (os.PRIO_PROCESS, os.getpid(), later))
        ageing.daemon = True
        ageing.start()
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
        report("memory", "The computer ran out of memory.")
    except Exception:
        logging.exception("A job failed")
        report("error", BROKEN)


if __name__ == "__main__":
    _be_worker()
