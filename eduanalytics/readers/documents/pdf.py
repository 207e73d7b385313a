"""PDFs: from printed lines back to headings and paragraphs."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import pairwise, takewhile
from statistics import median

from eduanalytics.errors import InputError
from eduanalytics.readers.documents.content import Content
from eduanalytics.readers.documents.pdf_lines import Line, read_pages
from eduanalytics.readers.documents.pdf_words import LINE_END_HYPHEN
from eduanalytics.readers.documents.shapes import BULLET, SENTENCE_END, looks_like_heading
from eduanalytics.readers.files import File
from eduanalytics.text.blocks import BOLD, FORMULA, IMAGE, PAGE_TURN, UNBOLD, Block, Role, plain
from eduanalytics.text.language import detect_language
from eduanalytics.text.phrasing import counted, listed

Passage = list[Line]

_FEWEST_WORDS = 50
_MARGIN_LINES = 2
_COLUMN_LINES = 4
_LOOK_BACK = 12
_LONGEST_TITLE = 30  # words
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|Dataset|Abbildung|Abb\.|Tabelle) ?\d+(?:\.\d+)?(?:[.:]| [A-Z])")
_PAGE_NUMBER = re.compile(r"[-– ]*(?:(?:Page|Seite) )?\d+(?: ?(?:of|von|/) ?\d+)?[-– ]*")
# With a question to a page, these recur at one height too.
_NUMBERED_ITEM = re.compile(r"(?:Question|Problem|Exercise|Task|Aufgabe|Frage|Q) ?\d|\d+[.)] ", re.I)
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})*\.? [A-Z]")
_HYPHENATED = re.compile(rf"\b(\w+){LINE_END_HYPHEN}{UNBOLD}?([ \n{PAGE_TURN}]+){BOLD}?(\w+)(\S*) ?")
_FORMULA_OPENING = re.compile(r"[α-ω]|\w(?:\(.{1,8}\))? ?:?=")
_COMPOUND = re.compile(r"\w+(?:-\w+)*")


def read_pdf(file: File, as_reading: bool = False) -> Content:
    """Paragraphs with their line breaks and without broken words. A page with no text is a picture.

    A reading with too little text is refused, as it is probably a scan.
    """
    pages = read_pages(file)
    heads = _running_heads(pages)
    lines = [line for page in pages for line in _in_reading_order([one for one in page if one not in heads])]
    if as_reading:
        _check_text(lines, file.name)
    blank = [number for number, page in enumerate(pages, start=1) if not page]
    found, title = _read_lines(lines) if lines else ([], "")
    found += [
        Block(line.text, Role.FURNITURE, page=line.page) for page in pages for line in page if line in heads
    ]
    found += [Block(IMAGE, page=number) for number in blank]
    note = f"No text was found on {counted(len(blank), 'page')} ({listed(blank)}), which may be scanned."
    found.sort(key=lambda block: block.page or 0)
    return Content(found, title, typed_lists=True, notes=(note,) if blank else ())


def _read_lines(lines: list[Line]) -> tuple[list[Block], str]:
    """The blocks, and the largest heading on the first page."""
    body, speller = _body_line(lines), _Speller(lines)
    passages = _passages(lines, body)
    captions = [passage for passage in passages if _CAPTION.match(passage[0].text)]
    passages = _rejoined([passage for passage in passages if not _CAPTION.match(passage[0].text)], body)
    headings = [passage for passage in passages if _is_heading(passage, body)]
    sizes = sorted({round(passage[0].size) for passage in headings}, reverse=True)
    order = {id(line): position for position, line in enumerate(lines)}
    found = []
    for passage in sorted(passages + captions, key=lambda passage: order[id(passage[0])]):
        role = _role(passage, body)
        level = sizes.index(round(passage[0].size)) + 1 if role is Role.HEADING else 0
        text = _indented(passage) if role is Role.CODE else speller.mended(_joined(passage))
        found.append(Block(text, role, level, page=passage[0].page))
    opening = [block for block in found if block.role is Role.HEADING and block.page == lines[0].page]
    return found, min(opening, key=lambda block: block.level).marked if opening else ""


def _role(passage: Passage, body: Line) -> Role:
    if _CAPTION.match(passage[0].text):
        return Role.CAPTION
    if all(_is_code(line, body) for line in passage):
        return Role.CODE
    if _is_heading(passage, body):
        return Role.HEADING
    return Role.TEXT if passage[0].size >= 0.85 * body.size else Role.NOTE


def _is_code(line: Line, body: Line) -> bool:
    return line.is_monospaced and not body.is_monospaced


def _indented(passage: Passage) -> str:
    """Lines in a fixed-width font, each with as many spaces as it stands from the leftmost."""
    margin = min(line.left for line in passage)
    longest = max(passage, key=lambda line: len(line.text))
    width = max((longest.right - longest.left) / len(longest.text), 1)
    return "\n".join(" " * min(round((line.left - margin) / width), 80) + line.text for line in passage)


def _check_text(lines: list[Line], name: str) -> None:
    words = sum(len(line.text.split()) for line in lines)
    if words < _FEWEST_WORDS and not any(SENTENCE_END.search(line.text) for line in lines):
        found = f"too little text to summarise ({counted(words, 'word')})" if words else "no text"
        raise InputError(
            f"This PDF has {found}, so it is probably a scan or a poster.",
            "Run text recognition (OCR) on it, or paste its text.",
            file=name,
        )


def _running_heads(pages: list[list[Line]]) -> set[Line]:
    """Page numbers, and lines that recur at one height at the top or foot of pages."""

    def pattern(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.baseline / 4)

    margins: set[Line] = set()
    for page in pages:
        by_height = sorted(page, key=lambda line: line.baseline)
        margins.update(by_height[:_MARGIN_LINES], by_height[-_MARGIN_LINES:])
    repeats = Counter(map(pattern, margins))
    least = 2 if len(pages) <= 4 else 3
    heads = {line for line in margins if repeats[pattern(line)] >= least or _PAGE_NUMBER.fullmatch(line.text)}
    return {line for line in heads if not _NUMBERED_ITEM.match(line.text)}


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


def _passages(lines: list[Line], body: Line) -> list[Passage]:
    steps = [
        (a.baseline - b.baseline) / a.size for a, b in pairwise(lines) if a.size == b.size == body.size > 0
    ]
    leading = median([step for step in steps if 0.8 < step < 3] or [1.2])
    passages = [[lines[0]]]
    for line in lines[1:]:
        last = passages[-1][-1]
        in_code = _is_code(line, body) and _is_code(last, body) and line.page == last.page
        if in_code or (
            _continues(passages[-1], line, leading) and not _begins_or_ends_code(last, line, body)
        ):
            passages[-1].append(line)
        else:
            passages.append([line])
    return passages


def _begins_or_ends_code(last: Line, line: Line, body: Line) -> bool:
    """A line of a paragraph may be all code too, but it keeps the paragraph's margin and sentence."""
    if _is_code(last, body) == _is_code(line, body):
        return False
    return (
        _is_code(last, body) or last.text.endswith((":", ".", "?")) or abs(line.left - last.left) > line.size
    )


