"""What each system does beyond its sample: shuffles, draws, versions, bonuses and attempts."""

# A file's lines are kept whole.
# ruff: noqa: E501

import random

import pytest

from eduanalytics import InputError
from eduanalytics.readers import read_marks
from eduanalytics.readers.marks.layouts import read_responses
from tests.readers.sheets import as_csv, by_name, export, read, rows_of, typed

BLACKBOARD = ["Question ID", "Question", "Answer", "Possible Points", "Auto Score", "Manual Score"]
D2L = rows_of(export("d2l_attempts"))[0]


def blackboard_wide(papers):
    header = [
        "Username",
        "Last Name",
        "First Name",
        *(f"{field} {n}" for n in range(1, 5) for field in BLACKBOARD),
    ]
    return [header] + [
        [
            who,
            who,
            "A",
            *(
                cell
                for n, (text, mark) in enumerate(paper, 1)
                for cell in (f"Question ID {n}", text, "7", 5, mark, "")
            ),
        ]
        for who, paper in papers.items()
    ]


def blackboard_long(papers):
    return [["Username", "Last Name", "First Name", *BLACKBOARD]] + [
        [who, who, "A", f"Question ID {n}", text, "7", 5, mark, ""]
        for who, paper in papers.items()
        for n, (text, mark) in enumerate(paper, 1)
    ]


def d2l(papers):
    when = ["10/6/2026 9:05 AM", "10/6/2026 9:40 AM"]
    return [D2L] + [
        [who, who, "A", who, 1, *when, "", n, "MC", "", text, "False", 1, option, "Checked", mark, 5]
        for who, paper in papers.items()
        for n, (text, mark) in enumerate(paper, 1)
        for option in "ab"
    ]


@pytest.mark.parametrize("layout", [blackboard_wide, blackboard_long, d2l])
@pytest.mark.parametrize("pool", [4, 7])
def test_shuffled_and_drawn_questions_are_matched_by_wording(layout, pool):
    rng = random.Random(pool)
    texts = [f"<p>What is {n} x {n}?</p>" for n in range(pool)]
    papers = {f"s{n}": [(text, rng.randint(0, 5)) for text in rng.sample(texts, 4)] for n in range(12)}
    marks = read_marks(as_csv(layout(papers)))
    found = marks.earned.rename(columns=lambda label: f"<p>{marks.texts[label]}</p>")
    assert {who: row.dropna().to_dict() for who, row in found.iterrows()} == {
        w: dict(p) for w, p in papers.items()
    }


def test_one_wording_twice_in_a_paper_is_two_questions():
    paper = [("Choose one.", 1), ("Choose one.", 2), ("Other", 3), ("Last", 4)]
    assert by_name(read_marks(as_csv(blackboard_wide({"ann": paper})))) == [("A ann", [1, 2, 3, 4])]


@pytest.mark.parametrize("layout", [blackboard_wide, blackboard_long])
def test_blackboard_attempts_follow_the_files_order(layout):
    first, second = ([(text, mark) for text in "abcd"] for mark in (5, 1))
    file = as_csv(layout({"ann": first}) + layout({"ann": second})[1:])
    assert [read_marks(file, attempt).earned.iloc[0, 0] for attempt in ("highest", "first", "last")] == [
        5,
        5,
        1,
    ]


def test_d2l_bonus_and_unfinished_attempt():
    rows = d2l({"ann": [("Main", 4), ("Extra", 2)], "bo": [("Main", 5), ("Extra", 5)]})
    for row in rows[1:]:
        row[12] = str(row[11] == "Extra")
        row[6] = "" if row[0] == "bo" else row[6]
    marks = read_marks(as_csv(rows))
    assert by_name(marks) == [("A ann", [4, 2]), ("A bo", [None, None])]
    assert marks.possible.tolist() == [5, 0]


def test_canvas_groups_bonus_and_test_student():
    marks = read_marks(
        typed("""
        name,id,section,section_id,section_sis_id,submitted,attempt,11: A,2.0,12: B,2.0,13: Extra,0.0,14: Survey,0.0,n correct,n incorrect,score
        Ann NA,1,L,3,,2026-10-06 14:10:07 UTC,1,x,2.0,,,y,1.0,fine,0.0,1,0,3.0
        Ann NA,2,L,3,,2026-10-06 14:10:07 UTC,1,,,,0.0,,0.0,fine,0.0,0,1,0.0
        Test Student,3,L,3,,2026-10-06 14:10:07 UTC,1,x,2.0,,,,0.0,,0.0,1,0,2.0
    """)
    )
    assert by_name(marks) == [("Ann NA", [2, None, 1]), ("Ann NA", [None, 0, 0])]
    assert marks.possible.tolist() == [2, 2, 0]
    assert any(note.startswith("Bonus") and "Q3" in note for note in marks.notes)


