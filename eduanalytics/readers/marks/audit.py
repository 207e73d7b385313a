"""General rules that every marks file is held to, whatever its layout. What fails one becomes a doubt.

Each row, column and person is accounted for. A question is not the same for everyone, an id, a time or a
subtotal. Marks are not a sparse diagonal, and are in keeping with their maxima. Totals agree.
Nothing is asked about a row or a column whose role the instructor has set.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Choices, Role, RowRole
from eduanalytics.readers.marks import evidence, vocabulary
from eduanalytics.readers.marks.cells import describe_garbled
from eduanalytics.readers.marks.findings import Effect, Finding, setting
from eduanalytics.readers.marks.layouts.labels import in_series, split_maximum
from eduanalytics.readers.marks.layouts.plain import SWAPPED, could_be_skills
from eduanalytics.readers.marks.report import LIST, PLAIN, Report
from eduanalytics.readers.marks.roles import mostly
from eduanalytics.readers.marks.row_evidence import RowEvidence
from eduanalytics.readers.marks.sheet_roles import SheetRoles
from eduanalytics.readers.marks.students import Attempts
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.text.phrasing import counted, listed, quoted

_ROW_IS = {
    RowRole.STUDENT: "A student",
    RowRole.MAXIMA: "The maximum of each question",
    RowRole.KEY: "The answer key",
    RowRole.IGNORED: "Something else: leave it out",
}
_COLUMN_IS = {
    Role.QUESTION: "Marks for a question",
    Role.OUT_OF: "The maximum of the question before it",
    Role.NAME: "Students' names",
    Role.ID: "Student ids",
    Role.SECTION: "Sections or groups",
    Role.QUESTION_LABEL: "Which question each row is about",
    Role.SCORE: "The score on that row's question",
    Role.ATTEMPT: "Which attempt each row is",
    Role.IGNORED: "Something else: leave it out",
}
_FEWEST_FOR_SUBTOTAL = 8  # With fewer students, one question is the sum of two others by chance.
_LONGEST_SUBTOTAL = 30
_ASKS_OPINION = re.compile(r"^I\b.* .* |\b(?:[Mm]y|me|you|your)\b|(?i:^rate\b|\bagree|\bsatisf[ia])")
_SENTENCE = re.compile(r"[?？؟]|^(?:\S+\s+){3}\S")
_RATINGS = range(1, 11)


def audit(
    whole: Report, sheet: SheetRoles, report: Report, attempts: Attempts, choices: Choices
) -> list[Finding]:
    """The findings on a file. `whole` has all its rows, and `report` the attempt that counts for each student."""
    if could_be_skills(whole):
        question = (
            "This has only ticks or noughts and ones, with questions down the side, as a skills table does. "
            "Is it the marks, or are the two files swapped?"
        )
        swapped = whole.table.error("This is not the marks.", SWAPPED)
        found = [
            Finding("skills", question, {"yes": ("It is the marks", None), "no": ("It is not", swapped)})
        ]
    else:
        found = []
    found += [*_rows(whole, sheet, choices), *_columns(report, choices), *_people(whole, attempts, choices)]
    # The instructor's answer about a row or a column often explains odd marks and totals too.
    if all(finding.is_settled(choices.replies) for finding in found):
        found += [*_survey(report, choices), *_marks(report, choices), *_totals(report)]
    return list({finding.key: finding for finding in reversed(found)}.values())[::-1]


def _rows(whole: Report, sheet: SheetRoles, choices: Choices) -> Iterator[Finding]:
    """Rows whose role is a guess, and rows of numbers above the headings."""
    body, grid = whole.table.body, sheet.turned
    labels = RowEvidence(whole).labels if whole.unsure_rows else np.empty(0)
    unsure = {int(body.row_numbers[row]): (labels[row], roles) for row, roles in whole.unsure_rows.items()}
    columns = whole.columns(Role.QUESTION) if whole.kind == PLAIN else []
    for row in np.flatnonzero(grid.row_numbers < sheet.header_row) if len(columns) > 1 else ():
        number, values = int(grid.row_numbers[row]), grid.numbers(row, columns)
        is_unread = sheet.rows[number] is RowRole.IGNORED and not np.isnan(values).any()
        if is_unread and np.isnan(whole.possible).any() and not (np.diff(values) == 1).all():
            unsure[number] = (grid.text(row, 0), (RowRole.MAXIMA, RowRole.KEY))
    keys = made_unique(f"row {label}".strip() for label, _ in unsure.values())
    for key, (number, (label, others)) in zip(keys, unsure.items(), strict=True):
        if number not in choices.rows:
            place = grid.place(int(np.flatnonzero(grid.row_numbers == number)[0]))
            options = {
                role.value: (
                    _ROW_IS[role],
                    partial(Choices.with_row, number=number, role=role) if at else None,
                )
                for at, role in enumerate(dict.fromkeys((sheet.rows[number], *others)))
            }
            yield Finding(key, f"What is {place}{f', {quoted(label)}' if label else ''}?", options)


def _columns(report: Report, choices: Choices) -> Iterator[Finding]:
    """Questions that behave like something else, then columns whose role is a guess."""
    chosen = report.table.chosen_columns(choices)
    values = report.earned[evidence.sampled(np.arange(len(report.earned)), 100)]
    series = in_series([question.label for question in report.questions])
    wholes = _wholes(report, series)
    for at, question in enumerate(report.questions):
        if not question.scored or question.column in chosen or question.label in choices.labels:
            continue
        if not (oddity := _oddity(report, values, at, series) or wholes.get(at, "")):
            continue
        if question.column is not None:
            others = (Role.OUT_OF,) * (at > 0 and evidence.is_constant(values[:, at]))
            yield _about_column(report, question.column, (*others, Role.IGNORED), oddity)
        else:
            options: dict[str, tuple[str, Effect]] = {
                "yes": ("Yes, it is a question", None),
                "no": ("No, leave it out", partial(_without_questions, labels=[question.label])),
            }
            yield Finding(
                f"question {question.label}", f"{question.label} {oddity}. Is it a question?", options
            )
    for column, roles in report.unsure_columns.items():
        if column not in chosen:
            yield _about_column(report, column, roles)


def _oddity(report: Report, values: np.ndarray, at: int, series: Sequence[bool]) -> str:
    """How a question's marks are unlike marks, or "". One of a numbered series may be easy enough for everyone."""
    question, column, is_sure = report.questions[at], values[:, at], series[at] or not report.is_plain
    is_stated = not np.isnan(question.possible) or (
        report.out_of is not None and (report.out_of[:, at] > 0).any()
    )
    if not is_stated and (evidence.is_id_or_time(column) or evidence.is_out_of_scale(values, at)):
        return "has numbers much larger than marks, as ids and times are"
    if (
        not (is_sure or is_stated)
        and evidence.is_constant(column)
        and evidence.is_constant(report.earned[:, at])
    ):
        return "is the same for everyone"
    if not (is_sure or is_stated) and evidence.counts_rows(report.earned[:, at]):
        return "only counts the rows"
    # No sum is under the part beside it.
    beside = [other for other in (at - 1, at + 1) if 0 <= other < values.shape[1]]
    could_sum = not (values[:, beside] > column[:, None]).any(axis=0).all()
    # Among numbered questions, a column with no number is suspect already.
    fewest = 1 if not is_sure and any(series) else _FEWEST_FOR_SUBTOTAL
    if could_sum and np.count_nonzero(column > 0) >= fewest:
        near = range(max(at - _LONGEST_SUBTOTAL, 0), min(at + _LONGEST_SUBTOTAL + 1, len(report.questions)))
        run = evidence.summed_run(values, at, near, share=1, fewest=fewest)
        parts = report.possible[run].sum()
        if run and (
            not is_stated or (np.isnan(parts) and not is_sure) or np.isclose(question.possible, parts)
        ):
            return f"is the sum of {listed(report.questions[other].label for other in run)} for everyone"
    return ""


