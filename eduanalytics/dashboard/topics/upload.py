"""A bank in, from files or pasted text, and out again with its topics and tags."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from eduanalytics.course import bank as stored
from eduanalytics.dashboard import session, widgets
from eduanalytics.dashboard.escaping import escape
from eduanalytics.dashboard.topics import state
from eduanalytics.dashboard.topics.problem import show_problem
from eduanalytics.errors import InputError
from eduanalytics.readers import problems
from eduanalytics.readers.files import load
from eduanalytics.reports.bank import bank_table, topic_table
from eduanalytics.reports.tables import csv_file, workbook_file
from eduanalytics.text.phrasing import counted
from eduanalytics.topics import Bank

PREVIEWED = 3
_TYPES = ["csv", "tsv", "xlsx", "xls", "ods", "txt", "md", "tex"]


def show_upload(shown: state.Shown | None) -> None:
    # A new bank empties the controls.
    version = shown.bank_id if shown else ""
    left, right = st.columns(2, gap="large")
    files = left.file_uploader(
        "A table with a problem on each row, or text files",
        _TYPES,
        accept_multiple_files=True,
        key=session.key(f"bank-files-{version}"),
        help="A table may also have ids and skills. Put a semicolon between two skills.",
    )
    pasted = left.text_area(
        "Or paste problems: numbered, or one to a line", key=session.key(f"bank-text-{version}"), height=160
    )
    with right:
        try:
            if files:
                _offer(_bank_of_files(files), shown)
            elif pasted.strip():
                _offer(session.cached(problems.bank_of_text, pasted), shown)
            elif shown:
                st.markdown(f"**The present bank has {counted(len(shown.bank), 'problem')}.**")
                st.caption(escape(" ".join(shown.bank.notes)))
        except InputError as error:
            session.show_error(error)


def show_downloads(shown: state.Shown) -> None:
    def table() -> pd.DataFrame:
        return bank_table(shown.bank, shown.catalogue, shown.suggestions)

    def workbook() -> bytes:
        topics = {"Topics": topic_table(shown.catalogue)} if shown.catalogue else {}
        return workbook_file({"Problems": table()} | topics)

    name = f"{session.course().name} problems"
    with st.popover("Download", icon=":material/download:"):
        st.caption("The bank with its topics and tags, every row in its place.")
        widgets.download("Excel workbook", workbook, name, "xlsx", width="stretch")
        widgets.download("CSV", lambda: csv_file(table()), name, "csv", width="stretch")


def _bank_of_files(files: Sequence[UploadedFile]) -> Bank:
    uploads = tuple(file.file_id for file in files)
    table = session.cached(_table_in, files, depends_on=uploads)
    if table is None:
        return session.cached(problems.read_problems, files, depends_on=uploads)
    guess, names = session.cached(problems.guess_columns, table), table.columns.tolist()
    chosen = [
        column.selectbox(
            label,
            names,
            names.index(guessed) if guessed else None,
            key=f"bank-column-{label}-{uploads[0]}",
            placeholder="None",
        )
        for column, label, guessed in zip(
            st.columns(3), ("Problem text", "Id", "Skills"), (guess.text, guess.id, guess.skill), strict=True
        )
    ]
    columns = problems.Columns(*(name or "" for name in chosen))
    return session.cached(problems.bank_of_table, table, columns, files[0].name)


def _table_in(files: Sequence[UploadedFile]) -> pd.DataFrame | None:
    file = load(files[0])
    return problems.read_problem_table(file) if len(files) == 1 and problems.is_table(file) else None


def _offer(bank: Bank, shown: state.Shown | None) -> None:
    st.markdown(f"**{counted(len(bank), 'problem')}**")
    st.caption(escape(" ".join(bank.notes)))
    if shown and not session.course().read_only:
        st.warning(
            f"This replaces the present {counted(len(shown.bank), 'problem')} and their topics. "
            "Tags that you chose stay with problems whose text is the same."
        )
    st.button("Use this bank", on_click=_use, args=(bank,), type="primary")
    for row in range(min(PREVIEWED, len(bank))):
        with st.container(border=True):
            show_problem(bank[row])


def _use(bank: Bank) -> None:
    if session.save(stored.set_bank, bank):
        state.forget_jobs()
        st.query_params["view"] = "Topics"
