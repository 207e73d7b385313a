"""Several students' answers in one running text."""

import re

from eduanalytics.answers.questions import Answers, Question
from eduanalytics.answers.segmenting.segmentation import check_answers
from eduanalytics.doubts import Doubt, Replies, settled
from eduanalytics.errors import InputError
from eduanalytics.readers.answers.headings import is_person
from eduanalytics.readers.answers.students import Sender, anonymous_table, student_table
from eduanalytics.text.phrasing import counted, quoted

_RULE = re.compile(r"^[ \t]*[-=_*]{3,}[ \t]*$", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_SPEAKER = re.compile(r"^([^:\n]{3,60}):(?:\s+|\Z)", re.MULTILINE)
_WRAPPED = re.compile(r"^[A-Z].{45,}[\w,]\n([a-z].*)", re.MULTILINE)


def read_prose(text: str, label: str, replies: Replies, doubts: list[Doubt]) -> Answers:
    """Answers that each follow "Full Name:", or anonymous ones parted by rules, blank lines or lines."""
    text = text.strip()
    speakers = [found for found in _SPEAKER.finditer(text) if is_person(found[1])]
    parts = _parts(text, label, replies, doubts)
    if len(speakers) > 1 and speakers[0].start() == 0 and 2 * len(speakers) > len(parts):
        ends = [*(found.start() for found in speakers[1:]), len(text)]
        parts = [
            _RULE.sub("", text[found.end() : end]).strip() for found, end in zip(speakers, ends, strict=True)
        ]
        students = student_table([_sender(found[1]) for found in speakers])
        note = "Each name with a colon starts an answer."
    else:
        students = anonymous_table(len(parts))
        note = f"The text was read as {counted(len(parts), 'answer')} with no names."
    if not parts:
        raise InputError(
            "There are no written answers.", "Give plain text, with a blank line between answers."
        )
    return Answers(
        (Question(label, dict(zip(students.index, parts, strict=True))),), students, (note,), tuple(doubts)
    )


def _parts(text: str, label: str, replies: Replies, doubts: list[Doubt]) -> list[str]:
    if separator := next((one for one in (_RULE, _BLANK_LINE) if one.search(text)), None):
        parts = separator.split(text)
    else:
        parts = text.split("\n")
        if wrapped := _WRAPPED.search(text):
            options = {"lines": "Each line is an answer", "whole": "It is all one answer"}
            question = (
                f"{quoted(wrapped[1])} may be the end of the line above it. Where does each answer start?"
            )
            parts = (
                [text] if settled(Doubt("split", question, options), replies, doubts) == "whole" else parts
            )
    parts = list(filter(None, map(str.strip, parts)))
    check_answers(parts, label)
    return parts


def _sender(who: str) -> Sender:
    if "@" in who:
        return Sender(id=who, email=who)
    return Sender(id=who) if any(map(str.isdigit, who)) else Sender(who)
