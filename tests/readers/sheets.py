"""Tables as the files that people save, for the tests of the marks and skills readers."""

import csv
import io
import re
from pathlib import Path

import openpyxl
import pandas as pd
import xlwt
from odf import opendocument, table, text

from eduanalytics.readers.choices import Choices
from eduanalytics.readers.files import File
from eduanalytics.readers.marks.inspection import inspect_marks

EXPORTS = Path(__file__).with_name("exports")
LAYOUTS = sorted(path.name.partition(".")[0] for path in EXPORTS.glob("*.expected.csv"))


def export(name):
    return next(path for path in EXPORTS.glob(f"{name}.*") if len(path.suffixes) == 1)


def rows_of(path):
    """A fixture's cells as text, read without the code under test."""
    if path.suffix == ".xlsx":
        cells = openpyxl.load_workbook(path).worksheets[0].values
        return [["" if cell is None else str(cell) for cell in row] for row in cells]
    encoding, separator = ("utf-16", "\t") if path.suffix == ".txt" else ("utf-8-sig", ",")
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def typed(content, name="marks.csv"):
    """A file from indented lines of text."""
    return File(name, "\n".join(line.strip() for line in content.strip("\n").splitlines()).encode())


def as_csv(rows, separator=",", encoding="utf-8", ending="\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=ending).writerows(rows)
    return File("marks.csv", out.getvalue().encode(encoding))


def as_excel_types(cell):
    """Numbers become numbers. Ids with leading zeros are left as text."""
    return float(cell) if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", cell) else cell or None


def as_xlsx(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([as_excel_types(cell) if isinstance(cell, str) else cell for cell in row])
    book.save(out)
    return File("marks.xlsx", out.getvalue())


def as_xls(rows):
    book, out = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Marks")
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            sheet.write(i, j, as_excel_types(cell))
    book.save(out)
    return File("marks.xls", out.getvalue())


def as_ods(rows, gap=0):
    """`gap` empty rows and columns come before the last row and its cells."""
    book, sheet, out = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Marks"), io.BytesIO()
    for row in rows:
        line = table.TableRow()
        if gap and row is rows[-1]:
            sheet.addElement(blank := table.TableRow(numberrowsrepeated=gap))
            blank.addElement(table.TableCell())
            line.addElement(table.TableCell(numbercolumnsrepeated=gap))
        for cell in row:
            line.addElement(element := table.TableCell(valuetype="string"))
            element.addElement(text.P(text=cell))
        sheet.addElement(line)
    book.spreadsheet.addElement(sheet)
    book.save(out)
    return File("marks.ods", out.getvalue())


def read(file, **choices):
    """The whole `Inspection`, or its refusal raised."""
    found = inspect_marks(file, Choices(**choices))
    if found.refusal:
        raise found.refusal
    return found


def by_name(marks):
    """[(name, marks)] in file order, with None for no mark."""
    rows = marks.earned.astype(object).where(marks.earned.notna(), None).to_numpy().tolist()
    return list(zip(marks.students["name"], rows, strict=True))


def assert_as_expected(marks, name, attempt="expected"):
    right = pd.read_csv(
        EXPORTS / f"{name}.{attempt}.csv",
        keep_default_na=False,
        na_values={"earned": [""]},
        dtype={"earned": float},
    )
    count = right["question"].max()
    cells = right["earned"].astype(object).where(right["earned"].notna(), None).to_numpy().reshape(-1, count)
    expected = zip(right["student"][::count], cells.tolist(), strict=True)
    assert sorted(map(repr, by_name(marks))) == sorted(map(repr, expected))
    assert marks.possible.tolist() == right["possible"][:count].tolist()
