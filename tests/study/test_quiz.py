from collections import Counter

import numpy as np
import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.skills import Marks, assess, build_lattice
from eduanalytics.study import QuizQuestion, draw_quiz, gather, weak_skills
from eduanalytics.topics import Bank


def bank_of(sizes):
    """Problems that share no word but the first."""
    skills = [skill for skill, size in sizes.items() for _ in range(size)]
    texts = [f"Name {skill}{'x' * row} {'y' * (row + 3)}." for row, skill in enumerate(skills)]
    return Bank(tuple(map(str, range(len(texts)))), tuple(texts), tuple((skill,) for skill in skills))


@pytest.mark.parametrize("seed", range(10))
def test_a_quiz_is_as_even_as_the_bank_allows(seed):
    rng = np.random.default_rng(seed)
    sizes, size = dict(zip("PQRS", rng.integers(1, 7, 4).tolist(), strict=True)), int(rng.integers(1, 16))
    questions = draw_quiz(gather(problems=bank_of(sizes)), list(sizes), size).questions
    counts = Counter(question.skills[0] for question in questions)
    assert len(set(questions)) == len(questions) == min(size, sum(sizes.values()))
    assert all(
        counts[skill] in (sizes[skill], max(counts.values()), max(counts.values()) - 1) for skill in sizes
    )


def test_an_exams_problem_is_never_drawn_and_a_practised_one_last():
    bank = bank_of({"P": 3})
    materials = gather(problems=bank, exam_texts=[bank.texts[0]])
    for practised, order in ((1, ["2", "1"]), (2, ["1", "2"])):
        quiz = draw_quiz(materials, ["P"], 3, practised=[bank.texts[practised]])
        assert [question.source for question in quiz.questions] == order


def test_what_cannot_be_drawn_is_refused(no_model):
    materials = gather(problems=bank_of({"P": 3}))
    with pytest.raises(InputError, match="no new problem on Verbs"):
        draw_quiz(materials, ["Verbs"])
    with pytest.raises(InputError, match="from 1 to 50"):
        draw_quiz(materials, ["P"], 51)


def test_weak_skills_are_those_of_the_students_asked_about():
    marks = Marks.from_frame(
        pd.DataFrame({"Q1": [1, 0], "Q2": [0, 0], "Q3": [1, 1]}, ["ann", "bo"]), possible=1
    )
    profile = assess(
        marks, build_lattice(pd.DataFrame(np.eye(3, dtype=bool), marks.earned.columns, list("PQR")))
    )
    assert list(weak_skills(profile).items()) == [("Q", 0), ("P", 50)]
    assert list(weak_skills(profile, ["ann"])) == ["Q"]


@pytest.mark.parametrize(
    ("text", "answer", "right"),
    [
        ("Which?\nA. Basalt\nB. Pumice", "B. Pumice\nIf A: Too dense", (1,)),
        ("Which?\n(a) Basalt\n(b) Pumice\n(c) Ice", "b, c", (1, 2)),
        ("Which?\nA. Basalt\nB. Pumice", "pumice", (1,)),
        ("<p>Which?</p><p>A. Basalt</p><p>B. Pumice</p>", "A", (0,)),
        ("Which vitamin?\nA. B\nB. A", "A. B", (0,)),
        ("Which?\nA Basalt\nB Pumice", "Pumice", (1,)),
        ("Which?\nA: Basalt\nB: Pumice", "B: Pumice", (1,)),
        ("Which?\nA - Basalt\nB - Pumice", "basalt", (0,)),
        ("Which?\n[a] Basalt\n[b] Pumice", "b", (1,)),
        ("Which?\nA A lake\nB A river", "A river", (1,)),
        ("Two trains leave.\nA goes north.\nB goes south.", "12 km", None),
        ("Which?\nA. Basalt\nB. Pumice", "", None),
        ("Which?\nA. Basalt\nB. Pumice", "D", None),
        ("A rock falls.\n(a) How far?\n(b) How fast?", "(a) 3 m\n(b) 2 m/s", None),
        ("Match.\n1. Lava\n2. Magma\nA. In\nB. Out", "Lava → Out\nMagma → In", None),
    ],
)
def test_only_options_with_a_key_are_multiple_choice(text, answer, right):
    choices = QuizQuestion(text, answer).choices
    assert (choices and choices.right) == right
