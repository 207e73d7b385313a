"""An exam's marks from any export or hand-kept sheet, with a receipt for what was done."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from eduanalytics.doubts import Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices, Role, RowRole
from eduanalytics.readers.files import Source
from eduanalytics.readers.marks import questions as steps
from eduanalytics.readers.marks.cells import describe_unmarked
from eduanalytics.readers.marks.layouts import find_report
from eduanalytics.readers.marks.questions import Paper
from eduanalytics.readers.marks.report import Question, Report
from eduanalytics.readers.marks.rows import describe_rows, student_rows
from eduanalytics.readers.marks.students import Roster, choose_attempts
from eduanalytics.readers.marks.vocabulary import is_bonus
from eduanalytics.readers.tables.book import Book
from eduanalytics.skills.marks import Marks
from eduanalytics.text.phrasing import counted, listed, shortened


@dataclass(frozen=True, eq=False)
class Reading:
    """Marks, and what an instructor should be told or asked about them.

    Attributes:
        marks: Its notes list everything guessed, dropped or flagged.
        receipt: "Gradescope export: 297 students, 24 questions, 3 absent, totals match."
        found: The questions under the labels that `Choices.labels` renames.
        unconfirmed: The questions whose maxima are only their top marks.
        versions: The versions of the paper, if there are several.
        repeaters: How many students have several finished attempts.
        totals_match: Whether the marks add up to the file's totals; None if it has none.
    """

    marks: Marks
    receipt: str
    found: tuple[Question, ...]
    unconfirmed: tuple[str, ...]
    versions: tuple[str, ...]
    repeaters: int
    totals_match: bool | None


def read_marks(
    source: Source,
    attempt: str = "highest",
    *,
    choices: Choices | None = None,
    replies: Replies | None = None,
) -> Marks:
    r"""Read students x questions from a CSV, TSV, xlsx, xls or ods file, as its system exported it.

    Args:
        source: A path or an open binary file.
        attempt: Which whole, finished attempt counts: "highest", "first" or "last".
        choices: Corrections to any guess. If given, its own `attempt` counts.

    Raises:
        InputError: The file holds no marks by question, repeats a question's label, or is past a limit.

    >>> import io
    >>> marks = read_marks(io.BytesIO(b"Name;Q1;Q2\nOut of;5;2\nAnn;4,5;abs\nBo;3;2\n"))
    >>> marks.earned
          Q1   Q2
    Ann  4.5  NaN
    Bo   3.0  2.0
    >>> marks.possible.tolist()
    [5.0, 2.0]
    """
    choices = (choices or Choices(attempt)).with_replies(replies or {})
    book = Book(source, choices.replies).decoded_as(choices.encoding)
    return replace(assemble(find_report(book, choices), choices).marks, doubts=book.doubts)


def assemble(report: Report, choices: Choices) -> Reading:
    """Choose the attempts, settle the questions and their maxima, and check the totals."""
    if report.refusal:
        raise report.refusal
    table, rows = report.table, student_rows(report)
    if not len(rows):
        raise table.error("There are no students under the headings.", "Add a row for each student.")
    roster = choose_attempts(report, rows, choices.attempt)
    paper, unscored = _scored_paper(report, roster)
    paper, versions, version_notes = _settle_versions(report, roster, paper, choices)
    differing = steps.differing_totals(paper.earned, report.numbers(Role.TOTAL)[roster.rows])
    found = tuple(paper.questions)
    paper = steps.relabel(paper, choices.labels, table)
    if not paper.questions or np.isnan(paper.earned).all():
        raise table.error("No student has a mark for any question.", "Export the marks once they are graded.")
    paper, unconfirmed, maxima_notes = _settle_maxima(report, roster, paper, choices)
    absent = int(np.isnan(paper.earned).all(axis=1).sum())
    dropped = [question.label for question in found if choices.labels.get(question.label) == ""]
    notes = (
        *report.notes,
        *_left_out(report, unscored, dropped),
        *roster.notes,
        *version_notes,
        *maxima_notes,
        *(
            describe_unmarked(report.mark_cells.take(roster.rows[roster.finished]))
            if report.mark_cells
            else ()
        ),
        *([f"No marks at all, so no ratings, for {counted(absent, 'student')}."] if absent else ()),
        *steps.flag_unusual(paper),
        *_describe_totals(report, roster, differing),
    )
    totals_match = None if differing is None else not differing.any()
    receipt = _receipt(report.kind, paper, absent, differing)
    marks = _marks(paper, roster, notes)
    return Reading(marks, receipt, found, tuple(unconfirmed), versions, roster.repeaters, totals_match)


def _scored_paper(report: Report, roster: Roster) -> tuple[Paper, list[str]]:
    """The chosen attempts on the real questions, and the names of what only looked like questions."""
    earned = report.earned[roster.rows]
    earned[~roster.finished] = np.nan
    paper = Paper(report.questions, earned, None if report.out_of is None else report.out_of[roster.rows])
    for row, role in report.set_aside.items():
        # A line under the headings may say only "/5" or "(5 marks)".
        if report.out_of is not None and np.isnan(report.earned[row]).all():
            paper = paper.with_maxima(report.out_of[row])
        if role is RowRole.MAXIMA:
            blank = [0 if is_bonus(q.label) and np.isnan(q.possible) else np.nan for q in paper.questions]
            paper = paper.with_maxima(np.where(report.earned[row] >= 0, report.earned[row], blank))
    worthless = (paper.possible == 0) & ~(np.abs(earned) > 0).any(axis=0)
    scored = np.array(
        [q.scored and (q.bonus or not idle) for q, idle in zip(paper.questions, worthless, strict=True)]
    )
    unscored = [
        shortened(q.text or q.label, 30) for q, kept in zip(paper.questions, scored, strict=True) if not kept
    ]
    paper = paper.only(scored.astype(bool))
    steps.check_size(report.table, *paper.earned.shape)
    return paper, unscored


def _settle_versions(
    report: Report, roster: Roster, paper: Paper, choices: Choices
) -> tuple[Paper, tuple[str, ...], list[str]]:
    sat = np.array(
        [version.upper() or "Main" for version in report.first_filled(Role.VERSION)[roster.rows]], object
    )
    versions = tuple(sorted(set(sat[~np.isnan(paper.earned).all(axis=1)])))
    if len(versions) < 2:
        paper, notes = steps.apply_cell_maxima(paper)
        return paper, (), notes
    steps.check_size(report.table, len(sat), len(paper.questions) * len(versions))
    paper = steps.split_versions(paper, sat)
    paper, notes = steps.apply_cell_maxima(paper)
    if choices.same_versions:
        paper = steps.relabel(paper, {q.label: q.label_in_version for q in paper.questions}, report.table)
        notes.append(
            f"The paper's {len(versions)} versions are taken to have the same questions in the same order."
        )
    else:
        notes.append(
            f"The paper has {len(versions)} versions, and the file does not say which question is which, "
            "so each version's questions are kept apart."
        )
    return paper, versions, notes


def _settle_maxima(
    report: Report, roster: Roster, paper: Paper, choices: Choices
) -> tuple[Paper, list[str], list[str]]:
    """The instructor's maxima over the file's and the inferred ones, with those still to be confirmed."""
    if wrong := [label for label, maximum in choices.maxima.items() if not 0 <= maximum < np.inf]:
        raise InputError(
            f"The maximum of {listed(wrong)} is not a number from 0 up.", "Give 0 for a bonus question."
        )
    paper, inferred, notes = steps.infer_maxima(paper, report.numbers(Role.TOTAL_POSSIBLE)[roster.rows])
    chosen = np.array([choices.maxima.get(question.label, np.nan) for question in paper.questions], float)
    unconfirmed = [label for label in inferred if label not in choices.maxima]
    if inferred and not unconfirmed:
        notes = []
    if given := paper.labels(~np.isnan(chosen)):
        notes.append(f"You set the maximum of {listed(given)}.")
    return paper.with_maxima(chosen), unconfirmed, notes


def _left_out(report: Report, unscored: list[str], dropped: list[str]) -> list[str]:
    table = report.table
    columns = [
        shortened(heading, 30) or table.body.place(column=column)
        for column, heading in enumerate(table.header)
        if report.roles.get(column, Role.IGNORED) is Role.IGNORED and table.body.codes[:, column].any()
    ]
    rows = {role: [row for row, given in report.set_aside.items() if given is role] for role in RowRole}
    lists = (
        ("The maxima are from", describe_rows(report, rows[RowRole.MAXIMA])),
        ("Left out, as not students:", describe_rows(report, rows[RowRole.IGNORED])),
        ("Left out, as not questions:", columns),
        ("Left out, as unscored or unused:", unscored),
        ("Left out, as you chose:", dropped),
    )
    return [f"{lead} {listed(items, 20)}." for lead, items in lists if items]


def _describe_totals(report: Report, roster: Roster, differing: np.ndarray | None) -> list[str]:
    if differing is None:
        return []
    if not differing.any():
        return ["Every student's marks add up to the file's own total."]
    places = listed(map(report.table.body.place, roster.rows[differing]))
    return [
        f"The marks do not add up to the file's own total in {places}. The marks are used, not the total."
    ]


def _receipt(kind: str, paper: Paper, absent: int, differing: np.ndarray | None) -> str:
    parts = [counted(len(paper.earned), "student"), counted(len(paper.questions), "question")]
    if absent:
        parts.append(f"{absent:,} absent")
    if differing is not None:
        parts.append(f"totals differ for {int(differing.sum()):,}" if differing.any() else "totals match")
    return f"{kind}: {', '.join(parts)}."


def _marks(paper: Paper, roster: Roster, notes: tuple[str, ...]) -> Marks:
    labels = pd.Index([question.label for question in paper.questions], dtype=str)
    return Marks(
        pd.DataFrame(paper.earned, roster.students.index, labels, copy=False),
        pd.Series(paper.possible, labels),
        roster.students,
        notes,
        {question.label: question.text for question in paper.questions if question.text},
    )
