"""Blackboard's upload format: a line for each question, of a type code, a text and answers between tabs."""

import csv
import io
from itertools import groupby

from eduanalytics.errors import InputError
from eduanalytics.readers.problems.items import (
    Item,
    Option,
    Parsed,
    from_html,
    joined,
    with_accepted,
    with_options,
    with_order,
    with_pairs,
)
from eduanalytics.topics.words.corpus import check_size

_CODES = frozenset("MC MA TF ESS ORD MAT FIB FIB_PLUS FIL NUM SR OP JUMBLED_SENTENCE QUIZ_BOWL".split())


def is_blackboard(text: str) -> bool:
    """Whether most of the first lines start with a type code, the very first among them."""
    lines = [line.partition("\t") for line in text[:100_000].split("\n") if line.strip()]
    coded = [bool(tab) and code.strip().upper() in _CODES for code, tab, _ in lines]
    return 2 * sum(coded) > len(coded) and coded[0]


def read(text: str) -> Parsed:
    lines, items = text.split("\n"), []
    check_size(sum(bool(line.strip()) for line in lines))
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        code, *cells = _cells(line.rstrip())
        if code.strip().upper() not in _CODES or not cells:
            problem = "This line does not start with one of Blackboard's question types, a tab and a text."
            raise InputError(problem, "Put each question on one line.", place=f"line {number}")
        items.append(_item(code.strip().upper(), *map(from_html, cells)))
    return Parsed(items, ("Read as: Blackboard questions.",))


def _cells(line: str) -> list[str]:
    """A spreadsheet quotes some cells when it saves them, but a quotation mark may also just be typed."""
    try:
        return next(csv.reader(io.StringIO(line), delimiter="\t", strict=True))
    except csv.Error:
        return line.split("\t")


def _item(code: str, stem: str, *cells: str) -> Item:
    pairs = list(zip(cells[::2], cells[1::2], strict=False))
    if code in ("MC", "MA"):
        return with_options(stem, [Option(text, mark.lower() == "correct") for text, mark in pairs if text])
    if code == "TF":
        truth = "".join(cells).capitalize()
        return with_options(stem, [Option(word, word == truth) for word in ("True", "False")])
    if code == "MAT":
        return with_pairs(stem, pairs)
    if code == "ORD":
        return with_order(stem, cells)
    if code == "NUM":
        return Item(stem, " ± ".join(cells))
    if code in ("FIB_PLUS", "JUMBLED_SENTENCE"):
        gaps = (list(gap) for is_filled, gap in groupby(cells, bool) if is_filled)
        return Item(stem, joined(*(f"{name}: {' or '.join(words)}" for name, *words in gaps)))
    return with_accepted(stem, [Option(cell, True) for cell in cells])
