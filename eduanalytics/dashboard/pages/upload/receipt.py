"""What was read from an exam's file, and the questions that only the instructor can answer."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from eduanalytics.course.records import uploads
from eduanalytics.course.records.exams import Exam
from eduanalytics.course.records.uploads import Receipt
from eduanalytics.dashboard.pages.upload import intake
from eduanalytics.dashboard.pages.upload.editing import Edits, editor
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.readers.choices import ATTEMPTS, Choices
from eduanalytics.readers.marks.assembly import assemble
from eduanalytics.readers.marks.layouts import find_report
from eduanalytics.text.phrasing import counted, listed


def show_receipt(exam: Exam) -> None:
    course, mask = session.course(), session.mask()
    receipt, choices = course.get(uploads.RECEIPT, owner=exam.id), course.get(uploads.CHOICES, owner=exam.id)
    if receipt is None or choices is None:
        return
    if receipt.totals_match is False:
        st.warning(escape(receipt.text), icon=":material/warning:")
    else:
        st.success(escape(receipt.text), icon=":material/check_circle:")
    notes = [f"- {escape(mask.text(note))}" for note in exam.marks.notes]
    if notes:
        half = -(-len(notes) // 2)
        for column, part in zip(st.columns(2, gap="medium"), (notes[:half], notes[half:]), strict=True):
            column.caption("\n".join(part))
    if receipt.repeaters:
        _ask_attempt(exam, receipt, choices)
    if receipt.versions:
        _ask_versions(exam, receipt, choices)
    if receipt.unconfirmed:
        _ask_maxima(exam, receipt, choices)


def _choose(exam: Exam, choices: Choices) -> None:
    if upload := intake.saved_upload(exam.id):
        intake.correct(upload, choices)


def _ask_attempt(exam: Exam, receipt: Receipt, choices: Choices) -> None:
    key = session.key(f"attempt-{exam.id}")
    st.session_state[key] = choices.attempt
    st.radio(
        f"Which attempt counts for the {counted(receipt.repeaters, 'student')} with several?",
        ATTEMPTS,
        format_func=str.capitalize,
        horizontal=True,
        key=key,
        on_change=lambda: _choose(exam, replace(choices, attempt=st.session_state[key])),
    )


def _ask_versions(exam: Exam, receipt: Receipt, choices: Choices) -> None:
    key = session.key(f"versions-{exam.id}")
    st.session_state[key] = choices.same_versions
    answers = {True: "Yes, the same questions in the same order", False: "No, they are shuffled or different"}
    with st.container(border=choices.same_versions is None):
        st.radio(
            escape(
                f"The paper has versions {listed(receipt.versions)}. Is question 1 the same in each, and so on?"
            ),
            answers,
            index=None,
            format_func=answers.__getitem__,
            horizontal=True,
            key=key,
            on_change=lambda: _answer_versions(exam, st.session_state[key]),
        )
        if choices.same_versions is False:
            st.caption("Say which question is which under “Correct the reading”, or tag each version's own.")


def _answer_versions(exam: Exam, same: bool) -> None:
    """If they differ, the first version lends its labels, and the others' questions can be matched to it."""
    if upload := intake.saved_upload(exam.id):
        choices = replace(upload.choices, same_versions=same, labels={}, maxima={})
        if not same:
            reading = assemble(find_report(intake.book_of(upload.file), choices), choices)
            first = [question for question in reading.found if question.version == reading.versions[0]]
            choices = replace(
                choices, labels={question.label: question.label_in_version for question in first}
            )
        intake.correct(upload, choices)


def _ask_maxima(exam: Exam, receipt: Receipt, choices: Choices) -> None:
    """Each change is saved at once, which confirms that one. The button confirms the rest."""
    inferred = exam.marks.possible.filter(receipt.unconfirmed)
    # The changed ones stay in the table, so that its columns do not move.
    shown = exam.marks.possible[exam.marks.possible.index.isin([*inferred.index, *choices.maxima])]

    def change(edits: Edits) -> None:
        typed = {label: float(maximum) for _, label, maximum in edits if maximum is not None}
        _choose(exam, replace(choices, maxima=choices.maxima | typed))

    with st.container(border=True):
        st.markdown(
            "**What is each question out of?** These are only the top marks. Change any that is too low."
        )
        editor(
            pd.DataFrame([shown.to_numpy()], columns=shown.index),
            {label: st.column_config.NumberColumn(min_value=0, required=True) for label in shown.index},
            f"maxima-{exam.id}",
            change,
        )
        confirmed = replace(choices, maxima=choices.maxima | inferred.to_dict())
        st.button("These maxima are right", type="primary", on_click=_choose, args=(exam, confirmed))
