"""Hand-kept sheets, the instructor's corrections, and bad input."""

# A file's lines are kept whole.
# ruff: noqa: E501

import io

import numpy as np
import pandas as pd
import pytest

from eduanalytics import InputError, limits
from eduanalytics.readers import read_marks
from eduanalytics.readers.files import File
from eduanalytics.readers.marks.dates import date_order
from tests.readers.sheets import as_csv, as_xlsx, by_name, export, read, typed

CLASS = [("Ann", [4, 1, 2]), ("Bo", [2, 0, 3]), ("Cy", [3, 2, 0])]

# Each is the same three students and marks. Rows are separated by |.
SAME_MARKS = {
    "blank corner": ",Q1,Q2,Q3|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
    "bare numbers": "Name,1,2,3|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
    "parts": "Wer,1a,1b,2|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
    "topics": "Pupil,Algebra,Graphs,Proof,Celkem|Ann,4,1,2,7|Bo,2,0,3,5|Cy,3,2,0,5",
    "numbering": "No.,Name,Q1,Q2,Q3|1,Ann,4,1,2|2,Bo,2,0,3|3,Cy,3,2,0",
    "pandas index": ",name,Q1,Q2,Q3|0,Ann,4,1,2|1,Bo,2,0,3|2,Cy,3,2,0",
    "name last": "Q1,Q2,Q3,Name|4,1,2,Ann|2,0,3,Bo|3,2,0,Cy",
    "total first": "Name,Celkem,Q1,Q2,Q3|Ann,7,4,1,2|Bo,5,2,0,3|Cy,5,3,2,0",
    "subtotal": "Name,Q1,Q2,Part A,Q3,Total|Ann,4,1,5,2,7|Bo,2,0,2,3,5|Cy,3,2,5,0,5",
    "whole and parts": "Name,1a,1b,1,2|Ann,4,1,5,2|Bo,2,0,2,3|Cy,3,2,5,0",
    "question totals": "Name,Q1 total,Q2 total,Q3 total,Total|Ann,4,1,2,7|Bo,2,0,3,5|Cy,3,2,0,5",
    "after the total": "Name,Q1,Q2,Q3,Total (10),Znamka,Rank|Ann,4,1,2,7,1,1|Bo,2,0,3,5,3,2|Cy,3,2,0,5,3,2",
    "spoils the total": "Name,Q1,Q2,Q3,Visits,Total|Ann,4,1,2,9,7|Bo,2,0,3,4,5|Cy,3,2,0,1,5",
    "a topic called Time": "Name,Shape,Time,Money,Total|Ann,4,1,2,7|Bo,2,0,3,5|Cy,3,2,0,5",
    "answers beside marks": "Name,Q1 answer,Q1 score,Q2 answer,Q2 score,Q3 answer,Q3 score|Ann,9,4,9,1,9,2|Bo,8,2,8,0,8,3|Cy,7,3,7,2,7,0",
    "statistics": "Name,Q1,Q2,Q3|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0|Mean,3,1,1.67|Max,4,2,3|Min,2,0,0|SD,1,1,1.5",
    "unlabelled average": "Name,Q1,Q2,Q3|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0|,3,1,1.67",
    "foreign average": "Name,Q1,Q2,Q3|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0|Prumer,3,1,1.7",
    "foreign sum": "Name,Q1,Q2,Q3|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0|Celkem,9,3,5",
    "headings again": "Name,Q1,Q2,Q3|Section A|Ann,4,1,2|Section B|Name,Q1,Q2,Q3|Bo,2,0,3|Cy,3,2,0",
    "skills row": "Name,Q1,Q2,Q3|Topic,Maps,Units,Maps|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
    "two tiers": "Name,Q1,,Q2|,a,b,|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
    "repeated parts": ",Q1,,Q2|Name,a,b,a|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
    "details above": "Course,Maths,Year,2026|Tutor,Dr Example|Name,Q1,Q2,Q3|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
    "a curve": "Name,Q1,Q2,Q3,Curve,Total|Ann,4,1,2,1,8|Bo,2,0,3,1,6|Cy,3,2,0,1,6",
    "weights and a key": "Name,Q1,Q2,Q3|Weight,0.2,0.3,0.5|Answer key,7,9,8|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
    "unused column": "Name,Q1,Q2,Q3,Q4|Ann,4,1,2,|Bo,2,0,3,|Cy,3,2,0,",
    "transposed": ",Ann,Bo,Cy|Q1,4,2,3|Q2,1,0,2|Q3,2,3,0",
    "transposed, student corner": "Student,Ann,Bo,Cy,Average|Q1,4,2,3,3|Q2,1,0,2,1|Q3,2,3,0,1.67|Total,7,5,5,5.67",
    "transposed, numbers": "Quiz 2||Question,Topic,Ann,Bo,Cy|1,Maps,4,2,3|2,Units,1,0,2|3,Maps,2,3,0",
    "transposed, names over ids": ",Ann,Bo,Cy|Student ID,001,002,003|Q1,4,2,3|Q2,1,0,2|Q3,2,3,0",
    "transposed, ids": "Name,Ann,Bo,Cy|ID,001,002,003|Section,1,1,2|Q1,4,2,3|Q2,1,0,2|Q3,2,3,0",
}
SAME_MAXIMA = {
    "in brackets": "Name,Q1 (5),Q2 [2],Q3 (4 marks)|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
    "after slashes": "Name,Q1 /5,Q2/2,Q3 out of 4,Total /11|Ann,4,1,2,7|Bo,2,0,3,5|Cy,3,2,0,5",
    "in cells": "Name,Q1,Q2,Q3|Ann,4/5,1/2,50%|Bo,2/5,0/2,3/4|Cy,3/5,2/2,0/4",
    "above": "Marks,5,2,4|Name,Q1,Q2,Q3|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
    "below": "Name,Q1,Q2,Q3|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0|Points possible,5,2,4",
    "max": "Name,Q1,Q2,Q3|Max,5,2,4|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
    "with an id": "Name,ID,Q1,Q2,Q3|Points possible,0,5,2,4|Ann,11,4,1,2|Bo,12,2,0,3|Cy,13,3,2,0|Mean,-,3,1,1.7",
    "unlabelled": "Name,Q1,Q2,Q3|,5,2,4|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
    "none for a stranger": "Name,Q1,Q2,Q3,Visits|Out of,5,2,4,|Ann,4,1,2,1|Bo,2,0,3,7|Cy,3,2,0,2",
    "under the headings": "Name,Q1,Q2,Q3|,/5,(2 marks),[4]|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
    "transposed topics": ",Max,Ann,Bo,Cy|Maps,5,4,2,3|Units,2,1,0,2|Proof,4,2,3,0|Total,11,7,5,5",
    "transposed points": "Question,Points,Ann,Bo,Cy|Q1,5,4,2,3|Q2,2,1,0,2|Q3,4,2,3,0",
    "transposed, first": "Max,Question,Ann,Bo,Cy|5,Q1,4,2,3|2,Q2,1,0,2|4,Q3,2,3,0",
    "gradebook": "Name,A Points Grade <Numeric MaxPoints:5 Weight:1>,B [Total Pts: 2 Score],C (/4)|Ann,4,1,2|Bo,2,0,3|Cy,3,2,0",
}


