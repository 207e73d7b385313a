"""Entering a written question's accepted points as marks in an exam."""

import pandas as pd
import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records import entered, exams
from eduanalytics.course.records.exams import Exam, load_exams
from eduanalytics.course.records.roster import load_roster
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.desk import Desk
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.table import show_table
from eduanalytics.errors import InputError
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.study.graded import MarksPreview, preview_marks
from eduanalytics.text.phrasing import counted, listed
from eduanalytics.workspace.study import question_in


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

    shown_exam, marks = session.workspace().exam_names()[exam.id], counted(len(preview.changes), "mark")
    place = f"{desk.text(question)} of {shown_exam}"
    done = session.course().get(entered.ENTERED, key=question, owner=exam.id)
    with row:
        widgets.action(
            f"Enter {marks}",
            f"Enter {marks} for {place}",
            enter,
            type="primary",
            disabled=preview.changes.empty,
        )
    if done and done.written_question != desk.id:
        st.warning(
            escape(f"{place} already has {counted(len(done.points), 'mark')} from another written question.")
        )
    elif done:
        with row:
            sentence = f"Take the entered marks out of {place}"
            widgets.action("Take them out", sentence, entered.withdraw_points, exam.id, question)
        st.success(escape(f"Entered from here: {counted(len(done.points), 'mark')} on {place}."))
        if question in exam.untagged:
            st.page_link(
                "pages/upload.py",
                label="Tag this question, so that it counts in ratings",
                icon=":material/sell:",
            )
    _show_preview(desk, preview, pairs)


def _choose_question(desk: Desk, every_exam: dict[str, Exam]) -> tuple[Exam, str]:
    """At first, the question with the same wording or label in the latest exam that has one."""
    course, names = session.course(), session.workspace().exam_names()
    matches = {exam.id: question_in(course, desk.id, exam) for exam in every_exam.values()}
    likeliest = max(reversed(matches), key=lambda exam_id: matches[exam_id] is not None)
    exam = every_exam[
        st.selectbox(
            "Exam",
            every_exam,
            list(every_exam).index(likeliest),
            names.__getitem__,
            key=desk.key("to-exam"),
            width=260,
        )
    ]
    labels = list(exam.marks.earned.columns)
    new = made_unique([*labels, desk.question.label])[-1]
    options = [*labels, new]
    question = st.selectbox(
        "Its question",
        options,
        options.index(matches[exam.id] or new),
        lambda label: desk.text(
            f"A new question, {label}"
            if label == new
            else f"{label} {desk.text(exam.texts.get(label, ''))[:60]}"
        ),
        key=desk.key(f"to-question-{exam.id}-{len(labels)}"),
    )
    return exam, question


def _show_preview(desk: Desk, preview: MarksPreview, pairs: dict[str, str]) -> None:
    remarks = []
    if preview.changes.empty:
        remarks.append("No mark would change.")
    if preview.ungraded:
        remarks.append(f"Not graded, so left as they are: {counted(preview.ungraded, 'answer')}.")
    if preview.scale != 1:
        remarks.append(
            f"Points out of {desk.question.possible:g} are scaled to the exam's {preview.possible:g}."
        )
    unsure = set(load_roster(session.course()).unsure_in(desk.id))
    for is_unsure, remark in ((False, "not in this exam"), (True, "waiting for Students › Who is who")):
        if names := [desk.name(each) for each in preview.strangers if (each in unsure) == is_unsure]:
            remarks.append(f"Graded, but {remark}: {listed(names)}.")
    st.markdown(escape(" ".join(remarks)))
    if not preview.changes.empty:
        students = desk.students["name"].loc[list(pairs)].rename(pairs).rename("Student")
        table = pd.concat([students, preview.changes.rename(columns=str.capitalize)], axis=1, join="inner")
        columns = {name: name for name in table}
        show_table(table, columns, key="to-marks", alt="The marks that would change")
