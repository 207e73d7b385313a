"""What makes an SQLite database a course. docs/course-file.md describes it."""

import sqlite3
import zlib

from eduanalytics.errors import InputError

APPLICATION_ID = int.from_bytes(b"EDUA")
FORMAT_VERSION = 1

_SCHEMA = """CREATE TABLE records (
    position INTEGER PRIMARY KEY,
    record TEXT NOT NULL,
    owner TEXT NOT NULL,
    key TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    value BLOB NOT NULL,
    UNIQUE (record, owner, key)
)"""


def connect(target: str = ":memory:") -> sqlite3.Connection:
    """A connection to memory or to a file's URI. Transactions are explicit; the caller serialises threads."""
    return sqlite3.connect(target, uri=True, timeout=30, isolation_level=None, check_same_thread=False)


def initialise(connection: sqlite3.Connection) -> None:
    connection.executescript(
        f"PRAGMA auto_vacuum = FULL; PRAGMA application_id = {APPLICATION_ID};"
        f"PRAGMA user_version = {FORMAT_VERSION}; {_SCHEMA}"
    )


def checksum(record: str, owner: str, key: str, value: bytes) -> int:
    """SQLite checks a file's structure but not its content, so each row carries a CRC-32."""
    return zlib.crc32(value, zlib.crc32(f"{record}\0{owner}\0{key}\0".encode()))


def damaged(file: str) -> InputError:
    return InputError("This course file is damaged.", "Open another copy of it.", file=file)


def foreign(file: str) -> InputError:
    return InputError(
        "This is not an eduanalytics course.",
        "Choose a file saved with Download on the Courses page.",
        file=file,
    )


def check(connection: sqlite3.Connection, file: str, *, every_row: bool) -> None:
    """Refuse a foreign, newer or damaged file, without writing to it."""
    try:
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise foreign(file)
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise InputError(
                f"This course was saved by a newer eduanalytics (format {version}).",
                "Update to open it.",
                file=file,
            )
        # Any view or trigger would run the file's own SQL.
        schema = connection.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
        if version < 1 or schema != [(_SCHEMA,)] or (every_row and not _is_whole(connection)):
            raise damaged(file)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        is_foreign = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB
        raise (foreign if is_foreign else damaged)(file) from error


def _is_whole(connection: sqlite3.Connection) -> bool:
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        return False
    rows = connection.execute("SELECT record, owner, key, value, checksum FROM records")
    return all(isinstance(row[3], bytes) and checksum(*row[:4]) == row[4] for row in rows)
