import io
import zipfile

import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.readers import read_answers, read_marks
from eduanalytics.readers.answers.sources import read_pasted
from eduanalytics.readers.files import File
from tests.readers.test_fuzz_texts import zipped

EXPECTED = {"Q1": {"007": "It cools, then sinks.", "008": "=1+1"}, "Q2": {"007": "NA", "008": "Zoë's idea"}}
WIDE = 'ID,Name,Q1,Q2,Score\n007,Ann,"It cools, then sinks.",NA,3\n008,Max,=1+1,Zoë\'s idea,1\n'


def read(text, name="a.csv", encoding="utf-8"):
    return read_answers(File(name, text.encode(encoding)))


def texts(answers):
    return {question.label: question.answers for question in answers.questions}


@pytest.mark.parametrize(
    "table",
    [
        WIDE,
        "Quiz 3\n\n" + WIDE.replace("\n", "\r\n\r\n"),
        "STUDENT ID;Q1;Q2\n007;It cools, then sinks.;NA\n008;=1+1;Zoë's idea\n",
        "Student ID\tQuestion\tAnswer\tFeedback\n007\tQ1\tIt cools, then sinks.\tok\n007\tQ2\tNA\t\n"
        "008\tQ1\t=1+1\t\n008\tQ2\tZoë's idea\t\n",
        "Frage;Matrikelnummer;Antwort\nQ1;007;It cools, then sinks.\n;008;=1+1\nQ2;007;NA\n;008;Zoë's idea\n",
    ],
)
@pytest.mark.parametrize(("name", "encoding"), [("a.csv", "utf-8"), ("a.txt", "utf-16")])
def test_wide_and_long_tables_give_the_same_answers(table, name, encoding):
    assert texts(read(table, name, encoding)) == EXPECTED


def test_a_workbook():
    content = io.BytesIO()
    pd.DataFrame({"Name": ["Ann"], "Why?": ["Line one\nLine two 🌋"]}).to_excel(content, index=False)
    assert texts(read_answers(content)) == {"Why?": {"Ann": "Line one\nLine two 🌋"}}


@pytest.mark.parametrize(
    "table",
    [
        "Name,Q1: Why? (4 pts)\nModel answer,It cools.\nAnn,Cold\n",
        "Name,Q1: Why?\nPoints possible,4\nAnn,Cold\nModel answer,It cools.\n",
        "Name,Question ID,Question text,Answer,Model answer,Max points\nAnn,Q1,Why?,Cold,It cools.,4\n",
    ],
)
def test_the_wording_model_answer_and_maximum(table):
    [found] = read(table).questions
    assert (found.label, found.text, found.model_answer, found.possible) == ("Q1", "Why?", "It cools.", 4)
    assert found.answers == {"Ann": "Cold"}


def test_a_second_row_is_a_later_attempt_by_id_and_a_namesake_by_name():
    assert texts(read("ID,Answer\n007,First try\n007,Second try\n")) == {"Q1": {"007": "Second try"}}
    assert texts(read("Name,Answer\nAnn,Cold\nAnn,Hot\n")) == {"Q1": {"Ann": "Cold", "Ann (2)": "Hot"}}


@pytest.mark.parametrize("table", ["Answer\nIt cools\nIt sinks\n", "It cools\nIt sinks\n"])
def test_a_lone_column_is_anonymous(table):
    assert texts(read(table)) == {"Q1": {"Answer 1": "It cools", "Answer 2": "It sinks"}}


def test_an_editors_html_is_converted_once_and_typed_markup_is_kept():
    edited = read(
        "Name,Answer\nAnn,<p>Use &amp;lt; or &lt;b&gt;</p><ul><li><p>cold</p></li><li>dense</li></ul>\n"
    )
    assert edited["Q1"].answers == {"Ann": "Use &lt; or <b>\n• cold\n• dense"}
    typed = read("Name,Answer\nAnn,<p>hi</p>\nBo,Use <b>x</b> &amp; y\nCy,a<b\n")
    assert list(typed["Q1"].answers.values()) == ["<p>hi</p>", "Use <b>x</b> &amp; y", "a<b"]