def _continues(passage: Passage, line: Line, leading: float) -> bool:
    last = passage[-1]
    step = last.baseline - line.baseline
    if line.page != last.page or abs(line.size - last.size) > 0.4 or not 0 < step < 1.3 * leading * line.size:
        return False
    if BULLET.match(line.text) and not line.text[0].isalnum():
        return False
    if _goes_on(line) or last.text.endswith(LINE_END_HYPHEN):
        return True
    short = last.right < max(other.right for other in (*passage[-3:], line)) - 6 * line.size
    if SENTENCE_END.search(last.text):
        return not (short or BULLET.match(line.text) or line.left > last.left + 0.8 * line.size)
    return not (short and len(passage) == 1) and _is_all_bold(last) == _is_all_bold(line)


def _rejoined(passages: list[Passage], body: Line) -> list[Passage]:
    """Join each paragraph that a column, a page, a box or a footnote interrupted."""
    joined: list[Passage] = []
    for passage in passages:
        first = passage[0]
        # A formula on a line of its own is part of its sentence, which must not close over it.
        candidates = takewhile(lambda earlier: not _is_formula(earlier[-1]), reversed(joined[-_LOOK_BACK:]))
        for distance, earlier in enumerate(candidates):
            last = earlier[-1]
            alike = (last.size, last.font) == (first.size, first.font) and first.page - last.page <= 1
            if not alike or SENTENCE_END.search(last.text) or _is_heading(earlier, body):
                continue
            moved_on = first.page > last.page or first.baseline > last.baseline
            long_line = len(last.text.split()) > 6 and not BULLET.match(first.text)
            if (_goes_on(first) and (moved_on or not distance)) or (moved_on and long_line and not distance):
                earlier.extend(passage)
                break
        else:
            joined.append(passage)
    return joined


def _goes_on(line: Line) -> bool:
    """Whether it opens in lower case, and not as a formula does."""
    return line.text[0].islower() and not _FORMULA_OPENING.match(line.text)


def _is_formula(line: Line) -> bool:
    return ("=" in line.text or FORMULA in line.text) and not line.is_prose


def _is_all_bold(line: Line) -> bool:
    return Block(line.marked).is_bold


def _is_heading(passage: Passage, body: Line) -> bool:
    first = passage[0]
    if _is_code(first, body) or _is_formula(first):
        return False
    if first.page == 1 and first.size > 1.4 * body.size:
        return looks_like_heading(plain(_joined(passage)), _LONGEST_TITLE)
    if len(passage) > 3 or first.size < 0.85 * body.size or not looks_like_heading(plain(_joined(passage))):
        return False
    own_type = first.font != body.font and (first.size > body.size or bool(_SECTION_NUMBER.match(first.text)))
    return first.size > 1.15 * body.size or own_type or all(map(_is_all_bold, passage))


def _joined(passage: Passage) -> str:
    """The lines as one marked text, in which bold may run over the end of a line."""
    pieces = [passage[0].marked]
    for last, line in pairwise(passage):
        pieces += [PAGE_TURN if line.page > last.page else "\n", line.marked]
    return "".join(pieces).replace(f"{UNBOLD}\n{BOLD}", "\n")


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
