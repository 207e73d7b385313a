"""What a reader has to ask before its result can be trusted."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Doubt:
    """An open question about a file, whose answer could change what was read.

    Read the file again with `replies={doubt.key: option}` to settle it. A settled doubt is not raised again.

    Attributes:
        key: Names the doubt, and stays the same when a corrected copy of the file is read.
        question: A plain sentence that says what was seen, and where.
        options: The possible replies, each with its wording. The first is the one that was assumed.

    >>> doubt = Doubt("row 9", "Is “Mean” in row 9 a student?", {"no": "No, leave it out", "yes": "Yes"})
    >>> doubt.assumed
    'no'
    """

    key: str
    question: str
    options: dict[str, str]

    @property
    def assumed(self) -> str:
        return next(iter(self.options))

    def __str__(self) -> str:
        return self.question


Replies = Mapping[str, str]
"""The chosen option of each settled doubt, by its key."""


def settled(doubt: Doubt, replies: Replies, still_open: list[Doubt]) -> str:
    """The reply to a doubt or, where there is none, its assumed option, and it joins those still open."""
    if replies.get(doubt.key) in doubt.options:
        return replies[doubt.key]
    still_open.append(doubt)
    return doubt.assumed
