"""The Topics page's files."""

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.reports.bank import bank_table, topic_table
from eduanalytics.reports.tables import csv_file, workbook_file
from eduanalytics.workspace.topics import BankView


def show_downloads(shown: BankView) -> None:
    def table() -> pd.DataFrame:
        return bank_table(shown.bank, shown.catalogue, shown.suggestions)

    def workbook() -> bytes:
        topics = {"Topics": topic_table(shown.catalogue)} if shown.catalogue else {}
        return workbook_file({"Problems": table()} | topics)

    name = f"{session.workspace().name} problems"
    with st.popover("Download", icon=":material/download:"):
        st.caption("The bank with its topics and tags, every row in its place")
        widgets.download("Problems (CSV)", lambda: csv_file(table()), name, "csv", width="stretch")
        widgets.download("Problems and topics (Excel)", workbook, name, "xlsx", width="stretch")
