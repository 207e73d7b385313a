"""Reading marks, beside pandas, which only parses the cells."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import xlsxwriter

from benchmarks.harness import Figure, cpu_seconds, in_fresh_process
from eduanalytics.readers import read_marks

STUDENTS, QUESTIONS = 30_000, 200
MOST_MEGABYTES = 1_500


def class_marks(students: int, questions: int) -> pd.DataFrame:
    """Half marks out of 5, a few of them missing, under a name, an id and a section."""
    rng = np.random.default_rng(0)
    marks = rng.integers(0, 11, (students, questions)) / 2
    marks[rng.random(marks.shape) < 0.02] = np.nan
    people = {
        "Name": [f"Student number {n}" for n in range(students)],
        "Student ID": [f"{n:07}" for n in range(students)],
        "Section": rng.choice(["Morning", "Evening"], students),
    }
    return pd.DataFrame(people).join(pd.DataFrame(marks, columns=[f"Q{n + 1}" for n in range(questions)]))


def write_workbook(table: pd.DataFrame, path: Path) -> None:
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, table.columns)
        for number, row in enumerate(table.to_numpy(object, na_value=None).tolist(), 1):
            sheet.write_row(number, 0, row)


def time_read_marks(path: Path, repeats: int) -> float:
    return cpu_seconds(lambda: read_marks(path), repeats)


def run() -> Iterator[Figure]:
    table, size = class_marks(STUDENTS, QUESTIONS), f"{STUDENTS:,} x {QUESTIONS}"
    with tempfile.TemporaryDirectory() as folder:
        small, text, workbook = (Path(folder, name) for name in ("small.csv", "marks.csv", "marks.xlsx"))
        class_marks(300, 30).to_csv(small, index=False)
        yield Figure("Marks from CSV", "300 x 30", time_read_marks(small, 5))

        table.to_csv(text, index=False)
        ours, megabytes = in_fresh_process(time_read_marks, text, 3)
        bare = cpu_seconds(lambda: pd.read_csv(text), 3)
        yield Figure(
            "Marks from CSV",
            size,
            ours,
            megabytes,
            f"{ours / bare:.1f}x the time of a bare pandas.read_csv ({bare:.2f} s)",
            "within 8x, under 1.5 GB",
            ours <= 8 * bare and megabytes < MOST_MEGABYTES,
        )

        write_workbook(table, workbook)
        ours, megabytes = in_fresh_process(time_read_marks, workbook, 1)
        peer = cpu_seconds(lambda: pd.read_excel(workbook, engine="openpyxl"))
        yield Figure(
            "Marks from xlsx",
            size,
            ours,
            megabytes,
            f"{peer / ours:.1f}x pandas.read_excel with openpyxl ({peer:.0f} s)",
            "4x, under 1.5 GB",
            peer >= 4 * ours and megabytes < MOST_MEGABYTES,
        )
