"""Adding a bank from files or pasted text, after a look at how it was read."""

from functools import partial

import streamlit as st

from eduanalytics.course.records import bank as stored
from eduanalytics.dashboard.pages.topics import state
from eduanalytics.dashboard.pages.topics.problem import show_problem
from eduanalytics.dashboard.widgets import adding
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.readers.files import File
from eduanalytics.readers.problems import banks as problems
from eduanalytics.text.phrasing import counted
from eduanalytics.topics import Bank

PREVIEWED = 2
_FILE_TYPES = ["csv", "tsv", "xlsx", "xls", "ods", "txt", "md", "tex"]


def upload_label() -> str:
    return "Replace bank" if adding.destination().get(stored.BANK) else "Add problems"


def show_upload() -> None:
    files, pasted = adding.ask(
        "A table with a problem on each row, and any ids and skills beside it, or text files",
        _FILE_TYPES,
        "Problems that are numbered, or one to a line",
    )
    if files or pasted:
        _offer(_bank_of_files(files) if files else adding.read_once(problems.bank_of_text, pasted))


def _bank_of_files(files: tuple[File, ...]) -> Bank:
    guess = adding.read_once(problems.table_columns, files)
    if guess is None:
        return adding.read_once(problems.read_problems, files)
    names = guess.names
    chosen = [
        column.selectbox(label, names, names.index(guessed) if guessed else None, placeholder="None")
        for column, label, guessed in zip(
            st.columns(3), ("Problem text", "Id", "Skills"), (guess.text, guess.id, guess.skill), strict=True
        )
    ]
    text = None if chosen[0] == guess.text else chosen[0]
    return adding.read_once(_bank_of_table, files, text, chosen[1] or "", chosen[2] or "")


def _bank_of_table(files: tuple[File, ...], text: str | None, id: str, skill: str) -> Bank:
    return problems.read_problems(files, text=text, id=id, skill=skill)


def _offer(bank: Bank) -> None:
    st.markdown(f"**{counted(len(bank), 'problem')}** &nbsp; :gray[{escape(' '.join(bank.notes))}]")
    if present := adding.destination().get(stored.BANK):
        st.warning(
            f"This replaces the present {counted(len(present), 'problem')} and their topics. "
            "Tags that you chose stay with problems whose text is the same."
        )
    label = "Replace the bank" if present else "Add these problems"
    if adding.confirm(label, partial(stored.set_bank, bank=bank)):
        state.forget_jobs()
        st.query_params["view"] = "Topics"
        st.rerun()
    for row in range(min(PREVIEWED, len(bank))):
        with st.container(border=True):
            show_problem(bank[row])
