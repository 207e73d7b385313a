"""Every format gives the same grid, and a small file cannot take much memory."""

import csv
import datetime
import io
import random
import zipfile

import openpyxl
import pytest
import xlsxwriter
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import office, opendocument, style, table, text

from eduanalytics import InputError, limits
from eduanalytics.readers.files import File
from eduanalytics.readers.tables import xlsx
from eduanalytics.readers.tables.book import Book
from tests.readers.sheets import as_ods, as_xls, as_xlsx

WHEN = datetime.datetime(2026, 10, 9, 9, 10)
VALUES = ["Zoë", 7, 0.1 + 0.2, True, WHEN, "007"]
TEXTS = ["Zoë", "7", "0.3", "TRUE", "2026-10-09 09:10:00", "007"]


def cells_of(content, sheet=None):
    """{(row, column): text} for the filled cells."""
    grid = next(Book(File("table", content)).grids(sheet))
    places = zip(*grid.codes.nonzero(), strict=True)
    return {(grid.row_numbers[row], grid.column_numbers[at]): grid.text(row, at) for row, at in places}


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def ods_of(*rows, repeats=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Marks")
    for cells in rows:
        sheet.addElement(row := table.TableRow(numberrowsrepeated=repeats))
        for cell in cells:
            row.addElement(cell)
    book.spreadsheet.addElement(sheet)
    return book


def ods_cell(*paragraphs, **attributes):
    cell = table.TableCell(**attributes)
    for paragraph in paragraphs:
        cell.addElement(text.P(text=paragraph) if isinstance(paragraph, str) else paragraph)
    return cell


CELL = st.text('ab ,;"\n', max_size=4)


@settings(max_examples=150)
@given(st.lists(st.lists(CELL, max_size=4), max_size=6), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_ragged_rows_come_back_in_their_places(body, quoting):
    rows = [["x", "y", "z"], *body]
    csv.writer(content := io.StringIO(), quoting=quoting).writerows(rows)
    written = {(i, j): cell.strip() for i, row in enumerate(rows, 1) for j, cell in enumerate(row, 1)}
    found = cells_of(f"sep=,\n{content.getvalue()}".encode())
    assert found == {place: cell for place, cell in written.items() if cell}


@pytest.mark.parametrize("rest", ['"Ann,1\nBo,2\n', '"Ann,1\n"Bo",2\n', '"Ann,1\nBo,2\n"Cy,3\n'])
def test_an_open_quotation_mark_swallows_no_row(rest):
    with pytest.raises(InputError, match="line 2: A quotation mark"):
        cells_of(f"Name,Q1\n{rest}".encode())


def test_a_space_before_a_quoted_cell_is_ignored():
    assert cells_of(b'Id, Name\n1, "Lee, Ann"\n2, Bo')[2, 2] == "Lee, Ann"


@pytest.mark.parametrize("stray", [None, "XFD9000"])
def test_an_xlsx_sheet_reads_the_same_loaded_or_streamed(stray):
    book = openpyxl.Workbook()
    book.active.append([*VALUES, "#DIV/0!"])
    if stray:
        book.active[stray] = "check"
    assert list(cells_of(saved(book)).values())[:7] == [*TEXTS, "#DIV/0!"]


def test_an_xlsx_table_away_from_the_corner_keeps_its_place():
    book = openpyxl.Workbook()
    book.active["C3"], book.active["D5"] = "Q1", 4
    assert cells_of(saved(book)) == {(3, 3): "Q1", (5, 4): "4"}


def test_xls_values_and_a_stray_cell():
    book = xlwt.Workbook()
    book.add_sheet("Lookup").visibility = 1
    sheet = book.add_sheet("Marks")
    for column, value in enumerate(VALUES):
        sheet.write(0, column, value, xlwt.easyxf(num_format_str="d/m/yy h:mm" if value is WHEN else "0"))
    sheet.write(65_535, 255, "check")
    assert Book(File("", saved(book))).names == ("Marks", "Lookup")
    assert cells_of(saved(book)) == {
        **{(1, n): one for n, one in enumerate(TEXTS, 1)},
        (65_536, 256): "check",
    }


def test_ods_values_comments_and_hidden_sheets():
    comment, spaced = office.Annotation(), text.P(text="a")
    comment.addElement(text.P(text="Ask her"))
    spaced.addElement(text.S(c=2))
    spaced.addElement(text.Span(text="b"))
    book = ods_of(
        [
            ods_cell(comment, "Zoë"),
            ods_cell("7,00", valuetype="float", value=7, numbercolumnsrepeated=2),
            ods_cell("WAHR", valuetype="boolean", booleanvalue=True),
            ods_cell("9.10.26", valuetype="date", datevalue=WHEN.isoformat()),
            ods_cell(spaced, "c"),
            ods_cell(numbercolumnsrepeated=16_000),
        ]
    )
    book.automaticstyles.addElement(hiding := style.Style(name="hiding", family="table"))
    hiding.addElement(style.TableProperties(display=False))
    book.spreadsheet.insertBefore(table.Table(name="Lookup", stylename=hiding), book.spreadsheet.firstChild)
    assert Book(File("", saved(book))).names == ("Marks", "Lookup")
    assert list(cells_of(saved(book)).values()) == ["Zoë", "7", "7", "TRUE", TEXTS[4], "a  b\nc"]


def test_text_filled_down_is_refused_before_it_is_copied(monkeypatch):
    monkeypatch.setattr(limits, "SHEET_CHARACTERS", 99_999)
    monkeypatch.delattr(xlsx.Xlsx, "_load")
    rows = [["x" * 1_000] * 2] * 50
    with xlsxwriter.Workbook(workbook := io.BytesIO()) as book:
        book.add_worksheet().write_column(0, 0, ["x" * 1_000] * 100)
    with xlsxwriter.Workbook(inline := io.BytesIO(), {"constant_memory": True}) as book:
        book.add_worksheet().write_column(0, 0, ["x" * 30_000] * 4)
    for content in (workbook.getvalue(), inline.getvalue(), as_xls(rows).content, as_ods(rows).content):
        with pytest.raises(InputError, match="limit of 99,999 characters"):
            cells_of(content)


def test_an_xlsx_sheet_is_measured_across_chunks(monkeypatch):
    monkeypatch.setattr(xlsx, "_CHUNK_BYTES", 700)
    monkeypatch.setattr(limits, "XLSX_CELLS", 500)
    monkeypatch.delattr(xlsx.Xlsx, "_stream")
    assert len(cells_of(as_xlsx(Marks=[list(range(10))] * 50).content)) == 500
    with pytest.raises(InputError, match="limit of 500 cells"):
        cells_of(as_xlsx(Marks=[list(range(10))] * 52).content)


def test_an_ods_cell_repeated_over_the_whole_sheet_is_refused():
    book = ods_of([ods_cell("x", numbercolumnsrepeated=16_384)], repeats=2**20)
    with pytest.raises(InputError, match="limit of 80,000,000 cells"):
        cells_of(saved(book))


def test_a_zip_of_csv_files_has_a_sheet_for_each():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("Quiz/Version A.csv", "Name,Q1\nAnn,1")
        archive.writestr("Quiz/Version B.csv", "Name,Q1\nŁucja,0".encode("cp1250"))
    assert (Book(content).names, len(Book(content).doubts)) == (("Version A", "Version B"), 1)
    assert Book(content, {"encoding": "cp1250"}).grid("Version B").text(1, 0) == "Łucja"


@pytest.mark.parametrize("save", [lambda rows: as_xlsx(Marks=rows), as_xls, as_ods])
def test_a_spoiled_workbook_is_read_or_refused(save):
    whole, rng = save([["Name", "Q1"], ["Ann", "1"]]).content, random.Random(0)
    outcomes = set()
    for _ in range(60):
        content = bytearray(whole)
        for _ in range(3):
            content[rng.randrange(8, len(content))] = rng.randrange(256)
        try:
            cells_of(bytes(content))
        except InputError as error:
            outcomes.add(error.problem)
    assert "The file is damaged." in outcomes