def sheet(text):
    return typed(text.replace("|", "\n"))


@pytest.mark.parametrize("form", SAME_MARKS)
def test_ways_of_keeping_marks(form):
    marks = read_marks(sheet(SAME_MARKS[form]))
    assert (by_name(marks), marks.possible.tolist()) == (CLASS, [4, 2, 3])


@pytest.mark.parametrize("form", SAME_MAXIMA)
def test_ways_of_giving_maxima(form):
    reading = read(sheet(SAME_MAXIMA[form]))
    assert (by_name(reading.marks), reading.marks.possible.tolist()) == (CLASS, [5, 2, 4])
    assert not reading.unconfirmed


@pytest.mark.parametrize("name", ["Max", "Min", "Mark", "NA", "Lo", "Sum", "Testwell", "None", "Nan"])
@pytest.mark.parametrize("position", [0, 1, 3])
def test_students_whose_names_are_also_words(name, position):
    rows = [*CLASS[:position], (name, [3, 1, 1]), *CLASS[position:]]
    assert (
        by_name(read_marks(as_csv([["Name", "Q1", "Q2", "Q3"], *([who, *row] for who, row in rows)]))) == rows
    )


def test_random_tables_come_back_exactly():
    rng = np.random.default_rng(0)
    for _ in range(60):
        students, questions = rng.integers(1, 9, 2)
        values = rng.integers(0, rng.choice([2, 3, 21]), (students, questions)) / rng.choice([1, 2])
        values[1:][rng.random((students - 1, questions)) < 0.2] = np.nan
        names = [f"Student {chr(65 + n)}x" for n in range(students)]
        table = pd.DataFrame(values, names, [f"Q{n + 1}" for n in range(questions)])
        for saved in (table, table.T):
            earned = read_marks(io.BytesIO(saved.to_csv().encode())).earned
            assert (list(earned.index), list(earned)) == (names, list(table))
            np.testing.assert_array_equal(earned, values)


