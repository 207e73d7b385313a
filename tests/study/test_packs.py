from functools import cache

import numpy as np
import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.readers import read_document, read_problems
from eduanalytics.study import (
    bank_lattice,
    gather,
    link_questions,
    make_pack,
    packs_for_class,
    skill_coverage,
    study_pack,
)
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


def reading(*paragraphs, title="Geology"):
    return Document("a.txt", title, tuple(Paragraph(p) if isinstance(p, str) else p for p in paragraphs))


@pytest.fixture(params=["sentence_model", "no_model"])
def either_way(request):
    request.getfixturevalue(request.param)
    return {"sentence_model": "meaning", "no_model": "no model"}[request.param]


def test_a_passage_is_whole_and_holds_nothing_that_fails_on_paper(either_way):
    taught = "A fault is a crack along which rock has slipped. It may run for many kilometres."
    pack = study_pack(
        "Faults",
        [
            reading(
                Paragraph("Faults and their kinds are the subject of the week.", ("Objectives",)),
                f"{taught} Why does a fault slip? This makes the fault dangerous to live on.",
                "The slip rate of the fault is [formula] in each year.",
                "You may select more than one kind of fault in the Canvas quiz.",
                "Define a normal fault and a reverse fault in your own words.",
                "The answer turns out to be 206 faults in the whole region.",
                "Something similar happens in a fault under the sea.",
            )
        ],
    )
    assert [(passage.text, passage.place) for passage in pack.passages] == [(taught, "Geology, paragraph 2")]
    assert pack.basis == either_way


@pytest.mark.parametrize(("asked", "written"), [("HR", "H–R"), ("H-R", "HR")])
def test_initials_are_found_however_they_are_written(either_way, asked, written):
    title = f"The {written} Diagram"
    plot = Paragraph("Stars are plotted by their temperature and their luminosity.", (title,))
    documents = [reading(plot, title=title), reading("A comet is a ball of ice and dust.")]
    assert [s.title for s in study_pack(f"{asked} diagram", documents).sentences] == [title]


def test_meaning_and_questions_find_what_the_words_of_a_name_do_not(sentence_model):
    documents = [
        reading("An earthquake is a sudden shaking of the ground.", title="Shaking"),
        reading("Basalt is a dark rock that forms when lava cools.", title="Rocks"),
    ]
    assert [s.title for s in study_pack("Seismic tremors", documents).sentences] == ["Shaking"]
    assert not study_pack("LO3", documents).sentences
    asked = {"LO3": ["Which rock forms from cooling lava?"]}
    assert [s.title for s in study_pack("LO3", documents, questions=asked).sentences] == ["Rocks"]


def test_an_untagged_problem_is_on_the_courses_subject_or_is_not_offered(sentence_model):
    problems = [
        "Blood is accelerated from rest over a distance of 2 cm by the heart. How long does it take?",
        "A truck drives a distance of 30 km to the market. What is its speed?",
        "The S wave arrives 40 seconds after the P wave. What is the distance to the epicentre?",
    ]
    assert len(study_pack("Distances", problems=problems).problems) > 1
    pack = study_pack("Distances", sample().readings.collection, problems)
    assert [problem.text for problem in pack.problems] == problems[2:]


def test_a_problem_on_the_subject_needs_no_reading_of_its_own(sentence_model, shared_data):
    chapter = shared_data / "summaries" / "astronomy" / "15-the-sun-a-garden-variety-star"
    problems = [
        "How is the distance to a nearby star found from its parallax?",
        "Why can astronomers use Cepheid variable stars to find the distances of galaxies?",
        "Blood is accelerated from rest over a distance of 2 cm by the heart. How long does it take?",
        "A truck drives a distance of 30 km to the market. What is its speed?",
        "How long does sunlight take to travel the distance from the Sun to Neptune?",
    ]
    pack = study_pack("Distances", list(map(read_document, sorted(chapter.glob("*.html")))), problems)
    assert sorted(problem.id for problem in pack.problems) == ["1", "2", "5"]


def test_problems_are_whole_and_bring_their_answers(either_way):
    texts = (
        "The answer is a parsec of 206,265 AU.",
        "A parsec is about three light years long.",
        "Convert your result from the previous problem to a parsec.",
        "How far is a parsec, in the figure below?",
        "How many light years make a parsec?",
    )
    problems = Bank(tuple("abcde"), texts, ((),) * 5, answers=("",) * 4 + ("3.26",))
    pack = study_pack("Parsec", problems=problems)
    assert ([problem.id for problem in pack.problems], pack.answers) == (["e"], ("3.26",))


def test_each_question_is_linked_to_where_it_is_taught(sentence_model):
    texts = {"Q1": "Why can S waves not cross a liquid?", "Q2": "Who wrote Emma?"}
    places = link_questions(sample(), texts, {"Q3": ["Maps"], "Q4": ["Rock cycle"]})["place"]
    assert {question: place.split(",")[0] for question, place in places.items()} == {
        "Q1": "Seismic waves",
        "Q3": "Locating an epicentre on a map",
    }


def test_a_question_that_the_readings_only_come_near_has_no_link(sentence_model):
    texts = {
        "Q1": "What do closely spaced contours on a map show?",
        "Q2": "Where is the slope steepest on the contour map?",
        "Q3": "What do large crystals in an igneous rock show?\nA. It erupted\nB. It cooled slowly",
        "Q4": "Which line has a latitude of zero degrees?\nA. The equator\nB. The date line",
    }
    links = link_questions(sample(), texts, {"Q1": ["Maps"], "Q2": ["Maps"], "Q4": ["Maps"]})
    assert links.index.tolist() == ["Q4"]
    assert "Latitude is the angle" in links.at["Q4", "passage"]


def test_a_term_is_not_taught_where_only_its_words_are():
    texts = (
        "In the urea cycle, ammonium is combined with carbon dioxide, resulting in urea and water.",
        "The urea cycle is a set of reactions in the liver that keeps ammonium from building up in the blood.",
    )
    materials = gather([Document("a.txt", "Proteins", tuple(map(Paragraph, texts)))])
    assert make_pack(materials, ["Describe the urea cycle"]).passages
    assert not make_pack(materials, ["Describe the water cycle"]).passages


def test_a_word_of_the_whole_bank_does_not_make_its_problems_practise_a_skill(sentence_model):
    kinds = "red blue hot cool giant dwarf young old massive nearby".split()
    asked = "mass radius age colour temperature distance density composition speed lifetime".split()
    others = [
        text.format(what, kind)
        for text in ("What is the {} of {} stars?", "How do astronomers find the {} of {} stars?")
        for what in asked
        for kind in kinds
    ]
    own = ["Why do variable stars pulsate?", "How does a variable star's brightness change with time?"]
    found = np.flatnonzero(gather(problems=own + others).practice_on("Variable stars"))
    assert found[:2].tolist() == [0, 1]
    assert len(found) < 10
