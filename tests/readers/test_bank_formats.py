"""Invented banks, written in each system's format and read back."""

import html
import json
import random
import re
from dataclasses import dataclass

import pandas as pd
import pytest

from eduanalytics import InputError, limits
from eduanalytics.readers import read_problems
from eduanalytics.readers.files import File
from eduanalytics.reports.bank import bank_table
from eduanalytics.reports.tables import csv_file, workbook_file
from eduanalytics.topics import pieces
from tests.readers.documents.making import lines, pdf, word_file
from tests.readers.test_fuzz_texts import zipped

STEMS = ["Which layer is", "Why does Zoë say it is", "Is x < 3 & y = 2: what is", "At 50% of 1.5 km, what is"]
WORDS = ["crust", "outer core", "a = b", "3 km", "none of these", "Lava", "x > 2", "#4"]
LETTERS = "ABCDE"


@dataclass
class Invented:
    stem: str
    options: list[str]
    right: int
    skill: str

    @property
    def lettered(self):
        return [f"{letter}. {option}" for letter, option in zip(LETTERS, self.options, strict=False)]

    def marked(self, right, wrong):
        return [(option, right if at == self.right else wrong) for at, option in enumerate(self.options)]


def invent(rng):
    bank = []
    for number in range(rng.choice([2, 3, 7, 24])):
        options = rng.sample(WORDS, rng.randint(2, 5))
        stem = f"{rng.choice(STEMS)} {rng.choice(['thin', 'hot'])} at site {number}{rng.choice('?:')}"
        bank.append(Invented(stem, options, rng.randrange(len(options)), rng.choice(["Layers", "Waves"])))
    return bank


def twice(text):
    return html.escape(f"<p>{html.escape(text)}</p>")


def moodle_xml(bank, rng):
    questions = "".join(
        f'<question type="category"><category><text>$course$/top/{one.skill}</text></category></question>'
        f'<question type="multichoice"><questiontext format="html"><text>{twice(one.stem)}</text></questiontext>'
        + "".join(
            f'<answer fraction="{n}"><text>{twice(text)}</text></answer>' for text, n in one.marked(100, -25)
        )
        + "</question>"
        for one in bank
    )
    return "bank.xml", f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>{questions}</quiz>'


def gift(bank, rng):
    def escaped(text):
        return re.sub(r"[:#=~{}]", r"\\\g<0>", text)

    space = rng.choice([" ", "\n\t"])
    return rng.choice(["bank.txt", "bank.gift"]), "\n\n".join(
        f"$CATEGORY: $course$/top/{one.skill}\n\n// a comment\n{escaped(one.stem)} {{"
        + space.join(sign + escaped(text) for text, sign in one.marked("=", "~"))
        + "}"
        for one in bank
    )


def qti_1(bank, rng):
    def material(text):
        return f'<material><mattext texttype="text/html">{twice(text)}</mattext></material>'

    items = "".join(
        f'<item title="Question"><presentation>{material(one.stem)}<response_lid ident="r"><render_choice>'
        + "".join(
            f'<response_label ident="{n}">{material(text)}</response_label>'
            for n, text in enumerate(one.options)
        )
        + "</render_choice></response_lid></presentation><resprocessing><respcondition><conditionvar>"
        f'<varequal respident="r">{one.right}</varequal></conditionvar><setvar action="Set">100</setvar>'
        "</respcondition></resprocessing></item>"
        for one in bank
    )
    quiz = f'<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">{items}</questestinterop>'
    return "bank.zip", zipped({"imsmanifest.xml": "<manifest/>", "g1/g1.xml": quiz, "g1/a.png": b"\x89PNG"})


