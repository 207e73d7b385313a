"""A paper whose problems are numbered: its cover, sections, shared passages and closing key."""

import re
from itertools import zip_longest
from typing import NamedTuple

from eduanalytics.readers.problems.items import Item, joined
from eduanalytics.readers.problems.papers import signs
from eduanalytics.readers.problems.papers.keys import item_of, short_key, with_key
from eduanalytics.readers.problems.papers.numbering import Start, breaks_in, candidates, problem_starts

_LONGEST_RUBRIC = 300


class Numbered(NamedTuple):
    """`unexplained` are the numbers that go back without a heading above them."""

    items: list[Item]
    left_out: list[str]
    unexplained: list[str]


def split_off_key(text: str) -> tuple[str, str]:
    """A paper, and the key under a heading such as "Answers" at its end."""
    headings = list(signs.lines_matching(signs.KEY_HEADING, text))
    for heading in headings[-2:]:
        paper, key = text[: heading.start()], text[heading.end() :]
        asked, answered = candidates(paper), candidates(key)
        starts_again = answered and asked and answered[0].number in {start.number for start in asked}
        is_under_each = len(headings) > 1 and heading[0] == headings[0][0] == headings[1][0]
        if len(asked) > 1 and (short_key(key) or starts_again) and not is_under_each:
            return paper, key
    return text, ""


def numbered_items(text: str, starts: list[Start], key: str) -> Numbered:
    """A problem for each start. Its number is its id, after its section's if numbers start again."""
    starts = _after_instructions(text, starts)
    breaks = {start.line for start in breaks_in(starts)}
    is_plain = not any(any(signs.lines_matching(sign, text)) for sign in (signs.SECTION, signs.SHARED))
    above, section, sections, passage = text[: starts[0].line], "", 0, ("", 0)
    items: list[Item] = []
    left_out, unexplained = [], []
    for start, following in zip_longest(starts, starts[1:]):
        lead, starts_again = "", start.line in breaks
        if starts_again or not items:
            sections += 1
            section = _section_name(above, sections) if breaks else ""
            unexplained += [start.number] * (starts_again and not above.strip())
        if starts_again or int(start.number.partition(".")[0]) > passage[1]:
            passage = ("", 0)
        if above.strip():
            if shared := _passage(above, start):
                above, passage = above[: shared.start()], (above[shared.start() :].strip(), int(shared[2]))
            if items and len(above) > _LONGEST_RUBRIC:
                above, _, lead = above.strip().partition("\n")
            left_out.append(above)
        own, above = text[start.text : following.line if following else None], ""
        if following and not is_plain:
            own, above = _cut(own, following, following.line in breaks)
        item = item_of(own, section + start.number)
        if lead or passage[0]:
            item = item._replace(text=joined(item_of(joined(lead, passage[0])).text, item.text))
        items.append(item)
    if {start.number for start in starts} == {"1"}:
        items, unexplained = [item._replace(id="") for item in items], []
    return Numbered(_keyed(items, starts, key) if key else items, left_out, unexplained)


def _section_name(above: str, position: int) -> str:
    """What goes in front of a section's numbers: "B" under Part B, "II." under Part II, or else its position."""
    name = next(
        (found["name"] for found in signs.PART_HEADING.finditer(above) if found["name"]), str(position)
    )
    return name if name in "ABCDEFGH" else f"{name}."


def _passage(text: str, first: Start) -> re.Match[str] | None:
    """The line that says that the next few problems share what is under it."""
    return next((found for found in signs.SHARED.finditer(text) if found[1] == first.number), None)


def _cut(text: str, following: Start, starts_again: bool) -> tuple[str, str]:
    """A problem, and what stands under it but belongs to those that follow.

    A heading may also be one within the problem, a comment in its code or a bold line of a PDF.
    """
    first_line = len(text) - len(text.lstrip().partition("\n")[2])
    cut = (
        shared.start()
        if (shared := _passage(text, following)) and shared.start() >= first_line
        else len(text)
    )
    for heading in reversed(list(signs.SECTION.finditer(text, first_line, cut))):
        below = text[heading.end() : cut]
        is_section = starts_again or signs.PART_HEADING.match(heading[0])
        if below.strip() and (_goes_on(below) or not is_section):
            break
        cut, starts_again = heading.start(), False
    return text[:cut], text[cut:]


def _goes_on(text: str) -> bool:
    lines = text.split("\n")
    return any(signs.ANSWER.match(line) or signs.PART.match(line) or line.endswith("?") for line in lines)


def _after_instructions(text: str, starts: list[Start]) -> list[Start]:
    """Without a numbered list of instructions on the cover."""
    again = breaks_in(starts)
    if again and signs.INSTRUCTIONS.search(text[: starts[0].line][-200:].rstrip()):
        position = starts.index(again[0])
        if "?" not in text[starts[0].line : starts[position - 1].line]:
            return starts[position:]
    return starts


def _keyed(items: list[Item], starts: list[Start], key: str) -> list[Item]:
    """Entries meet their problems by number, and in order where a number is used again."""
    entries = [Item(answer, id=number) for number, answer in short_key(key)]
    if not entries:
        found = problem_starts(key, candidates(key))
        for start, following in zip_longest(found, found[1:]):
            own = key[start.text : following.line if following else None]
            entries.append(item_of(_cut(own, following, False)[0] if following else own, start.number))
    waiting: dict[str, list[Item]] = {}
    for entry in reversed(entries):
        waiting.setdefault(entry.id, []).append(entry)
    return [
        with_key(item, waiting[start.number].pop() if waiting.get(start.number) else None)
        for item, start in zip(items, starts, strict=True)
    ]
