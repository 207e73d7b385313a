"""What an instructor uploaded and decided, in one SQLite file."""

from eduanalytics.course.records import exams
from eduanalytics.course.storage.failures import SaveError, StaleChange
from eduanalytics.course.storage.store import Course, Record

__all__ = ["Course", "Record", "SaveError", "StaleChange", "exams"]
