"""The one error that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be used. The message names the file, the place, the problem and the remedy.

    >>> print(InputError("Q1 appears twice.", "Rename one of them.", file="quiz.csv", place="cell D1"))
    quiz.csv, cell D1: Q1 appears twice. Rename one of them.
    """

    def __init__(self, problem: str, remedy: str = "", *, file: str = "", place: str = "") -> None:
        super().__init__(problem)
        self.problem, self.remedy, self.file, self.place = problem, remedy, file, place

    def __str__(self) -> str:
        where = ", ".join(filter(None, (self.file, self.place)))
        message = f"{self.problem} {self.remedy}".strip()
        return f"{where}: {message}" if where else message


class ArgumentError(InputError, TypeError):
    """An argument of a type that the function cannot use."""


@contextmanager
def naming(file: str) -> Iterator[None]:
    """Put this file's name on an InputError that has none."""
    try:
        yield
    except InputError as error:
        error.file = error.file or file
        raise
