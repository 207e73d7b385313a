"""Corrections follow their rows, columns and questions into a regraded file."""

from pathlib import Path

import pytest

from eduanalytics.readers import read_marks
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.marks.carrying import carry_corrections
from tests.readers.sheets import as_csv, by_name, rows_of, typed

CHANGES = Path(__file__).with_name("changes")
BY_HAND = Choices(rows={8: "Left out", 10: "Left out"}, columns={2: "Section"}, maxima={"Q4": 8})


def regraded(old, choices, new):
    carried, lost = carry_corrections(old, choices, new)
    return read_marks(new, choices=carried), lost


@pytest.mark.parametrize("name", ["hand_regraded.csv", "hand_regraded_comment.csv"])
@pytest.mark.parametrize("is_rearranged", [False, True])
def test_rows_columns_and_maxima_are_carried(name, is_rearranged):
    _, header, maxima, *rows = rows_of(CHANGES / name)
    moved = [[row[0], *row[2:], row[1]] for row in (header, maxima, *rows[::-1])]
    marks, lost = regraded(CHANGES / "hand.csv", BY_HAND, as_csv(moved) if is_rearranged else CHANGES / name)
    assert sorted(marks.students["name"]) == ["Ann Lee", "Bo Chen", "Cy Dunn", "Di Evans", "Flo Gray"]
    assert (marks.earned.loc["Bo Chen"].tolist(), marks.possible.tolist()) == ([4, 6, 1, 4], [4, 6, 5, 8])
    assert (marks.students.at["Flo Gray", "section"], lost) == ("6", [])


def test_the_alphabet_is_carried_unless_the_copy_is_unicode():
    old, new = CHANGES / "pl.csv", CHANGES / "pl_regraded.csv"
    for copy in (new, typed(new.read_text("cp1250"))):
        marks, _ = regraded(old, Choices(encoding="cp1250"), copy)
        assert marks.students["name"].iloc[0] == "Łukasz Wałęsa"


def test_what_cannot_be_carried_is_named():
    new = typed("Name,Q1,Q2\nAnn Lee,1,2\nLast year,3,4")
    marks, lost = regraded(CHANGES / "hand.csv", BY_HAND, new)
    assert by_name(marks) == [("Ann Lee", [1, 2])]
    assert [part in line for part, line in zip(("Seat", "Ed Fox", "Q4"), lost, strict=True)] == [True] * 3


def test_one_of_two_namesakes_is_known_by_section_or_not_at_all():
    old, choices = typed("Name,Section,Q1\nSam,A,1\nSam,B,2\nTia,A,3"), Choices(rows={3: "Left out"})
    marks, _ = regraded(old, choices, typed("Name,Section,Q1\nSam,B,4\nSam,A,5\nTia,A,3"))
    assert by_name(marks) == [("Sam", [5]), ("Tia", [3])]
    marks, lost = regraded(old, choices, typed("Name,Q1\nSam,4\nSam,5\nTia,3"))
    assert (len(marks.earned), len(lost)) == (3, 1)


def test_a_chosen_heading_row_is_found_again():
    old = typed("a,b,c\nwho,x,y\nAnn,1,2")
    carried, _ = carry_corrections(old, Choices(header_row=2), typed("Regraded\na,b,c\nwho,x,y\nAnn,2,2"))
    assert carried.header_row == 3
