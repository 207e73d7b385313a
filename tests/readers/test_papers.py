"""Problems as people type them, and the doubts about a bank."""

import pytest

from eduanalytics.readers import read_problems
from eduanalytics.readers.files import File
from eduanalytics.readers.problems.banks import bank_of_text, table_columns
from tests.readers.documents.making import word_file
from tests.readers.test_bank_formats import read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "1. Why?\n1. Heat\n2. Cold\n3. Rain\n2. How?\n1. Fast\n2. Slow",
            {"1": "Why?\n1. Heat\n2. Cold\n3. Rain", "2": "How?\n1. Fast\n2. Slow"},
        ),
        ("1. Why?\n1) Heat\n2) Cold\n2. How?", {"1": "Why?\n1) Heat\n2) Cold", "2": "How?"}),
        (
            "Why?\n1) Heat\n2) Cold\n\nHow?\n1) Fast\n2) Slow",
            {"1": "Why?\n1) Heat\n2) Cold", "2": "How?\n1) Fast\n2) Slow"},
        ),
        ("11. Why?\n12. How?\n15. When?", {"11": "Why?", "12": "How?", "15": "When?"}),
        ("1. It erupted in\n1980. Why?\n2. How?", {"1": "It erupted in\n1980. Why?", "2": "How?"}),
        ("1. Why?\n1. How?\n1. When?", {"1": "Why?", "2": "How?", "3": "When?"}),
        ("1.1 Why so?\n1.2 How so?\n2.1 When?", {"1.1": "Why so?", "1.2": "How so?", "2.1": "When?"}),
        ("1.5 + 2.5\n2.5 + 3.5", {"1": "1.5 + 2.5", "2": "2.5 + 3.5"}),
        ("1 Why so?\n2 How so?\n3 When?", {"1": "Why so?", "2": "How so?", "3": "When?"}),
        ("**1.** Why?\n\n**2.** How?", {"1": "Why?", "2": "How?"}),
        ("```\n1. Why? \n2. How? \n```", {"1": "Why?", "2": "How?"}),
        ("Type: E\nTitle: Heat\n1. Why?\n@ It cools.\n\nType: E\n2. How?", {"1": "Why?", "2": "How?"}),
        ("1. Why so?", {"1": "Why so?"}),
        ("Exercise 1\n1. Why?\n2. How?\nExercise 2\nWhen?", {"1": "1. Why?\n2. How?", "2": "When?"}),
        (
            "Part A: Rocks\n1. Why?\n2. How?\nPart B: Waves\nBe brief.\n1. When?",
            {"A1": "Why?", "A2": "How?", "B1": "When?"},
        ),
        ("Instructions\n1. Use a pen.\n2. Be brief.\n\n1. Why?\n2. How?", {"1": "Why?", "2": "How?"}),
        ("1. Trace it.\n# set up\nx = 1\n2. How?", {"1": "Trace it.\n# set up\nx = 1", "2": "How?"}),
        (
            "1. Why?\n2. How?\nUse problems 1 and 2.\n3. When?",
            {"1": "Why?", "2": "How?\nUse problems 1 and 2.", "3": "When?"},
        ),
        (
            "1. Why?\nQuestions 2-3 refer to this.\nIt sank.\n2. How?\n3. When?\n4. Where?",
            {
                "1": "Why?",
                "2": "Questions 2-3 refer to this.\nIt sank.\nHow?",
                "3": "Questions 2-3 refer to this.\nIt sank.\nWhen?",
                "4": "Where?",
            },
        ),
        (
            "Why?\na) Heat\nb) Cold\nHow?\na) Fast\nb) Slow",
            {"1": "Why?\na) Heat\nb) Cold", "2": "How?\na) Fast\nb) Slow"},
        ),
        ("- Why so?\n- How so?", {"1": "- Why so?", "2": "- How so?"}),
        ("Is {1, 2} a set?\nFind x_{T}.", {"1": "Is {1, 2} a set?", "2": "Find x_{T}."}),
    ],
)
def test_where_problems_start(text, expected):
    bank = bank_of_text(text)
    assert (dict(zip(bank.ids, bank.texts, strict=True)), bank.doubts) == (expected, ())


@pytest.mark.parametrize(
    ("text", "texts", "answers"),
    [
        (
            "1. Why?\nSolution:\n1. Heat it.\n2. Cool it.\n2. How?",
            ("Why?", "How?"),
            ("1. Heat it.\n2. Cool it.", ""),
        ),
        (
            "1. Look.\n(a) Why?\nAnswer: Heat\n(b) How?\nAnswer: Fast\n2. When?",
            ("Look.\n(a) Why?\n(b) How?", "When?"),
            ("Heat\nFast", ""),
        ),
        (
            "1. Why?\nAnswer: ______\nBe brief.\n2. How? Answer: Fast",
            ("Why?\nBe brief.", "How?"),
            ("", "Fast"),
        ),
        ("1. Why?\na) Heat (correct)\nb) Cold\n2. How?", ("Why?\na) Heat\nb) Cold", "How?"), ("a) Heat", "")),
        ("1. Why?\n2. How?\n\nAnswers\n1. B  2. C", ("Why?", "How?"), ("B", "C")),
        ("1. Why?\n2. How?\n\nSolutions\n2. It sinks fast.", ("Why?", "How?"), ("", "It sinks fast.")),
        ("Why?\nAnswer: Heat\nHow?\nAnswer: Fast", ("Why?", "How?"), ("Heat", "Fast")),
        ("Q: Why?\nA: Heat\n\nQ: How?\nA: Fast", ("Why?", "How?"), ("Heat", "Fast")),
        (
            "1. Warum?\nLösung: Hitze\n2. Wie?\nAnswer in metres.",
            ("Warum?", "Wie?\nAnswer in metres."),
            ("Hitze", ""),
        ),
    ],
)
def test_the_answer_is_kept_apart(text, texts, answers):
    bank = bank_of_text(text)
    assert (bank.texts, bank.answers) == (texts, answers)


