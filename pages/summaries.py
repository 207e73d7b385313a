"""What do the readings say, in brief?"""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.summaries.controls import choose_summary, show_downloads
from eduanalytics.dashboard.summaries.evaluation import show_evaluation
from eduanalytics.dashboard.summaries.goals import show_goals
from eduanalytics.dashboard.summaries.handout import show_comparison, show_handout
from eduanalytics.dashboard.summaries.knowledge import show_map
from eduanalytics.dashboard.summaries.sources import show_outcome, show_sources
from eduanalytics.dashboard.summaries.state import course_collection

actions = widgets.heading("Summaries", "What do the readings say, in brief?")
show_outcome()
collection = course_collection()
if collection is None:
    st.info("Add readings to get a study summary, a check against your goals and a map of the key concepts.")
    show_sources()
    st.stop()

match widgets.views(
    ("Summary", "Goals", "Map", "Compare methods", "Evaluation", "Readings"), key="summaries-view"
):
    case "Summary":
        request = choose_summary(collection)
        show_handout(request)
        with actions:
            show_downloads(request)
    case "Goals":
        show_goals(collection)
    case "Map":
        show_map(collection)
    case "Compare methods":
        show_comparison(choose_summary(collection, method=False))
    case "Evaluation":
        show_evaluation(collection)
    case "Readings":
        show_sources()
