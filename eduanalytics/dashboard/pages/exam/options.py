"""Who chose each option of a multiple-choice question, and marking it under another key."""

import streamlit as st

from eduanalytics.course.records import exams
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import address, session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.classroom import Classroom, spinner_if_large
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.options import options_of
from eduanalytics.dashboard.widgets.student_table import percent_column, show_students
from eduanalytics.skills import OptionStatistics
from eduanalytics.skills.decisions.option_figure import options_figure
from eduanalytics.skills.decisions.options import split_wording
from eduanalytics.skills.keys import Ruling, describe_rekeying, find_key, option_name
from eduanalytics.text.phrasing import listed, shortened
from eduanalytics.workspace.plans import Plan

_MOST_PILLS, _LONGEST_PILL, _LONGEST_STEM = 8, 12, 500


def show_options(classroom: Classroom) -> None:
    statistics = options_of(classroom.profile.marks)
    if not statistics.questions:
        st.info("No question here has a few answers that decide its mark.", icon=":material/info:")
        return
    st.markdown(escape(_summary(statistics)))
    left, right = st.columns([5, 4], gap="medium")
    with left:
        question = _choose_question(statistics)
        _show_picture(statistics, question)
    with right.container(border=True):
        if heading := statistics.headings.get(question):
            sentence = escape(statistics.describe(question))
            st.markdown(f":orange[:material/warning: **{escape(heading)}.**] {sentence}")
        plan = _offer_another_key(classroom, statistics, question)
    if plan and plan.table is not None and len(plan.table):
        _show_who_moves(plan)
    elif misconception := statistics.misconceptions.get(question):
        st.subheader(f"Who chose {escape(option_name(misconception))}", anchor=False)
        students = cached(OptionStatistics.students, statistics, question, misconception)
        columns = {"overall": percent_column("Overall")}
        show_students(students, columns, key="misconception", alt="The students who share it")


def _summary(statistics: OptionStatistics) -> str:
    found = (
        ("Probably the wrong key", statistics.likelier_keys),
        ("A shared misconception", statistics.misconceptions),
        ("Marked again", [q for q in statistics.questions if q in statistics.marks.rekeyed]),
    )
    sentences = [f"{lead}: {listed(questions)}." for lead, questions in found if questions]
    summary = " ".join(sentences) or "No key looks wrong, and no wrong option drew most of the class."
    if others := list(statistics.marks.earned.columns.difference(statistics.questions, sort=False)):
        summary += f" Not checked (no options, or a key that differs by version): {listed(others, 4)}."
    return summary


def _choose_question(statistics: OptionStatistics) -> str:
    """The question that was linked to. At first it is the first with a finding."""
    labels = statistics.questions
    key = address.choice("question", labels, next(iter(statistics.headings), labels[0]))
    return st.selectbox("Question", labels, key=key, persist_state="session", label_visibility="collapsed")


def _show_picture(statistics: OptionStatistics, question: str) -> None:
    if stem := split_wording(statistics.marks, question)[0]:
        st.markdown(escape(shortened(stem, _LONGEST_STEM)))
    widgets.chart(
        cached(options_figure, statistics, question),
        alt="The share of the stronger students, and of the weaker, who chose each option",
        key="options",
    )
    st.caption("✓ is marked right. Stronger students are above the average on the other questions.")


def _offer_another_key(classroom: Classroom, statistics: OptionStatistics, question: str) -> Plan | None:
    """The plan for the options that she has ticked, if they are not the key already."""
    exam = classroom.exam
    # In one section, nobody may have chosen the right option.
    marks = session.workspace().marks(exam)
    key = list(find_key(marks, question) or ())
    if question in marks.rekeyed:
        st.markdown(escape(describe_rekeying(marks)[question]))
        sentence = f"Put back the file's key of {question} in {exam.name}"
        label, arguments = "Go back to the file's key", (exam.id, question, Ruling())
        widgets.action(label, sentence, exams.set_ruling, *arguments, icon=":material/undo:")
    right = _tick_options(exam.id, statistics, question, key)
    if set(right) == set(key):
        return None
    if not right:
        st.caption("Tick at least one.")
        return None
    with spinner_if_large(marks.earned.size, "Seeing who would move…"):
        plan = session.workspace().plan_key(exam, question, right)
    scope = "In the whole exam, not only this section:" if classroom.section else "Not saved yet:"
    st.markdown("\n- ".join([f"**{scope}**", *map(escape, plan.changes)]))
    name = session.key("rekey", exam.id, question, tuple(right), private=True)
    widgets.action(f"Mark {escape(question)} again", plan.sentence, plan.save, type="primary", key=name)
    return plan


def _tick_options(exam_id: str, statistics: OptionStatistics, question: str, key: list[str]) -> list[str]:
    options = list(statistics.marks.options[question])
    name = session.key("right-options", exam_id, question, options, key, private=True)
    st.session_state.setdefault(name, key)
    if len(options) <= _MOST_PILLS and max(map(len, options)) <= _LONGEST_PILL:
        right = st.pills("Right answers", options, selection_mode="multi", format_func=escape, key=name)
    else:
        right = st.multiselect("Right answers", options, key=name)
    offers = {"Accept every answer": options}
    if likelier := statistics.likelier_keys.get(question):
        offers = {f"Make {escape(option_name(likelier))} the key": [likelier]} | offers
    if set(right) == set(key):
        with st.container(horizontal=True):
            for label, ticks in offers.items():
                if set(ticks) != set(key):
                    st.button(label, on_click=st.session_state.update, args=({name: ticks},))
    return right


def _show_who_moves(plan: Plan) -> None:
    assert plan.table is not None
    st.subheader("Who moves", anchor=False)
    columns = {
        "chose": "Chose",
        "before": "Mark now",
        "after": "New mark",
        "overall_before": percent_column("Overall now"),
        "overall_after": percent_column("New overall"),
    }
    show_students(plan.table, columns, key="rekeyed", alt="The students whose mark would change")