def _wholes(report: Report, series: Sequence[bool]) -> dict[int, str]:
    """Sections such as "Report (45)" whose maxima use up the total's, leaving none for the numbered questions."""
    is_open = np.isnan(report.possible)
    if not report.is_plain or not (is_open & series).any():
        return {}
    stated = np.array([split_maximum(heading)[1] for heading in report.table.header])
    stated = np.sort(stated[stated > 0])
    if len(stated) < 3 or not np.isclose(stated[:-1].sum(), stated[-1]):
        return {}
    parts = listed(
        (one.label for one, is_part in zip(report.questions, is_open & series, strict=True) if is_part), 2
    )
    return dict.fromkeys(
        np.flatnonzero(~is_open & ~np.array(series)).tolist(), f"may be a subtotal of {parts}"
    )


def _about_column(report: Report, column: int, others: tuple[Role, ...], oddity: str = "") -> Finding:
    table = report.table
    number, heading = int(table.body.column_numbers[column]), table.header[column]
    repeat = table.header[:column].count(heading)
    roles = dict.fromkeys((report.roles.get(column, Role.IGNORED), *others))
    options = {
        role.value: (_COLUMN_IS[role], partial(Choices.with_column, number=number, role=role) if at else None)
        for at, role in enumerate(roles)
    }
    where = table.body.title(column=column) + (f", {quoted(heading)}," if heading else "")
    question = (
        f"{where} {oddity}. What does it hold?"
        if oddity
        else f"What does {where[0].lower()}{where[1:]} hold?"
    )
    return Finding(f"column {heading}{f' ({repeat + 1})' * (repeat > 0)}".strip(), question, options)


