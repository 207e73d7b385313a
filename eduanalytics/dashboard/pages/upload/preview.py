"""The marks as they were read, a page of students at a time."""

import pandas as pd
import streamlit as st

from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets

_STUDENTS_PER_PAGE = 15


def show_preview(exam: Exam) -> None:
    marks = exam.marks
    place = st.container()
    rows = widgets.pager(len(marks.students), _STUDENTS_PER_PAGE, key=f"preview-{exam.id}")
    people = marks.students.loc[:, marks.students.ne("").any()].iloc[rows].rename(columns=str.capitalize)
    earned = marks.earned.iloc[rows].set_axis(
        [f"{label} /{maximum:g}" for label, maximum in marks.possible.items()], axis="columns"
    )
    place.dataframe(
        pd.concat([people, earned], axis="columns"),
        hide_index=True,
        height="content",
        placeholder="–",
        column_config={"Name": st.column_config.TextColumn(pinned=True)},
        alt="Each student's marks on each question",
    )
    place.caption("A dash is no mark, which is not the same as 0.")
