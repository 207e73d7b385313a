"""What an instructor uploaded and decided, in one SQLite file."""

from eduanalytics.course.records import exams
from eduanalytics.course.storage.store import Course, Record, SaveError

__all__ = ["Course", "Record", "SaveError", "exams"]
