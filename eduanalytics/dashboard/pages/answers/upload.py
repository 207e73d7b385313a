"""Adding answers from files or pasted text, after a look at what that would change."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from eduanalytics.answers import Answers, Question
from eduanalytics.course import Course
from eduanalytics.course.records import answers
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets import adding
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.readers.answers.sources import read_answers, read_pasted
from eduanalytics.readers.files import File

_FILE_TYPES = ["csv", "tsv", "txt", "md", "xlsx", "xls", "ods", "zip"]
# Fewer words than this on average, and it is a multiple-choice or numeric question.
_WRITTEN_WORDS = 3
_ROWS_IN_SIGHT = 4


def show_upload() -> None:
    files, pasted = adding.ask(
        "An export from Moodle, Canvas, Blackboard or Forms, a spreadsheet, or one text file for each student",
        _FILE_TYPES,
        "Cells from a spreadsheet, or answers with a blank line between them",
    )
    if not (files or pasted):
        return
    upload = _chosen_questions(_read(files) if files else _labelled(adding.read_once(read_pasted, pasted)))
    arrivals = answers.plan_upload(adding.destination(), upload)
    _show_plan(upload, arrivals)
    added: list[str] = []

    def add(course: Course) -> None:
        added.extend(answers.add_answers(course, upload))

    if adding.confirm("Add these answers", add, disabled=not arrivals):
        st.session_state[session.key("answers-arrived")] = added[0]
        st.rerun()


def _read(files: tuple[File, ...]) -> Answers:
    is_table = files[0].suffix not in (".txt", ".md", ".zip")
    return _labelled(adding.read_once(read_answers, files), is_table=is_table)


def _labelled(upload: Answers, *, is_table: bool = False) -> Answers:
    """Ask which question it is, where the upload may not say. A table's Q1 may be its own heading."""
    [question, *others] = upload.questions
    if others or question.text or question.label != "Q1":
        return upload
    saved = {setup.label: setup for setup in answers.list_questions(adding.destination()).values()}
    unused = next(label for number in range(len(saved) + 1) if (label := f"Q{number + 1}") not in saved)
    label = st.selectbox(
        "Which question do they answer? Choose one, or type a new label",
        dict.fromkeys(["Q1" if is_table else unused, unused, *saved]),
        accept_new_options=True,
    )
    text = saved[label].text if label in saved else ""
    return replace(upload, questions=(replace(question, label=label or unused, text=text),))


def _chosen_questions(upload: Answers) -> Answers:
    labels = [question.label for question in upload.questions]
    if len(labels) == 1:
        return upload
    written = [question.label for question in upload.questions if _is_written(question)]
    chosen = st.multiselect("Questions to add", labels, written or labels)
    return replace(
        upload, questions=tuple(question for question in upload.questions if question.label in chosen)
    )


def _is_written(question: Question) -> bool:
    return sum(len(text.split()) for text in question.answers.values()) >= _WRITTEN_WORDS * question.answered


def _show_plan(upload: Answers, arrivals: list[answers.Arrival]) -> None:
    rows = [
        (
            f"{arrival.question.label} {arrival.question.text}",
            "New question" if arrival.question_id is None else "Already here",
            arrival.added,
            arrival.changed,
            next(filter(None, question.answers.values()), "")[:200],
        )
        for question, arrival in zip(upload.questions, arrivals, strict=True)
    ]
    columns = ["Question", "Status", "Added", "Changed", "First answer"]
    widths = {
        "Question": st.column_config.Column(width=170),
        "First answer": st.column_config.Column(width=220),
    }
    # A long list scrolls, so that the button below it stays in sight.
    height = 35 * min(len(rows), _ROWS_IN_SIGHT) + 38
    st.dataframe(pd.DataFrame(rows, columns=columns), hide_index=True, column_config=widths, height=height)
    if any(arrival.changed for arrival in arrivals):
        st.warning("A changed answer replaces the old text. Feedback on the old text is kept under Review.")
    if upload.notes:
        st.caption(escape(" ".join(upload.notes)))
