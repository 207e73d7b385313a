"""JSON: a list of records, or one record to a line, which is a table by another name."""

import json
import re
from collections.abc import Iterator

import pandas as pd

from eduanalytics.errors import InputError
from eduanalytics.topics.words.corpus import check_size

_START = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"[^"\n]*"\s*[,\]]')
_SPACE = re.compile(r"\s*")


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def table_of(text: str) -> pd.DataFrame:
    """The longest list of records, as text. A list in a record is a cell of lines.

    >>> table_of('{"quiz": [{"question": "Why?", "options": ["Heat", "Cold"]}]}').to_numpy().tolist()
    [['Why?', 'Heat\\nCold']]
    """
    try:
        values = list(_values(text))
        records = values if len(values) > 1 else _longest_list(values[0])
        check_size(len(records))
        rows = [dict(_cells(record if isinstance(record, dict) else {"text": record})) for record in records]
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}"
        raise InputError("The JSON is damaged or cut short.", "Export it again.", place=place) from None
    except RecursionError:
        raise InputError("The JSON is nested too deeply.", "Give a list of problems.") from None
    return pd.DataFrame(rows, dtype=str).fillna("")


def _values(text: str) -> Iterator[object]:
    decoder, text, position = json.JSONDecoder(parse_float=str, parse_int=str), text.strip(), 0
    while position < len(text):
        value, position = decoder.raw_decode(text, position)
        position += len(_SPACE.findall(text, position, position + 1000)[0])
        yield value


def _longest_list(value: object) -> list[object]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else []
    lists = [found for found in map(_longest_list, value.values()) if found and isinstance(found[0], dict)]
    if len(lists) > 1 and all(isinstance(each, dict) for each in value.values()):
        return [record for found in lists for record in found]
    return max(lists, key=len, default=[value])


def _cells(record: dict[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{prefix}{name} ")
        else:
            yield prefix + name, _text(value)


def _text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(" ".join(_text(each).split()) for each in value)
    if isinstance(value, dict):
        return _text(value["text"]) if "text" in value else json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value).strip()
