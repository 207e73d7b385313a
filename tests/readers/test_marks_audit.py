"""What the marks reader asks about, and what each reply does. Rows are separated by |."""

# A file's lines are kept whole.
# ruff: noqa: E501

import pytest

from eduanalytics import InputError
from eduanalytics.readers import read_marks
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.marks.inspection import inspect_marks
from tests.readers.sheets import LAYOUTS, as_xlsx, by_name, export, read, typed

CLASS = [("Ann Lee", [4, 1]), ("Bo Chen", [2, 0]), ("Cy Dunn", [3, 2])]


def sheet(text):
    return typed(text.replace("|", "\n"))


# Each is CLASS once its one doubt has this reply.
ASKED = {
    "a row unlike the students'": ("Name,Seat,Q1,Q2|Ann Lee,1,4,1|Bo Chen,2,2,0|Cy Dunn,3,3,2|Last year,,2,2", "row Last year", "Left out"),
    "maxima under an unknown label": ("Name,Q1,Q2|Nejvíc,5,2|Ann Lee,4,1|Bo Chen,2,0|Cy Dunn,3,2", "row Nejvíc", "Maxima"),
    "numbers above the headings": ("Nejvíc,5,2|Name,Q1,Q2|Ann Lee,4,1|Bo Chen,2,0|Cy Dunn,3,2", "row Nejvíc", "Maxima"),
    "a stranger beside the series": ("Name,Q1,Q2,Visits|Ann Lee,4,1,2|Bo Chen,2,0,9|Cy Dunn,3,2,1", "column Visits", "Left out"),
    "the same for everyone": ("Name,Maps,Units,Kolo|Ann Lee,4,1,7|Bo Chen,2,0,7|Cy Dunn,3,2,7", "column Kolo", "Left out"),
    "ids in a series": ("Name,Q1,Q2,Q3|Ann Lee,4,1,70001|Bo Chen,2,0,70002|Cy Dunn,3,2,70003", "column Q3", "Left out"),
    "ids among topics": ("ID,Name,Maps,Units,Kód|1,Ann Lee,4,1,5001|2,Bo Chen,2,0,5002|3,Cy Dunn,3,2,5007", "column Kód", "Left out"),
    "a one-word label at the end": ("Name,Q1,Q2|Ann Lee,4,1|Bo Chen,2,0|Cy Dunn,3,2|Loni,3,0", "row Loni", "Left out"),
    "names after the marks": ("Q1,Q2,Jméno|4,1,Ann Lee|2,0,Bo Chen|3,2,Cy Dunn", "column Jméno", "Name"),
    "a wrong total": ("Name,Q1,Q2,Total|Ann Lee,4,1,5|Bo Chen,2,0,7|Cy Dunn,3,2,5", "totals", "yes"),
    "a student on two rows": ("ID,Name,Q1,Q2|1,Ann Lee,4,1|2,Bo Chen,2,0|3,Cy Dunn,3,2|2,Bo Chen,1,0", "attempts", "yes"),
    "one id for two": ("ID,Name,Q1,Q2|1,Ann Lee,4,1|2,Bo Chen,2,0|2,Cy Dunn,3,2", "shared ids", "yes"),
    "a rating among marks": ("Name,Maps,Units,How sure are you?|Ann Lee,4,1,2|Bo Chen,2,0,5|Cy Dunn,3,2,1", "ratings", "no"),
    "shares": ("Name,Q1,Q2|Out of,4,2|Ann Lee,1,0.5|Bo Chen,0.5,0|Cy Dunn,0.75,1", "shares", "shares"),
    "a list with an unknown heading": ("Name,Úloha,Score|Ann Lee,x,4|Ann Lee,y,1|Bo Chen,x,2|Bo Chen,y,0|Cy Dunn,x,3|Cy Dunn,y,2", "column Úloha", "Which question"),
}  # fmt: skip
UNASKED = {
    "an easy question": "Name,Q1,Q2|Ann,1,1|Bo,1,0|Cy,1,1|Di,1,0",
    "a late student with no id": "Name,ID,Q1,Q2|Ann Lee,1,4,1|Bo Chen,2,2,0|Cy Dunn,3,3,2|Di Evans,,1,1",
    "an essay after the series": "Name,Q1,Q2,Essay|Ann,4,1,2|Bo,2,0,9|Cy,3,2,1",
    "questions that say you": "Name,What do you get from 2+2?,Show your work|Ann,4,0|Bo,0,3|Cy,3,2",
    "a curve": "Name,Q1,Q2,Curve,Total|Ann,4,1,1,6|Bo,2,0,1,3|Cy,3,2,1,6",
    "a total on another scale": "Name,Q1,Q2,Total|Ann,4,1,50|Bo,2,0,20|Cy,3,1,40",
    "a weighted total": "Name,Q1,Q2,Total|Ann,4,1,7|Bo,2,0,2|Cy,3,2,9|Di,0,1,3|Ed,1,1,4",
    "numbered attempts": "ID,Attempt,Q1,Q2|1,1,4,1|2,1,2,0|2,2,3,2",
    "a grade after the total": "Name,Q1,Q2,Total,Známka|Ann,4,1,5,1|Bo,2,0,2,4|Cy,3,1,4,2",
}


