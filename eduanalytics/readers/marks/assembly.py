"""From a report to an exam's marks: one attempt for each student, the questions settled, and a receipt."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices, Role, RowRole
from eduanalytics.readers.marks import questions as steps
from eduanalytics.readers.marks.cells import describe_unmarked
from eduanalytics.readers.marks.evidence import differing_totals
from eduanalytics.readers.marks.options import chosen_options
from eduanalytics.readers.marks.report import Question, Report, Table, blanked
from eduanalytics.readers.marks.rows import describe_rows
from eduanalytics.readers.marks.sheet_roles import SheetRoles
from eduanalytics.readers.marks.students import Attempts, choose_attempts
from eduanalytics.readers.marks.vocabulary import is_bonus
from eduanalytics.skills.marks import Marks
from eduanalytics.text.phrasing import counted, listed, shortened


@dataclass(frozen=True, eq=False)
class Inspection:
    """What came of reading a marks file. It has either `marks` or a `refusal`.

    Attributes:
        marks: Its notes list everything guessed, dropped or flagged, and its doubts what is still open.
        refusal: Why there are no marks.
        sheet: The cells, with what each row and column was taken for; None if the file holds no table.
        receipt: "Gradescope export: 297 students, 24 questions, 3 absent, totals match."
        questions: As the file gives them, under the labels that `Choices.labels` renames.
        unconfirmed: The questions whose maxima are only their top marks.
        versions: The versions of the paper, if there are several.
        repeaters: How many students have several finished attempts.
        totals_match: Whether the marks add up to the file's totals; None if it has none.
    """

    marks: Marks | None = None
    refusal: InputError | None = None
    sheet: SheetRoles | None = None
    receipt: str = ""
    questions: tuple[Question, ...] = ()
    unconfirmed: tuple[str, ...] = ()
    versions: tuple[str, ...] = ()
    repeaters: int = 0
    totals_match: bool | None = None

    @property
    def is_wrong_report(self) -> bool:
        """Whether a known system's export was refused, so that corrections are unlikely to help."""
        return self.refusal is not None and self.sheet is not None and not self.sheet.is_plain


def counted_attempts(report: Report, choices: Choices) -> tuple[Report, Attempts]:
    """The report with a row for each student, under the maxima that its other rows state.

    Raises:
        InputError: The report is refused, or has no students or too many.
    """
    if report.refusal:
        raise report.refusal
    table = report.table
    if not len(rows := report.student_rows):
        raise table.error("There are no students under the headings.", "Add a row for each student.")
    attempts = choose_attempts(report, rows, choices.attempt)
    report = _with_stated_maxima(report)
    rows, finished = attempts.rows, attempts.finished
    report = report.reshaped(
        report.questions,
        lambda matrix: matrix[rows] if finished.all() else blanked(matrix[rows], finished[:, None]),
    )
    if choices.shares:
        report = replace(report, earned=report.earned * np.where(report.possible > 0, report.possible, 1))
    table = Table(table.header, table.header_row, table.body.take(rows))
    cells = report.mark_cells and report.mark_cells.take(rows[finished])
    return replace(report, table=table, mark_cells=cells, finished=None, set_aside={}), attempts


def assemble(whole: Report, report: Report, attempts: Attempts, choices: Choices) -> Inspection:
    """Settle the questions and their maxima, and check the totals. `report` has the attempts that count.

    Raises:
        InputError: Nobody has a mark, there are too many, or a correction cannot be made.
    """
    report, unscored = _scored(report)
    differing = differing_totals(report.earned, report.numbers(Role.TOTAL))
    report, versions, version_notes = _settle_versions(report, choices)
    found = tuple(report.questions)
    report = steps.relabel(report, choices.labels)
    unmarked = np.isnan(report.earned).all(axis=1)
    if unmarked.all():
        problem = "No student has a mark for any question."
        raise report.table.error(problem, "Export the marks once they are graded.")
    report, unconfirmed, maxima_notes = _settle_maxima(report, choices)
    absent = int(unmarked.sum())
    dropped = [question.label for question in found if choices.labels.get(question.label) == ""]
    notes = (
        *report.notes,
        *_left_out(whole, unscored, dropped),
        *attempts.notes,
        *version_notes,
        *maxima_notes,
        *(describe_unmarked(report.mark_cells) if report.mark_cells else ()),
        *([f"No marks at all, so no ratings, for {counted(absent, 'student')}."] if absent else ()),
        *steps.flag_unusual(report),
        *_describe_totals(report, differing),
    )
    return Inspection(
        _marks(report, attempts.students, notes),
        receipt=_receipt(report, absent, differing),
        questions=found,
        unconfirmed=tuple(unconfirmed),
        versions=versions,
        repeaters=attempts.repeaters,
        totals_match=None if differing is None else not differing.any(),
    )


