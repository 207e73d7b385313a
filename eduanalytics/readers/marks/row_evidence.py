"""The evidence on whether a row is a student's: its label, the cells that it has, and its arithmetic."""

import re
import warnings
from collections import Counter
from functools import cached_property
from itertools import islice, takewhile

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role, RowRole
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.cells import is_no_mark
from eduanalytics.readers.marks.evidence import sampled
from eduanalytics.readers.marks.report import PLAIN, Report
from eduanalytics.readers.marks.summary_labels import has_statistic_word, is_key_label, summary_key
from eduanalytics.readers.marks.vocabulary import fold

_ALSO_NAMES = vocabulary.words(
    "max, min, marks, sum, low, high, mode, máximo, massimo, sur, worth, media, lo, los, key"
)
_MAXIMA = (vocabulary.TOTAL | vocabulary.MAXIMUM) - {"mark"}
SUMMARIES = vocabulary.STATISTIC | _MAXIMA
_SELDOM_NAMES = SUMMARIES - _ALSO_NAMES
_DESCRIPTIONS = (
    vocabulary.WORDING
    | vocabulary.SKILL
    | vocabulary.REMARK
    | vocabulary.QUESTION
    | vocabulary.words("date, due, due date, deadline")
    | vocabulary.words("key, answer key, answer, correct answer, type, question type, manual posting, muted")
)
LABELS = SUMMARIES | _DESCRIPTIONS
_SUMMARY_WORD = re.compile(
    r"\b(?:average|avg|median|totals?|subtotal|durchschnitt|mittelwert|moyenne|promedio)\b", re.I
)
_ALSO_SURNAME = re.compile(r"(?:[^\W\d]+ )?(?:Total|Mean)")
_ASIDE = re.compile(r"\([^()]*\)$")
_REMARK = re.compile(
    r"[=:*]|^#|^(?:section|group|class|gruppe|generated|exported|printed|page|end of)\b|(?:\S+\s+){6}", re.I
)
_LONGEST_NAMESAKE = 7  # "Mean" or "Massimo" with an id is a student; "Points possible" never is.
_EDGE_ROWS = 8
_COLUMNS_COMPARED = 30
_LABEL_COLUMNS = 8
_WITHIN_MAXIMA = 0.9  # The rest may be extra credit.
_ROUNDING = 0.051
_EXTREMES = {"min": np.nanmin, "low": np.nanmin, "max": np.nanmax, "high": np.nanmax}


