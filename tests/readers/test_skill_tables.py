# A file's lines are kept whole.
# ruff: noqa: E501

import io
from pathlib import Path

import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.readers import read_skills
from eduanalytics.readers.skills.tables import find_skills
from eduanalytics.readers.tables.book import Book
from eduanalytics.skills.matching import question_key
from tests.readers.sheets import as_xlsx, export, typed

FORMS = {
    "blank corner": ",Maps,Units|Q1,1,0|Q2,1,1|Q3,0,1",
    "weights": "Item,Marks,Maps,Units,Total|Q1,2,2,0,2|Q2,3,1,2,3|Q3,1,0,1,1|,6,3,3,6",
    "wording": "No.,Question,Difficulty,Maps,Units|1,Where is the tall hill?,2,x,|2,How far is the sea?,1,x,x|3,Convert it into metres.,2,,x",
    "id": "ID,Type,Maps,Units|Q1,essay,ja,nein|Q2,choice,ja,ja|Q3,essay,nein,ja",
    "topic beside ticks": "Question,Topic,Maps,Units|Q1,Land,x,|Q2,Land,x,x|Q3,Sea,,x",
    "foreign across": "Dovednost,1,2,3|Maps,x,x,|Units,,x,x",
    "across with a title": "Blueprint||Skill,Description,Q1,Q2,Q3,Total|Maps,Reads a map,1,1,0,2|Units,Converts,0,1,1,2|Points,,1,2,1,4",
    "skills last": "Q3,Q2,Q1,Skill|0,1,1,Maps|1,1,0,Units",
    "unquoted list": "Question,Skills|Q1,Maps|Q2,Maps,Units|Q3,Units",
    "no headings": "Q1,Maps|Q2,Maps,Units|Q3,units",
    "numbered columns": "Question,Skill 1,Skill 2,Points|Q1,Maps,,2|Q2,Maps,Units,3|Q3,Units,-,1",
    "semicolons": "Question,Text,Topic,Skills|Q1,Where?,Land,Maps|Q2,How far?,Land,Maps; Units|Q3,Convert.,Sea,Units",
    "foreign list": 'Otazka,Zneni,Dovednosti|1,Kde?,Maps|2,Jak daleko?,"Maps, Units"|3,Kolik?,Units',
    "merged labels": "Question,Skill|Q1,Maps|Q2,Maps|,Units|Q3,Units",
    "merged skills": "Skill,Question|Maps,Q1|,Q2|Units,q02|,Q3",
    "questions of each skill": 'Skill,Questions|Maps,"1, 2"|Units,2,3',
    "foreign totals": "Otazka,Maps,Units,Celkem|Q1,1,0,1|Q2,1,1,2|Q3,0,1,1|Celkem,2,2,4",
    "footnote": "Question,Maps,Units|Q1,x,|Q2,x,x|Q3,,x||x = the question needs it",
    "burmeister": "B|A name|3|2||Q1|Q2|Q3|Maps|Units|X.|XX|.X",
    "burmeister, unnamed": "B||3|2||1|2|3|Maps|Units|X.|xx|.X",
}


def pairs(table):
    return {(question_key(question), skill) for (question, skill), needed in table.stack().items() if needed}


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("skill_tables").iterdir()), ids=lambda path: path.name
)
def test_the_five_forms(path):
    right = {"Algebra": "1345", "Graph reading": "256", "Proof": "3", "Units": "46", "Modelling": "5"}
    table = read_skills(path)
    assert pairs(table) == {(question, skill) for skill, questions in right.items() for question in questions}
    assert (table.shape, table.attrs["doubts"]) == ((6, 5), ())


@pytest.mark.parametrize("form", FORMS)
def test_other_forms(form):
    table = read_skills(typed(FORMS[form].replace("|", "\n")))
    assert pairs(table) == {("1", "Maps"), ("2", "Maps"), ("2", "Units"), ("3", "Units")}
    assert table.shape == (3, 2)
    assert bool(table.attrs["doubts"]) is (form == "foreign list")


# A file, the key of its one doubt, the reply that gives the table of FORMS, and what the question names.
DOUBTS = [
    ("Question,Maps,Units|Q1,x,|Q2,partly,x|Q3,,x", "tick partly", "yes", "“partly”, as in cell B3"),
    ("Question,Maps,Units|Q1,x,?|Q2,x,x|Q3,,x", "tick ?", "no", "cell C2"),
    ("Question,Maps,Units|Q1,main,|Q2,main,x|Q3,,main", "tick main", "yes", "cell B2"),
    ("Question,Maps,Units|Q1,✓,x|Q2,✓,✓|Q3,x,✓", "tick x", "no", "cell C2"),
    ("Question,Bloom,Maps,Units|Q1,2,x,|Q2,3,x,x|Q3,1,,x", "skill Bloom", "no", "column B"),
    ("Question,Feedback,Maps,Units|Q1,x,x,|Q2,,x,x|Q3,,,x", "skill Feedback", "no", "column B"),
    ('Question,Typ,Umi|1,a b,Maps|2,a b,"Maps, Units"|3,a b,Units', "skills column", "Umi", "Which column"),
]


@pytest.mark.parametrize(("text", "key", "reply", "named"), DOUBTS)
def test_a_guess_that_changes_the_result_is_a_doubt(text, key, reply, named):
    file = typed(text.replace("|", "\n"))
    [doubt] = (assumed := read_skills(file)).attrs["doubts"]
    assert (doubt.key, named in doubt.question) == (key, True)
    tables = {option: read_skills(file, replies={key: option}) for option in doubt.options}
    assert [option for option, table in tables.items() if table.equals(assumed)] == [doubt.assumed]
    assert pairs(tables[reply]) == {("1", "Maps"), ("2", "Maps"), ("2", "Units"), ("3", "Units")}
    assert not any(table.attrs["doubts"] for table in tables.values())


