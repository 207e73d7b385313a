"""Every guess about a marks file, as a control: sheet, layout, header, and what each column and row is."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from eduanalytics.dashboard.pages.upload import intake
from eduanalytics.dashboard.pages.upload.editing import Edits, editor
from eduanalytics.dashboard.pages.upload.layout import choose_layout
from eduanalytics.dashboard.runtime import destination, session
from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices, Role, RowRole
from eduanalytics.readers.marks.assembly import Reading, assemble
from eduanalytics.readers.marks.layouts import find_report, plain
from eduanalytics.readers.marks.report import Report
from eduanalytics.readers.tables.book import Book
from eduanalytics.text.phrasing import shortened
from eduanalytics.workspace.uploads import Upload, book_of

_EDGE_ROWS = 150
_MOST_COLUMNS = 2_500
_CELLS_SHOWN = 4


def show_corrections(upload: Upload) -> None:
    if session.mask():
        st.caption("Correcting how a file is read shows its cells, so it waits until projector mode is off.")
        return
    book = book_of(destination.workspace(), upload.file)
    report, reading = _read(book, upload.choices)
    choose_layout(upload, book, report)
    if report is None:
        return
    st.caption(
        "To change what a column or a row holds, double-click its cell under “Holds”, or press Enter on it."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        _choose_columns(upload, report)
    with right:
        _choose_rows(upload, report)
    if reading:
        _choose_questions(upload, reading)


def _read(book: Book, choices: Choices) -> tuple[Report | None, Reading | None]:
    """As far as it gets. The reason for stopping is already on the page."""
    report = None
    try:
        report = find_report(book, choices)
        return report, assemble(report, choices)
    except InputError:
        return report, None


def _choose_columns(upload: Upload, report: Report) -> None:
    table, body, is_plain = report.table, report.table.body, report.kind == plain.KIND
    roles = {at: report.roles.get(at, Role.IGNORED) for at in range(min(body.width, _MOST_COLUMNS))}
    # An export's questions span several columns each, and have their own table.
    columns = [at for at, role in roles.items() if is_plain or role is not Role.QUESTION]
    first = [row for row in range(min(body.height, _EDGE_ROWS)) if row not in report.set_aside][:_CELLS_SHOWN]
    rows = {
        "Where": [body.title(column=at) for at in columns],
        "Heading": [shortened(table.header[at], 16) for at in columns],
        "Holds": [roles[at].value for at in columns],
        "Starts with": [_sample(body.text(first, at), 24) for at in columns],
    }
    options = [role.value for role in Role if is_plain or role is not Role.QUESTION]

    def change(edits: Edits) -> None:
        chosen = {int(body.column_numbers[columns[row]]): role for row, _, role in edits}
        intake.correct(upload, replace(upload.choices, columns=upload.choices.columns | chosen))

    _role_table(upload, "row" if body.transposed else "column", rows, options, change)


def _choose_rows(upload: Upload, report: Report) -> None:
    body = report.table.body
    chosen = np.flatnonzero(np.isin(body.row_numbers, list(upload.choices.rows))).tolist()
    ends = [*range(min(_EDGE_ROWS, body.height)), *range(max(body.height - _EDGE_ROWS, 0), body.height)]
    positions = sorted({*ends, *sorted({*report.set_aside, *chosen})[:_EDGE_ROWS]})
    rows = {
        "Where": [body.title(row) for row in positions],
        "Holds": [report.set_aside.get(row, RowRole.STUDENT).value for row in positions],
        "Starts with": [_sample(body.text(row, slice(20)), 42) for row in positions],
    }

    def change(edits: Edits) -> None:
        roles = {int(body.row_numbers[positions[row]]): role for row, _, role in edits}
        intake.correct(upload, replace(upload.choices, rows=upload.choices.rows | roles))

    _role_table(
        upload, "column" if body.transposed else "row", rows, [role.value for role in RowRole], change
    )


def _role_table(
    upload: Upload,
    line: str,
    rows: Mapping[str, list[str]],
    options: list[str],
    change: Callable[[Edits], None],
) -> None:
    st.markdown(f"**What each {line} holds**")
    holds = st.column_config.SelectboxColumn(options=options, required=True, width=115)
    editor(pd.DataFrame(rows, dtype=str), {"Holds": holds}, f"{line}-roles-{upload.exam_id}", change)


def _choose_questions(upload: Upload, reading: Reading) -> None:
    choices, found = upload.choices, reading.found
    labels = [choices.labels.get(question.label, question.label) for question in found]
    table = pd.DataFrame(
        {
            "Question": [question.label for question in found],
            "Use": [bool(label) for label in labels],
            "Out of": reading.marks.possible.reindex(labels).to_numpy(),
        }
    )
    if any(question.text for question in found):
        table["Wording"] = [shortened(question.text, 120) for question in found]
    editable = {
        "Use": st.column_config.CheckboxColumn(width="small"),
        "Out of": st.column_config.NumberColumn(
            min_value=0, width="small", help="0 makes it a bonus question."
        ),
    }
    if reading.versions and not choices.same_versions:
        table.insert(1, "Is question", labels)
        options = [*filter(None, dict.fromkeys([*labels, *table["Question"]]))]
        editable["Is question"] = st.column_config.SelectboxColumn(options=options, required=True)

    def change(edits: Edits) -> None:
        renamed, maxima = dict(choices.labels), dict(choices.maxima)
        for row, column, value in edits:
            if column == "Out of" and value is None:
                maxima.pop(labels[row], None)
            elif column == "Out of":
                maxima[labels[row]] = float(value)
            elif column == "Use":
                renamed[found[row].label] = (labels[row] or found[row].label) if value else ""
            else:
                renamed[found[row].label] = value
        intake.correct(upload, replace(choices, labels=renamed, maxima=maxima))

    st.markdown("**The questions**")
    editor(table, editable, f"questions-{upload.exam_id}", change)


def _sample(cells: np.ndarray, characters: int) -> str:
    return shortened(", ".join(filter(None, cells)), characters)