def test_namesakes_ids_and_attempts():
    marks = read_marks(sheet("ID,Name,Q1|007,Ann,1|7,Ann,2|,Bo,3|,Bo,4|9,Cy,1|9,Cy,5|9,Di,2"))
    assert marks.earned["Q1"].to_dict() == {"007": 1, "7": 2, "Bo": 3, "Bo (2)": 4, "9 (Cy)": 5, "9 (Di)": 2}


def test_labels_are_short_and_wording_is_kept():
    long = "Explain why the sum of two odd numbers is even"
    marks = read_marks(sheet(f"Name,1.1,1.10,Q2: Solve it (3 pts),{long},Q3(1),Q3(2)|Ann,1,1,1,1,1,1"))
    assert list(marks.earned) == ["1.1", "1.10", "Q2", "Explain why the sum of two odd…", "Q3(1)", "Q3(2)"]
    assert list(marks.texts.values()) == ["Solve it", long]


def test_unusual_marks_are_kept_and_flagged():
    marks = read_marks(sheet("Name,Q1,Q2,Q3,Bonus|Max marks,5,2,1,|Ann,6,-1,0,1|Bo,2½,4*,0,"))
    assert by_name(marks) == [("Ann", [6, -1, 0, 1]), ("Bo", [2.5, None, 0, None])]
    notes = " ".join(marks.notes)
    for flag in (
        "extra credit: Q1",
        "kept: Q2",
        "Nobody scored on: Q2 and Q3",
        "no rating: Bonus",
        "cell C4 (“4*”)",
    ):
        assert flag in notes


def test_ticks_and_spreadsheet_errors():
    marks = read_marks(as_xlsx(Marks=[["Name", "Q1", "Q2"], ["Ann", True, "#DIV/0!"], ["Bo", False, 1]]))
    assert by_name(marks) == [("Ann", [1, None]), ("Bo", [0, 1])]
    assert any("cell C2 (“#DIV/0!”)" in note for note in marks.notes)


@pytest.mark.parametrize("text", ["Name,Score|Ann,3", "student,Q1|S1,3", "Question,Ann|Q1,3"])
def test_one_student_and_one_question(text):
    assert read_marks(sheet(text)).earned.to_numpy().tolist() == [[3]]


def test_the_marks_sheet_is_found_beside_a_roster_and_a_blueprint():
    rows = [["Name", "Q1", "Q2", "Q3"], *([who, *row] for who, row in CLASS)]
    blueprint = [["Question", "A", "B", "C", "D"], *([f"Q{n}", 1, 0, 1, n % 2] for n in (1, 2, 3))]
    file = as_xlsx(
        Roster=[["Name", "Email"], ["Ann", "a@example.org"]], Skills=blueprint, Marks=rows, Resit=rows[:2]
    )
    assert by_name(read_marks(file)) == CLASS
    assert by_name(read(file, sheet="Resit").marks) == CLASS[:1]