def test_an_anonymous_canvas_quiz_keeps_every_row():
    marks = read_marks(
        typed("""
        section,section_id,section_sis_id,submitted,attempt,11: A,2.0,n correct,n incorrect,score
        L,30,,2026-10-06 14:10:07 UTC,1,x,2.0,1,0,2.0
        L,30,,2026-10-06 14:11:07 UTC,1,y,0.0,0,1,0.0
    """)
    )
    assert by_name(marks) == [("Row 2", [2]), ("Row 3", [0])]


def test_new_quizzes_drawn_skipped_and_ungraded():
    block = "ItemID,ItemType,{},EarnedPoints,Status"
    reading = read(
        typed(f"""
        Name,ID,Attempt,{",".join(map(block.format, ("Passage", "A", "B", "Essay")))},NoResponse,PointsPossible,OverallScore
        Ann,1,1,5,stimulus,,,,6,choice,x,2.0,Graded,,,,,,8,essay,text,3.0,Graded,0,5.0,5.0
        Bo,2,1,5,stimulus,,,,,,,,,7,choice,y,2.0,Graded,8,essay,text,0.0,Waiting,0,5.0,2.0
        Cy,3,1,5,stimulus,,,,6,choice,,,Did not attempt,,,,,,8,essay,text,1.0,Graded,1,5.0,1.0
    """)
    )
    assert by_name(reading.marks) == [("Ann", [2, None, 3]), ("Bo", [None, 2, None]), ("Cy", [0, None, 1])]
    assert (reading.marks.possible.tolist(), reading.unconfirmed) == ([2, 2, 3], ())


def test_new_quizzes_items_that_change_slots_are_matched_by_id():
    rows = rows_of(export("canvas_new_quizzes"))
    rows[2][9:14], rows[2][24:29] = rows[2][24:29], rows[2][9:14]
    assert read_marks(as_csv(rows)).earned.equals(read_marks(export("canvas_new_quizzes")).earned)


def test_moodle_with_other_columns_and_states():
    marks = read_marks(
        typed("""
        Apellido(s);Nombre;Número de ID;Institución;Dirección de correo;Estado;Comenzado el;Finalizado;Tiempo;Calificación/5,00;P. 1 /2,00;P. 3 /3,00;P. 4 /0,00
        NA;Ana;0071;U;a@example.org;Finalizado;2 de noviembre de 2026 09:10;2 de noviembre de 2026 09:30;20 min;Sin calificar aún;'-0,50;Requiere calificación;-
        NA;Ana;0071;U;a@example.org;Finalizado;30 de octubre de 2026 09:10;30 de octubre de 2026 09:30;20 min;2,00;2,00;-;-
        Paz;Bo;0072;U;b@example.org;En curso;2 de noviembre de 2026 09:10;-;-;-;2,00;-;-
        Sol;Cy;0073;U;c@example.org;-;-;-;-;-;-;-;-
        Promedio del grupo;;;;;;;;;2,00;0,75;0,00;-
    """),
        attempt="last",
    )
    assert by_name(marks) == [("Ana NA", [-0.5, None]), ("Bo Paz", [None, None]), ("Cy Sol", [None, None])]
    assert (list(marks.earned), list(marks.earned.index)) == (["Q1", "Q3"], ["0071", "0072", "0073"])


def test_moodle_without_marks_by_question_names_the_setting():
    rows = [row[:8] for row in rows_of(export("moodle_grades"))]
    with pytest.raises(InputError, match="Marks for each question"):
        read_marks(as_csv(rows))


def test_moodle_responses_with_shuffled_options_and_a_drawn_question():
    responses = read_responses(
        typed("""
        Surname,First name,Email address,Grade/2.00,Question 1,Response 1,Question 2,Response 2
        A,Ann,a@example.org,1.00,Pick : red; blue,red,Why tides?,The moon
        B,Bo,b@example.org,1.00,Pick : blue; red,blue,Why wind?,The sun
    """)
    )
    assert responses.cells.to_dict("list") == {
        "Q1": ["red", "blue"],
        "Q2": ["The moon", ""],
        "Q2 (2)": ["", "The sun"],
    }


