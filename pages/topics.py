"""What is in the problem bank, and which skill does each problem practise?"""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.topics.downloads import show_downloads
from eduanalytics.dashboard.pages.topics.overview import show_map, show_topics
from eduanalytics.dashboard.pages.topics.refit import show_jobs, show_refit
from eduanalytics.dashboard.pages.topics.search import show_problems
from eduanalytics.dashboard.pages.topics.tags import show_tags
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets import adding
from eduanalytics.readers.purposes import Purpose

actions = widgets.heading("Topics", "Which skill does each problem practise?")
shown = session.workspace().topics()
if shown is None:
    adding.stop_with_box(
        "Add problems to find their topics, get suggested tags for exams, and put practice in study packs.",
        Purpose.PROBLEMS,
    )

with actions:
    adding.offer("Add problems", Purpose.PROBLEMS)
    show_downloads(shown)

view = widgets.views(
    ["Topics", "Map", "Problems", "Tags", "Method"], key="topics-view", aliases={"Refit": "Method"}
)
with st.container():
    show_jobs(shown, wants_tags=view == "Tags")

if view == "Method":
    show_refit(shown)
elif view == "Tags":
    show_tags(shown)
elif view == "Problems" or shown.catalogue is None:
    show_problems(shown)
elif view == "Map":
    show_map(shown, shown.catalogue)
else:
    show_topics(shown, shown.catalogue)
