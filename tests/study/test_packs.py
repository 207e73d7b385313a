from functools import cache

import numpy as np
import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.readers import read_document, read_problems
from eduanalytics.study import bank_lattice, gather, make_pack, packs_for_class, skill_coverage, study_pack
from eduanalytics.summaries import Document, Paragraph
from eduanalytics.topics import Bank


@cache
def sample():
    folder = SAMPLES_FOLDER / "earth_science"
    return gather(
        map(read_document, sorted((folder / "readings").iterdir())), read_problems(folder / "problems.csv")
    )


def bank(*rows):
    return Bank(
        tuple(map(str, range(len(rows)))),
        *zip(*[(text, tuple(skills)) for text, skills in rows], strict=True),
    )


def test_each_skill_gets_its_share_of_the_reading():
    pack = make_pack(sample(), ["Graphs", "Maps"], words=120)
    assert {sentence.title for sentence in pack.sentences} == {
        "Reading travel-time graphs",
        "Locating an epicentre on a map",
    }
    assert {"Graphs", "Maps"} <= {skill for problem in pack.problems for skill in problem.skills}


@pytest.mark.parametrize("words", [0, 5, 30, 77, 150, 5000])
def test_the_budget_is_kept_and_never_padded(words):
    pack = make_pack(sample(), ["Graphs", "Units"], words)
    used = sum(len(sentence.text.split()) for sentence in pack.sentences)
    assert min(words, 300) - 25 <= used <= min(words, sample().readings.collection.words / 3)


def test_what_is_missing_is_said():
    pack = make_pack(sample(), ["Rock cycle"])
    assert (pack.sentences, pack.notes) == ((), ("The readings have nothing on Rock cycle.",))
    assert {problem.skills for problem in pack.problems} == {("Rock cycle",)}
    unrelated = make_pack(sample(), ["French verbs"])
    assert (unrelated.sentences, unrelated.problems, len(unrelated.notes)) == ((), (), 2)


def test_a_description_finds_what_a_name_does_not():
    readings = sample().readings.collection
    assert not study_pack("Analytical", readings).sentences
    described = study_pack(
        "Analytical", readings, descriptions={"Analytical": "Reading the slope of a graph"}
    )
    assert {sentence.title for sentence in described.sentences} == {"Reading travel-time graphs"}


def test_a_word_that_only_a_heading_has_is_found():
    paragraphs = (
        Paragraph("The kidney has an outer cortex and an inner medulla.", ("Gross anatomy",)),
        Paragraph("A nephron filters the blood.", ("Microscopic anatomy",)),
    )
    pack = study_pack("Gross anatomy", [Document("a.md", "Kidney", paragraphs)])
    assert [sentence.text for sentence in pack.sentences] == [paragraphs[0].text]


def test_problems_are_varied_and_not_the_exams_own():
    problems = bank(
        ("Convert 5 km to metres.", "U"),
        ("Convert 70 km to metres.", "U"),
        ("<p>Plot the speed in metres per second.</p> Show your work.", "UG"),
        ("Read the slope and give it per year.", "UG"),
        ("Which unit suits <img src='a.png'>?", "U"),
        ("Name a mineral.", "R"),
    )
    pack = study_pack("U + G", problems=problems, exam_texts=["Plot the speed in metres per second"])
    assert [problem.id for problem in pack.problems] == ["3", "0"]


def test_either_part_may_be_left_out_but_not_the_skill():
    assert study_pack("Maps").notes == ()
    assert study_pack("Maps", [], pd.Series(["Draw a map.", None])).problems[0].text == "Draw a map."
    with pytest.raises(InputError, match="needs a skill"):
        study_pack(" ")


def test_students_share_packs():
    packs = packs_for_class(sample(), {"ann": [("Maps",), ("Units",)], "bo": [("Maps",)], "cy": []})
    assert packs["ann"][0] is packs["bo"][0]
    assert (packs["ann"][1].label, packs["cy"]) == ("Units", ())


def test_coverage_counts_each_part_that_the_course_has():
    exam = pd.DataFrame({"Maps": [True, True], "Rock cycle": [True, False]})
    table = skill_coverage(["Maps", "Rock cycle", "Units"], [exam, exam], sample())
    assert table["questions"].tolist() == [4, 2, 0]
    assert table["problems"].tolist() == [
        sum(name in tags for tags in sample().problems.bank.skills) for name in table.index
    ]
    assert (table["passages"] > 0).tolist() == [True, False, True]
    assert list(skill_coverage(["Maps"], [exam], gather())) == ["questions"]


@pytest.mark.parametrize("seed", range(5))
def test_a_banks_lattice_counts_what_brute_force_counts(seed):
    rng = np.random.default_rng(seed)
    tags = [list(rng.permutation(list("ABCDE"))[: rng.integers(3)]) for _ in range(30)]
    found = bank_lattice(bank(*[("", skills) for skills in tags]), [pd.DataFrame(True, ["Q1"], list("ABC"))])
    expected = [
        sum(set(c.skills) <= set(skills) for skills in tags if skills) for c in found.lattice.concepts
    ]
    assert list(found.problems) == expected
    assert found.lacking[-1] == "A + B + C"


@pytest.mark.parametrize("book", ["anatomy", "astronomy"])
def test_a_sections_title_finds_that_section_in_a_whole_book(shared_data, book):
    documents = [read_document(path) for path in sorted((shared_data / "summaries" / book).glob("*/*.html"))]
    materials = gather(documents)
    titles = [document.title for document in documents if not document.name.startswith("00")][::4]
    sources = [
        sentence.title == title for title in titles for sentence in make_pack(materials, [title]).sentences
    ]
    assert np.mean(sources) > 0.85
    assert len(sources) > 4 * len(titles)
    for unrelated in ("Contract law", "Object oriented programming", "Medieval poetry"):
        assert not make_pack(materials, [unrelated]).sentences


def test_instructions_do_not_make_a_problem_new_and_clicks_are_avoided():
    problems = bank(
        ("Find the slope. Click Submit when you are ready. You have 2 attempts left.", "G"),
        ("Find the slope. Show your work.", "G"),
    )
    assert [problem.id for problem in study_pack("G", problems=problems).problems] == ["1"]


@pytest.mark.parametrize("skill", ["Prismen", "Prisma", "Volumen von Prismen"])
def test_a_german_skill_finds_the_reading_and_the_problem_on_it(skill):
    text = (
        "Die Prismen sind Körper mit zwei gleichen Flächen. Bei den Prismen ist das Volumen leicht zu finden."
    )
    reading = Document("a.md", "Prismen", (Paragraph(text, ("Prismen",)),))
    problems = ["Wie groß ist das Volumen der Prismen?", "Wie lang ist der Umfang von dem Kreis?"]
    pack = study_pack(skill, [reading], problems)
    assert pack.sentences
    assert [problem.text for problem in pack.problems] == problems[:1]
