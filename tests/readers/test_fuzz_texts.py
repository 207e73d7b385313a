"""Whatever the readers of problems, readings, goals and answers are given, they return or raise InputError."""

import contextlib
import random
import time
import zipfile
from io import BytesIO

import pandas as pd
import pytest

from eduanalytics.answers import group_similar, segment_answers
from eduanalytics.errors import InputError
from eduanalytics.readers import read_answers, read_document, read_problems
from eduanalytics.readers.documents import read_goals
from eduanalytics.readers.files import File
from eduanalytics.reports.summary import summary_word
from eduanalytics.reports.tables import workbook_file
from eduanalytics.summaries import prepare, select
from eduanalytics.topics import pieces, recoded
from tests.readers.documents.test_readings import LESSONS

ROUNDS = 15
BANK = """id,text,skill
1,<p>Halve <math><mfrac><mn>3</mn><mi>x</mi></mfrac></math> m<sup>2</sup>.</p>,Units
2,"What is $\\frac{1}{2}$ of $5, roughly?",Maps; Units
"""
WIDE = """Name,ID,Q1: Why? (4 pts),Q2
Model answer,,It is cold.,Rock
Points possible,,4,2
Ann Ash,007,<p>It cools.</p>,"Basalt, then
granite"
Bo Elm,008,,No idea
"""
LONG = "Student,Question,Answer,Max points\nAnn,Q1,It cools.,4\nBo,,It sinks.,\nAnn,Q2,Basalt is dark,2\n"
GOALS = "Code,Goal\n1.1,Read a seismogram\n1.2,Locate an epicentre\n"
TYPED = (
    "Faults\n======\n\n1. Why do faults slip?\n2) A fault is a break in\nrock. It slips.\n\n---\n- Name one"
)
SPLINTERS = [
    *"\0\t\r\n\f \"',;|<>&$\\[]()#*`é🌋\u0301\u2028\ufeff\ufdd0",
    *("\n\n", "</p>", "<b>", "<math>", "</math>", "&#0;", "&#xD800;", "<!--", "1e999", "-1", "nan", "Answer"),
]


def zipped(members):
    with zipfile.ZipFile(content := BytesIO(), "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def workbook(table):
    return workbook_file({"Sheet": pd.read_csv(BytesIO(table.encode()), dtype=str)})


def use_bank(file):
    for problem in read_problems(file):
        recoded(problem.text), pieces(problem.text)


def use_reading(file):
    collection = prepare([read_document(file)])
    assert summary_word("Title", select(collection), collection)


def use_goals(file):
    assert all(read_goals(file))


def use_answers(file):
    for question in read_answers(file).questions:
        texts = list(question.answers.values())
        assert len(segment_answers(texts, "keywords")) == sum(map(len, group_similar(texts))) == len(texts)


CASES = [
    *((use_bank, *file) for file in {"a.csv": BANK, "a.xlsx": workbook(BANK), "a.txt": TYPED}.items()),
    *((use_reading, *file) for file in (LESSONS | {"a.txt": TYPED}).items()),
    *((use_goals, *file) for file in {"a.csv": GOALS, "a.xlsx": workbook(GOALS), "a.txt": TYPED}.items()),
    (use_goals, "a.docx", LESSONS["a.docx"]),
    *((use_answers, *file) for file in {"wide.csv": WIDE, "long.csv": LONG, "a.txt": TYPED}.items()),
    (use_answers, "a.xlsx", workbook(WIDE)),
    (use_answers, "a.zip", zipped({"Ann.txt": TYPED, "Bo 0081.txt": "It sinks."})),
]


def mangled(rng, content):
    """Cut, repeat and add pieces. An archive is mostly damaged inside, or its checksums would stop it all."""
    if content.startswith(b"PK") and rng.random() < 0.8:
        archive = zipfile.ZipFile(BytesIO(content))
        members = {name: archive.read(name) for name in archive.namelist()}
        name = rng.choice([name for name in members if name.endswith(("document.xml", "1.xml", ".txt"))])
        return zipped(members | {name: mangled(rng, members[name])})
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(content) + 1)
        end = start + rng.choice((0, 1, 5, 40))
        pieces = (b"", 2 * content[start:end], rng.choice(SPLINTERS).encode(), rng.randbytes(1))
        content = content[:start] + rng.choice(pieces) + content[end:]
    return content


@pytest.mark.parametrize(
    ("use", "name", "content"), CASES, ids=[f"{use.__name__}-{name}" for use, name, _ in CASES]
)
def test_a_mangled_file_gives_a_result_or_an_input_error(use, name, content):
    rng, content = random.Random(name), content.encode() if isinstance(content, str) else content
    use(File(name, content))
    for _ in range(ROUNDS):
        try:
            use(File(name, mangled(rng, content)))
        except InputError as error:
            assert error.problem


@pytest.mark.parametrize(
    ("use", "name", "frame"),
    [
        (use_bank, "a.txt", "Why?\n{}!"),
        (read_problems, "a.csv", "text,skill\nWhat is it?,{}!"),
        (read_document, "a.txt", "Go.\n{}!"),
        (read_document, "a.md", "Go.\n{}!"),
        (read_document, "a.html", "<h1>{0}!</h1><p>Go. {0}!"),
        (read_goals, "a.txt", "Go\n{}!x"),
        (read_answers, "a.txt", "Go\n{}!"),
        (read_answers, "a.csv", "Name,Q1\nAnn,<p>{}!</p>"),
    ],
)
def test_a_long_run_does_not_hang(use, name, frame):
    """A pattern that goes back over a run of this length takes many times the seconds allowed."""
    for unit in (" ", "\n", "a", "1.", "-", "[1", "<p", "$", "\\(", "![", "&", "\u0301"):
        started = time.process_time()
        with contextlib.suppress(InputError):
            use(File(name, frame.format(unit * (60_000 // len(unit))).encode()))
        assert time.process_time() - started < 5, unit
