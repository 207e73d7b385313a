"""The words of a PDF page, cut where the type changes size, with stacked fractions put on one line."""

import ctypes
import math
import re
from dataclasses import dataclass, replace
from itertools import groupby

import pypdfium2
from pypdfium2 import raw

from eduanalytics.text import formulas
from eduanalytics.text.blocks import BASELINE, FORMULA, LOWERED, RAISED, merged, plain
from eduanalytics.text.symbol_fonts import in_unicode

LINE_END_HYPHEN = "\ufffe"

_WORD = re.compile(f"[^\\s{LINE_END_HYPHEN}]+{LINE_END_HYPHEN}?")
_PLAIN_WORD = re.compile(f"[(“]?([^\\W\\d_]+)[.,;:)”{LINE_END_HYPHEN}]*")
_PRIVATE_USE = re.compile("[\uf020-\uf0ff]")
# TeX's font of large brackets and operators, whose characters seldom say what they are.
_EXTENSION_FONT = re.compile(rb"cmex|mathextension|[tp]xex", re.I)
_LONGEST_TERM = 16  # words above or below a fraction's bar


@dataclass(frozen=True, slots=True)
class Word:
    """`start` and `end` are PDFium's indices of its first character and past its last."""

    text: str
    start: int
    end: int
    left: float
    baseline: float
    size: float
    font: bytes
    is_spaced: bool = True


def page_words(characters: pypdfium2.PdfTextPage) -> list[Word]:
    """In the order they were set."""
    count = characters.count_chars()
    text = characters.get_text_range()
    if len(text) != count:
        # One character at a time, so that an offset in the text is PDFium's own index.
        text = "".join(chr(min(raw.FPDFText_GetUnicode(characters.raw, at), 0x10FFFF)) for at in range(count))
    text = text.replace("\x02", LINE_END_HYPHEN)
    words, size_of = [], raw.FPDFText_GetFontSize
    for found in _WORD.finditer(text):
        start, end = found.span()
        letters = _PLAIN_WORD.fullmatch(found[0])
        if letters and size_of(characters.raw, start) == size_of(characters.raw, start + letters.end(1) - 1):
            words.append(_word(characters, text, start, end))
            continue
        for _, run in groupby(range(start, end), lambda at: _place(characters, at)):
            indices = list(run)
            words.append(_word(characters, text, indices[0], indices[-1] + 1, is_spaced=indices[0] == start))
    for position, word in enumerate(words):
        # A large sign hangs from its own top, so it takes the line of the word before it.
        if word.text == FORMULA and position and 0 < word.left - words[position - 1].left < 10 * word.size:
            words[position] = replace(
                word, baseline=words[position - 1].baseline, size=words[position - 1].size
            )
    return words


def right_edge(characters: pypdfium2.PdfTextPage, word: Word) -> float:
    return float(characters.get_charbox(word.end - 1, loose=True)[2])


def with_fractions(words: list[Word], characters: pypdfium2.PdfTextPage) -> list[Word]:
    """Make one word of two terms that are centred on each other, above and below the line beside them."""
    joined: list[Word] = []
    position = 0
    while position < len(words):
        word = words[position]
        is_under = joined and _is_under(word, joined[-1])
        if is_under and (
            length := _join_fraction(joined, words[position : position + _LONGEST_TERM + 1], characters)
        ):
            position += length
        else:
            joined.append(word)
            position += 1
    return joined


def _is_under(word: Word, last: Word) -> bool:
    return word.left < last.left + word.size and word.baseline < last.baseline - 0.4 * word.size


def _join_fraction(before: list[Word], after: list[Word], characters: pypdfium2.PdfTextPage) -> int:
    """If `after` opens with the denominator of what ends `before`, put the fraction there. Returns its words."""
    above = _term(before[: -_LONGEST_TERM - 2 : -1])[::-1]
    below = _term(after)
    if max(len(above), len(below)) > _LONGEST_TERM:
        return 0
    top, bottom = (max(term, key=lambda word: word.size) for term in (above, below))
    edges = [(term[0].left, right_edge(characters, term[-1])) for term in (above, below)]
    if abs(sum(edges[0]) - sum(edges[1])) > 0.3 * top.size or top.baseline - bottom.baseline > 2 * top.size:
        return 0
    left, right = min(edges)[0], max(edge for _, edge in edges)
    earlier, later = before[-len(above) - 1 : -len(above)], after[len(below) : len(below) + 1]
    # An index and a power stand right against their base, and a fraction does not.
    gaps = [(left - right_edge(characters, word), word) for word in earlier]
    if gaps and -0.3 * top.size < gaps[0][0] < 0.1 * gaps[0][1].size:
        return 0
    for gap, neighbour in [*gaps, *((word.left - right, word) for word in later)]:
        margin = 0.2 * neighbour.size
        if (
            0 <= gap < 0.8 * neighbour.size
            and bottom.baseline + margin < neighbour.baseline < top.baseline - margin
        ):
            text = formulas.finished(formulas.fraction(_linear(above, top), _linear(below, bottom)))
            if later and abs(later[0].left - right) < 0.3 * neighbour.size and later[0].text[0].isalnum():
                text = f"({text})"
            before[-len(above) :] = [
                replace(neighbour, text=text, end=below[-1].end, left=left, is_spaced=True)
            ]
            return len(below)
    return 0


def _term(words: list[Word]) -> list[Word]:
    """The opening words that share a line, with their powers and indices."""
    main = words[0]
    for count, word in enumerate(words):
        is_script = min(word.size, main.size) < 0.87 * max(word.size, main.size)
        reach = 0.45 if is_script and _touch(words[count - 1], word) else 0.1
        if abs(word.baseline - main.baseline) > reach * max(word.size, main.size):
            return words[:count]
        main = word if word.size > main.size else main
    return words


def _touch(one: Word, other: Word) -> bool:
    return not max(one, other, key=lambda word: word.start).is_spaced


def _linear(term: list[Word], main: Word) -> str:
    def marked(word: Word) -> str:
        if word.size > 0.87 * main.size:
            return " " * word.is_spaced + word.text
        return (RAISED if word.baseline > main.baseline else LOWERED) + word.text + BASELINE

    return plain(merged("".join(map(marked, term))))


def _place(characters: pypdfium2.PdfTextPage, index: int) -> tuple[float, float]:
    left, baseline = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(characters.raw, index, left, baseline)
    return raw.FPDFText_GetFontSize(characters.raw, index), round(baseline.value)


def _word(characters: pypdfium2.PdfTextPage, page: str, start: int, end: int, is_spaced: bool = True) -> Word:
    matrix, font = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    left, baseline = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(characters.raw, start, matrix)
    raw.FPDFText_GetCharOrigin(characters.raw, start, left, baseline)
    raw.FPDFText_GetFontInfo(characters.raw, start, font, len(font), None)
    size = raw.FPDFText_GetFontSize(characters.raw, start) * math.hypot(matrix.c, matrix.d)
    text, name = page[start:end], font.value
    if _EXTENSION_FONT.search(name):
        text = FORMULA
    elif not text.isascii() and _PRIVATE_USE.search(text):
        family = name.decode("latin-1").rpartition("+")[2].partition("-")[0]
        text = _PRIVATE_USE.sub(lambda found: in_unicode(found[0], family), text)
    return Word(text, start, end, left.value, baseline.value, round(size, 1) or 0.1, name, is_spaced)
