import io

import docx
import pytest

from eduanalytics import InputError
from eduanalytics.readers import read_outcomes
from eduanalytics.readers.files import File
from eduanalytics.readers.purposes import Purpose, guess_purpose

MAPS, ROCKS = "Read heights from a contour map", "Explain how one rock becomes another"
NAMED = {"Maps": MAPS, "Rocks": ROCKS}


def file(name, text, encoding="utf-8"):
    return File(name, text.encode(encoding))


def word_file(write):
    document, saved = docx.Document(), io.BytesIO()
    write(document)
    document.save(saved)
    return File("geo101.docx", saved.getvalue())


@pytest.mark.parametrize(
    "source",
    [
        file("a.txt", f"Learning outcomes\nMaps: {MAPS}\nRocks: {ROCKS}"),
        file("a.txt", f"Geology 101\r\n\r\nLO1. Maps - {MAPS}\r\n\r\nLO2. Rocks - {ROCKS}\r\n", "utf-16"),
        file(
            "a.md",
            f"# Geology\n## Course objectives\n1. **Maps**: {MAPS}\n2. **Rocks**: {ROCKS}\n## Grading\n- Exam",
        ),
        file("a.csv", f"Code;Name;Outcome\nLO1;Maps;{MAPS}\n\nLO2;Rocks;{ROCKS}\n"),
        file("outcomes.csv", f"Maps,{MAPS}\nRocks,{ROCKS}\n"),
        file("outcomes.csv", f"vendor_guid,title,description\nx1,Maps,<p>{MAPS}</p>\nx2,Rocks,{ROCKS}\n"),
    ],
)
def test_a_list_is_read_however_it_is_laid_out(source):
    assert read_outcomes(source).statements == NAMED
    assert guess_purpose(source).sure is Purpose.OUTCOMES


def test_only_the_outcomes_are_taken_from_a_syllabus():
    def write(document):
        document.add_heading("Geology 101")
        document.add_paragraph("Lectures are on Mondays in the main hall.")
        document.add_paragraph("By the end of this course, you will be able to:")
        for text in (MAPS.lower(), ROCKS):
            document.add_paragraph(text, "List Number")
        document.add_heading("Late work")
        document.add_paragraph("Ask for an extension in good time", "List Bullet")

    assert list(read_outcomes(word_file(write)).statements.values()) == [MAPS, ROCKS]
    assert guess_purpose(word_file(write)).sure is Purpose.OUTCOMES


def test_a_table_in_word():
    def write(document):
        rows = [("No.", "Skill", "Outcome"), ("1", "Maps", MAPS), ("2", "Rocks", ROCKS)]
        for row, texts in zip(document.add_table(3, 3).rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text

    assert read_outcomes(word_file(write)).statements == NAMED


def test_names_are_short_and_distinct():
    text = "Students will be able to apply the chain rule, with care\nApply the chain rule, in reverse too\nLimits"
    assert list(read_outcomes(file("a.txt", text)).statements) == [
        "Chain rule, with care",
        "Chain rule, in reverse",
        "Limits",
    ]


@pytest.mark.parametrize(("text", "message"), [("Goals:\n", "No outcomes"), ("Skill {}\n", "limit of 500")])
def test_too_few_or_too_many_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_outcomes(file("a.txt", "".join(map(text.format, range(501)))))


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("Explain how geologists can learn about a rock's age by counting atoms", "Rock's age"),
        ("Rank the hardness of minerals based on scratches", "Rank the hardness of minerals"),
        ("Describe the fossils found in shale", "Fossils found in shale"),
        ("Explain what happens to buried sediment", "Buried sediment"),
        ("Describe the rock cycle", "Rock cycle"),
        ("Design patterns", "Design patterns"),
    ],
)
def test_a_name_is_the_subject_and_is_not_left_hanging(statement, name):
    assert list(read_outcomes(file("a.txt", statement)).statements) == [name]
