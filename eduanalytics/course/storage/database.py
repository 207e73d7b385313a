"""Connections to a course in memory or on disk: checked, up to date, and durable."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from eduanalytics.course.storage import failures, file_format, history
from eduanalytics.course.storage.migrations import migrate

_WAIT_SECONDS = 5


class Signature(NamedTuple):
    """Differs once a file has been written to or replaced. SQLite notices only its own kind of writing."""

    inode: int
    size: int
    modified: int


def signature(path: Path | None) -> Signature:
    if path is None:
        return Signature(0, 0, 0)
    try:
        status = path.stat()
    except FileNotFoundError:
        raise failures.gone() from None
    except OSError as error:
        raise failures.read_error(error, path.name) from error
    return Signature(status.st_ino, status.st_size, status.st_mtime_ns)


def in_memory(rows: Iterator[tuple[object, ...]] | None = None) -> sqlite3.Connection:
    """A new course, with these rows of the table of records and no history."""
    connection = _connect(":memory:")
    file_format.initialise(connection)
    connection.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?)", rows or ())
    return _ready(connection)


def from_bytes(content: bytes, file: str) -> sqlite3.Connection:
    if not content:
        raise failures.foreign(file)
    with _opening(":memory:", file) as connection:
        connection.deserialize(content)
        file_format.check(connection, file, every_row=True)
        # SQLite would fill out a last page that was cut short.
        if len(content) % connection.execute("PRAGMA page_size").fetchone()[0]:
            raise failures.damaged(file)
        migrate(connection)
        return _ready(connection)


def from_file(path: Path) -> sqlite3.Connection:
    """A file in an older format is copied before it is migrated or, if it cannot be written, only read."""
    if not signature(path).size:
        raise failures.damaged(path.name)
    with _opening(path, path.name) as connection:
        file_format.check(connection, path.name, every_row=False)
        connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON")
        if (version := file_format.version_of(connection)) == file_format.FORMAT_VERSION:
            return _ready(connection)
        if os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
            write_file(path.with_name(f"{path.name}.format-{version}"), connection.serialize())
            migrate(connection)
            return _ready(connection)
        copy = from_bytes(connection.serialize(), path.name)
        copy.execute("PRAGMA query_only = ON")
        connection.close()
        return copy


def write_file(path: Path, content: bytes) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=path.parent, suffix=".draft")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
        if os.name == "posix":
            folder = os.open(path.parent, os.O_RDONLY)
            os.fsync(folder)
            os.close(folder)
    except OSError as error:
        raise failures.save_error(error) from error


def _connect(target: Path | str) -> sqlite3.Connection:
    """Transactions are explicit, and the caller serialises threads. A URI could not name a network folder."""
    return sqlite3.connect(target, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False)


@contextmanager
def _opening(target: Path | str, file: str) -> Iterator[sqlite3.Connection]:
    try:
        connection = _connect(target)
        try:
            yield connection
        except BaseException:
            connection.close()
            raise
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise failures.read_error(error, file) from error


def _ready(connection: sqlite3.Connection) -> sqlite3.Connection:
    # A guest's course must not reach the disk by way of SQLite's temporary files.
    connection.execute("PRAGMA temp_store = MEMORY")
    history.watch(connection)
    return connection
