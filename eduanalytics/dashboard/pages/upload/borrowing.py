"""Copying tags from an exam that has the same questions."""

import streamlit as st

from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.plan import show_plan
from eduanalytics.workspace.borrowing import plan_borrowing


def offer_borrowing(exam: Exam) -> None:
    workspace = session.workspace()
    others = {exam_id: name for exam_id, name in workspace.exam_names().items() if exam_id != exam.id}
    if not (exam.untagged and others):
        return
    key = session.key("borrowing")
    panel = st.popover("Copy tags", icon=":material/content_copy:", key=key, on_change="rerun")
    if not panel.open:
        return
    with panel.container(width=520):
        plans = {exam_id: plan_borrowing(workspace, exam, exam_id) for exam_id in reversed(others)}
        sizes = {exam_id: 0 if plan.table is None else len(plan.table) for exam_id, plan in plans.items()}
        if not (sources := sorted(filter(sizes.get, sizes), key=sizes.__getitem__, reverse=True)):
            st.markdown("No other exam has these questions with tags.")
            return
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            source = st.selectbox("From", sources, format_func=others.__getitem__, key=f"{key}-{exam.id}")
            widgets.action("Copy these tags", plans[source].sentence, plans[source].save, type="primary")
        show_plan(plans[source])
