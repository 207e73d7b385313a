"""How a long call reports on itself."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[float, str], None]
"""Told the share done, from 0 to 1, and the name of the stage."""

_ITEMS_PER_REPORT = 2_000


def unwatched(done: float, stage: str) -> None:
    """The progress of a call that nobody watches."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a step that spans from `start` to `end` of the whole."""
    return lambda done, stage: progress(start + (end - start) * done, stage)


def reported(items: Sequence[T], progress: Progress, stage: str) -> Iterator[T]:
    """The items, telling `progress` now and then how many are done. A short list is over too soon for that."""
    for done, item in enumerate(items, 1):
        yield item
        if done % _ITEMS_PER_REPORT == 0:
            progress(done / len(items), stage)
