"""Invented courses of any size, saved where a server will open them."""

import io

import numpy as np
import pandas as pd

from benchmarks.answers import answers
from benchmarks.decisions import DESIGN
from benchmarks.summaries import pages, read
from benchmarks.topics import invented_bank
from eduanalytics.course import Course
from eduanalytics.course.records import bank, exams, readings
from eduanalytics.course.records.answers import add_answers
from eduanalytics.course.storage.shelf import FolderShelf
from eduanalytics.readers import read_answers
from eduanalytics.topics import Bank
from tests.skills.simulated_classes import simulate


def course_with_marks(students, design=DESIGN, exam_names=("Midterm", "Final")):
    course = Course.new(f"{students:,} invented students")
    for seed, name in enumerate(exam_names):
        marks = simulate(np.random.default_rng(seed), design, students)
        exams.set_skill_table(course, exams.add_exam(course, name, marks), design)
    return course


def add_bank(course, problems):
    """Half of the problems are tagged, with the exams' skills."""
    texts, skills = invented_bank(problems, DESIGN.shape[1])
    names = dict(zip(sorted(set(skills)), DESIGN.columns, strict=True))
    tags = tuple((names[skill],) * (row % 2) for row, skill in enumerate(skills))
    bank.set_bank(course, Bank(tuple(map(str, range(problems))), tuple(texts), tags))


def add_readings(course, words):
    documents = read(pages(words))
    for document in documents:
        readings.add_reading(course, document)
    readings.set_goals(course, [f"Explain {document.title}" for document in documents[:5]])


def add_written_answers(course, students):
    ids = [f"S{number:06}" for number in range(students)]
    table = pd.DataFrame({"ID": ids, "Q51: Why? (4 pts)": answers(students, 4)})
    add_answers(course, read_answers(io.BytesIO(table.to_csv(index=False).encode())))


def shelve(course, home):
    """Save a course as the one that a server on `home` opens, and return its id."""
    shelf = FolderShelf(home)
    course_id = shelf.add(course)
    shelf.set_preference("last-course", course_id)
    return course_id
