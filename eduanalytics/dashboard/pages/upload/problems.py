"""Adding problems to the bank, or replacing it, after a look at what that would change."""

from typing import Any

import streamlit as st

from eduanalytics.course.records import bank as stored
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import destination, session
from eduanalytics.dashboard.widgets import adding, tray
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.plan import show_plan
from eduanalytics.dashboard.widgets.problem import show_problem
from eduanalytics.readers.files import File
from eduanalytics.readers.problems.banks import read_problems, table_columns
from eduanalytics.text.phrasing import counted
from eduanalytics.topics import Bank
from eduanalytics.workspace import topics
from eduanalytics.workspace.bank_upload import plan_bank

PREVIEWED = 2
_COLUMNS = {"text": "Problem text", "id": "Id", "skill": "Skills"}


def show_problems(files: tuple[File, ...]) -> dict[str, str] | None:
    """Once they are added, the address at which their page shows them."""
    upload = adding.read(read_problems, files, **_choose_columns(files))
    return {} if upload and _offer(upload, files) else None


def _choose_columns(files: tuple[File, ...]) -> dict[str, Any]:
    """A table's columns, where she chooses others than were guessed."""
    name, chosen = adding.upload_name(files), {}
    if guess := adding.read_once(table_columns, files, replies=widgets.replies(name)):
        for place, (part, label) in zip(st.columns(3), _COLUMNS.items(), strict=True):
            guessed, names = getattr(guess, part), list(guess.names)
            index = names.index(guessed) if guessed in names else None
            options = names if part == "text" else [*names, ""]
            column = place.selectbox(label, options, index, lambda each: each or "None", placeholder="None")
            if column not in (guessed, None):
                chosen[part] = column
    return chosen


def _offer(upload: Bank, files: tuple[File, ...]) -> bool:
    st.markdown(f"**{counted(len(upload), 'problem')}** &nbsp; :gray[{escape(' '.join(upload.notes))}]")
    course, replaces = destination.workspace().course, False
    if saved := course.get(stored.BANK):
        places = {False: f"Add to the bank’s {counted(len(saved), 'problem')}", True: "Replace the bank"}
        replaces = bool(st.radio("Where they go", places, format_func=places.__getitem__, horizontal=True))
    inputs = upload, replaces, course.revision
    plan = destination.workspace().cached(plan_bank, course, upload, replaces, depends_on=inputs, keep=1)
    show_plan(plan)
    label, old_jobs = "Replace the bank" if replaces else "Add these problems", topics.job_names(course)
    if st.button(label, type="primary") and tray.add(files, plan.sentence, plan.save):
        for job in old_jobs:
            session.workspace().forget_job(job)
        return True
    for row in range(min(PREVIEWED, len(upload))):
        with st.container(border=True):
            show_problem(upload[row], upload.answer(row) and f"Answer: {upload.answer(row)}")
    return False