def qti_2(bank, rng):
    members = [
        (
            f"items/{position}.xml",
            '<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1"><responseDeclaration identifier="R">'
            f"<correctResponse><value>c{one.right}</value></correctResponse></responseDeclaration><itemBody>"
            f'<choiceInteraction responseIdentifier="R"><prompt>{html.escape(one.stem)}</prompt>'
            + "".join(
                f'<simpleChoice identifier="c{n}">{html.escape(text)}</simpleChoice>'
                for n, text in enumerate(one.options)
            )
            + "</choiceInteraction></itemBody></assessmentItem>",
        )
        for position, one in enumerate(bank)
    ]
    test = "".join(f'<assessmentItemRef href="{name}"/>' for name, _ in members)
    rng.shuffle(members)
    return "bank.zip", zipped(dict(members) | {"test.xml": f"<assessmentTest>{test}</assessmentTest>"})


def blackboard(bank, rng):
    rows = (
        ["MC", one.stem, *(cell for pair in one.marked("correct", "incorrect") for cell in pair)]
        for one in bank
    )
    return "bank.txt", "\r\n".join(map("\t".join, rows))


def aiken(bank, rng):
    between = rng.choice(["\n", "\n\n"])
    return "bank.txt", between.join(
        "\n".join([one.stem, *one.lettered, f"ANSWER: {LETTERS[one.right]}"]) for one in bank
    )


def paper_lines(bank, rng):
    """A cover, numbers in some style, and the key as a star, on a line of its own or at the end."""
    style, key = (
        rng.choice(["{}.", "{})", "Question {}:", "Q{}.", "({})"]),
        rng.choice(["star", "line", "end"]),
    )
    rows = rng.choice([[], ["Geology 101", "Name: ________", "You have 50 minutes."]])
    for number, one in enumerate(bank, 1):
        rows.append(f"{style.format(number)} {one.stem}")
        rows += ["*" * (key == "star" and at == one.right) + line for at, line in enumerate(one.lettered)]
        rows += [f"Answer: {LETTERS[one.right]}"] * (key == "line")
    ending = ["Answer key", *(f"{number}. {LETTERS[one.right]}" for number, one in enumerate(bank, 1))]
    return rows + ending * (key == "end")


def typed(bank, rng):
    return "quiz.txt", rng.choice(["\n", "\r\n"]).join(paper_lines(bank, rng))


def word(bank, rng):
    return "quiz.docx", word_file(lambda document: list(map(document.add_paragraph, paper_lines(bank, rng))))


def printed(bank, rng):
    rows = [re.sub(r"[()]", r"\\\g<0>", row).replace("ë", "e") for row in paper_lines(bank, rng)]
    for one in bank:
        one.stem = one.stem.replace("ë", "e")
    return "quiz.pdf", pdf(*(lines(72, *rows[start : start + 50]) for start in range(0, len(rows), 50)))


def latex(bank, rng):
    def escaped(text):
        return re.sub(r"[#%&]", r"\\\g<0>", text)

    start, end = rng.choice([(r"\question[2] ", ""), (r"\begin{problem} ", r"\end{problem}")])
    body = "\n\n".join(
        f"{start}{escaped(one.stem)}\n\\begin{{choices}}\n"
        + "\n".join(f"{item} {escaped(text)}" for text, item in one.marked(r"\CorrectChoice", r"\choice"))
        + f"\n\\end{{choices}}{end}"
        for one in bank
    )
    body = body if end else f"\\begin{{questions}}\n{body}\n\\end{{questions}}"
    return "exam.tex", f"\\documentclass{{exam}}\n\\begin{{document}}\n{body}\n\\end{{document}}"


def table(bank, rng):
    heading = rng.choice(["{}", "Option {}", "Answer{}Text"])
    rows = [
        {"Question": one.stem, "Topic": one.skill, "Correct answer": LETTERS[one.right]}
        | {heading.format(letter): text for letter, text in zip(LETTERS, one.options, strict=False)}
        for one in bank
    ]
    return "bank.xlsx", workbook_file({"Bank": pd.DataFrame(rows)})


