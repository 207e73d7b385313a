"""Which way round a hand-kept sheet is, and where its headings are."""

from collections import Counter
from itertools import takewhile

import numpy as np

from eduanalytics.errors import InputError
from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Choices, RowRole
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.layouts.labels import split_maximum
from eduanalytics.readers.marks.report import Table, headings
from eduanalytics.readers.marks.roles import heading_role, is_long_number, mostly
from eduanalytics.readers.marks.summary_labels import is_key_label
from eduanalytics.readers.marks.vocabulary import fold, names_question, numbers_question
from eduanalytics.readers.tables.grid import HEADER_DEPTH, Grid, find_header

_LABEL_COLUMNS = 6
_SAMPLED = 200
_DETAIL_ROWS = 3  # Lines such as "Year, 2026" may come before the headings.
_ALSO_OTHER_THINGS = vocabulary.RESULT | vocabulary.TOTAL | vocabulary.words("answer, answers, ans")
_ABOVE_MARKS = vocabulary.MAXIMUM | vocabulary.TOTAL


def find_table(grid: Grid, choices: Choices) -> Table:
    """The sheet with students down and questions across, without the titles above it."""
    row = _find_header(grid)
    keyed = next((at for at in (row, max(row - 1, 0)) if _heads_keys(grid, at)), None)
    row, labels = (
        (row, _question_column(grid, row)) if keyed is None else (keyed, _question_column(grid, keyed) or 0)
    )
    if not (labels is not None if choices.transposed is None else choices.transposed):
        return upright_table(grid, choices)
    # Names may stand over the row of ids that was taken for the headings.
    filled = np.count_nonzero(grid.codes[: row + 1], axis=1).tolist()
    named_above = row > 0 and filled[row - 1] >= max(2, filled[row] - 1)
    turned = grid.take(slice(row - named_above, None)).transpose()
    row = labels or 0 if choices.header_row is None else chosen_row(turned, choices.header_row)
    return _table(turned, row, choices)


def upright_table(grid: Grid, choices: Choices) -> Table:
    """The sheet the way round that it is, without the titles above it."""
    row = _find_header(grid) if choices.header_row is None else chosen_row(grid, choices.header_row)
    return _table(grid, row, choices)


def chosen_row(grid: Grid, number: int) -> int:
    """The position of the row that the file numbers so."""
    if not len(found := np.flatnonzero(grid.row_numbers == number)):
        line = "Column" if grid.transposed else "Row"
        raise InputError(f"{line} {number} is empty.", "Choose the one with the headings.", file=grid.file)
    return int(found[0])


def _find_header(grid: Grid) -> int:
    """The row that names students or questions, if one comes before the marks, or else the first full one."""
    first = find_header(grid)
    filled = np.count_nonzero(grid.codes[: first + HEADER_DEPTH], axis=1)
    numeric_rows = 0
    for row in range(len(filled)):
        cells = [cell for cell in grid.text(row, slice(_SAMPLED)) if cell]
        labelled = sum(map(names_question, cells))
        corner = any(_is_corner(cell) for cell in cells[:_LABEL_COLUMNS] if not cell.endswith(":"))
        full = len(cells) > 1 and 2 * filled[row] > filled.max()
        if (corner and (labelled or _heads_students(grid, row))) or (full and (corner or labelled > 1)):
            return row
        numeric_rows += full and not np.isnan(grid.numbers(row)).all()
        if numeric_rows > _DETAIL_ROWS:
            break
    # A row of maxima may stand above the headings, and a line such as "Date, 6 October" may pass for them.
    while first + 2 < len(filled) and (_is_maxima(grid, first) or str(grid.text(first, 0)).endswith(":")):
        first += 1
    return first


def _heads_students(grid: Grid, row: int) -> bool:
    """Whether it starts with a run of known headings, as where the questions' columns have none."""
    return sum(1 for _ in takewhile(heading_role, grid.text(row, slice(_LABEL_COLUMNS)))) > 2


def _is_corner(cell: str) -> bool:
    return heading_role(cell) in (*NAMES, *IDENTIFIERS) or fold(cell) in vocabulary.QUESTION


def _is_maxima(grid: Grid, row: int) -> bool:
    labels = grid.text(row)[np.isnan(grid.numbers(row)) & (grid.codes[row] > 0)]
    return len(labels) == 1 and fold(labels[0]) in _ABOVE_MARKS and int(np.count_nonzero(grid.codes[row])) > 1


def _heads_keys(grid: Grid, row: int) -> bool:
    """Whether it heads a column of right answers and none of students, so that each row is a question."""
    cells = grid.text(row, slice(_LABEL_COLUMNS))
    has_key = any(
        is_key_label(cell) and fold(cell) not in _ALSO_OTHER_THINGS for cell in cells[1:] if cells[0]
    )
    return has_key and not any(
        heading_role(cell) in (*NAMES, *IDENTIFIERS) or names_question(cell) for cell in cells
    )