@pytest.mark.parametrize(
    "export",
    [
        "blackboard_long",
        "blackboard_wide",
        "canvas_classic",
        "canvas_new_quizzes",
        "d2l_attempts",
        "google_forms",
        "ms_forms",
        "moodle_responses",
    ],
)
def test_exports_give_the_text_that_the_student_saw(shared_data, export):
    [path] = (shared_data / "exports" / export).glob("input.*")
    answers = read_answers(path)
    assert any(
        text.startswith("An odd number is 2k+1.\nAdding two") for text in answers["Q3"].answers.values()
    )
    if export != "moodle_responses":
        assert list(answers["Q3"].answers) == list(read_marks(path).students.index)


@pytest.mark.parametrize("export", ["gradescope", "moodle_grades", "canvas_gradebook", "hand_sheet"])
def test_a_file_of_marks_is_refused(shared_data, export):
    with pytest.raises(InputError, match=r"input.* no written answers"):
        read_answers(next((shared_data / "exports" / export).glob("input.*")))


def test_text_files_are_named_after_their_students():
    files = {"Ann_Ash.txt": b"Cold.\r\n\r\nDense.", "Bo 0042.txt": b""}
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, content in files.items():
            zipped.writestr(f"essays/{name}", content)
    expected = {"Q1": {"Ann Ash": "Cold.\n\nDense.", "0042": ""}}
    assert (
        texts(read_answers([File(*file) for file in files.items()]))
        == texts(read_answers(archive))
        == expected
    )


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        ("Cold, dense\r\nHot, light", ["Cold, dense", "Hot, light"]),
        ("Cold.\n\nDense.\n---\nHot.", ["Cold.\n\nDense.", "Hot."]),
        ("Just one answer", ["Just one answer"]),
        (
            "Student, teacher and school all gain.\nNobody does.",
            ["Student, teacher and school all gain.", "Nobody does."],
        ),
        ("Q1 asks why, and it is cold.\nNo idea", ["Q1 asks why, and it is cold.", "No idea"]),
        ('Ann\t"Cold.\nDense.\nHeavy."\nBo\tHot.', ["Cold.\nDense.\nHeavy.", "Hot."]),
        ("Name\tAnswer\nAnn\tCold", ["Cold"]),
        ("if cold:\n\tsink()\n\nelse:\n\trise()", ["if cold:\n\tsink()", "else:\n\trise()"]),
    ],
)
def test_pasted_text(pasted, expected):
    assert list(read_pasted(pasted)["Q1"].answers.values()) == expected


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("", "empty"),
        ("Name,Answer\n", "no written answers"),
        ("Name,Answer\nAnn,-\nBo,\n", "no written answers"),
        ("Name,Answer\nAnn," + "x" * 20_001, "20,001 characters, and the limit is 20,000"),
        ("Answer\n" + "x\n" * 20_001, "20,001 answers to Q1, and the limit is 20,000"),
    ],
    ids=range(5),
)
def test_refusals_name_the_file_and_the_cause(table, message):
    with pytest.raises(InputError, match=rf"a\.csv.*{message}"):
        read(table)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (
            "Kay King,It cools.\nLee Long,It melts.\n",
            {"Q1": {"Kay King": "It cools.", "Lee Long": "It melts."}},
        ),
        (
            "S4401,Cold.,Hot.\nS4402,It is.,No.\n",
            {"Q1": {"S4401": "Cold.", "S4402": "It is."}, "Q2": {"S4401": "Hot.", "S4402": "No."}},
        ),
        (
            "Who,Why\nKay King,It cools.\nLee Long,It melts.\n",
            {"Why": {"Kay King": "It cools.", "Lee Long": "It melts."}},
        ),
        (
            "id,answer\n1.1,a\n1.1,b\n1.2,c\n",
            {"1.1": {"Answer 1": "a", "Answer 2": "b"}, "1.2": {"Answer 1": "c"}},
        ),
        ("Name,Answer,Why so?\nAnn,Cold,It sinks\n", {"Q1": {"Ann": "Cold"}, "Why so?": {"Ann": "It sinks"}}),
        ("id,text\n1a,It is.\n1a,No.\n", {"1a": {"Answer 1": "It is.", "Answer 2": "No."}}),
        ("Question,Ann Lee,Bo Li\nQ1,Cold,Hot\n", {"Q1": {"Ann Lee": "Cold", "Bo Li": "Hot"}}),
        ("```\n| Name | Q1 |\n|---|---|\n| Ann | Cold |\n```", {"Q1": {"Ann": "Cold"}}),
        ("Name,Q1,Q1 feedback,Score\nMin,Cold,Good work,2\nAverage,,,2\n", {"Q1": {"Min": "Cold"}}),
        (
            "Name,Question 1,Answer 1,Question 2,Answer 2\nAnn,Why?,Cold,How?,12\n",
            {"Q1": {"Ann": "Cold"}, "Q2": {"Ann": "12"}},
        ),
        (
            "Name,Section,Question,Answer\nAnn,A,Q1,a\nAnn,B,Q1,b\nAnn,B,Q2,c\n",
            {"Q1": {"Ann (A)": "a", "Ann (B)": "b"}, "Q2": {"Ann (B)": "c"}},
        ),
        (
            "Name,Question,Answer\nAnn,Q1,a\nAnn,Q1,b\nAnn,Q2,c\n",
            {"Q1": {"Ann": "a", "Ann (2)": "b"}, "Q2": {"Ann (3)": "c"}},
        ),
    ],
)
def test_each_row_and_person_is_accounted_for(table, expected):
    answers = read(table)
    assert (texts(answers), answers.doubts) == (expected, ())