def _without_questions(choices: Choices, labels: list[str]) -> Choices:
    return replace(choices, labels=choices.labels | dict.fromkeys(labels, ""))


def _survey(report: Report, choices: Choices) -> Iterator[Finding]:
    """Columns that ask for an opinion, and hold a scale that starts at 1 and has no maximum.

    In any language, headings may be asking for one if most are sentences, over nothing but such a scale.
    """
    wordings = [question.text or question.label for question in report.questions]
    labels, are_sentences = [], report.is_plain and mostly(_SENTENCE.search, wordings)
    are_all_ratings = are_sentences and np.isin(report.earned[~np.isnan(report.earned)], _RATINGS).all()
    for question, wording, column in zip(report.questions, wordings, report.earned.T, strict=True):
        is_open = report.is_plain and np.isnan(question.possible) and question.label not in choices.labels
        if is_open and (are_all_ratings or _ASKS_OPINION.search(wording)):
            values = column[~np.isnan(column)]
            if np.isin(values, _RATINGS).all() and values.max(initial=0) > 2:
                labels.append(question.label)
    if not labels:
        return
    no: tuple[str, Effect] = "No, leave them out", partial(_without_questions, labels=labels)
    if len(labels) == len(report.questions):
        no = "No", report.table.error("This is a survey, and has no marks.", "Give a file of marks.")
    asked = (
        f"The numbers under {listed(map(quoted, labels), 2)} look like a survey's ratings. Are they marks?"
    )
    yield Finding("ratings", asked, {"yes": ("Yes, they are marks", None), "no": no})


def _people(whole: Report, attempts: Attempts, choices: Choices) -> Iterator[Finding]:
    """Students whom nothing names, ids that several share, and rows that were taken for attempts."""
    table, chosen = whole.table, whole.table.chosen_columns(choices)
    if not whole.columns(*NAMES, *IDENTIFIERS):
        spare = (at for at in range(len(table.header)) if at not in whole.roles and at not in chosen)
        if (column := next((at for at in spare if _could_name(table.sample(at))), None)) is not None:
            yield _about_column(
                whole,
                column,
                (Role.NAME, Role.ID),
                "differs from row to row, and no other names the students",
            )
    ids = attempts.students["id"].to_numpy()
    if len(shared := attempts.rows[attempts.students["id"].duplicated(keep=False).to_numpy() & (ids != "")]):
        places = listed(map(table.body.place, shared), 4)
        error = table.error("Different names share a student id.", "Correct the id or the name.", places)
        question = f"Different names share a student id, in {places}. Are they different students?"
        yield Finding("shared ids", question, {"yes": ("Yes, keep them apart", None), "no": ("No", error)})
    if whole.is_plain and attempts.repeaters and not whole.columns(Role.ATTEMPT, Role.DATE):
        several = "several marks for one question" if whole.kind == LIST else "several rows"
        question = (
            f"The file has {several} for {counted(attempts.repeaters, 'student')}, and does not say why. "
            "Are they attempts at one exam?"
        )
        remedy = "Give one exam in each file, or set the columns that say which question each row is about."
        error = table.error(f"Students have {several}.", remedy)
        yield Finding("attempts", question, {"yes": ("Yes, one attempt counts", None), "no": ("No", error)})


