"""As `limits`, for those that no one file meets: of a course, its history, an analysis and a guest's shelf.

The times include making the input. `analysis` runs the slowest of these at their limits.
"""

import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import courses, topics
from benchmarks.boundary import Limit, at_and_past, measure
from benchmarks.files import reading_file, skills_file
from eduanalytics import limits, readers
from eduanalytics.course import Course
from eduanalytics.course.records import readings
from eduanalytics.course.storage.shelf import FolderShelf, MemoryShelf
from eduanalytics.course.storage.store import Record
from eduanalytics.readers.files import File
from eduanalytics.skills import Marks, Sitting, assess, build_lattice, estimate_mastery, pool_exams
from eduanalytics.topics import survey_bank

MEGABYTE = 2**20
BLOB = Record[bytes]("benchmark.blob", bytes)


def exam(students, skills):
    right = np.random.default_rng(0).integers(0, 2, (students, len(skills)))
    return Marks.from_frame(pd.DataFrame(right, columns=skills.index), 1), skills


def ratings(count):
    skills = readers.read_skills(File("skills.csv", skills_file(2_002)))
    lattice = build_lattice(skills)
    students = count // len(lattice.parameters)
    return count * (len(assess(exam(students, skills)[0], lattice).percent) == students)


def pooled(students, questions):
    sittings = [exam(students, pd.DataFrame({"Maps": [True] * part})) for part in (100, questions - 100)]
    return pool_exams([Sitting(f"Exam {n}", *sitting) for n, sitting in enumerate(sittings)])[0].earned


def traits(count):
    return 1 + estimate_mastery([exam(30, pd.DataFrame(np.eye(count - 1, dtype=bool)))]).level.shape[1]


def course_words(words):
    course, sizes = Course.new("Readings"), [words // 2 + 100, words - words // 2 - 100]
    for size in sizes:
        readings.add_reading(course, readers.read_document(File("reading.txt", reading_file(size))))
    return sum(sizes)


def on_disk(work):
    def run(size):
        with tempfile.TemporaryDirectory() as folder:
            shelf = FolderShelf(Path(folder))
            with closing(shelf.open(shelf.add(Course.new("Saved")))) as course:
                return work(course, size)

    return run


def fill(course, megabytes):
    """All but the last megabyte, which is left for the file's own pages."""
    for start in range(1, megabytes, 50):
        course.put(BLOB, bytes(min(50, megabytes - start) * MEGABYTE), key=str(start))
    return megabytes


def undoable(course, changes, size):
    """How many of the changes, which each replace so many bytes, can be undone."""
    with course.transaction(None):
        course.put(BLOB, bytes(size))
    for number in range(changes):
        course.put(BLOB, bytes([number + 1]) * size)
    undone = 0
    while course.undoable:
        course.undo()
        undone += 1
    assert course.get(BLOB) == bytes([changes - undone]) * size
    return undone


def guest_courses(count):
    shelf = MemoryShelf()
    return len({shelf.add(courses.course_with_marks(300)) for _ in range(count)})


def guest_megabytes(megabytes):
    shelf = MemoryShelf()
    return fill(shelf.open(shelf.add(Course.new("A guest's"))), megabytes)


AT_AND_PAST = (
    Limit("Ratings", limits.RATINGS, "ratings", None, ratings, step=10_000),
    Limit("All evidence", limits.QUESTIONS, "questions", None, lambda n: pooled(300, n).shape[1]),
    Limit("All evidence", limits.MARKS, "marks", None, lambda n: pooled(n // 200, 200).size, step=200),
    Limit("The estimate", limits.TRAITS, "traits in one exam", None, traits),
    Limit("A course's readings", limits.READING_WORDS, "words", None, course_words),
    Limit("One course", limits.COURSE_BYTES >> 20, "MB", None, on_disk(fill), step=2),
    Limit(
        "The history, made and undone",
        limits.HISTORY_STEPS,
        "changes",
        None,
        on_disk(lambda course, changes: undoable(course, changes, 1_000)),
        is_refused=False,
    ),
    Limit(
        "The history, made and undone",
        limits.HISTORY_BYTES >> 20,
        "MB",
        None,
        on_disk(lambda course, changes: undoable(course, changes, MEGABYTE - 10)),
        is_refused=False,
    ),
    Limit("A guest's courses", limits.GUEST_COURSES, "courses", None, guest_courses),
    Limit("A guest's courses", limits.GUEST_COURSE_BYTES >> 20, "MB", None, guest_megabytes),
)
TOPICS = Limit(
    "Topics", limits.TOPICS, "topics", None, lambda k: survey_bank(topics.invented_bank(2_000)[0], k)
)
CASES = (*AT_AND_PAST, TOPICS)


def run():
    yield from at_and_past(AT_AND_PAST, __name__)
    yield measure(TOPICS, TOPICS.size + 1, "", __name__)
