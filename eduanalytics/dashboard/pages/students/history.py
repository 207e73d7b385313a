"""Skills and students across the course's exams."""

from collections.abc import Iterable

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.students.choice import open_student
from eduanalytics.dashboard.pages.students.panels import show_panels
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.classroom import Classroom, spinner_if_large
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.student_table import percent_column, show_students
from eduanalytics.errors import InputError
from eduanalytics.skills import History
from eduanalytics.skills.decisions.change import FEWEST_STUDENTS, Repeat, Shift, Trends
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace.roster import students_in

_PANELS, _NAMED_MOVERS, _COST_OF_TESTING = 12, 4, 100
_CAUTION = (
    "A larger dot rests on more questions. Exams differ in difficulty, so a rise or fall may be the "
    "questions rather than the learning."
)


def show_history(classroom: Classroom) -> None:
    history = _history_of(classroom)
    if history.shortfall:
        st.info(history.shortfall, icon=":material/info:")
    else:
        trends = _trends_of(history)
        if trends:
            _show_changes_of_class(history, trends)
        _show_skills(history, None)
        _show_each_student(classroom, history, trends.movers if trends else {})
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
        if trends := _trends_of(history):
            with spinner_if_large(_COST_OF_TESTING * trends.shares.size, "Looking for changes…"):
                overall = {"Overall": trends.movers[student]} if student in trends.movers else {}
                changes = overall | trends.of_student(student)
            st.markdown(
                _as_list(changes.items()) or "Beside the class, nothing has changed beyond the noise."
            )
        _show_skills(history, student)


def _history_of(classroom: Classroom) -> History:
    thresholds = classroom.profile.thresholds
    return session.workspace().history(classroom.exam, section=classroom.section, thresholds=thresholds)


def _trends_of(history: History) -> Trends | None:
    """None where the class is too small to tell a change from the noise, or the term too large."""
    if len(history.students) < FEWEST_STUDENTS:
        st.caption(f"With fewer than {FEWEST_STUDENTS} students, a change cannot be told from the noise.")
        return None
    try:
        return history.trends
    except InputError as error:
        st.caption(escape(f"Changes are not looked for. {error}"))
        return None


def _show_changes_of_class(history: History, trends: Trends) -> None:
    with spinner_if_large(_COST_OF_TESTING * trends.shares.size, "Looking for changes…"):
        movers, skills = list(trends.movers.items()), trends.of_class
    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader("The class", anchor=False)
        st.markdown(
            _as_list(skills.items())
            or "Nothing shows that the class has changed. Only questions that are asked again can show it."
        )
    with right:
        st.subheader("Beside the class", anchor=False)
        named = ((history.students.at[student, "name"], shift) for student, shift in movers[:_NAMED_MOVERS])
        more = f"\n- and {len(movers) - _NAMED_MOVERS:,} more, below" * (len(movers) > _NAMED_MOVERS)
        st.markdown(_as_list(named) + more or "Nobody has risen or fallen beyond the noise.")


def _as_list(changes: Iterable[tuple[str, Shift | Repeat]]) -> str:
    return "\n".join(f"- **{escape(subject)}** {escape(change.describe())}." for subject, change in changes)


def _show_skills(history: History, student: str | None) -> None:
    key, place = "student-over-time" if student else "skills-over-time", st.container()
    skills = history.questions.index[history.questions.any(axis=1)]
    if skills.empty:
        return
    page = tuple(skills[widgets.pager(len(skills), _PANELS, key=f"{key}-page")])
    with place:
        show_panels(history, page, student, key=key)
    who = (
        "The dots are this student and the line is the class"
        if student
        else "Each dot is the class's average"
    )
    st.caption(f"{who}. {_CAUTION}")


def _show_each_student(classroom: Classroom, history: History, movers: dict[str, Shift]) -> None:
    st.subheader(f"{counted(len(history.students), 'student')} with marks in two exams or more", anchor=False)
    columns = {f"exam {n}": percent_column(exam) for n, exam in enumerate(history.overall.columns)}
    if movers:
        columns = {"change": "Beside the class"} | columns

    def open_if_here(student: str) -> None:
        here = students_in(session.workspace(), classroom.exam)[classroom.profile.marks.students.index]
        for label in here.index[here == student]:
            open_student(label)

    table = cached(_scores_table, history, movers, depends_on=(history,))
    show_students(
        table, columns, key="changes", alt="Each student's score in each exam", on_choose=open_if_here
    )


def _scores_table(history: History, movers: dict[str, Shift]) -> pd.DataFrame:
    """Those who have changed come first, and the others by name: their order by change would be noise."""
    scores = history.overall.set_axis([f"exam {n}" for n in range(history.overall.shape[1])], axis=1)
    words = {s: "▲ rose" if shift.later > shift.earlier else "▼ fell" for s, shift in movers.items()}
    table = pd.concat([history.students, scores], axis=1).sort_values("name")
    table["change"] = pd.Series(words, dtype=str).reindex(table.index, fill_value="")
    return pd.concat([table.loc[list(movers)], table.drop(list(movers))])
