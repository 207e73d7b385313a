"""PDFs: from printed lines back to headings and paragraphs."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import pairwise
from statistics import median

from eduanalytics.errors import InputError
from eduanalytics.readers.documents.outline import (
    BOLD,
    BULLET,
    PAGE_TURN,
    SENTENCE_END,
    UNBOLD,
    Outline,
    looks_like_heading,
    unmarked,
)
from eduanalytics.readers.documents.pdf_lines import LINE_END_HYPHEN, Line, read_pages
from eduanalytics.text.language import detect_language
from eduanalytics.text.phrasing import counted, listed

Block = list[Line]

_FEWEST_WORDS = 50
_MARGIN_LINES = 2
_COLUMN_LINES = 4
_LOOK_BACK = 12
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|Dataset|Abbildung|Abb\.|Tabelle) ?\d+(?:\.\d+)?(?:[.:]| [A-Z])")
_PAGE_NUMBER = re.compile(r"[-– ]*(?:(?:Page|Seite) )?\d+(?: ?(?:of|von|/) ?\d+)?[-– ]*")
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})*\.? [A-Z]")
_HYPHENATED = re.compile(rf"\b(\w+){LINE_END_HYPHEN}{UNBOLD}?([ {PAGE_TURN}]+){BOLD}?(\w+)(\S*) ?")
_COMPOUND = re.compile(r"\w+(?:-\w+)*")


def add_pdf(outline: Outline, content: bytes) -> None:
    """Add a PDF's text without running heads, captions, footnotes, note numbers or broken words."""
    pages = read_pages(content, outline.name)
    lines = [line for page in _without_running_heads(pages) for line in _in_reading_order(page)]
    _check_text(lines, outline.name)
    if blank := [number for number, page in enumerate(pages, start=1) if not page]:
        outline.notes.append(
            f"No text was found on {counted(len(blank), 'page')} ({listed(blank)}), which may be scanned."
        )
    body = _body_line(lines)
    blocks = _rejoined([block for block in _blocks(lines, body) if not _CAPTION.match(block[0].text)], body)
    headings = [block for block in blocks if _is_heading(block, body)]
    sizes = sorted({round(block[0].size) for block in headings}, reverse=True)
    speller = _Speller(lines)
    if opening := [block for block in headings if block[0].page == lines[0].page]:
        outline.entitle(speller.mended(_joined(max(opening, key=lambda block: block[0].size))))
    for block in blocks:
        text = speller.mended(_joined(block))
        if _is_heading(block, body):
            outline.heading(text, sizes.index(round(block[0].size)) + 1)
        elif block[0].size >= 0.85 * body.size:
            bullet = BULLET.match(text)
            outline.paragraph(text[bullet.end() :] if bullet else text, block[0].page)


def _check_text(lines: list[Line], name: str) -> None:
    words = sum(len(line.text.split()) for line in lines)
    if words < _FEWEST_WORDS and not any(SENTENCE_END.search(line.text) for line in lines):
        found = f"too little text to summarise ({counted(words, 'word')})" if words else "no text"
        raise InputError(
            f"This PDF has {found}, so it is probably a scan or a poster.",
            "Run text recognition (OCR) on it, or paste its text.",
            file=name,
        )