def test_the_direction_is_asked_only_where_no_label_tells():
    file = typed(",Essay,Lab report\nMaps,x,\nUnits,x,x")
    assert [doubt.key for doubt in read_skills(file).attrs["doubts"]] == ["direction"]
    assert list(read_skills(file, replies={"direction": "across"}).index) == ["Essay", "Lab report"]
    for text in (",A1,A2\nMaps,x,\nUnits,x,x", ",Maps,Units\nA1,x,x\nA2,,x"):
        table = read_skills(typed(text))
        assert (list(table.index), table.attrs["doubts"]) == (["A1", "A2"], ())


def test_a_grid_of_her_own_codes_is_not_read_as_a_list():
    table = read_skills(typed("Question,Maps,Units\nQ1,Primary,\nQ2,Secondary,Primary\nQ3,,Secondary"))
    assert [doubt.key for doubt in table.attrs["doubts"]] == ["tick Primary", "tick Secondary"]
    assert pairs(table) == {("1", "Maps"), ("2", "Maps"), ("2", "Units"), ("3", "Units")}


def test_two_sheets_of_skills_are_asked_about():
    file = as_xlsx(Quiz=[["Question", "Maps"], ["Q1", "x"]], Final=[["Question", "Units"], ["Q1", "x"]])
    assert [list(doubt.options) for doubt in read_skills(file).attrs["doubts"]] == [["Quiz", "Final"]]
    assert list(read_skills(file, replies={"sheet": "Final"})) == ["Units"]


@pytest.mark.parametrize("text", ["Question;Ułamki\nQ1;x", "B\n\n1\n1\n\nQ1\nUłamki\nX"])
def test_a_guessed_alphabet_is_a_doubt(text):
    file = io.BytesIO(text.encode("cp1250"))
    assert [doubt.key for doubt in read_skills(file).attrs["doubts"]] == ["encoding"]
    table = read_skills(file, replies={"encoding": "cp1250"})
    assert (list(table), table.attrs["doubts"]) == (["Ułamki"], ())


def test_a_printed_list_of_numbers():
    assert list(read_skills(typed('item,code\n1,[34]\n2,"[7, 34]"'))) == ["34", "7"]


def test_what_is_left_out_is_named():
    reading = find_skills(Book(typed("Question,Points,Maps\nQ1,2,x\nQ2,3,\nTotal,5,1\nx = it is needed")))
    assert reading.notes == (
        "Left out, as not skills: Points.",
        "Left out, as not questions: row 4 and row 5.",
    )


def test_a_question_with_no_skill_and_skills_on_all_or_none():
    table = read_skills(typed("Question,All,None,Weight\n1.1,1,0,0\n1.10,1,0,1"))
    assert table.to_dict("index") == {
        "1.1": {"All": True, "None": False, "Weight": False},
        "1.10": {"All": True, "None": False, "Weight": True},
    }
    assert read_skills(typed("Question,Skills\nQ1,\nQ2,Maps"))["Maps"].to_dict() == {"Q1": False, "Q2": True}


def test_the_skills_sheet_is_found_beside_the_marks_with_its_wording():
    file = as_xlsx(
        Notes=[["Marked by", "the tutors"], ["Pass mark", "half"]],
        Marks=[["Name", "Q1"], ["Ann", "1"]],
        Tags=[["Question", "Text", "Maps"], ["Q1", "Where?", "x"]],
    )
    reading = find_skills(Book(file))
    assert (reading.sheet, pairs(reading.skills), reading.texts) == (
        "Tags",
        {("1", "Maps")},
        {"Q1": "Where?"},
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Question,Maps|Q1,x|Q2,x|Q1,", "cell A4: The question label Q1 is already in cell A2."),
        (
            "Question,Maps|" + "|".join(f"Q{n},x|Q{n}b,why {n}" for n in range(9)),
            "cell B3: “why 0” is neither a tick nor a blank.",
        ),
        ("Skills|Maps,Units|Units,Proof|Proof,Waves|Waves,Maps", "no questions"),
        ("1,0,1|0,1,1|1,1,0", "only noughts and ones"),
        ("Question,Maps,Units|Q1,x,|,x,x", "cell A3: These ticks belong to no question."),
        ("Question,Maps|Q1,0", "No question has a skill."),
        ("student,Q1,Q2|S1,1,0", "swapped"),
        ("B||2|1||Q1|Q2|Maps|X", "does not hold the 2 questions"),
    ],
)
def test_bad_input(text, message):
    with pytest.raises(InputError) as raised:
        read_skills(typed(text.replace("|", "\n")))
    assert message in str(raised.value)


@pytest.mark.parametrize(
    "name", ["gradescope", "moodle_grades", "hand_sheet", "blackboard_long", "canvas_classic"]
)
def test_marks_are_not_skills(name):
    with pytest.raises(InputError, match="swapped"):
        read_skills(export(name))


def test_published_contexts(shared_data):
    for path in shared_data.glob("skills/*/context.cxt"):
        right = pd.read_csv(path.with_name("skills.csv"), index_col=0).astype(bool)
        table = read_skills(io.BytesIO(path.read_bytes()))
        assert table.to_dict() == right.to_dict()
