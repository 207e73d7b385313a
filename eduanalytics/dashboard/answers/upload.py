"""Adding answers from files or pasted text, after a look at what that would change."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from eduanalytics.answers import Answers, Question
from eduanalytics.course import Course, answers
from eduanalytics.dashboard import session
from eduanalytics.dashboard.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.readers.answers import is_prose, read_answer_files, read_answers, read_pasted
from eduanalytics.readers.files import File

_FILE_TYPES = ["csv", "tsv", "txt", "md", "xlsx", "xls", "ods", "zip"]
# Fewer words than this on average, and it is a multiple-choice or numeric question.
_WRITTEN_WORDS = 3


@st.dialog("Add answers", width="medium")
def add_answers_dialog() -> None:
    show_upload()


def show_upload() -> None:
    if session.mask():
        st.info(
            "Switch projector mode off to add answers: a new file can name students who are not hidden yet."
        )
        return
    try:
        upload = _read()
        if upload is None:
            return
        upload = _chosen_questions(upload)
        arrivals = answers.plan_upload(session.course(), upload)
    except InputError as error:
        session.show_error(error)
        return
    _show_plan(upload, arrivals)
    if st.button("Add these answers", type="primary", disabled=not arrivals) and session.save(_add, upload):
        st.rerun()


def _read() -> Answers | None:
    # A new number empties the controls once their answers are added.
    key = session.key(f"answers-upload-{st.session_state.get('answers-uploads', 0)}")
    uploaded = st.file_uploader(
        "An export from Moodle, Canvas, Blackboard or Forms, a spreadsheet, or one text file for each student",
        _FILE_TYPES,
        accept_multiple_files=True,
        key=f"{key}-files",
    )
    if not uploaded:
        pasted = st.text_area(
            "Or paste them",
            placeholder="Cells from a spreadsheet, or answers with a blank line between them",
            key=f"{key}-pasted",
        )
        # The text is sent when its box is left, which pressing this does.
        st.button("Read the pasted text")
        return _labelled(read_pasted(pasted)) if pasted else None
    files = tuple(File(file.name, file.getvalue()) for file in uploaded)
    if tables := [file.name for file in files if not is_prose(file)]:
        if len(files) > 1:
            raise InputError("This is a table of its own.", "Add one table at a time.", file=tables[0])
    elif len(files) > 1 or st.checkbox("This file is one student's answer, and is named after them"):
        return _labelled(read_answer_files(files))
    return _labelled(read_answers(files[0]), is_table=bool(tables))


def _labelled(upload: Answers, *, is_table: bool = False) -> Answers:
    """Ask which question it is, where the upload may not say. A table's Q1 may be its own heading."""
    [question, *others] = upload.questions
    if others or question.text or question.label != "Q1":
        return upload
    saved = {setup.label: setup for setup in answers.list_questions(session.course()).values()}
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
    st.dataframe(pd.DataFrame(rows, columns=columns), hide_index=True, column_config=widths)
    if any(arrival.changed for arrival in arrivals):
        st.warning("A changed answer replaces the old text. Feedback on the old text is kept under Review.")
    if upload.notes:
        st.caption(escape(" ".join(upload.notes)))


def _add(course: Course, upload: Answers) -> None:
    st.session_state[session.key("answers-arrived")] = answers.add_answers(course, upload)[0]
    st.session_state["answers-uploads"] = st.session_state.get("answers-uploads", 0) + 1