@pytest.mark.parametrize("case", ASKED)
def test_a_reply_settles_its_doubt_wherever_the_rows_are(case):
    text, key, reply = ASKED[case]
    assert [doubt.key for doubt in read_marks(sheet(text)).doubts] == [key]
    for copy in (text, f"Regraded||{text}"):
        marks = read_marks(sheet(copy), replies={key: reply})
        assert (by_name(marks), marks.doubts) == (CLASS, ())


@pytest.mark.parametrize("case", ASKED)
def test_every_option_settles_its_doubt_and_the_first_changes_nothing(case):
    file = sheet(ASKED[case][0])
    marks = read_marks(file)
    [doubt] = marks.doubts
    assert read_marks(file, replies={doubt.key: doubt.assumed}).earned.equals(marks.earned)
    for option in doubt.options:
        found = inspect_marks(file, Choices(replies={doubt.key: option}))
        assert found.refusal.remedy if found.refusal else doubt not in found.marks.doubts


@pytest.mark.parametrize(
    "file", [*map(sheet, UNASKED.values()), *map(export, LAYOUTS)], ids=[*UNASKED, *LAYOUTS]
)
def test_an_ordinary_file_has_no_doubt(file):
    assert read_marks(file).doubts == ()


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Name,Q1,Q2,Q3|Ann,1,,|Bo,,2,|Cy,,,3", "diagonal"),
        ("Name,Q1,Q2|Out of,5,2|Ann,55,1|Bo,2,0", "above Q1"),
        ("Name,Q1,Q2|Ann,3-May,1|Bo,2,0|Cy,1,1", "unreadable"),
        ("Question,Maps,Units|Q1,1,0|Q2,0,1", "skills"),
    ],
)
def test_a_file_that_she_says_is_wrong_is_refused(text, key):
    assert [doubt.key for doubt in read_marks(sheet(text)).doubts] == [key]
    with pytest.raises(InputError):
        read_marks(sheet(text), replies={key: "no"})


def test_a_subtotal_in_the_series_is_asked_about():
    rows = "|".join(f"S{n}x,{n % 3},{n % 4 + 1},{n % 3 + n % 4 + 1}" for n in range(12))
    [doubt] = read_marks(sheet(f"Name,Q1,Q2,Q3|{rows}")).doubts
    assert "sum of Q1 and Q2" in doubt.question


def test_a_role_that_she_has_set_is_not_asked_about():
    assert read(sheet(ASKED["a stranger beside the series"][0]), columns={4: "Question"}).marks.doubts == ()


