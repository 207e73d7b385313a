"""Entering a written question's accepted points as marks in an exam."""

import pandas as pd
import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records import entered, exams
from eduanalytics.course.records.exams import Exam, load_exams
from eduanalytics.course.records.roster import load_roster
from eduanalytics.dashboard.pages.answers.desk import Desk
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.errors import InputError
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.study.graded import MarksPreview, preview_marks, same_question
from eduanalytics.text.phrasing import counted, listed

_LISTED = 500


def show_to_marks(desk: Desk) -> None:
    every_exam = {exam.id: exam for exam in load_exams(session.course())}
    if not every_exam:
        st.page_link(
            "pages/upload.py",
            label="Add an exam, and these points can become its marks",
            icon=":material/add:",
        )
        return
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        exam, question = _choose_question(desk, every_exam)
    pairs = load_roster(session.course()).pairs(desk.id, exam.id)
    try:
        preview = preview_marks(exam.marks, question, desk.grading.points(), desk.question.possible, pairs)
    except InputError as error:
        st.info(escape(error), icon=":material/info:")
        return

    def enter(course: Course) -> None:
        entered.enter_points(course, exam.id, question, desk.id, preview.changes["after"], preview.possible)
        if desk.question.text and not exam.texts.get(question):
            exams.set_question_text(course, exam.id, question, desk.question.text)

    label = f"Enter {counted(len(preview.changes), 'mark')}"
    if row.button(label, type="primary", disabled=preview.changes.empty) and session.save(enter):
        st.rerun()
    if done := session.course().get(entered.ENTERED, key=question, owner=exam.id):
        if row.button("Undo", icon=":material/undo:", key="undo-marks") and session.save(
            entered.undo_points, exam.id, question
        ):
            st.rerun()
        st.success(
            escape(f"Entered from here: {counted(len(done.points), 'mark')} on {question} of {exam.name}.")
        )
        if question in exam.untagged:
            st.page_link(
                "pages/upload.py",
                label="Tag this question, so that it counts in ratings",
                icon=":material/sell:",
            )
    _show_preview(desk, preview, pairs)


def _choose_question(desk: Desk, every_exam: dict[str, Exam]) -> tuple[Exam, str]:
    """At first, the question with the same wording or label in the latest exam that has one."""
    course, written = session.course(), desk.question
    matches = {
        exam.id: entered.entered_from(course, exam.id, desk.id)
        or same_question(written, exam.marks.earned.columns, exam.texts)
        for exam in every_exam.values()
    }
    likeliest = max(reversed(matches), key=lambda exam_id: matches[exam_id] is not None)
    exam = every_exam[
        st.selectbox(
            "Exam",
            every_exam,
            list(every_exam).index(likeliest),
            lambda key: every_exam[key].name,
            key=desk.key("to-exam"),
            width=260,
        )
    ]
    labels = list(exam.marks.earned.columns)
    new = made_unique([*labels, written.label])[-1]
    options = [*labels, new]
    question = st.selectbox(
        "Its question",
        options,
        options.index(matches[exam.id] or new),
        lambda label: (
            f"A new question, {label}" if label == new else f"{label} {exam.texts.get(label, '')[:60]}"
        ),
        key=desk.key(f"to-question-{exam.id}-{len(labels)}"),
    )
    return exam, question


def _show_preview(desk: Desk, preview: MarksPreview, pairs: dict[str, str]) -> None:
    remarks = []
    if preview.changes.empty:
        remarks.append("No mark would change.")
    if preview.ungraded:
        remarks.append(f"Not fully graded, so left as they are: {counted(preview.ungraded, 'answer')}.")
    if preview.scale != 1:
        remarks.append(
            f"Points out of {desk.question.possible:g} are scaled to the exam's {preview.possible:g}."
        )
    if preview.strangers:
        remarks.append(f"Graded, but not in this exam: {listed(map(desk.name, preview.strangers))}.")
    st.markdown(escape(" ".join(remarks)))
    if not preview.changes.empty:
        names = desk.students["name"].loc[list(pairs)].rename(pairs).rename("Student")
        table = pd.concat([names, preview.changes.rename(columns=str.capitalize)], axis=1, join="inner")
        st.dataframe(
            table.head(_LISTED),
            hide_index=True,
            placeholder="no mark",
            width=560,
            alt="The marks that would change",
        )
