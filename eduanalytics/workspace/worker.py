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
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from eduanalytics.errors import InputError
from eduanalytics.text.progress import Progress

BROKEN = "Something went wrong. The details are in the window that started eduanalytics."

# Bounded work that has gone on for a while gives way to newer work, which may be short.
_NICENESS, _LATER_NICENESS, _SOON_SECONDS = 5, 15, 10
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_STOPPED = "The work was stopped from outside, perhaps because the computer ran out of memory."


class Worker:
    """A process for one piece of work. On Linux, it cannot take more than `most_bytes` of memory."""

    def __init__(self, most_bytes: int | None = None) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__, *(["bounded"] if most_bytes else [])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        self._most_bytes = most_bytes
        if most_bytes and sys.platform == "linux":
            import resource

            resource.prlimit(self._process.pid, resource.RLIMIT_DATA, (most_bytes, most_bytes))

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
            raise InputError(_STOPPED) from None
        finally:
            process.kill()
            with suppress(OSError):
                process.stdin.close()
            process.stdout.close()
            process.wait()
        kind, value = report
        if kind == "memory" and self._most_bytes:
            raise InputError(
                f"It needs more than the {self._most_bytes >> 20:,} MB of memory that a guest's work may take.",
                "Use a part of the data, or run eduanalytics on your own computer.",
            )
        if kind != "result":
            raise InputError(value)
        return value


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