def test_sheets_of_marks_are_chosen_or_read_together():
    head = [["Name", "Q1", "Q2"], ["Out of", 5, 2]]
    rows = [[name, *marks] for name, marks in CLASS]
    file = as_xlsx(Morning=[*head, *rows[:2]], Evening=[*head, rows[2]])
    assert list(read_marks(file).doubts[0].options) == ["Morning", "Evening", "*"]
    assert by_name(read_marks(file, replies={"sheet": "Evening"})) == CLASS[2:]
    for shown in (None, "Morning"):
        marks = read(file, sheet=shown, replies={"sheet": "*"}).marks
        assert (by_name(marks), marks.possible.tolist()) == (CLASS, [5, 2])
        assert list(marks.students["section"]) == ["Morning", "Morning", "Evening"]


def test_any_list_is_read_by_naming_its_columns():
    file = sheet("a,b,c,d,e|x,9,Ann Lee,5,4|y,8,Ann Lee,2,1|x,7,Bo Chen,5,2|y,6,Bo Chen,2,0")
    roles = {1: "Which question", 3: "Name", 4: "Out of", 5: "Score on that question"}
    found = read(file, columns=roles)
    assert (by_name(found.marks), found.marks.possible.to_dict()) == (CLASS[:2], {"x": 5, "y": 2})
    assert list(found.sheet.rows.values()) == ["Headings", *["Student"] * 4]
    assert by_name(read(file, columns=roles, rows={3: "Left out"}).marks) == CLASS[1:2]


def test_a_refused_sheet_is_shown_and_another_heading_row_loses_no_correction():
    file = sheet("Name,Q1,Q1|Name,Q1,Q2|Ann Lee,4,1|Bo Chen,2,0|Cy Dunn,3,2")
    choices = Choices().with_row(5, "Left out")
    found = inspect_marks(file, choices)
    assert found.refusal and (found.sheet.rows[5], found.sheet.columns[1]) == ("Left out", "Name")
    assert by_name(inspect_marks(file, choices.with_row(2, "Headings")).marks) == CLASS[:2]


@pytest.mark.parametrize(
    ("text", "earned"),
    [
        ("Name,Q1,Q2|Key,B,C|Ann,b,|Bo,A,c)|Cy,absent,absent", [[1, 0], [0, 1], [None, None]]),
        ("Name,Q1,Q2|Key,B or D,C|Ann,D,C|Bo,B,A|Cy,A,C", [[1, 1], [1, 0], [0, 1]]),
        ("Name,Q1,Q2|Key,AC,C|Ann,CA,C|Bo,A,C|Cy,AB,C", [[1, 1], [0, 1], [0, 1]]),
        ("Name,Q1,Q2,Essay|Key,B,C,|Out of,2,1,10|Ann,B,C,7.5|Bo,A,C,3", [[2, 1, 7.5], [0, 1, 3]]),
        ("Name,Q1,Q2|Key,Paris,TRUE|Ann,paris,FALSE|Bo,Rome,TRUE", [[1, 0], [0, 1]]),
        ("Name,Q1,Q2|Key,B,C|Ann,1,0|Bo,0,1", [[1, 0], [0, 1]]),
        ("Question,Key,Ann,Bo|Q1,2,2,4|Q2,3,1,3", [[1, 0], [0, 1]]),
        (
            "Name,Version,Q1,Q2|Key,A,B,C|Ann,A,B,D|Key,B,D,A|Bo,B,B,A",
            [[1, 0, None, None], [None, None, 0, 1]],
        ),
        ("First name,Last name,Q1,Q2|Ann,Key,2,1|Bo,Chen,2,3", [[2, 1], [2, 3]]),
    ],
)
def test_choices_are_marked_against_their_key(text, earned):
    marks = read_marks(sheet(text))
    assert ([row for _, row in by_name(marks)], marks.doubts) == (earned, ())


def test_letters_with_no_key_are_refused_until_a_row_is_made_the_key():
    file = sheet("ID,Q1,Q2,Total|T1,B,C,2|S1,B,D,1|S2,A,C,1")
    with pytest.raises(InputError, match="no answer key"):
        read_marks(file)
    assert by_name(read(file, rows={2: "Answer key"}).marks) == [("S1", [1, 0]), ("S2", [0, 1])]


