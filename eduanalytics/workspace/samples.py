"""The sample courses, read from the files in data/ as if an instructor had uploaded them."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, Self

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course.records.exams import add_exam, set_question_text, set_skill_table
from eduanalytics.course.storage.store import Course, Record, T
from eduanalytics.readers import read_marks
from eduanalytics.readers.skills.tables import find_skills
from eduanalytics.readers.tables.book import Book

# Modules of this package with a `load_folder(course, folder)`, whose records are named after them.
_TEXT_PARTS = ("bank", "readings", "answers", "meaning")
# This exam shows what marks alone give, and is there to be tagged.
_UNTAGGED = "review_test"


class SampleCourse(Course):
    """A read-only course whose text parts are read when first used, so that the first page opens quickly."""

    _folder: Path
    _unread: tuple[str, ...] = ()

    @classmethod
    def read(cls, name: str, folder: Path, exams: Mapping[str, str], parts: tuple[str, ...] = ()) -> Self:
        """`exams` has each exam's name by the stem of its files."""
        course = cls.new(name)
        for stem, exam_name in exams.items():
            exam_id = add_exam(course, exam_name, read_marks(folder / f"{stem}.csv"), exam_id=stem)
            reading = find_skills(Book(folder / f"{stem}_skills.csv"))
            if stem != _UNTAGGED:
                set_skill_table(course, exam_id, reading.skills)
            for question, text in reading.texts.items():
                set_question_text(course, exam_id, question, text)
        course.erase_history()
        course._folder, course._unread, course.read_only = folder, parts, True
        return course

    def items(self, record: Record[T], *, owner: str = "") -> Mapping[str, T]:
        self._read_part(record.name.partition(".")[0])
        return super().items(record, owner=owner)

    def copy(self, only: Iterable[str] = ("",)) -> Course:
        for part in self._unread:
            self._read_part(part)
        return super().copy(only)

    def _read_part(self, part: str) -> None:
        if part not in _TEXT_PARTS:
            return
        # Imported outside the lock: it can take a second, and other visitors share this course.
        module: Any = import_module(f"eduanalytics.course.records.{part}")
        with self._lock:
            if part in self._unread:
                self._unread = tuple(other for other in self._unread if other != part)
                with self.transaction(""):
                    module.load_folder(self, self._folder)


def earth_science() -> Course:
    """An invented introductory course with every part."""
    exams = {"midterm": "Midterm", _UNTAGGED: "Review test", "final": "Final"}
    return SampleCourse.read(
        "Earth Science 101 (invented)", SAMPLES_FOLDER / "earth_science", exams, _TEXT_PARTS
    )


def paper_example() -> Course:
    """Tables 1 and 2 of Hans and Chakraverty's paper."""
    return SampleCourse.read("The paper's example", SAMPLES_FOLDER / "paper", {"exam": "Five students"})
