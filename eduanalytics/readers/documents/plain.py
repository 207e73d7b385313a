"""Plain text, wrapped at a margin or with a paragraph on each line."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from eduanalytics.readers.documents.content import Content
from eduanalytics.readers.documents.shapes import BULLET, SENTENCE_END, looks_like_heading
from eduanalytics.text.blocks import PAGE_TURN, Block, Role

_UNDERLINE = re.compile(r"={3,}|-{3,}")
_BROKEN_OFF = (" and", " or", " but", " the", " a", " an")
_WIDEST_MARGIN = 130
_NARROWEST_MARGIN = 40


def read_plain(text: str) -> Content:
    """Paragraphs with their line breaks. A short line of its own, or an underlined one, is a heading."""
    lines = [line.rstrip() for line in text.replace(PAGE_TURN, "\n").splitlines()]
    blocks = [
        Block(text) for filled, run in groupby(lines, bool) if filled for text in _paragraphs(list(run))
    ]
    texts = [block.marked.strip() for block in blocks]
    for number, (block, text, following) in enumerate(zip(blocks, texts, [*texts[1:], ""], strict=False)):
        if _UNDERLINE.fullmatch(following) and looks_like_heading(text):
            block.role, block.level = Role.HEADING, 1 if following[0] == "=" else 2
        elif _is_heading(text, following, first=number == 0):
            block.role, block.level = Role.HEADING, 2 if number else 1
    return Content(blocks, typed_lists=True)


def _is_heading(block: str, following: str, first: bool) -> bool:
    # A run of short lines is a list without bullets, and a list's items follow one another.
    if not following or not looks_like_heading(block) or (BULLET.match(block) and BULLET.match(following)):
        return False
    if block.endswith(_BROKEN_OFF) or (BULLET.match(block) and not block[0].isdigit()):
        return False
    return first or bool(BULLET.match(following)) or not looks_like_heading(following)


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """Keep together the lines that were broken only because the next word did not fit."""
    texts = [line.lstrip() for line in lines]
    margin = max(map(len, texts))
    wrapped = _NARROWEST_MARGIN <= margin <= _WIDEST_MARGIN
    start = 0
    for position, (last, line) in enumerate(pairwise(texts), start=1):
        full = wrapped and len(last) + len(line.split()[0]) >= 0.85 * margin
        unfinished = line[0].islower() and not SENTENCE_END.search(last[-8:])
        if (
            not (full or unfinished)
            or BULLET.match(line)
            or _UNDERLINE.fullmatch(line)
            or _UNDERLINE.fullmatch(last)
        ):
            yield "\n".join(lines[start:position])
            start = position
    yield "\n".join(lines[start:])
