import io
import random
import zipfile

import pytest

from eduanalytics import InputError
from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.readers.files import File, load
from eduanalytics.readers.purposes import Purpose, among_others, guess_purpose
from tests.readers.sheets import export
from tests.readers.test_outcomes import MAPS, ROCKS, file, word_file

MARKS, SKILLS, PAPER, OUTCOMES, ANSWERS, PROBLEMS, READINGS, GOALS, COURSE = Purpose
SAMPLE = SAMPLES_FOLDER / "earth_science"
QUESTIONS = "1. Why do the plates move about?\n2. What is magma made of?"
ESSAY = "The slab is cold. It sinks into the mantle."


def zipped(*paths):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for path in paths:
            archive.writestr(path, ESSAY)
    return File("a.zip", saved.getvalue())


@pytest.mark.parametrize(
    ("name", "purposes"),
    [
        ("midterm.csv", {MARKS}),
        ("review_test.csv", {MARKS}),
        ("midterm_skills.csv", {SKILLS}),
        ("review_test_skills.csv", {SKILLS}),
        ("review_test_paper.docx", {PAPER, PROBLEMS}),
        ("answers.csv", {ANSWERS}),
        ("problems.csv", {PROBLEMS}),
        ("readings/4_seismic_waves.md", {READINGS}),
    ],
)
def test_the_samples_are_told_without_their_names(name, purposes):
    source = load(SAMPLE / name)
    assert set(guess_purpose(File(f"a{source.suffix}", source.content)).purposes) == purposes


@pytest.mark.parametrize(
    ("source", "purposes"),
    [
        (file("a.txt", "Which floats? {=pumice ~basalt}"), {PAPER, PROBLEMS}),
        (file("quiz_bank.txt", QUESTIONS), {PROBLEMS}),
        (file("a.csv", "No,Question\n1,Why do the plates move?\n2,What is magma?"), {PAPER, PROBLEMS}),
        (file("midterm.txt", f"1. {MAPS}.\n2. {ROCKS}."), {PAPER}),
        (file("a.txt", f"1. {MAPS}.\n2. {ROCKS}."), {OUTCOMES, PAPER, GOALS}),
        (file("a.csv", "Question,Text,Skills\nQ1,Why do the plates move about?,Plates"), {SKILLS}),
        (file("outcomes.csv", f"Question,Outcome\nQ1,{MAPS}\nQ2,{ROCKS}"), {SKILLS}),
        (file("a.txt", "Q1: Maps, Units\nQ2: Rocks"), {SKILLS}),
        (file("a.csv", ",a,b\nfox,1,0\nowl,1,1"), {MARKS, SKILLS}),
        (file("a.csv", "Name,Q1: Why?\nAnn Ash,It is cold.\nBo Birch,It sinks."), {ANSWERS}),
        (file("the-neurological-exam.md", f"# Exams\n\n{ESSAY * 60}"), {PAPER, PROBLEMS, READINGS}),
        (file("Ann Ash.txt", ESSAY), {READINGS, ANSWERS}),
        (file("ashann_4101_99001_essay.txt", ESSAY), {ANSWERS}),
        (file("ashann_4101_99001_data.csv", "Name,Q1,Q2\nAnn,1,4\nBo,0,3"), {ANSWERS, MARKS}),
        (zipped("Ann Ash/essay.txt", "Bo Birch/essay.txt"), {ANSWERS}),
        (File("a", b"SQLite format 3\0"), {COURSE}),
    ],
)
def test_what_a_file_is_or_may_be(source, purposes):
    assert set(guess_purpose(source).purposes) == purposes


def test_a_word_paper_of_few_words_is_not_taken_for_a_table():
    def write(document):
        for text in ("Solve 2x = 6", "Expand (x + 1)^2"):
            document.add_paragraph(text, "List Number")

    assert PAPER in guess_purpose(word_file(write)).purposes


def test_an_export_is_marks_or_answers_by_what_it_holds():
    assert guess_purpose(load(export("moodle_grades"))).sure is MARKS
    assert guess_purpose(load(export("moodle_responses"))).sure is ANSWERS


@pytest.mark.parametrize(
    ("content", "message"), [(b"", "empty"), (b"\x89PNG", "a picture"), (b"%PDF-1.7 cut short", "damaged")]
)
def test_what_no_reader_takes_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        guess_purpose(File("a", content))


@pytest.mark.parametrize("seed", range(3))
def test_only_the_opening_of_a_long_table_is_read_wherever_it_is_cut(seed):
    lengths = random.Random(seed).choices(range(1, 60), k=600)
    rows = [f'S{10_000 + n},"{f"{ESSAY}{chr(10)}" * length}"' for n, length in enumerate(lengths)]
    text = "\n".join(["Student,Answer", *rows, 'S1,"never closed'])
    assert guess_purpose(file("a.csv", text, "utf-16" if seed else "utf-8")).sure is ANSWERS


def test_the_rest_of_a_drop_settles_a_paper_and_goals():
    paper, marks = guess_purpose(file("a.txt", QUESTIONS)), guess_purpose(load(SAMPLE / "quiz1.csv"))
    goals, reading = (
        guess_purpose(load(SAMPLE / name)) for name in ("goals.txt", "readings/4_seismic_waves.md")
    )
    assert [among_others([paper], sizes)[0].sure for sizes in ([], [2], [9])] == [None, PAPER, None]
    assert [one.sure for one in among_others([paper, marks, goals])] == [PAPER, MARKS, OUTCOMES]
    assert [one.sure for one in among_others([goals, reading])] == [GOALS, READINGS]
    assert [one.sure for one in among_others([paper, paper, marks])] == [None, None, MARKS]
