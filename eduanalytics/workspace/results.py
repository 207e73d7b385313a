"""Computed results, kept for each open course. Pages reach them through `session.cached`."""

import threading
import time
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field, is_dataclass
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from eduanalytics.course import Course
from eduanalytics.workspace.weighing import weigh

T = TypeVar("T")

RESULTS_PER_FUNCTION = 6
# A result is dropped this long after its function went on without it, or after its own last use.
_SUPERSEDED_SECONDS, _LATEST_SECONDS = 120, 3600


@dataclass
class _Entry:
    # Held so that no other object can take the id of one that is in the key.
    inputs: tuple[object, ...]
    used: float = 0
    weighed: float = -1
    weight: float = 0
    lock: threading.Lock = field(default_factory=threading.Lock)
    result: list[Any] = field(default_factory=list)


class Results:
    """The latest few results of each function. Two tabs that want the same one compute it once.

    `visitor` is the guest whose memory they count against.
    """

    def __init__(self) -> None:
        self.visitor = ""
        self._entries: defaultdict[Callable[..., Any], OrderedDict[Hashable, _Entry]] = defaultdict(
            OrderedDict
        )
        self._lock = threading.Lock()

    def get(
        self,
        compute: Callable[..., T],
        *arguments: object,
        depends_on: tuple[object, ...] | None = None,
        keep: int = RESULTS_PER_FUNCTION,
    ) -> T:
        """As `session.cached`, for code that runs outside a session."""
        inputs = arguments if depends_on is None else depends_on
        key = _key(inputs)
        with self._lock:
            entries = self._entries[compute]
            entry = entries.setdefault(key, _Entry(inputs))
            entry.used = time.monotonic()
            entries.move_to_end(key)
            while len(entries) > keep:
                self._drop(entries, next(iter(entries)))
        with entry.lock:
            if not entry.result:
                entry.result.append(compute(*arguments))
        return entry.result[0]

    def forget_unused(self) -> None:
        now = time.monotonic()
        with self._lock:
            for entries in filter(None, self._entries.values()):
                last_use = next(reversed(entries.values())).used
                for key, entry in list(entries.items()):
                    if last_use - entry.used > _SUPERSEDED_SECONDS or now - entry.used > _LATEST_SECONDS:
                        self._drop(entries, key)

    def _drop(self, entries: OrderedDict[Hashable, _Entry], key: Hashable) -> None:
        """What was computed from a result goes with it: it cannot be asked for again, but would hold it."""
        entry = entries.pop(key, None)
        if entry is None or not entry.result:
            return
        result = entry.result[0]
        if not _is_known_by_identity(result) or _is_among(result, entry.inputs):
            return
        for others in self._entries.values():
            for dependent in [key for key, other in others.items() if _is_among(result, other.inputs)]:
                self._drop(others, dependent)


_by_course: WeakKeyDictionary[Course, Results] = WeakKeyDictionary()


def results_of(course: Course) -> Results:
    return _by_course.setdefault(course, Results())


def vectors_of(course: Course) -> dict[str, Any]:
    """The `memory` of `text.meaning.embed` for a course's texts."""
    return results_of(course).get(dict)


def forget_unused_results() -> None:
    for results in list(_by_course.values()):
        results.forget_unused()


def trim(visitors: Collection[str], most_bytes: int) -> None:
    """Drop the results that were used longest ago, until those of these guests fit."""
    kept = []
    for results in [results for results in list(_by_course.values()) if results.visitor in visitors]:
        with results._lock:
            kept += [
                (results, entries, key, entry)
                for entries in results._entries.values()
                for key, entry in entries.items()
                if entry.result
            ]
    counted_apart = {id(entry.result[0]) for *_, entry in kept}
    total = 0.0
    for results, entries, key, entry in sorted(kept, key=lambda each: -each[-1].used):
        # A result can grow while it is in use.
        if entry.weighed <= entry.used and most_bytes:
            seen = (counted_apart - {id(entry.result[0])}) | set(map(id, entry.inputs))
            entry.weighed, entry.weight = time.monotonic(), weigh(entry.result[0], seen)
        if total + entry.weight < most_bytes:
            total += entry.weight
        else:
            with results._lock:
                results._drop(entries, key)


def _is_known_by_identity(value: object) -> bool:
    """Unlike a number or a tuple, such a result is no longer equal to anything once it is computed again."""
    return is_dataclass(value) and type(value).__eq__ is object.__eq__


def _is_among(value: object, inputs: tuple[object, ...]) -> bool:
    return any(each is value or (type(each) is tuple and _is_among(value, each)) for each in inputs)


def _key(value: object) -> Hashable:
    try:
        hash(value)
    except TypeError:
        return tuple(map(_key, value)) if type(value) is tuple else ("identity", id(value))
    return value
