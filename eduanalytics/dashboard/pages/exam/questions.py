"""How each question worked, and what leaving one out would do."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from eduanalytics.charts import shorten
from eduanalytics.course.records import exams
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import address, session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.classroom import Classroom, show_left_out, spinner_if_large
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.options import options_of
from eduanalytics.dashboard.widgets.table import show_table
from eduanalytics.skills import QuestionStatistics, analyse_questions, effect_of_leaving_out
from eduanalytics.skills.decisions.figures import questions_figure
from eduanalytics.text.phrasing import counted, rounded

VIEWS_KEY, _CHOICE = "exam-view", "question"


def show_questions(classroom: Classroom) -> None:
    marks = classroom.profile.marks
    with spinner_if_large(marks.earned.size, "Looking at the questions…"):
        statistics = cached(analyse_questions, marks)
    st.markdown(escape(statistics.describe()))
    show_left_out(classroom.exam)
    left, right = st.columns(2, gap="medium")
    with left:
        _show_chart(statistics)
    with right.container(border=True):
        _show_question(classroom, statistics, _choose_question(statistics))
    _show_table(classroom, statistics)
    if statistics.notes:
        st.caption(escape(" ".join(statistics.notes)))


def _show_chart(statistics: QuestionStatistics) -> None:
    drawn = statistics.table.dropna(subset=["facility", "discrimination"]).index
    if drawn.empty:
        st.info(
            "Not enough data to chart the questions. The table gives the reason for each.",
            icon=":material/info:",
        )
        return
    widgets.chart(
        cached(questions_figure, statistics),
        alt="Each question's facility against its discrimination. The table below has the same figures.",
        key="questions",
        on_click=lambda point: st.session_state.update({session.key(_CHOICE): drawn[point["point_index"]]}),
    )


def _choose_question(statistics: QuestionStatistics) -> str:
    """The question that was clicked or linked to. At first it is the most doubtful."""
    labels = statistics.table.index
    key = address.choice(_CHOICE, labels, _doubtful_first(statistics.table).index[0])
    return st.selectbox("Question", labels, key=key, persist_state="session", label_visibility="collapsed")


def _show_question(classroom: Classroom, statistics: QuestionStatistics, question: str) -> None:
    profile, row = classroom.profile, statistics.table.loc[question]
    if wording := profile.marks.texts.get(question):
        st.caption(escape(shorten(wording, 300)))
    options = options_of(profile.marks)
    if heading := options.headings.get(question):
        st.markdown(
            f":orange[:material/warning: **{escape(heading)}.**] {escape(options.describe(question))}"
        )
    elif row["broken"]:
        st.markdown(f":orange[:material/warning: **Looks broken.**] {row['note']}")
    elif row["note"]:
        st.markdown(row["note"])
    if question in options.questions:
        view = {session.key(VIEWS_KEY): "Options"}
        st.button("See its options, or change its key", on_click=st.session_state.update, args=(view,))
    if len(statistics.table) < 2:
        return
    # Leaving it out applies to every section.
    whole = session.workspace().profile(classroom.exam, thresholds=profile.thresholds)
    with spinner_if_large(max(whole.tally.percent.size, whole.marks.earned.size), "Trying without it…"):
        effect = cached(effect_of_leaving_out, whole, question, cached(analyse_questions, whole.marks))
    ratings = f"- Ratings that change: {effect.ratings_changed:,}, for {counted(effect.students_changed, 'student')}"
    st.markdown(
        f"**Without {escape(question)}{', in all sections' if classroom.section else ''}:**\n"
        f"- Class average: {_before_and_after(effect.average, '{:.1f}%'.format)}\n"
        f"- Reliability: {_before_and_after(effect.alpha, '{:.3f}'.format)}\n"
        f"{ratings if profile.is_rated else ''}"
    )
    exam, own_label = classroom.exam.origin(question)
    widgets.action(
        f"Leave out {escape(question)}",
        f"Leave {own_label} out of {exam.name}",
        exams.set_left_out,
        exam.id,
        own_label,
        True,
        type="primary" if row["broken"] and question not in options.likelier_keys else "secondary",
        help="Takes it out of every score, rating and handout. You can bring it back.",
    )


def _before_and_after(pair: tuple[float | None, float | None], show: Callable[[float], str]) -> str:
    return " to ".join(dict.fromkeys("not enough data" if value is None else show(value) for value in pair))


def _show_table(classroom: Classroom, statistics: QuestionStatistics) -> None:
    texts, table = classroom.profile.marks.texts, _doubtful_first(statistics.table)
    table = table.assign(
        facility=rounded(100 * table["facility"]),
    )
    number = st.column_config.NumberColumn
    columns = {
        "facility": number(
            "Facility", format="%.0f%%", help="The share of its points that the class earned."
        ),
        "discrimination": number(
            "Discrimination",
            format="%.2f",
            help="Its correlation with the rest of the exam. Above 0.2 is sound.",
        ),
        "alpha_without": number(
            "Alpha without it", format="%.3f", help="Cronbach's alpha of the other questions."
        ),
        "blank": number("Blank", help="Students who sat the exam and have no mark on it."),
        "note": "Note",
    }
    show_table(
        table.assign(question=[f"{q}: {shorten(texts[q], 60)}" if texts.get(q) else q for q in table.index]),
        {"question": "Question", **columns},
        key="question-statistics",
        alt="Each question's statistics, the most doubtful first",
    )


def _doubtful_first(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_values(["broken", "discrimination"], ascending=[False, True], kind="stable")
