"""Run one limit, at it and just past it, in a process of its own that is capped at 4 GB.

At a limit the input must be read whole. Past it, the answer must be an InputError that names the limit.
"""

import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.harness import Figure, in_fresh_process
from eduanalytics import InputError


@dataclass(frozen=True)
class Limit:
    """`write(size)` gives a file's content, and `read(path)` the size that was read from it.

    Without `write`, `read(size)` makes its own input. With `is_refused` false, what is past the limit is dropped.
    """

    name: str
    size: int
    unit: str
    write: Callable[[int], bytes] | None
    read: Callable[[Any], int]
    suffix: str = ".csv"
    step: int = 1
    named_as: str = ""
    is_refused: bool = True


def attempt(module: str, case: int, given: Path | int) -> tuple[int | str, float]:
    """The size that was read, or the refusal, and the CPU seconds that it took."""
    start = time.process_time()
    try:
        outcome: int | str = import_module(module).CASES[case].read(given)
    except InputError as error:
        outcome = str(error)
    return outcome, time.process_time() - start


def measure(limit: Limit, size: int, folder: str, module: str) -> Figure:
    """`limit` is one of that module's `CASES`."""
    path = Path(folder, f"input{limit.suffix}")
    if limit.write:
        path.write_bytes(limit.write(size))
    case = import_module(module).CASES.index(limit)
    (outcome, seconds), megabytes = in_fresh_process(attempt, module, case, path if limit.write else size)
    if size > limit.size and not limit.is_refused:
        target, right = "the oldest dropped", outcome == limit.size
    elif size > limit.size:
        target, right = "refused by name", (limit.named_as or f"{limit.size:,}") in str(outcome)
    else:
        target, right = "read" if limit.write else "taken", outcome == size
    return Figure(
        limit.name,
        f"{size:,} {limit.unit}",
        seconds,
        megabytes,
        "" if right else f"gave {outcome}",
        target,
        right,
    )


def at_and_past(cases: Iterable[Limit], module: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for limit in cases:
            yield measure(limit, limit.size, folder, module)
            yield measure(limit, limit.size + limit.step, folder, module)
