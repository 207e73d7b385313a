"""The one way to compile a function. numba is slow to import, so import this only where a function is about to run."""

from collections.abc import Callable
from typing import Any

from numba import njit


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """`numba.njit`, with the machine code kept on disk if there is anywhere to keep it."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        try:
            return njit(cache=True, nogil=True, **options)(function)
        except RuntimeError:
            # Neither the install nor the home folder can be written. A shared temporary folder will not do, as
            # numba runs whatever it finds in its cache, so each process compiles for itself.
            return njit(nogil=True, **options)(function)

    return decorate
