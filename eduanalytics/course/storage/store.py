"""A course: everything an instructor uploaded and decided, one row for each decision."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Any, Generic, Self, TypeVar

from eduanalytics.course.storage import file_format
from eduanalytics.course.storage.encoding import decode, encode
from eduanalytics.errors import InputError

T = TypeVar("T")


class SaveError(InputError):
    """A change could not be written. The course is as it was before it."""


@dataclass(frozen=True)
class Record(Generic[T]):
    """One kind of thing that a course holds.

    `name` is "part.thing". The name and the fields of `type` are the file format: add fields only with
    defaults, and rename nothing without a migration.
    """

    name: str
    type: Any


NAME = Record[str]("course.name", str)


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

    def __init__(self, connection: sqlite3.Connection, file: str = "") -> None:
        connection.execute("PRAGMA secure_delete = ON")
        self.read_only = False
        self._connection, self._file = connection, file
        self._lock = threading.RLock()
        self._data_version = None
        # By (record, owner): the values read so far, their checksums, and whether they are up to date.
        self._values: dict[tuple[str, str], Mapping[str, Any]] = {}
        self._checksums: dict[tuple[str, str], dict[str, int]] = {}
        self._fresh: set[tuple[str, str]] = set()

    @classmethod
    def new(cls, name: str) -> Self:
        """An empty course, in memory."""
        connection = file_format.connect()
        file_format.initialise(connection)
        course = cls(connection)
        course.rename(name)
        return course

    @classmethod
    def open(cls, path: Path | str) -> Self:
        """A saved course. Changes go straight to the file.

        Raises:
            InputError: If the file is missing, damaged, foreign or from a newer version.
        """
        path = Path(path)
        try:
            connection = file_format.connect(f"{path.resolve().as_uri()}?mode=rw")
        except sqlite3.Error as error:
            raise InputError(
                "This course cannot be opened.", "Check that it still exists.", file=path.name
            ) from error
        return cls._checked(connection, path.name, every_row=False)

    @classmethod
    def from_bytes(cls, content: bytes, file: str = "") -> Self:
        """A course in memory, from a file's content, every row of which is checked."""
        if not content:
            raise file_format.foreign(file)
        connection = file_format.connect()
        connection.deserialize(content)
        return cls._checked(connection, file, every_row=True)

    @classmethod
    def _checked(cls, connection: sqlite3.Connection, file: str, *, every_row: bool) -> Self:
        try:
            file_format.check(connection, file, every_row=every_row)
            course = cls(connection, file)
            if course.get(NAME) is None:
                raise file_format.damaged(file)
        except InputError:
            connection.close()
            raise
        return course

    def to_bytes(self) -> bytes:
        """The whole course as one file."""
        with self._lock:
            return self._connection.serialize()

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def limit_size(self, size: int) -> None:
        """Make any save fail that would take the course past `size` bytes."""
        with self._lock:
            page_size = self._connection.execute("PRAGMA page_size").fetchone()[0]
            self._connection.execute(f"PRAGMA max_page_count = {size // page_size}")

    @property
    def name(self) -> str:
        return self.get(NAME) or ""

    @property
    def revision(self) -> tuple[int, int]:
        """Differs after any change, whoever made it."""
        with self._lock:
            return self._connection.total_changes, self._connection.execute("PRAGMA data_version").fetchone()[
                0
            ]

    def rename(self, name: str) -> None:
        self.put(NAME, checked_name(name, "course"))

    def get(self, record: Record[T], *, key: str = "", owner: str = "") -> T | None:
        return self.items(record, owner=owner).get(key)

    def items(self, record: Record[T], *, owner: str = "") -> Mapping[str, T]:
        """An owner's values of one record by key, in the order in which they were first saved."""
        place = (record.name, owner)
        with self._lock:
            try:
                # This number moves when another process has written to the file.
                version = self._connection.execute("PRAGMA data_version").fetchone()
                if version != self._data_version:
                    self._data_version, self._fresh = version, set()
                if place not in self._fresh:
                    self._refresh(record, owner)
                    self._fresh.add(place)
            except (sqlite3.DatabaseError, ValueError, TypeError, RecursionError) as error:
                raise file_format.damaged(self._file) from error
            return self._values[place]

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

    def keep_only(self, names: Iterable[str]) -> None:
        """Remove every record but those whose names start with one of these, leaving no trace in the file."""
        wanted = tuple(names)
        with self.transaction():
            present = self._connection.execute("SELECT DISTINCT record FROM records").fetchall()
            unwanted = [row for row in present if not row[0].startswith(wanted)]
            self._connection.executemany("DELETE FROM records WHERE record = ?", unwanted)
            self._fresh.clear()
        with self._lock:
            self._connection.execute("VACUUM")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Save all of the changes inside, or none. Nobody else writes meanwhile. Transactions nest.

        Raises:
            SaveError: If the course is read-only, or the changes could not be written.
        """
        with self._lock:
            if self.read_only:
                raise SaveError("This course cannot be changed.", "Work on a copy of it.")
            try:
                if self._connection.in_transaction:
                    yield
                    return
                self._connection.execute("BEGIN IMMEDIATE")
                try:
                    yield
                    self._connection.execute("COMMIT")
                except BaseException:
                    self._connection.rollback()
                    self._fresh.clear()
                    raise
            except (sqlite3.Error, OverflowError) as error:
                raise save_error(error) from error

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


def save_error(cause: Exception) -> SaveError:
    reason = getattr(cause, "strerror", None) or cause
    return SaveError(
        f"Your last change was not saved ({reason}).",
        "Everything before it is safe. Free some space and try again.",
    )


def checked_name(name: str, kind: str) -> str:
    """A typed name without stray spaces. An empty one is refused."""
    if not (tidy := " ".join(name.split())):
        raise InputError(f"The {kind} has no name.", "Type one.")
    return tidy
