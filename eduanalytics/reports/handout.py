"""What the handouts share: their templates, and a way to report progress."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from eduanalytics.skills.figures import RATING_COLOURS, RATING_SYMBOLS
from eduanalytics.skills.ratings import RATING_NAMES
from eduanalytics.text.phrasing import counted, listed, percentage
from eduanalytics.text.progress import Progress

if TYPE_CHECKING:
    from jinja2 import Environment

T = TypeVar("T")

_BYTES_PER_LINE, _LINES_PER_SIDE = 90, 40


def render(template: str, **values: object) -> str:
    """One of reports/templates, with every value escaped."""
    return _environment().get_template(template).render(values)


def reporting(items: Iterable[T], total: int, progress: Progress) -> Iterator[T]:
    """The items, with `progress` called at most about fifty times along the way."""
    step = max(1, total // 50)
    for done, item in enumerate(items, 1):
        yield item
        if done % step == 0 or done == total:
            progress(done / total, "Writing")


def decimal(value: float | None) -> str:
    """Two decimal places, or a dash where there is no value."""
    return "–" if value is None or math.isnan(value) else f"{value:.2f}"


def even_sides(html: str, taken: int) -> int:
    """An even number of sides of paper that is ample for running text, after `taken` full ones."""
    lines = html.count("\n") + len(html.encode()) / _BYTES_PER_LINE
    taken += html.count("break-before: page")
    return 2 * math.ceil((taken + lines / _LINES_PER_SIDE) / 2)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(percent=percentage, decimal=decimal, counted=counted, listed=listed)
    environment.globals.update(
        even_sides=even_sides,
        colours=dict(zip(RATING_NAMES, RATING_COLOURS, strict=True)),
        symbols=dict(zip(RATING_NAMES, RATING_SYMBOLS, strict=True)),
    )
    return environment
