"""Values to bytes and back: MessagePack, checked against the value's declared type. Never pickle."""

from typing import Any

import msgspec
import numpy as np
import pandas as pd

_PLAIN_KINDS = "biuf"


def encode(value: Any) -> bytes:
    """Dataclasses, tuples, dicts and scalars, with any arrays, Series and DataFrames inside them."""
    return msgspec.msgpack.encode(value, enc_hook=_take_apart)


def decode(content: bytes, declared: Any) -> Any:
    """The value that `encode` was given. Arrays come back read-only.

    Raises:
        ValueError: If the bytes are not a value of the declared type.
    """
    return msgspec.msgpack.decode(content, type=declared, dec_hook=_put_together)


def _take_apart(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray) and value.dtype.kind in _PLAIN_KINDS:
        return {"dtype": value.dtype.str, "shape": value.shape, "bytes": value.tobytes()}
    if isinstance(value, pd.Series):
        return {"index": _labels(value.index), "name": value.name, "values": _column(value)}
    if isinstance(value, pd.DataFrame):
        axes = {"index": _labels(value.index), "columns": _labels(value.columns)}
        if value.dtypes.nunique() == 1 and _is_plain(value.iloc[:, 0]):
            return axes | {"matrix": value.to_numpy()}
        return axes | {"values": [_column(column) for _, column in value.items()]}
    raise TypeError(f"A {type(value).__name__} cannot be saved in a course.")


def _put_together(declared: Any, parts: Any) -> Any:
    try:
        if declared is pd.Series:
            return pd.Series(_read_column(parts["values"]), _read_labels(parts["index"]), name=parts["name"])
        if declared is pd.DataFrame:
            index, columns = _read_labels(parts["index"]), _read_labels(parts["columns"])
            if "matrix" in parts:
                return pd.DataFrame(_read_array(parts["matrix"]), index, columns, copy=False)
            values = dict(enumerate(map(_read_column, parts["values"])))
            return pd.DataFrame(values, index).set_axis(columns, axis="columns")
        return _read_array(parts)
    except (LookupError, OverflowError, SyntaxError) as error:
        raise ValueError(f"Not a table: {error!r}") from error


def _is_plain(values: pd.Series | pd.Index) -> bool:
    return isinstance(values.dtype, np.dtype) and values.dtype.kind in _PLAIN_KINDS


def _column(values: pd.Series | pd.Index) -> Any:
    if _is_plain(values):
        return values.to_numpy()
    is_text = isinstance(values.dtype, pd.StringDtype)
    return {"text" if is_text else "objects": values.to_numpy(object, na_value=None).tolist()}


def _labels(index: pd.Index) -> dict[str, Any]:
    return {"name": index.name, "values": _column(index)}


def _read_array(parts: Any) -> np.ndarray:
    dtype = np.dtype(parts["dtype"])
    if dtype.kind not in _PLAIN_KINDS:
        raise ValueError(f"Not a type of number: {dtype}")
    return np.frombuffer(parts["bytes"], dtype).reshape(parts["shape"])


def _read_column(parts: Any) -> Any:
    if "text" in parts:
        return pd.array(parts["text"], dtype="str")
    if "objects" in parts:
        cells = (tuple(cell) if isinstance(cell, list) else cell for cell in parts["objects"])
        return np.fromiter(cells, object)
    return _read_array(parts)


def _read_labels(parts: Any) -> pd.Index:
    return pd.Index(_read_column(parts["values"]), name=parts["name"])
