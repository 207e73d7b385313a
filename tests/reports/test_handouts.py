import io
import re
import zipfile
from dataclasses import replace

import lxml.html
import numpy as np
import openpyxl
import pandas as pd
import pytest

from eduanalytics import charts
from eduanalytics.reports import workbook
from eduanalytics.reports.class_report import class_report
from eduanalytics.reports.section_lists import section_lists
from eduanalytics.reports.student_sheets import sheets_to_print, student_sheets
from eduanalytics.reports.workbook import class_workbook
from eduanalytics.skills import Marks, Thresholds, assess, build_lattice, find_blind_spots
from tests.skills.simulated_classes import paired_design, profile_of, simulate

MARKUP = '<img src="x"> {{ 7 * 7 }}'
NAMES = ["=1+1", "+Bo", "-Cy", "@Di", "{=A1}", MARKUP]


@pytest.fixture
def profile():
    design = paired_design()
    return assess(simulate(np.random.default_rng(0), design, 30), build_lattice(design), Thresholds(good=80))


@pytest.fixture
def awkward():
    ids = [f"00{number}" for number in range(6)]
    marks = Marks.from_frame(
        pd.DataFrame({"=Q1": [-0.5, 0, 0, 0, 1, 0], MARKUP: [0, 1, None, 0, 1, 0]}, ids), 1
    )
    marks = replace(marks, students=marks.students.assign(name=NAMES, section=["../A", MARKUP] * 3))
    skills = pd.DataFrame({"=Skill": [True, False], MARKUP: [False, True]}, marks.earned.columns)
    return assess(marks, build_lattice(skills))


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}


def opened(content):
    return openpyxl.load_workbook(io.BytesIO(content))


def words(page):
    return " ".join(lxml.html.fromstring(page).body.itertext())


def test_the_workbook_has_the_ratings_in_colour_and_their_settings(profile):
    book = opened(class_workbook(profile, "Quiz", ["Q99"]))
    header, *rows = book["Ratings"].iter_rows(min_col=5)
    colours = {"good": charts.GOOD, "average": charts.AVERAGE, "weak": charts.WEAK}
    assert [cell.value for cell in header] == profile.labels.tolist()
    assert [[cell.value for cell in row] for row in rows] == profile.ratings.to_numpy().tolist()
    assert [[cell.font.bold for cell in row] for row in rows] == profile.firm.to_numpy().tolist()
    assert all(f"#{cell.fill.fgColor.rgb[2:].lower()}" == colours[cell.value] for row in rows for cell in row)
    settings = dict(book["Settings"].values)
    assert (settings["Good: at least (%)"], settings["Questions left out"]) == (80, "Q99")


def test_text_stays_text_and_negative_marks_stay_numbers(awkward):
    book = opened(class_workbook(awkward, "=Quiz"))
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n"}
    assert [cell.value for cell in book["Ratings"]["A"][1:]] == NAMES
    assert [cell.value for cell in book["Marks"][2]][:4] == ["=1+1", "000", "../A", -0.5]
    listed = unzipped(section_lists(awkward, "Quiz"))["A.csv"]
    assert "'=1+1,000,../A,-25.0" in listed


def test_a_workbook_too_large_says_what_it_lacks(profile, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_CELLS", 30 * 5)
    book = opened(class_workbook(profile, "Quiz"))
    assert [cell.value for cell in book["Ratings"][1]][4:8] == list("ABCD")
    notes = " ".join(str(value) for _, value in book["Settings"].values)
    assert "5 of 10 skill sets" in notes
    assert "no sheet of marks" in notes


def test_pages_are_self_contained_and_show_markup_as_text(awkward):
    extras = MARKUP
    files = unzipped(student_sheets(awkward, MARKUP, lambda _: extras)) | unzipped(
        section_lists(awkward, MARKUP)
    )
    assert not any("/" in name for name in files)
    pages = [page for name, page in files.items() if name.endswith(".html")]
    blind_spots = find_blind_spots(pd.DataFrame({MARKUP: [True]}))
    for page in (*pages, class_report(awkward, MARKUP, blind_spots).decode()):
        assert not lxml.html.fromstring(page).xpath("//script | //img | //link | //*[@src or @href]")
        assert "url(" not in page
        assert MARKUP in words(page)


def test_a_sheet_depends_on_nobody_elses_marks(profile):
    marks = profile.marks
    earned = 1 - marks.earned
    earned.iloc[3] = marks.earned.iloc[3]
    other = assess(replace(marks, earned=earned), profile.lattice, profile.thresholds)
    sheets, others = (unzipped(student_sheets(p, "Quiz")) for p in (profile, other))
    assert len(sheets) == 30
    assert [name for name in sheets if sheets[name] == others[name]] == ["Learner 3 S000003.html"]
    assert set(re.findall(r"Learner \d+|S0\d+", sheets["Learner 3 S000003.html"])) == {"Learner 3", "S000003"}


def test_a_sheet_names_the_missed_questions_and_takes_extra_sections():
    profile = profile_of({"Ann": [0, 0, None, 1, 0, 1], "Bo": [1] * 6}, "AAAAAB")

    def extras(summary):
        return " ".join(f"Read about {step.skill_set}" for step in summary.next_steps)

    sheets = {name: words(page) for name, page in unzipped(student_sheets(profile, "Quiz", extras)).items()}
    assert "1 of 4 questions. Look again at Q1, Q2 and Q5." in sheets["Ann.html"]
    assert "Read about A" in sheets["Ann.html"]
    assert "Read about" not in sheets["Bo.html"]


def test_each_list_holds_its_own_section(profile):
    files = unzipped(section_lists(profile, "Quiz"))
    assert len(files) == 6
    for name in ("Section 2.csv", "Section 2 to print.html"):
        assert set(re.findall(r"S0\d+", files[name])) == {f"S{number:06}" for number in range(1, 30, 3)}


@pytest.mark.parametrize("make", [class_workbook, student_sheets, sheets_to_print, section_lists])
def test_progress_rises_to_one(profile, make):
    seen = []
    make(profile, "Quiz", progress=lambda done, stage: seen.append(done))
    assert len(seen) > 2
    assert seen == sorted(seen)
    assert seen[-1] == 1


@pytest.mark.parametrize(
    "rows", [[[1, 0, 1]], [[1, 1, 1]] * 6, [[1, None, 0], [None, 1, 1], [0, 0, None]], [[None] * 3] * 2]
)
def test_too_little_data_never_shows_nan(rows):
    profile = profile_of(rows, ["A", "B", "AB"])
    report = words(class_report(profile, "Quiz"))
    pages = [
        report,
        words(sheets_to_print(profile, "Quiz")),
        *unzipped(section_lists(profile, "Quiz")).values(),
    ]
    cells = [
        str(value)
        for sheet in opened(class_workbook(profile, "Quiz"))
        for row in sheet.values
        for value in row
        if value
    ]
    assert "Not enough data" in report
    assert not re.search(r"\b(nan|NaN|None|inf)\b|#NUM", " ".join(pages + cells))
