"""Small invented files whose look is at odds with what they hold."""

import pytest

from eduanalytics import InputError
from eduanalytics.readers import read_marks, read_skills
from tests.readers.sheets import as_csv, as_xlsx, by_name, export, read, rows_of, typed

MOODLE = "Surname,First name,State,Started on,Completed,Grade/3.00,Q. 1 /1.00,Q. 2 /2.00"


@pytest.mark.parametrize("name", ["José Muñoz", "Hélène Lefèvre", "Søren Åberg"])
def test_a_few_western_accents_are_not_taken_for_another_code_page(name):
    rows = [["Élève", "Q1", "Q2"], ["Barème", 5, 5], [name, 1, 2], ["Tom Berg", 3, 4], ["Noor Él", 0, 1]]
    marks = read_marks(as_csv(rows, ";", "cp1252"))
    assert list(marks.students["name"]) == [name, "Tom Berg", "Noor Él"]
    assert marks.possible.tolist() == [5, 5]


@pytest.mark.parametrize(("name", "encoding"), [("Łukasz Woźniak", "cp1250"), ("陳大文", "cp950")])
def test_a_chosen_encoding_replaces_the_detected_one(name, encoding):
    file = as_csv([["Name", "Q1"], [name, 1]], encoding=encoding)
    assert by_name(read(file, encoding=encoding).marks) == [(name, [1])]
    with pytest.raises(InputError, match="no encoding called"):
        read(file, encoding="runes")


@pytest.mark.parametrize("name", ["Total", "Mean", "Jo Total"])
def test_a_student_between_two_others_may_have_a_summary_for_a_name(name):
    marks = read_marks(typed(f"Name,Q1,Q2\nAnn,4,1\nBo,2,2\n{name},1,3\nDi,0,1"))
    assert list(marks.students["name"]) == ["Ann", "Bo", name, "Di"]


@pytest.mark.parametrize(
    "line", ["Total,6,3", "Mean,3,1.5", "Mean,3,2", "Average,3,2", "SD,1.41,0.71", "Out of,4,5"]
)
def test_a_summary_between_two_groups_is_no_student(line):
    marks = read_marks(typed(f"Name,Q1,Q2\nAnn,4,1\nBo,2,2\n{line}\nDi,0,1"))
    assert list(marks.students["name"]) == ["Ann", "Bo", "Di"]


@pytest.mark.parametrize("label", ["Points per question", "Pts possible", "Punkte max.", "Mark scheme"])
def test_a_label_made_of_summary_words_is_no_student(label):
    file = typed(f"Name,Q1,Q2\n{label},5,3\nMax Low,4,1\nMark Best,2,2\nHighest score,4,2\nSuccess rate,1,1")
    marks = read_marks(file)
    assert (list(marks.students["name"]), marks.possible.tolist()) == (["Max Low", "Mark Best"], [5, 3])


@pytest.mark.parametrize("header", ["Q1,Max,Q2,Max", "Q1 score,Q1 max,Q2 score,Q2 max"])
def test_maxima_in_a_column_beside_each_question(header):
    marks = read_marks(typed(f"Name,{header}\nAnn,4,5,1,3\nBo,2,5,2,3"))
    assert (by_name(marks), marks.possible.tolist()) == ([("Ann", [4, 1]), ("Bo", [2, 2])], [5, 3])


def test_a_table_of_grades_beside_the_marks_is_no_question():
    marks = read_marks(typed("Name,Q1,Q2,,Grade,From\nAnn,4,1,,A,9\nBo,2,2,,B,7\nCy,0,1"))
    assert list(marks.earned.columns) == ["Q1", "Q2"]


def test_equal_rows_with_no_names_are_not_taken_for_their_own_mean():
    assert read_marks(typed("Q1,Q2\n" + "1,2\n" * 5)).earned.shape == (5, 2)


def test_the_top_marks_above_the_maxima_are_no_student():
    marks = read_marks(typed("Name,Q1,Q2\nAnn,4,1\nBo,2,2\nN,2,2\nMin,2,1\nMax,4,2\nOut of,5,3"))
    assert (list(marks.students["name"]), marks.possible.tolist()) == (["Ann", "Bo"], [5, 3])


