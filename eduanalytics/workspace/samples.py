"""The sample courses, read from the files in data/ as if an instructor had uploaded them."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, Self

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course.records.exams import (
    DATES,
    EXAM_NAMES,
    MARKS,
    set_question_text,
    set_skill_table,
)
from eduanalytics.course.records.roster import enrol_many
from eduanalytics.course.storage.store import Course, Record, T
from eduanalytics.readers import read_marks
from eduanalytics.readers.skills.tables import find_skills
from eduanalytics.readers.tables.book import Book

# Modules of this package with a `load_folder(course, folder)`, whose records are named after them.
_TEXT_PARTS = ("bank", "readings", "answers", "meaning")
_LATE_PARTS = ("quizzes", *_TEXT_PARTS)
# This exam shows what marks alone give, and is there to be tagged.
_UNTAGGED = "review_test"
_QUIZZES = {f"quiz{number}": f"Quiz {number}" for number in range(1, 7)}
_DATES = {
    "quiz1": "2026-09-11",
    "quiz2": "2026-09-25",
    "quiz3": "2026-10-09",
    "midterm": "2026-10-21",
    "quiz4": "2026-11-06",
    "quiz5": "2026-11-20",
    "quiz6": "2026-12-04",
    _UNTAGGED: "2026-12-09",
    "final": "2026-12-16",
}


class SampleCourse(Course):
    """A read-only course whose text parts and quizzes are read when first used, so that it opens quickly."""

    _folder: Path
    _unread: tuple[str, ...] = ()

    @classmethod
    def read(cls, name: str, folder: Path, exams: Mapping[str, str], parts: tuple[str, ...] = ()) -> Self:
        """`exams` has each exam's name by the stem of its files."""
        course = cls.new(name)
        with course.transaction():
            for stem, exam_name in exams.items():
                course.put(EXAM_NAMES, exam_name, key=stem)
                if stem in _DATES:
                    course.put(DATES, _DATES[stem], key=stem)
            _read_exams(course, folder, [stem for stem in exams if stem not in _QUIZZES])
        course.erase_history()
        course._folder, course._unread, course.read_only = folder, parts, True
        return course

    def items(self, record: Record[T], *, owner: str = "") -> Mapping[str, T]:
        self._read_part("quizzes" if owner in _QUIZZES else record.name.partition(".")[0])
        return super().items(record, owner=owner)

    def copy(self, only: Iterable[str] = ("",)) -> Course:
        for part in self._unread:
            self._read_part(part)
        return super().copy(only)

    def _read_part(self, part: str) -> None:
        if part not in _LATE_PARTS:
            return
        # Imported outside the lock: it can take a second, and other visitors share this course.
        load: Any = (
            _read_exams
            if part == "quizzes"
            else import_module(f"eduanalytics.course.records.{part}").load_folder
        )
        with self._lock:
            if part in self._unread:
                self._unread = tuple(other for other in self._unread if other != part)
                with self.transaction(""):
                    load(self, self._folder)


def _read_exams(course: Course, folder: Path, stems: Iterable[str] = _QUIZZES) -> None:
    """Students are enrolled together, since linking them after each exam would slow the launch."""
    students = {}
    for stem in stems:
        marks, reading = read_marks(folder / f"{stem}.csv"), find_skills(Book(folder / f"{stem}_skills.csv"))
        course.put(MARKS, marks, owner=stem)
        students[stem] = marks.students
        if stem != _UNTAGGED:
            set_skill_table(course, stem, reading.skills)
        for question, text in reading.texts.items():
            set_question_text(course, stem, question, text)
    enrol_many(course, {stem: (rows, {}) for stem, rows in students.items()})


def earth_science() -> Course:
    """An invented introductory course with every part."""
    exams = {"midterm": "Midterm", _UNTAGGED: "Review test", "final": "Final"} | _QUIZZES
    return SampleCourse.read(
        "Earth Science 101 (invented)", SAMPLES_FOLDER / "earth_science", exams, _LATE_PARTS
    )


def paper_example() -> Course:
    """Tables 1 and 2 of Hans and Chakraverty's paper."""
    return SampleCourse.read("The paper's example", SAMPLES_FOLDER / "paper", {"exam": "Five students"})
