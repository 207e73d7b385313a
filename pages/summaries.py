"""What do the readings say, in brief?"""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.summaries.controls import choose_summary, last_summary
from eduanalytics.dashboard.pages.summaries.downloads import show_downloads
from eduanalytics.dashboard.pages.summaries.evaluation import show_evaluation
from eduanalytics.dashboard.pages.summaries.goals import show_goals
from eduanalytics.dashboard.pages.summaries.handout import show_comparison, show_handout
from eduanalytics.dashboard.pages.summaries.knowledge import show_map
from eduanalytics.dashboard.pages.summaries.sources import show_sources
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets import adding
from eduanalytics.readers.purposes import Purpose

actions = widgets.heading("Summaries", "What do the readings say?")
with st.spinner("Preparing the readings…"):
    shown = session.workspace().readings()
if shown is None:
    adding.stop_with_box(
        "Add readings to get a study summary and a concept map, check your goals, and put reading in study packs.",
        Purpose.READINGS,
    )

with actions:
    adding.offer("Add readings", Purpose.READINGS)

match widgets.views(
    ("Summary", "Goals", "Map", "Compare methods", "Evaluation", "Readings"), key="summaries-view"
):
    case "Summary":
        show_handout(shown, choose_summary(shown))
    case "Goals":
        show_goals(shown)
    case "Map":
        show_map(shown.collection)
    case "Compare methods":
        show_comparison(shown, choose_summary(shown, method=False))
    case "Evaluation":
        show_evaluation(shown)
    case "Readings":
        show_sources(shown)

with actions:
    show_downloads(last_summary(shown))