def _without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop page numbers, and lines that recur at one height at the top or foot of pages."""

    def pattern(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.baseline / 4)

    margins: set[Line] = set()
    for page in pages:
        by_height = sorted(page, key=lambda line: line.baseline)
        margins.update(by_height[:_MARGIN_LINES], by_height[-_MARGIN_LINES:])
    repeats = Counter(map(pattern, margins))
    least = 2 if len(pages) <= 4 else 3
    heads = {line for line in margins if repeats[pattern(line)] >= least or _PAGE_NUMBER.fullmatch(line.text)}
    return [[line for line in page if line.text and line not in heads] for page in pages]


def _in_reading_order(page: list[Line]) -> list[Line]:
    """Two columns from left to right, whichever was set first. Any other layout keeps its order."""
    if not page:
        return page
    left, right = min(line.left for line in page), max(line.right for line in page)
    middle = (left + right) / 2
    across = sorted(line.baseline for line in page if line.left < middle < line.right)
    long = [line for line in page if line.right - line.left > 0.35 * (right - left)]
    columns = [line for line in long if line.right <= middle], [line for line in long if line.left >= middle]
    if min(map(len, columns)) < _COLUMN_LINES:
        return page
    return sorted(
        page,
        key=lambda line: (
            -bisect_left(across, line.baseline + 1),
            line.left >= middle,
            -round(line.baseline),
        ),
    )


def _body_line(lines: list[Line]) -> Line:
    """A line in the type that most of the text is set in."""
    characters: Counter[tuple[float, bytes]] = Counter()
    for line in lines:
        characters[line.size, line.font] += len(line.text)
    commonest = characters.most_common(1)[0][0]
    return next(line for line in lines if (line.size, line.font) == commonest)


def _blocks(lines: list[Line], body: Line) -> list[Block]:
    steps = [
        (a.baseline - b.baseline) / a.size for a, b in pairwise(lines) if a.size == b.size == body.size > 0
    ]
    leading = median([step for step in steps if 0.8 < step < 3] or [1.2])
    blocks = [[lines[0]]]
    for line in lines[1:]:
        if _continues(blocks[-1], line, leading):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _continues(block: Block, line: Line, leading: float) -> bool:
    last = block[-1]
    step = last.baseline - line.baseline
    if line.page != last.page or abs(line.size - last.size) > 0.4 or not 0 < step < 1.3 * leading * line.size:
        return False
    if BULLET.match(line.text) and not line.text[0].isalnum():
        return False
    if line.text[0].islower() or last.text.endswith(LINE_END_HYPHEN):
        return True
    short = last.right < max(other.right for other in (*block[-3:], line)) - 6 * line.size
    if SENTENCE_END.search(last.text):
        return not (short or BULLET.match(line.text) or line.left > last.left + 0.8 * line.size)
    return not (short and len(block) == 1) and _is_all_bold(last) == _is_all_bold(line)


def _rejoined(blocks: list[Block], body: Line) -> list[Block]:
    """Join each paragraph that a column, a page, a box or a footnote interrupted."""
    joined: list[Block] = []
    for block in blocks:
        first = block[0]
        for distance, earlier in enumerate(reversed(joined[-_LOOK_BACK:])):
            last = earlier[-1]
            alike = (last.size, last.font) == (first.size, first.font) and first.page - last.page <= 1
            if not alike or SENTENCE_END.search(last.text) or _is_heading(earlier, body):
                continue
            moved_on = first.page > last.page or first.baseline > last.baseline
            long_line = len(last.text.split()) > 6 and not BULLET.match(first.text)
            if (first.text[0].islower() and (moved_on or not distance)) or (
                moved_on and long_line and not distance
            ):
                earlier.extend(block)
                break
        else:
            joined.append(block)
    return joined


def _is_all_bold(line: Line) -> bool:
    return line.marked == f"{BOLD}{line.text}{UNBOLD}"


def _is_heading(block: Block, body: Line) -> bool:
    first = block[0]
    if len(block) > 3 or first.size < 0.85 * body.size or not looks_like_heading(unmarked(_joined(block))):
        return False
    own_type = first.font != body.font and (first.size > body.size or bool(_SECTION_NUMBER.match(first.text)))
    return first.size > 1.15 * body.size or own_type or all(map(_is_all_bold, block))


def _joined(block: Block) -> str:
    """The lines as one marked text, in which bold may run over the end of a line."""
    pieces = [block[0].marked]
    for last, line in pairwise(block):
        pieces += [PAGE_TURN if line.page > last.page else " ", line.marked]
    return "".join(pieces).replace(f"{UNBOLD} {BOLD}", " ")


class _Speller:
    """Tells "magni-tude" from "high-speed" at a line's end, by the rest of the text and the dictionary."""

    def __init__(self, lines: list[Line]) -> None:
        self._seen = {word for line in lines for word in _COMPOUND.findall(line.text.lower())}
        self._language = detect_language(line.text for line in lines)

    def mended(self, text: str) -> str:
        return _HYPHENATED.sub(self._whole, text)

    def _whole(self, found: re.Match[str]) -> str:
        head, gap, tail, rest = found.groups()
        if tail in ("and", "or", "und", "oder") and self._is_word(head) and not self._is_word(head + tail):
            return f"{head}-{gap}{tail}{rest} "
        return f"{head}{'-' if self._is_compound(head, tail) else ''}{tail}{rest}{gap}"

    def _is_compound(self, head: str, tail: str) -> bool:
        if f"{head}-{tail}".lower() in self._seen or (not tail[0].islower() and not head.isupper()):
            return (head + tail).lower() not in self._seen
        # German writes its compounds as one word.
        halves = self._language == "en" and self._is_word(head) and self._is_word(tail)
        return halves and not self._is_word(head + tail)

    def _is_word(self, word: str) -> bool:
        from simplemma import is_known

        return is_known(word, self._language) or (len(word) > 7 and word.lower() in self._seen)
