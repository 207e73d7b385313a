"""The students of an upload, under labels that tell them apart."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from eduanalytics.readers.tables.grid import made_unique

COLUMNS = ["name", "id", "section", "email"]


class Sender(NamedTuple):
    """A student, as far as a file says.

    Attributes:
        mark: What else tells them from a namesake, such as Moodle's number for a participant. It is no id.
    """

    name: str = ""
    id: str = ""
    section: str = ""
    email: str = ""
    mark: str = ""


def student_table(senders: Sequence[Sender]) -> pd.DataFrame:
    """A row for each, labelled by id or else by name. Namesakes add what the file knows that differs.

    >>> senders = [Sender("Ann Lee", section="A"), Sender("Ann Lee", section="B"), Sender("Bo", "7")]
    >>> student_table(senders).index.tolist()
    ['Ann Lee (A)', 'Ann Lee (B)', '7']
    """
    plain = [sender.id or sender.email or sender.name for sender in senders]
    uses = Counter(label.casefold() for label in plain)
    labels = [
        _told_apart(label, sender) if uses[label.casefold()] > 1 else label
        for label, sender in zip(plain, senders, strict=True)
    ]
    rows = [(sender.name or label, *sender[1:4]) for label, sender in zip(plain, senders, strict=True)]
    return pd.DataFrame(rows, made_unique(labels), COLUMNS, dtype=str)


def anonymous_table(count: int) -> pd.DataFrame:
    # The text libraries take a second to load, and telling a file by its name needs none.
    from eduanalytics.answers.questions import anonymous_label

    return pd.DataFrame("", [anonymous_label(number) for number in range(1, count + 1)], COLUMNS, dtype=str)


def _told_apart(label: str, sender: Sender) -> str:
    detail = sender.name if sender.id else sender.mark or sender.section
    return f"{label} ({detail})" if detail and label not in detail else detail or label
