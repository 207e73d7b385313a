"""Each system's export, as it comes and as it is re-saved, translated and added to."""

# A file's lines are kept whole.
# ruff: noqa: E501

import io
import random
import re
import zipfile

import pytest

from eduanalytics import InputError
from eduanalytics.readers import read_marks, read_skills
from eduanalytics.readers.files import File
from eduanalytics.readers.marks.layouts import read_responses
from tests.readers.sheets import (
    LAYOUTS,
    as_csv,
    as_ods,
    as_xls,
    as_xlsx,
    assert_as_expected,
    export,
    read,
    rows_of,
)

NOTES = [["About this file"], ["Marked by", "the tutors"], ["Pass mark", "50"]]


def decimal_commas(rows):
    return [[re.sub(r"^(\d+)\.(\d+)(?=$| / )", r"\1,\2", cell) for cell in row] for row in rows]


def with_column(rows, position, heading, cell):
    """One more column, filled for the rows that look like students'."""
    header = next(at for at, row in enumerate(rows) if sum(map(bool, row)) > 2)
    return [
        [
            *row[:position],
            heading if at == header else cell if at > header and row[0] and row[1] else "",
            *row[position:],
        ]
        for at, row in enumerate(rows)
    ]


SAVED_AS = {
    "european csv": lambda rows: as_csv(decimal_commas(rows), ";", "cp1252", "\r\n"),
    "unicode text": lambda rows: as_csv(rows, "\t", "utf-16", "\r\n"),
    "old mac": lambda rows: as_csv(rows, ending="\r"),
    "xlsx": lambda rows: as_xlsx(Marks=rows),
    "xls": as_xls,
    "ods": as_ods,
    "second sheet": lambda rows: as_xlsx(Notes=NOTES, Empty=[], Marks=rows),
    "titles": lambda rows: as_csv([["Midterm, October"], ["Course:", "Maths 101"], [], *rows]),
    "offset": lambda rows: as_xlsx(Marks=[[], [], *(["", "", *row] for row in rows)]),
    "blank rows": lambda rows: as_csv([part for row in rows for part in (row, [""] * len(row))]),
    "spaces": lambda rows: as_csv([[f" {cell}\xa0" for cell in row] for row in rows]),
    "comments": lambda rows: as_csv(with_column(rows, 999, "Comments", "see me")),
    "footnote": lambda rows: as_csv([*rows, [], ["Printed from the gradebook on 6 October"]]),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_untouched(name):
    assert_as_expected(read_marks(export(name)), name)


@pytest.mark.parametrize("name", ["canvas_classic", "d2l_attempts", "google_forms", "moodle_grades"])
def test_last_attempt_in_any_row_order(name):
    header, *rows = rows_of(export(name))
    for order in (rows, rows[::-1]):
        assert_as_expected(read_marks(as_csv([header, *order]), attempt="last"), name, "last")


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("name", LAYOUTS)
def test_saved_another_way(name, form):
    assert_as_expected(read_marks(SAVED_AS[form](rows_of(export(name)))), name)


@pytest.mark.parametrize("name", sorted(set(LAYOUTS) - {"hand_transposed"}))
def test_another_column_among_the_students(name):
    assert_as_expected(read_marks(as_csv(with_column(rows_of(export(name)), 3, "Seat", "12"))), name)


@pytest.mark.parametrize("name", [name for name in LAYOUTS if not name.startswith("hand")])
def test_headings_in_capitals(name):
    header, *rows = rows_of(export(name))
    assert_as_expected(read_marks(as_csv([[heading.upper() for heading in header], *rows])), name)


# Made-up words show that structure carries the layout where the vocabulary cannot.
TRANSLATIONS = {
    "moodle_grades": "Surname=Uru|First name=Ime|Email address=Posta|State=Stav|Started on=Zac|Completed=Kon|"
    "Time taken=Cas|Grade=Znamka|Q. =Ú. |Finished=Hotovo|In progress=Probiha|Overall average=Prumer|October=října",
    "canvas_classic": "name=jmeno|sis_id=cislo|section=oddil|submitted=odeslano|attempt=pokus|n correct=ano|score=body",
    "canvas_gradebook": "Student,=Zak,|Section=Oddil|Points Possible=Mozne body|read only=jen cteni|Current=Nyni|, Test=, Zkusebni",
    "canvas_new_quizzes": "ItemID=Kod|ItemType=Typ|EarnedPoints=Ziskano|Status=Stav|Name,ID=Jmeno,ID|PointsPossible=Mozne|OverallScore=Celkem",
    "blackboard_wide": "Username=Uzivatel|Last Name=Uru|First Name=Ime|Question ID=Kod otazky|Question=Otazka|Answer=Odpoved|"
    "Possible Points=Mozne|Auto Score=Stroj|Manual Score=Rucne",
    "blackboard_long": "Username=Uzivatel|Last Name=Uru|First Name=Ime|Question ID=Kod otazky|Question=Otazka|Answer=Odpoved|"
    "Possible Points=Mozne|Auto Score=Stroj|Manual Score=Rucne",
    "d2l_attempts": "Org Defined ID=Kod|Username=Uzivatel|FirstName=Ime|LastName=Uru|Attempt=Pokus|Q #=Cislo|Q T=Ot|Score=Body|"
    "Out Of=Z|False=FAUX",
    "google_forms": "Timestamp=Cas|Username=Uzivatel|Total score=Celkem|Full name=Nombre completo|[Score]=[Body]|[Feedback]=[Ohlas]",
    "ms_forms": "Start time=Zac|Completion time=Kon|Email=Posta|Name=Jmeno|Total points=Celkem|Points - =Body – |Feedback - =Ohlas – ",
    "gradescope": "First Name=Vorname|Last Name=Nachname|pts=Pkt.|Total Score=Gesamt",
    "zipgrade_app": "Stu=Zak|Key=Klic|EarnedPt=Ziskano|PossPt=Mozne|FirstName=Ime|LastName=Uru",
    "hand_sheet": "Roll no=Cislo|Name=Jmeno|Section=Oddil|Total=Celkem|Max marks=Nejvic|Average=Prumer|Comments=Pozn|abs=chybi",
    "hand_transposed": "Question,Max=Aufgabe,Höchstpunktzahl|Total=Summe|abs=fehlt",
}


@pytest.mark.parametrize("name", TRANSLATIONS)
def test_in_another_language(name):
    text = as_csv(rows_of(export(name))).content.decode()
    for english, other in (pair.split("=") for pair in TRANSLATIONS[name].split("|")):
        text = text.replace(english, other)
    marks = read_marks(io.BytesIO(text.encode()))
    assert_as_expected(marks, name)
    assert marks.students["id"].nunique() == read_marks(export(name)).students["id"].nunique()


def test_ids_are_text_and_the_receipt_checks_totals():
    reading = read(export("gradescope"))
    assert reading.receipt == "Gradescope export: 7 students, 5 questions, 1 absent, totals match."
    assert reading.marks.students.iloc[0].tolist() == [
        "Alpha Sampleton",
        "007100",
        "Lab A",
        "alpha0@example.org",
    ]
    assert reading.marks.texts["2"] == "Graphs (part a)"


def test_a_wrong_total_is_reported_by_row():
    rows = rows_of(export("gradescope"))
    rows[2][5] = "13.0"
    reading = read(as_csv(rows))
    assert reading.receipt.endswith("totals differ for 1.")
    assert any("own total in row 3." in note for note in reading.marks.notes)


@pytest.mark.parametrize(
    ("name", "asks"), [("ms_forms", True), ("canvas_new_quizzes", False), ("zipgrade_web", False)]
)
def test_inferred_maxima_need_confirming_unless_the_total_confirms_them(name, asks):
    assert bool(read(export(name)).unconfirmed) == asks


@pytest.mark.parametrize("name", LAYOUTS)
def test_notes_name_no_student(name):
    marks = read_marks(export(name))
    notes = " ".join(marks.notes)
    assert not [who for who in marks.students[["name", "id"]].to_numpy().ravel() if who and who in notes]


def test_a_zipped_csv():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.write(export("google_forms"), "Quiz.csv")
    assert_as_expected(read_marks(content), "google_forms")


@pytest.mark.parametrize(
    "name",
    [
        "canvas_classic",
        "canvas_new_quizzes",
        "blackboard_wide",
        "blackboard_long",
        "d2l_attempts",
        "google_forms",
        "ms_forms",
    ],
)
def test_responses_line_up_with_marks(name):
    marks, responses = read_marks(export(name)), read_responses(export(name))
    assert responses.students.equals(marks.students)
    assert responses.earned[marks.earned.columns].equals(marks.earned)
    assert responses.texts["Q3"].startswith("Explain why")
    assert (
        "An odd number is 2k+1." in responses.cells["Q3"][marks.students["name"] == "Alpha Sampleton"].item()
    )


def test_moodle_responses_are_answers_and_not_marks():
    with pytest.raises(InputError, match="Grades report"):
        read_marks(export("moodle_responses"))
    cells = read_responses(export("moodle_responses")).cells
    assert cells.loc["zoe2@example.org", ["Q1", "Q2", "Q4"]].tolist() == ["1", "", "2"]
    assert read_responses(export("gradescope")) is None


@pytest.mark.parametrize("dropped", [["Question"], ["Right answer"], ["Question", "Right answer"]])
def test_moodle_responses_with_fewer_columns_in_another_language(dropped):
    rows = rows_of(export("moodle_responses"))
    kept = [at for at, heading in enumerate(rows[0]) if not heading.startswith(tuple(dropped))]
    rows = [[row[at] for at in kept] for row in rows]
    rows[0] = [heading.replace("Response", "Odpoved").replace("Question", "Otazka") for heading in rows[0]]
    with pytest.raises(InputError, match="Grades report"):
        read_marks(as_csv(rows))
    assert read_responses(as_csv(rows)).cells["Q1"].tolist() == ["2", "1", "1", "2", "2"]


def mangled(rng, path):
    """The file with a few cells, rows, columns or bytes changed, dropped or repeated."""
    if rng.random() < 0.25:
        content = bytearray(path.read_bytes())
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(content) + 1)
            content[at : at + rng.choice([0, 1, 30, 10_000])] = rng.randbytes(rng.randint(0, 2))
        return File(path.name, bytes(content))
    rows = rows_of(path)
    junk = [
        "",
        "-",
        "0",
        "-1",
        "1e+99",
        "x",
        "Total",
        "Max",
        "Q1",
        "Name",
        "1/0",
        "50%",
        "²",
        "٣",
        "Question",
        "Version",
    ]
    for _ in range(rng.randint(1, 5)):
        i, j = rng.randrange(len(rows)), rng.randrange(max(map(len, rows)) + 1)
        cell = rng.choice(junk + rng.choice(rows))
        rows = rng.choice(
            [
                [row if at != i else [*row[:j], cell, *row[j + 1 :]] for at, row in enumerate(rows)],
                [rows[0], *([*row[:j], cell, *row[j + 1 :]] for row in rows[1:])],
                [[*rows[0][:j], cell, *rows[0][j + 1 :]], *rows[1:]],
                [row[:j] + row[j + 1 :] for row in rows],
                [row[: j + 1] for row in rows],
                [row[j:] for row in rows],
                rows[: i + 1],
                rows[i:],
                [*rows, rows[i]],
                [list(column) for column in zip(*rows, strict=False)] or rows,
            ]
        )
    return as_csv(rows)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [*LAYOUTS, "moodle_responses"])
def test_any_mangled_file_gives_a_result_or_an_input_error(name):
    rng, outcomes = random.Random(name), set()
    for _ in range(25):
        file = mangled(rng, export(name))
        for reader in (read_marks, read_responses, read_skills):
            try:
                result = reader(file)
            except InputError as error:
                assert error.file and error.remedy
                outcomes.add("refused")
            else:
                assert reader is not read_marks or (result.earned.size and (result.possible >= 0).all())
                outcomes.add("read")
    assert outcomes == {"read", "refused"}
