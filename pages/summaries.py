"""What do the readings say, in brief?"""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.summaries.controls import choose_summary, last_summary
from eduanalytics.dashboard.pages.summaries.downloads import show_downloads
from eduanalytics.dashboard.pages.summaries.goals import show_goals
from eduanalytics.dashboard.pages.summaries.handout import show_handout
from eduanalytics.dashboard.pages.summaries.knowledge import show_map
from eduanalytics.dashboard.pages.summaries.method import PARTS, show_method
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

if (linked := st.query_params.get("view")) in PARTS:
    st.query_params.update(view="Method", part=linked)
match widgets.views(("Summary", "Goals", "Map", "Readings", "Method"), key="summaries-view"):
    case "Summary":
        show_handout(shown, choose_summary(shown))
    case "Goals":
        show_goals(shown)
    case "Map":
        show_map(shown.collection)
    case "Readings":
        show_sources(shown)
    case "Method":
        show_method(shown)

with actions:
    show_downloads(last_summary(shown))
