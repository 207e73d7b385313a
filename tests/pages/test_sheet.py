"""The sheet view of the upload page."""

import pytest

from tests.pages.sheet_clicks import give_role, shown_sheet
from tests.pages.test_upload import MARKS, click, drop, edit, exam, labelled, run, view
from tests.readers.sheets import as_xlsx


@pytest.fixture
def page(open_page):
    return open_page("upload")


def correct(page, content, name="quiz.csv"):
    drop(page, MARKS, content, name)
    view(page, "Correct the reading")


def roles(page, side):
    return {line["label"]: line["role"] for line in shown_sheet(page)[side]}


def test_the_sheet_is_shown_the_way_round_that_the_file_has_it(page):
    correct(page, "Question,Ann Ash,Bo Birch,Cy Cole\nQ1,1,2,0\nQ2,0,3,1\nQ3,2,2,1")
    assert shown_sheet(page)["cells"][1] == ["Q1", "1", "2", "0"]
    assert roles(page, "columns") == {"A": "Headings", "B": "Student", "C": "Student", "D": "Student"}
    bo = shown_sheet(page)["columns"][2]
    give_role(page, bo["axis"], bo["line"], "Left out")
    assert list(exam(page).marks.earned.index) == ["Ann Ash", "Cy Cole"]


def test_any_row_is_found_under_its_headings(page):
    correct(page, "Name,Q1,Q2\n" + "".join(f"Student {n},{n % 5},{n % 3}\n" for n in range(2, 700)))
    assert len(roles(page, "rows")) == 50
    run(labelled(page.text_input, "Find a row").set_value("4"))
    assert roles(page, "rows") == {"1": "Headings", "4": "Student"}
    run(labelled(page.text_input, "Find a row").set_value("STUDENT 350"))
    give_role(page, "row", 350, "Left out")
    assert "Student 350" not in exam(page).marks.earned.index
    run(labelled(page.text_input, "Find a row").set_value(""))
    run(labelled(page.selectbox, "Rows to show").set_value("Left out"))
    assert roles(page, "rows") == {"1": "Headings", "350": "Left out"}


def test_trying_other_headings_loses_no_correction(page):
    correct(page, "Name,Q1,Q2,Q3\nAnn,4,1,0\nBo,2,2,1\nCy,1,0,3\nDi,0,1,2")
    give_role(page, "row", 4, "Left out")
    give_role(page, "column", 4, "Left out")
    edit(page, "questions", 0, "Out of", 6)
    edit(page, "questions", 0, "Is question", "Essay")
    for row in (2, 1):
        run(labelled(page.selectbox, "Headings are in").set_value(row))
    assert exam(page).marks.earned.to_dict("list") == {"Essay": [4, 2, 0], "Q2": [1, 2, 1]}
    assert exam(page).marks.possible["Essay"] == 6
    click(page, "Clear my corrections")
    assert exam(page).marks.earned.shape == (4, 3)


def test_another_sheet_is_chosen(page):
    first, second = ([["Name", "Q1", "Q2"], [name, "1", "2"], ["Bo", "0", "1"]] for name in ("Ann", "Cy"))
    drop(page, MARKS, as_xlsx(First=first, Second=second).content, "quiz.xlsx")
    if page.segmented_control:
        view(page, "Correct the reading")
    run(labelled(page.selectbox, "Sheet").set_value("Second"))
    assert shown_sheet(page)["cells"][1][0] == "Cy"


def test_an_alphabet_can_be_chosen_where_none_was_doubted(page):
    correct(page, "Name,Q1,Q2\nJosé,1,2\nBo,0,1".encode("cp1252"))
    run(labelled(page.selectbox, "Names garbled").set_value("cp1251"))
    assert exam(page).marks.students["name"].iloc[0] == "José".encode("cp1252").decode("cp1251")


def test_a_table_with_one_mark_on_each_row_is_read_by_naming_its_columns(page):
    marks = {"Ann Ash": (2, 5), "Bo Birch": (1, 3), "Cy Cole": (0, 4)}
    rows = [
        f"{name},{task},{got},{top}"
        for name in marks
        for task, got, top in zip("xy", marks[name], (3, 6), strict=True)
    ]
    drop(page, MARKS, "\n".join(["Kdo,Co,Kolik,Nejvic", *rows]))
    if page.segmented_control:
        view(page, "Correct the reading")
    for column, role in enumerate(["Name", "Which question", "Score on that question", "Out of"], 1):
        give_role(page, "column", column, role)
        assert roles(page, "columns")["ABCD"[column - 1]] == role
    for button in page.button:
        if button.label.startswith(("Add the exam", "Replace")):
            run(button.click())
    assert exam(page).marks.earned.to_dict("list") == {"x": [2, 1, 0], "y": [5, 3, 4]}
    assert exam(page).marks.possible.tolist() == [3, 6]
