"""A grid with a column for each skill, holding 1, x, yes or a weight where a question needs it."""

import numpy as np

from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.report import Table
from eduanalytics.readers.skills.asking import Asking
from eduanalytics.readers.skills.shape import SUMMARIES, Tags, is_footnote
from eduanalytics.text.phrasing import listed, quoted

_YES = frozenset(
    "x × ✓ ✔ ✔️ ☑ ✅ √ ● • * + y yes true t ja j wahr waar oui vrai sí si sim verdadero verdadeiro".split()
)
_NO = frozenset(
    ("", *"- – — . ☐ ❌ n no false f nee onwaar nein falsch non faux não falso na nan n/a".split())
)
_COUNTS_AND_REMARKS = SUMMARIES | vocabulary.REMARK
_ONLY_IF_TICKED = vocabulary.WORDING | vocabulary.NUMBERING | vocabulary.QUESTION | vocabulary.SKILL
_ONLY_IF_BINARY = vocabulary.words("difficulty, level, page, chapter, week, section, part, minutes, time")
_CROSSES = frozenset("✗✘✕✖")
_LONGEST_CODE = 2  # Such as P and S for primary and secondary.
_MOST_CODES, _MOST_UNREAD = 3, 8


def tick_columns(table: Table, labels: int) -> tuple[list[int], list[int]]:
    """The columns that seem to be skills, and of all columns, those that could be taken either way.

    An empty column is a skill that no question needs.
    """
    found = {
        at: _holds_ticks(table, at) for at, heading in enumerate(table.header) if at != labels and heading
    }
    ticked = [at for at, (holds_ticks, _) in found.items() if holds_ticks]
    doubtful = [at for at, (_, is_sure) in found.items() if not is_sure]
    return ticked, [at for at in doubtful if not _is_total(table, at, ticked)]


def read_ticks(table: Table, labels: int, ticked: list[int], doubtful: list[int], asking: Asking) -> Tags:
    """Raises InputError for a repeated or missing label, and for many cells that are neither yes nor no."""
    columns = sorted(
        at for at in {*ticked, *doubtful} if at not in doubtful or _is_skill(table, at, at in ticked, asking)
    )
    body, ticks = table.body, _settled_ticks(table, labels, columns, asking)
    skills = np.array([table.header[column] for column in columns], object)
    seen: dict[str, int] = {}
    questions, rows = [], []
    for row, label in enumerate(body.text(columns=labels)):
        if not label:
            # With a number above 1, it is the unlabelled row of totals.
            if np.fmax.reduce(ticks[row], initial=0) == 1:
                raise table.error(
                    "These ticks belong to no question.", "Add its label.", body.place(row, labels)
                )
        elif (first := seen.setdefault(label, row)) != row:
            problem = f"The question label {label} is already in {body.place(first, labels)}."
            raise table.error(problem, "Give each question its own label.", body.place(row, labels))
        elif not is_footnote(body, row, label) and not _adds_up(ticks, row, label):
            questions.append((label, list(skills[ticks[row] > 0])))
            rows.append(int(body.row_numbers[row]))
    return Tags(questions, list(skills), rows, columns)


def _holds_ticks(table: Table, column: int) -> tuple[bool, bool]:
    """Whether a column seems to be a skill, and whether that is sure."""
    key, values = table.keys[column], _ticks(table, [column])[:, 0]
    filled = values[table.body.codes[:, column] > 0]
    binary = bool(np.isin(filled, (0, 1)).all())
    if key in _COUNTS_AND_REMARKS:
        # "Weight" or "Feedback" can be a skill, if it is ticked for some questions and not for others.
        is_ticked = binary and len(set(values)) > 1
        return is_ticked and key not in vocabulary.TOTAL_WORDS, not is_ticked
    if key.rstrip("0123456789") in _ONLY_IF_TICKED:
        return binary and len(filled) > 0, True
    if key in _ONLY_IF_BINARY:
        return binary, not (binary and len(filled))
    if (values > 0).all():
        # A number for every question, and never 0, is its points or its level more often than a weight.
        return binary, binary
    if 2 * np.isnan(filled).sum() <= len(filled):
        return True, True
    texts = set(table.sample(column))
    # A few words that also fill other columns, as "Primary" and "Secondary" do, are ticks of her own.
    others = np.delete(table.body.codes, column, axis=1)
    if len(texts) <= _MOST_CODES and np.isin(table.body.codes[:, column], others).all():
        return True, True
    return False, len(filled) == len(values) or max(map(len, texts)) > _LONGEST_CODE


def _is_skill(table: Table, column: int, assumed: bool, asking: Asking) -> bool:
    heading, cells = table.header[column], listed(map(quoted, dict.fromkeys(table.sample(column))), 3)
    question = f"Is {quoted(heading)} a skill? Its {table.body.place(column=column)} holds {cells}."
    return asking.confirm(f"skill {heading}", question, assumed=assumed)


def _is_total(table: Table, column: int, ticked: list[int]) -> bool:
    others = [at for at in ticked if at != column]
    return len(others) > 1 and np.allclose(
        table.body.numbers(columns=column), np.nansum(_ticks(table, others), axis=1)
    )


def _adds_up(ticks: np.ndarray, row: int, label: str) -> bool:
    """Whether the last row counts the ticks above it, whatever it is called."""
    is_last = 1 < row == len(ticks) - 1 and not vocabulary.numbers_question(label)
    return (
        is_last and bool((ticks[row] > 1).any()) and np.allclose(ticks[row], np.nansum(ticks[:row], axis=0))
    )


def _settled_ticks(table: Table, labels: int, columns: list[int], asking: Asking) -> np.ndarray:
    """As `_ticks`, having asked once about each text that is neither yes nor no."""
    cells, ticks = table.body.take(columns=columns), _ticks(table, columns)
    labelled = table.body.codes[:, [labels]] > 0
    unread = list(dict.fromkeys(cells.codes[~(ticks >= 0) & labelled].tolist()))
    texts = {text.casefold() for text in cells.values[np.unique(cells.codes)]}
    has_check_marks = not texts.isdisjoint("✓✔√")
    # Beside check marks, and with no cell left blank, a cross may say no.
    if has_check_marks and "" not in texts:
        unread += [
            int(code) for code in np.unique(cells.codes) if cells.values[code].casefold() in ("x", "×")
        ]
    for code in unread:
        text, found = cells.values[code], cells.codes == code
        place = cells.place(*np.argwhere(found)[0])
        if len(unread) > _MOST_UNREAD:
            problem = f"{quoted(text)} is neither a tick nor a blank."
            raise table.error(problem, "Write x or 1 where a skill is needed.", place)
        is_cross = text in _CROSSES or _tick(text) == 1
        assumed = not has_check_marks if is_cross else text.isalpha()
        question = f"Does {quoted(text)}, as in {place}, mean that the question needs the skill?"
        ticks[found] = asking.confirm(f"tick {text}", question, assumed=assumed, no="No")
    return ticks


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
