"""The marks file that is not saved yet."""

from dataclasses import replace
from functools import partial

import streamlit as st

from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload import intake
from eduanalytics.dashboard.pages.upload.sheet import show_sheet
from eduanalytics.dashboard.runtime import destination, refusals, session
from eduanalytics.dashboard.widgets import adding, tray
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.plan import choose_target, is_withheld, show_plan
from eduanalytics.errors import InputError
from eduanalytics.readers.purposes import Purpose
from eduanalytics.workspace import uploads
from eduanalytics.workspace.plans import Plan
from eduanalytics.workspace.uploads import Upload

_REST = {True: "Keep them: update only what is in this file", False: "Drop them: replace the whole exam"}


def ask_for_regraded(exam: Exam) -> None:
    icon = ":material/published_with_changes:"
    with st.popover(
        "Replace marks", icon=icon, key=adding.fresh_key("regrade"), on_change="rerun", type="tertiary"
    ):
        label = "Regraded marks, for all or some. You see what changes before it is saved."
        if files := widgets.dropped_files(label, key=adding.fresh_key("regraded")):
            adding.hand_in(files, tray.Drop(Purpose.MARKS, exam_id=exam.id))


def show_draft(draft: Upload) -> None:
    """Why a file is not saved yet: a refusal, its doubts, or what it would change."""
    upload = replace(draft, choices=draft.choices.with_replies(widgets.replies(draft.id)))
    read, plan = uploads.inspect(destination.workspace(), upload), None
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header("Not saved yet", anchor=False, width="stretch")
        # A correction to a saved exam has no line among the dropped files.
        if not any(one.is_open and one.file == draft.file for one in tray.current().files):
            st.button("Discard", icon=":material/close:", on_click=intake.set_draft, args=(None,))
    try:
        plan = uploads.plan_marks(destination.workspace(), upload)
    except InputError as error:
        session.show_error(error)
    if read.sheet is None or is_withheld():
        return
    if widgets.replies(draft.id) or (read.marks and read.marks.doubts):
        questions, sheet = st.columns([1, 2], gap="medium")
    else:
        questions, sheet = (
            st.container(),
            st.expander("How the file is read", not (plan or read.is_wrong_report)),
        )
    with questions:
        if plan:
            st.markdown(escape(f"{upload.file.name}. {read.receipt}"))
        widgets.ask_doubts(plan.doubts if plan else (), name=draft.id)
        if plan:
            _choose_target(upload, plan)
        if plan and not plan.doubts:
            show_plan(plan)
            refusals.beside(
                st.button, escape(plan.sentence), type="primary", on_click=intake.save, args=(upload, plan)
            )
    with sheet:
        show_reading(upload)


def show_reading(upload: Upload) -> None:
    """The sheet as it is read, to be corrected."""
    workspace = destination.workspace()
    if (read := uploads.inspect(workspace, upload)).sheet:
        book, correct = uploads.book_of(workspace, upload.file), partial(intake.correct, upload)
        show_sheet(book, read, upload.choices, correct, name=upload.exam_id or upload.id)


def _choose_target(upload: Upload, plan: Plan) -> None:
    def aim(exam_id: str | None) -> None:
        intake.set_draft(uploads.aim(session.workspace(), upload, exam_id))

    choose_target("These marks go to", "A new exam", upload.exam_id, aim, name=f"target-{upload.id}")
    if plan.is_part:
        widgets.field(
            st.radio,
            "The exam has students, questions or marks that are not in this file.",
            upload.keeps_rest,
            lambda keeps: intake.set_draft(replace(upload, keeps_rest=keeps)),
            name=f"rest-{upload.id}",
            options=_REST,
            format_func=_REST.get,
        )