def _with_stated_maxima(report: Report) -> Report:
    for row, role in report.set_aside.items():
        # A line under the headings may say only "/5" or "(5 marks)".
        if report.out_of is not None and np.isnan(report.earned[row]).all():
            report = report.with_maxima(report.out_of[row])
        if role is RowRole.MAXIMA:
            blank = [0 if is_bonus(q.label) and np.isnan(q.possible) else np.nan for q in report.questions]
            report = report.with_maxima(np.where(report.earned[row] >= 0, report.earned[row], blank))
    return report


def _scored(report: Report) -> tuple[Report, list[str]]:
    """The real questions, and the names of what only looked like questions."""
    worthless = report.possible == 0
    worthless[worthless] = ~(np.abs(report.earned[:, worthless]) > 0).any(axis=0)
    scored = [q.scored and (q.bonus or not idle) for q, idle in zip(report.questions, worthless, strict=True)]
    pairs = zip(report.questions, scored, strict=True)
    unscored = [shortened(question.text or question.label, 30) for question, kept in pairs if not kept]
    report = report.only(np.array(scored, bool))
    report.table.check_size(*report.earned.shape)
    return report, unscored


def _settle_versions(report: Report, choices: Choices) -> tuple[Report, tuple[str, ...], list[str]]:
    if report.columns(Role.VERSION) and not any(question.version for question in report.questions):
        sat = np.array([version.upper() or "Main" for version in report.first_filled(Role.VERSION)], object)
        if len(set(sat[~np.isnan(report.earned).all(axis=1)])) > 1:
            report = steps.split_versions(report, sat)
    report, notes = steps.apply_cell_maxima(report)
    versions = tuple(sorted({question.version for question in report.questions} - {""}))
    if versions and choices.same_versions:
        report = steps.relabel(report, {q.label: q.label_in_version for q in report.questions})
        notes.append(
            f"The paper's {len(versions)} versions are taken to have the same questions in the same order."
        )
    elif versions:
        notes.append(
            f"The paper has {len(versions)} versions, and the file does not say which question is which, "
            "so each version's questions are kept apart."
        )
    return report, versions, notes


def _settle_maxima(report: Report, choices: Choices) -> tuple[Report, list[str], list[str]]:
    """The instructor's maxima over the file's and the inferred ones, with those still to be confirmed."""
    if wrong := [label for label, maximum in choices.maxima.items() if not 0 <= maximum < np.inf]:
        raise InputError(
            f"The maximum of {listed(wrong)} is not a number from 0 up.", "Give 0 for a bonus question."
        )
    report, inferred, notes = steps.infer_maxima(report)
    chosen = np.array([choices.maxima.get(question.label, np.nan) for question in report.questions], float)
    unconfirmed = [label for label in inferred if label not in choices.maxima]
    if inferred and not unconfirmed:
        notes = []
    if given := report.labels(~np.isnan(chosen)):
        notes.append(f"You set the maximum of {listed(given)}.")
    return report.with_maxima(chosen), unconfirmed, notes


def _left_out(report: Report, unscored: list[str], dropped: list[str]) -> list[str]:
    table = report.table
    columns = [
        shortened(heading, 30) or table.body.place(column=column)
        for column, heading in enumerate(table.header)
        if report.roles.get(column, Role.IGNORED) is Role.IGNORED and table.body.codes[:, column].any()
    ]
    lists = (
        ("The maxima are from", describe_rows(report, report.rows(RowRole.MAXIMA))),
        ("Each choice is marked against the key in", describe_rows(report, report.rows(RowRole.KEY))),
        ("Left out, as not students:", describe_rows(report, report.rows(RowRole.IGNORED))),
        ("Left out, as not questions:", columns),
        ("Left out, as unscored or unused:", unscored),
        ("Left out, as you chose:", dropped),
    )
    return [f"{lead} {listed(items, 20)}." for lead, items in lists if items]


def _describe_totals(report: Report, differing: np.ndarray | None) -> list[str]:
    if differing is None:
        return []
    if not differing.any():
        return ["Every student's marks add up to the file's own total."]
    places = listed(map(report.table.body.place, np.flatnonzero(differing).tolist()))
    return [
        f"The marks do not add up to the file's own total in {places}. The marks are used, not the total."
    ]


def _receipt(report: Report, absent: int, differing: np.ndarray | None) -> str:
    parts = [counted(len(report.earned), "student"), counted(len(report.questions), "question")]
    if absent:
        parts.append(f"{absent:,} absent")
    if differing is not None:
        parts.append(f"totals differ for {int(differing.sum()):,}" if differing.any() else "totals match")
    return f"{report.kind}: {', '.join(parts)}."


def _marks(report: Report, students: pd.DataFrame, notes: tuple[str, ...]) -> Marks:
    labels = pd.Index([question.label for question in report.questions], dtype=str)
    return Marks(
        pd.DataFrame(report.earned, students.index, labels, copy=False),
        pd.Series(report.possible, labels),
        students,
        notes,
        {question.label: question.text for question in report.questions if question.text},
        question_ids={question.label: question.id for question in report.questions if question.id},
        **chosen_options(report, students.index)._asdict(),
    )
