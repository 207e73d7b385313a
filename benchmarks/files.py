"""Files of a given size, for the benchmarks at the limits."""

import io
import zipfile

import numpy as np
import pandas as pd
import xlsxwriter
import xlwt

from eduanalytics import limits
from eduanalytics.readers.tables.grid import column_letters

SENTENCE = "Warm rock rises slowly while the colder plate sinks beneath."  # Ten words.
PARAGRAPH = " ".join([SENTENCE] * 10)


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
    return "\n\n".join([PARAGRAPH] * paragraphs).encode() + b" Yes." * rest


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
