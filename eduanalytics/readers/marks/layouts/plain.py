"""A hand-kept sheet, either way round, or any table that no system's layout claims."""

from dataclasses import replace

import numpy as np

from eduanalytics.errors import InputError
from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Choices, Role, RowRole
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.cells import read_cells
from eduanalytics.readers.marks.evidence import sampled
from eduanalytics.readers.marks.layouts import key_rows, long_table
from eduanalytics.readers.marks.layouts.facets import Facets, find_facets, without_score_word
from eduanalytics.readers.marks.layouts.labels import questions_from
from eduanalytics.readers.marks.layouts.plain_columns import first_guess
from eduanalytics.readers.marks.layouts.plain_header import find_table, upright_table
from eduanalytics.readers.marks.layouts.plain_review import review
from eduanalytics.readers.marks.report import PLAIN, Report, Table
from eduanalytics.readers.marks.roles import heading_role, mostly
from eduanalytics.readers.marks.rows import sort_rows
from eduanalytics.readers.marks.summary_labels import has_statistic_word
from eduanalytics.readers.tables.grid import Grid
from eduanalytics.skills.matching import question_key
from eduanalytics.text.phrasing import shortened

SWAPPED = "If it is the skills table, the two files are swapped: give it as the skills file."

_MOST_COLUMNS_EACH = 4


