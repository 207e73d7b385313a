"""Computed results, kept for each open course. Pages reach them through `session.cached`."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from eduanalytics.course import Course

T = TypeVar("T")

RESULTS_PER_FUNCTION = 6


@dataclass
class _Entry:
    # Held so that no other object can take the id of one that is in the key.
    inputs: tuple[object, ...]
    lock: threading.Lock = field(default_factory=threading.Lock)
    result: list[Any] = field(default_factory=list)


class Results:
    """The latest few results of each function. Two tabs that want the same one compute it once."""

    def __init__(self) -> None:
        self._entries: defaultdict[Callable[..., Any], OrderedDict[Hashable, _Entry]] = defaultdict(
            OrderedDict
        )
        self._lock = threading.Lock()

    def get(self, compute: Callable[..., T], arguments: tuple[object, ...], inputs: tuple[object, ...]) -> T:
        key = _key(inputs)
        with self._lock:
            entries = self._entries[compute]
            entry = entries.setdefault(key, _Entry(inputs))
            entries.move_to_end(key)
            if len(entries) > RESULTS_PER_FUNCTION:
                entries.popitem(last=False)
        with entry.lock:
            if not entry.result:
                entry.result.append(compute(*arguments))
        return entry.result[0]


_by_course: WeakKeyDictionary[Course, Results] = WeakKeyDictionary()


def results_of(course: Course) -> Results:
    return _by_course.setdefault(course, Results())


def _key(value: object) -> Hashable:
    try:
        hash(value)
    except TypeError:
        return tuple(map(_key, value)) if type(value) is tuple else ("identity", id(value))
    return value