def _could_name(cells: list[str]) -> bool:
    is_short = mostly(lambda cell: len(cell) < 60 and ":" not in cell and any(map(str.isalpha, cell)), cells)
    return is_short and len(set(cells)) > max(0.6 * len(cells), 2)


def _marks(report: Report, choices: Choices) -> Iterator[Finding]:
    """Marks on a diagonal, out of keeping with their maxima, or unreadable."""
    report = report.only(np.array([q.scored and choices.labels.get(q.label) != "" for q in report.questions]))
    earned, possible, error = report.earned, report.possible, report.table.error
    counts = np.count_nonzero(~np.isnan(earned), axis=0)
    if (
        np.count_nonzero(counts == 1) > max(len(counts) / 2, 2)
        and np.count_nonzero(~np.isnan(earned).all(axis=1)) > 2
    ):
        question = (
            "Most questions have a mark for only one student. Did each student have different questions?"
        )
        wrong = error("Most questions have one mark.", "Correct what each row and column holds.")
        no = ("No", wrong) if report.kind == PLAIN else ("No, read it as a plain table", setting(plain=True))
        yield Finding("diagonal", question, {"yes": ("Yes", None), "no": no})
    top = np.fmax.reduce(earned, axis=0)
    if report.is_plain and not (top > 1).any() and (possible > 1).any() and counts[possible > 1].sum() > 5:
        question = "No mark is over 1, though the maxima are. Are these points, or shares of each maximum?"
        shares = ("Shares: 0.5 is half of the maximum", setting(shares=True))
        yield Finding("shares", question, {"points": ("Points", None), "shares": shares})
    is_hers = np.array(
        [choices.labels.get(q.label, q.label) in choices.maxima for q in report.questions], bool
    )
    if report.out_of is None and (
        labels := report.labels((possible > 0) & (top > 2 * possible + 1) & ~is_hers)
    ):
        problem = f"There are marks of more than twice the maximum for {listed(labels)}."
        wrong = error(problem, "Correct the marks or the maxima.")
        options = {"yes": ("Yes, they are extra credit", None), "no": ("No", wrong)}
        yield Finding(f"above {listed(labels)}", f"{problem} Are they right?", options)
    if report.mark_cells and (places := describe_garbled(report.mark_cells)):
        problem = f"No mark can be read from {places}."
        wrong = error(problem, "Give one number in each.")
        options = {"yes": ("Yes, no mark", None), "no": ("No, I will correct the file", wrong)}
        yield Finding("unreadable", f"{problem} Should that count as no mark?", options)


def _totals(report: Report) -> Iterator[Finding]:
    """Totals that are not the sum of the marks, even scaled, weighted or adjusted."""
    table, stated = report.table, report.numbers(Role.TOTAL)
    if np.isnan(stated).all() or not report.total_is_sum:
        return
    earned = report.only(np.array([question.scored for question in report.questions])).earned
    differing = evidence.differing_totals(earned, stated)
    if differing is None or not differing.any():
        return
    adjusting = [at for at, key in enumerate(table.keys) if key in vocabulary.ADJUSTMENT]
    adjustment = np.nansum(table.body.numbers(columns=adjusting), axis=1)
    is_extra = np.array([q.bonus or vocabulary.is_bonus(q.label) for q in report.questions if q.scored])
    bonus = np.nansum(earned[:, is_extra], axis=1)
    for total in (stated - adjustment, stated + adjustment, stated + bonus):
        if not np.any(evidence.differing_totals(earned, total)):
            return
    rows = evidence.sampled(np.arange(len(earned)))
    if 2 * differing.sum() > np.count_nonzero(~np.isnan(stated)) and (
        evidence.rescales(np.nan_to_num(earned[rows]), stated[rows])
        or evidence.is_weighted_sum(earned[rows], stated[rows])
    ):
        return
    places = listed(map(table.body.place, np.flatnonzero(differing).tolist()), 4)
    problem = f"The marks do not add up to the file's own total in {places}."
    wrong = table.error(problem, "Correct the file, or what each column holds.")
    options = {"yes": ("Yes, use the marks and not the total", None), "no": ("No", wrong)}
    yield Finding("totals", f"{problem} Are the marks right?", options)