def test_google_forms_fields_grids_and_bonus():
    def item(text):
        return f"{text},{text} [Score],{text} [Feedback]"

    items = (
        "Please enter your student number",
        "Your name",
        "Name the odd one out",
        "Match [Row 1]",
        "Extra",
    )
    marks = read_marks(
        typed(f"""
        Timestamp,Total score,{",".join(map(item, items))}
        2026/10/06 3:10:23 PM UTC+1,2.00 / 1,007,-- / 0,,Ann,-- / 0,,Mars,-- / 0,,1 / 2,1.00 / 1,,x,1.00 / 0,
        2026/10/06 3:11:23 PM UTC+1,0.00 / 1,008,-- / 0,,Ann,-- / 0,,Moon,-- / 0,,3 / 4,0.00 / 1,,,0.00 / 0,
        2026/10/06 3:12:23 PM UTC+1,0.00 / 1,007,-- / 0,,ann b,-- / 0,,Moon,-- / 0,,3 / 4,0.00 / 1,,,0.00 / 0,
    """)
    )
    assert by_name(marks) == [("Ann", [1, 1]), ("Ann", [0, 0])]
    assert (marks.possible.tolist(), list(marks.earned.index)) == ([1, 0], ["007", "008"])


def test_a_forms_linked_sheet_is_refused_though_its_answers_are_numbers():
    file = typed(
        "Timestamp,Score,Your name,What is 2+3?\n10/6/2026 15:10:23,1 / 1,Ann,5\n10/6/2026 15:11:23,0 / 1,Bo,6"
    )
    with pytest.raises(InputError, match="Download responses"):
        read_marks(file)
    assert read_responses(file).cells["Q1"].tolist() == ["5", "6"]


def test_anonymous_microsoft_form_with_a_name_field():
    marks = read_marks(
        typed("""
        ID,Start time,Completion time,Email,Name,Total points,Name2,Points - Name2,Feedback - Name2,Part A - why?,Points - Part A - why?,Feedback - Part A - why?
        1,10/6/26 9:00:00,10/6/26 9:30:00,anonymous,,2,Ann,0,,7,2,
        2,10/6/26 9:00:00,10/6/26 9:31:00,anonymous,,1,Bo,0,,8,1,
    """)
    )
    assert by_name(marks) == [("Ann", [2]), ("Bo", [1])]


VERSIONS = typed("""
    FirstName,LastName,ZipGradeID,EarnedPts,PossiblePts,KeyVersion,Stu1,Key1,EarnedPt1,PossPt1,Stu2,Key2,EarnedPt2,PossPt2
    Ann,A,1,1,3,A,B,B,1,1,E,D,0,2
    Bo,B,2,2,3,B,D,D,2,2,E,B,0,1
""")


def test_versions_are_kept_apart_until_they_are_matched():
    reading = read(VERSIONS)
    assert (reading.versions, list(reading.marks.earned)) == (("A", "B"), ["A-Q1", "A-Q2", "B-Q1", "B-Q2"])
    assert by_name(reading.marks) == [("Ann A", [1, 0, None, None]), ("Bo B", [None, None, 2, 0])]
    matched = read(VERSIONS, labels={"B-Q1": "A-Q2", "B-Q2": "A-Q1"}).marks
    assert (by_name(matched), matched.possible.tolist()) == ([("Ann A", [1, 0]), ("Bo B", [0, 2])], [1, 2])


def test_questions_that_cannot_be_one_are_refused():
    with pytest.raises(InputError, match="maxima differ"):
        read(VERSIONS, same_versions=True)
    with pytest.raises(InputError, match="marks for both"):
        read(VERSIONS, labels={"A-Q1": "A-Q2"})


def test_zipgrade_versions_with_one_key_are_one_paper():
    rows = rows_of(export("zipgrade_web"))
    rows[1][11] = "2"
    assert read(as_csv(rows)).marks.earned.equals(read_marks(export("zipgrade_web")).earned)


def test_zipgrade_unidentified_papers_and_a_question_nobody_got():
    reading = read(
        typed("""
        FirstName,LastName,StudentID,Earned Points,Possible Points,Stu1,PriKey1,Points1,Mark1,Stu2,PriKey2,Points2,Mark2
        ,,0,2,5,B,B,2,C,E,D,0,X
        ,,0,0,5,A,B,0,X,,D,0,X
    """)
    )
    assert by_name(reading.marks) == [("Row 2", [2, 0]), ("Row 3", [0, 0])]
    assert (reading.marks.possible.tolist(), reading.unconfirmed) == ([2, 3], ())


def test_a_list_of_marks():
    marks = read_marks(typed("Student,Question,Score,Out of\nAnn,1,2,5\nAnn,2,1,1\nAnn,Total,3,6\nBo,2,0,1"))
    assert (by_name(marks), marks.possible.tolist()) == ([("Ann", [2, 1]), ("Bo", [None, 0])], [5, 1])
