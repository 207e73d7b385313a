"""Typed text as problems: parted at numbers, after keys (Aiken), at blank lines or at every line."""

import re

from eduanalytics.doubts import Replies
from eduanalytics.readers.problems.audit import SPLIT, split_doubt, split_fault
from eduanalytics.readers.problems.items import Item, Parsed
from eduanalytics.readers.problems.papers import signs
from eduanalytics.readers.problems.papers.keys import item_of
from eduanalytics.readers.problems.papers.numbered import Numbered, numbered_items, split_off_key
from eduanalytics.readers.problems.papers.numbering import Start, candidates, problem_starts
from eduanalytics.text.phrasing import listed, quoted
from eduanalytics.topics.words.corpus import check_size

WAYS = {
    "numbers": "Each number in sequence starts a problem",
    "every number": "Every numbered line starts a problem",
    "keys": "Each answer ends a problem",
    "paragraphs": "Blank lines part the problems",
    "lines": "Each line is a problem",
    "whole": "It is all one problem",
}

_BLANK_LINES = re.compile(r"\n\s*\n")
_LETTER_KEY = re.compile(r"^[ \t]*+(?:answer|ans|antwort) ?: ?[A-Z](?:, ?[A-Z])*+[ \t]*+$", re.I | re.M)
_TITLE = re.compile(rf"{signs.HEADING}[^?]*|\#{{1,6}} [^?]*|[-=_*]{{3,}}")
_RESPONDUS_LABELS = re.compile(r"^(?:(?:Type|Title|Points): .*\n){1,3}(?=\d+[.)] )", re.MULTILINE)
_RESPONDUS_FEEDBACK = re.compile(r"^[@~] (?=.*\n\n|.*\Z)", re.MULTILINE)
_ASKS = re.compile(r"^(?:#Q|Q:) ", re.MULTILINE)
_REPLIES = re.compile(r"^A: (?!.*\n+B: )", re.MULTILINE)


def read_typed(text: str, replies: Replies, *, is_document: bool = False) -> Parsed:
    """A text's problems, with a doubt if the likeliest way to part them fails the audit."""
    text = _in_usual_words(text)
    paper, key = split_off_key(text)
    numbered = candidates(paper)
    check_size(len({start.number for start in numbered}))
    starts = problem_starts(paper, numbered)

    def parted(way: str) -> Numbered:
        if way in ("numbers", "every number") and (chosen := starts if way == "numbers" else numbered):
            return numbered_items(paper, chosen, key)
        return _unnumbered(text, way)

    way = replies[SPLIT] if replies.get(SPLIT) in WAYS else _likeliest_way(paper, starts)
    found = parted(way)
    doubts = []
    if replies.get(SPLIT) not in WAYS and (fault := split_fault(found, way, is_document=is_document)):
        others = {
            other: parted(other).items
            for other in WAYS
            if other != way and (numbered or "number" not in other)
        }
        doubts = split_doubt(fault, {way: found.items} | others, WAYS)
    notes = [f"{WAYS[way]}."]
    if left_out := [
        " ".join(part.replace(signs.HEADING, "").split()) for part in found.left_out if part.strip()
    ]:
        notes.append(f"Left out, as no part of a problem: {listed(map(quoted, left_out), 4)}.")
    return Parsed(found.items, tuple(notes), tuple(doubts))


def _in_usual_words(text: str) -> str:
    """Without a chat's fence around it, and with "Q:" and "A:" or Respondus's signs as a paper would have them."""
    text = "\n".join(map(str.rstrip, text.replace("\xa0", " ").splitlines())).strip()
    if text.startswith("```") and text.endswith("```") and text.count("```") == 2:
        text = text.partition("\n")[2].removesuffix("```").strip()
    if any(signs.lines_matching(_ASKS, text)):
        text = _REPLIES.sub("Answer: ", _ASKS.sub("", text))
    if any(signs.lines_matching(_RESPONDUS_LABELS, text)):
        text = _RESPONDUS_FEEDBACK.sub("Feedback: ", _RESPONDUS_LABELS.sub("", text))
    return text


def is_numbered(text: str) -> bool:
    """Whether a text is several numbered problems from its first or second line on."""
    starts = problem_starts(text, candidates(text))
    return len(starts) > 1 and not re.search(r"[?:]|\S\n+.*\S", text[: starts[0].line].strip())


def _likeliest_way(text: str, starts: list[Start]) -> str:
    if starts:
        above, below = text[: starts[0].line], text[starts[0].line :]
        # One list inside one of many problems does not number them.
        is_cover = above.count("?") < len(starts) and (len(above) <= 2 * len(below) or len(starts) > 4)
        is_sequence = len(starts) > 1 and (len(starts) > 2 or bool(starts[0].style))
        is_lone = (not above.strip() or below.startswith(signs.HEADING)) and starts[0].number == "1"
        if (is_sequence and is_cover) or (is_lone and starts[0].style):
            return "numbers"
    if _LETTER_KEY.fullmatch(text.rpartition("\n")[2]):
        return "keys"
    paragraphs = len(_BLANK_LINES.findall(text)) + 1
    # A few stray blank lines in a long list do not make its stretches into problems.
    return "paragraphs" if paragraphs > 1 and text.count("\n") < 12 * paragraphs else "lines"


def _unnumbered(text: str, way: str) -> Numbered:
    if way == "keys":
        ends = [key.end() for key in _LETTER_KEY.finditer(text)]
        parts = [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
    else:
        parts = (
            [text]
            if way == "whole"
            else _BLANK_LINES.split(text)
            if way == "paragraphs"
            else text.split("\n")
        )
    groups: list[list[str]] = []
    titles = []
    for part in filter(str.strip, parts):
        if groups and _belongs_above(part, groups[-1]):
            groups[-1].append(part)
        elif _TITLE.fullmatch(part.strip()) and "\n" not in part.strip():
            titles.append(part)
        else:
            groups.append([part])
            check_size(len(groups))
    items: list[Item] = [item_of("\n".join(group)) for group in groups]
    return Numbered(items, titles, [])


def _belongs_above(part: str, above: list[str]) -> bool:
    """Whether a line or a paragraph is an option or an answer. A list may also be all bullets."""
    if part.startswith(signs.SOLUTION) or signs.ANSWER.match(part) or signs.RIGHT_OPTION.fullmatch(part):
        return True
    if signs.OPTION.match(part):
        asks = part.partition("\n")[0].rstrip().endswith("?") and not signs.PART.match(part)
        return not (asks or signs.OPTION.match(above[0]))
    return bool(signs.ANSWER.fullmatch(above[-1]))
