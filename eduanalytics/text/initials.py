"""Initials, which one writer spells "HR" and another "H–R" or "H.R"."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

_INITIALS = re.compile(r"\b[A-Z](?:[-–.]?[A-Z]){1,4}\b")


class Spellings:
    """How some texts most often write each set of initials.

    >>> Spellings(["The H–R diagram"]).respelled("Read an HR diagram")
    'Read an H–R diagram'
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    @cached_property
    def _by_letters(self) -> dict[str, str]:
        commonest = Counter(_INITIALS.findall("\n".join(self._texts))).most_common()
        return {closed_up(spelling): spelling for spelling, _ in reversed(commonest)}

    def respelled(self, text: str) -> str:
        return _INITIALS.sub(lambda found: self._by_letters.get(closed_up(found[0]), found[0]), text)


def closed_up(text: str) -> str:
    """With nothing between initials.

    >>> closed_up("An H–R diagram")
    'An HR diagram'
    """
    return _INITIALS.sub(lambda found: "".join(filter(str.isalpha, found[0])), text)
