"""How a long call reports on itself."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Told the share done, from 0 to 1, and the name of the stage."""


def unwatched(done: float, stage: str) -> None:
    """The progress of a call that nobody watches."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a step that spans from `start` to `end` of the whole."""
    return lambda done, stage: progress(start + (end - start) * done, stage)
