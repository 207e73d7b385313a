import csv
import io
import zipfile

import openpyxl
import pandas as pd
import pytest

from eduanalytics.reports.tables import csv_file, workbook_file, zip_file

TEXTS = ["=1+1", "+1", "-x", "@a", " =1", "{=1+1}", "https://example.org", "007", "<r>a & b</r>"]


def test_csv_keeps_text_as_text_and_numbers_as_numbers():
    table = pd.DataFrame({"=h": TEXTS, "n": -1.5, "kind": pd.Categorical(["=c"] * 9)})
    rows = list(csv.reader(io.StringIO(csv_file(table).decode("utf-8-sig"))))
    assert rows[:2] == [["'=h", "n", "kind"], ["'=1+1", "-1.5", "'=c"]]
    assert [row[0] for row in rows[1:]] == [f"'{text}" for text in TEXTS[:5]] + TEXTS[5:]


def test_a_workbook_holds_no_formula_or_link():
    table = pd.DataFrame({"=h": TEXTS, "n": [-1.5, None, 2] * 3})
    workbook = openpyxl.load_workbook(io.BytesIO(workbook_file({"a/b": table, "A:B": table})))
    assert workbook.sheetnames == ["a b", "A B 2"]
    texts, numbers = workbook["a b"].columns
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in texts] == [
        (text, "s", None) for text in ["=h", *TEXTS]
    ]
    assert [cell.value for cell in numbers[1:3]] == [-1.5, None]


@pytest.mark.parametrize("long", ["a" * 32_767, "b" * 32_768, "0123456" * 10_000, "x😀" * 16_000], ids=len)
def test_a_long_text_goes_on_in_further_columns(long):
    table = pd.DataFrame({"Answer": ["before", long, "after"], "Points": [1, 2, 3]})
    heading, *rows = openpyxl.load_workbook(io.BytesIO(workbook_file({"a": table}))).active.values
    assert heading == ("Answer", "Points", "Answer (part 2)", "Answer (part 3)")[: len(heading)]
    assert [row[1] for row in rows] == [1, 2, 3]
    pieces = [[piece for piece in row if isinstance(piece, str)] for row in rows]
    assert list(map("".join, pieces)) == table["Answer"].tolist()
    assert all(len(piece.encode("utf-16-le")) <= 2 * 32_767 for piece in pieces[1])


def test_a_table_too_large_for_a_sheet_goes_on_in_others(monkeypatch):
    monkeypatch.setattr("eduanalytics.reports.tables._SHEET_ROWS", 2)
    monkeypatch.setattr("eduanalytics.reports.tables._SHEET_COLUMNS", 2)
    table = pd.DataFrame({"who": list("abc"), "m": [1, 2, 3], "n": [4, 5, 6]})
    workbook = openpyxl.load_workbook(io.BytesIO(workbook_file({"t": table})))
    assert {sheet.title: list(sheet.values) for sheet in workbook} == {
        "t": [("who", "m"), ("a", 1), ("b", 2)],
        "t 2": [("who", "m"), ("c", 3)],
        "t 3": [("who", "n"), ("a", 4), ("b", 5)],
        "t 4": [("who", "n"), ("c", 6)],
    }


def test_names_in_a_zip_are_plain_and_distinct():
    archive = zipfile.ZipFile(io.BytesIO(zip_file((name, "txt", b"") for name in ("../a", "A", "", "NUL"))))
    assert archive.namelist() == ["a.txt", "A 2.txt", "file.txt", "NUL file.txt"]
