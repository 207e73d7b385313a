"""A typed problem's answer, taken out of its text."""

import re

from eduanalytics.readers.problems.items import Item, joined
from eduanalytics.readers.problems.papers import signs

_ROOM_TO_WRITE = re.compile(r"[\s_.…]*")
_KEY_ENTRY = re.compile(r"(?:^|(?<=[\s,;]))(\d{1,4}) ?[.):|-]? ?\(?([A-Ha-h]|True|False|T)\)?(?=[\s,;.]|$)")


def item_of(text: str, number: str = "") -> Item:
    r"""A problem without its key, its solution and the mark on its right option.

    >>> item_of("Which floats?\na) Basalt\n*b) Pumice\nFeedback: It holds gas.")[:2]
    ('Which floats?\na) Basalt\nb) Pumice', 'b) Pumice\nIt holds gas.')
    """
    if "\n" not in text.rstrip() and ":" not in text:
        return Item(text.strip().replace(signs.HEADING, ""), id=number)
    asked: list[str] = []
    answer: list[str] = []
    skills: list[str] = []
    is_answer, part = False, ""
    lines = text.strip().split("\n")
    for position, line in enumerate(lines):
        if line.startswith(signs.SOLUTION):
            answer.append(line[1:])
        elif (position or text[0] == "\n") and (label := signs.ANSWER.match(line)):
            stated = line[label.end() :]
            # "Answer: ____" is room to write in, and "^ Basalt" stands above the options.
            is_answer = not (line.startswith("^") or (stated and _ROOM_TO_WRITE.fullmatch(stated)))
            is_answer &= bool(stated) or not signs.FIRST_OPTION.match(
                "".join(lines[position + 1 : position + 2])
            )
            answer.append("" if _ROOM_TO_WRITE.fullmatch(stated) else stated)
        elif position and (tagged := signs.SKILLS.fullmatch(line)):
            skills += re.split(r"[;|,]", tagged[1])
        elif is_answer and not _is_next_part(line, part):
            answer.append(line)
        else:
            is_answer, part = False, found[1] if (found := signs.PART.match(line)) else part
            line, key = _unmarked(line)
            asked.append(line)
            answer += filter(None, [key])
    shown = "\n".join(asked).replace("- [ ] ", "- ")
    return Item(_tidy(shown), _tidy("\n".join(answer)), number, tuple(skills))


def short_key(text: str) -> list[tuple[str, str]]:
    """The numbers and letters of a key such as "1. B  2. C", or nothing if the text holds more than those.

    >>> short_key("1. B  2) c, 3 True")
    [('1', 'B'), ('2', 'c'), ('3', 'True')]
    """
    return [] if re.search(r"\w", _KEY_ENTRY.sub("", text)) else _KEY_ENTRY.findall(text)


def with_key(item: Item, entry: Item | None) -> Item:
    """An item with its entry in a key at the end of the paper, which may repeat the problem."""
    if entry is None:
        return item
    return item._replace(answer=joined(item.answer, entry.text.removeprefix(item.text).strip(), entry.answer))


def _unmarked(line: str) -> tuple[str, str]:
    """A line without what gives the answer away, and that answer."""
    if right := signs.RIGHT_OPTION.fullmatch(line.rstrip()):
        option = right["starred"] or right["trailed"] or f"{right['bullet']} {right['ticked']}"
        return option, right["ticked"] or option
    if ":" in line and (key := signs.INLINE_KEY.search(line)):
        return line[: key.start()].rstrip(), key[1]
    return line, ""


def _is_next_part(line: str, part: str) -> bool:
    found = signs.PART.match(line)
    if not (found and part):
        return False
    return found[1] == chr(ord(part[0]) + 1) or (part[0] in "ivx" and found[1] != "a")


def _tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", text.replace(signs.HEADING, "")).strip()
