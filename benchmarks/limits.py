"""Each limit, at it and just past it, in a process of its own that is capped at 4 GB.

At a limit the input must be read whole. Past it, the answer must be an InputError that names the limit.
"""

import io
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xlsxwriter
import xlwt

from benchmarks.harness import Figure, in_fresh_process
from eduanalytics import InputError, limits, readers
from eduanalytics.readers.files import load
from eduanalytics.readers.tables.grid import column_letters
from eduanalytics.skills import build_lattice

SENTENCE = "Warm rock rises slowly while the colder plate sinks beneath."  # Ten words.


@dataclass(frozen=True)
class Limit:
    """`write(size)` gives a file's content, and `read(path)` the size that was read from it.

    Without `write`, `read(size)` makes its own input. With `is_refused` false, what is past the limit is dropped.
    """

    name: str
    size: int
    unit: str
    write: Callable[[int], bytes] | None
    read: Callable[[Any], int]
    suffix: str = ".csv"
    step: int = 1
    named_as: str = ""
    is_refused: bool = True


def marks_file(students: int, questions: int, mark_format: str = "{}") -> bytes:
    marks = np.random.default_rng(0).integers(0, 6, (101, questions)).tolist()
    rows = [",".join(map(mark_format.format, row)) for row in marks]
    header = ",".join(["ID", *(f"Q{n + 1}" for n in range(questions))])
    return "\n".join([header, *(f"S{n:06},{rows[n % len(rows)]}" for n in range(students))]).encode()


