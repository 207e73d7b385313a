"""A handed-in file as text, and whose it is."""

from typing import NamedTuple

from eduanalytics.readers.answers.students import Sender


class Upload(NamedTuple):
    """`is_read` is false where `text` only marks the place of a picture or an unreadable file."""

    path: str
    text: str
    is_read: bool = True


class Submission(NamedTuple):
    """One file of a student's answer. A later `attempt` sorts after an earlier one."""

    sender: Sender
    upload: Upload
    question: str = ""
    attempt: str = ""
    is_late: bool = False
