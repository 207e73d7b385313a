"""A grid with a column for each skill, holding 1, x, yes or a weight where a question needs it."""

import numpy as np

from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.report import Table
from eduanalytics.readers.skills.shape import SUMMARIES, Tags, is_footnote
from eduanalytics.text.phrasing import quoted

_YES = frozenset(
    "x × ✓ ✔ ✔️ ☑ ✅ √ ● • * + y yes true t ja j wahr waar oui vrai sí si sim verdadero verdadeiro".split()
)
_NO = frozenset(("", *"- – — . ☐ ❌ n no false f nee onwaar nein falsch non faux não falso na n/a".split()))
_COUNTS_AND_REMARKS = SUMMARIES | vocabulary.REMARK
_ONLY_IF_TICKED = vocabulary.WORDING | vocabulary.NUMBERING | vocabulary.QUESTION | vocabulary.SKILL
_ONLY_IF_BINARY = vocabulary.words("difficulty, level, page, chapter, week, section, part, minutes, time")


def tick_columns(table: Table, labels: int) -> list[int]:
    """The columns that are skills. An empty one is a skill that no question needs."""
    return [
        at for at, heading in enumerate(table.header) if at != labels and heading and _holds_ticks(table, at)
    ]


def read_ticks(table: Table, labels: int, columns: list[int]) -> Tags:
    """Raises InputError for a repeated or missing label, and for a cell that is neither yes nor no."""
    body, ticks = table.body, _ticks(table, columns)
    skills = np.array([table.header[column] for column in columns], object)
    seen: dict[str, int] = {}
    questions = []
    for row, label in enumerate(body.text(columns=labels)):
        if not label:
            # With a number above 1, it is the unlabelled row of totals.
            if np.fmax.reduce(ticks[row]) == 1:
                raise table.error(
                    "These ticks belong to no question.", "Add its label.", body.place(row, labels)
                )
        elif not (readable := ticks[row] >= 0).all():
            column = columns[readable.argmin()]
            problem = f"{quoted(body.text(row, column))} is neither a tick nor a blank."
            raise table.error(problem, "Write x or 1 where a skill is needed.", body.place(row, column))
        elif (first := seen.setdefault(label, row)) != row:
            problem = f"The question label {label} is already in {body.place(first, labels)}."
            raise table.error(problem, "Give each question its own label.", body.place(row, labels))
        elif not is_footnote(body, row, label):
            questions.append((label, list(skills[ticks[row] > 0])))
    return Tags(questions, list(skills), columns)


def _holds_ticks(table: Table, column: int) -> bool:
    key, values = table.keys[column], _ticks(table, [column])[:, 0]
    filled = values[table.body.codes[:, column] > 0]
    binary = bool(np.isin(filled, (0, 1)).all())
    if key in _COUNTS_AND_REMARKS:
        # "Weight" or "Feedback" can be a skill, if it is ticked for some questions and not for others.
        return binary and len(set(values)) > 1 and key not in vocabulary.TOTAL_WORDS
    if key.rstrip("0123456789") in _ONLY_IF_TICKED:
        return binary and len(filled) > 0
    # A number for every question, and never 0, is its points or its level rather than a weight.
    if key in _ONLY_IF_BINARY or (values > 0).all():
        return binary
    return bool(2 * np.isnan(filled).sum() <= len(filled))


def _ticks(table: Table, columns: list[int]) -> np.ndarray:
    """Numbers as they are, yes or the column's own heading as 1, no as 0, and anything else as NaN."""
    body = table.body
    numbers = body.numbers(columns=columns)
    words = body.apply(_tick, columns=columns).astype(float)
    words[body.text(columns=columns) == np.array(table.header, object)[columns]] = 1
    return np.where(np.isnan(numbers), words, numbers)


def _tick(cell: str) -> float:
    word = cell.casefold()
    return 1.0 if word in _YES else 0.0 if word in _NO else np.nan
