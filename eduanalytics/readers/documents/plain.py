"""Plain text, wrapped at a margin or with a paragraph on each line."""

import re
from collections.abc import Iterator
from itertools import groupby

from eduanalytics.readers.documents.outline import BULLET, SENTENCE_END, Outline, looks_like_heading

_UNDERLINE = re.compile(r"={3,}|-{3,}")
_BROKEN_WORD = re.compile(r"(?<=[^\W\d_]-) (?!and |or |to |und |oder )(?=[a-zäöü])")
_WIDEST_MARGIN = 130
_NARROWEST_MARGIN = 40


def add_text(outline: Outline, text: str) -> None:
    """Add the paragraphs of plain text. A short line of its own, or an underlined one, is a heading."""
    lines = [line.strip() for line in text.splitlines()]
    blocks = [block for filled, run in groupby(lines, bool) if filled for block in _blocks(list(run))]
    for number, (block, following) in enumerate(zip(blocks, [*blocks[1:], ""], strict=False)):
        if _UNDERLINE.fullmatch(following) and looks_like_heading(block):
            outline.heading(block, 1 if following[0] == "=" else 2)
        elif _is_heading(block, following, first=number == 0):
            outline.heading(block, 2 if number else 1)
        else:
            bullet = BULLET.match(block)
            outline.paragraph(block[bullet.end() :] if bullet else block)


def _is_heading(block: str, following: str, first: bool) -> bool:
    # A run of short lines is a list without bullets, and a list's items follow one another.
    if not following or not looks_like_heading(block) or (BULLET.match(block) and BULLET.match(following)):
        return False
    if BULLET.match(block) and not block[0].isdigit():
        return False
    return first or bool(BULLET.match(following)) or not looks_like_heading(following)


def _blocks(lines: list[str]) -> Iterator[str]:
    """Join the lines that were broken only because the next word did not fit."""
    margin = max(map(len, lines))
    wrapped = _NARROWEST_MARGIN <= margin <= _WIDEST_MARGIN
    held = [lines[0]]
    for line in lines[1:]:
        full = wrapped and len(held[-1]) + len(line.split()[0]) >= 0.85 * margin
        unfinished = line[0].islower() and not SENTENCE_END.search(held[-1][-8:])
        if BULLET.match(line) or _UNDERLINE.fullmatch(line) or _UNDERLINE.fullmatch(held[-1]):
            full = unfinished = False
        if not (full or unfinished):
            yield _BROKEN_WORD.sub("", " ".join(held))
            held = []
        held.append(line)
    yield _BROKEN_WORD.sub("", " ".join(held))
