"""As `limits`, for the limits that each format of file meets in its own way."""

import io
import json
import zipfile
from functools import partial

import pptx

from benchmarks.boundary import Limit, at_and_past
from benchmarks.files import PARAGRAPH, SENTENCE, texts_file, workbook_of
from benchmarks.limits import answers_of, marks_shape
from eduanalytics import limits, readers
from tests.readers.documents.making import lines, pdf, word_of

SPARE_MARKUP = 60_000  # An empty Word file's styles have nearly as much.


def repacked(package, part, old, new, size=0):
    """An Office file with a part's text replaced, and a picture that fills it to `size` once unzipped."""
    source, content = zipfile.ZipFile(io.BytesIO(package)), io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in source.namelist():
            text = source.read(name)
            archive.writestr(name, text.replace(old.encode(), new.encode()) if part in name else text)
        if size:
            archive.writestr(
                "word/media/photo.png", bytes(size - sum(one.file_size for one in archive.filelist))
            )
    return content.getvalue()


def word_file(paragraphs, markup="", size=0):
    body = f"<w:p><w:r>{markup}<w:t>{PARAGRAPH}</w:t></w:r></w:p>" * paragraphs
    return repacked(word_of(), "word/document.xml", "<w:body>", f"<w:body>{body}", size)


def slides(words):
    deck = pptx.Presentation()
    for _ in range(words // 1_000):
        deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = "\n".join([PARAGRAPH] * 10)
    deck.save(content := io.BytesIO())
    return content.getvalue()


def pdf_book(words):
    """A line that every page shared would be taken for a running head."""
    rows = [SENTENCE.replace("rock", str(number).translate(_LETTERS)) for number in range(words // 10)]
    return pdf(*(lines(72, *rows[start : start + 50]) for start in range(0, len(rows), 50)))


def pdf_page(characters):
    row = SENTENCE.ljust(98, ".")  # A hundred, with its brackets.
    return pdf([(72, 700 - number % 50 * 12, row) for number in range(characters // 100)])


def marked_up(start, paragraph, end=""):
    return lambda count: f"{start}{paragraph * count}{end}".encode()


def moodle_bank(tags):
    wording = "<questiontext><text>Why does plate {} sink?</text></questiontext>"
    problem = f'<question type="essay">{wording}<a/><b/><c/><d/></question>'
    return f"<quiz>{''.join(map(problem.format, range(tags // 10 - 1)))}</quiz>".encode()


def json_bank(fields):
    rest = {f"note {n}": "x" for n in range(9)}
    return json.dumps(
        [{"question": f"Why does plate {n} sink?"} | rest for n in range(fields // 10)]
    ).encode()


def gradescope_zip(size):
    entry = "submission_{0}:\n  :submitters:\n  - :name: Student {0}\n    :sid: '{0}'\n  :results:\n"
    entry += "  - :name: Test\n    :score: 1.0\n" * 20
    students = range(size // (len(entry) + 10))
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(
            "export/submission_metadata.yml", "".join(map(entry.format, students)).ljust(size, "\n")
        )
        for n in students:
            archive.writestr(f"export/submission_{n}/answer.txt", f"Case {n}: {SENTENCE}")
    return content.getvalue()


def wide_answers(questions):
    header = ",".join(["ID", *(f"Q{n + 1}" for n in range(questions))])
    return "\n".join(
        [header, *(f"S{n:06}" + f",Case {n}: {SENTENCE}" * questions for n in range(30))]
    ).encode()


def skill_list(cells):
    rows = (f"Q{n + 1},Skill {n % 2_000}" for n in range(cells // 2_000))
    return "\n".join(["Question,Skills", *rows]).encode()


def words_of(path):
    return readers.read_document(path).words


def characters_of(path):
    return sum(map(len, answers_of(path)))


def whole(size, read, least):
    """For a size that the result does not give: it counts as read if the result has this much."""
    return lambda path: size * (read(path) >= least)


_LETTERS = str.maketrans("0123456789", "ghijklmnop")
_LATEX = partial(marked_up, "\\documentclass{article}\\begin{document}\n", end="\\end{document}")
_WORDS = partial(Limit, size=limits.READING_WORDS, unit="words", read=words_of, step=1_000)
_MARKUP = partial(Limit, size=limits.DOCUMENT_MARKUP, step=100_000)
_BANK = partial(Limit, "One file of problems", limits.BANK_PARTS, step=20)
_ALL_MARKUP = partial(whole, limits.DOCUMENT_MARKUP, words_of)
_ALL_PARTS = whole(
    limits.BANK_PARTS, lambda path: len(readers.read_problems(path)), limits.BANK_PARTS // 10 - 1
)

CASES = (
    _WORDS("Word", write=lambda n: word_file(n // 100), suffix=".docx"),
    _WORDS("PowerPoint", write=slides, suffix=".pptx"),
    _WORDS("PDF", write=pdf_book, suffix=".pdf"),
    _WORDS(
        "HTML", write=lambda n: marked_up("<!doctype html>", f"<p>{PARAGRAPH}</p>")(n // 100), suffix=".html"
    ),
    _WORDS("Markdown", write=lambda n: marked_up("", f"*{PARAGRAPH}*\n\n")(n // 100), suffix=".md"),
    _WORDS("LaTeX", write=lambda n: _LATEX(f"{PARAGRAPH}\n\n")(n // 100), suffix=".tex"),
    _MARKUP(
        "Word",
        unit="tags",
        write=lambda n: word_file((n - SPARE_MARKUP) // 400, "<w:lastRenderedPageBreak/>" * 394),
        read=_ALL_MARKUP(980_000),
        suffix=".docx",
    ),
    _MARKUP(
        "LaTeX",
        unit="commands and braces",
        write=lambda n: _LATEX("\\emph{Warm} " * 50 + "rock.\n\n")(n // 200 - 1),
        read=_ALL_MARKUP(1_000_000),
        suffix=".tex",
    ),
    _MARKUP("One PDF page", unit="characters", write=pdf_page, read=_ALL_MARKUP(500), suffix=".pdf"),
    Limit(
        "Word",
        limits.DOCUMENT_BYTES,
        "bytes unzipped",
        lambda size: word_file(1, size=size),
        whole(limits.DOCUMENT_BYTES, words_of, 100),
        ".docx",
        named_as=f"{limits.DOCUMENT_BYTES >> 20} MB",
    ),
    _BANK("XML tags", moodle_bank, _ALL_PARTS, ".xml"),
    _BANK("JSON fields", json_bank, _ALL_PARTS, ".json"),
    Limit(
        "One sheet of xlsx",
        limits.XLSX_CELLS,
        "cells",
        lambda cells: workbook_of(cells - 1_000, questions=500),
        whole(limits.XLSX_CELLS, lambda path: marks_shape(path)[0], limits.XLSX_CELLS // 1_000 - 1),
        ".xlsx",
        step=1_000,
    ),
    Limit(
        "A skills table", limits.MARKS, "cells", skill_list, lambda p: readers.read_skills(p).size, step=2_000
    ),
    Limit(
        "Reading answers",
        limits.QUESTION_CHARACTERS,
        "characters in all",
        lambda n: texts_file("Q1", n // 1_000, 1_000),
        characters_of,
        step=1_000,
    ),
    Limit(
        "Reading answers",
        limits.QUESTIONS,
        "questions",
        wide_answers,
        lambda path: len(readers.read_answers(path).questions),
    ),
    Limit(
        "Gradescope's list of students",
        limits.CLASS_LIST_BYTES,
        "bytes",
        gradescope_zip,
        whole(
            limits.CLASS_LIST_BYTES, lambda path: len(readers.read_answers(path).questions[0].answers), 12_000
        ),
        ".zip",
        named_as=f"{limits.CLASS_LIST_BYTES >> 20} MB",
    ),
)


def run():
    return at_and_past(CASES, __name__)
