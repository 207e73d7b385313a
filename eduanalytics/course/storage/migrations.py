"""From each older format to the next. They work on stored values, so they outlast changes to the types."""

import secrets
import sqlite3
from typing import Any

import msgspec
import pandas as pd

from eduanalytics.course.identity import blank_rows, identify
from eduanalytics.course.storage import file_format
from eduanalytics.course.storage.encoding import decode, encode


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a checked course up to date, all of it or none."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        if file_format.version_of(connection) == 1:
            _add_history(connection)
            _move_grading_undo_to_history(connection)
            _list_students_by_source(connection)
            connection.execute("DELETE FROM records WHERE record = 'uploads.drop'")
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


def _list_students_by_source(connection: sqlite3.Connection) -> None:
    """Format 1 took a row's label for the student, and had one table for all who had written an answer."""

    def table(value: Any) -> pd.DataFrame:
        return decode(msgspec.msgpack.encode(value), pd.DataFrame)

    writers = next((table(value) for _, _, value in _values(connection, "answers.students")), pd.DataFrame())
    sources = {exam: table(marks["students"]) for exam, _, marks in _values(connection, "exams.marks")} | {
        question: writers.reindex(list(texts)) for question, _, texts in _values(connection, "answers.texts")
    }
    pseudonyms = {
        label: pseudonym
        for _, _, roster in _values(connection, "roster.students")
        for label, pseudonym in table(roster)[["label", "pseudonym"]].to_numpy()
    }
    tables = {
        source: blank_rows(students).assign(student=[pseudonyms.get(label, "") for label in students.index])
        for source, students in sources.items()
    }
    connection.execute("DELETE FROM records WHERE record IN ('roster.students', 'answers.students')")
    tables, unsure = identify(tables)
    saved = [("roster.rows", "", source, encode(rows)) for source, rows in tables.items()]
    for row in (*saved, ("roster.unsure", "", "", encode(unsure))):
        query = "INSERT INTO records (record, owner, key, value, checksum) VALUES (?, ?, ?, ?, ?)"
        connection.execute(query, (*row, file_format.checksum(*row)))


def _values(connection: sqlite3.Connection, record: str) -> list[tuple[str, str, Any]]:
    """The owner, key and plain value of each row of a record."""
    rows = connection.execute(
        "SELECT owner, key, value FROM records WHERE record = ? ORDER BY position", (record,)
    )
    return [(owner, key, msgspec.msgpack.decode(value)) for owner, key, value in rows]


def _stored(record: str, owner: str, key: str, value: Any) -> tuple[int, bytes]:
    content = msgspec.msgpack.encode(value)
    return file_format.checksum(record, owner, key, content), content
