"""A paper whose problems are numbered: its cover, sections, shared passages and closing key."""

from itertools import pairwise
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
    headings = list(signs.KEY_HEADING.finditer(text))
    for heading in headings[-2:]:
        paper, key = text[: heading.start()], text[heading.end() :]
        asked, answered = candidates(paper), candidates(key)
        starts_again = answered and asked and answered[0].number in {start.number for start in asked}
        is_under_each = len(headings) > 1 and heading[0] == headings[0][0] == headings[1][0]
        if len(asked) > 1 and (short_key(key) or starts_again) and not is_under_each:
            return paper, key
    return text, ""


def numbered_items(text: str, starts: list[Start], key: str) -> Numbered:
    """A problem for each start. Its number is its id, after its section's letter if numbers start again."""
    starts = _after_instructions(text, starts)
    breaks = {start.line for start in breaks_in(starts)}
    is_plain = not (signs.SECTION.search(text) or signs.SHARED.search(text))
    above, section, passage = text[: starts[0].line], "", ("", 0)
    items: list[Item] = []
    left_out, unexplained = [], []
    for start, end in zip(starts, [*(start.line for start in starts[1:]), len(text)], strict=True):
        lead = ""
        if above.strip():
            section = next(
                (found["name"] for found in signs.SECTION.finditer(above) if found["name"]), section
            )
            if shared := signs.SHARED.search(above):
                above, passage = above[: shared.start()], (above[shared.start() :].strip(), int(shared[2]))
            if items and len(above) > _LONGEST_RUBRIC:
                above, _, lead = above.strip().partition("\n")
            left_out.append(above)
        elif start.line in breaks:
            unexplained.append(start.number)
        if passage[0] and int(start.number.partition(".")[0]) > passage[1]:
            passage = ("", 0)
        own, above = text[start.text : end], ""
        if not is_plain and end < len(text):
            own, above = _cut(own)
        item = item_of(own, _id(section if breaks else "", start.number))
        if lead or passage[0]:
            item = item._replace(text=joined(item_of(joined(lead, passage[0])).text, item.text))
        items.append(item)
    if {start.number for start in starts} == {"1"}:
        items, unexplained = [item._replace(id="") for item in items], []
    return Numbered(_keyed(items, starts, key) if key else items, left_out, unexplained)


def _id(section: str, number: str) -> str:
    return f"{section}{number}" if section in "ABCDEFGH" else f"{section}.{number}"


def _cut(text: str) -> tuple[str, str]:
    """A problem, and what stands under it but belongs to those that follow."""
    first_line = len(text) - len(text.lstrip().partition("\n")[2])
    headings = list(signs.SECTION.finditer(text, first_line))
    # A heading with options, parts or an answer under it is one within the problem.
    found = [heading.start() for heading in headings[-1:] if not _goes_on(text[heading.start() :])]
    found += [shared.start() for shared in [signs.SHARED.search(text, first_line)] if shared]
    cut = min(found, default=len(text))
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
        bounds = pairwise([*(start.line for start in found), len(key)])
        entries = [
            item_of(_cut(key[start.text : end])[0], start.number)
            for start, (_, end) in zip(found, bounds, strict=True)
        ]
    waiting: dict[str, list[Item]] = {}
    for entry in reversed(entries):
        waiting.setdefault(entry.id, []).append(entry)
    return [
        with_key(item, waiting[start.number].pop() if waiting.get(start.number) else None)
        for item, start in zip(items, starts, strict=True)
    ]
