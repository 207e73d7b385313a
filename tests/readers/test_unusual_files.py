"""Invented files in shapes that other systems and people use. Rows are separated by |."""

# A file's lines are kept whole.
# ruff: noqa: E501

import pytest

from eduanalytics import InputError
from eduanalytics.readers import read_answers, read_document, read_marks, read_problems
from eduanalytics.readers.files import File


def file(text, name="a.csv"):
    return File(name, text.replace("|", "\n").encode())


CLASS = "Ann Lee,2,1,0|Bo Chen,1,3,4|Cy Dunn,0,2,5|Di Evans,2,3,2"
MARKS = [[2, 1, 0], [1, 3, 4], [0, 2, 5], [2, 3, 2]]
SURE = {
    "statistics in an instructor's words": f"Name,Q1,Q2,Q3|{CLASS}|Top mark,2,3,5|Number attempting,4,4,4|Pass rate,75%,75%,50%",
    "a row of rates": f"Name,Q1,Q2,Q3|,2 points,3 points,5 points|{CLASS}|Class Scoring,62.5%,75%,55%",
    "a row of dates": f"Name,Maps,Rocks,Tides|Date,12-Oct-2026,13-Oct-2026,No due date|Points,2,3,5|{CLASS}",
    "a question after a subtotal": "Name,Maps,Rocks,Quizzes total,Essay,Course total|Ann Lee,2,1,3,0,30|Bo Chen,1,3,4,4,80|Cy Dunn,0,2,2,5,70|Di Evans,2,3,5,2,70",
}  # fmt: skip


@pytest.mark.parametrize("text", SURE.values(), ids=SURE)
def test_only_students_and_all_questions_are_read(text):
    marks = read_marks(file(text))
    assert marks.earned.to_numpy().tolist() == MARKS
    assert not marks.doubts


def test_topics_that_are_named_as_statistics_are_kept_and_asked_about():
    marks = read_marks(file(f"Name,Probability,Mean,Variance|{CLASS}"))
    assert marks.earned.to_numpy().tolist() == MARKS
    assert [doubt.key for doubt in marks.doubts] == ["column Mean", "column Variance"]


ASKED = {
    "row Last year": f"Name,Q1,Q2,Q3|{CLASS}|Average,1.25,2.25,2.75|Last year,1,2,2",
    "column HW 2": "Name,HW 1,HW 2|Ann,1,4|Bo,2,Waived|Cy,0,Reopened|Di,1,On hold|Ed,2,Queried",
    "column Lab average": "Name,Maps,Rocks,Tides,Lab average|Ann,2,1,3,2|Bo,1,3,4,3.5|Cy,0,2,2,2|Di,2,3,0,1.5",
    "column Essay": "Name,Maps,Rocks,Total,Essay|Ann,2,1,3,5|Bo,1,3,4,1|Cy,0,2,2,4|Di,2,3,5,3",
}


@pytest.mark.parametrize(("key", "text"), ASKED.items(), ids=ASKED)
def test_what_could_go_either_way_is_asked_about(key, text):
    assert [doubt.key for doubt in read_marks(file(text)).doubts] == [key]


KEYED = {
    "a key's label in two name columns": "Last,First,Q1,Q2,Q3|MASTER,SHEET,2,4,1|Lee,Ann,2,4,3|Chen,Bo,1,4,1",
    "the instructor's own response, and no headings over the questions": (
        "Timestamp,Email,Name,Phone,Roll Number,,,,|"
        "2026-03-02 09:00,t@example.org,Tia Roe,5550100001,ANSWER,Crust,Heat,Ice,|"
        "2026-03-03 09:00,a@example.org,Ann Lee,5550100002,21CS01,Crust,Heat,Wind,|"
        "2026-03-03 09:05,b@example.org,Bo Chen,5550100003,21CS02,Core,Heat,Ice,"
    ),
}


@pytest.mark.parametrize("text", KEYED.values(), ids=KEYED)
def test_a_key_is_found(text):
    marks = read_marks(file(text))
    assert marks.earned.to_numpy().tolist() == [[1, 1, 0], [0, 1, 1]]
    assert marks.earned.columns.tolist() == ["Q1", "Q2", "Q3"]
    assert marks.students["name"].tolist() == ["Ann Lee", "Bo Chen"]


def test_a_gradebook_with_only_its_demo_student_has_no_students():
    with pytest.raises(InputError, match="no students"):
        read_marks(file("Last Name,First Name,HW 1,HW 2|Student,Demo,9,8"))


ANSWERED = {
    "the grader's remarks": "Student,Answer,Teacher feedback|Ann Lee,It cools.,Say more about why.|Bo Chen,It sinks.,Good and clear work.",
    "Qualtrics": (
        "Status,RecipientLastName,RecipientFirstName,Q1|Response Type,Recipient Last Name,Recipient First Name,Why?|"
        '"{""ImportId"":""status""}","{""ImportId"":""a""}","{""ImportId"":""b""}","{""ImportId"":""QID1""}"|'
        "IP Address,Lee,Ann,It cools.|IP Address,Chen,Bo,It sinks."
    ),
}  # fmt: skip


@pytest.mark.parametrize("text", ANSWERED.values(), ids=ANSWERED)
def test_only_what_students_wrote_is_an_answer(text):
    found = read_answers(file(text))
    assert [dict(one.answers) for one in found.questions] == [
        {"Ann Lee": "It cools.", "Bo Chen": "It sinks."}
    ]
    assert not found.doubts


def test_instructions_above_an_unnumbered_paper_are_not_simply_its_problems():
    paper = "Guidelines|1. Work alone.|2. Use a pen.||" + "Describe how one kind of rock forms.||" * 50
    assert [doubt.key for doubt in read_problems(file(paper, "a.txt")).doubts] == ["split"]


def test_options_keep_their_letters_whatever_the_order_of_their_columns():
    bank = read_problems(file("Answer,Option B,Option A,Question|A,Basalt,Pumice,Which floats?"))
    assert (bank.texts, bank.answers) == (("Which floats?\nA. Pumice\nB. Basalt",), ("A",))


@pytest.mark.parametrize("label", ["Solution (2+2)\n", "Answer [3 marks]: ", "Soln. ", "Marking scheme\n"])
def test_a_solution_stays_out_of_its_problem(label):
    bank = read_problems(file(f"1. Why does it sink?|{label}It is dense.||2. Why does it rise?", "a.txt"))
    assert (bank.texts[0], bank.answers[0]) == ("Why does it sink?", "It is dense.")


def test_yaml_is_not_read_as_a_problem_on_each_line():
    with pytest.raises(InputError, match="YAML"):
        read_problems(file("- question: Why?|  choices: [Heat, Cold]", "a.yaml"))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("There are 2*3*4 cells.", "There are 2*3*4 cells."),
        ("Add x**2 and y**2 to (a+b)*(c+d)*e.", "Add x**2 and y**2 to (a+b)*(c+d)*e."),
        ("The *n*th cell is **full**(always).", "The nth cell is full(always)."),
    ],
)
def test_markdown_keeps_the_stars_of_arithmetic(typed, shown):
    assert read_document(file(typed, "a.md")).paragraphs[0].text == shown