def test_a_word_paper_with_automatic_numbers_or_in_a_table():
    def numbered(document):
        document.add_heading("Quiz 2", 1)
        for text in ("Why?", "How?"):
            document.add_paragraph(text, style="List Number")
            document.add_paragraph("Be brief.")

    def tabled(document):
        for row, cells in zip(document.add_table(2, 2).rows, [("1.", "Why?"), ("2.", "How?")], strict=True):
            row.cells[0].text, row.cells[1].text = cells

    assert read("a.docx", word_file(numbered)).texts == ("Why?\nBe brief.", "How?\nBe brief.")
    assert read("a.docx", word_file(tabled)).texts == ("Why?", "How?")


@pytest.mark.parametrize(
    "body",
    [
        r"\begin{questions}\question Halve $\frac{1}{2}$. "
        r"\begin{solution}1. Divide\end{solution}\question Why?\end{questions}",
        r"\begin{enumerate}\item Halve $\frac{1}{2}$. \begin{solution}1. Divide\end{solution}\item Why?\end{enumerate}",
        "% \\begin{exercise}\n\\begin{exercise}[5]Halve $\\frac{1}{2}$.\\end{exercise}"
        r"\begin{solution}1. Divide\end{solution}\begin{exercise}Why?\end{exercise}",
        r"\begin{shortanswer}{a}Halve $\frac{1}{2}$. \item 1. Divide\end{shortanswer}\begin{essay}{b}Why?\end{essay}",
        r"\element{g}{\begin{question}{a}\scoring{b=1}Halve $\frac{1}{2}$.\explain{1. Divide}\end{question}}"
        r"\begin{questionmultx}{b}Why?\end{questionmultx}",
    ],
    ids=["exam", "enumerate", "environments", "moodle", "amc"],
)
def test_latex_keeps_its_formulas_and_not_its_solutions(body):
    bank = read(
        "a.tex", f"\\documentclass{{article}}\n\\begin{{document}}\nGood luck.\n{body}\n\\end{{document}}"
    )
    assert list(bank) == [("1", r"Halve $\frac{1}{2}$.", ()), ("2", "Why?", ())]
    assert bank.answers == ("1. Divide", "")


@pytest.mark.parametrize(
    ("name", "content", "key"),
    [
        (
            "a.txt",
            "1. Why does it sink?\n2. How does it sink?\n1. When does it melt?\n2. Where does it melt?",
            "split",
        ),
        ("a.txt", "What is it made of?\n1. Why does it sink so far?\n2. How does it sink so far?", "split"),
        (
            "a.txt",
            "A plate moves three centimetres in a year and a\nhalf. How far does it go?\nWhy is that so?",
            "split",
        ),
        ("a.txt", "Which is largest?\nMars\nJupiter\nWhich is nearest?\nVenus\nMars", "split"),
        ("a.txt", "Why so?\nHow so?\nWhen so?\n\nWhere so?\nWho so?\nWhat so?", "split"),
        ("a.docx", word_file(lambda it: [it.add_paragraph(f"Rock {n} is hard.") for n in range(3)]), "split"),
        ("a.csv", "Question (English),Question (German)\nWhy is it hot?,Warum ist es heiß?\n", "text"),
        ("a.csv", "Which is largest?,Mars,Jupiter,B\nWhich is nearest?,Venus,Mars,A\n", "beside"),
        ("a.txt", "Which is largest?\tJupiter\nWhich is nearest?\tVenus\n", "beside"),
        ("a.csv", "text,Skill 1,Skill 2\nWhy is it hot?,Heat,Rocks\n", "skill"),
        ("a.csv", "text,skill\nOblicz połowę długości,Ułamki\n".encode("cp1250"), "encoding"),
    ],
    ids=range(11),
)
def test_each_reply_settles_its_doubt_in_its_own_way(name, content, key):
    bank = read(name, content)
    [doubt] = bank.doubts
    outcomes = [read(name, content, replies={key: option}) for option in doubt.options]
    assert (doubt.key, list(outcomes[0])) == (key, list(bank))
    assert not any(outcome.doubts for outcome in outcomes)
    assert len({(*one, one.answers) for one in outcomes}) == len(outcomes) > 1


def test_each_of_several_files_has_its_own_doubt():
    files = [File("a.txt", b"Why so?\nHow so?"), File("b.txt", b"When so?\nWhere so?")]
    first, second = read_problems(files).doubts
    bank = read_problems(files, replies={first.key: "several", second.key: "one"})
    assert (bank.texts, bank.doubts) == (("Why so?", "How so?", "When so?\nWhere so?"), ())


def test_a_passage_goes_in_front_and_distractors_do_not_give_the_key_away():
    content = (
        "question,passage,distractor1,distractor2,correct_answer\nWhy?,It sank at once.,Rain,Cold,Heat\n"
    )
    bank = read("a.csv", content)
    assert (bank.texts, bank.answers) == (("It sank at once.\nWhy?\nA. Cold\nB. Heat\nC. Rain",), ("Heat",))
    assert table_columns(File("a.csv", content.encode())).text == "question"
    assert table_columns(File("a.txt", b"1. Why?")) is None
