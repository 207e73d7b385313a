"""A typed heading as a short label, a wording and a maximum: "Q1: Solve for x (5 marks)"."""

import re
import textwrap
from collections import Counter, defaultdict

import numpy as np

from eduanalytics.readers.marks.cells import number
from eduanalytics.readers.marks.report import Question
from eduanalytics.readers.marks.vocabulary import numbers_question
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.text.phrasing import shortened

LONGEST_LABEL = 32

_NUMBER = r"(\d{1,4}(?:[.,]\d{1,5})?)"
_UNIT = r"(?:pts?|points?|marks?|mks?|m|p|punkte?|pkt|be|puntos?|ptos?|pontos?|valores|punti|punten)\.?"
_LEAD = r"(?:/|m[aá]x(?:imum)?\.?:?|out of|of|sur|von|van|sobre)"
_STATED = re.compile(
    rf"[(\[]\s?{_LEAD}\s?=?\s?{_NUMBER}\s?(?:{_UNIT})?\s?[)\]]$|[(\[]\s?{_NUMBER}\s?(?:{_UNIT}|max)\s?[)\]]$"
    rf"|(?:/|\bout of|\bmax\.?:?)\s?{_NUMBER}$|\s[-–]\s{_NUMBER}\s?{_UNIT}$"
    # "Q1 5 marks", though not "Question 1 marks".
    rf"|(?:(?<=[\d)])|(?<=\d[a-z]))[:,]?\s{_NUMBER}\s?{_UNIT}$"
    # The gradebooks of D2L and Blackboard.
    rf"|(?:Points Grade )?<Numeric MaxPoints:{_NUMBER}[^<>]*>$"
    rf"|\[Total Pts: (?:up to )?{_NUMBER}[^\[\]]*\](?: ?\|\d+)?$",
    re.IGNORECASE,
)
_BRACKETED = re.compile(rf"[(\[]{_NUMBER}[)\]]$")
_SCORE_WORD = re.compile(r"[ _](?:score|points|pts|marks?|total|punkte)$", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_TITLED = re.compile(r"(.{1,16}?)(?::|\s[-–]|\.|\))\s(\S.*)")


def split_maximum(heading: str) -> tuple[str, float]:
    """A heading without the maximum that it states, and that maximum or NaN.

    >>> split_maximum("Q1 (out of 5)"), split_maximum("Total /20"), split_maximum("1(a)")
    (('Q1', 5.0), ('Total', 20.0), ('1(a)', nan))
    """
    line = " ".join(heading.split())
    found = _STATED.search(line) or _BRACKETED.search(line)
    if not found or not found.start():
        return line, np.nan
    return line[: found.start()].strip(), number(next(filter(None, found.groups())))


def questions_from(headings: list[str], earned: np.ndarray) -> list[Question]:
    """A question for each heading. A part that tells two headings apart stays in the label."""
    lines = [" ".join(heading.split()) for heading in headings]
    split = [split_maximum(line) for line in lines]
    uses = Counter(name for name, _ in split)
    is_habit = len(split) > 1 and not any(np.isnan(maximum) for _, maximum in split)
    names, maxima = [], []
    for column, (line, (name, maximum)) in enumerate(zip(lines, split, strict=True)):
        # "Q1 (2)" may be a part, and "Essay (2026)" a year.
        doubtful = name != line and not _STATED.search(line)
        tolerated = 1 if maximum == 0 else 0.5 if is_habit else 0.25
        unlikely = doubtful and (
            maximum > 500 or np.sum(earned[:, column] > maximum) > tolerated * len(earned)
        )
        keep = uses[name] > 1 or unlikely
        names.append(line if keep else name)
        maxima.append(np.nan if keep else maximum)
    titled = [_split_title(name) for name in names]
    uses = Counter(label for label, _ in titled)
    titled = [(name, "") if uses[parts[0]] > 1 else parts for name, parts in zip(names, titled, strict=True)]
    labels = short_labels([label for label, _ in titled])
    return [
        Question(label, text or ("" if label == whole else whole), maximum)
        for label, (whole, text), maximum in zip(labels, titled, maxima, strict=True)
    ]


def short_labels(names: list[str]) -> list[str]:
    """Unique labels short enough for a chart. Long names that begin alike keep the words that differ.

    >>> short_labels(["Report on the first experiment, part A", "Report on the first experiment, part B"])
    ['Report on the first…part A', 'Report on the first…part B']
    """
    labels = [shortened(name, LONGEST_LABEL) for name in names]
    alike = defaultdict(list)
    for at, label in enumerate(labels):
        alike[label].append(at)
    for group in (group for group in alike.values() if len({names[at] for at in group}) > 1):
        parts = [names[at].split() for at in group]
        shared = next(
            (at for at, same in enumerate(zip(*parts, strict=False)) if len(set(same)) > 1),
            min(map(len, parts)),
        )
        for at, own in zip(group, parts, strict=True):
            tail = shortened(" ".join(own[max(shared - 1, 0) :]), LONGEST_LABEL // 2 + 2)
            labels[at] = textwrap.shorten(names[at], LONGEST_LABEL - len(tail), placeholder="…") + tail
    return made_unique(labels)


def in_series(names: list[str]) -> list[bool]:
    """Whether each is numbered as a question is, or as another of them is: "HW 1" beside "HW 2".

    >>> in_series(["Q1", "HW 1", "HW 2", "Lab 1", "Oral"])
    [True, True, True, False, False]
    """
    shapes = [
        _DIGITS.sub("0", name).partition(":")[0].rstrip("abcdefgh") if _DIGITS.search(name) else ""
        for name in names
    ]
    uses = Counter(shapes)
    return [
        numbers_question(name) or (uses[shape] > 1 and "0" in shape)
        for name, shape in zip(names, shapes, strict=True)
    ]


def _split_title(name: str) -> tuple[str, str]:
    found = _TITLED.fullmatch(name)
    if (
        found
        and numbers_question(found[1])
        and not found[2][0].isdigit()
        and found[1].count("(") == found[1].count(")")
    ):
        return found[1], found[2]
    label = _SCORE_WORD.sub("", name)
    return label if numbers_question(label) else name, ""
