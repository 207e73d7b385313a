"""The printed lines of a PDF, with their places and type."""

import ctypes
import math
import re
import threading
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

import pypdfium2
from pypdfium2 import raw

from eduanalytics.errors import InputError
from eduanalytics.readers.documents.outline import BOLD, UNBOLD, raised, unmarked
from eduanalytics.summaries.documents import check_words

LINE_END_HYPHEN = "\ufffe"

_WORD = re.compile(f"[^\\s{LINE_END_HYPHEN}]+{LINE_END_HYPHEN}?")
_NUMBER_AT_END = re.compile(r"[-−]?\d[\d,–-]{0,20}(?=[.,;:)]{0,2}\Z)")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|cmbx|-medi", re.I)
# PDFium is not thread-safe, and each browser tab has a thread.
_PDFIUM = threading.Lock()


@dataclass(frozen=True, slots=True)
class Line:
    """Positions are in points from the page's bottom left corner."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    font: bytes
    marked: str  # the text with BOLD and UNBOLD


@dataclass(frozen=True, slots=True)
class _Word:
    text: str
    start: int
    left: float
    baseline: float
    size: float
    font: bytes


def read_pages(content: bytes, name: str) -> list[list[Line]]:
    """Each page's lines in the order they were set. Raises InputError if the file is locked or damaged."""
    pages, words = [], 0
    with _PDFIUM:
        try:
            with pypdfium2.PdfDocument(content) as pdf:
                for number, page in enumerate(pdf, start=1):
                    pages.append(_page(page, number))
                    words += sum(line.text.count(" ") + 1 for line in pages[-1])
                    check_words(words, name)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError(
                    "This PDF is locked with a password.", "Save a copy without one.", file=name
                ) from error
            raise InputError("This PDF is damaged.", "Download or export it again.", file=name) from error
    return pages


def _page(page: pypdfium2.PdfPage, number: int) -> list[Line]:
    characters = page.get_textpage()
    # One character at a time, so that an offset in the text is PDFium's own index.
    codes = (raw.FPDFText_GetUnicode(characters.raw, index) for index in range(characters.count_chars()))
    text = "".join(chr(min(code, 0x10FFFF)) for code in codes).replace("\x02", LINE_END_HYPHEN)
    rows: list[list[_Word]] = []
    for found in _WORD.finditer(text):
        word = _word(characters, found[0], found.start())
        if rows and abs(word.baseline - rows[-1][0].baseline) < 0.6 * max(word.size, rows[-1][0].size):
            rows[-1].append(word)
        else:
            rows.append([word])
    lines = [_line(characters, row, number) for row in rows]
    page.close()
    return lines


def _word(characters: pypdfium2.PdfTextPage, text: str, start: int) -> _Word:
    matrix, font = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    left, baseline = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(characters.raw, start, matrix)
    raw.FPDFText_GetCharOrigin(characters.raw, start, left, baseline)
    raw.FPDFText_GetFontInfo(characters.raw, start, font, len(font), None)
    size = raw.FPDFText_GetFontSize(characters.raw, start) * math.hypot(matrix.c, matrix.d)
    return _Word(text, start, left.value, baseline.value, round(size, 1), font.value)


def _line(characters: pypdfium2.PdfTextPage, words: list[_Word], page: int) -> Line:
    size, font = Counter((w.size, w.font) for w in words for _ in w.text).most_common(1)[0][0]
    baseline = next(word.baseline for word in words if word.size == size)
    text = ""
    for is_bold, alike in groupby(words, lambda word: bool(_BOLD_FONT.search(word.font))):
        text += BOLD * is_bold
        for word in alike:
            text = _extended(text, word, characters, size, baseline)
        text += UNBOLD * is_bold
    right = characters.get_charbox(words[-1].start + len(words[-1].text) - 1)[2]
    return Line(
        unmarked(text).strip(),
        page,
        words[0].left,
        right,
        baseline,
        size,
        font,
        text.replace(f"{BOLD} ", f" {BOLD}").strip(),
    )


def _extended(text: str, word: _Word, characters: pypdfium2.PdfTextPage, size: float, baseline: float) -> str:
    """The line so far with one more word, whose superscript is raised or dropped."""
    # PDFium breaks the line after a superscript, which parts a word from its punctuation.
    space = "" if word.text[0] in ",.;:)" and not word.text[1:2].isalnum() else " "
    if number := _NUMBER_AT_END.search(word.text[-24:]):
        offset = max(len(word.text) - 24, 0)
        for start in range(offset + number.start(), offset + number.end()):
            digit = _word(characters, "", word.start + start)
            if digit.size < 0.85 * size and digit.baseline > baseline + 0.15 * size:
                end = offset + number.end()
                text += space + word.text[:start] if start else ""
                return text + raised(word.text[start:end], text) + word.text[end:]
    return text + space + word.text
