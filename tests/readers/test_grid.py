import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eduanalytics import InputError, limits
from eduanalytics.readers import read_marks
from eduanalytics.readers.files import load
from eduanalytics.readers.tables.book import Book, read_table
from tests.readers.sheets import as_csv, as_ods, as_xlsx, typed

CELLS = st.text('ab1,;"\n é', min_size=1, max_size=5).filter(lambda cell: cell == cell.strip())


@settings(max_examples=60)
@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_cells_come_back_as_written(rows, separator):
    assert read_table(as_csv([["x", "y", "z"], *rows], separator)).to_numpy().tolist() == rows


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (
            "Exam, October\nSet by A, B\nName;Q1;Q2;Q3\nLee, Ann;1,5;2,0;3,5\nRoy, Bo;1,0;2,5;3,0",
            ["Lee, Ann", "1,5", "2,0", "3,5"],
        ),
        ("question,skills\nQ1,a;b;c\nQ2,a;c;d", ["Q1", "a;b;c"]),
        ('sep=;\nid;name\n="007";"Ann" Lee', ["007", "Ann Lee"]),
        ("answer\nYes, it is.\nNo.\nIt is not.", ["Yes, it is."]),
        ("answer\nIt is; or not.\nNo.", ["It is; or not."]),
    ],
)
def test_separators(text, row):
    assert read_table(typed(text)).iloc[0].tolist() == row


def test_unnamed_and_repeated_headings():
    assert list(read_table(typed(",a,a\n1,2,3"))) == ["Column A", "a", "a (2)"]


@pytest.mark.parametrize("stray", ["XFD5000", "Z1048576", "XFD1048576"])
def test_a_stray_cell_costs_nothing_and_keeps_its_place(stray):
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(Marks=[[], ["Name", "Q1"], ["Ann", "1"]]).content))
    book.active[stray] = "x"
    book.save(content := io.BytesIO())
    grid = Book(content).grid("Marks")
    assert (grid.codes.shape, grid.place(1, 1), grid.place(2, 2)) == ((3, 3), "cell B3", f"cell {stray}")
    assert read_marks(content).earned.shape == (1, 1)


def test_a_stray_cell_far_out_in_an_ods_sheet_keeps_its_place():
    table = read_table(as_ods([["Name", "Q1"], ["Ann", "1"], ["Bo", "2"], ["x"]], gap=16_000))
    assert table.iloc[:2, :2].to_numpy().tolist() == [["Ann", "1"], ["Bo", "2"]]
    assert table.loc[16_004, "Column WQK"] == "x"


@pytest.mark.parametrize("declared", [2**20 + 1, 10])
def test_a_zip_bomb_is_refused_whatever_size_it_declares(monkeypatch, declared):
    monkeypatch.setattr(limits, "UNZIPPED_BYTES", 2**20)
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2**20 + 1))
        archive.infolist()[0].file_size = declared
    with pytest.raises(InputError, match="once unzipped"):
        load(content)


def test_a_missing_file_or_sheet_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv: The file cannot be opened"):
        load(tmp_path / "gone.csv")
    with pytest.raises(InputError, match="Choose from Marks"):
        read_table(as_xlsx(Marks=[["a"]]), "Other")
