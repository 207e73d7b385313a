"""Counts, shares and lists as they read in a sentence."""

import math
from collections.abc import Iterable
from typing import Any

_QUOTED_CHARACTERS = 20
# A half may have been stored as 0.49999….
_ROUNDING_ERROR = 1e-6


def rounded(values: Any, places: int = 0) -> Any:
    """A number, an array or a table with halves rounded up, as by hand. Python and NumPy round them to even.

    >>> rounded(12.5), rounded(100 * 0.285), rounded(6.25, 1)
    (13.0, 29.0, 6.3)
    """
    return (values * 10**places + (0.5 + _ROUNDING_ERROR)) // 1 / 10**places


def percentage(value: float | None) -> str:
    """A value out of 100 as every page and file shows it, or a dash where there is none.

    >>> percentage(100 / 8), percentage(None), percentage(math.nan)
    ('13%', '–', '–')
    """
    return "–" if value is None or math.isnan(value) else f"{rounded(float(value)):.0f}%"


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun.

    >>> counted(1, "question"), counted(1200, "student"), counted(2, "quiz", "quizzes")
    ('1 question', '1,200 students', '2 quizzes')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], most: int = 8) -> str:
    """The first `most` items, and how many others there are.

    >>> listed(["Q1", "Q2", "Q3"]), listed(range(5), most=2)
    ('Q1, Q2 and Q3', '0, 1 and 3 more')
    """
    names = [str(item) for item in items]
    if len(names) > most:
        names[most:] = [f"{len(names) - most:,} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def in_sentence(student: str) -> str:
    """A student's name, where a bare number would be read as a mark or a count.

    >>> in_sentence("Ann Lee"), in_sentence("53")
    ('Ann Lee', 'student 53')
    """
    return f"student {student}" if student.isdecimal() else student


def quoted(text: str) -> str:
    """Someone's text in quotation marks, short enough for a note."""
    return f"“{shortened(text, _QUOTED_CHARACTERS)}”"


def shortened(text: str, most: int) -> str:
    """Text on one line, cut to `most` characters.

    >>> shortened("Midterm on plate tectonics", 12)
    'Midterm on…'
    """
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"
