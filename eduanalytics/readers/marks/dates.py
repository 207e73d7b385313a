"""The order of dates written in any language, for telling a first attempt from a last."""

import re
from collections.abc import Sequence

import numpy as np

from eduanalytics.readers.marks.vocabulary import fold
from eduanalytics.readers.tables.numbers import parse_numbers

_MONTHS = (
    "jan ene gen sty led oca tammi янв",
    "feb fev lut uno sub helmi фев",
    "mar maa mrt mrz bre maalis мар",
    "apr avr abr kwi dub nis huhti апр",
    "may mai mag mei maj kve touko мая май",
    "jun juin giu cze cervn haz kesa июн",
    "jul juil lug lip cervenc tem heina июл",
    "aug aou ago sie srp agu elo авг",
    "sep set wrz zar eyl syys сен",
    "oct okt ott out paz rij eki loka окт",
    "nov lis kas marras ноя",
    "dec dez dic des gru pro ara joulu дек",
)
_MONTH_BY_START = {fold(start): month for month, starts in enumerate(_MONTHS, 1) for start in starts.split()}
_TIME = re.compile(r"(?<!\d)(\d{1,2})[:h时時]\s?(\d\d)(?::(\d\d))?(?:\s*([ap])\.?\s?m\b)?", re.IGNORECASE)
_DOTTED_TIME = re.compile(r"(?<=\s)(\d{1,2})\.(\d\d)$")
_NUMBER = re.compile(r"\d{1,8}")
_WORD = re.compile(r"[^\W\d_]{3,}")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|^\d{1,2}[/.-]\d{1,2}[/.-]\d\d\s")
_LONGEST = 80


def looks_like_date(text: str) -> bool:
    """Whether a cell has a year, and a day and a time or a month.

    >>> looks_like_date("9. Oktober 2026  09:10"), looks_like_date("2026001")
    (True, False)
    """
    return len(text) < _LONGEST and bool(_YEAR.search(text)) and len(_NUMBER.findall(text)) >= 3


def date_order(texts: Sequence[str]) -> np.ndarray:
    """A number for each date that grows with time, or NaN where it cannot be read.

    Whether 1/2 is in January or February is settled by the whole column: by the only reading that
    fits every date, or else by the one that brings them closer together.

    >>> dates = ["12 October 2026 9:10 AM", "9 octobre 2026, 21:10", "10/9/2026 1:00 PM"]
    >>> date_order(dates).argsort().tolist()
    [2, 1, 0]
    """
    readings = [np.array([_seconds(text, day_first) for text in texts]) for day_first in (True, False)]

    def misfit(seconds: np.ndarray) -> tuple[int, float]:
        known = seconds[~np.isnan(seconds)]
        return -len(known), float(np.ptp(known)) if len(known) else 0.0

    best = min(readings, key=misfit)
    # A spreadsheet may have left its own count of days.
    return parse_numbers(texts) if np.isnan(best).all() else best


def _seconds(text: str, day_first: bool) -> float:
    text = _DOTTED_TIME.sub(r"\1:\2", text[:_LONGEST])
    clock = 0
    if time := _TIME.search(text):
        text, hour = text[: time.start()], int(time[1])
        half = (time[4] or "").lower() or ("p" if "下午" in text or "오후" in text else "")
        hour = hour % 12 + 12 * (half == "p") if half else hour
        clock = 3600 * hour + 60 * int(time[2]) + int(time[3] or 0)
    numbers = [int(number) for number in _NUMBER.findall(text)]
    # The last such word, since a weekday ("mardi") comes before the month.
    months = [month for word in _WORD.findall(text) if (month := _month(fold(word)))]
    if months and len(numbers) == 2:
        month, (day, year) = months[-1], numbers if numbers[0] <= 31 else numbers[::-1]
    elif len(numbers) != 3:
        return np.nan
    elif numbers[0] > 31:
        year, month, day = numbers
    else:
        day, month, year = numbers if day_first else (numbers[1], numbers[0], numbers[2])
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return np.nan
    return float(((year % 100 * 12 + month) * 31 + day) * 86400 + clock)


def _month(word: str) -> int | None:
    return next((_MONTH_BY_START[word[:n]] for n in range(7, 2, -1) if word[:n] in _MONTH_BY_START), None)