class RowEvidence:
    """The evidence on each row of a report."""

    def __init__(self, report: Report) -> None:
        self.report, self.body, self.earned = report, report.table.body, report.earned
        self.people = report.columns(*NAMES, *IDENTIFIERS)
        self._is_filled = is_filled = ~pd.Index(self.body.values, dtype=object).isin(vocabulary.PLACEHOLDERS)
        self.filled = is_filled[self.body.codes[:, self.people]]
        self.marked = ~np.isnan(self.earned).all(axis=1)

        def first_filled(*roles: Role) -> np.ndarray:
            codes = np.zeros(self.body.height, np.int32)
            for column in report.columns(*roles):
                codes = np.where(is_filled[codes], codes, self.body.codes[:, column])
            return self.body.values[codes * is_filled[codes]]

        first, last, whole = map(first_filled, (Role.FIRST_NAME, Role.LAST_NAME, Role.NAME))
        halves = np.where((first != "") & (last != ""), first + " " + last, first + last)
        self.labels = np.where(whole != "", whole, np.where(halves != "", halves, first_filled(*IDENTIFIERS)))
        # A summary's label may stand in any column before the marks.
        lead = range(min([self.body.width, _LABEL_COLUMNS, *report.columns(Role.QUESTION)]))
        for row in np.flatnonzero(self.labels == "") if lead else ():
            texts = (self.body.values[code] for code in self.body.codes[row, lead] if is_filled[code])
            self.labels[row] = next((text for text in texts if any(map(str.isalpha, text))), "")
        named = [column for column in self.people[:1] if report.table.header[column]]
        self.headings = (self.body.text(columns=named) == [report.table.header[at] for at in named]).any(
            axis=1
        )
        counts = self.filled.sum(axis=1)
        self.bare = counts <= 1
        self.sparse = counts < (np.median(counts) if len(counts) else 0)

    def key(self, row: int) -> str:
        label = _ASIDE.sub("", self.labels[row])
        return key if (key := fold(label)) in LABELS else summary_key(label) or key

    def suspects(self) -> list[int]:
        """The rows worth a closer look. One with an id, or a name and an id, is seldom among them."""
        labels = pd.Series(self.labels, dtype=str)
        worded = ~labels.str.fullmatch(r"\S*\d").to_numpy() | ~self.marked
        telling = labels.str.contains(
            "test|demo|prueba|prova|preview|max|possible|average", case=False
        ).to_numpy()
        return np.flatnonzero((self.bare & worded) | telling | self.headings).tolist()

    def is_not_student(self, row: int) -> bool:
        key, label = self.key(row), self.labels[row]
        if key in vocabulary.TEST_STUDENT or key.endswith("previewuser"):
            return True
        if self.headings[row] or (key in LABELS and len(key) > _LONGEST_NAMESAKE):
            return True
        if not self.marked[row] and is_key_label(label):
            return True
        if not self.bare[row]:
            return False
        if not self.marked[row] and (key in vocabulary.NAME or not (self.filled[row].any() and key)):
            return self.report.responses is None or not any(
                map(fold, self.body.values[self.report.responses[row]])
            )
        if self._stands_among_students(row):
            return False
        if key in SUMMARIES:
            return key not in _ALSO_NAMES or bool(self.sparse[row] and self.marked[row])
        if key in _DESCRIPTIONS:
            return key not in _ALSO_NAMES and (not self.marked[row] or key in vocabulary.QUESTION)
        alone = np.count_nonzero(self.body.codes[row]) == 1
        return bool(_SUMMARY_WORD.search(label) or (alone and _REMARK.search(label[:200])))

    def _has_summary_label(self, row: int) -> bool:
        return self.key(row) in _SELDOM_NAMES or bool(_SUMMARY_WORD.search(self.labels[row]))

    def _stands_among_students(self, row: int) -> bool:
        """Whether the only "Total" or "Mean" is between two students, and does not sum up those above it."""

        def is_student(at: int) -> bool:
            return 0 <= at < self.body.height and self.marked[at] and not self._has_summary_label(at)

        label = self.labels[row]
        if not (_ALSO_SURNAME.fullmatch(label) and self.marked[row]) or self.sparse[row]:
            return False
        if self._label_counts[label] > 1 or not (is_student(row - 1) and is_student(row + 1)):
            return False
        above, values = self.earned[list(takewhile(is_student, range(row - 1, -1, -1)))], self.earned[row]
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            # A spreadsheet saves a mean as it shows it, which may be in whole marks.
            is_mean = not (np.abs(np.nanmean(above, axis=0) - values) > 0.5).any()
        # Neither a sum nor a maximum is under a student's mark.
        return not is_mean and bool((above > values).any())

    @cached_property
    def _label_counts(self) -> Counter[str]:
        return Counter(self.labels)

    def edges(self, aside: dict[int, RowRole]) -> list[int]:
        """The last few rows, from the bottom up, for as long as they could be summaries."""
        rows = (row for row in reversed(range(self.body.height)) if row not in aside)
        return list(takewhile(lambda row: self.bare[row], islice(rows, _EDGE_ROWS)))

    def is_statistic(self, row: int, aside: dict[int, RowRole]) -> bool:
        """Whether a row holds the mean, the sum or an extreme of the students above it."""
        key, values = self.key(row), self.earned[row]
        known = ~np.isnan(values)
        unlabelled = not key and bool(self.people)
        is_unlike = self.sparse[row] or self.is_odd(row)
        doubted = key in _ALSO_NAMES or unlabelled or (is_unlike and known.sum() > 1)
        uneven = (values[known] * 4 % 1 != 0).any()
        rest = np.delete(np.arange(row), [at for at in aside if at < row])
        rest = rest[(rest > 0) | (self.key(0) not in SUMMARIES)]
        if len(rest) < 2 or not known.any():
            return False
        columns = np.flatnonzero(known)[:_COLUMNS_COMPARED]
        others, values = self.earned[np.ix_(rest, columns)], values[columns]
        if len(columns) > 1 and self._is_in_percent(row) and not any(map(self._is_in_percent, rest[:3])):
            return True
        if key == "n":
            return bool((values == np.count_nonzero(~np.isnan(others), axis=0)).all())
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            if extreme := _EXTREMES.get(key):
                beside = any(self.key(at) in SUMMARIES for at in (row - 1, row + 1) if at < self.body.height)
                return beside and np.allclose(values, extreme(others, axis=0))
            # The first row may yet turn out to be the maxima.
            classes = [others[start:] for start in range(1 + (self.sparse[rest[0]] or self.is_odd(rest[0])))]
            # Some count a blank as 0.
            means = (np.nanmean(marks, axis=0) for own in classes for marks in (own, np.nan_to_num(own)))
            is_mean = any(np.allclose(values, mean, rtol=0, atol=_ROUNDING) for mean in means)
            if is_mean and (doubted or (uneven and len(values) > 1)):
                return True
            beyond = len(rest) > 2 and len(values) > 2 and (values > np.nanmax(others, axis=0)).all()
            return bool(doubted or beyond) and np.allclose(values, np.nansum(others, axis=0))

    def _is_in_percent(self, row: int) -> bool:
        cells = self.report.mark_cells
        return bool(cells and all(text.endswith("%") for text in cells.text(row) if text))

    def footnotes(self, aside: dict[int, RowRole]) -> list[int]:
        """Lone cells at the end that follow a summary, or a gap if students' rows say more."""
        start = self.body.height
        while start and np.count_nonzero(self.body.codes[start - 1]) == 1 and not self.marked[start - 1]:
            start -= 1
        for row in range(max(start, 1), self.body.height):
            gap = self.body.row_numbers[row] - self.body.row_numbers[row - 1] > 1
            after_summary = row - 1 in aside and self.marked[: row - 1].any()
            if after_summary or (gap and (self.sparse[row] or len(self.labels[row].split()) > 3)):
                return list(range(row, self.body.height))
        return []

    def maxima(self, aside: dict[int, RowRole]) -> int | None:
        """The row of maxima: one labelled so, or else a row at the edge that nearly no mark passes."""
        students = np.delete(np.arange(self.body.height), list(aside))
        labelled = [row for row in aside if self.marked[row] and self.key(row) in vocabulary.MAXIMUM]
        # A weight may be the maximum or a share of the grade.
        labelled = [
            row
            for row in labelled
            if "weight" not in self.key(row)
            or self.report.rows(RowRole.KEY)
            or self._tops(row, students, _WITHIN_MAXIMA)
        ]
        if certain := [row for row in labelled if self.key(row) not in ("max", "maximum")]:
            return certain[0]
        if not len(students):
            return None
        first, last = int(students[0]), int(students[-1])
        # Beside "Min", a "Max" under the students is their top mark.
        extremes = any(self.key(row) in ("min", "minimum") for row in aside)
        candidates = [row for row in labelled if row < first or not extremes]
        candidates += [row for row in aside if row < first and self.key(row) in vocabulary.TOTAL]
        for row in (first, last):
            named = self.bare[row] and self.key(row) in _MAXIMA
            is_alone = self.sparse[row] and (self.sparse[students].sum() == 1 or not self.labels[row])
            unnamed = row == first and (is_alone or (self.bare[row] and self.is_odd(row)))
            if (named or unnamed) and self._tops(row, students, _WITHIN_MAXIMA):
                candidates.append(row)
        return min((row for row in candidates if self.marked[row]), default=None)

    def could_be_student(self, row: int) -> bool:
        """Whether a row's label is no known word, and the row has what students' rows have, or a name like theirs."""
        label, lacking = self.labels[row], self._lacking(row)
        is_known = self.key(row) in LABELS or not label
        return not (is_known or lacking > 1 or (lacking and (self.is_odd(row) or " " not in label)))

    def _lacking(self, row: int) -> int:
        """How many leading cells, other than marks, most rows have, and this one has not."""
        lead = slice(_LABEL_COLUMNS)
        usual = (
            self._is_filled[self.body.codes[sampled(np.arange(self.body.height), 100), lead]].mean(axis=0)
            > 0.6
        )
        is_described = [self.report.roles.get(at) is not Role.QUESTION for at in range(len(usual))]
        return int(np.count_nonzero(usual & is_described & ~self._is_filled[self.body.codes[row, lead]]))

    def strangers(self, aside: dict[int, RowRole]) -> list[int]:
        """Rows of marks at the top or the bottom that are unlike the students' in two ways, or have no label."""
        students = np.delete(np.arange(self.body.height), list(aside))
        sample = sampled(students, 100)
        if len(students) < 3 or not self.people:
            return []
        is_whole = np.mean((self.earned[sample] * 4 % 1 > 0).any(axis=1)) < 0.4

        late = (row for row in aside if self.marked[row] and row > students[len(students) // 2])
        last_summary = max(late, default=self.body.height)

        def is_stranger(row: int) -> bool:
            if not self.filled[row].any():
                return bool(self.filled[sample].any(axis=1).mean() > 0.6 and self.report.kind == PLAIN)
            lacks_cells = self.sparse[row] or self._lacking(row)
            is_uneven = is_whole and np.mean(self.earned[row] * 4 % 1 > 0) > 0.3
            is_odd = self.is_odd(row) + has_statistic_word(self.labels[row])
            is_one_word = (
                row in (students[0], students[-1])
                and self._usual_shape == "AA"
                and " " not in self.labels[row]
            )
            signs = (bool(lacks_cells), bool(is_uneven), is_odd, is_one_word, row > last_summary)
            return bool(self.bare[row] and sum(signs) > 1)

        ends = dict.fromkeys([*students[: _EDGE_ROWS // 2].tolist(), *students[-_EDGE_ROWS:].tolist()])
        return [row for row in ends if self.marked[row] and is_stranger(row)]

    def is_odd(self, row: int) -> bool:
        """Whether nearly all labels have one shape, such as two capitalised words, and this one has not."""
        return self._usual_shape not in (None, _shape(self.labels[row]))

    @cached_property
    def _usual_shape(self) -> str | None:
        labels = [
            label
            for label in sampled(self.labels[~self.sparse], 100)
            if fold(label) not in _SELDOM_NAMES and not has_statistic_word(label)
        ]
        shape, count = next(iter(Counter(map(_shape, labels)).most_common(1)), (None, 0))
        return shape if count >= max(3, min(0.9 * len(labels), len(labels) - 2)) else None

    def _tops(self, row: int, students: np.ndarray, share: float) -> bool:
        """Whether a row is full, and this share of the other students' marks are within it."""
        values, others = self.earned[row], self.earned[sampled(students[students != row])]
        marks = np.count_nonzero(~np.isnan(others))
        cells = self.report.mark_cells
        if not marks or (cells and any(text and is_no_mark(text) for text in cells.text(row))):
            return False
        whole = (values[values > 0] % 1 == 0).all() or not (others > values).any()
        return bool(
            whole and np.mean(values > 0) > 0.6 and np.count_nonzero(others > values) <= (1 - share) * marks
        )


def _shape(label: str) -> str:
    """The case of a label's first and last words, or what else it is made of.

    >>> _shape("Jan van Holt"), _shape("Last year"), _shape("s4410021")
    ('AA', 'Aa', '9')
    """
    if "@" in label or any(map(str.isdigit, label)):
        return "@" if "@" in label else "9"
    parts = _ASIDE.sub("", label).split()
    return "".join("a" if word[0].islower() else "A" for word in (*parts[:1], *parts[1:][-1:]))
