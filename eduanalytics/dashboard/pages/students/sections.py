"""Sections side by side."""

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.student_table import percent_column
from eduanalytics.dashboard.widgets.table import show_table
from eduanalytics.skills import compare_sections
from eduanalytics.skills.decisions.figures import comparison_figure

_MOST_LAGS, _MOST_DRAWN_SECTIONS, _MOST_DRAWN_SKILLS = 6, 8, 30


def show_sections(classroom: Classroom) -> None:
    if len(classroom.exam.marks.sections) < 2:
        st.info(
            "Not enough data: the marks name fewer than two sections. Add a Section column to the file.",
            icon=":material/info:",
        )
        return
    comparison = cached(
        compare_sections, session.workspace().profile(classroom.exam, thresholds=classroom.profile.thresholds)
    )
    lags, percent = comparison.lags, comparison.percent
    if classroom.profile.is_rated:
        st.markdown(
            "  \n".join(escape(lag.describe()) for lag in lags[:_MOST_LAGS]) or comparison.describe_no_lag()
        )
    if len(lags) > _MOST_LAGS:
        st.caption(f"These are the largest {_MOST_LAGS} of {len(lags):,} clear differences.")
    if len(percent) <= _MOST_DRAWN_SECTIONS and 0 < percent.shape[1] <= _MOST_DRAWN_SKILLS:
        widgets.chart(
            comparison_figure(percent.T, "Section average"),
            alt="Each section's average on each skill",
            key="sections",
        )

    # Numbered columns, since a skill may be called Section or Overall.
    table = pd.concat([comparison.students, comparison.overall, percent], axis=1, ignore_index=True).rename(
        columns=str
    )
    columns = ["Students", *(percent_column(label) for label in ("Overall", *percent.columns))]
    show_table(
        table.assign(section=table.index),
        {"section": "Section", **dict(zip(table.columns, columns, strict=True))},
        key="section-averages",
        alt="Each section's averages",
    )
    st.caption("Sections differ in who chose them, so a difference need not come from the teaching.")
