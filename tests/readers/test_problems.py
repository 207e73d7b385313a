import pandas as pd
import pytest

from eduanalytics import InputError, limits
from eduanalytics.readers import read_problems
from eduanalytics.readers.files import File
from eduanalytics.readers.problems.banks import bank_of_text
from eduanalytics.reports.bank import bank_table
from eduanalytics.reports.tables import csv_file, workbook_file

CLEAN = "id,text,skill\n007,Wie groß ist die Fläche?,Area\n8,3/4 + 1/2,\n9,,Area\n"
EXPECTED = [("007", "Wie groß ist die Fläche?", ("Area",)), ("8", "3/4 + 1/2", ()), ("9", "", ("Area",))]


def read(content, name="bank.csv", encoding="utf-8", **options):
    return read_problems(File(name, content.encode(encoding)), **options)


@pytest.mark.parametrize(
    "header",
    [
        "id,text,skill",
        "Question No.,Question Text,Tags",
        "problem_id,problem_body,KC",
        "Nr,Aufgabe,Kompetenz",
        "Question,Wording,Topic",
        "Week 3\n\nID,Stem,Skills",
    ],
)
def test_columns_are_guessed(header):
    assert list(read(CLEAN.replace("id,text,skill", header))) == EXPECTED


def test_other_ways_of_saving():
    assert list(read(CLEAN.replace(",", ";"), encoding="cp1252")) == EXPECTED
    assert list(read(CLEAN.replace(",", "\t"), "bank.txt", "utf-16")) == EXPECTED
    table = pd.DataFrame([row.split(",") for row in CLEAN.splitlines()[1:]], columns=["id", "text", "skill"])
    assert list(read_problems(File("bank.xlsx", workbook_file({"Bank": table})))) == EXPECTED


def test_a_chats_fence_is_no_problem():
    assert list(read(f"```csv\n{CLEAN}```\n")) == EXPECTED


def test_a_long_solution_or_a_skills_number_is_not_chosen():
    text = "skill id,skill name,question,solution\n4,Adding,Add 1 and 2,First take one and then add two more to it\n"
    assert list(read(text)) == [("1", "Add 1 and 2", ("Adding",))]
    chosen = read(text, text="solution", skill="", id="skill id")
    assert (chosen[0].id, chosen[0].text[:5], chosen[0].skills) == ("4", "First", ())


@pytest.mark.parametrize("first", ["3/4 + 1/2", "Solve the problem.", "What is half of 8?"])
def test_without_a_header_the_first_row_is_a_problem(first):
    assert read(f"{first}\nAdd 2 and 3\n").texts == (first, "Add 2 and 3")


def test_several_skills_in_a_cell():
    cells = ["Maps", "units", '"Maps, Units"', "maps; Graphs", '"Sum, Difference and Multiples"', "N/A"]
    assert read("text,skill\n" + "".join(f"Add 1 and 2,{cell}\n" for cell in cells)).skills == (
        ("Maps",), ("units",), ("Maps", "units"), ("Maps", "Graphs"), ("Sum, Difference and Multiples",), (),
    )  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        "Add 2.\n3/4 + 1/2",
        "Add 2.\r\n\r\n\r\n3/4 + 1/2\r\n",
        "1.\xa0Add 2.\n2.\t3/4 + 1/2",
        "Quiz\nQ1) Add 2.\n\nQ2)\n3/4 + 1/2",
    ],
)
def test_typed_problems(text):
    assert bank_of_text(text).texts == read(text, "bank.txt").texts == ("Add 2.", "3/4 + 1/2")


def test_each_of_several_short_files_is_a_problem():
    bank = read_problems([File("a.txt", b"Add 2.\n\nThen halve it."), File("b.md", b"Halve 8.")])
    assert list(bank) == [("a", "Add 2.\n\nThen halve it.", ()), ("b", "Halve 8.", ())]


def test_a_download_reads_back_with_its_other_columns():
    bank = read("id,text,skill,topic,points\n1,-3 + 4,A; B,Week 1,2\n2,Halve 8 now,,Week 2,1\n")
    again = read_problems(File("again.csv", csv_file(bank_table(bank, None, None))))
    assert list(again) == list(bank)
    assert again.other_columns.equals(bank.other_columns)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("name,Q1,Q2\nAnn Lee,1,0\nBo Li,0,1\n", {}, "bank.csv: No column holds the text.*name, Q1 and Q2"),
        ("id,question\n1,4\n2,5\n", {}, "No column holds the text"),
        ("id,text\n", {}, "no problems under the header"),
        (CLEAN, {"skill": "tags"}, "no column called tags"),
    ],
)
def test_refusals(text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


@pytest.mark.parametrize("name", ["bank.csv", "bank.txt"])
def test_past_the_limit(monkeypatch, name):
    monkeypatch.setattr(limits, "PROBLEMS", 2)
    with pytest.raises(InputError, match="the limit is 2"):
        read("Add 1 and 2\n" * 3, name)
