"""What an instructor uploaded and decided, in one SQLite file. Each part has a module of its own."""

from eduanalytics.course.store import Course, Record, SaveError

__all__ = ["Course", "Record", "SaveError"]
