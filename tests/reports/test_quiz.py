import zipfile
from io import BytesIO
from xml.etree import ElementTree

import docx
import lxml.html
import mammoth
import pytest
import qti2latex
from docx.enum.section import WD_SECTION
from moodle_xml_parser.parser import parse_bytes

from eduanalytics.readers import read_problems
from eduanalytics.reports.quiz import quiz_moodle, quiz_qti
from eduanalytics.reports.quiz_paper import quiz_word
from eduanalytics.study import Quiz, QuizQuestion
from eduanalytics.topics import pieces

QUIZ = Quiz(
    "Rocks & <b>waves</b>",
    (
        QuizQuestion("Which floats?\nA. Basalt\nB. Pumice", "B. Pumice\nIt holds gas.", ("Rocks",)),
        QuizQuestion(
            "Which are igneous?\nA. Basalt\nB. Shale\nC. Gabbro", "A. Basalt\nC. Gabbro", ("Rocks", "P & S")
        ),
        QuizQuestion("How many metres make 3 km?", "3000", ("Units",)),
        QuizQuestion(
            "Is 2 < 3, and what does &lt;script&gt; do to ]]> or Ångström?", "Yes & nothing.", ("Units",)
        ),
        QuizQuestion(r"Find $$\frac{x^2}{\sqrt{y}}$$ if a pen costs $2.", "", ("Units",)),
        QuizQuestion("A rock falls.\n(a) How far?\n(b) How fast?", "(a) 3 m\n(b) 2 m/s", ("Units",)),
    ),
)


def shown(text):
    """As a student sees it. A formula has many spellings, so its braces and spaces are left out."""
    return "".join(
        f"⟨{piece.text.translate(dict.fromkeys(b'{} '))}⟩" if piece.is_maths else piece.text
        for piece in pieces(text)
    )


@pytest.mark.parametrize(
    ("write", "extension"), [(quiz_moodle, "xml"), (quiz_qti, "zip"), (quiz_word, "docx")]
)
def test_a_quiz_reads_back_whole(write, extension, tmp_path):
    (path := tmp_path / f"quiz.{extension}").write_bytes(write(QUIZ))
    bank = read_problems(path)
    texts = [shown(question.text) for question in QUIZ.questions]
    if extension == "docx":
        # Word's equations are read as they would be typed on one line.
        texts[4] = "Find (x^2)/(√(y)) if a pen costs $2."
    assert list(map(shown, bank.texts)) == texts
    assert list(map(shown, bank.answers)) == [shown(question.answer) for question in QUIZ.questions]
    if extension != "docx":
        assert list(bank.skills) == [question.skills for question in QUIZ.questions]


def test_moodle_scores_each_kind_of_question():
    questions = list(ElementTree.fromstring(quiz_moodle(QUIZ)))
    assert [(q.get("type"), [a.get("fraction") for a in q.iter("answer")]) for q in questions[:4]] == [
        ("multichoice", ["0", "100"]),
        ("multichoice", ["50", "-50", "50"]),
        ("numerical", ["100"]),
        ("essay", []),
    ]
    stem = lxml.html.fromstring(questions[3].findtext("questiontext/text"))
    assert (len(stem), stem.text) == (0, "Is 2 < 3, and what does <script> do to ]]> or Ångström?")


def test_the_qti_manifest_leads_to_the_quiz_and_its_keys():
    package = zipfile.ZipFile(BytesIO(quiz_qti(QUIZ)))
    file = ElementTree.fromstring(package.read("imsmanifest.xml")).find(".//{*}file").get("href")
    assessment = ElementTree.fromstring(package.read(file))[0]
    items = assessment.findall(".//{*}item")
    assert assessment.get("title") == QUIZ.title
    kinds = [item.findtext(".//{*}fieldentry").removesuffix("_question") for item in items]
    assert kinds == ["multiple_choice", "multiple_answers", "numerical", "essay", "essay", "essay"]
    right = items[0].findtext(".//{*}varequal")
    assert items[0].findtext(f".//{{*}}response_label[@ident='{right}']//{{*}}mattext") == "<p>Pumice</p>"


def test_another_parser_reads_the_moodle_options_and_their_scores():
    """It knows only multiple choice."""
    found = parse_bytes(quiz_moodle(QUIZ))["multichoice"]
    assert [(q.name, shown(q.text_pre_parse), q.single, shown(q.general_feedback)) for q in found] == [
        (f"{QUIZ.title} 01", "Which floats?", True, "It holds gas."),
        (f"{QUIZ.title} 02", "Which are igneous?", False, ""),
    ]
    assert [{shown(option.answer): option.score_fraction for option in q.options} for q in found] == [
        {"Basalt": 0, "Pumice": 100},
        {"Basalt": 50, "Shale": -50, "Gabbro": 50},
    ]