def read(grid: Grid, choices: Choices) -> Report:
    """Read a table with a row for each mark, a row for each student, or a column for each student."""
    if not choices.transposed and (report := long_table.read(upright_table(grid, choices), choices)):
        return sort_rows(report, choices)
    table = find_table(grid, choices)
    table.check_size(0, sum(map(vocabulary.numbers_question, table.header)) // _MOST_COLUMNS_EACH)
    report = _with_wording(_wide(table, choices))
    notes = ["Questions run down the sheet and students across it."] if table.body.transposed else []
    if not table.body.transposed and grid.row_numbers[0] not in (
        table.header_row,
        *table.body.row_numbers[:1],
    ):
        notes.append(f"The headings are in row {table.header_row}; the titles above them are left out.")
    return replace(report, notes=(*notes, *report.notes), refusal=_refusal(report, choices))


def could_be_skills(report: Report) -> bool:
    """Whether it is ticks, or noughts and ones, with questions down the side, as a skills table is."""
    cells = report.mark_cells
    if not (cells and cells.transposed) or report.keys is not None:
        return False
    return bool(np.isin(np.nan_to_num(cells.numbers(report.student_rows)), (0, 1)).all())


def _wide(table: Table, choices: Choices) -> Report:
    """Columns are guessed, then rows from them, and then the columns are reviewed on the students' rows."""
    chosen, facets = table.chosen_columns(choices), find_facets(table.header)
    roles = first_guess(table, facets) | chosen
    keys = key_rows.find_keys(table, roles, choices)
    keyed = key_rows.keyed_columns(table, roles, list(keys)) if keys else []
    keys = keys if keyed else {}
    roles |= dict.fromkeys(keyed, Role.QUESTION)
    unsure = {row: (RowRole.IGNORED, RowRole.STUDENT) for row, is_sure in keys.items() if not is_sure}
    above = np.flatnonzero(table.body.row_numbers < table.header_row) if not table.body.transposed else ()
    aside = dict.fromkeys(map(int, above), RowRole.IGNORED) | dict.fromkeys(keys, RowRole.KEY)
    report = replace(_report(table, roles, facets), set_aside=aside, unsure_rows=unsure)
    rows = sort_rows(key_rows.with_choices_as_marks(report, keyed) if keyed else report, choices)

    def marked(report: Report) -> Report:
        report = replace(report, set_aside=rows.set_aside, unsure_rows=rows.unsure_rows)
        return key_rows.mark_against_keys(report, keyed) if keyed else report

    report = marked(report)
    students = sampled(report.student_rows)
    values = read_cells(table.body.take(students))[0]
    values[:, report.columns(Role.QUESTION)] = report.earned[students]
    reviewed, unsure_columns = review(report, values, facets, settled={*keyed, *chosen})
    if reviewed | chosen != roles:
        report = marked(_report(table, reviewed | chosen, facets))
    return replace(report, unsure_columns=unsure_columns)


def _report(table: Table, roles: dict[int, Role], facets: dict[int, Facets]) -> Report:
    body, columns = table.body, [column for column in sorted(roles) if roles[column] is Role.QUESTION]
    cells = body.take(columns=columns)
    earned, out_of = read_cells(cells)
    own = [facets.get(at) or Facets(without_score_word(table.header[at]), at) for at in columns]

    def codes(wanted: list[int | None]) -> np.ndarray | None:
        if all(at is None for at in wanted):
            return None
        return body.take(columns=[at or 0 for at in wanted]).codes * [at is not None for at in wanted]

    if (maxima := codes(_maxima_columns(own, roles))) is not None:
        stated = read_cells(replace(cells, codes=maxima))[0]
        out_of = stated if out_of is None else np.where(np.isnan(stated), out_of, stated)
    is_headed = any(one.stem for one in own)
    headings = [
        one.stem or (body.title(column=one.score) if is_headed else f"Q{at}") for at, one in enumerate(own, 1)
    ]
    questions = [
        replace(q, column=at) for q, at in zip(questions_from(headings, earned), columns, strict=True)
    ]
    responses, keys = codes([one.response for one in own]), codes([one.key for one in own])
    return Report(PLAIN, table, roles, questions, earned, out_of, cells, responses, keys)


def _maxima_columns(questions: list[Facets], roles: dict[int, Role]) -> list[int | None]:
    """Each question's column of maxima: the one named after it, or else the next before another question."""
    named = {one.out_of for one in questions}
    found = [one.out_of if one.out_of and roles.get(one.out_of) is Role.OUT_OF else None for one in questions]
    for column in sorted(at for at, role in roles.items() if role is Role.OUT_OF and at not in named):
        if before := int(np.searchsorted([one.score for one in questions], column)):
            found[before - 1] = column
    return found


def _with_wording(report: Report) -> Report:
    """With the questions' wording, if a row labelled "Text" or the like gives it."""
    labels = report.first_filled(*NAMES, *IDENTIFIERS)
    for row in report.set_aside:
        if vocabulary.fold(labels[row]) in vocabulary.WORDING:
            texts = report.table.body.text(row, report.columns(Role.QUESTION))
            pairs = zip(report.questions, texts, strict=True)
            return replace(report, questions=[replace(q, text=text or q.text) for q, text in pairs])
    return report


def _refusal(report: Report, choices: Choices) -> InputError | None:
    table, columns = report.table, report.columns(Role.QUESTION)
    if not table.body.height or (columns and not len(report.student_rows)):
        return table.error("There are no students under the headings.", "Add a row for each student.")
    if table.keys[0] in vocabulary.SKILL and not table.body.transposed and not choices.columns:
        return table.error("This table lists skills, not students.", SWAPPED)
    if (
        table.body.transposed
        and report.mark_cells
        and _has_crosses(report.mark_cells.take(report.student_rows))
    ):
        return table.error("This table has ticks against its questions, not marks.", SWAPPED)
    if not (choices.columns or choices.rows) and (error := _holds_other_things(report)):
        return error
    if not columns or np.isnan(report.earned).all(axis=1)[report.student_rows].all():
        if table.body.transposed or table.find(vocabulary.SKILL) is not None:
            return table.error("This table lists questions but no marks.", SWAPPED)
        return table.error(
            "No column holds marks.", "Give a row for each student and a column of numbers for each question."
        )
    if choices.header_row is None and _lacks_headings(table, columns):
        problem = "This looks like a student's marks, not headings."
        return table.error(problem, "Add a row of question labels above it.", table.header_place())
    seen: dict[str, int] = {}
    for column in columns:
        heading = " ".join(table.header[column].split())
        if heading and (first := seen.setdefault(heading.casefold(), column)) != column:
            problem = (
                f"The question label {shortened(heading, 40)} is already in {table.header_place(first)}."
            )
            return table.error(problem, "Give each question its own label.", table.header_place(column))
    return None


def _holds_other_things(report: Report) -> InputError | None:
    """Chosen options with no key, or statistics in place of students."""
    table = report.table
    if not table.body.transposed and len(key_rows.lettered_columns(table, report.roles)) > max(
        len(report.questions), 1
    ):
        remedy = "Add a row called Key with the right option for each question, or say which row is the key."
        return table.error("These are the options that students chose, and there is no answer key.", remedy)
    rows = sampled(np.arange(table.body.height), 50)
    labels = report.first_filled(*NAMES, *IDENTIFIERS)[rows[~np.isnan(report.earned[rows]).all(axis=1)]]
    if table.body.transposed and mostly(has_statistic_word, list(labels)):
        problem = "This has statistics for each question, and not each student's marks."
        return table.error(problem, "Download the report that lists the students, such as Student Analysis.")
    return None


def _has_crosses(cells: Grid) -> bool:
    """Whether x is used as a tick: among blanks, and with no number anywhere."""
    return bool(
        np.isnan(cells.numbers()).all()
        and (cells.codes == 0).any()
        and np.isin(cells.text(), ("x", "X")).any()
    )


def _lacks_headings(table: Table, columns: list[int]) -> bool:
    """Whether the "headings" are numbers that do not count upwards, after what could be a name."""
    headings = [table.header[column] for column in columns]
    if (
        not table.header[0]
        or any(map(heading_role, table.header[: columns[0]]))
        or table.keys[0] in vocabulary.QUESTION
    ):
        return False
    keys = [question_key(heading).split(".") for heading in headings]
    if not all(part.isdecimal() and len(part) < 10 for key in keys for part in key) or any(
        map(vocabulary.names_question, headings)
    ):
        return False
    order = [tuple(map(int, key)) for key in keys]
    return order != sorted(set(order)) or order[0][0] == 0
