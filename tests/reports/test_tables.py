import csv
import io
import zipfile

import openpyxl
import pandas as pd

from eduanalytics.reports.tables import csv_file, workbook_file, zip_file

TEXTS = ["=1+1", "+1", "-x", "@a", " =1", "{=1+1}", "https://example.org", "007"]


def test_csv_keeps_text_as_text_and_numbers_as_numbers():
    table = pd.DataFrame({"=h": TEXTS, "n": -1.5, "kind": pd.Categorical(["=c"] * 8)})
    rows = list(csv.reader(io.StringIO(csv_file(table).decode("utf-8-sig"))))
    assert rows[:2] == [["'=h", "n", "kind"], ["'=1+1", "-1.5", "'=c"]]
    assert [row[0] for row in rows[1:]] == [f"'{text}" for text in TEXTS[:5]] + TEXTS[5:]


def test_a_workbook_holds_no_formula_or_link():
    table = pd.DataFrame({"=h": TEXTS, "n": [-1.5, None] * 4})
    workbook = openpyxl.load_workbook(io.BytesIO(workbook_file({"a/b": table, "A:B": table})))
    assert workbook.sheetnames == ["a b", "A B 2"]
    texts, numbers = workbook["a b"].columns
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in texts] == [
        (text, "s", None) for text in ["=h", *TEXTS]
    ]
    assert [cell.value for cell in numbers[1:3]] == [-1.5, None]


def test_names_in_a_zip_are_plain_and_distinct():
    archive = zipfile.ZipFile(io.BytesIO(zip_file((name, "txt", b"") for name in ("../a", "A", "", "NUL"))))
    assert archive.namelist() == ["a.txt", "A 2.txt", "file.txt", "NUL file.txt"]
