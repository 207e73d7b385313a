"""Small files to fill in, for an instructor who has no export."""

from functools import partial

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.reports.tables import csv_file, workbook_file

MARKS = pd.DataFrame(
    [
        ["Out of", "", "", 1, 5, 10],
        ["First student", "001", "Morning", 1, 3.5, 8],
        ["Second student", "002", "Morning", 0, 5, 6],
        ["Third student", "003", "Evening", 1, "absent", 9],
    ],
    columns=["Name", "Student ID", "Section", "Q1", "Q2", "Q3"],
)
SKILLS = pd.DataFrame(
    [["Q1", "x", ""], ["Q2", "", "x"], ["Q3", "x", "x"]], columns=["Question", "Reading graphs", "Units"]
)


def show_templates() -> None:
    with st.popover("Templates", icon=":material/download:"):
        st.caption("An export needs no template: add it as it is. To start from nothing, fill these in.")
        for name, table in (("Marks", MARKS), ("Skills", SKILLS)):
            with st.container(horizontal=True):
                widgets.download(
                    f"{name}, Excel", partial(workbook_file, {name: table}), f"{name} template", "xlsx"
                )
                widgets.download(f"{name}, CSV", partial(csv_file, table), f"{name} template", "csv")
