"""Waiting for a turn at work of which only so much may run at once."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager


class Turns:
    """The visitors who are at work, once for each turn that they hold."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._at_work: list[str] = []

    @contextmanager
    def take(self, visitor: str, may_start: Callable[[Sequence[str]], bool]) -> Iterator[None]:
        """Wait until `may_start` accepts those at work. It is asked again when a turn ends, and on `wake`."""
        with self._changed:
            self._changed.wait_for(lambda: may_start(self._at_work))
            self._at_work.append(visitor)
        try:
            yield
        finally:
            with self._changed:
                self._at_work.remove(visitor)
                self._changed.notify_all()

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()