def _question_column(grid: Grid, row: int) -> int | None:
    """The column of question labels, if questions run down the sheet."""
    header = [cell for cell in grid.text(row, slice(1, _SAMPLED)) if cell]
    if sum(map(names_question, header)) >= min(2, max(len(header), 1)):
        return None
    table = Table.under(grid, row)
    across = [cell for cell in header if not heading_role(cell)]
    down = [split_maximum(label)[0] for label in table.sample(0)]
    if mostly(numbers_question, down) and _students_run_across(table, across, down):
        return 0
    for column in range(min(3, grid.width)):
        labels, heading = table.sample(column), table.header[column]
        labels = [
            label for label in labels if not heading_role(label) and fold(label) not in vocabulary.STATISTIC
        ]
        if mostly(names_question, labels):
            return column
        if table.keys[column] in vocabulary.QUESTION:
            numbered_across = mostly(numbers_question, header) and not mostly(numbers_question, labels)
            return None if numbered_across else column
        if heading_role(heading) in (*NAMES, *IDENTIFIERS):
            return None
    # Students share one maximum, while each question has its own.
    maxima = table.find(vocabulary.MAXIMUM)
    if maxima in (1, 2) and len(set(table.sample(maxima))) > 1 and not mostly(_has_digit, across):
        return 0
    return None


def _students_run_across(table: Table, across: list[str], down: list[str]) -> bool:
    """Whether ids or names head the columns beside numbered rows. The corner may describe either."""
    if mostly(lambda cell: cell.isdigit() and is_long_number(cell), across):
        return not mostly(is_long_number, down)
    counts_students = heading_role(table.header[0]) in (*NAMES, *IDENTIFIERS) and mostly(
        str.isdigit, table.sample(0)
    )
    names_students = any(heading_role(heading) in (*NAMES, *IDENTIFIERS) for heading in table.header[1:3])
    return mostly(_is_full_name, across) and not (counts_students or names_students or _labels_later(table))


def _labels_later(table: Table) -> bool:
    """Whether the first column only counts the rows, and questions are named in the next."""
    return len(table.header) > 1 and (
        table.keys[1] in vocabulary.QUESTION or mostly(names_question, table.sample(1))
    )


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _is_full_name(cell: str) -> bool:
    parts = cell.split()
    return 2 <= len(parts) <= 4 and all(part[0].isupper() and len(part) > 1 for part in (parts[0], parts[-1]))


def _table(grid: Grid, row: int, choices: Choices) -> Table:
    """With a second tier of headings joined on, and any maxima or key above them brought under them."""
    header, end = headings(grid, row), row + 1
    if end < grid.height - 1 and _are_parts(grid, row):
        header, end = _joined(header, headings(grid, end)), end + 1
    elif _has_repeats(header):
        header = _told_apart(grid, row)
    above = [at for at in range(row) if _belongs_under(grid, at, choices)]
    if grid.transposed:
        above = list(range(row))
    body = grid.take([*above, *range(end, grid.height)] if above else slice(end, None))
    return Table(header, int(grid.row_numbers[row]), body)


def _told_apart(grid: Grid, row: int) -> list[str]:
    """Repeated headings, joined to the row above that makes them differ: one that numbers them, or the nearest."""
    header = headings(grid, row)
    uses = Counter(header)
    repeated = [at for at, heading in enumerate(header) if heading and uses[heading] > 1]
    numbering = [at for at in range(row) if (np.diff(grid.numbers(at, repeated)) == 1).all()]
    for at in (*numbering, row - 1):
        if at >= 0 and np.count_nonzero(grid.codes[at]) > 1 and not _is_maxima(grid, at):
            joined = _joined(headings(grid, at), header)
            return header if _has_repeats(joined) else joined
    return header


def _belongs_under(grid: Grid, row: int, choices: Choices) -> bool:
    if (role := choices.rows.get(int(grid.row_numbers[row]))) is not None:
        return role != RowRole.IGNORED
    cells = [cell for cell in grid.text(row, slice(_SAMPLED)) if cell]
    is_key = len(cells) > 2 and (
        is_key_label(cells[0]) or all(len(cell) == 1 and cell.isalpha() for cell in cells)
    )
    return is_key or (_is_maxima(grid, row) and 2 * len(cells) >= min(grid.width, _SAMPLED))


def _are_parts(grid: Grid, row: int) -> bool:
    """Whether the next row names parts, a and b, under headings that were merged across them."""
    upper, lower = grid.codes[row] > 0, grid.codes[row + 1] > 0
    under_gaps = (lower & ~upper)[1:]
    worded = np.isnan(grid.numbers(row + 1)[lower]).all()
    return bool(worded and under_gaps.any() and not lower[upper.argmax()] and upper[0])


def _has_repeats(header: list[str]) -> bool:
    filled = [heading for heading in header if heading]
    return len(set(filled)) < len(filled)


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    joined, group = [], ""
    for above, below in zip(upper, lower, strict=True):
        group = above or (group if below else "")
        joined.append(below if heading_role(below) or not group else f"{group} {below}".strip())
    return joined
