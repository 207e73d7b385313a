"""The printed lines of a PDF, with their places and type."""

import io
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import groupby

import pypdfium2
from pypdfium2 import raw

from eduanalytics import limits
from eduanalytics.readers.documents.pdf_words import Word, page_words, right_edge, with_fractions
from eduanalytics.readers.documents.sizes import check_pdf
from eduanalytics.readers.files import File, damaged, locked
from eduanalytics.summaries.documents import check_words
from eduanalytics.text.blocks import (
    BASELINE,
    BOLD,
    FORMULA,
    LOWERED,
    RAISED,
    SCRIPT,
    UNBOLD,
    merged,
    unbolded,
)

_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx|-medi", re.I)
_MONOSPACED_FONT = re.compile(
    rb"mono(?!type)|courier|consolas|menlo|monaco|cmtt|sftt|nimbusmon|sourcecode", re.I
)
_PROSE_WORD = re.compile(r"\b(?!sin|cos|tan|log|exp|lim|max|min)[A-Za-zÀ-ÿ][a-zß-ÿ]{2,}\b")
_WORD_OR_SIGN = re.compile(r"[\w=]")
_FORECAST_AFTER = 20_000  # words
# PDFium is not thread-safe, and each browser tab has a thread.
_PDFIUM = threading.Lock()


@dataclass(frozen=True, slots=True)
class Line:
    """Positions are in points from the page's bottom left corner."""

    text: str  # without what is raised or lowered
    page: int
    left: float
    right: float
    baseline: float
    size: float
    font: bytes
    marked: str
    is_monospaced: bool

    @property
    def is_prose(self) -> bool:
        return len(_PROSE_WORD.findall(self.text.replace(FORMULA, ""))) >= 2


def read_pages(file: File) -> list[list[Line]]:
    """Each page's lines in the order they were set. Raises InputError if the file is locked or damaged."""
    check_pdf(file)
    pages, words, counted_ahead = [], 0, False
    with _opened(file) as pdf:
        for number, page in enumerate(pdf, start=1):
            pages.append(_page(page, number))
            words += sum(line.text.count(" ") + 1 for line in pages[-1])
            check_words(words, file.name)
            if not counted_ahead and words > max(_FORECAST_AFTER, limits.READING_WORDS * number / len(pdf)):
                _count_ahead(pdf, number, words, file.name)
                counted_ahead = True
    return pages


def first_pages(file: File, count: int) -> File:
    """The PDF without its later pages. Raises InputError if it is locked or damaged."""
    with _opened(file) as pdf:
        if len(pdf) <= count:
            return file
        with pypdfium2.PdfDocument.new() as opening:
            opening.import_pages(pdf, list(range(count)))
            opening.save(saved := io.BytesIO())
    return File(file.name, saved.getvalue())


@contextmanager
def _opened(file: File) -> Iterator[pypdfium2.PdfDocument]:
    with _PDFIUM:
        try:
            with pypdfium2.PdfDocument(file.content) as pdf:
                yield pdf
        except pypdfium2.PdfiumError as error:
            is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise (locked if is_locked else damaged)(file) from error


def _count_ahead(pdf: pypdfium2.PdfDocument, start: int, words: int, name: str) -> None:
    """Raise InputError if the other pages pass the limit. Counting is far quicker than reading."""
    for index in range(start, len(pdf)):
        page = pdf[index]
        words += len(page.get_textpage().get_text_bounded().split())
        page.close()
        check_words(words, name)


def _page(page: pypdfium2.PdfPage, number: int) -> list[Line]:
    characters = page.get_textpage()
    rows: list[list[Word]] = []
    for word in with_fractions(page_words(characters), characters):
        if rows and _is_on_line(word, rows[-1]):
            rows[-1].append(word)
        else:
            rows.append([word])
    lines = [_line(characters, row, number) for row in rows]
    page.close()
    return _with_whole_formulas([line for line in lines if line.text])


