"""A quick estimate of the memory that a result holds."""

import gc
import sys
from types import FunctionType, ModuleType

import numpy as np
import pandas as pd

from eduanalytics.course import Course

_SAMPLE, _DEEPEST = 100, 12


def weigh(value: object, seen: set[int], depth: int = 0) -> float:
    """Bytes, leaving out the objects whose ids are in `seen`. A long collection is judged by a sample.

    >>> block = np.zeros(10**6, np.int8)
    >>> round(weigh({"a": block, "again": block[:9], "b": [bytes(1000) for _ in range(2000)]}, set()) / 1e6)
    3
    """
    if id(value) in seen or depth > _DEEPEST or isinstance(value, type | ModuleType | FunctionType | Course):
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return weigh(value.base, seen, depth + 1) if isinstance(value.base, np.ndarray) else value.nbytes
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return value.nbytes
    parts = gc.get_referents(value)
    # An odd step, as a dict's keys and values alternate.
    step = len(parts) // _SAMPLE | 1
    own = (
        object.__sizeof__(value)
        if isinstance(value, pd.DataFrame | pd.Series | pd.Index)
        else sys.getsizeof(value)
    )
    return own + step * sum(weigh(part, seen, depth + 1) for part in parts[::step])
