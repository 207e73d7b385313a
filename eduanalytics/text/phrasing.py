"""Counts and lists as they read in a sentence."""

from collections.abc import Iterable

_QUOTED_CHARACTERS = 20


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