def records(bank, rng):
    rows = [
        {"question": one.stem, "options": one.options, "answer": LETTERS[one.right], "tags": [one.skill]}
        for one in bank
    ]
    return "bank.json", rng.choice([json.dumps({"quiz": rows}, indent=1), "\n".join(map(json.dumps, rows))])


def read(name, content, **options):
    return read_problems(File(name, content.encode() if isinstance(content, str) else content), **options)


@pytest.mark.parametrize(
    "write", [moodle_xml, gift, qti_1, qti_2, blackboard, aiken, typed, word, printed, latex, table, records]
)
def test_an_invented_bank_reads_back(write):
    for seed in range(12):
        rng = random.Random(seed)
        invented = invent(rng)
        bank = read(*write(invented, rng))
        assert bank.texts == tuple("\n".join([one.stem, *one.lettered]) for one in invented), seed
        assert [answer.partition(".")[0] for answer in bank.answers] == [
            LETTERS[one.right] for one in invented
        ]
        assert bank.ids == tuple(str(number + 1) for number in range(len(invented)))
        assert not bank.doubts
        if write in (moodle_xml, gift, table, records):
            assert bank.skills == tuple((one.skill,) for one in invented)


@pytest.mark.parametrize(
    ("source", "text", "answer"),
    [
        ("Lava is hot.{T}", "Lava is hot.\nA. True\nB. False", "A. True"),
        ("Lava is {=molten =liquid} rock.", "Lava is _____ rock.", "molten or liquid"),
        ("How hot? {#900:50####See page 4.}", "How hot?", "900 ± 50\nSee page 4."),
        (
            "Match. {=Lava -> Out =Magma -> In}",
            "Match.\n1. Lava\n2. Magma\nA. In\nB. Out",
            "Lava → Out\nMagma → In",
        ),
        ("Pick. {~%50%P ~%50%S ~%-100%X#No}", "Pick.\nA. P\nB. S\nC. X", "A. P\nB. S\nIf C: No"),
        (r"::a:: Halve $\\frac\{1\}\{2\}$. {}", r"Halve $\frac{1}{2}$.", ""),
        ("::a:: Lava is {1:SA:=hot}.", "Lava is _____.", "hot"),
    ],
)
def test_gifts_kinds_of_question(source, text, answer):
    bank = read("bank.txt", source)
    assert (bank.texts, bank.answer(0)) == ((text,), answer)


@pytest.mark.parametrize(
    ("kind", "stem", "rest", "text", "answer"),
    [
        ("shortanswer", "Name it.", '<answer fraction="100"><text>Moho</text></answer>', "Name it.", "Moho"),
        ("essay", "Why?", "<graderinfo><text>It cools.</text></graderinfo>", "Why?", "It cools."),
        ("cloze", "It is {1:MC:=hot~cold}.", "", "It is _____ (cold / hot).", "hot"),
        (
            "gapselect",
            "It is [[1]].",
            "<selectoption><text>hot</text></selectoption><selectoption><text>cold</text></selectoption>",
            "It is _____.\nA. cold\nB. hot",
            "hot",
        ),
        (
            "matching",
            "Match.",
            "<subquestion><text>Lava</text><answer><text>Out</text></answer></subquestion>"
            "<subquestion><text/><answer><text>In</text></answer></subquestion>",
            "Match.\n1. Lava\nA. In\nB. Out",
            "Lava → Out",
        ),
    ],
)
def test_moodles_kinds_of_question(kind, stem, rest, text, answer):
    bank = read(
        "bank.xml",
        '<quiz><question type="description"><questiontext><text>Good luck</text></questiontext></question>'
        f'<question type="{kind}"><name><text>L1</text></name><questiontext><text>{stem}</text></questiontext>'
        f"{rest}<tags><tag><text>Heat</text></tag></tags></question></quiz>",
    )
    assert (list(bank), bank.answers) == ([("L1", text, ("Heat",))], (answer,))
    assert "Left out, as nothing is asked: 1 description." in bank.notes


