"""The limits on a file of any format, each run as `boundary` describes."""

import io
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import files
from benchmarks.boundary import Limit, at_and_past, measure
from benchmarks.harness import Figure
from eduanalytics import limits, readers
from eduanalytics.readers.files import load
from eduanalytics.skills import build_lattice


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
        files.full_file,
        lambda path: path.stat().st_size * (marks_shape(path)[0] == limits.STUDENTS),
        named_as=f"{limits.FILE_BYTES >> 20} MB",
    ),
    Limit(
        "An archive's size check",
        limits.UNZIPPED_BYTES,
        "bytes unzipped",
        files.archive_of,
        unzipped_size,
        ".xlsx",
        named_as=f"{limits.UNZIPPED_BYTES >> 20:,} MB",
    ),
    Limit(
        "Text filled down",
        limits.SHEET_CHARACTERS,
        "characters",
        files.filled_down,
        lambda path: limits.SHEET_CHARACTERS * (marks_shape(path) == (10_000, 1)),
        ".xlsx",
        step=1_000_000,
    ),
    Limit(
        "Marks", limits.STUDENTS, "students", lambda n: files.marks_file(n, 10), lambda p: marks_shape(p)[0]
    ),
    Limit(
        "Marks",
        limits.QUESTIONS,
        "questions",
        lambda n: files.marks_file(100, n),
        lambda p: marks_shape(p)[1],
    ),
    Limit(
        "Marks",
        limits.MARKS,
        "marks",
        lambda n: files.marks_file(n // 1_000, 1_000),
        marks_count,
        step=1_000,
    ),
    Limit(
        "Lattice",
        limits.CONCEPTS,
        "concepts",
        files.skills_file,
        lambda path: len(build_lattice(readers.read_skills(path)).concepts),
    ),
    Limit(
        "Reading a bank",
        limits.PROBLEMS,
        "problems",
        lambda n: files.texts_file("Problem", n, 150),
        lambda path: len(readers.read_problems(path)),
    ),
    Limit(
        "Reading a text",
        limits.READING_WORDS,
        "words",
        files.reading_file,
        lambda path: readers.read_document(path).words,
        ".txt",
    ),
    Limit(
        "Reading answers",
        limits.ANSWERS_PER_QUESTION,
        "answers",
        lambda n: files.texts_file("Q1", n, 500),
        lambda path: len(answers_of(path)),
    ),
    Limit(
        "Reading answers",
        limits.ANSWER_CHARACTERS,
        "characters in each",
        lambda n: files.texts_file("Q1", 300, n),
        lambda path: len(answers_of(path)[0]),
    ),
    Limit(
        "One sheet",
        limits.SHEET_CELLS,
        "cells",
        files.wide_export,
        lambda path: limits.SHEET_CELLS * (marks_shape(path) == (limits.STUDENTS, 2)),
        step=2 * limits.STUDENTS,
    ),
    Limit(
        "Outcomes",
        limits.OUTCOMES,
        "outcomes",
        files.outcomes_file,
        lambda path: len(readers.read_outcomes(path).statements),
        ".txt",
    ),
    Limit(
        "One file of problems",
        limits.BANK_PARTS,
        "lines",
        files.typed_bank,
        lambda path: 10 * len(readers.read_problems(path)),
        ".txt",
        step=10,
    ),
    Limit(
        "One document",
        limits.DOCUMENT_MARKUP,
        "tags",
        files.web_page,
        lambda path: 10 * readers.read_document(path).words + 100,
        ".html",
        step=200,
    ),
    Limit(
        "Submissions",
        limits.SUBMITTED_FILES,
        "files",
        files.submissions,
        lambda path: sum(len(question.answers) for question in readers.read_answers(path).questions),
        ".zip",
    ),
)
STRAY_CELL = Limit(
    "A stray cell in xls", 2, "students", files.stray_cell, lambda p: marks_shape(p)[0], ".xls"
)
FULL_WORKBOOK = Limit("Marks from xlsx", limits.MARKS, "marks", files.workbook_of, marks_count, ".xlsx")
CASES = (*LIMITS, FULL_WORKBOOK, STRAY_CELL)


def run() -> Iterator[Figure]:
    yield from at_and_past(LIMITS, __name__)
    with tempfile.TemporaryDirectory() as folder:
        for case in (FULL_WORKBOOK, STRAY_CELL):
            yield measure(case, case.size, folder, __name__)
