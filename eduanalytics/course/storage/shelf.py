"""Where one person's courses are kept: a folder for the owner, memory for a guest."""

import glob
import os
import secrets
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

import platformdirs

from eduanalytics import limits
from eduanalytics.course.storage.database import write_file
from eduanalytics.course.storage.failures import SaveError, gone, save_error
from eduanalytics.course.storage.store import Course
from eduanalytics.errors import InputError

SUFFIX = ".course"


@dataclass(frozen=True)
class Listing:
    """A course on a shelf. `problem` says why it cannot be opened, and `about` tells it from a namesake."""

    id: str
    name: str
    problem: str = ""
    about: str = ""
    has_history: bool = False


class Shelf(ABC):
    """Courses by id, and a few preferences that outlive a refresh."""

    @abstractmethod
    def ids(self) -> list[str]: ...

    @abstractmethod
    def open(self, course_id: str) -> Course:
        """The course. Everyone who has it open shares one object."""

    @abstractmethod
    def add(self, course: Course, prefix: str = "") -> str:
        """Keep a copy of a course, and return its id, which starts with `prefix`."""

    @abstractmethod
    def delete(self, course_id: str) -> None: ...

    @abstractmethod
    def preference(self, name: str) -> str: ...

    @abstractmethod
    def set_preference(self, name: str, value: str) -> None: ...

    def listings(self) -> list[Listing]:
        found = []
        for course_id in self.ids():
            try:
                course = self.open(course_id)
                has_history = bool(course.undoable or course.redoable or self._older_copies(course_id))
                found.append(Listing(course_id, course.name, "", self._about(course_id), has_history))
            except InputError as error:
                found.append(Listing(course_id, course_id + SUFFIX, f"{error.problem} {error.remedy}"))
        return sorted(found, key=lambda listing: (listing.name.casefold(), listing.id))

    def erase_history(self, course_id: str) -> None:
        """With it goes any copy that was kept in an older format."""
        self.open(course_id).erase_history()
        _remove(self._older_copies(course_id))

    def unused_name(self, name: str) -> str:
        """The name, with a number after it if a course here has it already."""
        taken = {listing.name for listing in self.listings()}
        numbered = (f"{name} {number}" for number in range(2, len(taken) + 2))
        return next(candidate for candidate in (name, *numbered) if candidate not in taken)

    def _about(self, course_id: str) -> str:
        return ""

    def _older_copies(self, course_id: str) -> list[Path]:
        return []

    def _require(self, course_id: str) -> None:
        if course_id not in self.ids():
            raise gone()


class FolderShelf(Shelf):
    """One file for each course. A file's name is its id, and never the instructor's text."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._open: WeakValueDictionary[str, Course] = WeakValueDictionary()
        self._lock = threading.Lock()

    def ids(self) -> list[str]:
        return [path.stem for path in self.folder.glob(f"*{SUFFIX}")]

    def open(self, course_id: str) -> Course:
        with self._lock:
            self._require(course_id)
            course = self._open.get(course_id) or Course.open(self._path(course_id))
            return self._open.setdefault(course_id, course)

    def add(self, course: Course, prefix: str = "") -> str:
        course_id = prefix + secrets.token_hex(6)
        write_file(self._path(course_id), course.to_bytes())
        return course_id

    def delete(self, course_id: str) -> None:
        with self._lock:
            self._require(course_id)
            if course := self._open.pop(course_id, None):
                course.close()
            path = self._path(course_id)
            _remove([path, path.with_name(f"{path.name}-journal"), *self._older_copies(course_id)])

    def preference(self, name: str) -> str:
        path = self.folder / f"{name}.txt"
        return path.read_text("utf-8", "replace") if path.exists() else ""

    def set_preference(self, name: str, value: str) -> None:
        write_file(self.folder / f"{name}.txt", value.encode())

    def _about(self, course_id: str) -> str:
        return time.strftime(
            "Last changed on %d %B %Y, at %H:%M", time.localtime(self._path(course_id).stat().st_mtime)
        )

    def _older_copies(self, course_id: str) -> list[Path]:
        return list(self.folder.glob(f"{glob.escape(course_id)}{SUFFIX}.format-*"))

    def _path(self, course_id: str) -> Path:
        return self.folder / f"{course_id}{SUFFIX}"


class MemoryShelf(Shelf):
    """Courses that never reach the disk, bounded in number and size.

    `all_guests_bytes` gives what every guest's shelf holds, this one included.
    """

    _claiming = threading.Lock()

    def __init__(self, all_guests_bytes: Callable[[], int] = int) -> None:
        self._all_guests_bytes = all_guests_bytes
        self._courses: dict[str, Course] = {}
        self._sizes: dict[str, tuple[int, int]] = {}
        self._preferences: dict[str, str] = {}

    def ids(self) -> list[str]:
        return list(self._courses)

    def size(self) -> int:
        return sum(whole for whole, _ in self._sizes.copy().values())

    def open(self, course_id: str) -> Course:
        self._require(course_id)
        return self._courses[course_id]

    def add(self, course: Course, prefix: str = "") -> str:
        course_id, copy = prefix + secrets.token_hex(6), course.copy()
        if len(self._courses) >= limits.GUEST_COURSES:
            raise _full()
        copy.claim_room = partial(self._claim_room, course_id, copy)
        copy.claim_room()
        self._courses[course_id] = copy
        return course_id

    def delete(self, course_id: str) -> None:
        self._courses.pop(course_id, None)
        self._sizes.pop(course_id, None)

    def preference(self, name: str) -> str:
        return self._preferences.get(name, "")

    def set_preference(self, name: str, value: str) -> None:
        self._preferences[name] = value

    def _claim_room(self, course_id: str, course: Course) -> None:
        """Removing something is always allowed, though it adds to the history."""
        (whole, values), (was_whole, was_values) = course.sizes(), self._sizes.get(course_id, (0, 0))
        with self._claiming:
            if (growth := whole - was_whole) > 0 and values >= was_values:
                self._check_room(growth)
            self._sizes[course_id] = whole, values

    def _check_room(self, growth: int) -> None:
        own, everyones = self.size() + growth, self._all_guests_bytes() + growth
        if own > limits.GUEST_COURSE_BYTES:
            raise _full()
        if own > limits.RESERVED_BYTES and everyones > limits.SHARED_COURSE_BYTES:
            raise SaveError(
                f"This dashboard's guests share {limits.SHARED_COURSE_BYTES >> 20} MB for courses, and this "
                f"does not fit. You can always keep {limits.RESERVED_BYTES >> 20} MB, and what you saved is safe.",
                "Try again later, or run eduanalytics on your own computer.",
            )


def _full() -> SaveError:
    return SaveError(
        f"A guest can keep {limits.GUEST_COURSES} courses, of {limits.GUEST_COURSE_BYTES >> 20} MB in all.",
        "Delete one or erase its history, or run eduanalytics on your own computer.",
    )


def home_folder() -> Path:
    """The folder of saved courses: EDUANALYTICS_HOME, or the user's data folder."""
    return Path(
        os.environ.get("EDUANALYTICS_HOME") or platformdirs.user_data_dir("eduanalytics", False)
    ).expanduser()


def _remove(paths: list[Path]) -> None:
    try:
        for path in paths:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise save_error(error) from error
