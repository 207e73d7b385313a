"""The Skills page's files."""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.reports.charts import charts_page
from eduanalytics.reports.ratings import paper_table, ratings_table, skill_sets_table
from eduanalytics.reports.tables import csv_file, workbook_file
from eduanalytics.skills import Profile


def show_downloads(classroom: Classroom) -> None:
    menu = st.popover("Download", icon=":material/download:", key="skills-downloads", on_change="rerun")
    if not menu.open:
        return
    profile, title = classroom.profile, classroom.title

    with menu:
        widgets.download(
            "Ratings (CSV)",
            lambda: csv_file(ratings_table(profile)),
            f"{title} ratings",
            "csv",
            width="stretch",
        )
        widgets.download(
            "Both charts (web page)",
            lambda: charts_page(profile, title),
            f"{title} charts",
            "html",
            width="stretch",
        )


def offer_paper_table(profile: Profile, title: str) -> None:
    def workbook() -> bytes:
        return workbook_file(
            {"1 good, 2 average, 3 weak": paper_table(profile), "Skill sets": skill_sets_table(profile)}
        )

    widgets.download(
        "As the paper's Table 3", workbook, f"{title} table 3", "xlsx", help="All ratings, for Excel"
    )
