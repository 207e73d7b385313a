"""Skills and students across the course's exams."""

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.students.choice import open_student
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.dashboard.widgets.student_table import percent_column, show_students, table_height
from eduanalytics.skills import History
from eduanalytics.skills.decisions.figures import comparison_figure
from eduanalytics.skills.decisions.over_time import CAUTION
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace.roster import students_in

_MOST_DRAWN_EXAMS, _MOST_DRAWN_SKILLS = 4, 30


def show_history(classroom: Classroom) -> None:
    history = _history_of(classroom)
    if history.shortfall:
        st.info(history.shortfall, icon=":material/info:")
    else:
        st.markdown(
            f"{counted(len(history.students), 'student')} with marks in two exams or more. :gray[{CAUTION}]"
        )
        _show_skills(history.skill_averages(), "Class average", key="skills-over-time")
        _show_changes(classroom, history)
    if len(history.overall.columns) > 1 and len(history.unmatched):
        st.subheader(f"Missing from an exam: {counted(len(history.unmatched), 'student')}", anchor=False)
        st.page_link(
            "pages/students.py",
            label="Is one student listed twice? Join them in Who is who",
            icon=":material/join:",
            query_params={"view": "Who is who"},
        )
        show_students(
            history.unmatched,
            {"missing": "No marks in"},
            key="unmatched",
            alt="The students who lack marks in an exam",
        )


def show_student_history(classroom: Classroom, student: str) -> None:
    """Nothing is drawn for a student with marks in fewer than two exams."""
    if len(session.workspace().exam_names()) < 2:
        return
    history = _history_of(classroom)
    student = students_in(session.workspace(), classroom.exam)[student]
    if student in history.students.index:
        st.subheader("Over time", anchor=False)
        st.caption(CAUTION)
        _show_skills(history.of_student(student), "This student's share", key="student-over-time")


def _history_of(classroom: Classroom) -> History:
    thresholds = classroom.profile.thresholds
    return session.workspace().history(classroom.exam, section=classroom.section, thresholds=thresholds)


def _show_skills(percent: pd.DataFrame, axis_title: str, key: str) -> None:
    percent = percent.dropna(how="all")
    if percent.empty:
        return
    if percent.shape[1] <= _MOST_DRAWN_EXAMS and len(percent) <= _MOST_DRAWN_SKILLS:
        widgets.chart(
            comparison_figure(percent, axis_title), alt=f"{axis_title} on each skill in each exam", key=key
        )
    else:
        st.dataframe(
            percent.rename_axis("Skill"),
            column_config={exam: percent_column(exam) for exam in percent.columns},
            height=table_height(len(percent)),
            placeholder="–",
            alt=f"{axis_title} on each skill in each exam",
        )


def _show_changes(classroom: Classroom, history: History) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader("Each student", anchor=False, width="stretch")
        rises_first = st.toggle("Largest rise first", key=session.key("rises-first"), persist_state="session")
    columns = {f"exam {n}": percent_column(exam) for n, exam in enumerate(history.overall.columns)} | {
        "change": st.column_config.NumberColumn(
            "Change", format="%+.0f", help="From their first exam to their last, in points."
        ),
        "beside_class": st.column_config.NumberColumn(
            "Beside the class", format="%+.0f", help="Their change, less the class's."
        ),
    }

    def open_if_here(student: str) -> None:
        here = students_in(session.workspace(), classroom.exam)[classroom.profile.marks.students.index]
        for label in here.index[here == student]:
            open_student(label)

    table = cached(_changes_table, history, rises_first)
    show_students(
        table, columns, key="changes", alt="Each student's score in each exam", on_choose=open_if_here
    )


def _changes_table(history: History, rises_first: bool) -> pd.DataFrame:
    scores = history.overall.set_axis([f"exam {n}" for n in range(history.overall.shape[1])], axis=1)
    table = pd.concat([history.students, scores, history.changes()], axis=1)
    return table.sort_values("beside_class", ascending=not rises_first, kind="stable")
