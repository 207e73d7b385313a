"""What the workbook formats share."""

import datetime
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Protocol

from eduanalytics.errors import InputError
from eduanalytics.readers.files import File, damaged
from eduanalytics.readers.tables.builder import GridBuilder

# What parsers let through from a broken file. lxml's and ElementTree's errors are SyntaxErrors.
_BROKEN = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, SyntaxError),
    *(ArithmeticError, AssertionError, LookupError, RuntimeError, TypeError, ValueError),
)


class Workbook(Protocol):
    """Sheets that are read one at a time. `names` lists the hidden ones last."""

    names: tuple[str, ...]

    def read(self, name: str, builder: GridBuilder) -> None: ...


@contextmanager
def refusing_damage(file: File, *errors: type[Exception]) -> Iterator[None]:
    """Call the file damaged on any sign of that, such as its parser's own `errors`."""
    try:
        yield
    except InputError:
        raise
    except BaseException as error:
        # A panic in calamine's Rust arrives as a class that cannot be imported.
        if isinstance(error, (*_BROKEN, *errors)) or type(error).__name__ == "PanicException":
            raise damaged(file) from None
        raise


def cell_text(value: object) -> str:
    """A cell's value as a CSV file would have it.

    >>> cell_text(7.0), cell_text(0.1 + 0.2), cell_text(True)
    ('7', '0.3', 'TRUE')
    """
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\0", "")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds") if value.time() != datetime.time() else str(value.date())
    return "" if value is None else str(value)


def remembering_texts() -> Callable[[object], str]:
    """`cell_text` for one sheet, whose values repeat. No student's text outlives it."""
    return lru_cache(maxsize=2**16, typed=True)(cell_text)
