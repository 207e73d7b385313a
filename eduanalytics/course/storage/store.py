"""A course: everything an instructor uploaded and decided, one row for each decision."""

import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Any, Generic, Self, TypeVar

from eduanalytics import limits
from eduanalytics.course.storage import database, failures, file_format, history
from eduanalytics.course.storage.encoding import decode, encode
from eduanalytics.course.storage.failures import SaveError, StaleChange
from eduanalytics.course.storage.history import Step
from eduanalytics.errors import InputError

T = TypeVar("T")


@dataclass(frozen=True)
class Record(Generic[T]):
    """One kind of thing that a course holds.

    `name` is "part.thing". The name and the fields of `type` are the file format: add fields only with
    defaults, and rename nothing without a migration.
    """

    name: str
    type: Any


NAME = Record[str]("course.name", str)

Reads = dict[tuple[Record[Any], str], Mapping[str, Any]]
"""Values as someone read them, by record and owner."""

_watched: ContextVar[tuple["Course", Reads] | None] = ContextVar("watched", default=None)


class Course:
    """Values by record, owner (such as an exam's id) and key. Safe to share between threads.

    A read returns the very same object until the value changes, so its identity is a cache key.
    Treat what is read as immutable.

    >>> COLOUR = Record[tuple[int, ...]]("example.colour", tuple[int, ...])
    >>> course = Course.new("Geology")
    >>> course.put(COLOUR, (1, 2), key="sky")
    >>> dict(course.items(COLOUR)), course.get(COLOUR, key="sea")
    ({'sky': (1, 2)}, None)
    """

    def __init__(self, connection: sqlite3.Connection, path: Path | None = None) -> None:
        self.read_only = False
        self.size_limit = limits.COURSE_BYTES
        self.claim_room: Callable[[], None] = lambda: None
        """Called before a change is kept, by a shelf that may refuse it for lack of room."""
        self.notice = ""
        """What the instructor should know has happened to the file."""
        self._connection, self._path = connection, path
        self._signature = database.signature(path)
        self._lock = threading.RLock()
        self._data_version, self._revision = None, 0
        # By (record, owner): the values read so far, their checksums, and whether they are up to date.
        self._values: dict[tuple[str, str], Mapping[str, Any]] = {}
        self._checksums: dict[tuple[str, str], dict[str, int]] = {}
        self._fresh: set[tuple[str, str]] = set()

    @classmethod
    def new(cls, name: str) -> Self:
        """An empty course, in memory."""
        course = cls(database.in_memory())
        with course.transaction(""):
            course.rename(name)
        return course

    @classmethod
    def open(cls, path: Path | str) -> Self:
        """A saved course. Changes go straight to the file.

        Raises:
            InputError: If the file is missing, in use, damaged, foreign or from a newer version.
        """
        path = Path(path).absolute()
        return cls(database.from_file(path), path)._named(path.name)

    @classmethod
    def from_bytes(cls, content: bytes, file: str = "") -> Self:
        """A course in memory, from a file's content, every row of which is checked."""
        return cls(database.from_bytes(content, file))._named(file)

    def _named(self, file: str) -> Self:
        if self.get(NAME) is None:
            self.close()
            raise failures.damaged(file)
        return self

    def copy(self, only: Iterable[str] = ("",)) -> "Course":
        """The course in memory, without its history. `only` keeps the records whose names start so."""
        with self._reading():
            rows, wanted = self._connection.execute("SELECT * FROM records"), tuple(only)
            return Course(database.in_memory(row for row in rows if row[1].startswith(wanted)))

    def to_bytes(self) -> bytes:
        """The whole course as one file, with no trace of what has been removed from it."""
        return self.copy()._connection.serialize()

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @property
    def name(self) -> str:
        return self.get(NAME) or ""

    @property
    def revision(self) -> int:
        """Differs after any change, whoever made it."""
        with self._reading():
            return self._revision

    def rename(self, name: str) -> None:
        self.put(NAME, checked_name(name, "course"))

    def get(self, record: Record[T], *, key: str = "", owner: str = "") -> T | None:
        return self.items(record, owner=owner).get(key)

    def items(self, record: Record[T], *, owner: str = "") -> Mapping[str, T]:
        """An owner's values of one record by key, in the order in which they were first saved."""
        place = (record.name, owner)
        with self._reading():
            if place not in self._fresh:
                self._refresh(record, owner)
                self._fresh.add(place)
            values = self._values[place]
            if (watched := _watched.get()) and watched[0] is self and not self._connection.in_transaction:
                watched[1].setdefault((record, owner), values)
            return values

    def size_of(self, part: str) -> int:
        """The bytes saved in the records whose names start so. Unlike a read, this loads no record's type."""
        with self._reading():
            query = "SELECT total(length(value)) FROM records WHERE record GLOB ?"
            return int(self._connection.execute(query, (f"{part}*",)).fetchone()[0])

    @contextmanager
    def watching(self, reads: Reads) -> Iterator[None]:
        """Note in `reads` what this thread reads inside, other than to change it."""
        token = _watched.set((self, reads))
        try:
            yield
        finally:
            _watched.reset(token)

    def put(self, record: Record[T], value: T, *, key: str = "", owner: str = "") -> None:
        content = encode(value)
        row = (record.name, owner, key, content)
        self._write(
            "INSERT INTO records (record, owner, key, value, checksum) VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (record, owner, key) DO UPDATE SET value = excluded.value, checksum = excluded.checksum",
            (*row, file_format.checksum(*row)),
        )

    def remove(self, record: Record[Any], *, key: str | None = None, owner: str = "") -> None:
        """Remove one value or, without a key, all of the owner's values of this record."""
        query, place = "DELETE FROM records WHERE record = ? AND owner = ?", (record.name, owner)
        if key is None:
            self._write(query, place)
        else:
            self._write(f"{query} AND key = ?", (*place, key))

    def remove_owner(self, owner: str) -> None:
        """Remove everything that belongs to one owner, of whatever record."""
        if not owner:
            raise ValueError("The empty owner is the course itself.")
        with self.transaction():
            self._connection.execute("DELETE FROM records WHERE owner = ?", (owner,))
            self._fresh.clear()
            self._values = {place: values for place, values in self._values.items() if place[1] != owner}

    @contextmanager
    def transaction(self, sentence: str | None = "A change made from Python") -> Iterator[None]:
        """Save all of the changes inside, or none, as one step of the history. Nobody else writes meanwhile.

        Transactions nest, under the outermost sentence. With an empty one, the changes join the last step:
        that is for results that follow from it, which even a read-only course takes. With None they stay
        out of the history, which is for results that hold whatever is undone.

        Raises:
            SaveError: If the course is read-only or full, or the changes could not be written.
        """
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            with self._writing(is_result=not sentence), history.recording(self._connection, sentence):
                yield
                self._check_size()

    def written_owners(self) -> set[str]:
        """The owners of the rows that the transaction under way has written."""
        return history.written_owners(self._connection)

    @property
    def undoable(self) -> Step | None:
        """The step that `undo` would reverse."""
        with self._reading():
            return history.latest(self._connection, "done")

    @property
    def redoable(self) -> Step | None:
        with self._reading():
            return history.latest(self._connection, "undone")

    def holds(self, step: Step) -> bool:
        """Whether a step is still in the history. One that is reversed is not."""
        with self._reading():
            return history.holds(self._connection, step)

    def writes(self, step: Step, record: Record[Any]) -> bool:
        """Whether a step alters any value of a record."""
        with self._reading():
            return history.writes(self._connection, step, record.name)

    def undo(self, step: Step | None = None) -> None:
        """Reverse the latest step. Given the step that someone saw there, refuse to reverse any other."""
        self._reverse(step, "done", "undone")

    def redo(self, step: Step | None = None) -> None:
        self._reverse(step, "undone", "done")

    def erase_history(self) -> None:
        """Forget every step, and with them the last trace in the file of whatever they removed."""
        with self._lock:
            with self._writing():
                history.erase(self._connection)
                self.claim_room()
            if not self._path:
                self._connection.execute("VACUUM")  # Free pages would go on taking memory.

    def _reverse(self, expected: Step | None, state: history.State, becomes: history.State) -> None:
        with self._lock, self._writing():
            step = history.latest(self._connection, state)
            if expected and step != expected:
                raise StaleChange("The course has been changed since this page was drawn.")
            if step:
                history.reverse(self._connection, step, becomes)
                self._fresh.clear()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with self._lock:
            try:
                self._follow_file()
                yield
            except InputError:
                raise
            except (sqlite3.DatabaseError, ValueError, TypeError, RecursionError) as error:
                raise failures.read_error(error, self._path.name if self._path else "") from error

    @contextmanager
    def _writing(self, *, is_result: bool = False) -> Iterator[None]:
        if self.read_only and not is_result:
            raise SaveError("This course cannot be changed.", "Work on a copy of it.")
        try:
            self._follow_file()
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                self._follow_file()
                yield
                self._connection.execute("COMMIT")
            except BaseException:
                self._connection.rollback()
                self._fresh.clear()
                raise
        except (sqlite3.Error, OverflowError) as error:
            raise failures.save_error(error) from error
        self._revision += 1
        if (now := database.signature(self._path)).inode == self._signature.inode:
            self._signature = now

    def _follow_file(self) -> None:
        """Notice another process's writing, and a file that was replaced, as sync clients do."""
        now = self._signature if self._connection.in_transaction else database.signature(self._path)
        if self._path and now != self._signature:
            self._reopen(self._path, is_other_file=now.inode != self._signature.inode)
            self._signature = now
        if (version := self._connection.execute("PRAGMA data_version").fetchone()) != self._data_version:
            self._data_version, self._fresh, self._revision = version, set(), self._revision + 1

    def _reopen(self, path: Path, *, is_other_file: bool) -> None:
        """Open the file that is there now. The one that it displaced is kept, if it held work that this lacks."""
        displaced, self._connection = self._connection, database.from_file(path)
        self._data_version = None
        step = history.latest(displaced, "done") if is_other_file else None
        if step and not history.holds(self._connection, step):
            ours = Course(displaced).copy()
            ours.rename(f"{ours.name} (before it was replaced)")
            database.write_file(path.with_stem(secrets.token_hex(6)), ours.to_bytes())
            self.notice = (
                "Another version took the place of this course's file, and is open now. "
                "The one that you were working on is kept on the Courses page."
            )
        displaced.close()

    def sizes(self) -> tuple[int, int]:
        """The bytes of the whole course, and of its values without their history."""
        whole = "(page_count - freelist_count) * page_size"
        tables = "pragma_page_count, pragma_freelist_count, pragma_page_size"
        with self._lock:
            query = f"SELECT {whole}, (SELECT total(length(value)) FROM records) FROM {tables}"
            return self._connection.execute(query).fetchone()

    def _check_size(self) -> None:
        self.claim_room()
        pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        sizes = (pages, "SELECT total(length(value)) FROM records")
        if all(self._connection.execute(size).fetchone()[0] > self.size_limit for size in sizes):
            raise SaveError(
                f"Your last change was not saved. It would take the course past {self.size_limit >> 20:,} MB.",
                "Remove something from it, or start another course.",
            )

    def _write(self, query: str, parameters: tuple[Any, ...]) -> None:
        """Run a statement whose first parameters are the record and the owner that it changes."""
        with self.transaction():
            self._connection.execute(query, parameters)
            self._fresh.discard(parameters[:2])

    def _refresh(self, record: Record[Any], owner: str) -> None:
        """Read again whichever of an owner's values have changed, and keep the other objects."""
        place = (record.name, owner)
        known = self._values.get(place)
        old = self._checksums.get(place, {}) if known is not None else {}
        query = "SELECT key, checksum, position FROM records WHERE record = ? AND owner = ? ORDER BY position"
        values, checksums = {}, {}
        # Rows are read while the query is open, which keeps other processes from writing in between.
        for key, checksum, position in self._connection.execute(query, place):
            checksums[key] = checksum
            if known is not None and old.get(key) == checksum:
                values[key] = known[key]
                continue
            with self._connection.blobopen("records", "value", position, readonly=True) as blob:
                content = blob.read()
            if file_format.checksum(*place, key, content) != checksum:
                raise ValueError("Wrong checksum")
            values[key] = decode(content, record.type)
        if known is None or list(checksums.items()) != list(old.items()):
            self._values[place], self._checksums[place] = MappingProxyType(values), checksums


def checked_name(name: str, kind: str) -> str:
    """A typed name without stray spaces. An empty one is refused."""
    if not (tidy := " ".join(name.split())):
        raise InputError(f"The {kind} has no name.", "Type one.")
    return tidy
