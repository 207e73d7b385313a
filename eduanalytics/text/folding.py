"""Text as it is compared when people type it."""

import re
import unicodedata


def fold(text: str) -> str:
    """Without case or accents.

    >>> fold("Zoë Straße")
    'zoe strasse'
    """
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def natural_order(name: str) -> list[str]:
    """A sort key that compares the numbers in names as numbers.

    >>> sorted(["quiz 10", "Quiz 2"], key=natural_order)
    ['Quiz 2', 'quiz 10']
    """
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())]