def _with_whole_formulas(lines: list[Line]) -> list[Line]:
    """A formula set on several levels falls into scraps that mean something else, so it is marked as a whole."""
    runs: list[list[Line]] = []
    for line in lines:
        if runs and _are_stacked(runs[-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [_as_formula(run) if len(run) > 1 or _is_scrap(run[0]) else run[0] for run in runs]


def _are_stacked(run: list[Line], line: Line) -> bool:
    last = run[-1]
    step = abs(last.baseline - line.baseline) / max(last.size, line.size)
    has_large_sign = FORMULA in line.text or any(FORMULA in other.text for other in run[-3:])
    goes_on = (
        step < 0.95
        and last.left < line.left < last.right + 2 * line.size
        and any("=" in one.text for one in (run[0], line))
    )
    return (goes_on or (has_large_sign and step < 3.3)) and not (last.is_prose or line.is_prose)


def _is_scrap(line: Line) -> bool:
    return FORMULA in line.text and not line.is_prose


def _as_formula(run: list[Line]) -> Line:
    main = max(run, key=lambda line: (FORMULA not in line.text, line.size, len(line.text)))
    text = FORMULA + "." * run[-1].text.endswith(".")
    return replace(main, text=text, marked=text, left=run[0].left, right=max(line.right for line in run))


def _is_on_line(word: Word, row: list[Word]) -> bool:
    first = row[0] if len(row) == 1 or row[0].size >= row[1].size else row[1]
    return abs(word.baseline - first.baseline) < 0.6 * max(word.size, first.size)


def _line(characters: pypdfium2.PdfTextPage, words: list[Word], page: int) -> Line:
    types: Counter[tuple[float, bytes]] = Counter()
    for word in words:
        types[word.size, word.font] += len(word.text)
    size, font = types.most_common(1)[0][0]
    baseline = next(word.baseline for word in words if word.size == size)
    if len(types) > 1 and (base := next((word for word in words if _is_base(word, size, baseline)), None)):
        size, font, baseline = base.size, base.font, base.baseline
    bold_fonts = {font for _, font in types if _BOLD_FONT.search(font)}
    text, last, last_mark = "", None, ""
    for is_bold, alike in groupby(words, lambda word: word.font in bold_fonts):
        text += BOLD * is_bold
        for word in alike:
            mark = _script_mark(word, size, baseline) if word.size < size else ""
            if (
                last
                and _is_spaced(word)
                and not ((mark or last_mark) and _touches(characters, last, word, size))
            ):
                text += f"{mark} {BASELINE}" if mark and mark == last_mark else " "
            text += mark + word.text + BASELINE if mark else word.text
            last, last_mark = word, mark
        text += UNBOLD * is_bold
    marked = merged(text.replace(f"{BOLD} ", f" {BOLD}")).strip()
    return Line(
        unbolded(SCRIPT.sub("", marked)).strip(),
        page,
        words[0].left,
        right_edge(characters, words[-1]),
        baseline,
        size,
        font,
        marked,
        all(_MONOSPACED_FONT.search(font) for _, font in types),
    )


def _is_base(word: Word, size: float, baseline: float) -> bool:
    """Whether the line's commonest type is only this word's powers or indices. A dropped capital is larger."""
    is_larger = 1.15 * size < word.size < 1.7 * size
    return is_larger and word.text[0].isalnum() and abs(word.baseline - baseline) > 0.1 * word.size


def _script_mark(word: Word, size: float, baseline: float) -> str:
    if word.size > 0.87 * size:
        return ""
    rise = (word.baseline - baseline) / size
    return RAISED if rise > 0.15 else LOWERED if rise < -0.05 else ""


def _is_spaced(word: Word) -> bool:
    return word.is_spaced and not (word.text[0] in ",.;:)" and not _WORD_OR_SIGN.match(word.text, 1))


def _touches(characters: pypdfium2.PdfTextPage, last: Word, word: Word, size: float) -> bool:
    """By the gap, since PDFium breaks the line around a superscript."""
    return word.left - right_edge(characters, last) <= 0.2 * size
