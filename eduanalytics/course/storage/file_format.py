"""What makes an SQLite database a course. docs/course-file.md describes it."""

import sqlite3
import zlib

from eduanalytics.course.storage.failures import damaged, foreign
from eduanalytics.errors import InputError

APPLICATION_ID = int.from_bytes(b"EDUA")
FORMAT_VERSION = 2

_RECORDS = """CREATE TABLE records (
    position INTEGER PRIMARY KEY{},
    record TEXT NOT NULL,
    owner TEXT NOT NULL,
    key TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    value BLOB NOT NULL,
    UNIQUE (record, owner, key)
)"""
_STEPS = """CREATE TABLE steps (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    sentence TEXT NOT NULL,
    state TEXT NOT NULL
)"""
_FORMER = """CREATE TABLE former (
    step INTEGER NOT NULL,
    record TEXT NOT NULL,
    owner TEXT NOT NULL,
    key TEXT NOT NULL,
    position INTEGER,
    checksum INTEGER,
    value BLOB,
    UNIQUE (step, record, owner, key)
)"""
# A position is never used twice, so that Undo can put a row back in its place.
TABLES = {1: (_RECORDS.format(""),), 2: (_RECORDS.format(" AUTOINCREMENT"), _STEPS, _FORMER)}


def initialise(connection: sqlite3.Connection) -> None:
    connection.executescript(
        f"PRAGMA auto_vacuum = FULL; PRAGMA application_id = {APPLICATION_ID};"
        f"PRAGMA user_version = {FORMAT_VERSION}; {';'.join(TABLES[FORMAT_VERSION])}"
    )


def checksum(record: str, owner: str, key: str, value: bytes) -> int:
    """SQLite checks a file's structure but not its content, so each row carries a CRC-32."""
    return zlib.crc32(value, zlib.crc32(f"{record}\0{owner}\0{key}\0".encode()))


def version_of(connection: sqlite3.Connection) -> int:
    return connection.execute("PRAGMA user_version").fetchone()[0]


def check(connection: sqlite3.Connection, file: str, *, every_row: bool) -> None:
    """Refuse a foreign, newer or damaged file, without writing to it."""
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise foreign(file)
    if (version := version_of(connection)) > FORMAT_VERSION:
        problem = f"This course was saved by a newer eduanalytics (format {version})."
        raise InputError(problem, "Update to open it.", file=file)
    # Any view or trigger would run the file's own SQL.
    schema = connection.execute(
        "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL AND sql != 'CREATE TABLE sqlite_sequence(name,seq)'"
    )
    if {sql for (sql,) in schema} != set(TABLES.get(version, ())) or (
        every_row and not _is_whole(connection)
    ):
        raise damaged(file)


def _is_whole(connection: sqlite3.Connection) -> bool:
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        return False
    rows = connection.execute("SELECT record, owner, key, value, checksum FROM records")
    return all(isinstance(row[3], bytes) and checksum(*row[:4]) == row[4] for row in rows)