def test_canvas_questions_with_one_wording_keep_their_labels_in_any_order():
    lead = "name,id,submitted,attempt,{},score|Ann,1,2026-10-06 14:10:07 UTC,1,{},3"
    for headings, cells in (("11: Pick,2,12: Pick,2", "x,1,y,2"), ("12: Pick,2,11: Pick,2", "y,2,x,1")):
        marks = read_marks(sheet(lead.format(headings, cells)))
        assert (marks.earned.iloc[0].to_dict(), marks.question_ids) == (
            {"Q1": 1, "Q2": 2},
            {"Q1": "11", "Q2": "12"},
        )


def test_namesakes_are_labelled_by_section_and_not_by_row():
    for rows in ("Wei Chen,A,1|Wei Chen,B,2", "Wei Chen,B,2|Wei Chen,A,1"):
        assert read_marks(sheet(f"Name,Section,Q1|{rows}")).earned["Q1"].to_dict() == {
            "Wei Chen (A)": 1,
            "Wei Chen (B)": 2,
        }


@pytest.mark.parametrize(
    ("cells", "marks"),
    [
        ("1.500;980;1.234,5", [1500, 980, 1234.5]),
        ("1,125;2,5;0,333", [1.125, 2.5, 0.333]),
        ("2.125;80;95", [2.125, 80, 95]),
    ],
)
def test_three_digits_after_a_mark_are_thousands_only_among_large_marks(cells, marks):
    rows = "|".join(f"S{n}x;{cell}" for n, cell in enumerate(cells.split(";")))
    assert read_marks(sheet(f"Name;Q1|{rows}")).earned["Q1"].tolist() == marks


@pytest.mark.parametrize(
    "text",
    [
        "Name,Maps,Maps - nejvíce,Units,Units - nejvíce|Ann Lee,4,4,1,2|Bo Chen,2,4,0,2|Cy Dunn,3,4,2,2",
        "Name,Maps (body),Maps (procenta),Units (body),Units (procenta)|Ann Lee,4,100 %,1,50 %|Bo Chen,2,50 %,0,0 %|Cy Dunn,3,75 %,2,100 %",
        "Name,Q1 (4),Q1 %,Q2 (2),Q2 %|Ann Lee,4,100,1,50|Bo Chen,2,50,0,0|Cy Dunn,3,75,2,100",
        "Name,Q1,Q1 time (s),Q2,Q2 time (s)|Ann Lee,4,41,1,61|Bo Chen,2,34,0,16|Cy Dunn,3,54,2,96",
        "Name,Question,TotalScore,QuestionScore|Ann Lee,1,5,4|Ann Lee,2,5,1|Bo Chen,1,2,2|Bo Chen,2,2,0|Cy Dunn,1,5,3|Cy Dunn,2,5,2",
    ],
)
def test_columns_about_a_question_are_no_questions_in_any_language(text):
    marks = read_marks(sheet(text))
    assert (by_name(marks), marks.possible.tolist(), marks.doubts) == (CLASS, [4, 2], ())


def test_a_list_of_choices_is_marked_against_its_keys():
    marks = read_marks(sheet("student,question,answer,correct answer|S1,1,A,A|S1,2,B,D|S2,1,,A|S2,2,d,D"))
    assert (by_name(marks), marks.keys) == ([("S1", [1, 0]), ("S2", [0, 1])], {"1": ("A",), "2": ("D",)})


def test_a_paper_with_no_choice_at_all_is_0_and_is_asked_about():
    marks = read_marks(sheet("Name,Q1,Q2|KEY,A,B|Ann Lee,A,B|Bo Chen,,|Cy Dunn,A,C"))
    assert (by_name(marks)[1], [doubt.key for doubt in marks.doubts]) == (
        ("Bo Chen", [0, 0]),
        ["row Bo Chen"],
    )


