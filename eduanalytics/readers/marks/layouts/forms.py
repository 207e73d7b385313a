"""What Google's and Microsoft's forms share: fields that the instructor worded, such as "Your name"."""

import re

import numpy as np

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role
from eduanalytics.readers.marks.report import Table
from eduanalytics.readers.marks.roles import guess_roles, heading_role
from eduanalytics.readers.marks.vocabulary import fold, words

_LONGEST_FIELD = 8
_YOU = words("you, your, ihr, ihre, ihren, dein, deine, deinen, votre, ton, tu, su, seu, sua, tuo, je, uw")
_WORD = re.compile(r"[^\W\d]+")
_ABOUT_STUDENT = (*NAMES, *IDENTIFIERS, Role.SECTION)


def field_roles(table: Table, columns: list[int], usual: dict[int, Role]) -> dict[int, Role]:
    """Roles as `guess_roles` gives them, and for fields such as "Please enter your student number"."""
    roles = guess_roles(table, columns, usual)
    taken = {role for column, role in roles.items() if table.sample(column)}
    for column in columns:
        role = None if column in roles else field_role(table.header[column])
        if role and role not in taken:
            roles[column] = role
            taken.add(role)
    return roles


def field_role(heading: str) -> Role | None:
    """The role named by the longest run of words in a heading that is very short or says "your"."""
    parts = _WORD.findall(heading)
    if len(parts) > _LONGEST_FIELD or (len(parts) > 2 and _YOU.isdisjoint(map(fold, parts))):
        return None
    runs = (
        " ".join(parts[at : at + size])
        for size in (4, 3, 2, 1)
        for at in reversed(range(len(parts) - size + 1))
    )
    return next((role for role in map(heading_role, runs) if role in _ABOUT_STUDENT), None)


def field_answers(table: Table, scores: list[int], texts: list[str]) -> tuple[list[int | None], np.ndarray]:
    """The column of answers before each column of scores, unless it was deleted, and their codes."""
    columns = [
        at - 1
        if table.header[at - 1].startswith(text[:20]) and not table.header[at - 1].startswith(f"{text} [")
        else None
        for at, text in zip(scores, texts, strict=True)
    ]
    answers = table.body.take(columns=[column or 0 for column in columns]).codes
    answers[:, [column is None for column in columns]] = 0
    return columns, answers