def full_file(size: int) -> bytes:
    """As many marks as are allowed, to enough decimal places to fill the file."""
    content = marks_file(limits.STUDENTS, limits.MARKS // limits.STUDENTS, "{}.5000000")
    return content.ljust(size, b"\n")[:size]


def workbook_of(cells: int, questions: int = 1_000) -> bytes:
    """A thousand columns, written as XML, since a workbook library would take minutes. Questions come first."""
    empty, content = io.BytesIO(), io.BytesIO()
    pd.DataFrame().to_excel(empty)
    letters = [column_letters(column + 1) for column in range(1_000)]
    headings = [f"Q{n % questions + 1}{' comment' * (n >= questions)}" for n in range(len(letters))]
    header = "".join(
        f'<c r="{at}1" t="str"><v>{text}</v></c>' for at, text in zip(letters, headings, strict=True)
    )
    values = [f"><v>{n % 6}" if n < questions else ' t="str"><v>ok' for n in range(len(letters))]
    row = "".join(f'<c r="{at}#"{value}</v></c>' for at, value in zip(letters, values, strict=True))
    rows = [header, *(row.replace("#", str(number + 2)) for number in range(cells // len(letters)))]
    sheet = "<worksheet><sheetData><row>" + "</row><row>".join(rows) + "</row></sheetData></worksheet>"
    with (
        zipfile.ZipFile(empty) as parts,
        zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name in parts.namelist():
            book.writestr(name, sheet if name.endswith("sheet1.xml") else parts.read(name))
    return content.getvalue()


def archive_of(size: int) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(size))
    return content.getvalue()


def stray_cell(_: int) -> bytes:
    """An xls sheet with a note in its very last cell."""
    book, content = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Marks")
    for row, cells in enumerate([("Name", "Q1", "Q2"), ("Ann", 1, 2), ("Bo", 2, 0)]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    sheet.write(65_535, 255, "check")
    book.save(content)
    return content.getvalue()


def filled_down(characters: int) -> bytes:
    """A small workbook with a long comment on every row."""
    rows = 10_000
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["ID", "Q1", "Comment"])
        for row in range(1, rows + 1):
            sheet.write_row(row, 0, [f"S{row:06}", row % 6, "x" * (characters // rows - 9)])
    return content.getvalue()


def skills_file(concepts: int) -> bytes:
    """Blocks of n questions that each lack one of n skills. A block adds 2^n - 2 concepts to the two ends."""
    rows, left = ["Question,Skills"], concepts - 2
    while left:
        size = (left + 2).bit_length() - 1
        block = [f"Skill {len(rows)}.{n}" for n in range(size)]
        needs = (
            [[skill for skill in block if skill != lacked] for lacked in block] if left > 1 else [["Alone"]]
        )
        rows += [f'Q{len(rows) + n},"{",".join(skills)}"' for n, skills in enumerate(needs)]
        left -= max(2**size - 2, 1)
    return "\n".join(rows).encode()


def texts_file(heading: str, count: int, characters: int) -> bytes:
    filler = f"{SENTENCE} " * (characters // len(SENTENCE) + 1)
    texts = [f"Case {n}: {filler}"[: characters - 1] + "." for n in range(count)]
    return (
        pd.DataFrame({"ID": [f"S{n:06}" for n in range(count)], heading: texts}).to_csv(index=False).encode()
    )


def reading_file(words: int) -> bytes:
    paragraphs, rest = divmod(words, 100)
    return "\n\n".join([" ".join([SENTENCE] * 10)] * paragraphs).encode() + b" Yes." * rest


def wide_export(cells: int) -> bytes:
    """As many students as are allowed, each with a few marks and many empty cells."""
    columns = cells // (limits.STUDENTS + 1)
    header = ",".join(["ID", "Q1", "Q2", *(f"Comment {n}" for n in range(columns - 3))])
    rows = (f"S{n:06},{n % 6},{n % 5}{',' * (columns - 3)}x" for n in range(limits.STUDENTS))
    return "\n".join([header, *rows]).encode()


def outcomes_file(outcomes: int) -> bytes:
    return "\n".join(f"Topic {n}: Explain how the plate of kind {n} sinks" for n in range(outcomes)).encode()


def typed_bank(lines: int) -> bytes:
    """Problems of ten lines each."""
    problem = "{}. Which plate sinks?\n" + "".join(f"{letter}) A cold one\n" for letter in "abcdefgh") + "\n"
    return "".join(problem.format(n + 1) for n in range(lines // 10)).encode()


def web_page(tags: int) -> bytes:
    paragraph = f"<p>{SENTENCE}{'<b></b>' * 49}</p>"
    return f"<!doctype html>{paragraph * (tags // 100 - 1)}".encode()


def submissions(files: int) -> bytes:
    """Each student hands in a file for each of four questions."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for n in range(files):
            archive.writestr(f"S{n // 4:06}/Q{n % 4 + 1}.txt", f"Case {n}: {SENTENCE}")
    return content.getvalue()


def marks_shape(path: Path) -> tuple[int, int]:
    return readers.read_marks(path).earned.shape


def marks_count(path: Path) -> int:
    return readers.read_marks(path).earned.size


def unzipped_size(path: Path) -> int:
    return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(load(path).content)).infolist())


def answers_of(path: Path) -> list[str]:
    return list(readers.read_answers(path)["Q1"].answers.values())


LIMITS = (
    Limit(
        "One file",
        limits.FILE_BYTES,
        "bytes",
        full_file,
        lambda path: path.stat().st_size * (marks_shape(path)[0] == limits.STUDENTS),
        named_as=f"{limits.FILE_BYTES >> 20} MB",
    ),
    Limit(
        "An archive's size check",
        limits.UNZIPPED_BYTES,
        "bytes unzipped",
        archive_of,
        unzipped_size,
        ".xlsx",
        named_as=f"{limits.UNZIPPED_BYTES >> 20:,} MB",
    ),
    Limit(
        "Text filled down",
        limits.SHEET_CHARACTERS,
        "characters",
        filled_down,
        lambda path: limits.SHEET_CHARACTERS * (marks_shape(path) == (10_000, 1)),
        ".xlsx",
        step=1_000_000,
    ),
    Limit("Marks", limits.STUDENTS, "students", lambda n: marks_file(n, 10), lambda p: marks_shape(p)[0]),
    Limit("Marks", limits.QUESTIONS, "questions", lambda n: marks_file(100, n), lambda p: marks_shape(p)[1]),
    Limit(
        "Marks",
        limits.MARKS,
        "marks",
        lambda n: marks_file(n // 1_000, 1_000),
        marks_count,
        step=1_000,
    ),
    Limit(
        "Lattice",
        limits.CONCEPTS,
        "concepts",
        skills_file,
        lambda path: len(build_lattice(readers.read_skills(path)).concepts),
    ),
    Limit(
        "Reading a bank",
        limits.PROBLEMS,
        "problems",
        lambda n: texts_file("Problem", n, 150),
        lambda path: len(readers.read_problems(path)),
    ),
    Limit(
        "Reading a text",
        limits.READING_WORDS,
        "words",
        reading_file,
        lambda path: readers.read_document(path).words,
        ".txt",
    ),
    Limit(
        "Reading answers",
        limits.ANSWERS_PER_QUESTION,
        "answers",
        lambda n: texts_file("Q1", n, 500),
        lambda path: len(answers_of(path)),
    ),
    Limit(
        "Reading answers",
        limits.ANSWER_CHARACTERS,
        "characters in each",
        lambda n: texts_file("Q1", 300, n),
        lambda path: len(answers_of(path)[0]),
    ),
    Limit(
        "One sheet",
        limits.SHEET_CELLS,
        "cells",
        wide_export,
        lambda path: limits.SHEET_CELLS * (marks_shape(path) == (limits.STUDENTS, 2)),
        step=2 * limits.STUDENTS,
    ),
    Limit(
        "Outcomes",
        limits.OUTCOMES,
        "outcomes",
        outcomes_file,
        lambda path: len(readers.read_outcomes(path).statements),
        ".txt",
    ),
    Limit(
        "One file of problems",
        limits.BANK_PARTS,
        "lines",
        typed_bank,
        lambda path: 10 * len(readers.read_problems(path)),
        ".txt",
        step=10,
    ),
    Limit(
        "One document",
        limits.DOCUMENT_MARKUP,
        "tags",
        web_page,
        lambda path: 10 * readers.read_document(path).words + 100,
        ".html",
        step=200,
    ),
    Limit(
        "Submissions",
        limits.SUBMITTED_FILES,
        "files",
        submissions,
        lambda path: sum(len(question.answers) for question in readers.read_answers(path).questions),
        ".zip",
    ),
)
STRAY_CELL = Limit("A stray cell in xls", 2, "students", stray_cell, lambda p: marks_shape(p)[0], ".xls")
FULL_WORKBOOK = Limit("Marks from xlsx", limits.MARKS, "marks", workbook_of, marks_count, ".xlsx")
CASES = (*LIMITS, FULL_WORKBOOK, STRAY_CELL)


def attempt(module: str, case: int, given: Path | int) -> tuple[int | str, float]:
    """The size that was read, or the refusal, and the CPU seconds that it took."""
    start = time.process_time()
    try:
        outcome: int | str = import_module(module).CASES[case].read(given)
    except InputError as error:
        outcome = str(error)
    return outcome, time.process_time() - start


def measure(limit: Limit, size: int, folder: str, module: str = __name__) -> Figure:
    """`limit` is one of that module's `CASES`."""
    path = Path(folder, f"input{limit.suffix}")
    if limit.write:
        path.write_bytes(limit.write(size))
    case = import_module(module).CASES.index(limit)
    (outcome, seconds), megabytes = in_fresh_process(attempt, module, case, path if limit.write else size)
    if size > limit.size and not limit.is_refused:
        target, right = "the oldest dropped", outcome == limit.size
    elif size > limit.size:
        target, right = "refused by name", (limit.named_as or f"{limit.size:,}") in str(outcome)
    else:
        target, right = "read" if limit.write else "taken", outcome == size
    return Figure(
        limit.name,
        f"{size:,} {limit.unit}",
        seconds,
        megabytes,
        "" if right else f"gave {outcome}",
        target,
        right,
    )


def at_and_past(cases: Iterable[Limit], module: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for limit in cases:
            yield measure(limit, limit.size, folder, module)
            yield measure(limit, limit.size + limit.step, folder, module)


def run() -> Iterator[Figure]:
    yield from at_and_past(LIMITS, __name__)
    with tempfile.TemporaryDirectory() as folder:
        for case in (FULL_WORKBOOK, STRAY_CELL):
            yield measure(case, case.size, folder)