def test_questions_down_the_side_with_their_keys_under_two_rows_of_headings():
    file = sheet(
        "Identifier,Correct Response,Weight,Responses|Users,,,6600,6601,6602,6603|rock_a,4,2,4,1,4,3|rock_b,2,1,2,2,1,1"
    )
    earned = read_marks(file).earned
    assert (list(earned.index), earned.to_dict("list")) == (
        ["6600", "6601", "6602", "6603"],
        {"rock_a": [2, 0, 2, 0], "rock_b": [1, 1, 0, 0]},
    )


def test_a_list_may_name_each_student_once_and_end_in_a_remark():
    file = sheet("Question,Student,Score|1,Ann Lee,4|2,,1|1,Bo Chen,2|2,,0|1,Cy Dunn,3|2,,2|Checked twice")
    assert by_name(read_marks(file)) == CLASS


def test_a_survey_is_asked_about_and_refused():
    survey = sheet("Name,I enjoyed the course,Rate the book|Ann Lee,4,1|Bo Chen,2,5|Cy Dunn,3,2")
    assert [doubt.key for doubt in read_marks(survey).doubts] == ["ratings"]
    with pytest.raises(InputError, match="This is a survey"):
        read_marks(survey, replies={"ratings": "no"})


@pytest.mark.parametrize(
    "headings",
    [
        "Der Kurs war gut gegliedert,Die Übungen waren zu schwer",
        "¿Fue útil?,¿Fue claro?",
        "The pace was about right,The book was worth reading",
        "授業は役に立ちましたか？,説明は明確でしたか？",
    ],
)
def test_ratings_are_asked_about_in_any_language_but_marks_with_a_zero_are_not(headings):
    survey, quiz = (sheet(f"Name,{headings}|Ann Lee,4,1|Bo Chen,2,5|Cy Dunn,3,{last}") for last in (2, 0))
    assert [doubt.key for doubt in read_marks(survey).doubts] == ["ratings"]
    assert not read_marks(quiz).doubts


def test_a_short_heading_does_not_hide_a_survey():
    headings = "Explains the ideas clearly,Use of slides,Gives help when asked"
    survey = sheet(f"Name,{headings}|Ann Lee,4,1,9|Bo Chen,2,5,7|Cy Dunn,3,8,2")
    with pytest.raises(InputError, match="This is a survey"):
        read_marks(survey, replies={"ratings": "no"})


@pytest.mark.parametrize("yes", ["yes", "Sí"])
def test_columns_of_yes_and_no_do_not_push_out_the_marks_beside_them(yes):
    rows = f"Ann Lee,7,4,{yes},no|Bo Chen,5,0,no,{yes}|Cy Dunn,9,3,{yes},{yes}"
    marks = read_marks(sheet(f"Name,Argument,Style,Cites sources,Has a thesis|{rows}"))
    assert marks.earned.to_numpy().tolist() == [[7, 4, 1, 0], [5, 0, 0, 1], [9, 3, 1, 1]]
    assert not marks.doubts


def test_a_section_that_leaves_the_numbered_questions_no_points_is_asked_about():
    file, other = (
        sheet(f"Name,Total ({total}),Report (45),Code (55),Q1,Q2,Q3|Ann Lee,,32,,4,2,1")
        for total in (100, 115)
    )
    assert "“Report (45)”, may be a subtotal of Q1" in str(*read_marks(file).doubts)
    replies = {"column Report (45)": "Left out", "column Code (55)": "Left out"}
    assert read_marks(file, replies=replies).earned.to_numpy().sum() == 7
    assert not read_marks(other).doubts


def test_a_subtotal_is_asked_about_even_for_one_student():
    file = sheet("Name,Report (9),Q1,Q2,Q3,Q4|Ann Lee,7,4,1,2,3")
    assert "is the sum of Q1, Q2 and Q3" in str(*read_marks(file).doubts)
    assert read_marks(file, replies={"column Report (9)": "Left out"}).earned.to_numpy().sum() == 10