def test_blackboards_kinds_of_question():
    bank = read(
        "a.txt", "TF\tIt is hot.\ttrue\nNUM\tHow hot?\t900\t50\nORD\tSort.\tP\tL\nESS\tWhy?\tIt cools.\n"
    )
    assert bank.texts == ("It is hot.\nA. True\nB. False", "How hot?", "Sort.\nA. L\nB. P", "Why?")
    assert bank.answers == ("A. True", "900 ± 50", "P → L", "It cools.")


def test_qti_3_with_feedback_and_a_typed_gap():
    bank = read(
        "item.xml",
        '<qti-assessment-item title="Heat"><qti-response-declaration identifier="R"><qti-correct-response>'
        "<qti-value>hot</qti-value></qti-correct-response></qti-response-declaration><qti-item-body>"
        '<p>Lava\n  is <qti-text-entry-interaction response-identifier="R"/>.</p>'
        "<qti-feedback-block>It glows.</qti-feedback-block></qti-item-body></qti-assessment-item>",
    )
    assert (list(bank), bank.answers) == ([("Heat", "Lava is _____.", ())], ("hot\nIt glows.",))


def test_a_tag_that_a_problem_asks_about_is_still_shown():
    [problem] = read("a.gift", "[html]<p>What does &lt;br&gt; do?</p> {}")
    assert [piece.text for piece in pieces(problem.text)] == ["What does <br> do?"]


def test_an_entity_is_not_expanded(tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    question = '<question type="essay"><questiontext><text>Why &other; so?</text></questiontext></question>'
    bank = read(
        "a.xml", f'<!DOCTYPE quiz [<!ENTITY other SYSTEM "{other.as_uri()}">]><quiz>{question}</quiz>'
    )
    assert bank.texts == ("Why &other; so?",)


def test_answers_and_options_come_back_from_a_download():
    bank = read(*gift(invent(rng := random.Random(1)), rng))
    again = read("again.csv", csv_file(bank_table(bank, None, None)))
    assert (list(again), again.answers) == (list(bank), bank.answers)


def test_several_files_and_a_zip_of_them_make_one_bank():
    files = {
        "week1.txt": b"1. Why?\n2. How?",
        "week2.gift": b"When? {=Now}",
        "c.csv": b"text,level\nAdd 1 and 2,easy",
    }
    loose = read_problems([File(*file) for file in files.items()])
    packed = read("all.zip", zipped(files | {"logo.png": b"\x89PNG"}))
    for bank in (loose, packed):
        assert bank.ids == ("week1 1", "week1 2", "week2", "c")
        assert bank.answers == ("", "", "Now", "")
        assert bank.other_columns["level"].tolist() == ["", "", "", "easy"]
    assert any("logo.png" in note for note in packed.notes)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.png", b"\x89PNG\r\n", "a.png: This is a picture. Problems are read from"),
        ("a.xml", "<?xml version='1.0'?><rss/>", "neither Moodle XML nor QTI"),
        ("a.xml", "<quiz>\n<question>", "a.xml, line 2: The XML is damaged"),
        ("a.xml", "<quiz></quiz>", "no problems here"),
        ("a.json", '[{"question": "Why?"', "line 1: The JSON is damaged"),
        ("a.zip", zipped({"a.png": b"\x89PNG"}), "holds no file of problems"),
        ("a.txt", "ESS\tWhy?\nESS\tHow\nso?\nESS\tWhen?", "line 3: This line does not start with"),
    ],
    ids=range(7),
)
def test_refusals(name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


@pytest.mark.parametrize(
    ("limit", "write"), [("BANK_PARTS", qti_1), ("BANK_PARTS", typed), ("PROBLEMS", gift)]
)
def test_past_a_limit(monkeypatch, limit, write):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match=r"limit (of|is) 1\b"):
        read(*write(invent(rng := random.Random(0)), rng))
