"""Undo and Redo for every kind of record: each step keeps the rows that it replaced.

The caller holds the course's lock and, to write, a transaction.
"""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from eduanalytics import limits

State = Literal["done", "undone"]

_TRIGGER = """
CREATE TEMP TRIGGER remember_{event} AFTER {event} ON main.records BEGIN
    INSERT INTO former SELECT steps.position, {row}.record, {row}.owner, {row}.key, {before} FROM steps
    WHERE state = 'open' AND NOT EXISTS (
        SELECT 1 FROM former
        WHERE (step, record, owner, key) = (steps.position, {row}.record, {row}.owner, {row}.key)
    );
END"""
_PLACE = "(record, owner, key)"


class Step(NamedTuple):
    """One change, with the sentence that says what it does."""

    id: str
    sentence: str


def watch(connection: sqlite3.Connection) -> None:
    """Have this connection note each row's first value in the open step. The file holds no trigger."""
    connection.execute(_TRIGGER.format(event="INSERT", row="new", before="NULL, NULL, NULL"))
    for event in ("UPDATE", "DELETE"):
        before = "old.position, old.checksum, old.value"
        connection.execute(_TRIGGER.format(event=event, row="old", before=before))


def latest(connection: sqlite3.Connection, state: State) -> Step | None:
    query = "SELECT id, sentence FROM steps WHERE state = ? ORDER BY position DESC LIMIT 1"
    row = connection.execute(query, (state,)).fetchone()
    return row and Step(*row)


def holds(connection: sqlite3.Connection, step: Step) -> bool:
    return bool(connection.execute("SELECT 1 FROM steps WHERE id = ?", (step.id,)).fetchone())


def writes(connection: sqlite3.Connection, step: Step, record: str) -> bool:
    query = "SELECT 1 FROM former WHERE step = (SELECT position FROM steps WHERE id = ?) AND record = ?"
    return bool(connection.execute(query, (step.id, record)).fetchone())


def written_owners(connection: sqlite3.Connection) -> set[str]:
    """The owners of the rows that the open step has written."""
    query = "SELECT owner FROM former WHERE step = (SELECT position FROM steps WHERE state = 'open')"
    return {owner for (owner,) in connection.execute(query)}


@contextmanager
def recording(connection: sqlite3.Connection, sentence: str | None) -> Iterator[None]:
    """Make the writes inside one step, unless they change nothing. With "" they join the last, with None none."""
    if sentence is None:
        yield
        return
    if sentence:
        _open(connection, sentence)
    elif last := latest(connection, "done"):
        connection.execute("UPDATE steps SET state = 'open' WHERE id = ?", (last.id,))
    yield
    if _close(connection, "done") or not sentence:
        _drop(connection, "state = 'undone'")
        _trim(connection)


def reverse(connection: sqlite3.Connection, step: Step, becomes: State) -> None:
    """Put back what a step replaced. What that replaces in turn is the step that reverses it again."""
    (position,) = connection.execute("SELECT position FROM steps WHERE id = ?", (step.id,)).fetchone()
    _open(connection, step.sentence)
    connection.execute(
        f"DELETE FROM records WHERE {_PLACE} IN (SELECT record, owner, key FROM former WHERE step = ?)",
        (position,),
    )
    connection.execute(
        "INSERT INTO records SELECT position, record, owner, key, checksum, value FROM former "
        "WHERE step = ? AND value IS NOT NULL",
        (position,),
    )
    _close(connection, becomes)
    _drop(connection, f"position = {position}")


def erase(connection: sqlite3.Connection) -> None:
    _drop(connection, "TRUE")


def _open(connection: sqlite3.Connection, sentence: str) -> None:
    connection.execute("INSERT INTO steps VALUES (NULL, ?, ?, 'open')", (secrets.token_hex(8), sentence))


def _close(connection: sqlite3.Connection, state: State) -> bool:
    """End the open step, and say whether it changed anything."""
    step = "step = (SELECT position FROM steps WHERE state = 'open')"
    now = f"SELECT position, checksum, value FROM records WHERE {_PLACE} = (former.record, former.owner, former.key)"
    connection.execute(f"DELETE FROM former WHERE {step} AND (position, checksum, value) IS ({now})")
    connection.execute(
        f"DELETE FROM steps WHERE state = 'open' AND NOT EXISTS (SELECT 1 FROM former WHERE {step})"
    )
    return bool(connection.execute("UPDATE steps SET state = ? WHERE state = 'open'", (state,)).rowcount)


def _trim(connection: sqlite3.Connection) -> None:
    """Drop the oldest steps that are past the limits. The latest stays, however large."""
    sizes = connection.execute(
        "SELECT step, total(length(value)) FROM former GROUP BY step ORDER BY step DESC"
    ).fetchall()
    size = 0
    for count, (position, step_size) in enumerate(sizes):
        size += step_size
        if count and (count >= limits.HISTORY_STEPS or size > limits.HISTORY_BYTES):
            _drop(connection, f"position <= {position}")
            return


def _drop(connection: sqlite3.Connection, condition: str) -> None:
    connection.execute(f"DELETE FROM former WHERE step IN (SELECT position FROM steps WHERE {condition})")
    connection.execute(f"DELETE FROM steps WHERE {condition}")