def test_pasted_answers_may_follow_their_names():
    assert read_pasted("Ann Lee: It cools.\nNote: fast.\nBo Li: No idea")["Q1"].answers == {
        "Ann Lee": "It cools.\nNote: fast.",
        "Bo Li": "No idea",
    }


def two_classes():
    with pd.ExcelWriter(content := io.BytesIO()) as writer:
        for sheet, name in (("A", "Annabel"), ("B", "Bo")):
            pd.DataFrame({"Name": [name], "Q1": ["Cold"]}).to_excel(writer, sheet_name=sheet, index=False)
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", b"Kay,it cools as it sinks\nLee,it melts as it sinks\n"),
        ("a.csv", b"Name,Campus,Q1\nAnn,North,It cools.\nBo,South,It melts.\n"),
        ("a.csv", b"S4401,Cold,It sinks.\nS4402,Dense,It melts.\n"),
        ("a.csv", b"ID,Answer\n007,First try\n007,Second try\n"),
        ("a.csv", b"Name,Q1\nAnn,<ul><li>Tea</li></ul>\n"),
        ("a.csv", "Name,Q1\nŁucja Wąs,Płyta tonie.\n".encode("cp1250")),
        ("a.xlsx", two_classes()),
        ("Ann Lee.txt", b"It cools.\n\nIt sinks."),
        ("a.txt", b"The slab is colder than the mantle around it and\nso it sinks."),
        ("a.zip", zipped({"Ann Lee.txt": "a", "Ann Lee (2).txt": "b"})),
        ("a.zip", zipped({"Mon/Ann Lee.txt": "a", "Mon/Bo Li.txt": "b", "Tue/Cy Doe.txt": "c"})),
        ("a.zip", zipped({"Ann Lee_7_assignsubmission_file/a.txt": "a", "Bo Li.txt": "b"})),
    ],
    ids=range(12),
)
def test_each_reply_settles_its_doubt_in_its_own_way(name, content):
    answers = read_answers(File(name, content))
    [doubt] = answers.doubts
    outcomes = [read_answers(File(name, content), replies={doubt.key: option}) for option in doubt.options]
    assert texts(outcomes[0]) == texts(answers)
    assert not any(outcome.doubts for outcome in outcomes)
    assert len({f"{texts(one)} {one.students}" for one in outcomes}) == len(outcomes) > 1


def test_a_wrong_kind_of_file_is_named():
    with pytest.raises(InputError, match=r"a\.png: This is a picture\. Answers are read from"):
        read_answers(File("a.png", b"\x89PNG\r\n"))
