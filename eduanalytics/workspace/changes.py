"""Refusing a change to something that is no longer as its author saw it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import MISSING, fields, is_dataclass
from typing import Any

from eduanalytics.course import Course, StaleChange
from eduanalytics.course.storage.encoding import decode, encode
from eduanalytics.course.storage.store import Reads


@contextmanager
def against(seen: Reads, course: Course) -> Iterator[Reads]:
    """Check the writes inside, in a transaction. Yields what their author will have seen once it is saved.

    Raises:
        StaleChange: If they alter a field that someone else has altered since it was seen, or belong to
            something that has been removed since.
    """
    before, updated = _now(seen, course), Reads()
    yield updated
    after = _now(seen, course)
    for place, saw in seen.items():
        was, now = before[place], after[place]
        if saw is was:
            updated[place] = now
            continue
        if (saw.keys() - was.keys()) & (course.written_owners() - {""}):
            raise StaleChange("That has been removed in another tab or program meanwhile.")
        written = [key for key in was.keys() | now.keys() if was.get(key) is not now.get(key)]
        if any(_clash(saw.get(key), was.get(key), now.get(key)) for key in written):
            raise StaleChange
        # A row that someone else has changed is still to be seen.
        own = {key: now.get(key) for key in written if saw.get(key) is was.get(key)}
        updated[place] = {key: value for key, value in (dict(saw) | own).items() if value is not None}


def _now(seen: Reads, course: Course) -> Reads:
    return {(record, owner): course.items(record, owner=owner) for record, owner in seen}


def _clash(saw: Any, was: Any, now: Any) -> bool:
    if saw is was:
        return False
    saw, was, now = map(_parts, (_default_of(was) if saw is None else saw, was, now))
    return any(
        saw.get(part) != was.get(part) != now.get(part) for part in saw.keys() | was.keys() | now.keys()
    )


def _default_of(value: Any) -> Any:
    """What stands for settings such as these until some are saved. None, for a value that has no default."""
    if is_dataclass(value) and all(
        f.default is not MISSING or f.default_factory is not MISSING for f in fields(value)
    ):
        kind: Any = type(value)
        # As it would be read back, where a whole number becomes a float.
        return decode(encode(kind()), kind)
    return None


def _parts(value: Any) -> Mapping[str, bytes]:
    """A value by the parts that can be changed apart. Unlike tables, their bytes can be compared."""
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    elif not isinstance(value, dict):
        value = {} if value is None else {"": value}
    return {name: encode(part) for name, part in value.items()}
