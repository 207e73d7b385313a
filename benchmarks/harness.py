"""What the benchmarks share: the clocks, and one way to report a figure.

Each module has a `run()` that yields Figures. Run them from the project's root
with `python -m benchmarks [module ...]`.
"""

import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import psutil

MOST_MEGABYTES = 4_096
# Arrow's allocator reserves a gigabyte at a time, which the cap would count although it is never touched.
os.environ.setdefault("MIMALLOC_ARENA_RESERVE", "64MiB")


@dataclass(frozen=True)
class Figure:
    """One row of the table. `holds` is None where there is no target."""

    feature: str
    size: str
    seconds: float
    megabytes: float | None = None
    beside: str = ""  # such as "12x gensim LDA (41 s)" or "9.1x the time for 10x the input"
    target: str = ""
    holds: bool | None = None


def cpu_seconds(work, repeats=1):
    """The least CPU time that `work()` takes."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def in_fresh_process(work, *arguments):
    """What a module's function returns when run in a new, capped process, and that process's peak megabytes."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_peak_memory, work, *arguments).result()


def cap_memory(process_id=None):
    """Have the kernel refuse a process, and each that it starts, more memory than this, even if never touched."""
    psutil.Process(process_id).rlimit(psutil.RLIMIT_DATA, (MOST_MEGABYTES << 20,) * 2)


def _with_peak_memory(work, *arguments):
    cap_memory()
    return work(*arguments), peak_megabytes()


def peak_megabytes(process_id="self"):
    """Unlike getrusage's, this peak is not inherited from the parent process."""
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
