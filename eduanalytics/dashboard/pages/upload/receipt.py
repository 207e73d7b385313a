"""What was read from an exam's file, and the questions that only the instructor can answer."""

from dataclasses import replace

import streamlit as st

from eduanalytics.course.records.exams import Exam
from eduanalytics.course.records.uploads import RECEIPT, Receipt
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload import intake
from eduanalytics.dashboard.runtime import refusals, session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.readers.choices import ATTEMPTS
from eduanalytics.text.phrasing import counted, listed
from eduanalytics.workspace.uploads import Upload, inspect

_MAXIMA_AT_ONCE = 60
_VERSIONS = {True: "Yes, the same questions in the same order", False: "No, they are shuffled or different"}


def show_receipt(exam: Exam, upload: Upload) -> None:
    if (receipt := session.course().get(RECEIPT, owner=exam.id)) is None:
        return
    text = receipt.text
    if upload.keeps_rest:
        text += f" With the earlier marks, the exam has {counted(len(exam.marks.students), 'student')}."
    if receipt.totals_match is False:
        st.warning(escape(text), icon=":material/warning:")
    else:
        st.success(escape(text), icon=":material/check_circle:")
    if notes := [f"- {escape(note)}" for note in exam.marks.notes]:
        half = -(-len(notes) // 2)
        for column, part in zip(st.columns(2, gap="medium"), (notes[:half], notes[half:]), strict=True):
            column.caption("\n".join(part))
    if receipt.repeaters:
        widgets.field(
            st.radio,
            f"Which attempt counts for the {counted(receipt.repeaters, 'student')} with several?",
            upload.choices.attempt,
            lambda attempt: intake.correct(upload, replace(upload.choices, attempt=attempt)),
            name=f"attempt-{exam.id}",
            options=ATTEMPTS,
            format_func=str.capitalize,
            horizontal=True,
        )
    if receipt.versions:
        _ask_versions(upload, receipt)
    if len(inferred := exam.marks.possible.filter(receipt.unconfirmed)):
        _ask_maxima(upload, inferred.to_dict())


def _ask_versions(upload: Upload, receipt: Receipt) -> None:
    question = (
        f"The paper has versions {listed(receipt.versions)}. Is question 1 the same in each, and so on?"
    )
    same = upload.choices.same_versions
    with st.container(border=same is None):
        widgets.field(
            st.radio,
            escape(question),
            same,
            lambda answer: _answer_versions(upload, answer),
            name=f"versions-{upload.exam_id}",
            options=_VERSIONS,
            format_func=_VERSIONS.get,
            horizontal=True,
        )
        if same is False:
            st.caption("Say which question is which under “Correct the reading”, or tag each version's own.")


def _answer_versions(upload: Upload, same: bool | None) -> None:
    """If they differ, the first version lends its labels, and the others' questions can be matched to it."""
    choices = replace(upload.choices, same_versions=same, labels={}, maxima={})
    if not same:
        read = inspect(session.workspace(), replace(upload, choices=choices))
        first = [question for question in read.questions if question.version in read.versions[:1]]
        choices = replace(choices, labels={question.label: question.label_in_version for question in first})
    intake.correct(upload, choices)


def _ask_maxima(upload: Upload, inferred: dict[str, float]) -> None:
    """A form, so that a number that is still being typed is sent with the button."""
    shown = list(inferred)[:_MAXIMA_AT_ONCE]
    keys = {label: session.key(f"maximum-{upload.exam_id}", label, inferred[label]) for label in shown}

    def confirm() -> None:
        typed = {label: st.session_state[key] for label, key in keys.items()}
        intake.correct(upload, replace(upload.choices, maxima=upload.choices.maxima | typed))

    with st.form("maxima"):
        st.markdown(
            "**What is each question out of?** These are only the top marks. Change any that is too low."
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            for label, key in keys.items():
                st.number_input(escape(label), 0.0, None, inferred[label], 1.0, "%g", key, width=90)
            refusals.beside(st.form_submit_button, "These maxima are right", type="primary", on_click=confirm)
        if len(shown) < len(inferred):
            st.caption(f"These are the first {len(shown)} of {len(inferred):,}.")