def test_every_guess_can_be_corrected():
    file = sheet("a,b,c,d,e|who,grp,x,Age,z|cap,,5,9,9|Ann,1,4,1,7|Average,2,2,0,8")
    roles = {1: "Name", 2: "Section", 3: "Question", 4: "Question", 5: "Left out"}
    marks = read(file, header_row=2, columns=roles, rows={3: "Maxima", 5: "Student"}, maxima={"Age": 2}).marks
    assert by_name(marks) == [("Ann", [4, 1]), ("Average", [2, 0])]
    assert (marks.possible.to_dict(), marks.sections) == ({"x": 5, "Age": 2}, ("1", "2"))
    turned = read(sheet(",Ann,Bo|Maps,1,2|Units,3,4"), transposed=True).marks
    assert by_name(turned) == [("Ann", [1, 3]), ("Bo", [2, 4])]


def test_an_export_can_be_corrected_or_read_plainly():
    assert read(export("gradescope"), columns={3: "Left out"}).marks.earned.index[0] == "alpha0@example.org"
    assert "2" not in read(export("gradescope"), labels={"2": ""}).marks.earned
    assert read(export("gradescope"), plain=True).marks.earned.equals(read_marks(export("gradescope")).earned)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "marks.csv: The file is empty."),
        ("Name,Q1,Q2", "no students"),
        ("Name,Email|Ann,a@example.org", "No column holds marks"),
        ("Name,Q1,Q2,Q1|Ann,1,2,3", "marks.csv, cell D1: The question label Q1 is already in cell B1."),
        ("Question,Ann|Q1,1|Q1,2", "cell A3: The question label Q1 is already in cell A2."),
        ("Ann,3,5,2|Bo,1,2,3", "row 1: This looks like a student's marks"),
        ("Name,Q1,Q2|Ann,1,2|Bo,1,5,2", "row 3: This row has more cells"),
        ("Name,Q1,Q2,Comment|Ann,1,2,|Lee, Bo,1,2,|Cy,0,0,late", "row 3: This row has more cells"),
        ('Name,Q1|"Ann,1|Bo,2', "line 2: A quotation mark"),
        ("Question,Skills|Q1,Algebra|Q2,Units", "swapped"),
        ("Question,Algebra,Units|Q1,x,|Q2,,x", "swapped"),
        ("Skill,Q1,Q2|Algebra,1,0|Units,0,1", "swapped"),
    ],
)
def test_bad_input_names_the_place_and_the_remedy(text, message):
    with pytest.raises(InputError) as raised:
        read_marks(File("marks.csv", text.replace("|", "\n").encode()))
    assert message in str(raised.value)
    assert raised.value.remedy


@pytest.mark.parametrize("limit", ["STUDENTS", "QUESTIONS", "MARKS", "FILE_BYTES"])
def test_limits_are_named(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match="limit"):
        read_marks(sheet(SAME_MARKS["blank corner"]))


@pytest.mark.parametrize(
    "dates",
    [
        [
            "9 October 2026  9:10 AM",
            "9 October 2026  12:10 PM",
            "9 October 2026  1:10 PM",
            "2 November 2026  12:05 AM",
        ],
        ["mardi 30 juin 2026, 09:10", "mercredi 1 juillet 2026, 08:10"],
        ["31. Dezember 2026 09:10", "1. Januar 2027 08:10"],
        ["October 9 2026 9:10 AM", "October 12 2026 9:10 AM"],
        ["10/9/2026 9:05", "10/12/2026 9:05", "11/1/2026 9:05"],
        ["9/10/2026 9:05", "12/10/2026 9:05", "1/11/2026 9:05"],
        ["2026年 10月 9日 09:10", "2026年 10月 12日 09:10"],
        ["46301.5", "46302.25"],
    ],
)
def test_dates_are_put_in_order(dates):
    assert (np.diff(date_order(dates)) > 0).all()


@pytest.mark.parametrize(("encoding", "is_guess"), [("cp1250", True), ("utf-8", False), ("utf-16", False)])
def test_a_guessed_alphabet_is_a_doubt(encoding, is_guess):
    marks = read_marks(io.BytesIO("Name,Q1\nŁucja Żak,1\nBo,0\n".encode(encoding)))
    assert [doubt.key for doubt in marks.doubts] == ["encoding"] * is_guess