@pytest.mark.parametrize(
    ("heading", "maximum"),
    [('"Q1\n5 marks"', 5), ("Q1a 5 pts", 5), ("Pregunta 1 (5 ptos)", 5), ("Question 7 marks", 2)],
)
def test_a_maximum_in_a_heading(heading, maximum):
    assert read_marks(typed(f"Name,{heading}\nAnn,2\nBo,1")).possible.tolist() == [maximum]


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Name,Ann Lee,Bo Berg\n1a,1,2\n1b,3,4\n2,5,6", ["Ann Lee", "Bo Berg"]),
        ("ID,20231,20238\n1,1,2\n2,3,4\n3,5,6", ["20231", "20238"]),
        ("Student,Rock Cycle,Plate Boundaries\n1,1,2\n2,3,4\n3,5,6", ["1", "2", "3"]),
    ],
)
def test_the_corner_may_describe_the_headings_or_the_column_under_it(text, students):
    assert list(read_marks(typed(text)).students["name"]) == students


@pytest.mark.parametrize(
    ("second", "expected"), [("2026-10-12 09:10", [[1, 2]]), ("2026-10-09 09:20", [[0, 1], [1, 2]])]
)
def test_moodle_without_ids_joins_a_name_unless_its_attempts_overlap(second, expected):
    file = typed(f"""
        {MOODLE}
        Lee,Ann,Finished,2026-10-09 09:10,2026-10-09 09:40,1.00,0.00,1.00
        Lee,Ann,Finished,{second},2026-10-12 09:40,3.00,1.00,2.00
    """)
    assert read_marks(file).earned.to_numpy().tolist() == expected


@pytest.mark.parametrize(("name", "first"), [("canvas_new_quizzes", 6), ("moodle_grades_german", 3)])
def test_an_export_without_its_students_columns_keeps_each_row_apart(name, first):
    anonymous = read_marks(as_csv([row[first:] for row in rows_of(export(name))]))
    assert anonymous.earned.to_numpy().tolist() == read_marks(export(name)).earned.to_numpy().tolist()
    assert anonymous.students["name"].str.fullmatch(r"Row \d+").all()


def test_microsoft_forms_with_colons_reads_the_points_and_not_the_answers():
    file = typed("Nombre,2+5,Puntos: 2+5,Comentarios: 2+5\nAna,7,1,\nLuis,8,0,")
    assert by_name(read_marks(file)) == [("Ana", [1]), ("Luis", [0])]


def test_a_gradescope_question_may_have_no_title():
    marks = read_marks(typed("Name,SID,1 (2.0 pts),2: Maps (3.0 pts)\nAnn,007,1,3"))
    assert marks.possible.to_dict() == {"1": 2, "2": 3}


def test_a_cover_sheet_does_not_hide_the_wrong_report():
    file = as_xlsx(Notes=[["Room", 12], ["Markers", 3]], Data=rows_of(export("moodle_responses")))
    with pytest.raises(InputError, match="Grades report"):
        read_marks(file)


@pytest.mark.parametrize(
    "text",
    [
        "Vraag,Maps,Units\nQ1,ja,nee\nQ2,ja,ja\nQ3,nee,ja",
        "Question,Skills\nQ1,Maps\nQ2,Maps / Units\nQ3,Units",
        "Question,Primary skill,Secondary skill\nQ1,Maps,\nQ2,Maps,Units\nQ3,Units,",
        "Question,Skill,Weight\nQ1,Maps,1\nQ1,Units,0\nQ2,Maps,1\nQ2,Units,1\nQ3,Units,2",
        "Skill,Questions\nMaps,Q1-Q2\nUnits,Q2 and Q3",
        "Q1: Maps\nQ2: Maps, Units\nQ3: Units",
        "Maps: Q1, Q2\nUnits: Q2-Q3",
        "Question,Skills,\n,Maps,Units\nQ1,x,\nQ2,x,x\nQ3,,x",
        "Question,Maps,Units\nQ1,Maps,\nQ2,Maps,Units\nQ3,,Units",
        "Question;Skills\nQ1;['Maps']\nQ2;['Maps', 'Units']\nQ3;['Units']",
        "Maps,Q1,Q2\nUnits,Q2,Q3",
        "Maps,Units\nQ1,Q2\nQ2,Q3",
    ],
)
def test_more_forms_of_a_skills_table(text):
    assert read_skills(typed(text)).astype(int).to_dict("index") == {
        "Q1": {"Maps": 1, "Units": 0},
        "Q2": {"Maps": 1, "Units": 1},
        "Q3": {"Maps": 0, "Units": 1},
    }


def test_a_skill_with_a_slash_of_its_own_stays_whole():
    table = read_skills(typed("Question,Skills\nQ1,Input / output\nQ2,Loops"))
    assert list(table.columns) == ["Input / output", "Loops"]
