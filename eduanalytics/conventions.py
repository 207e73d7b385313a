"""How the library meets a notebook: wrong types are refused, a Series keeps its index, results print briefly."""

import inspect
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import fields, is_dataclass
from functools import wraps
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

import numpy as np
import pandas as pd

from eduanalytics.errors import ArgumentError

P = ParamSpec("P")
T = TypeVar("T")

_WIDER = {int: Integral, float: Real, bool: Integral | np.bool_, np.ndarray: np.ndarray | pd.Series | list}
_NAMES = {str: "text", int: "a whole number", float: "a number", NoneType: "None"}
_MAKERS = {"Marks": "Marks.from_frame", "Lattice": "build_lattice", "Document": "read_document"}


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """Refuse arguments that do not fit the function's annotations, as many would give a wrong answer.

    A text, a dict or a DataFrame is no list of texts, although Python can loop over each.

    >>> @checked
    ... def first(texts: Iterable[str]): ...
    >>> first({"ann": "It sinks."})
    Traceback (most recent call last):
    eduanalytics.errors.ArgumentError: In first(), texts is dict, not a list or Series of text.
    """
    signature, hints = inspect.signature(function), function.__annotations__

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        bound = signature.bind(*args, **kwargs)
        for name in filter(hints.get, bound.arguments):
            value = bound.arguments[name] = _converted(bound.arguments[name], hints[name])
            if fault := _fault(value, hints[name]):
                problem = f"In {function.__qualname__}(), {name} {fault}."
                raise ArgumentError(problem, _remedy(value, hints[name]))
        return function(*bound.args, **bound.kwargs)

    return call


def index_of(values: object) -> pd.Index | None:
    """The labels that a result must keep, if there are any."""
    return values.index if isinstance(values, pd.Series) else None


def labelled_like(values: object, results: list[T]) -> list[T] | pd.Series:
    """One result for each value: a Series with the same index if the values are one."""
    return pd.Series(results, values.index, object) if isinstance(values, pd.Series) else results


def brief_repr(result: Any) -> str:
    """The `__repr__` of a dataclass that can be large: tables and long lists show only their size."""
    parts = (f"{field.name}={_brief(getattr(result, field.name))}" for field in fields(result))
    return f"{type(result).__name__}({', '.join(parts)})"


def _brief(value: Any) -> str:
    if is_dataclass(value):
        return f"<{type(value).__name__}>"
    if hasattr(value, "shape") and value.shape:
        return f"<{type(value).__name__} {' x '.join(map(str, value.shape))}>"
    if isinstance(value, Sized) and not isinstance(value, str) and len(value) > 1:
        return f"<{len(value):,} items>"
    return reprlib.repr(value)


def _alternatives(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _converted(value: Any, hint: Any) -> Any:
    """What plainly stands for the annotated type, as that type. An empty cell of a Series is an empty text."""
    wanted = _alternatives(hint)
    if isinstance(value, Iterator):
        return list(value)
    if isinstance(value, float) and value.is_integer() and int in wanted:
        return int(value)
    if isinstance(value, pd.Series):
        if any(get_args(one)[-1:] == (str,) for one in wanted):
            value = value.astype(object).where(value.notna(), "")
        if any(get_origin(one) is Mapping for one in wanted) and value.index.is_unique:
            return value.to_dict()
    return value


def _fault(value: Any, hint: Any) -> str:
    """How a value fails to fit an annotation, or "" if it fits."""
    fault = f"is {type(value).__name__}, not {' or '.join(map(_name, _alternatives(hint)))}"
    for wanted in _alternatives(hint):
        if not _is_a(value, wanted):
            continue
        if get_origin(wanted) not in (Iterable, Sequence, Mapping) or isinstance(value, Iterator):
            return ""
        items = value.values() if isinstance(value, Mapping) else value
        one_of_each_type = {type(item): item for item in items}.values()
        faults = [own for item in one_of_each_type if (own := _fault(item, get_args(wanted)[-1]))]
        if not faults:
            return ""
        fault = f"has an item that {faults[0]}"
    return fault


def _remedy(value: Any, hint: Any) -> str:
    for kind, maker in _MAKERS.items():
        if kind in _name(_alternatives(hint)[0]):
            return f"Use {maker}."
    return "Put it in a list." if _is_a([value], _alternatives(hint)[0]) and isinstance(value, str) else ""


def _is_a(value: Any, hint: Any) -> bool:
    kind = get_origin(hint) or hint
    if kind in (Iterable, Sequence):
        return pd.api.types.is_list_like(value) and not isinstance(value, Mapping | pd.DataFrame)
    if kind is NoneType:
        return pd.api.types.is_scalar(value) and pd.isna(value)
    if kind is Literal:
        return isinstance(value, str) and value in get_args(hint)
    return isinstance(value, _WIDER.get(kind, kind))


def _name(hint: Any) -> str:
    if get_origin(hint) in (Iterable, Sequence):
        return f"a list or Series of {_name(_alternatives(get_args(hint)[0])[0])}"
    if get_origin(hint) is Literal:
        return " or ".join(map(repr, get_args(hint)))
    return _NAMES.get(hint, hint.__name__)
