"""Sheets are really printed, since only a browser knows where its sides of paper end."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pypdfium2
import pytest

from eduanalytics.answers import Comment, Excerpt, Grading, Question
from eduanalytics.course.records import answers, bank, feedback
from eduanalytics.course.records.packs import save_packs
from eduanalytics.reports.feedback import feedback_page
from eduanalytics.reports.student_sheets import sheets_to_print
from eduanalytics.skills import assess, build_lattice
from eduanalytics.workspace import Workspace, packs, samples
from tests.skills.simulated_classes import random_design, simulate

pytestmark = pytest.mark.parametrize("paper", ["A4", "Letter"])


def printed(tab, content, paper):
    """The text of each side, without its spaces."""
    tab.set_content(content.decode())
    sides = pypdfium2.PdfDocument(tab.pdf(format=paper))
    return ["".join(side.get_textpage().get_text_range().split()) for side in sides]


def owners(sides, names):
    """The one student who is named on each side. A side with nothing on it goes with the next."""
    pattern = re.compile("|".join(re.escape(name.replace(" ", "")) for name in names))
    named = [set(pattern.findall(side or after)) for side, after in pairwise([*sides, ""])]
    assert {len(found) for found in named} == {1}
    return [found.pop() for found in named]


@pytest.fixture(scope="module")
def sample():
    """With feedback and packs, so that some sheets run to a third side."""
    course = samples.earth_science().copy()
    for question_id in answers.list_questions(course):
        texts = answers.load_question(course, question_id).answers
        excerpts = [Excerpt(student, 0, len(text), text) for student, text in texts.items() if text.strip()]
        feedback.give(course, question_id, excerpts, Comment("Say why. " * 20, 1))
    save_packs(course, packs.unapproved(Workspace(course)))
    return Workspace(course)


def test_each_of_the_samples_students_has_paper_of_their_own(tab, sample, paper):
    students = sample.marks("Final").students
    names = students["name"] + "·" + students["id"]
    sides = owners(printed(tab, sample.handout("sheets to print", "Final").make(), paper), names)
    assert sides[::2] == sides[1::2]
    assert len(set(sides)) == 121
    assert {2, 4} <= set(Counter(sides).values())


def test_a_packs_answers_have_a_side_of_their_own(tab, paper):
    course = samples.earth_science().copy()
    problems = course.get(bank.BANK)
    course.put(bank.BANK, replace(problems, answers=("Worked out." * 3,) * len(problems)))
    workspace = Workspace(course)
    save_packs(course, packs.unapproved(workspace))
    students = workspace.marks("Final").students[:25]
    sides = printed(
        tab, workspace.handout("sheets to print", "Final", students=list(students.index)).make(), paper
    )
    named = owners(sides, students["name"] + "·" + students["id"])
    assert named[::2] == named[1::2]
    answered = [side for side in sides if "Workedout" in side]
    assert len(answered) > 10
    assert not any("Practise" in side for side in answered)


@pytest.mark.parametrize("knows_heights", [True, False])
def test_feedback_of_any_length_starts_on_new_paper(tab, paper, knows_heights):
    texts = {
        f"Pupil{n}x": "\n".join(f"Line {n}.{k}; of an answer" for k in range(30 + 3 * n)) for n in range(50)
    }
    grading, students = (
        Grading(Question("Q1", texts), {}, []),
        pd.DataFrame({"name": list(texts), "id": ""}, texts),
    )
    page = feedback_page(
        "Geology", students, {student: [grading.marked_answer(student)] for student in texts}
    )
    sides = printed(tab, page if knows_heights else page.replace(b"calc-size", b"unknown"), paper)
    named = owners(sides, texts)
    assert named[::2] == named[1::2]
    lines = {
        (owner, *line)
        for owner, side in zip(named, sides, strict=True)
        for line in re.findall(r"Line(\d+)\.(\d+);", side)
    }
    assert lines == {(f"Pupil{n}x", str(n), str(k)) for n in range(50) for k in range(30 + 3 * n)}


def test_headings_kept_with_their_text_never_push_a_sheet_onto_the_next(tab, paper):
    rng, marked = np.random.default_rng(0), {}
    for name in (f"Pupil{n}x" for n in range(30)):
        texts = (
            f"{name} wrote\n" * rng.integers(1, 6) for _ in range(rng.integers(5, 30) if marked else 120)
        )
        questions = (Question("Q", {name: text}, "Why is it so? " * 12) for text in texts)
        marked[name] = [Grading(question, {}, []).marked_answer(name) for question in questions]
    page = feedback_page("Geology", pd.DataFrame({"name": list(marked), "id": ""}, marked), marked)
    named = owners(printed(tab, page, paper), marked)
    assert named[::2] == named[1::2]


@pytest.mark.parametrize(
    ("questions", "skills", "density"), [(30, 6, 0.1), (60, 10, 0.02), (60, 15, 0.1), (200, 40, 0.02)]
)
def test_results_fit_the_front_of_one_sheet(tab, questions, skills, density, paper):
    rng = np.random.default_rng(0)
    design = random_design(rng, questions, skills, density).add_suffix(
        " with a name as long as an outcome", axis=1
    )
    design = design.rename(index=lambda label: f"Question {label}")
    profile = assess(simulate(rng, design, students=8, harder=1.0), build_lattice(design))
    backs = printed(tab, sheets_to_print(profile, "Quiz"), paper)[1::2]
    assert backs == [f"Learner{number}·S{number:06}" for number in range(8)]
    assert len(printed(tab, sheets_to_print(profile, "Quiz", students=["S000003"]), paper)) == 1
