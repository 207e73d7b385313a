"""From each older format to the next. They work on stored values, so they outlast changes to the types."""

import secrets
import sqlite3
from typing import Any

import msgspec

from eduanalytics.course.storage import file_format


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a checked course up to date, all of it or none."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        if file_format.version_of(connection) == 1:
            _add_history(connection)
            _move_grading_undo_to_history(connection)
        connection.execute(f"PRAGMA user_version = {file_format.FORMAT_VERSION}")


def _add_history(connection: sqlite3.Connection) -> None:
    connection.execute("ALTER TABLE records RENAME TO records_1")
    for table in file_format.TABLES[2]:
        connection.execute(table)
    connection.execute("INSERT INTO records SELECT * FROM records_1")
    connection.execute("DROP TABLE records_1")


def _move_grading_undo_to_history(connection: sqlite3.Connection) -> None:
    records = {"comments": "answers.comment", "feedback": "answers.feedback", "cuts": "answers.cuts"}
    for owner, _, reversal in _values(connection, "answers.undo"):
        sentence = reversal["description"].capitalize()
        query = "INSERT INTO steps VALUES (NULL, ?, ?, 'done')"
        step = connection.execute(query, (secrets.token_hex(8), sentence)).lastrowid
        for field, record in records.items():
            for key, value in reversal[field].items():
                stored = (None, None) if value is None else _stored(record, owner, key, value)
                connection.execute(
                    "INSERT INTO former SELECT ?1, ?2, ?3, ?4, max(position), ?5, ?6 FROM records "
                    "WHERE (record, owner, key) = (?2, ?3, ?4)",
                    (step, record, owner, key, *stored),
                )
    connection.execute("DELETE FROM records WHERE record = 'answers.undo'")


def _values(connection: sqlite3.Connection, record: str) -> list[tuple[str, str, Any]]:
    """The owner, key and plain value of each row of a record."""
    rows = connection.execute(
        "SELECT owner, key, value FROM records WHERE record = ? ORDER BY position", (record,)
    )
    return [(owner, key, msgspec.msgpack.decode(value)) for owner, key, value in rows]


def _stored(record: str, owner: str, key: str, value: Any) -> tuple[int, bytes]:
    content = msgspec.msgpack.encode(value)
    return file_format.checksum(record, owner, key, content), content