def test_a_parser_of_canvas_exports_reads_every_question_and_key(tmp_path):
    zipfile.ZipFile(BytesIO(quiz_qti(QUIZ))).extractall(tmp_path)
    (file,) = qti2latex.read_qti_dir(tmp_path)
    found = []
    for item in qti2latex.findall_anyns(ElementTree.parse(file).getroot(), "item"):
        kind = qti2latex.guess_type(qti2latex.get_qti_metadata(item), item).removesuffix("_question")
        options = {ident: shown(text) for ident, text in qti2latex.get_choices(item)}
        key = {options.get(ident, ident) for ident in qti2latex.get_correct_idents(item)}
        found.append((kind, shown(qti2latex.get_item_stem(item)), list(options.values()), key))
    assert found == [
        ("multiple_choice", "Which floats?", ["Basalt", "Pumice"], {"Pumice"}),
        ("multiple_answers", "Which are igneous?", ["Basalt", "Shale", "Gabbro"], {"Basalt", "Gabbro"}),
        ("numerical", "How many metres make 3 km?", [], {"3000"}),
        *(("essay", shown(question.text), [], set()) for question in QUIZ.questions[3:]),
    ]


def test_another_parser_finds_the_key_only_after_the_questions():
    paper, key = mammoth.extract_raw_text(BytesIO(quiz_word(QUIZ))).value.split("Answer key")
    assert paper.split("\n\n")[2:5] == ["1. Which floats?", "A. Basalt", "B. Pumice"]
    assert paper.startswith(QUIZ.title)
    assert "<script> do to ]]> or Ångström?" in paper
    for answer in ("It holds gas.", "3000", "Yes & nothing.", "2 m/s"):
        assert (answer in paper, answer in key) == (False, True)


@pytest.mark.parametrize("write", [quiz_moodle, quiz_qti, quiz_word])
@pytest.mark.parametrize(
    "formula", ["x\x02", r"\frac{1", r"\text{a < b & c}", "&#2;", r"\begin{matrix}1&2\end{matrix}"]
)
def test_what_xml_cannot_hold_does_not_stop_a_file(write, formula, tmp_path):
    question = QuizQuestion(f"Find\x00 $${formula}$$ here.", "\x1b", ("\x02",))
    (path := tmp_path / "quiz").write_bytes(write(Quiz("A\x0c", (question, QuizQuestion("Why?")))))
    assert read_problems(path).texts[0].endswith("here.")


def test_a_verdict_and_a_number_with_a_tolerance_are_marked_by_the_system():
    answers = ("false.\nIt sinks.", "2.5 ± 0.1", "−3 +/- 1", "0.33", "-.5", "1.2.3", "True north")
    quiz = Quiz("Quiz", tuple(QuizQuestion("Basalt floats.", answer) for answer in answers))
    assert [
        (
            q.get("type"),
            [
                (shown(a.findtext("text")), a.findtext("tolerance"))
                for a in q.findall("answer[@fraction='100']")
            ],
        )
        for q in ElementTree.fromstring(quiz_moodle(quiz))
    ] == [
        ("multichoice", [("False", None)]),
        ("numerical", [("2.5", "0.1")]),
        ("numerical", [("-3", "1")]),
        ("numerical", [("0.33", "0.005")]),
        ("numerical", [("-0.5", "0.005")]),
        ("essay", []),
        ("essay", []),
    ]
    package = zipfile.ZipFile(BytesIO(quiz_qti(quiz)))
    assessment = ElementTree.fromstring(package.read(package.namelist()[1]))
    bounds = [[each.text for each in assessment.iterfind(f".//{{*}}{tag}")] for tag in ("vargte", "varlte")]
    assert bounds == [["2.4", "-4", "0.325", "-0.505"], ["2.6", "-2", "0.335", "-0.495"]]


@pytest.mark.parametrize(
    ("text", "answer", "key"),
    [
        ("How much heat, in kJ?", "+3.10", ("3.10", "0.005")),
        ("What is the chance?", "0.03125", ("0.03125", "0.000005")),
        ("What is the area of the cross section?", "2.1", ("2.1", "0.05")),
        ("What is 8 / 3?", "2.666667", None),
        ("Which Python version added match?", "3.10", None),
        ("In welchem Abschnitt steht das?", "2.1", None),
        ("How far?", "1,5", None),
    ],
)
def test_a_decimal_is_marked_by_the_system_only_where_its_rounding_is_known(text, answer, key):
    answers = ElementTree.fromstring(quiz_moodle(Quiz("Quiz", (QuizQuestion(text, answer),)))).iter("answer")
    assert next(((one.findtext("text"), one.findtext("tolerance")) for one in answers), None) == key


def test_the_key_is_never_on_the_back_of_the_questions():
    assert docx.Document(BytesIO(quiz_word(QUIZ))).sections[-1].start_type == WD_SECTION.ODD_PAGE
